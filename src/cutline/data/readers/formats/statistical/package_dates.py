"""SPSS, Stata and SAS store a date as a number, and only its display format says that it is one."""

import re

import numpy as np

from cutline.common.types import Array

_DAY = 86_400
# For each package: the formats, the moment that is 0, the seconds in 1, and the unit to keep.
_CLOCKS = {
    "SPSS": (
        (r"([AEJS]?DATE|QYR|MOYR|WKYR)[\d.]*", "1582-10-14", 1, "D"),
        (r"(DATETIME|YMDHMS)[\d.]*", "1582-10-14", 1, "us"),
    ),
    "Stata": (
        (r"%-?t?d.*", "1960-01-01", _DAY, "D"),
        (r"%-?t[cC].*", "1960-01-01", 0.001, "us"),
    ),
    "SAS": (
        (
            r"(?i)(DATE|(DDMMYY|MMDDYY|YYMMDD|YYMM|MMYY|YYQR?)[BCDNPS]?|MONYY|YYMON|JULIAN"
            r"|(WEEK|WORD)DAT[EX]|([BE]|IS)8601DA|NLDATE[A-Z]*|EURDF(DD|DE|MY|WDX|WKX)|YEAR)[\d.]*",
            "1960-01-01",
            _DAY,
            "D",
        ),
        (
            r"(?i)(DATETIME|(DATE|MDY)AMPM|DT(DATE|MONYY|WKDATX|YEAR|YYQC)|([BE]|IS)8601D[NTXZ]"
            r"|NLDATM[A-Z]*|EURDFDT)[\d.]*",
            "1960-01-01",
            1,
            "us",
        ),
    ),
}
_STATA_PERIOD = re.compile(r"%-?t([wmqh]).*")
_PERIODS_A_YEAR = {"w": 52, "m": 12, "q": 4, "h": 2}
_MOST_SECONDS = 8_000 * 366 * _DAY  # further from the origin, a number is no date


def as_dates(numbers: Array, package: str, display: str) -> Array | None:
    """None unless the format is one of dates. A period becomes its first day, and NaN NaT."""
    if period := _STATA_PERIOD.fullmatch(display):
        years, within = np.divmod(np.floor(numbers), _PERIODS_A_YEAR[period[1]])
        start = np.datetime64("1960-01") + (12 * years).astype("m8[M]")
        if period[1] == "w":  # each year's weeks start on 1 January
            return start.astype("M8[D]") + (7 * within).astype("m8[D]")
        return (start + (within * 12 / _PERIODS_A_YEAR[period[1]]).astype("m8[M]")).astype("M8[D]")
    for formats, origin, step, unit in _CLOCKS[package]:
        if re.fullmatch(formats, display) and not (np.abs(numbers) * step > _MOST_SECONDS).any():
            # Apart, since a double cannot hold the microseconds since 1582.
            seconds, fraction = np.divmod(numbers * step, 1)
            since = seconds.astype("m8[s]") + np.round(fraction * 1e3).astype("m8[ms]")
            return (np.datetime64(origin) + since).astype(f"M8[{unit}]")
    return None
