"""The commands that set a model against another, or against requirements."""

from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import cutline
from cutline.analyses.check.check_error_phrases import ERRORS as CHECK_ERRORS
from cutline.analyses.cohorts.cohort_error_phrases import ERRORS as COHORT_ERRORS
from cutline.cli.command_error_phrases import ERRORS
from cutline.cli.parameters import (
    GROUPS,
    NO_INPUT,
    PLAIN,
    File,
    Forget,
    Input,
    Match,
    Metrics,
    Output,
    Typed,
    also_writing,
    described,
    flags_for,
    keywords_of,
    saved_rule,
    split,
)
from cutline.cli.printing import show, showing, tell
from cutline.common.errors import InputError
from cutline.data.label_error_phrases import LABEL_ERRORS
from cutline.data.option_values import one_or_by_name
from cutline.data.options import GoalOptions
from cutline.data.writers.safe_files import check_output

if TYPE_CHECKING:
    Wanted: TypeAlias = Typed
    WithReport: TypeAlias = Output
else:
    WithReport = also_writing("Write a report to this HTML file.")
    Wanted = flags_for({name: GoalOptions.declared[name] for name in ("require", "guarantee")})
_NO_REPORT, _COHORTS = WithReport(), GROUPS["Cohorts"]
OtherFile = Annotated[str, described("More files, each a cohort of its own.")]
FileNames = Annotated[list[str] | None, described("A name for each file.", _COHORTS)]
Paired = Annotated[
    bool | None,
    described("Whether the files hold the same rows.", _COHORTS, negative="--no-paired"),
]


def compare(
    file: File,
    /,
    *others: OtherFile,
    given: Input = NO_INPUT,
    metrics: Metrics = None,
    match: Match = None,
    margin: Annotated[
        list[str] | None,
        described("How much worse the second cohort may be: 0.05, or recall=0.05.", _COHORTS),
    ] = None,
    reference: Annotated[str | None, described("The cohort that comes first.", _COHORTS)] = None,
    names: FileNames = None,
    paired: Paired = None,
    rule: Annotated[str | None, described("A saved rule to test in each.", _COHORTS)] = None,
    forget: Forget = None,
    output: WithReport = _NO_REPORT,
) -> None:
    """Say whether one model is better than another, or does as well in one cohort as in another.

    Several --score columns are models on the same rows. Several files, or one score with --by, are
    separate cohorts or sites. The first of --metrics decides the verdict.

    For example:
        cutline compare predictions.csv --label churned --score old --score new
        cutline compare development.csv external.csv --label cancer --score risk --margin 0.05
        cutline compare patients.csv --label cancer --score risk --by hospital
    """
    files, saved = [file, *others], saved_rule(rule, forget)
    if page := output.own_path:
        from cutline.render.html.page import REPORT_FILE

        check_output(page, REPORT_FILE, files)
    inputs = compared(files, given, saved, split(names))
    within = one_or_by_name(margin) if margin else None
    asked = {"match": match, "margin": within, "reference": reference, "paired": paired}
    result = cutline.compare(**inputs, metrics=split(metrics), **asked)  # type: ignore[call-overload]
    with showing(result, output):
        if page:
            result.report(page, lang=output.lang, interval=output.interval)
    if page:
        tell(ERRORS.say("wrote", output.lang, path=page))


def compared(
    files: list[str], given: Input, rule: "cutline.Rule | None", names: list[str] | None
) -> dict[str, Any]:
    """What `cutline.compare` takes: one file's columns, or evaluations."""
    if names and not 1 < len(files) == len(names) == len(set(names)):
        raise InputError(COHORT_ERRORS.say("names_for_files"))
    typed = given.keywords()
    if len(files) == 1:
        if not (rule or ("by" in typed and typed.keys() & {"predicted", "classes"})):
            return given.arguments(files[0])
        if "by" not in typed:
            raise InputError(COHORT_ERRORS.say("rule_of_cohorts"))
    found = []
    for file in files:
        try:
            found.append(cutline.evaluate(**given.arguments(file), rule=rule))
        except InputError as error:
            if file in str(error) or len(files) == 1:
                raise
            raise InputError(COHORT_ERRORS.say("in_cohort", name=file, reason=error)) from None
        if isinstance(found[-1], cutline.Comparison) or (len(files) > 1 and "by" in typed):
            raise InputError(COHORT_ERRORS.say("files_of_one_model"))
    if len(files) == 1:
        return {"labels": found[0]}
    return {"labels": dict(zip(names, found, strict=True)) if names else found}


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
