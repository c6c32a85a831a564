"""The time zones of dates, which the readers leave behind when they give the time as written."""

import re
from dataclasses import replace
from datetime import timedelta, timezone, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.readers.source import Source
from cutline.data.readers.stored_types import is_zoned
from cutline.training.training_error_phrases import ERRORS

UTC = "UTC"
_OFFSET = r"([-+])(\d\d?):?(\d\d)?"
_AFTER_CLOCK = re.compile(rf":\d\d[\d.]*(?: ?[AaPp][Mm])? ?(Z|UTC|GMT|(?:UTC|GMT)?{_OFFSET})$")


def stored_zone(table: Source, name: str) -> str:
    """The zone that a column's type carries, or "" if it has none."""
    if raw := getattr(table, "raw", None):
        if not is_zoned(str(raw.all_rows.source.types[table.position(name)])):
            return ""
        return _standard(min(raw.stored_type(name).zones, default=UTC))
    frame: Any = table
    position = table.position(name)
    if frame._lazy is not None:
        kind = frame._lazy.collect_schema().dtypes()[position]
    else:
        values = frame._parts[position][1]
        kind = getattr(values, "dtype", None) or getattr(values, "type", None)
    kind = getattr(kind, "pyarrow_dtype", kind)
    zone = getattr(kind, "tz", None) or getattr(kind, "time_zone", None)
    if isinstance(zone, tzinfo):
        import pyarrow as pa

        zone = pa.timestamp("s", zone).tz  # one name, whichever library made the zone
    return _standard(zone) if zone else ""


def with_zone(column: Column, zone: str) -> Column:
    """A column of dates as levels, with the zone in brackets after each (as in RFC 9557)."""
    if not (zone and column.levels):
        return column
    return replace(column, levels=tuple(f"{level}[{zone}]" for level in column.levels))


def without_zone(column: Column) -> Column:
    """Undoes `with_zone`."""
    if not (column.levels and str(column.levels[0]).endswith("]")):
        return column
    return replace(column, levels=tuple(split_zone(str(level))[0] for level in column.levels))


def split_zone(text: str) -> tuple[str, str]:
    """A date's text without any brackets, and its zone: a name, an offset or "".

    An abbreviation such as CST is no zone, since several zones share it.
    """
    if text.endswith("]") and "[" in text:
        text, _, zone = text[:-1].rpartition("[")
        return text, _standard(zone)
    found = _AFTER_CLOCK.search(text)
    return text, _standard(found[1]) if found else ""


def on_clock(times: Array, zone: str, wanted: str) -> Array:
    """What the clock of the zone `wanted` shows when that of `zone` shows `times`."""
    import pandas as pd

    # Of an hour that a clock shows twice, the first is taken.
    moments = pd.DatetimeIndex(times).tz_localize(
        _rules(zone), ambiguous=np.ones(len(times), bool), nonexistent="shift_forward"
    )
    return np.asarray(moments.tz_convert(_rules(wanted)).tz_localize(None))


def _standard(zone: str) -> str:
    if found := re.fullmatch(f"(?:UTC|GMT)?{_OFFSET}", zone):
        zone = f"{found[1]}{found[2]:0>2}:{found[3] or '00'}"
    return UTC if zone in ("Z", "GMT", "utc", "Etc/UTC", "+00:00", "-00:00") else zone


def _rules(zone: str) -> tzinfo:
    try:
        if found := re.fullmatch(_OFFSET, zone):
            ahead = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
            return timezone(ahead if found[1] == "+" else -ahead)
        return ZoneInfo(zone)
    except (KeyError, ValueError, OSError):
        raise InputError(ERRORS.say("unknown_zone", zone=zone)) from None
