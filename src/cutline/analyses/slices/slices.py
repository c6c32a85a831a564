"""An evaluation's slices."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from cutline.analyses.evaluation.binary_findings import Finding
from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.table import Table
from cutline.analyses.slices.slices_view import slice_blocks
from cutline.analyses.slices.slicing import Slicing, auc_difference
from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.data.grouping import Grouping
from cutline.metrics.catalogue import find_metric
from cutline.render.blocks import Block
from cutline.render.result import Result
from cutline.render.tables import dropped_blocks
from cutline.text.formats import listing

if TYPE_CHECKING:
    import pandas as pd

_PARTS = ("value", "low", "high", "method")


class Slice(Evaluation):
    """The evaluation of one slice's rows, at the shared threshold."""

    def __init__(self, card: Scorecard, key: Mapping[str, Any]) -> None:
        super().__init__(card)
        self.key = dict(key)


class Slices(Result):
    """A sequence of `Slice`. Find one by position, or by its key with `.get`."""

    def __init__(
        self, whole: Scorecard, grouping: Grouping | None, shown: Sequence[str] | None = None
    ) -> None:
        self._whole, self._grouping, self._shown = whole, grouping, shown

    @lazy
    def slicing(self) -> Slicing:
        if self._grouping is None:
            raise InputError("There are no slices. Pass by= (--by) to evaluate.")
        return Slicing(self._whole, self._grouping.keys, self._grouping.parts(self._whole.sample))

    def __len__(self) -> int:
        return len(self._grouping.keys) if self._grouping else 0

    def __iter__(self) -> Iterator[Slice]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, place: int) -> Slice:
        if not isinstance(place, int):
            return self.get(*place if isinstance(place, tuple) else [place])
        return Slice(self.slicing.cards[place], self.slicing.keys[place])

    def get(self, *key: Any) -> Slice:
        """The slice with this value in each column of `by`."""
        keys = [tuple(each.values()) for each in self.slicing.keys]
        for spell in (lambda value: value, str):
            spelled = [tuple(map(spell, each)) for each in keys]
            if (wanted := tuple(map(spell, key))) in spelled:
                return self[spelled.index(wanted)]
        raise InputError(f"There is no slice {key}. The slices are {listing(keys)}.")

    @property
    def gaps(self) -> list[dict[str, Any]]:
        """The largest differences between slices in recall, false positive rate and flag rate."""
        return [dict(gap) for gap in self.slicing.gaps]

    @lazy
    def findings(self) -> tuple[Finding, ...]:
        return tuple(self.slicing.findings())

    def auc_difference(self, first: Any, second: Any) -> dict[str, Any]:
        """DeLong's unpaired test between the slices with these keys: first minus second."""
        a, b = (self.get(*key if isinstance(key, tuple) else [key]) for key in (first, second))
        return {
            "a": dict(a.key),
            "b": dict(b.key),
            "metric": "roc_auc",
            **auc_difference(a.card, b.card),
        }

    def record(self, lang: str = "en") -> dict[str, Any]:
        slicing = self.slicing
        extra = [find_metric(name) for name in self._shown or () if name not in slicing.summary]
        estimates = slicing.summary | slicing.estimates(extra)
        names, by_slice = list(estimates), zip(*estimates.values(), strict=True)
        rows = [
            {
                "key": dict(key),
                "rows": card.sample.ranking.size,
                "positives": card.sample.ranking.class_rows[0],
                "confusion": card.confusion.to_dict() if card.has_decisions else None,
                "metrics": {
                    name: {"value": value, "low": low, "high": high, "method": method}
                    for name, (value, low, high, method) in zip(names, found, strict=True)
                },
            }
            for key, card, found in zip(slicing.keys, slicing.cards, by_slice, strict=True)
        ]
        record: dict[str, Any] = {
            "dropped": slicing.setting.dropped,
            "slices": rows,
            "gaps": self.gaps,
        }
        if len(rows) == 2 and "roc_auc" in names:
            record["auc_difference"] = self.auc_difference(
                *(tuple(k.values()) for k in slicing.keys)
            )
        return record

    def blocks(self, lang: str = "en") -> list[Block]:
        if not len(self):
            return []
        record = self.record(lang)
        return slice_blocks(record, lang, self._shown) + dropped_blocks(record, lang)

    def to_frame(self) -> "pd.DataFrame":
        return slices_frame(self.record()["slices"])


def slices_frame(slices: list[dict[str, Any]]) -> "pd.DataFrame":
    """One row for each slice, indexed by its key, with each metric and its bounds."""
    import pandas as pd

    rows = [
        {"rows": each["rows"], **(each["confusion"] if isinstance(each["confusion"], dict) else {})}
        | {
            name + suffix: estimate[part]
            for name, estimate in each["metrics"].items()
            for suffix, part in zip(("", "_low", "_high"), _PARTS, strict=False)
        }
        for each in slices
    ]
    keys = pd.DataFrame([each["key"] for each in slices], dtype=object)
    return Table.of_rows(rows).to_frame().set_index([keys[name] for name in keys])
