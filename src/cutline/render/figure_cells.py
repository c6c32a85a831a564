"""A figure, its interval or both, as the text of a cell that still knows its numbers.

An estimate's record may name its "metric", which decides whether it is a percentage. Where tables
explain themselves, it also has its confidence "level" and, if it is one, its "fraction".
"""

from collections.abc import Callable

from cutline.common.types import Record
from cutline.render.summary_phrases import SUMMARY
from cutline.text import formats
from cutline.text.formats import numeral
from cutline.text.names import is_ratio, is_share
from cutline.text.presentation import is_clinical, presented

Form = Callable[[float], str]


class EstimateCell(str):
    """Its parts are each a `Numeral`, or empty. A workbook gives them columns of their own."""

    estimate: Record = {}  # noqa: RUF012, as it is only ever replaced
    value = low = high = marks = ""

    @classmethod
    def of(cls, text: str, estimate: Record, value: str, low: str, high: str) -> "EstimateCell":
        cell = cls(text)
        cell.estimate, cell.value, cell.low, cell.high = estimate, value, low, high
        return cell

    @property
    def fraction(self) -> tuple[int, int] | None:
        return self.estimate.get("fraction") if self.value else None


class EstimateHeading(str):
    """It stands over values and intervals, which a workbook heads apart as `value` and `bounds`."""

    value = bounds = ""


class MarkedName(str):
    """A user's name with marks after it, which a workbook keeps apart so that it can be matched."""

    name = marks = ""


def marked(cell: str, marks: str) -> str:
    if not (marks and isinstance(cell, EstimateCell)):
        return cell + marks if marks else cell
    longer = EstimateCell.of(cell + marks, cell.estimate, cell.value, cell.low, cell.high)
    longer.marks = marks
    return longer


def form_of(metric: str | None, usual: Form = formats.figure) -> Form:
    """The clinical style has proportions as percentages, and ratios with two decimals."""
    if not (metric and is_clinical()):
        return usual
    return formats.share if is_share(metric) else formats.ratio if is_ratio(metric) else usual


def number(value: float, lang: str, metric: str | None = None) -> str:
    return form_of(metric)(value) if value == value else SUMMARY.say("undefined", lang)


def has_only_bounds(estimate: Record) -> bool:
    return bool(estimate["value"] != estimate["value"] and estimate["low"] == estimate["low"])


def value_of(estimate: Record, lang: str) -> str:
    if has_only_bounds(estimate):
        return SUMMARY.say("no_value", lang)
    return number(estimate["value"], lang, estimate.get("metric"))


def signed(value: float, lang: str, metric: str | None = None) -> str:
    """A difference. That of two percentages is in percentage points."""
    text = "+" * (value > 0) + number(value, lang, metric)
    if text.endswith("%"):
        text = SUMMARY.say("points", lang, size=text.removesuffix("%"))
    return numeral(text, value)


def _bracketed(low: str, high: str, lang: str | None, has_unit: bool = False) -> str:
    """`has_unit` where the value before it already shows the percent sign."""
    if not is_clinical():
        return f"[{low}, {high}]"
    if has_unit:
        low, high = low.removesuffix("%"), high.removesuffix("%")
    return SUMMARY.say("from_to", lang or presented().lang, low=low, high=high)


def _fraction(estimate: Record) -> str:
    fraction = estimate.get("fraction")
    return f", {'/'.join(map(formats.count, fraction))}" if fraction else ""


def span(estimate: Record) -> str:
    """An interval as "[low, high]", or nothing if it is undefined."""
    if estimate["low"] != estimate["low"]:
        return ""
    low, high = map(form_of(estimate.get("metric")), (estimate["low"], estimate["high"]))
    has_value = "value" not in estimate or not has_only_bounds(estimate)
    return EstimateCell.of(
        _bracketed(low, high, None, has_value) + _fraction(estimate), estimate, "", low, high
    )


def with_span(estimate: Record, lang: str, form: Form = formats.brief) -> str:
    """A value and its interval in one narrow cell: in the clinical style, with its fraction."""
    if estimate["value"] != estimate["value"] and not has_only_bounds(estimate):
        return number(estimate["value"], lang)
    form = form_of(estimate.get("metric"), form)
    value, low, high = (form(estimate[part]) for part in ("value", "low", "high"))
    if has_only_bounds(estimate):
        return EstimateCell.of(_bracketed(low, high, lang), estimate, "", low, high)
    if is_clinical() and estimate.get("method") == "given":
        return EstimateCell.of(SUMMARY.say("stated", lang, value=value), estimate, value, "", "")
    text = f"{value} {_bracketed(low, high, lang, has_unit=True)}"
    return EstimateCell.of(text + _fraction(estimate), estimate, value, low, high)


def gap_with_span(estimate: Record, lang: str) -> str:
    """As `with_span`, for the difference between two values of a metric."""
    cell = with_span(estimate, lang)
    if not (isinstance(cell, EstimateCell) and cell.value.endswith("%")):
        return cell
    points = SUMMARY.say("points", lang, size=cell.value.removesuffix("%"))
    return EstimateCell.of(
        cell.replace(cell.value, points, 1), estimate, cell.value, cell.low, cell.high
    )


def p_value(p: float, lang: str) -> str:
    """Never rounded to zero, nor from below 0.05 up to it. Journals ask for three decimals."""
    if p != p:
        return number(p, lang)
    decimals = 3 if is_clinical() else 4
    if p < 10**-decimals:
        return numeral(f"<{10**-decimals:.{decimals}f}", p)
    while p < 0.05 <= round(p, decimals):
        decimals += 1
    return numeral(f"{p:.{decimals}f}", p)


def p_equals(p: float, lang: str) -> str:
    """What follows the letter p in a sentence: `= 0.031` or `< 0.001`."""
    text = p_value(p, lang)
    return f"< {text[1:]}" if text.startswith("<") else f"= {text}"
