"""The commands that choose a threshold and put it to use."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated

import cutline
from cutline.cli.evaluation_commands import binary
from cutline.cli.parameters import (
    OUTPUT,
    File,
    Input,
    Maximize,
    Minimize,
    NoGuarantee,
    Output,
    Reading,
    Require,
    option,
)
from cutline.cli.printing import explaining_refusal, show, tell
from cutline.text.formats import plural
from cutline.text.phrases import say


def choose(
    file: File,
    /,
    *,
    given: Input,
    maximize: Maximize = None,
    minimize: Minimize = None,
    require: Require = None,
    no_guarantee: NoGuarantee = False,
    save: Annotated[
        str | None, option("Save the rule to this JSON file.", OUTPUT, name=("--output", "-o"))
    ] = None,
    output: Output | None = None,
) -> None:
    """Find the best threshold that will meet your requirements on new data.

    For example:
        cutline choose scored.csv --label fraud --score p --require 'precision >= 0.9' -o rule.json
    """
    output = output or Output()
    evaluation = binary(cutline.evaluate(**given.keywords(file)), "choose")
    with explaining_refusal(output.lang, output.json):
        choice = evaluation.choose(maximize, minimize, require, guarantee=not no_guarantee)
    if save:
        choice.rule.save(save)
    show(choice, output)
    if save:
        tell(say("choice.saved", output.lang, path=save))


def apply(
    rule: Annotated[str, option("A rule from choose, or a folder from train.")],
    file: File,
    /,
    *,
    score: Annotated[
        str | None, option("The score column, where it is not the rule's; for a model, its name.")
    ] = None,
    column: Annotated[str, option("The name of the column to add.")] = "predicted",
    save: Annotated[
        str | None,
        option(
            "The file to write; by default, CSV on standard output.",
            OUTPUT,
            name=("--output", "-o"),
        ),
    ] = None,
    reading: Reading | None = None,
) -> None:
    """Add a rule's or a trained model's decisions to a file, leaving its other cells as they are.

    For example:
        cutline apply rule.json new.csv -o decided.csv
    """
    options = (reading or Reading()).reading()
    if Path(rule).is_dir():
        model, once = cutline.Model.load(rule), cache(tell)  # each batch may say the same thing
        rows = model.apply_to_file(file, save, score=score, column=column, notify=once, **options)
    else:
        decider = replace(cutline.Rule.load(rule), inputs=(rule,))
        rows = decider.apply_to_file(file, save, score=score, column=column, **options)
    if save:
        tell(f"Wrote {plural(rows, 'row')} to {save}.")
