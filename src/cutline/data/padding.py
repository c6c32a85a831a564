"""The label by which PyTorch and Hugging Face mark the rows that a loss ignores."""

from collections.abc import Sequence

from cutline.common.errors import InputError
from cutline.common.types import Array, Label
from cutline.data.labels import Labels
from cutline.data.row_error_phrases import ERRORS

_IGNORED = -100


def refuse_padding(
    found: Sequence[Labels], stated: Sequence[Label | None], sizes: Array | None = None
) -> None:
    """`found` has the labels, and any predictions. What is predicted or `stated` is a class."""
    labels, *predictions = found
    if _IGNORED not in labels.values:
        return
    named = [*stated, *(value for each in predictions for value in each.values)]
    others = (each for each in labels.values if each != _IGNORED)
    if str(_IGNORED) in map(str, named) or _IGNORED in named:
        return
    if all(isinstance(each, int | float) and each >= 0 for each in others):
        rows = labels.counts(sizes)[labels.values.index(_IGNORED)]
        raise InputError(ERRORS.say("padding", name=labels.column.name, rows=rows))
