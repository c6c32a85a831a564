"""The commands that describe one model."""

from typing import TYPE_CHECKING, Annotated, TypeAlias

import cutline
from cutline.cli.command_error_phrases import ERRORS
from cutline.cli.parameters import (
    FOR_INTERVALS,
    NO_INPUT,
    OUTPUT,
    PLAIN,
    File,
    Forget,
    Input,
    Metrics,
    Output,
    SavedRule,
    also_writing,
    described,
    saved_rule,
    split,
)
from cutline.cli.printing import show, tell_dropped
from cutline.common.errors import InputError
from cutline.data.options import COST_OPTIONS
from cutline.data.writers.safe_files import check_output

if TYPE_CHECKING:
    from cutline.analyses.evaluation.evaluation import Evaluation
    from cutline.analyses.evaluation.multiclass import MulticlassEvaluation
    from cutline.analyses.multilabel.multilabel import MultilabelEvaluation

if TYPE_CHECKING:
    SweepOutput: TypeAlias = Output
else:
    SweepOutput = also_writing("Write every row to this CSV file.")


def binary(result: object, command: str) -> "Evaluation":
    if isinstance(result, cutline.MultilabelEvaluation):
        raise InputError(ERRORS.say("one_label_only", command=command))
    if not isinstance(result, cutline.Evaluation):
        raise InputError(ERRORS.say("not_binary", command=command))
    return result


def choosable(
    result: object, command: str
) -> "Evaluation | MulticlassEvaluation | MultilabelEvaluation":
    if isinstance(result, cutline.MulticlassEvaluation | cutline.MultilabelEvaluation):
        return result
    return binary(result, command)


def evaluate(
    file: File,
    /,
    *,
    given: Input = NO_INPUT,
    metrics: Metrics = None,
    rule: SavedRule = None,
    forget: Forget = None,
    output: Output = PLAIN,
) -> None:
    """Say how good a model is: counts, metrics with intervals, and findings.

    For example:
        cutline evaluate predictions.csv --label churned --score p --by country
    """
    keywords = given.arguments(file)
    result = cutline.evaluate(**keywords, rule=saved_rule(rule, forget))
    show(result.showing(split(metrics)) if metrics else result, output)


def sweep(
    file: File,
    /,
    *,
    given: Input = NO_INPUT,
    thresholds: Annotated[
        list[str] | None,
        described("Such as 0.3,0.4. By default, every score.", allow_leading_hyphen=True),
    ] = None,
    metrics: Metrics = None,
    intervals: Annotated[bool, described("Add each metric's interval.")] = False,
    csv: Annotated[bool, described("Print every row as CSV.", OUTPUT)] = False,
    output: SweepOutput = PLAIN,
) -> None:
    """Tabulate metrics against the threshold.

    For example:
        cutline sweep predictions.csv --label churned --score p --thresholds 0.3,0.4
    """
    given.refuse(["by"], "sweep", "one_slice")
    given.refuse(["threshold"], "sweep", "thresholds")
    given.refuse(() if intervals else FOR_INTERVALS, ERRORS.say("on.plain_sweep"))
    given.refuse(
        COST_OPTIONS if metrics and "cost" not in split(metrics) else (), ERRORS.say("on.metrics")
    )
    given.refuse_predictions("sweep")
    save = output.own_path
    if (csv or save) and (output.json or output.markdown or output.documents):
        raise InputError(ERRORS.say("two_table_formats"))
    for flag in ("style", "digits") if csv or save else ():
        if getattr(output, flag) is not None:
            subject, fix = ERRORS.say("on.csv"), ERRORS.say("fix.leave_out")
            raise InputError(ERRORS.say("no_effect", flag=flag, subject=subject, fix=fix))
    if save:
        from cutline.analyses.curves.sweep import SWEEP_FILE

        check_output(save, SWEEP_FILE, [file])
    evaluation = binary(cutline.evaluate(**given.arguments(file)), "sweep")
    table = evaluation.sweep(split(thresholds), split(metrics), intervals=intervals)
    if csv or save:
        with table._presenting(output.presentation, output.lang, "data"):
            table.to_csv(save)
        tell_dropped(table.dropped, output.lang)
    else:
        show(table, output)
