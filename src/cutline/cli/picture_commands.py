"""The commands that draw a plot and write the report."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Group, Parameter

import cutline
from cutline.cli.comparison_commands import Match
from cutline.cli.evaluation_commands import binary
from cutline.cli.parameters import (
    OUTPUT,
    File,
    Input,
    Maximize,
    Metrics,
    Minimize,
    NoGuarantee,
    Output,
    Require,
    option,
    split,
)
from cutline.cli.printing import explaining_refusal, print_blocks, tell, tell_dropped
from cutline.common.errors import InputError
from cutline.text.phrases import say

if TYPE_CHECKING:
    from cutline.render.result import Illustrated

Lang = Annotated[Literal["en", "ko"], option("The language: English or Korean.", OUTPUT)]
Title = Annotated[str | None, option("A title in place of the usual one.", OUTPUT)]


@Parameter(name="*", group=Group("Choosing the threshold", sort_key=2))
@dataclass(kw_only=True)
class Cut:
    maximize: Maximize = None
    minimize: Minimize = None
    require: Require = None
    no_guarantee: NoGuarantee = False
    rule: Annotated[str | None, option("A saved rule to test on these rows.")] = None
    match: Match = None

    def result(
        self, file: str, given: Input, lang: str, metrics: list[str] | None = None
    ) -> "Illustrated":
        """An evaluation, a rule's test, a choice or a comparison, as the options ask."""
        is_choice = bool(self.maximize or self.minimize or self.require)
        if is_choice + bool(self.rule) + bool(self.match) > 1:
            raise InputError(
                "--rule, --match and a goal (--maximize, --minimize, --require) each set the "
                "threshold. Give one of them."
            )
        if self.no_guarantee and not self.require:
            raise InputError("--no-guarantee is about --require. Add one, or leave it out.")
        if self.match:
            return cutline.compare(**given.keywords(file), metrics=metrics, match=self.match)
        rule = cutline.Rule.load(self.rule) if self.rule else None
        result: Illustrated = cutline.evaluate(**given.keywords(file), rule=rule)
        if metrics and isinstance(result, cutline.Comparison):
            result = cutline.Comparison(result.models, metrics)
        if not is_choice:
            return result
        with explaining_refusal(lang):
            return binary(result, "Choosing a threshold").choose(
                self.maximize, self.minimize, self.require, guarantee=not self.no_guarantee
            )


def plot(
    kind: Annotated[
        str,
        option(
            "One of confusion, roc, pr, thresholds, scores, calibration, gains, cost, "
            "net-benefit and slices."
        ),
    ],
    file: File,
    /,
    *,
    given: Input,
    cut: Cut | None = None,
    metrics: Annotated[
        list[str] | None, option("For thresholds and slices: the metrics, such as f1,recall.")
    ] = None,
    log: Annotated[
        bool, option("For roc and gains: a logarithmic x axis, for rare positives.")
    ] = False,
    save: Annotated[
        str | None,
        option("A .png, .svg or .pdf file; by default, KIND.png.", OUTPUT, name=("--output", "-o")),
    ] = None,
    title: Title = None,
    lang: Lang = "en",
) -> None:
    """Draw one plot, fit for a paper.

    For example:
        cutline plot roc scored.csv --label churned --score p -o roc.png
    """
    from cutline.analyses.report.plot_kinds import image_format, known_kind, save_plot
    from cutline.analyses.shared.chart_context import ChartContext

    kind = known_kind(kind)
    path = save or f"{kind}.png"
    image_format(path)  # a mistake is refused before the file is read
    stated = {"metrics": split(metrics), "log": log, "title": title}
    options = {name: value for name, value in stated.items() if value}
    cut = cut or Cut()
    result = cut.result(file, given, lang)
    save_plot(result, kind, path, lang, options, [cut.rule] if cut.rule else [])
    tell_dropped(ChartContext(result, lang).setting.dropped, lang)
    tell(say("report.wrote", lang, path=path))


def report(
    file: File,
    /,
    *,
    given: Input,
    cut: Cut | None = None,
    metrics: Metrics = None,
    save: Annotated[
        str, option("The HTML file to write.", OUTPUT, name=("--output", "-o"))
    ] = "report.html",
    title: Title = None,
    lang: Lang = "en",
) -> None:
    """Write one offline HTML page: the verdict, the evidence, and a slider for the threshold.

    For example:
        cutline report scored.csv --label churned --score p -o report.html
    """
    from cutline.analyses.report.reporting import build_report

    cut, names = cut or Cut(), split(metrics)
    page = build_report(cut.result(file, given, lang, names), lang, title=title, metrics=names)
    page.write(save, [cut.rule] if cut.rule else [])
    print_blocks(page.verdict, Output())
    tell(say("report.wrote", lang, path=save))
