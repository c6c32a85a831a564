"""The keys of a number's bands, whether those are quantiles or stated."""

from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from itertools import count, pairwise

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.grouping_error_phrases import GROUPING_ERRORS
from cutline.text.band_name import BandName
from cutline.text.formats import exact

_WIDTH_DIGITS = 2  # rounding moves an end by at most a hundredth of a band's width
_ANY_FLOAT = Context(prec=700)  # enough digits to hold the largest to the places of the smallest

Ends = tuple[Decimal, Decimal]


def stated_band_names(column: str, edges: Sequence[float], given: Sequence[str]) -> list[str]:
    """One more than the edges. A value on an edge is in the band above it."""
    if given:
        if not (all(given) and len(set(given)) == len(given) == len(edges) + 1):
            raise InputError(GROUPING_ERRORS.say("band_names", column=column, bands=len(edges) + 1))
        return list(given)
    texts = list(map(exact, edges))
    return [
        BandName.of("under", high=texts[0]),
        *(BandName.of("from_to_under", low=low, high=high) for low, high in pairwise(texts)),
        BandName.of("and_over", low=texts[-1]),
    ]


def stated_edges(column: str, edges: Sequence[float], dtype: np.dtype) -> Array:
    """In the column's own precision, so that a 0.7 held in 32 bits is not under 0.7."""
    if any(low >= high for low, high in pairwise(edges)):
        stated = ",".join(map(exact, edges))
        raise InputError(GROUPING_ERRORS.say("edges_must_rise", column=column, edges=stated))
    with np.errstate(over="ignore"):
        return np.array(edges, dtype if dtype.kind == "f" else float).astype(float)


def quantile_band_names(lows: Array, highs: Array) -> list[str]:
    """From each band's lowest and highest value, rounded outward so that it holds all its rows."""
    bands = [
        (Decimal(str(low + 0)), Decimal(str(high + 0)))
        for low, high in zip(lows, highs, strict=True)
    ]
    names: list[str] = []
    for place, (low, high) in enumerate(bands):
        if low == high:
            names.append(_written(low))
            continue
        below = bands[place - 1] if place else None
        above = bands[place + 1] if place + 1 < len(bands) else None
        ends = _rounded((low, high), below, side=0), _rounded((low, high), above, side=1)
        names.append(BandName.of("from_to", low=_written(ends[0]), high=_written(ends[1])))
    return names


def _rounded(band: Ends, neighbour: Ends | None, side: int) -> Decimal:
    """A band's lower end (`side` 0) or upper end (1), with few decimals.

    One more decimal is spent to stay clear of the neighbour. Where values lie too densely for
    that, the names overlap in their last digit, but one never takes in all of the other.
    """
    end, outward = band[side], 2 * side - 1
    if not end.is_finite() or end == end.to_integral_value():
        return end
    spans = [high - low for low, high in filter(None, (band, neighbour)) if low < high]
    width = min([span for span in spans if span.is_finite()] or [abs(end)])
    fewest = max(_WIDTH_DIGITS - width.adjusted(), 0)

    def to(decimals: int) -> Decimal:
        mode = ROUND_CEILING if side else ROUND_FLOOR
        return end.quantize(Decimal(1).scaleb(-decimals), mode, _ANY_FLOAT)

    if neighbour is None:
        return to(fewest)
    near, far = neighbour[1 - side], neighbour[side]
    for rounded in (to(fewest), to(fewest + 1)):
        if outward * rounded < outward * near:
            return rounded
    return next(each for each in map(to, count(fewest)) if outward * each < outward * far)


def _written(number: Decimal) -> str:
    is_whole = number.is_finite() and number.as_tuple().exponent == 0
    return str(int(number)) if is_whole else exact(float(number) + 0.0)
