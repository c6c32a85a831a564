"""One model at three or more sites."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from cutline.analyses.cohorts.across_cohorts import AcrossCohorts
from cutline.analyses.cohorts.cohort_finding_phrases import COHORT_FINDINGS
from cutline.analyses.cohorts.cohort_methods import pooling_sentences
from cutline.analyses.cohorts.heterogeneity_view import heterogeneity_message, site_tables
from cutline.analyses.shared.finding import Finding, about_dropped_rows
from cutline.analyses.shared.table import table_of
from cutline.analyses.slices.site_pooling import pooled_over
from cutline.common.lazy import lazy
from cutline.common.types import Record
from cutline.render.blocks import Block
from cutline.uncertainty.estimate import holm

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Heterogeneity(AcrossCohorts):
    """Made by `cutline.compare` from three or more sites."""

    @lazy
    def _pooled(self) -> dict[str, dict[str, Any]]:
        cards = self._cohorts.cards
        found = [pooled_over(cards.cards, m, self._estimates[m.name]) for m in self._metrics]
        for each, p in zip(found, holm(np.array([e["p"] for e in found])).tolist(), strict=True):
            each |= {"p_adjusted": p, "left_out": [cards.keys[at] for at in each["left_out"]]}
        return {each["metric"]: each for each in found}

    @property
    def pooled(self) -> Mapping[str, Mapping[str, Any]]:
        """By metric: its `value`, `prediction`, `tau`, `i_squared`, `q`, `p` and `conventional`."""
        return deepcopy(self._pooled)

    @lazy
    def _dropped_could_explain(self) -> bool:
        return any(map(self._cohorts.dropped_rows_differ, self._cohorts.cards.cards))

    @property
    def differs_in(self) -> tuple[str, ...]:
        """The metrics in which the sites differ beyond chance, after Holm's correction."""
        if self._dropped_could_explain:
            return ()
        risk = 1 - self._cohorts.cards.cards[0].setting.confidence
        return tuple(name for name, each in self._pooled.items() if each["p_adjusted"] < risk)

    def _record(self, lang: str = "en") -> dict[str, Any]:
        by_sites: dict[tuple[str, ...], list[str]] = {}
        for name, each in self._pooled.items():
            by_sites.setdefault(tuple(each["left_out"]), []).append(name)
        left_out = [
            Finding("sites_left_out", {"names": list(names), "metrics": of}, COHORT_FINDINGS)
            for names, of in by_sites.items()
            if names
        ]
        record = self._shared_record([*self.findings, *left_out], lang)
        for name, card in self._cohorts.cards.items() if self._cohorts.whole is None else ():
            for finding in (each.to_dict(lang) for each in about_dropped_rows(card)):
                record["findings"].append(finding | {"message": f"{name}: {finding['message']}"})
        record["pooled"] = deepcopy(self._pooled)
        verdict = {
            "differs_in": list(self.differs_in),
            "dropped_could_overturn": self._dropped_could_explain,
        }
        message = heterogeneity_message(verdict, record, lang)
        return {"verdict": verdict | {"message": message}, **record}

    def _evidence(self, record: Record, lang: str) -> list[Block]:
        return site_tables(record, lang)

    def _how_tested(self, record: Record, lang: str) -> list[str]:
        return pooling_sentences(record, lang)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each metric, indexed by its name."""
        rows = [
            {k: v for k, v in each.items() if k not in ("prediction", "conventional", "left_out")}
            | {f"prediction_{end}": value for end, value in each["prediction"].items()}
            for each in self._pooled.values()
        ]
        return table_of(rows).to_frame().set_index("metric")
