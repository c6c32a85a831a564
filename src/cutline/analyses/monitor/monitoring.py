"""The result of monitoring a rule."""

import shlex
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from cutline.analyses.monitor.showing.alarm_wording import worded
from cutline.analyses.monitor.showing.monitor_view import monitor_blocks
from cutline.analyses.monitor.showing.timeline import Timeline
from cutline.analyses.shared.finding import Finding
from cutline.common.errors import unknown_name
from cutline.common.language_setting import check_language
from cutline.common.types import PathLike, Record
from cutline.metrics.korean_names import english_name
from cutline.render.blocks import Block
from cutline.render.chart import Chart
from cutline.render.result import Result
from cutline.rules.rule import Rule
from cutline.text.language import Language

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from cutline.render.plots.figure_size import Size

MonitorStatus = Literal["alarm", "holding", "no_alarm", "no_labels"]


@dataclass(frozen=True, eq=False, repr=False)
class Monitoring(Result):
    """Made by `cutline.monitor`. Only "holding" says that the requirements are shown to hold."""

    status: MonitorStatus
    findings: tuple[Finding, ...]
    rule: Rule
    _facts: Record
    _inputs: Sequence[PathLike]  # files never to overwrite

    @property
    def exit_status(self) -> int:
        """As the command line gives it: 1 if there is an alarm, and otherwise 0."""
        return int(self.status == "alarm")

    @property
    def alarms(self) -> list[dict[str, Any]]:
        """Each has its `code`, `since`, `raised`, `until`, `where`, `message` and `next_step`."""
        return deepcopy(self._alarms(check_language(None)))

    def _alarms(self, lang: str) -> list[dict[str, Any]]:
        is_of_classes = self.rule.kind == "classes"
        rule_file = shlex.quote(self.rule._loaded_from or "rule.json")
        return [e | worded(e, is_of_classes, rule_file, lang) for e in self._facts["alarms"]]

    def _record(self, lang: str = "en") -> dict[str, Any]:
        rule = {name: each for name, each in self.rule._record().items() if name != "reference"}
        return {
            "status": self.status,
            "rule": rule,
            **self._facts,
            "alarms": self._alarms(lang),
            "findings": [each.to_dict(lang) for each in self.findings],
        }

    def _has_clinical_form(self) -> bool:
        return False

    def _input_paths(self) -> Sequence[PathLike]:
        return self._inputs

    def _blocks(self, lang: str = "en") -> list[Block]:
        return monitor_blocks(self._record(lang), lang)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each period, with columns such as `observed_precision_value`."""
        import pandas as pd

        periods = [
            {name: each for name, each in period.items() if each is not None}
            for period in self._facts["periods"]
        ]
        return pd.json_normalize(periods, sep="_").set_index("key")

    def _chart(self, kind: str | None, lang: str) -> Chart:
        charts = Timeline(self._record(lang), lang).charts()
        name = next(iter(charts)) if kind is None else english_name(str(kind))
        if name not in charts:
            raise unknown_name("kind of plot", kind, charts)
        return charts[name]

    def plot(
        self,
        kind: str | None = None,
        ax: "Axes | None" = None,
        *,
        lang: Language | None = None,
        size: "Size | None" = None,
        dpi: int | None = None,
    ) -> "Axes":
        """Draw one figure over the periods, on `ax` or on a new figure, and return the axes.

        `kind` is a metric of the result, or "flag_rate", "review_rate", "psi", "calibration",
        "load" or "rows". By default it is the first of them that has something to show.
        """
        from cutline.render.plots.drawing import draw

        return draw(self._chart(kind, check_language(lang)), ax, size, dpi)

    def report(self, path: PathLike, *, lang: Language | None = None) -> Path:
        """Write the timeline as one HTML file that works offline, and return its path."""
        from cutline.analyses.monitor.showing.monitor_page import monitor_page

        spoken = check_language(lang)
        return monitor_page(self._record(spoken), spoken, self._inputs).write(path)
