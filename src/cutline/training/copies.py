"""Telling copies of a row from rows that are equal by chance."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cutline.common.sorting import dense_codes
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.training.duplicates import Matches, equal_rows, most_repeats
from cutline.training.value_codes import code_counts, rows_alike

_MATCHES_BY_CHANCE = 0.5  # expected for each row, above which equal rows are taken as chance
_STANDARD_ERRORS = 3  # by which the matches in a table must outnumber those of chance
_MOST_STAMPS = 2  # columns in which copies may differ, such as an export's time and its batch
_FAR = 10  # times: the margin by which stamped copies must stand out, as their rows do differ
_SAMPLED_ROWS = 20_000  # that stand for the rows with no match, whose chances are all small


class _Chance(NamedTuple):
    """How many rows would be equal were the columns independent."""

    of_matches: Array  # for each row that has a match, how many would equal it
    total: float  # the same, summed over all rows
    pairs: float  # of different rows


def find_copies(features: Sequence[Column]) -> Array | None:
    """A number shared by each row's copies, or 0 where it has none or may equal others by chance.

    None if there are no copies, or if the features take so few values that most rows would have.
    """
    rows = len(features[0])
    found = _stamped_copies(features) or _exact_copies(features)
    if found is None:
        return None
    matches, chance = found
    if chance.total > _MATCHES_BY_CHANCE * rows:
        return None
    copies = np.zeros(rows, np.int64)
    copies[matches.rows] = (matches.groups + 1) * (chance.of_matches <= _MATCHES_BY_CHANCE)
    return copies


def differing_columns(features: Sequence[Column], copies: Array) -> list[str]:
    """The names of those in which some copies are not equal."""
    rows = np.flatnonzero(copies)
    matches = Matches(rows, dense_codes(copies[rows])[1])
    return [each.name for each in features if matches.split_by([each]).repeats < matches.repeats]


def _exact_copies(features: Sequence[Column]) -> tuple[Matches, _Chance] | None:
    rows = len(features[0])
    # No row of independent columns is rarer than the rarest values together make it.
    if all(each.repeats * _FAR > rows for each in features):
        rarest = (min(filter(None, code_counts(each).tolist())) / rows for each in features)
        if rows * math.prod(rarest) > _MATCHES_BY_CHANCE:
            return None
    matches = equal_rows(features)
    if not matches.repeats:
        return None
    chance = _chance(features, matches)
    # The number of pairs that match by chance is about Poisson.
    is_chance = matches.repeats <= chance.pairs + _STANDARD_ERRORS * math.sqrt(chance.pairs)
    return None if is_chance else (matches, chance)


def _stamped_copies(features: Sequence[Column]) -> tuple[Matches, _Chance] | None:
    """A stamp, such as the time of an export, is a feature that alone tells copies apart."""
    rows = len(features[0])
    varied_first = sorted(features, key=lambda each: each.repeats)
    most_stamps = min(_MOST_STAMPS, len(features) // 2)
    if not _may_be_stamped(varied_first, most_stamps):
        return None
    matches, compared = Matches.among(np.arange(rows)), []
    for seen, column in enumerate(varied_first, 1):
        finer = matches.split_by([column])
        if finer.repeats * _FAR >= matches.repeats:
            matches = finer
            compared.append(column)
        if seen - len(compared) > most_stamps or matches.repeats * _FAR < rows:
            return None
    chance = _chance(compared, matches)
    return (matches, chance) if matches.repeats >= _FAR * chance.total else None


def _may_be_stamped(varied_first: Sequence[Column], most_stamps: int) -> bool:
    """A quick test that spares most tables the search, and never misses what that would find.

    Stamped copies are a tenth of the rows, so every column but a stamp repeats that often, and
    those must take many values together. Of three sets of columns, one has no stamp.
    """
    rows = len(varied_first[0])
    repeating = [each for each in varied_first if each.repeats * _FAR >= rows]
    spare = most_stamps - (len(varied_first) - len(repeating))
    if spare < 0 or math.prod(rows - each.repeats for each in repeating) < _FAR * rows:
        return False
    sets = (repeating[start :: spare + 1] for start in range(spare + 1))
    return any(not each or most_repeats(each) * _FAR >= rows for each in sets)


def _chance(columns: Sequence[Column], matches: Matches) -> _Chance:
    rows, matched = len(columns[0]), len(matches.rows)
    sample = np.random.default_rng(0).choice(rows, min(rows, _SAMPLED_ROWS), replace=False)
    unmatched = sample[~np.isin(sample, matches.rows)]
    judged = np.append(matches.rows, unmatched)
    equal, others = np.full(len(judged), float(rows)), np.full(len(judged), rows - 1.0)
    for column in columns:
        alike = rows_alike(column, judged)
        equal *= alike / rows
        others *= (alike - 1) / max(rows - 1, 1)

    def total(amounts: Array) -> float:
        stands_for = (rows - matched) / max(len(unmatched), 1)
        return float(amounts[:matched].sum() + stands_for * amounts[matched:].sum())

    return _Chance(equal[:matched], total(equal), total(others) / 2)
