"""The user's scores and thresholds, and the ranks that stand for them inside.

Inside, a higher rank is always more positive and a row is flagged when `rank >= edge`, whatever the
direction, the strictness and the scores' number type.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array, Number
from cutline.data.readers.bfloat import stored_as
from cutline.ranking.ranking_error_phrases import ERRORS

DEFAULT_THRESHOLD = 0.5  # where every score lies in [0, 1]

# Narrow types are widened, exactly, to those that NumPy sorts with vector instructions.
_RANK_TYPES = {"f2": "f4", "b1": "i4", "i1": "i4", "i2": "i4", "u1": "i4", "u2": "i4", "u4": "i8"}


class Scale(NamedTuple):
    dtype: np.dtype[Any]
    lower_is_positive: bool = False
    exclusive: bool = False

    @classmethod
    def comparing(cls, comparison: str, dtype: np.dtype[Any]) -> "Scale":
        return cls(dtype, comparison[0] == "<", "=" not in comparison)

    @property
    def rank_type(self) -> np.dtype[Any]:
        return np.dtype(_RANK_TYPES.get(self.dtype.str[1:], self.dtype.newbyteorder("=")))

    @property
    def comparison(self) -> str:
        return ("<" if self.lower_is_positive else ">") + ("" if self.exclusive else "=")

    def ranks(self, scores: Array) -> Array:
        if scores.dtype != np.float64:
            scores = scores.astype(self.rank_type, copy=False)
        return self.scores(scores)

    def scores(self, ranks: Array) -> Array:
        if not self.lower_is_positive:
            return ranks
        # Unlike negation, inverting the bits reverses every integer without overflow.
        return 0 - ranks if ranks.dtype.kind == "f" else ~ranks

    def edges(self, thresholds: Sequence[Number] | Array) -> tuple[Array, Array]:
        """The lowest rank that each threshold flags, and whether it can flag any at all."""
        if self.dtype.kind != "f":
            limits = np.iinfo(self.rank_type)
            wanted = [self._whole_edge(each) for each in np.array(thresholds, object).tolist()]
            inside = [min(max(edge, limits.min), limits.max) for edge in wanted]
            return np.array(inside, self.rank_type), np.array([e <= limits.max for e in wanted])
        with np.errstate(over="ignore"):
            edges = self.ranks(stored_as(np.array(thresholds, np.float64), self.dtype))
            if self.exclusive:
                return np.nextafter(edges, np.inf), edges < np.inf
        return edges, np.ones(len(edges), bool)

    def _whole_edge(self, threshold: Number) -> Number:
        if self.lower_is_positive:
            threshold = -threshold
        if abs(threshold) == math.inf:
            return threshold
        edge = math.floor(threshold) + 1 if self.exclusive else math.ceil(threshold)
        return edge + int(~self.rank_type.type(0)) if self.lower_is_positive else edge

    def flags(self, ranks: Array, threshold: Number) -> Array:
        (edge,), (reachable,) = self.edges([threshold])
        flagged: Array = ranks >= edge if reachable else np.zeros_like(ranks, bool)
        return flagged

    def every_threshold(self, ranks: Array) -> Array:
        """For distinct ascending ranks, a threshold for each cut: flag all, ..., flag none."""
        scores = self.scores(ranks)
        # The one cut that no score names lies just past the first or the last score.
        outer = scores[0 if self.exclusive else -1].item()
        step = 1 if self.exclusive == self.lower_is_positive else -1
        if self.dtype.kind == "f":
            beyond = math.nan if outer == step * math.inf else step * math.inf
        else:
            beyond, limits = outer + step, np.iinfo(scores.dtype)
            scores = scores if limits.min <= beyond <= limits.max else scores.astype(object)
        last = np.array([beyond], scores.dtype)
        return np.concatenate([last, scores] if self.exclusive else [scores, last])

    def shortest_threshold(self, passed: Any, flagged: Any) -> Number:
        """The shortest decimal that flags the rank `flagged` but not the rank `passed`.

        Either is None where no row lies on that side. It does so at every width of float.
        """
        outward = -math.inf if self.lower_is_positive else math.inf
        ends = np.array([rank for rank in (passed, flagged) if rank is not None], self.rank_type)
        wanted = [False] * (passed is not None) + [True] * (flagged is not None)
        scores = self.scores(ends).tolist()
        rounded = [] if flagged is None else _roundings(scores, outward)
        # Narrow floats are often widened on the way to a rule, exactly or through their decimals.
        is_narrow = self.dtype.kind == "f" and self.dtype.itemsize < 8
        widened = (
            [scores, [float(str(self.dtype.type(each))) for each in scores]] if is_narrow else []
        )
        wide = self._replace(dtype=np.dtype(float))
        for candidate in (*rounded, outward, *scores, *(widened[-1] if widened else ()), -outward):
            splits = [self.flags(ends, candidate)]
            splits += [wide.flags(wide.ranks(np.array(each)), candidate) for each in widened]
            if all(each.tolist() == wanted for each in splits):
                return candidate if self.dtype.kind != "f" else float(candidate)
        raise InputError(ERRORS.say("beyond_infinity"))


def _roundings(ends: list[Number], outward: float) -> Iterator[Number]:
    """Ever longer decimals near the middle of a gap between scores."""
    yield 0
    finite = [end for end in ends if math.isfinite(end)]
    if len(finite) == 1:
        # An open gap: stay within half the score's own size of it.
        is_flagged = finite[0] == ends[-1]
        away = (-1 if is_flagged else 1) * (1 if outward > 0 else -1)
        finite.append(finite[0] + away * (abs(finite[0]) or 1))
    if not finite:
        return
    first, second = finite
    if isinstance(first, int) and isinstance(second, int):
        middle = (first + second) // 2
        for places in range(len(str(abs(middle))) - 1, -1, -1):
            yield from (round(middle, -places), round(middle + 1, -places))
    else:
        yield from (float(f"{first / 2 + second / 2:.{digits}g}") for digits in range(1, 18))


DECISION_SCALE = Scale(np.dtype(bool))  # of hard predictions
ACTION_SCALE = Scale(np.dtype(np.int32))  # of what `Ranking.decided` gives
