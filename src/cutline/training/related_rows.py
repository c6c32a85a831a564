"""Which rows must stay on one side of every split: those of one entity, and copies.

The target plays no part in it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from cutline.common.parallel import blocks, gathered, spread
from cutline.common.sorting import dense_codes
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.training.column_roles import DROPPED, ColumnRole, is_named_as_identifier
from cutline.training.copies import differing_columns, find_copies
from cutline.training.dataset import Dataset
from cutline.training.features import DATE, NOMINAL, NUMERIC
from cutline.training.likeness import Codes, Comparer
from cutline.training.stated_roles import FIRST_LETTER
from cutline.training.value_codes import code_counts, value_codes

_FEWEST_VALUES = 20  # with fewer, a column is a category unless its name says otherwise
_FEWEST_REPEATS = 0.05  # as a share of the rows. Fewer move a test figure by less than its noise.
_LARGEST_GROUP = 0.2  # as a share of the rows. A larger one would overfill the test or a fold.
_MOSTLY_UNIQUE = 0.9  # values for each entity in a second key, since a few people share a name
_PLACEHOLDER = 0.1  # the share of the rows above which an outsized value is a "guest" or a 0
# `patient_no` is a key by its name, but `visit_no` and `week_no`, with fewer values, are features.
_NUMBERED_NAME, _FEWEST_NUMBERED = re.compile(r"(?i:[\W_](no|nr)\.?)$|[a-z]No$"), 100
_ENTITY_NAME = re.compile(
    r"(patient|subject|participant|person|customer|client|user|member|account|household|환자|피험자"
    r"|고객|회원)[\W_]?(no|nr|num|number|code|코드)?\.?",
    re.IGNORECASE,
)
_FEWEST_NAMED = 10  # with fewer values, a column called `customer` holds kinds of customer
_ALONE = 0.1  # the share of the rows with a value of their own, above which fractions are no key
_UNEVEN = 0.15  # the Kolmogorov distance from an even spread, above which numbers are measurements


@dataclass
class RelatedRows:
    """The ties between a table's rows."""

    groups: Array | None = None  # each row's, from 0; None if rows are tied by no key or copy
    keys: list[str] = field(default_factory=list)  # the columns that tie rows
    has_copies: bool = False  # whether copies tie any further rows
    stamps: list[str] = field(default_factory=list)  # the features in which copies differ
    copies: Array | None = None  # from `find_copies`, whether or not they are kept together
    identifiers: list[str] = field(default_factory=list)  # keys that must not be features
    loose_keys: list[str] = field(default_factory=list)  # that name entities but tie no rows


class _Candidate(NamedTuple):
    name: str
    codes: Codes
    values: int
    is_named: bool
    is_code: bool  # text, or numbers too close together to be amounts
    is_measured: bool  # fractions, or numbers that bunch as ages do


def find_related(data: Dataset, roles: Sequence[ColumnRole]) -> RelatedRows:
    """`roles` are those inferred from all the rows."""
    related, settings = RelatedRows(), data.settings
    # A band or a letter would make false copies.
    features = [
        data.columns[each.name] if each.is_derived else each.column
        for each in roles
        if each.feature and each.column is not None
    ]
    dated = {each.name for each in roles if each.feature and each.feature.dates}
    if len(dated) == len(features):
        return related
    rows = np.arange(len(data.rows))
    stated = rows if settings.cluster is None else value_codes(data.design["cluster"]) - 1
    groups = stated
    # The finest first, so that where two keys cross, patients are kept together and not shops.
    found = filter(None, spread(partial(_candidate, data), roles, len(rows)))
    candidates = sorted(found, key=lambda each: (-each.values, -each.is_named, -each.is_code))
    comparer = Comparer([each for each in features if each.name not in dated])
    # Copies come first, or every column of a table with copies would look like a key.
    groups = _with_copies(related, features, groups, settings.keep_together)
    is_last = None
    for each in candidates:
        # With one row of each group so far, a patient's age is not taken for a second key.
        if groups is not rows and is_last is None:
            is_last = _last_of_groups(groups)
        codes = each.codes if is_last is None else _among(each.codes, is_last)
        likeness = comparer.likeness(each.name, codes)
        if each.is_named or likeness.is_entity:
            joined = _joined(groups, each.codes.of_rows(rows)) if settings.keep_together else None
            if joined is None:
                related.loose_keys.append(each.name)
            elif joined.max() < groups.max():
                groups, is_last = joined, None
                related.keys.append(each.name)
            is_amount = each.is_measured or (not each.is_code and likeness.is_followed)
            if settings.keep_together and (each.is_named or not is_amount):
                related.identifiers.append(each.name)
        elif settings.keep_together and groups is not rows and _is_one_to_one(each, groups):
            related.identifiers.append(each.name)
    others = [each for each in features if each.name not in related.identifiers]
    if 0 < len(others) < len(features):
        groups = _with_copies(related, others, groups, settings.keep_together)
    if groups is not stated:
        related.groups = groups
    return related


def _with_copies(
    related: RelatedRows, features: Sequence[Column], groups: Array, keep_together: bool
) -> Array:
    """The groups, joined by any copies, which are noted in `related`."""
    related.copies = find_copies(features)
    if related.copies is None or not keep_together:
        return groups
    copies = related.copies
    if (is_placeholder := _are_placeholders(np.bincount(copies))).any():
        copies = np.where(is_placeholder[copies], 0, copies)
    joined = _joined(groups, copies)
    if joined is None or joined.max() == groups.max():
        return groups
    related.has_copies = True
    related.stamps = differing_columns(features, related.copies)
    return joined


def _candidate(data: Dataset, role: ColumnRole) -> _Candidate | None:
    """The column, if it has many values and repeats them."""
    is_category = role.reason == "stated" and role.role == NOMINAL
    is_open = role.role in (NUMERIC, NOMINAL, DATE, DROPPED)
    column = data.columns[role.name]
    numbers = role.column if role.role == NUMERIC and role.column else column
    keyed = numbers if column.levels else column
    if is_category or not is_open or not keyed.repeats or _has_lone_fractions(keyed):
        return None
    codes = _without_placeholders(keyed)
    counts = codes.counts[1:]
    values = int(np.count_nonzero(counts))
    repeats = counts.sum() - values
    is_unused = role.role == DROPPED or role.reason == FIRST_LETTER
    is_named = is_unused and is_named_as_identifier(role.name)
    is_named &= role.reason == "identifier" or values >= _FEWEST_VALUES
    is_named |= values >= _FEWEST_NUMBERED and bool(_NUMBERED_NAME.search(role.name))
    is_named |= values >= _FEWEST_NAMED and bool(_ENTITY_NAME.fullmatch(role.name))
    is_common = values >= _FEWEST_VALUES and repeats >= _FEWEST_REPEATS * len(column)
    if not (repeats and (is_named or is_common)):
        return None
    if numbers.levels is not None:
        is_date = role.role == DATE  # it ties rows, as a birthday does, and stays a feature
        return _Candidate(role.name, codes, values, is_named, not is_date, is_measured=is_date)
    present, counts = keyed.tally.values[counts > 0].astype(float), counts[counts > 0]
    # Equal fractions mark an entity only if they nearly always repeat. Another model's scores
    # are equal wherever its inputs are.
    has_fractions = _has_fractions(present)
    if has_fractions and np.count_nonzero(counts == 1) > _ALONE * len(column):
        return None
    is_measured = has_fractions or _is_uneven(present, counts)
    is_code = not is_measured and bool(np.ptp(present) < 2 * values)
    return _Candidate(role.name, codes, values, is_named, is_code, is_measured)


def _has_lone_fractions(column: Column) -> bool:
    """Whether so few values repeat that many must stand alone, which spares counting each."""
    if column.values.dtype.kind != "f" or column.distinct - column.repeats <= _ALONE * len(column):
        return False
    return _has_fractions(column.ordered[:: len(column) // 1000 + 1])


def _has_fractions(values: Array) -> bool:
    return bool((np.floor(values) < values).any())


def _is_uneven(values: Array, counts: Array) -> bool:
    """A key's numbers spread evenly between the lowest and the highest."""
    even, ends = np.linspace(0, 1, 21), counts.cumsum()
    places, past = np.divmod(even * (ends[-1] - 1), 1)
    lower, upper = (values[ends.searchsorted(at, "right")] for at in (places, places + (past > 0)))
    found = lower + past * (upper - lower)  # the quantiles of the rows
    return bool(np.abs(found - found[0] - even * np.ptp(found)).max() > _UNEVEN * np.ptp(found))


def _are_placeholders(counts: Array) -> Array:
    """For each code, given the rows that have it."""
    if counts[1:].max(initial=0) <= (many := _PLACEHOLDER * counts.sum()):
        return np.zeros(len(counts), bool)
    is_outsized: Array = counts > max(many, np.median(counts[1:][counts[1:] > 0]) / _PLACEHOLDER)
    is_outsized[0] = False
    return is_outsized


def _without_placeholders(column: Column) -> Codes:
    """The column's codes, with 0 for a placeholder as for a missing value."""
    counts = code_counts(column)
    is_placeholder = _are_placeholders(counts)
    counts[0] += counts[is_placeholder].sum()
    counts[is_placeholder] = 0

    def of_rows(rows: Array) -> Array:
        codes = value_codes(column, rows)
        return np.where(is_placeholder[codes], 0, codes) if is_placeholder.any() else codes

    return Codes(counts, of_rows)


def _last_of_groups(groups: Array) -> Array:
    """Which rows are the last of their group."""
    last, is_last = np.zeros(groups.max() + 1, np.intp), np.zeros(len(groups), bool)
    for block in blocks(len(groups)):
        np.maximum.at(last, groups[block], np.arange(block.start, block.stop))
    is_last[last] = True
    return is_last


def _among(codes: Codes, is_kept: Array) -> Codes:
    """The codes of some rows, and 0 for the others."""
    counts, is_mostly_kept = codes.counts, 2 * np.count_nonzero(is_kept) > len(is_kept)
    fewer = np.bincount(codes.of_rows(np.flatnonzero(is_kept != is_mostly_kept)), None, len(counts))
    counts = counts - fewer if is_mostly_kept else fewer
    counts[0] += len(is_kept) - counts.sum()
    return Codes(counts, lambda some: codes.of_rows(some) * is_kept[some])


def _is_one_to_one(candidate: _Candidate, groups: Array) -> bool:
    """Whether it names the groups over again, as an e-mail address does beside a key."""
    # Rows with a value make as many pairs, less any that share a group with an earlier row.
    fewest_pairs = candidate.codes.counts[1:].sum() - (len(groups) - groups.max() - 1)
    if not candidate.is_code or candidate.values < _MOSTLY_UNIQUE * fewest_pairs:
        return False
    codes = candidate.codes.of_rows(np.arange(len(groups)))
    known = codes > 0
    pairs = len(dense_codes((groups * (codes.max() + 1) + codes)[known])[0])
    is_constant = pairs == len(dense_codes(groups[known])[0])
    return is_constant and candidate.values >= _MOSTLY_UNIQUE * pairs


def _joined(groups: Array, codes: Array) -> Array | None:
    """The groups, merged wherever rows share a code above 0. None if one grows too large."""
    tied = np.flatnonzero(codes)
    touched, places = dense_codes(groups[tied])
    roots = _lowest_linked(places, codes[tied], len(touched))
    is_root = np.ones(groups.max() + 1, bool)
    is_root[touched] = roots == np.arange(len(roots))
    numbers = is_root.cumsum()
    numbers -= 1
    numbers[touched] = numbers[touched[roots]]
    joined = gathered(numbers, groups)
    if len(groups) - np.count_nonzero(is_root) + 1 <= _LARGEST_GROUP * len(groups):
        return joined  # too few rows share a group for any to be large
    largest = np.bincount(joined).max()
    fits = largest <= _LARGEST_GROUP * len(groups) or largest <= np.bincount(groups).max()
    return joined if fits else None


def _lowest_linked(groups: Array, codes: Array, amount: int) -> Array:
    """For each of `amount` groups, the lowest that a chain of shared codes leads to."""
    roots = np.arange(amount)
    while True:
        own, lowest = roots[groups], np.full(codes.max(initial=0) + 1, amount)
        np.minimum.at(lowest, codes, own)
        if ((reached := lowest[codes]) == own).all():
            return roots
        np.minimum.at(roots, own, reached)
        while ((further := roots[roots]) != roots).any():
            roots = further
