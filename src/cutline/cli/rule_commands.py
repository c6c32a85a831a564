"""The command that chooses a rule."""

from typing import TYPE_CHECKING, TypeAlias

import cutline
from cutline.cli.evaluation_commands import choosable
from cutline.cli.parameters import (
    NO_INPUT,
    PLAIN,
    File,
    GoalFlags,
    Input,
    Output,
    also_writing,
    goal_of,
    with_groups,
)
from cutline.cli.printing import explaining_refusal, showing, tell
from cutline.data.writers.safe_files import check_output
from cutline.rules.rule_phrases import RULE

if TYPE_CHECKING:
    RuleOutput: TypeAlias = Output
else:
    RuleOutput = also_writing("Save the rule to this JSON file.")


def choose(
    file: File,
    /,
    *,
    given: Input = NO_INPUT,
    goal: GoalFlags | None = None,
    output: RuleOutput = PLAIN,
) -> None:
    """Find the best threshold that will meet your requirements on new data.

    For example:
        cutline choose scored.csv --label fraud --score p --require 'precision >= 0.9' -o rule.json
    """
    if save := output.own_path:
        from cutline.rules.rule import RULE_FILE

        check_output(save, RULE_FILE, [file])
    asked = goal_of(goal)
    evaluation = choosable(cutline.evaluate(**with_groups(given.arguments(file), asked)), "choose")
    with explaining_refusal(output.json):
        choice = evaluation.choose(**asked)
    with showing(choice, output):
        if save:
            choice.rule.save(save)
    if save:
        tell(RULE.say("saved", output.lang, path=save))
