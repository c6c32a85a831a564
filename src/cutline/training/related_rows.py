"""Which rows must stay on one side of every split: those of one entity, and copies.

The target plays no part in it.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from cutline.common.parallel import spread
from cutline.common.sorting import dense_codes
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.training.column_roles import DROPPED, ColumnRole, is_named_as_identifier
from cutline.training.dataset import Dataset
from cutline.training.duplicates import differing_columns, find_copies, value_codes
from cutline.training.features import DATE, NOMINAL, NUMERIC
from cutline.training.likeness import Comparer
from cutline.training.stated_roles import FIRST_LETTER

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
_FEWEST_SAMPLED_REPEATS = 300  # a third of what the sample would hold if every row had a twin
_SAMPLED_ROWS = 20_000  # ample for 21 quantiles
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
    codes: Array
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
    for each in candidates:
        # With one row of each group so far, a patient's age is not taken for a second key.
        codes = each.codes if groups is rows else _once_per_group(each.codes, groups)
        likeness = comparer.likeness(each.name, codes)
        if each.is_named or likeness.is_entity:
            joined = _joined(groups, each.codes) if settings.keep_together else None
            if joined is None:
                related.loose_keys.append(each.name)
            elif joined.max() < groups.max():
                groups = joined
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
    joined = _joined(groups, _without_placeholders(related.copies))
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
    if is_category or not is_open or _has_lone_fractions(numbers):
        return None
    codes = _without_placeholders(value_codes(numbers if column.levels else column))
    counts = np.bincount(codes)[1:]
    values = int(np.count_nonzero(counts))
    repeats = counts.sum() - values
    is_unused = role.role == DROPPED or role.reason == FIRST_LETTER
    is_named = is_unused and is_named_as_identifier(role.name)
    is_named &= role.reason == "identifier" or values >= _FEWEST_VALUES
    is_named |= values >= _FEWEST_NUMBERED and bool(_NUMBERED_NAME.search(role.name))
    is_named |= values >= _FEWEST_NAMED and bool(_ENTITY_NAME.fullmatch(role.name))
    is_common = values >= _FEWEST_VALUES and repeats >= _FEWEST_REPEATS * len(codes)
    if not (repeats and (is_named or is_common)):
        return None
    if numbers.levels is not None:
        is_date = role.role == DATE  # it ties rows, as a birthday does, and stays a feature
        return _Candidate(role.name, codes, values, is_named, not is_date, is_measured=is_date)
    present = numbers.values[codes > 0].astype(float)
    # Equal fractions mark an entity only if they nearly always repeat. Another model's scores
    # are equal wherever its inputs are.
    has_fractions = _has_fractions(present)
    if has_fractions and np.count_nonzero(counts == 1) > _ALONE * len(codes):
        return None
    is_measured = has_fractions or _is_uneven(present)
    is_code = not is_measured and bool(np.ptp(present) < 2 * values)
    return _Candidate(role.name, codes, values, is_named, is_code, is_measured)


def _has_lone_fractions(column: Column) -> bool:
    """Whether a sample shows that most values stand alone, which spares sorting them all.

    If every row had a twin, this many would be expected to hold 900 pairs.
    """
    rows, amount = len(column), int(42 * math.sqrt(len(column)))
    if column.values.dtype.kind != "f" or amount > rows / 4:
        return False
    sample = column.values[np.random.default_rng(0).choice(rows, amount, replace=False)]
    is_lone = len(np.unique(sample)) > amount - _FEWEST_SAMPLED_REPEATS
    return is_lone and _has_fractions(sample)


def _has_fractions(values: Array) -> bool:
    return bool((np.floor(values) < values).any())


def _is_uneven(values: Array) -> bool:
    """A key's numbers spread evenly between the lowest and the highest."""
    even = np.linspace(0, 1, 21)
    found = np.quantile(values[:: len(values) // _SAMPLED_ROWS + 1], even)
    return bool(np.abs(found - found[0] - even * np.ptp(found)).max() > _UNEVEN * np.ptp(found))


def _without_placeholders(codes: Array) -> Array:
    counts = np.bincount(codes, minlength=2)
    usual = np.median(counts[1:][counts[1:] > 0]) if counts[1:].any() else 0
    is_placeholder = counts > max(_PLACEHOLDER * len(codes), usual / _PLACEHOLDER)
    return np.where(is_placeholder[codes], 0, codes) if is_placeholder.any() else codes


def _once_per_group(codes: Array, groups: Array) -> Array:
    """The codes of each group's last row, and 0 for its others."""
    rows, last = np.arange(len(groups)), np.zeros(groups.max() + 1, np.intp)
    np.maximum.at(last, groups, rows)
    return np.where(last[groups] == rows, codes, 0)


def _is_one_to_one(candidate: _Candidate, groups: Array) -> bool:
    """Whether it names the groups over again, as an e-mail address does beside a key."""
    if not candidate.is_code:
        return False
    known = candidate.codes > 0
    pairs = len(dense_codes((groups * (candidate.codes.max() + 1) + candidate.codes)[known])[0])
    is_constant = pairs == len(dense_codes(groups[known])[0])
    return is_constant and candidate.values >= _MOSTLY_UNIQUE * pairs


def _joined(groups: Array, codes: Array) -> Array | None:
    """The groups, merged wherever rows share a code above 0. None if one grows too large."""
    tied = np.flatnonzero(codes)
    roots = np.arange(groups.max() + 1)
    while True:
        own, lowest = roots[groups[tied]], np.full(codes.max() + 1, len(roots))
        np.minimum.at(lowest, codes[tied], own)
        if (lowest[codes[tied]] == own).all():
            break
        np.minimum.at(roots, own, lowest[codes[tied]])
        while (roots[roots] != roots).any():
            roots = roots[roots]
    joined = dense_codes(roots[groups])[1]
    largest = max(_LARGEST_GROUP * len(groups), np.bincount(groups).max())
    return joined if np.bincount(joined).max() <= largest else None
