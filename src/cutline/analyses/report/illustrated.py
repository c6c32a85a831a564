"""What a result gives in order to have plots and a report."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from cutline.analyses.report.content import ReportContent
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.common.language_setting import check_language
from cutline.common.types import Names, PathLike
from cutline.data.grouping import Grouping
from cutline.render.blocks import Block, Heading, Text
from cutline.render.presenting import asked_presentation
from cutline.render.result import Result
from cutline.render.table_note_phrases import NOTES
from cutline.render.table_notes import estimates_in
from cutline.text.language import Language
from cutline.text.presentation import Style, presenting

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from cutline.analyses.shared.chart_context import ChartContext
    from cutline.render.plots.figure_size import Size
    from cutline.rules.rule import Rule

PlotKind = Literal[
    "confusion",
    "roc",
    "pr",
    "thresholds",
    "scores",
    "calibration",
    "gains",
    "cost",
    "net-benefit",
    "slices",
    "forest",
    "labels",
    "rule",
    "risk-coverage",
]


class Illustrated(Result):
    @abstractmethod
    def _models(self) -> tuple[ScorecardSet[Scorecard], Grouping | None]:
        """The models to draw, by name, and their slices."""

    @abstractmethod
    def _report_content(self, lang: str) -> ReportContent: ...

    def _rule_in_use(self) -> "Rule | None":
        return None

    def _chart_context(self, lang: str | None) -> "ChartContext":
        from cutline.analyses.shared.chart_context import ChartContext

        return ChartContext(*self._models(), check_language(lang), self._rule_in_use())

    def plot(
        self,
        kind: PlotKind,
        ax: "Axes | None" = None,
        *,
        lang: Language | None = None,
        title: str | None = None,
        metrics: Names | None = None,
        log: bool | None = None,
        bins: int | None = None,
        strategy: Literal["quantile", "uniform"] | None = None,
        bands: bool | None = None,
        risk_range: tuple[float, float] | None = None,
        size: "Size | None" = None,
        dpi: int | None = None,
        style: Style | None = None,
        digits: int | None = None,
        interval: Names | None = None,
    ) -> "Axes":
        """Draw on `ax` or on a new figure, and return the axes.

        `metrics` is for "thresholds", "slices" and "labels", `log` for "roc" and "gains",
        `bins` and `strategy` for "calibration", and `risk_range` for "net-benefit". Curves have
        `bands` by default where there are up to two models. A new figure takes a `size`, in inches
        or as "85mm" or "17x10cm", and a `dpi`. For example:
        `ev.plot("roc", bands=False, size="85mm", dpi=600).figure.savefig("roc.tiff")`.
        """
        from cutline.analyses.report.plot_kinds import standalone_picture
        from cutline.render.plots.drawing import draw

        options: dict[str, object] = {
            "metrics": metrics,
            "log": log,
            "bins": bins,
            "strategy": strategy,
            "bands": bands,
            "risk_range": risk_range,
        }
        with self._presenting(asked_presentation(style, digits, interval), lang) as spoken:
            made = standalone_picture(self._chart_context(spoken), kind, title, **options)
        return draw(made, ax, size, dpi)

    def report(
        self,
        path: PathLike,
        *,
        lang: Language | None = None,
        style: Style | None = None,
        digits: int | None = None,
        interval: Names | None = None,
    ) -> Path:
        """Write one HTML file that works offline, and return its path."""
        from cutline.analyses.report.reporting import build_report

        with self._presenting(asked_presentation(style, digits, interval), lang) as spoken:
            page = build_report(self._chart_context(spoken), self._report_content(spoken))
        with presenting(asked_presentation(style, digits)):
            return page.write(path)

    def methods(
        self,
        lang: Language | None = None,
        *,
        style: Style | None = None,
        interval: Names | None = None,
    ) -> str:
        """A paragraph on how the summary's figures were made, fit to paste into a paper."""
        asked = asked_presentation(style, None, interval)
        with self._presenting(asked, lang, "document") as spoken:
            return self._methods_text(self._blocks(spoken), spoken)

    def _methods_text(self, blocks: Sequence[Block], lang: str) -> str:
        from cutline.analyses.report.methods import methods_paragraph

        used = [(each["metric"], each["method"]) for each in estimates_in(blocks)]
        card = self._models()[0].cards[0]
        setting = (
            card.sample.setting._replace(review_cost=card.setting.review_cost)
            if isinstance(card, BinaryScorecard)
            else card.setting
        )
        return methods_paragraph(self._report_content(lang), used, setting, lang)

    def _methods_blocks(self, blocks: Sequence[Block], lang: str) -> list[Block]:
        return [Heading(NOTES.say("methods", lang)), Text(self._methods_text(blocks, lang))]

    def _input_paths(self) -> Sequence[PathLike]:
        return self._models()[0].cards[0].setting.origin.paths
