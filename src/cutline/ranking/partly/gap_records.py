"""Where the ranges with no label lie, in terms by which a user can find their rows."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from cutline.common.types import Array, Number
from cutline.ranking.partly.partly_rows import PartlyRows
from cutline.ranking.scale import DECISION_SCALE, Scale


def gap_records(table: PartlyRows) -> Iterator[dict[str, Any]]:
    """`low` and `high` are a gap's own scores. It holds those `from` one decimal `below` another.

    Those two are None where no labelled row lies on that side.
    """
    scale, classes = table.setting.scale, table.setting.classes
    for stratum in table.strata:
        key = table.keys[0 if table.codes is None else table.codes[stratum.first]]
        side, labelled = stratum.ranges.unlabelled, scale.scores(stratum.ranges.scores)
        for span in stratum.ranges.gap_rows():
            rows = side.below("rows", span.stop) - side.below("rows", span.start)
            low, high = np.sort(scale.scores(side.ranks[[span.start, span.stop - 1]]))
            start, stop = _ends(low, high, labelled, Scale(scale.dtype))
            prediction = key.get("prediction")
            if scale.dtype == DECISION_SCALE.dtype:
                start = stop = None
                prediction = classes[not high] if low == high else None
            yield {
                "rows": int(rows),
                "low": low.item(),
                "high": high.item(),
                "from": start,
                "below": stop,
                "stratum": dict(key.get("stratum", {})),
                "prediction": prediction,
            }


def _ends(low: Any, high: Any, labelled: Array, rising: Scale) -> list[Number | None]:
    """The shortest decimals that part these scores from the labelled ones on each side."""
    under, over = labelled[labelled < low], labelled[labelled > high]
    return [
        rising.shortest_threshold(under.max(), low) if len(under) else None,
        rising.shortest_threshold(high, over.min()) if len(over) else None,
    ]
