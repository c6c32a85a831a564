"""One model in two cohorts."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cutline.analyses.cohorts.across_cohorts import AcrossCohorts
from cutline.analyses.cohorts.cohort_methods import unpaired_sentences
from cutline.analyses.cohorts.cohort_view import cohort_tables, verdict_message
from cutline.analyses.cohorts.unpaired import difference, verdicts
from cutline.analyses.comparison.comparison_view import model_findings
from cutline.analyses.shared.table import table_of
from cutline.common.lazy import lazy
from cutline.common.types import Record
from cutline.metrics.definition import Metric
from cutline.render.blocks import Block

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class CohortComparison(AcrossCohorts):
    """Made by `cutline.compare` from two cohorts. The first is the reference."""

    _decisive: Sequence[Metric]
    _margins: Mapping[str, float]

    @lazy
    def _differences(self) -> list[dict[str, Any]]:
        cards = self._cohorts.cards
        names = dict(zip("ab", cards.keys, strict=True))
        return [{**names, "metric": m.name, **difference(m, *cards.cards)} for m in self._metrics]

    @property
    def differences(self) -> tuple[Mapping[str, Any], ...]:
        """For each metric: a minus b, its interval and `p`. The AUC has `delong` too."""
        return tuple(map(deepcopy, self._differences))

    @lazy
    def _verdicts(self) -> list[dict[str, Any]]:
        return verdicts(self._cohorts, self._decisive, self._margins)

    @property
    def best(self) -> str | None:
        """The cohort in which the first metric is better beyond chance, if there is one."""
        best: str | None = self._verdicts[0]["better"]
        return best

    @property
    def status(self) -> str | None:
        """At every margin: "non-inferior", "inferior" or "inconclusive". None with no margin."""
        found = {each["status"] for each in self._verdicts}
        return next((s for s in ("inferior", "inconclusive", "non-inferior") if s in found), None)

    def _record(self, lang: str = "en") -> dict[str, Any]:
        record = self._shared_record(self.findings, lang)
        unsaid = {each.code for each in self.findings}
        if not any(metric.name in ("accuracy", "error_rate") for metric in self._metrics):
            unsaid.add("no_better_than_majority")  # it warns of a figure that is not shown
        own = {
            name: {"findings": [f.to_dict(lang) for f in each.findings if f.code not in unsaid]}  # type: ignore[attr-defined]
            for name, each in self.cohorts.items()
        }
        record["findings"] += model_findings({"models": own})
        record["differences"] = deepcopy(self._differences)
        verdict = {"metric": self._decisive[0].name, "best": self.best, "status": self.status}
        verdict["metrics"] = deepcopy(self._verdicts)  # type: ignore[assignment]
        message = verdict_message(self._verdicts, self._differences, lang)
        return {"verdict": verdict | {"message": message}, **record}

    def _evidence(self, record: Record, lang: str) -> list[Block]:
        return cohort_tables(record, lang)

    def _how_tested(self, record: Record, lang: str) -> list[str]:
        return unpaired_sentences(record, lang)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each metric."""
        rows = [{k: v for k, v in row.items() if k != "delong"} for row in self._differences]
        return table_of(rows).to_frame()
