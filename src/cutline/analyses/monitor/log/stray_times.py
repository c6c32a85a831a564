"""Finding placeholders such as 9999-12-31 before a log's periods are laid out up to them."""

import numpy as np

from cutline.analyses.monitor.log.log_periods import DAY_CODES
from cutline.common.sorting import dense_codes
from cutline.common.types import Array
from cutline.data.columns import Column

_LONG_GAP = 3653  # days: ten years
_FEW = 0.01  # of the rows
_OUTNUMBERED = 10  # rows, among which one is a stray too


def remote_rows(times: Column, sizes: Array) -> Array | None:
    """Marks the few that lie ages from all others, if any do. Each stands for `sizes` rows."""
    low, high = times.bounds
    if times.values.dtype.kind == "M":
        if high.astype("M8[D]") - low.astype("M8[D]") <= np.timedelta64(_LONG_GAP, "D"):
            return None
        days, codes = dense_codes(times.values.astype("M8[D]").view(np.int64))
        eras = np.r_[0, (np.diff(days) > _LONG_GAP).cumsum()][codes]
        is_remote: Array = eras != np.bincount(eras, sizes).argmax()
    elif high < DAY_CODES[0] or low >= DAY_CODES[1]:
        return None
    else:  # 99991231 or 0, among dates such as 20260105
        is_remote = (times.values < DAY_CODES[0]) | (times.values >= DAY_CODES[1])
    remote, total = sizes[is_remote].sum(), sizes.sum()
    are_few = remote <= _FEW * total or (remote == 1 and total >= _OUTNUMBERED)
    return is_remote if remote and are_few else None
