"""The command for a two-by-two table."""

import re
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

from cyclopts import Parameter

import cutline
from cutline.cli.parameters import (
    PLAIN,
    Metrics,
    Output,
    Typed,
    described,
    flags_for,
    keywords_of,
    split,
)
from cutline.cli.printing import show
from cutline.data.options import InputOptions

if TYPE_CHECKING:
    Sampled: TypeAlias = Typed
else:
    Sampled = flags_for(
        {name: InputOptions.declared[name] for name in ("prevalence", "confidence", "seed")}
    )

Count = Annotated[str, Parameter(allow_leading_hyphen=True)]


def table(
    *,
    tp: Annotated[Count, described("True positives: the test and the reference are positive.")],
    fp: Annotated[Count, described("False positives: only the test is positive.")],
    fn: Annotated[Count, described("False negatives: only the reference is positive.")],
    tn: Annotated[Count, described("True negatives: both are negative.")],
    sampled: Sampled | None = None,
    metrics: Metrics = None,
    output: Output = PLAIN,
) -> None:
    """Say how good a test is from the four counts of its two-by-two table.

    For example:
        cutline table --tp 90 --fp 20 --fn 10 --tn 180 --prevalence 0.05 --style clinical
    """
    counts = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    result = cutline.from_counts(
        **{cell: _typed(text) for cell, text in counts.items()}, **keywords_of(sampled)
    )
    show(result.showing(split(metrics)) if metrics else result, output)


def _typed(text: str) -> Any:
    """A whole number, perhaps with commas as in a paper. Other text is left to be refused."""
    return (
        int(text.replace(",", ""))
        if re.fullmatch(r"[0-9]{1,30}|[1-9][0-9]{0,2}(,[0-9]{3}){1,9}", text)
        else text
    )
