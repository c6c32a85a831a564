"""Whether cohorts really have rows of their own, which no evaluation says of itself.

Where the rows suggest otherwise Cutline stops and asks, as either guess could be wrong.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from cutline.analyses.cohorts.cohort_error_phrases import ERRORS
from cutline.analyses.cohorts.cohort_finding_phrases import COHORT_FINDINGS
from cutline.analyses.cohorts.cohort_set import Cohorts
from cutline.analyses.evaluated import Evaluated
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.finding import Finding
from cutline.common.errors import InputError
from cutline.common.types import Array, OnDisk
from cutline.data.columns import Column
from cutline.data.design import Design
from cutline.ranking.interface import Ranking
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.rows import Rows

_FALSE_STOP = 1e-4  # the chance of stopping over cohorts that are separate
_CLEAR_CORRELATION = 3.7  # standard errors, for that chance
_SPARSEST = 1.5  # the highest number over the number of clusters, where they are numbered afresh
_MOST_READ = 500_000  # rows, of cohorts that are on disk
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio: Knuth's multiplicative hash
_Named = tuple[str, Evaluated[Any]]


def require_separate(cohorts: Cohorts) -> list[Finding]:
    """Raises where rows, clusters or periods seem shared. The findings are what is less clear."""
    named = list(cohorts.evaluations.items())
    if cohorts.whole is not None:
        _refuse_shared_groups(named)
        return []
    findings: list[Finding] = []
    for pair in combinations(named, 2):
        if _are_slices_of_one(*pair):
            _refuse_shared_groups(pair)
        else:
            findings += _of_pair(*pair)
    _refuse_shared_scores(named)
    return list({each.code: each for each in findings}.values())


def _rows(evaluation: Evaluated[Any]) -> Rows | None:
    card = evaluation._scorecard
    return card.sample.ranking.rows if isinstance(card, BinaryScorecard) else None


def _are_slices_of_one(first: _Named, second: _Named) -> bool:
    (_, one), (_, other) = first, second
    is_one_table = one._scorecard.setting.origin is other._scorecard.setting.origin
    return is_one_table and one.key.keys() == other.key.keys() and one.key != other.key


def _refuse_shared_groups(named: Sequence[_Named]) -> None:
    """Slices keep the codes that their table gave to clusters and periods."""
    designs = [rows.design for _, each in named if (rows := _rows(each))]
    for field in ("clusters", "periods") if designs else ():
        if getattr(designs[0], field) is not None:
            codes = np.concatenate([np.unique(getattr(each, field)) for each in designs])
            if shared := int(np.count_nonzero(np.bincount(codes) > 1)):
                raise InputError(ERRORS.say(f"shared_{field}", shared=shared))


def _of_pair(first: _Named, second: _Named) -> Iterator[Finding]:
    (a, one), (b, other) = first, second
    names, cards = {"a": a, "b": b}, (one._scorecard, other._scorecard)
    origins = [card.setting.origin for card in cards]
    if origins[0] is origins[1] or (origins[0].paths and _is_one_reading(one, other)):
        raise InputError(ERRORS.say("same_rows", **names))
    if (rows := _rows(one)) and (others := _rows(other)) and _have_one_layout(rows, others):
        if _go_together(rows, others):
            raise InputError(ERRORS.say("same_rows", **names))
        if rows.design.counts is None:
            yield Finding("same_labels_in_order", names, COHORT_FINDINGS)
    elif origins[0].paths and origins[0].paths == origins[1].paths:
        yield Finding("cohorts_from_one_file", names, COHORT_FINDINGS)
    if one._clusters is not None and other._clusters is not None:
        shared, are_afresh = _shared_clusters(one._clusters, other._clusters)
        if shared:
            if not are_afresh:
                raise InputError(ERRORS.say("shared_clusters", shared=shared))
            yield Finding("clusters_numbered_alike", names, COHORT_FINDINGS)


def _is_one_reading(one: Evaluated[Any], other: Evaluated[Any]) -> bool:
    """The same file, filter and size. Its sheets may differ, so the labels must agree too."""

    def reading(each: Evaluated[Any]) -> tuple[object, ...]:
        card = each._scorecard
        origin, counts = card.setting.origin, card.counts()
        sizes = counts["rows"], counts.get("positives")
        return origin.paths, origin.name, origin.context.get("where"), dict(each.key), sizes

    return reading(one) == reading(other)


def _have_one_layout(rows: Rows, others: Rows) -> bool:
    return np.array_equal(rows.is_positive, others.is_positive) and np.array_equal(
        rows.design.counts,  # type: ignore[arg-type]
        others.design.counts,  # type: ignore[arg-type]
    )


def _go_together(rows: Rows, others: Rows) -> bool:
    """Whether the scores at the same places are correlated within the classes.

    If they are not, pairing would change little even if the rows were the same.
    """
    sides, size = [], len(rows.ranks)
    if any(isinstance(each.ranks, OnDisk) for each in (rows, others)):
        spaced = slice(None, None, -(-size // _MOST_READ))
        rows, others = (Rows(e.is_positive[spaced], e.ranks[spaced]) for e in (rows, others))
    for each in (rows, others):
        signs = np.zeros(len(each.ranks))
        for members in (each.is_positive, ~each.is_positive):
            if len(own := each.ranks[members]):
                middle = np.partition(own, len(own) // 2)[len(own) // 2]
                above = (own > middle) * 1.0 - (own < middle)
                signs[members] = above - above.mean()
        sides.append(signs)
    first, second = sides
    error = math.sqrt((first @ first) * (second @ second) / len(first))
    return bool(abs(first @ second) > _CLEAR_CORRELATION * error)


def _shared_clusters(*columns: Column) -> tuple[int, bool]:
    """How many both have, and whether each numbers its own afresh."""
    if all(each.identities is None and each.values.dtype.kind == "i" for each in columns):
        own = [np.unique(each.values) for each in columns]  # perhaps too many for a set
        shared = sum(map(len, own)) - len(np.unique(np.concatenate(own)))
        return shared, all(each[0] >= 0 and each[-1] <= _SPARSEST * len(each) for each in own)
    first, second = map(_identifiers, columns)
    return len(first & second), _is_numbered_afresh(first) and _is_numbered_afresh(second)


def _identifiers(column: Column) -> set[Hashable]:
    found = np.unique(column.values).tolist()
    values = found if column.identities is None else [column.identities[code] for code in found]
    return {str(each).removesuffix(".0") for each in values}


def _is_numbered_afresh(identifiers: set[Hashable]) -> bool:
    """From 0 or 1 with few gaps, as each site might number its own patients."""
    if not all(str(each).isdecimal() for each in identifiers):
        return False
    return max(int(str(each)) for each in identifiers) <= _SPARSEST * len(identifiers)


def _refuse_shared_scores(named: Sequence[_Named]) -> None:
    """A row in two cohorts leaves its label and score in both.

    Take the values that occur just twice in two cohorts together. If these are separate, each such
    pair lies across them with a chance of at most one half, whatever the scores' distributions.
    """
    from scipy.special import bdtrc

    held = [own.ranks for _, each in named if (own := _rows(each))]
    is_large = any(isinstance(each, OnDisk) for each in held)
    one_in = -(-sum(map(len, held)) // _MOST_READ) if is_large else None
    across: Counter[tuple[int, int]] = Counter()
    within, once = np.zeros(len(named), int), [[], []]  # type: ignore[var-annotated]
    for place, (_, each) in enumerate(named):
        card = each._scorecard
        if isinstance(card, BinaryScorecard) and (ranking := card.sample.scores):
            bins = _thinned(ranking, one_in).finest()
            rows, scores = (
                bins.sums["rows"] * ~bins.divisible,
                ranking.setting.scale.scores(bins.low),
            )
            within[place] = np.count_nonzero(rows == 2)
            for side in (0, 1):
                once[side].append((place, scores[rows[side] == 1]))
    for singles in filter(None, once):
        across.update(_pairs_with_one_value(singles))
    for (first, second), shared in across.items():
        pairs = shared + within[first] + within[second]
        if bdtrc(shared - 1, pairs, 0.5) < _FALSE_STOP / math.comb(len(named), 2):
            names = {"a": named[first][0], "b": named[second][0]}
            raise InputError(ERRORS.say("shared_rows", shared=shared, **names))


def _thinned(ranking: Ranking, one_in: int | None) -> Ranking:
    """The rows of one score in so many. All cohorts keep the same scores."""
    if one_in is None or (rows := ranking.rows) is None:
        return ranking
    bits = (ranking.setting.scale.scores(rows.ranks).astype(float) + 0.0).view(np.uint64)
    is_kept = ((bits ^ bits >> 29) * _GOLDEN >> 32) % one_in == 0
    counts = None if rows.design.counts is None else rows.design.counts[is_kept]
    kept = Rows(rows.is_positive[is_kept], rows.ranks[is_kept], Design(None, counts))
    # More are left only where a few scores hold most rows, and then those can be listed.
    if len(kept.ranks) <= 4 * _MOST_READ:
        kept = kept.take(lambda values: values[:])
    return MemoryRanking(kept, ranking.setting)


def _pairs_with_one_value(singles: Sequence[tuple[int, Array]]) -> Counter[tuple[int, int]]:
    """For pairs of cohorts, how many values they alone have in common."""
    values = np.concatenate([each for _, each in singles])
    owners = np.repeat([place for place, _ in singles], [len(each) for _, each in singles])
    order = values.argsort(kind="stable")  # each cohort's run is sorted already
    is_same = np.r_[False, values[order[1:]] == values[order[:-1]], False]
    (starts,) = (is_same[1:-1] & ~is_same[:-2] & ~is_same[2:]).nonzero()
    pairs, counts = np.unique(owners[order[[starts, starts + 1]]], axis=1, return_counts=True)
    return Counter(dict(zip(map(tuple, pairs.T.tolist()), counts.tolist(), strict=True)))
