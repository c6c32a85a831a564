"""The commands that set a model against another, or against requirements."""

from typing import TYPE_CHECKING, Annotated, TypeAlias

import cutline
from cutline.analyses.check.check_error_phrases import ERRORS as CHECK_ERRORS
from cutline.cli.command_error_phrases import ERRORS
from cutline.cli.parameters import (
    NO_INPUT,
    PLAIN,
    File,
    Forget,
    Input,
    Match,
    Metrics,
    Output,
    Typed,
    described,
    flags_for,
    keywords_of,
    saved_rule,
    split,
)
from cutline.cli.printing import show
from cutline.common.errors import InputError
from cutline.data.label_error_phrases import LABEL_ERRORS
from cutline.data.options import GoalOptions

if TYPE_CHECKING:
    Wanted: TypeAlias = Typed
else:
    Wanted = flags_for({name: GoalOptions.declared[name] for name in ("require", "guarantee")})


def compare(
    file: File,
    /,
    *,
    given: Input = NO_INPUT,
    metrics: Metrics = None,
    match: Match = None,
    output: Output = PLAIN,
) -> None:
    """Say whether one model is better than another. The first of --metrics decides the verdict.

    For example:
        cutline compare predictions.csv --label churned --score old --score new
    """
    show(
        cutline.compare(**given.arguments(file), metrics=split(metrics), match=match),
        output,
    )


def check(
    file: File,
    /,
    *,
    given: Input = NO_INPUT,
    wanted: Wanted | None = None,
    baseline: Annotated[
        str | None, described("The old model's score column, for 'recall >= baseline - 0.02'.")
    ] = None,
    rule: Annotated[
        str | None, described("A saved rule, whose threshold and requirements to test.")
    ] = None,
    forget: Forget = None,
    output: Output = PLAIN,
) -> int:
    """Gate a build: exit 0 if the requirements hold, 1 if one fails, 3 if the data cannot say.

    For example:
        cutline check predictions.csv --label churned --score p --require 'recall >= 0.8' --markdown
    """
    saved, old = saved_rule(rule, forget), None
    asked = keywords_of(wanted)
    require = [*(saved.requirements if saved else ()), *asked.pop("require", ())]
    if baseline is None:
        evaluation = cutline.evaluate(**given.arguments(file), rule=saved)
    else:
        evaluation, old = _with_baseline(file, given, baseline, saved)
    result = cutline.check(evaluation, require, baseline=old, **asked)
    show(result, output)
    return result.exit_status


def _with_baseline(
    file: str, given: Input, baseline: str, rule: "cutline.Rule | None"
) -> "tuple[cutline.Evaluation, cutline.Evaluation]":
    """Both models from one reading, so that they keep the same rows."""
    if rule and rule.kind == "labels":
        raise InputError(LABEL_ERRORS.say("several_models"))
    if rule and rule.kind == "classes":
        raise InputError(CHECK_ERRORS.say("two_classes"))
    scores = given.keywords().get("scores") or ([rule._score_column(None)] if rule else [])
    if len(scores) != 1:
        raise InputError(ERRORS.say("baseline_score"))
    keywords = given.arguments(file, [*scores, baseline])
    from cutline.dispatch import beside_baseline

    if rule:
        return beside_baseline(rule, keywords)
    new, old, *more = cutline.compare(**keywords).models.values()
    if more:  # --score listed several
        raise InputError(ERRORS.say("baseline_score"))
    return new, old
