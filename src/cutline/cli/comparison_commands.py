"""The commands that set a model against another, or against requirements."""

from dataclasses import replace
from typing import Annotated

import cutline
from cutline.cli.parameters import File, Input, Metrics, NoGuarantee, Output, Require, option, split
from cutline.cli.printing import show
from cutline.common.errors import InputError

Match = Annotated[
    str | None,
    option(
        "Compare at the first model's value of a metric (flag_rate), or at a value (recall=0.8)."
    ),
]


def compare(
    file: File,
    /,
    *,
    given: Input,
    metrics: Metrics = None,
    match: Match = None,
    output: Output | None = None,
) -> None:
    """Say whether one model is better than another. The first of --metrics decides the verdict.

    For example:
        cutline compare predictions.csv --label churned --score old --score new
    """
    show(
        cutline.compare(**given.keywords(file), metrics=split(metrics), match=match),
        output or Output(),
    )


def check(
    file: File,
    /,
    *,
    given: Input,
    require: Require = None,
    baseline: Annotated[
        str | None, option("The old model's score column, for 'recall >= baseline - 0.02'.")
    ] = None,
    rule: Annotated[
        str | None, option("A saved rule, whose threshold and requirements to test.")
    ] = None,
    no_guarantee: NoGuarantee = False,
    output: Output | None = None,
) -> int:
    """Gate a build: exit 0 if the requirements hold, 1 if one fails, 3 if the data cannot say.

    For example:
        cutline check predictions.csv --label churned --score p --require 'recall >= 0.8' --markdown
    """
    saved, old = cutline.Rule.load(rule) if rule else None, None
    require = [*(saved.requirements if saved else ()), *(require or ())]
    if baseline is None:
        evaluation = cutline.evaluate(**given.keywords(file), rule=saved)
    else:
        evaluation, old = _with_baseline(file, given, baseline, saved)
    result = cutline.check(evaluation, require, baseline=old, guarantee=not no_guarantee)
    show(result, output or Output())
    return result.exit_status


def _with_baseline(
    file: str, given: Input, baseline: str, rule: "cutline.Rule | None"
) -> "tuple[cutline.Evaluation, cutline.Evaluation]":
    """Both models from one reading, so that they keep the same rows."""
    scores = given.score or ([rule.score_column(None)] if rule else [])
    if len(scores) != 1:
        raise InputError("--baseline needs one --score to set against it.")
    keywords = replace(given, score=[*scores, baseline]).keywords(file)
    from cutline.api import beside_baseline

    both = beside_baseline(rule, **keywords) if rule else cutline.compare(**keywords)
    new, old = both.models.values()
    return new, old
