"""The calibration of several slices, models, classes or labels, side by side."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

import numpy as np

from cutline.analyses.calibration.calibration_finding_phrases import MISCALIBRATED_CLASSES
from cutline.analyses.calibration.calibration_findings import about_sample, differs_materially
from cutline.analyses.calibration.calibration_phrases import CALIBRATION
from cutline.analyses.calibration.calibration_view import FIGURES, methods_blocks, set_blocks
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.finding import Finding
from cutline.analyses.shared.finding_phrases import FINDING
from cutline.analyses.shared.labelling import labelling_record
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.analyses.shared.table import table_of
from cutline.common.lazy import lazy
from cutline.common.types import PathLike, Record
from cutline.render.blocks import Block
from cutline.render.result import Result
from cutline.text.language import current_language
from cutline.text.names import key_label
from cutline.uncertainty.calibration_intervals import ratio_p_value
from cutline.uncertainty.estimate import holm

if TYPE_CHECKING:
    import pandas as pd


class _Calibrated(Protocol):
    @property
    def findings(self) -> tuple[Finding, ...]: ...
    def _figures(self) -> dict[str, Any]: ...
    def _record(self, lang: str = "en") -> dict[str, Any]: ...


Member = TypeVar("Member", bound=_Calibrated)


@dataclass(frozen=True, eq=False, repr=False)
class CalibrationSet(Result, Generic[Member]):
    """Several calibrations: of slices, models, classes or labels. `found[key]` is one of them."""

    _cards: ScorecardSet[BinaryScorecard]
    _members: Sequence[Member]
    _slice_keys: Sequence[Record] = ()
    top: Member | None = None  # of several classes: the highest score, against whether it is right

    def __iter__(self) -> Iterator[Any]:
        return iter(self._cards.keys)

    def __len__(self) -> int:
        return len(self._members)

    def __getitem__(self, key: Hashable) -> Member:
        return self._members[self._cards.place(key)]

    @lazy
    def _tests(self) -> list[dict[str, Any]]:
        p_values = np.array([ratio_p_value(card.sample) for card in self._cards.cards])
        return [
            {"p": p, "p_adjusted": adjusted, "off": adjusted <= 1 - card.setting.confidence}
            for card, p, adjusted in zip(
                self._cards.cards, p_values.tolist(), holm(p_values).tolist(), strict=True
            )
        ]

    @property
    def off(self) -> tuple[Any, ...]:
        """The keys whose positives differ from those expected, after Holm's correction."""
        return tuple(key for key, test in zip(self, self._tests, strict=True) if test["off"])

    @property
    def _keys(self) -> Sequence[Any]:
        return self._slice_keys or self._cards.keys

    def _findings(self, lang: str) -> tuple[Finding, ...]:
        names = []
        for key, card, member, test in zip(
            self._keys, self._cards.cards, self._members, self._tests, strict=True
        ):
            is_off = test["off"] and differs_materially(card.sample)
            if not self._slice_keys:  # slices are too many for a test that is not corrected
                is_off |= any(each.code == "miscalibrated" for each in member.findings)
            if is_off:
                names.append(key_label(key, lang) if self._slice_keys else str(key))
        code = "slices_miscalibrated" if self._slice_keys else "some_miscalibrated"
        phrases = MISCALIBRATED_CLASSES if self._cards.kind == "class" else FINDING
        off = [Finding(code, {"names": names}, phrases)] if names else []
        shared = about_sample(self._cards.cards[0]) if self._cards.kind == "model" else ()
        return (*off, *shared)

    @property
    def findings(self) -> tuple[Finding, ...]:
        """A caution that names those which are clearly off, and any about models' shared rows."""
        return self._findings(current_language())

    def _rows(self, lang: str) -> list[dict[str, Any]]:
        return [
            {
                "key": dict(key) if self._slice_keys else key,
                **(member._figures() if self._slice_keys else member._record(lang)),
                **test,
            }
            for key, member, test in zip(self._keys, self._members, self._tests, strict=True)
        ]

    def _record(self, lang: str = "en") -> dict[str, Any]:
        first = self._cards.cards[0] if self._members else None
        return {
            "kind": self._cards.kind,
            "confidence": first.setting.confidence if first else math.nan,
            "dropped": first.setting.dropped if first else 0,
            **(labelling_record(first) if first and not self._slice_keys else {}),
            "members": self._rows(lang),
            **({"top": self.top._record(lang)} if self.top else {}),
            "findings": [each.to_dict(lang) for each in self._findings(lang)],
        }

    def _blocks(self, lang: str = "en") -> list[Block]:
        return set_blocks(self._record(lang), lang)

    def _methods_blocks(self, blocks: Sequence[Block], lang: str) -> list[Block]:
        seed = self._cards.cards[0].setting.seed if self._members else 0
        return methods_blocks(CALIBRATION.say("methods", lang), seed, lang)

    def _input_paths(self) -> Sequence[PathLike]:
        return [path for card in self._cards.cards[:1] for path in card.setting.origin.paths]

    def to_frame(self) -> "pd.DataFrame":
        """One row for each member: its figures with their bounds, and its test."""
        rows = []
        for key, member, test in zip(self._keys, self._members, self._tests, strict=True):
            found = member._figures()
            row = dict(key) if isinstance(key, Mapping) else {self._cards.kind: key}
            row |= {name: found[name] for name in ("rows", "observed", "expected")}
            for name in FIGURES:
                row[name] = found[name]["value"]
                row |= {f"{name}_{end}": found[name][end] for end in ("low", "high")}
            rows.append(row | test)
        return table_of(rows).to_frame()
