"""What a result gives in order to have plots and a report."""

from abc import abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from cutline.analyses.report.content import ReportContent
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.common.language_setting import check_language
from cutline.common.types import Names, PathLike
from cutline.data.grouping import Grouping
from cutline.render.result import Result
from cutline.text.language import Language

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from cutline.analyses.shared.chart_context import ChartContext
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
    ) -> "Axes":
        """Draw on `ax` or on a new figure, and return the axes.

        `metrics` is for "thresholds", "slices" and "labels", `log` for "roc" and "gains", and
        `bins` and `strategy` for "calibration". For example: `ev.plot("roc", log=True)`.
        """
        from cutline.analyses.report.plot_kinds import standalone_picture
        from cutline.render.plots.drawing import draw

        options = {"metrics": metrics, "log": log, "bins": bins, "strategy": strategy}
        return draw(standalone_picture(self._chart_context(lang), kind, title, **options), ax)

    def report(self, path: PathLike, *, lang: Language | None = None) -> Path:
        """Write one HTML file that works offline, and return its path."""
        from cutline.analyses.report.reporting import build_report

        context = self._chart_context(lang)
        return build_report(context, self._report_content(context.lang)).write(path)
