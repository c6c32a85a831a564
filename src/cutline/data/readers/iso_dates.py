"""Text in memory that is all ISO dates, which is read many times faster without a query."""

import re
from typing import Any

import numpy as np

from cutline.common.parallel import gathered
from cutline.data.columns import Column
from cutline.data.readers.foreign import library_of
from cutline.data.readers.spelling import ISO_DATE

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(Z|[-+]\d\d:\d\d)?)?")
_GLANCE = 20


def iso_dates(values: Any, name: str) -> Column | None:
    """On their own clock, as `checked_date` gives them. None for anything else."""
    library = library_of(values)
    is_series = library in ("pandas", "polars", "numpy") and len(getattr(values, "shape", ())) == 1
    is_arrow = library == "pyarrow" and hasattr(values, "null_count")
    if not (is_series or is_arrow or isinstance(values, list)) or np.ma.isMaskedArray(values):
        return None
    head = getattr(values, "iloc", values)[:_GLANCE]
    texts = (each for each in (head.to_pylist() if is_arrow else head) if isinstance(each, str))
    if not (first := _ISO.fullmatch(next(texts, ""))):
        return None

    import pyarrow as pa

    try:
        if library == "polars":
            values = values.to_arrow()
        elif not is_arrow:
            values = pa.array(values, from_pandas=True)
        if zone := first[1]:
            values = _without_zone(values, zone)
        return Column(name, np.asarray(values.cast(pa.timestamp("us"))))
    except (pa.ArrowException, UnicodeError):
        return None  # some cell is spelt otherwise


def iso_levels(column: Column) -> Column | None:
    """The same for a column of levels, which are often too few to be worth starting a query."""
    levels, used = column.levels or (), column.tally.values
    texts = [str(levels[code]) for code in used.tolist()]
    if not texts or not all(map(ISO_DATE.fullmatch, texts)):
        return None
    dates = np.full(len(levels) + 1, None, "M8[us]")  # the last is for the code of a gap, -1
    try:
        dates[used] = texts
    except ValueError:
        return None  # a day that does not exist, which the query names
    return Column(column.name, gathered(dates, column.values), locate=column.locate)


def _without_zone(texts: Any, zone: str) -> Any:
    import pyarrow.compute as pc

    if pc.all(pc.ends_with(texts, zone)).as_py():
        return pc.utf8_slice_codeunits(texts, 0, -len(zone))
    return pc.replace_substring_regex(texts, r"(Z|[-+]\d\d:\d\d)$", "")
