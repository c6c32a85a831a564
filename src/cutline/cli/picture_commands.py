"""The commands that draw a plot and write the report."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

import cutline
from cutline.analyses.report.report_phrases import REPORT
from cutline.cli.command_error_phrases import ERRORS
from cutline.cli.comparison_commands import FileNames, OtherFile, Paired, compared
from cutline.cli.evaluation_commands import choosable
from cutline.cli.parameters import (
    FOR_INTERVALS,
    NO_INPUT,
    OUTPUT,
    PLAIN,
    Digits,
    File,
    Forget,
    GoalFlags,
    Input,
    Intervals,
    Lang,
    Match,
    Metrics,
    SavedRule,
    Styled,
    described,
    goal_of,
    saved_as,
    saved_rule,
    split,
    with_groups,
)
from cutline.cli.printing import print_blocks, tell, tell_dropped
from cutline.common.errors import InputError
from cutline.common.language_setting import check_language
from cutline.common.types import Names, Record
from cutline.data.options import COST_OPTIONS
from cutline.data.writers.safe_files import check_output
from cutline.render.presenting import asked_presentation
from cutline.text.presentation import presenting

if TYPE_CHECKING:
    from cutline.analyses.report.illustrated import Illustrated

Title = Annotated[str | None, described("A title in place of the usual one.", OUTPUT)]


def _result(
    arguments: dict[str, Any],
    goal: Record,
    rule: "cutline.Rule | None",
    match: str | None,
    metrics: Names | None,
) -> "Illustrated":
    """An evaluation, a rule's test, a choice or a comparison, as the options ask."""
    is_choice = bool(goal.keys() - {"guarantee"})
    if is_choice + bool(rule) + bool(match) > 1:
        raise InputError(ERRORS.say("two_thresholds"))
    if match:
        return cutline.compare(**arguments, metrics=metrics, match=match)
    result = cutline.evaluate(**with_groups(arguments, goal), rule=rule)
    if not is_choice:
        return (
            result.showing(metrics)
            if metrics and isinstance(result, cutline.Comparison)
            else result
        )
    return choosable(result, ERRORS.say("choosing")).choose(**goal)


def _refuse_unused(
    kind: str, given: Input, metrics: Sequence[str], *, sets_threshold: bool, has_rule: bool
) -> None:
    subject = ERRORS.say("on.plot", kind=kind)
    if kind not in ("slices", "forest", "calibration"):
        given.refuse(["by"], subject, "slices_plot")
    if sets_threshold and kind == "calibration":
        raise InputError(ERRORS.say("calibration_threshold"))
    if sets_threshold:
        return  # which anything about the rows can move
    if kind != "cost" and "cost" not in metrics:
        given.refuse(COST_OPTIONS, subject)
    if kind in ("confusion", "scores"):  # they show the rows as observed
        given.refuse(FOR_INTERVALS, subject)
    # Testing a rule may need to be told the rows' prevalence, whatever is drawn.
    is_by_class = kind in ("confusion", "scores", "roc") or (kind == "forest" and not metrics)
    if is_by_class and not has_rule:
        given.refuse(["prevalence"], subject)
    if kind == "scores":
        given.refuse(["exclusive", "lower_is_positive", "lower"], subject)
    if kind == "calibration":
        given.refuse(["threshold", "exclusive", "strata"], subject)
    if kind in ("calibration", "scores", "net-benefit"):
        given.refuse_predictions(subject)


def plot(
    kind: Annotated[
        str,
        described(
            "One of confusion, roc, pr, thresholds, scores, calibration, gains, cost, "
            "net-benefit, slices, forest, labels, rule and risk-coverage."
        ),
    ],
    file: File,
    /,
    *others: OtherFile,
    given: Input = NO_INPUT,
    names: FileNames = None,
    paired: Paired = None,
    goal: GoalFlags | None = None,
    rule: SavedRule = None,
    forget: Forget = None,
    match: Match = None,
    metrics: Annotated[
        list[str] | None,
        described("For thresholds, slices, forest and labels: the metrics, such as f1,recall."),
    ] = None,
    log: Annotated[
        bool, described("For roc and gains: a logarithmic x axis, for rare positives.")
    ] = False,
    bands: Annotated[
        bool | None,
        described("Whether curves have confidence bands; by default, for up to two models."),
        Parameter(negative="--no-bands"),
    ] = None,
    risk_range: Annotated[
        str | None, described("For net-benefit: the lowest and highest risk, such as 0,0.3.")
    ] = None,
    size: Annotated[
        str | None,
        described("The width, or width and height, such as 85mm, 17x10cm or 3.5x3in.", OUTPUT),
    ] = None,
    dpi: Annotated[
        int | None, described("Dots per inch of a PNG or TIFF; 300 by default.", OUTPUT)
    ] = None,
    save: Annotated[
        str | None,
        saved_as("A .png, .tiff, .svg, .pdf or .eps file; by default, KIND.png."),
    ] = None,
    title: Title = None,
    style: Styled = None,
    digits: Digits = None,
    interval: Intervals = None,
    lang: Lang = None,
) -> None:
    """Draw one plot, fit for a paper.

    For example:
        cutline plot roc scored.csv --label churned --score p -o roc.png
        cutline plot roc scored.csv --label churned --score p --size 85mm --dpi 600 -o roc.tiff
        cutline plot calibration development.csv external.csv --label cancer --score risk
    """
    from cutline.analyses.report.plot_kinds import known_kind, standalone_picture
    from cutline.render.plots.figure_size import FigureSize
    from cutline.render.plots.plot_files import PLOT_FILE, image_format, save_picture

    kind, lang = known_kind(kind), check_language(lang)
    path = save or f"{kind}.png"
    page = FigureSize.parse(size, dpi)
    image_format(path, page)  # a mistake is refused before the file is read
    check_output(path, PLOT_FILE, [file, *others])
    asked = goal_of(goal)
    _refuse_unused(
        kind, given, split(metrics) or (), sets_threshold=bool(asked or match), has_rule=bool(rule)
    )
    result: Illustrated
    if others or names or paired is not None:
        if asked:
            raise InputError(ERRORS.say("goal_of_cohorts"))
        cohorts = compared([file, *others], given, saved_rule(rule, forget), split(names))
        cohorts |= {"match": match, "paired": paired}
        result = cutline.compare(**cohorts)
    else:
        result = _result(given.arguments(file), asked, saved_rule(rule, forget), match, None)
    if kind == "forest" and isinstance(result, cutline.Evaluation):
        result = cutline.compare(result)
    with result._presenting(asked_presentation(style, digits, interval), lang):
        context = result._chart_context(lang)
        options = {"metrics": split(metrics), "log": log or None, "risk_range": risk_range}
        if kind == "calibration" and context.grouping and not context.is_single:
            raise InputError(ERRORS.say("slices_of_one_model"))
        made = standalone_picture(context, kind, title, bands=bands, **options)
    read = [each for card in context.cards.cards for each in card.setting.origin.paths]
    save_picture(made, path, [*read, *filter(None, [rule])], page)
    dropped = [card.setting.dropped for card in context.cards.cards]
    tell_dropped(sum(dropped) if others and not paired else dropped[0], lang)
    tell(REPORT.say("wrote", lang, path=path))


def report(
    file: File,
    /,
    *,
    given: Input = NO_INPUT,
    goal: GoalFlags | None = None,
    rule: SavedRule = None,
    forget: Forget = None,
    match: Match = None,
    metrics: Metrics = None,
    save: Annotated[str, saved_as("The HTML file to write.")] = "report.html",
    title: Title = None,
    style: Styled = None,
    digits: Digits = None,
    interval: Intervals = None,
    lang: Lang = None,
) -> None:
    """Write one offline HTML page: the verdict, the evidence, and a slider for the threshold.

    For example:
        cutline report scored.csv --label churned --score p -o report.html
    """
    from cutline.analyses.report.reporting import build_report
    from cutline.render.html.page import REPORT_FILE

    lang, asked = check_language(lang), asked_presentation(style, digits, interval)
    check_output(save, REPORT_FILE, [file])
    result = _result(
        given.arguments(file), goal_of(goal), saved_rule(rule, forget), match, split(metrics)
    )
    with result._presenting(asked, lang):
        content = result._report_content(lang)
        content = content._replace(title=title or content.title, inputs=[rule] if rule else [])
        page = build_report(result._chart_context(lang), content, split(metrics))
    with presenting(asked):
        page.write(save)
    print_blocks(page.verdict, PLAIN)
    tell(REPORT.say("wrote", lang, path=save))
