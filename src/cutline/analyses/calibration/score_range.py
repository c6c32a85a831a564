"""Where scores lie against [0, 1], which says why they cannot be read as probabilities."""

from typing import NamedTuple

import numpy as np

from cutline.analyses.calibration.calibration_error_phrases import ERRORS
from cutline.common.errors import InputError
from cutline.ranking.sample import Sample

_FEW_STRAYS = 0.02  # of the rows: as few as a code for a missing value or a slip would be


class ScoreRange(NamedTuple):
    low: float
    high: float
    rows: int
    outside: int  # the rows that are not in [0, 1]

    @classmethod
    def of(cls, sample: Sample) -> "ScoreRange":
        ranking = sample.ranked("Calibration")
        scale, grid = ranking.setting.scale, ranking.grid
        ends = scale.scores(np.array([grid.low[0], grid.high[-1]])).astype(float)
        lowest, highest = (1, 0) if scale.lower_is_positive else (0, 1)
        edges = [
            scale._replace(exclusive=exclusive).edges([score])[0][0]
            for score, exclusive in ((lowest, False), (highest, True))
        ]
        before, inside, after = ranking.bins(np.array(edges)).sums["rows"].sum(0).tolist()
        low, high = np.sort(ends).tolist()
        return cls(low, high, int(before + inside + after), int(before + after))

    @property
    def likely_cause(self) -> str:
        """Of scores outside [0, 1]: "strays", "percent" or "other"."""
        if self.outside <= max(_FEW_STRAYS * self.rows, 1):
            return "strays"
        return "percent" if self.low >= 0 and self.high <= 100 else "other"


def require_probabilities(sample: Sample, purpose: str) -> None:
    if not sample.ranked(purpose).setting.is_probability:
        found = ScoreRange.of(sample)
        fix = ERRORS.say(f"fix.{found.likely_cause}", **found._asdict())
        raise InputError(
            ERRORS.say("needs_probabilities", purpose=purpose, fix=fix, **found._asdict())
        )
