"""A model's figures in each fold, with their mean and spread."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from cutline.analyses.folds.folds_view import fold_blocks
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.table import table_of
from cutline.common.lazy import lazy
from cutline.common.types import Array
from cutline.data.grouping import Grouping
from cutline.render.blocks import Block
from cutline.render.result import Result
from cutline.render.tables import BINARY_HEADLINE

if TYPE_CHECKING:
    import pandas as pd

_OF_SEVERAL = (
    *("accuracy", "balanced_accuracy", "subset_accuracy", "hamming_loss", "precision"),
    *("review_rate", "f1_macro", "mcc", "kappa", "roc_auc_macro", "roc_auc_ovo", "log_loss"),
)


@dataclass(frozen=True, eq=False, repr=False)
class Folds(Result):
    """An evaluation's `folds`. `folds["roc_auc"]` is an array, with any metric's value in each."""

    _whole: Scorecard
    _grouping: Grouping
    _shown: Sequence[str] | None = None

    @lazy
    def _cards(self) -> list[Scorecard]:
        return self._whole.parts(self._grouping)

    def __len__(self) -> int:
        return len(self._grouping.keys)

    def __getitem__(self, name: str) -> Array:
        metric = self._whole.find_metric(name)
        return np.array([card.value(metric) for card in self._cards], float)

    def mean(self, name: str) -> float:
        """The plain mean over the folds in which the metric is defined."""
        return _spread(self[name])["mean"]

    def sd(self, name: str) -> float:
        """Their standard deviation, with n - 1. It is no standard error, as folds share rows."""
        return _spread(self[name])["sd"]

    @lazy
    def _values(self) -> dict[str, Array]:
        known = {each.name for each in self._whole.metrics}
        usual = BINARY_HEADLINE if isinstance(self._whole, BinaryScorecard) else _OF_SEVERAL
        return {name: self[name] for name in self._shown or filter(known.__contains__, usual)}

    def _record(self, lang: str = "en") -> dict[str, Any]:
        each = [
            {"key": dict(key), "rows": card.rows}
            | {name: float(values[place]) for name, values in self._values.items()}
            for place, (key, card) in enumerate(zip(self._grouping.keys, self._cards, strict=True))
        ]
        spreads = {name: _spread(values) for name, values in self._values.items()}
        return {"count": len(self), "metrics": spreads, "each": each}

    def _blocks(self, lang: str = "en") -> list[Block]:
        return fold_blocks({"folds": self._record(lang)}, lang)

    def to_frame(self) -> "pd.DataFrame":
        """One row for each fold."""
        return table_of([each.pop("key") | each for each in self._record()["each"]]).to_frame()


def _spread(values: Array) -> dict[str, float]:
    known = values[~np.isnan(values)]
    if not len(known):
        return dict.fromkeys(("mean", "sd", "min", "max"), math.nan) | {"defined": 0}
    with np.errstate(invalid="ignore"):  # a log loss may be infinite
        sd = float(known.std(ddof=1)) if len(known) > 1 else math.nan
    ends = {"min": float(known.min()), "max": float(known.max())}
    return {"mean": float(known.mean()), "sd": sd, **ends, "defined": len(known)}
