"""The commands that judge probabilities and correct them."""

from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

import cutline
from cutline.analyses.recalibration.recalibration_error_phrases import ERRORS as RECALIBRATING
from cutline.analyses.recalibration.recalibration_phrases import RECALIBRATION
from cutline.cli.command_error_phrases import ERRORS
from cutline.cli.parameters import (
    NO_INPUT,
    PLAIN,
    File,
    Input,
    Output,
    StyledOutput,
    also_writing,
    described,
    split,
)
from cutline.cli.printing import show, showing, tell
from cutline.common.errors import InputError
from cutline.data.options import COST_OPTIONS
from cutline.data.writers.safe_files import check_output

if TYPE_CHECKING:
    MapOutput: TypeAlias = StyledOutput
else:
    MapOutput = also_writing("Save it as JSON, for apply.", StyledOutput)

_USUAL_RISKS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5)


def calibration(
    file: File,
    /,
    *,
    given: Input = NO_INPUT,
    bins: Annotated[int, described("The number of bins, and of groups in the gains table.")] = 10,
    strategy: Annotated[
        Literal["quantile", "uniform"], described("Bins of equal count or equal width.")
    ] = "quantile",
    thresholds: Annotated[
        list[str] | None, described("For one model: the risks at which to give net benefit.")
    ] = None,
    output: Output = PLAIN,
) -> None:
    """Say whether the probabilities can be trusted, by slice, model, class or label too.

    For example:
        cutline calibration predictions.csv --label churned --score p --by country
    """
    from cutline.analyses.calibration.calibration_uses import CalibrationWithUses

    given.refuse(("threshold", *COST_OPTIONS), "calibration")
    given.refuse_predictions("calibration")
    evaluation = cutline.evaluate(**given.arguments(file))
    if not isinstance(evaluation, cutline.Evaluation):
        if thresholds:
            raise InputError(ERRORS.say("net_benefit_of_one"))
        if (bins, strategy) != (10, "quantile") and not output.json:
            raise InputError(ERRORS.say("bins_of_one"))
        show(evaluation.calibration(bins, strategy), output)
        return
    fit, tables = evaluation.calibration(bins, strategy), {}
    if fit._is_whole or thresholds:  # both count the positives in every range of scores
        risks = split(thresholds) or _USUAL_RISKS
        tables = {"gains": evaluation.gains(bins), "net_benefit": evaluation.net_benefit(risks)}
    show(CalibrationWithUses(fit, tables), output)


def recalibrate(
    file: File,
    /,
    *,
    given: Input = NO_INPUT,
    method: Annotated[
        Literal["intercept", "logistic", "isotonic"],
        described(
            "Shift the log-odds, shift and scale them (the default), or fit any rising curve."
        ),
    ] = "logistic",
    output: MapOutput = PLAIN,
) -> None:
    """Correct the probabilities, and say on held-out rows whether that helps.

    For example:
        cutline recalibrate predictions.csv --label churned --score p -o recalibration.json
    """
    from cutline.analyses.recalibration.recalibration_format import RECALIBRATION_FILE

    given.refuse(["by"], "recalibrate", "one_slice")
    given.refuse(("threshold", "exclusive", *COST_OPTIONS), "recalibrate")
    given.refuse_predictions("recalibrate")
    if save := output.own_path:
        check_output(save, RECALIBRATION_FILE, [file])
    evaluation = cutline.evaluate(**given.arguments(file))
    if not isinstance(evaluation, cutline.Evaluation):
        raise InputError(RECALIBRATING.say("several"))
    found = evaluation.recalibrate(method)
    with showing(found, output):
        if save:
            found.save(save)
    if save:
        tell(RECALIBRATION.say("saved", output.lang, path=save))
    elif found.verdict in ("better", "not_compared") and not (output.json or output.markdown):
        tell(RECALIBRATION.say("not_saved", output.lang))
