"""An evaluation's slices."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar, overload

from cutline.analyses.shared.finding import Finding
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.table import table_of
from cutline.analyses.slices.binary_slicing import BinarySlicing
from cutline.analyses.slices.slices_error_phrases import SLICES_ERRORS
from cutline.analyses.slices.slices_record import auc_difference_record, slices_record, slicing_of
from cutline.analyses.slices.slices_view import titled_slices
from cutline.analyses.slices.slicing import Slicing
from cutline.common.errors import InputError, unknown_name
from cutline.common.frozen import frozen
from cutline.common.lazy import lazy
from cutline.common.types import PathLike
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
            raise InputError(SLICES_ERRORS.say("no_slices"))
        return slicing_of(self._whole, self._grouping)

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

    def by(self, column: str) -> "Slices[Slice]":
        """The slices of one of the crossed columns alone, such as `ev.slices.by("country")`."""
        grouping = self._slicing.grouping
        alone = dict(zip(grouping.keys[0], grouping.factors or [grouping], strict=True))
        if column not in alone:
            raise unknown_name("column", column, alone)
        return replace(self, _grouping=alone[column])

    @property
    def gaps(self) -> list[dict[str, Any]]:
        """The largest differences in recall, false positive rate and flag rate, for two classes.

        Each names the slices that are "too_small" to count. One needs two slices that are not.
        """
        return deepcopy(self._slicing.gaps)

    @lazy
    def findings(self) -> tuple[Finding, ...]:
        """Slices that err clearly more than the other rows, and keys that look alike."""
        return tuple(self._slicing.findings()) if self._grouping else ()

    def auc_difference(self, first: Hashable, second: Hashable) -> dict[str, Any]:
        """DeLong's unpaired test between the slices with these keys: first minus second."""
        slicing = self._slicing
        if not isinstance(slicing, BinarySlicing):
            raise InputError(SLICES_ERRORS.say("auc_difference_of_classes"))
        a, b = (slicing.place(key if isinstance(key, tuple) else (key,)) for key in (first, second))
        return auc_difference_record(slicing, a, b)

    def _record(self, lang: str = "en") -> dict[str, Any]:
        return slices_record(self._slicing, self._shown or ())

    def _input_paths(self) -> Sequence[PathLike]:
        return self._whole.setting.origin.paths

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
