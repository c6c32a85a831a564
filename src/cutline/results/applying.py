"""A rule's decisions, added to a data frame of any library."""

from typing import TYPE_CHECKING, Any

import narwhals as nw

from cutline.core.columns import Kind
from cutline.core.errors import InputError
from cutline.sources.arrays import to_column
from cutline.sources.names import find_column

if TYPE_CHECKING:
    from cutline.results.rule import Rule


def apply_to_frame(rule: "Rule", native: Any, score: str) -> Any:
    from cutline.results.rule import PREDICTED

    frame = nw.from_native(native)
    names = frame.collect_schema().names()
    if PREDICTED in names:
        raise InputError(f"The table already has a column {PREDICTED!r}. Rename or drop it first.")
    name = names[find_column(score, [str(each) for each in names], "the table")]
    scores = to_column(frame[name].to_native(), str(name), Kind.NUMBER)
    classes = rule.apply(scores.values)
    decided = nw.new_series(
        PREDICTED,
        classes.astype(str) if classes.dtype == object else classes,
        backend=frame.implementation,
    )
    return frame.with_columns(decided).to_native()
