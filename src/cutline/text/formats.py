"""Numbers and lists as people read them."""

import math
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal, localcontext

from cutline.text.language import current_language
from cutline.text.presentation import is_clinical, presented
from cutline.text.term_phrases import term_in

FORMULA_STARTS = ("=", "+", "-", "@")  # a spreadsheet runs a cell that begins with one of these


class Numeral(str):
    """A number as it is printed, which a workbook can tell from text that only looks like one."""

    __slots__ = ("value",)
    value: float


def numeral(text: str, value: float) -> str:
    made = Numeral(text)
    made.value = value
    return made


def _fixed(value: float, decimals: int, whole: int = 1) -> str:
    """So many decimals, with more only where rounding would pass for exactly 0 or `whole`."""
    if not math.isfinite(value):
        return str(value).replace("inf", "\u221e")
    # A half goes up, as by hand and in a spreadsheet: 13/16 is 81.3%. Floats would give 81.2%.
    number = Decimal(f"{value:.15g}")
    with localcontext(rounding=ROUND_HALF_UP):
        for end in (0, whole):
            while float(f"{number:.{decimals}f}") == end and abs(value - end) > 1e-13 * whole:
                decimals += 1
        return f"{number:z,.{decimals}f}"


def _as_asked(value: float, in_clinical: int) -> str | None:
    """With the decimals of `digits` or of the clinical style, if either is in force."""
    digits = presented().digits
    if is_clinical():  # there, digits that suit a percentage would leave little of an AUC
        digits = in_clinical if digits is None else max(digits, 2)
    return None if digits is None else numeral(_fixed(value, digits), value)


def listing(items: Iterable[object], most: int = 8, lang: str | None = None) -> str:
    """`a, b and c`, cut short after `most` items."""
    words, is_english = [str(item) for item in items], (lang or current_language()) == "en"
    if len(words) > most:
        shown, others = joined(words[:most]), len(words) - most
        return f"{shown} and {others:,} more" if is_english else f"{shown} 외 {others:,}개"
    if not is_english:
        return joined(words)
    return " and ".join(filter(None, [joined(words[:-1]), *words[-1:]]))


def plural(size: int, noun: str) -> str:
    """For errors and warnings, in the language that is set. `noun` is one of `KOREAN_TERMS`."""
    if (lang := current_language()) != "en":
        return f"{term_in(noun, lang)} {size:,}개"
    return f"{size:,} {noun}{'' if size == 1 else 's'}"


def figure(value: float) -> str:
    """Four decimals, with more only where rounding would pass for exactly 0 or 1."""
    return _as_asked(value, 3) or numeral(_four_decimals(value), value)


def share(value: float) -> str:
    """A proportion: in the clinical style a percentage, and otherwise as any figure."""
    return percentage(value) if is_clinical() else figure(value)


def percentage(value: float) -> str:
    """With one decimal, or those of `digits`."""
    digits = presented().digits
    return numeral(f"{_fixed(value * 100, 1 if digits is None else digits, 100)}%", value)


def _four_decimals(value: float) -> str:
    if not math.isfinite(value):
        return str(value)
    if abs(value) >= 1000:
        return f"{value:,.1f}"
    if 1e-14 < abs(value) < 0.00095:
        return f"{value:.2g}"
    if 0.99995 <= value < 1 - 1e-12:
        return f"{value:.{1 - math.floor(math.log10(1 - value))}f}"
    return f"{value:z.4f}"


def count(value: float) -> str:
    """A number of rows, or a sum of weights."""
    if not math.isfinite(value):
        return "?" if math.isnan(value) else str(value)
    if value == round(value):
        return numeral(f"{round(value):,}", value)
    return numeral(f"{value:,.2f}" if abs(value) >= 1 else f"{value:.3g}", value)


def percent(share: float) -> str:
    text = f"{share * 100:.4g}"
    return numeral(
        f"{_fixed(share * 100, 0, 100) if text == '100' and share < 1 else text}%", share
    )


def rough_percent(share: float) -> str:
    """Two digits of the share, or of what it lacks where that is small."""
    return percent(float(f"{share:.2g}") if share < 0.95 else 1 - float(f"{1 - share:.2g}"))


def exact(value: float) -> str:
    """Every digit that is needed to read the same number back."""
    return numeral(repr(value).removesuffix(".0"), value)


def amount(value: float) -> str:
    """A stated sum of money, in full."""
    return f"{value:,.15g}"


def brief(value: float) -> str:
    """Three decimals, for narrow cells."""
    if 0.01 <= abs(value) < 0.999 or 1.001 <= abs(value) < 1000 or value in (0, 1):
        return _as_asked(value, 3) or numeral(f"{value + 0.0:.3f}", value)
    return figure(value)


def ratio(value: float) -> str:
    """About three digits, for a figure that may be anywhere from zero to infinity."""
    if asked := _as_asked(value, 2):
        return asked
    if value < 1:
        return brief(value)
    text = "\u221e" if math.isinf(value) else f"{value:,.{(value < 100) + (value < 10)}f}"
    return numeral(text, value)


def rough(value: float) -> str:
    return f"{value:#.2g}" if abs(value) < 0.95 else f"{value:.2f}"


def joined(items: Iterable[object]) -> str:
    texts = [each if isinstance(each, str) else str(each) for each in items]
    return texts[0] if len(texts) == 1 else ", ".join(texts)  # one number stays a number


def quoted(labels: Sequence[object], most: int = 12) -> str:
    return joined([*(f'"{label}"' for label in labels[:most]), *["..."] * (len(labels) > most)])


def rate(share: float) -> str:
    """A measured share, to three digits."""
    return numeral(f"{share * 100:#.3g}%", share) if 1e-6 <= share < 0.9995 else percent(share)
