"""The commands that put a rule to work."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeAlias

import cutline
from cutline.cli.parameters import (
    File,
    Lang,
    Typed,
    described,
    flags_for,
    keywords_of,
    saved_as,
)
from cutline.cli.printing import tell
from cutline.data.options import ReadOptions
from cutline.rules.rule_phrases import RULE

if TYPE_CHECKING:
    Reading: TypeAlias = Typed
else:
    Reading = flags_for(ReadOptions.declared)


def apply(
    rule: Annotated[str, described("A rule from choose, or a folder from train.")],
    file: File,
    /,
    *,
    score: Annotated[
        str | None,
        described("The score column, where it is not the rule's; for a model, its name."),
    ] = None,
    column: Annotated[str, described("The name of the column to add.")] = "predicted",
    save: Annotated[
        str | None,
        saved_as("The file to write; by default, CSV on standard output."),
    ] = None,
    reading: Reading | None = None,
    lang: Lang = None,
) -> None:
    """Add a rule's or a trained model's decisions to a file, leaving its other cells as they are.

    For example:
        cutline apply rule.json new.csv -o decided.csv
    """
    options = keywords_of(reading)
    if Path(rule).is_dir():
        model, once = cutline.Model.load(rule), cache(tell)  # each batch may say the same thing
        rows = model.apply_to_file(file, save, score=score, column=column, notify=once, **options)
    else:
        decider = replace(cutline.Rule.load(rule), inputs=(rule,))
        rows = decider.apply_to_file(file, save, score=score, column=column, **options)
    if save:
        tell(RULE.say("wrote.one" if rows == 1 else "wrote", lang, rows=rows, path=save))
