"""The commands that choose a threshold and put it to use."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeAlias

import cutline
from cutline.cli.evaluation_commands import binary
from cutline.cli.parameters import (
    PLAIN,
    File,
    GoalFlags,
    Input,
    Lang,
    Output,
    Typed,
    described,
    flags_for,
    goal_of,
    keywords_of,
    saved_as,
)
from cutline.cli.printing import explaining_refusal, show, tell
from cutline.data.options import ReadOptions
from cutline.data.writers.safe_files import check_output
from cutline.rules.rule_phrases import RULE

if TYPE_CHECKING:
    Reading: TypeAlias = Typed
else:
    Reading = flags_for(ReadOptions.declared)


def choose(
    file: File,
    /,
    *,
    given: Input,
    goal: GoalFlags | None = None,
    save: Annotated[str | None, saved_as("Save the rule to this JSON file.")] = None,
    output: Output = PLAIN,
) -> None:
    """Find the best threshold that will meet your requirements on new data.

    For example:
        cutline choose scored.csv --label fraud --score p --require 'precision >= 0.9' -o rule.json
    """
    if save:
        from cutline.rules.rule import RULE_FILE

        check_output(save, RULE_FILE, [file])
    asked = goal_of(goal)
    evaluation = binary(cutline.evaluate(**given.arguments(file)), "choose")
    with explaining_refusal(output.json):
        choice = evaluation.choose(**asked)
    if save:
        choice.rule.save(save)
    show(choice, output)
    if save:
        tell(RULE.say("saved", output.lang, path=save))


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
