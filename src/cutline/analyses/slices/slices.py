"""An evaluation's slices."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar, overload

from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.finding import Finding
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.table import table_of
from cutline.analyses.slices.binary_slicing import BinarySlicing, auc_difference
from cutline.analyses.slices.slices_view import titled_slices
from cutline.analyses.slices.slicing import Slicing
from cutline.common.errors import InputError
from cutline.common.frozen import frozen
from cutline.common.lazy import lazy
from cutline.data.grouping import Grouping
from cutline.render.blocks import Block
from cutline.render.result import Result
from cutline.render.tables import dropped_blocks

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import TypeVar as DefaultedTypeVar

    Slice = DefaultedTypeVar("Slice", default=Any)
else:
    Slice = TypeVar("Slice")


@dataclass(frozen=True, eq=False, repr=False)
class Slices(Result, Sequence[Slice]):
    """The evaluation of each slice's rows, by position or, with `get`, by its key."""

    _whole: Scorecard
    _grouping: Grouping | None
    _shown: Sequence[str] | None
    _kind: Callable[..., Slice]  # the class of the whole's evaluation

    @lazy
    def _slicing(self) -> Slicing[Scorecard]:
        if self._grouping is None:
            raise InputError("There are no slices. Pass by= (--by) to evaluate.")
        if isinstance(self._whole, BinaryScorecard):
            return BinarySlicing(self._whole, self._grouping)
        return Slicing(self._whole, self._grouping)

    def __len__(self) -> int:
        return len(self._grouping.keys) if self._grouping else 0

    def __iter__(self) -> Iterator[Slice]:
        return (self[place] for place in range(len(self)))

    @overload
    def __getitem__(self, place: int | str | tuple[Hashable, ...]) -> Slice: ...
    @overload
    def __getitem__(self, place: slice) -> tuple[Slice, ...]: ...
    def __getitem__(self, place: object) -> Slice | tuple[Slice, ...]:
        if isinstance(place, slice):
            return tuple(self[each] for each in range(len(self))[place])
        if not isinstance(place, int):
            return self.get(*place if isinstance(place, tuple) else [place])
        return self._kind(self._slicing.cards[place], key=frozen(self._slicing.named_keys[place]))

    def get(self, *key: Hashable) -> Slice:
        """The slice with this value in each column of `by`."""
        return self[self._slicing.place(key)]

    @property
    def gaps(self) -> list[dict[str, Any]]:
        """The largest differences in recall, false positive rate and flag rate, for two classes."""
        return deepcopy(self._slicing.gaps)

    @lazy
    def findings(self) -> tuple[Finding, ...]:
        """Slices that err more than chance explains, and keys that look alike."""
        return tuple(self._slicing.findings()) if self._grouping else ()

    def auc_difference(self, first: Hashable, second: Hashable) -> dict[str, Any]:
        """DeLong's unpaired test between the slices with these keys: first minus second."""
        slicing = self._slicing
        if not isinstance(slicing, BinarySlicing):
            raise InputError("auc_difference is for two classes. Take one with .binary(label).")
        a, b = (slicing.place(key if isinstance(key, tuple) else (key,)) for key in (first, second))
        keys = {"a": dict(slicing.named_keys[a]), "b": dict(slicing.named_keys[b])}
        return keys | {"metric": "roc_auc"} | auc_difference(slicing.cards[a], slicing.cards[b])

    def _record(self, lang: str = "en") -> dict[str, Any]:
        slicing = self._slicing
        extra = [self._whole.find_metric(n) for n in self._shown or () if n not in slicing.summary]
        estimates = slicing.summary | slicing.records(extra)
        by_slice = zip(
            slicing.named_keys, slicing.cards, zip(*estimates.values(), strict=True), strict=True
        )
        rows = [
            {"key": dict(key), **card.counts(), "metrics": dict(zip(estimates, found, strict=True))}
            for key, card, found in by_slice
        ]
        record: dict[str, Any] = {"dropped": self._whole.setting.dropped, "slices": rows}
        if isinstance(slicing, BinarySlicing):
            record["gaps"] = self.gaps
        if len(rows) == 2 and "roc_auc" in estimates:
            record["auc_difference"] = self.auc_difference(*slicing.keys)
        return record

    def _blocks(self, lang: str = "en") -> list[Block]:
        if not self:
            return []
        record = self._record(lang)
        return titled_slices(record, lang, self._shown) + dropped_blocks(record, lang)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each slice, indexed by its key, with each metric and its bounds."""
        import pandas as pd

        slices = self._record()["slices"]
        rows = [
            {
                "rows": each["rows"],
                **(each["confusion"] if isinstance(each["confusion"], dict) else {}),
            }
            | {
                name + suffix: estimate[part]
                for name, estimate in each["metrics"].items()
                for suffix, part in (("", "value"), ("_low", "low"), ("_high", "high"))
            }
            for each in slices
        ]
        keys = pd.DataFrame([each["key"] for each in slices], dtype=object)
        return table_of(rows).to_frame().set_index([keys[name] for name in keys])
