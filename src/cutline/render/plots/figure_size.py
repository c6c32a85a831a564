"""The size and resolution that a figure is asked to have."""

import re
from numbers import Integral, Real
from typing import Any, NamedTuple, Self, TypeAlias

from cutline.common.errors import InputError
from cutline.render.plots.drawing_error_phrases import DRAWING_ERRORS

Size: TypeAlias = str | float | tuple[float, float]

USUAL_DPI = 300
_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4}
_LENGTH = r"\s*(\d+\.?\d*|\.\d+)\s*(in|cm|mm)?\s*"
_SIZE = re.compile(rf"{_LENGTH}(?:[x\u00d7,]{_LENGTH})?")
_LEAST_INCHES, _MOST_INCHES = 1, 40
_LEAST_DPI, _MOST_DPI = 50, 2_400
_MOST_PIXELS = 150_000_000  # at four bytes each, and a copy for a TIFF


class FigureSize(NamedTuple):
    """What is None follows from the picture."""

    width: float | None = None  # in inches
    height: float | None = None
    dpi: int | None = None

    @classmethod
    def parse(cls, size: Size | None, dpi: int | None) -> Self:
        """`size` is inches, or text such as "85mm" or "17x10cm"."""
        if dpi is not None and not (isinstance(dpi, Integral) and _LEAST_DPI <= dpi <= _MOST_DPI):
            raise InputError(DRAWING_ERRORS.say("dpi", dpi=dpi, least=_LEAST_DPI, most=_MOST_DPI))
        lengths = [] if size is None else _inches(size)
        if size is not None and not (
            1 <= len(lengths) <= 2 and all(_LEAST_INCHES <= n <= _MOST_INCHES for n in lengths)
        ):
            limits = {"least": _LEAST_INCHES, "most": _MOST_INCHES}
            raise InputError(DRAWING_ERRORS.say("size", size=size, **limits))
        width, height, *_ = *lengths, None, None
        return cls(width, height, dpi)


def require_few_pixels(width: float, height: float, dpi: float) -> None:
    if width * height * dpi**2 > _MOST_PIXELS:
        sides = {"across": round(width * dpi), "down": round(height * dpi)}
        raise InputError(DRAWING_ERRORS.say("too_many_pixels", **sides))


def _inches(size: object) -> list[float]:
    """Empty for what is no size."""
    if not isinstance(size, str):
        given: list[Any] = list(size) if isinstance(size, list | tuple) else [size]
        return [float(n) for n in given] if all(isinstance(n, Real) for n in given) else []
    if not (found := _SIZE.fullmatch(size.lower())):
        return []
    shared = found[4] or found[2] or "in"
    sides = (found[1], found[2]), (found[3], found[4])
    return [float(number) / _PER_INCH[unit or shared] for number, unit in sides if number]
