"""What each column is: stated by the user, or inferred from the rows that may be learnt from."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.parallel import spread
from cutline.common.sorting import run_starts
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.labels import plain
from cutline.data.option_values import flag
from cutline.data.readers import spelling
from cutline.data.value_labels import CodedLabel
from cutline.training.dataset import Dataset
from cutline.training.date_parts import DAY, Dates
from cutline.training.features import (
    DATE,
    NOMINAL,
    NUMERIC,
    ORDINAL,
    Feature,
    as_levels,
    count_missing,
    holds_numbers,
    level_counts,
)
from cutline.training.stated_roles import (
    BANDS,
    FIRST_LETTER,
    STATED,
    Stated,
    named_columns,
    role_in_words,
    stated_roles,
)
from cutline.training.train_options import TrainOptions, flags
from cutline.training.training_error_phrases import ERRORS

DROPPED = "dropped"
_FEW = 10  # with no more different values than this, a column is not taken for an identifier
_SAMPLED_WORDS, _JUDGED_LEVELS = 200, 5000
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid|guid|key)$|^id[\W_])|[a-z](Id|ID)$|(아이디|번호)$")
_MONTH, _DAY = "(0?[1-9]|1[0-2])", "(0?[1-9]|[12][0-9]|3[01])"
_DATE = re.compile(
    r"(\d{4}[-/.년] ?\d\d?[-/.월] ?\d\d?|\d\d?[-/.] ?\d\d?[-/.] ?\d{4}"
    rf"|\d\d[-/.]{_MONTH}[-/.]{_DAY}|({_DAY}[-/.]{_MONTH}|{_MONTH}[-/.]{_DAY})[-/.]\d\d"
    r"|\d\d?[- ][A-Za-z]{3,9}[- ]\d{4}|[A-Za-z]{3,9} \d\d?,? \d{4})(\D.*)?"
)
_LONG_CODE = re.compile("-?[0-9]{17,}")  # more digits than a float holds, as on a SIM card
_MOST_RANKS = 100
_WHOLE_YEAR = 364 * DAY


class ColumnRole(NamedTuple):
    name: str
    role: str  # a feature's role, "dropped", "target", "cluster", "time" or "weight"
    reason: str  # "stated", "first_letter", "bands", "inferred", or why the column is dropped
    feature: Feature | None = None
    column: Column | None = None  # as the feature reads it, in every row

    @property
    def is_derived(self) -> bool:
        """Whether the feature's levels are made from the cells, not the cells themselves."""
        return self.reason in (FIRST_LETTER, BANDS)


def is_named_as_identifier(name: str) -> bool:
    return bool(_ID_NAME.search(name))


def assign_roles(data: Dataset, rows: Array) -> list[ColumnRole]:
    """The role of every column. Only `rows` are looked at to infer one."""
    stated = stated_roles(data)
    zeros = dict(named_columns(data.settings.zero_is_missing, data))
    is_whole = data.is_whole(rows)

    def role_of(name: str) -> ColumnRole:
        column = data.columns[name]
        seen = column if is_whole else column.take(rows)
        given = stated.get(name) or Stated(*_inferred(seen))
        takes_numbers = given.role == NUMERIC or given.reason == BANDS or given.ranks_numbers
        if zeros.get(name) and not (takes_numbers or given.role == DROPPED):
            option, role = flag("zero_is_missing"), role_in_words(given.role)
            raise InputError(ERRORS.say("zeros_not_numeric", option=option, column=name, role=role))
        if given.role in (NUMERIC, NOMINAL, ORDINAL):
            feature = given.feature(name, zero_is_missing=takes_numbers and name in zeros)
            if feature.ranks_numbers:
                feature = _with_ranks(feature, seen, data.settings)
            read = _read(feature, column, data.settings)
            return ColumnRole(name, given.role, given.reason, feature, read)
        if given.role == DATE or (given.role == "time" and _has_parts(name, data)):
            return _with_date_parts(ColumnRole(name, given.role, given.reason), data, rows)
        return ColumnRole(name, given.role, given.reason)

    return spread(role_of, list(data.columns), len(rows))


def _has_parts(time: str, data: Dataset) -> bool:
    """Whether the column that decides the split holds dates that may also be learnt from."""
    is_dropped = time in dict(named_columns(data.settings.drop, data))
    return data.columns[time].levels is not None and not is_dropped


def _with_date_parts(role: ColumnRole, data: Dataset, rows: Array) -> ColumnRole:
    """Dates that nobody named are left out if they cannot be read, and do not stop the work."""
    column, is_time = as_levels(data.columns[role.name]), role.role == "time"
    dates = Dates.learnt(column, rows, data.settings)
    try:
        read = dates.read(column, data.settings)
    except InputError:
        if role.reason == STATED:
            raise
        return ColumnRole(role.name, DROPPED, "date")
    seen = read if data.is_whole(rows) else read.take(rows)
    seconds, gap = seen.tally.values, [np.nan] * (seen.missing() is not None)
    if is_time:
        # Later rows have a new year, and new months unless training has been through them all.
        has_every_month = len(seconds) > 0 and np.ptp(seconds) >= _WHOLE_YEAR
        dates = dates.without(["year"] if has_every_month else ["year", "month"])
    if not dates.fitted(np.append(seconds, gap)).parts:
        return role if is_time else ColumnRole(role.name, DROPPED, "constant")
    return role._replace(feature=Feature(role.name, DATE, dates=dates), column=read)


def _with_ranks(feature: Feature, column: Column, settings: TrainOptions) -> Feature:
    """An ordinal feature whose levels are the column's own numbers."""
    name, option = feature.name, flag("ordinal")
    numbers = Feature(name, NUMERIC, zero_is_missing=feature.zero_is_missing)
    try:
        values = numbers.read(column, settings).values
    except InputError as error:
        raise InputError(
            f"{error} {ERRORS.say('few_levels', option=option, column=name)}"
        ) from None
    levels = np.unique(values[~np.isnan(values)])
    if len(levels) < 2:
        raise InputError(ERRORS.say("few_levels", option=option, column=name))
    if len(levels) > _MOST_RANKS:
        counts = {"values": len(levels), "most": _MOST_RANKS}
        raise InputError(
            ERRORS.say("many_ranks", option=option, column=name, **counts, **flags("bands"))
        )
    return replace(feature, levels=tuple(map(plain, levels)))


def without_keys(roles: Sequence[ColumnRole], keys: Collection[str]) -> list[ColumnRole]:
    """The roles, with these columns dropped as identifiers unless the user stated otherwise."""
    return [
        ColumnRole(each.name, DROPPED, "identifier")
        if each.name in keys and each.reason != STATED and not each.is_derived
        else each
        for each in roles
    ]


def _read(feature: Feature, column: Column, settings: TrainOptions) -> Column:
    if feature.role == ORDINAL and (unseen := feature.unseen(column, column)):
        levels, option = sorted(map(repr, unseen)), flag("ordinal")
        raise InputError(
            ERRORS.say("unlisted_levels", column=feature.name, levels=levels, option=option)
        )
    try:
        return feature.read(column, settings)
    except InputError as error:
        raise InputError(
            ERRORS.say("not_numbers", error=error, **flags("nominal", "drop"))
        ) from error


def _inferred(column: Column) -> tuple[str, str]:
    """The role that a column's values suggest, and the reason for it."""
    if holds_numbers(column):
        return _role_of_numbers(column)
    counts = level_counts(_thinned(column))
    words = {str(level): rows for level, rows in counts.items()}
    words = {word: rows for word, rows in words.items() if not spelling.is_missing(word)}
    if not words:
        return DROPPED, "empty"
    if len(counts) == 1 and sum(counts.values()) == len(column):
        return DROPPED, "constant"
    if all(isinstance(level, CodedLabel) for level in counts):
        return NOMINAL, "inferred"  # whatever its labels look like
    is_varied = len(words) > _FEW
    if is_varied and is_named_as_identifier(column.name):
        return DROPPED, "identifier"
    if _are_numbers(words):
        return NUMERIC, "inferred"
    some = list(words)[:: len(words) // _SAMPLED_WORDS + 1]
    if _are_dates(some):
        return DATE, "inferred"
    if is_varied and len(words) > sum(words.values()) / 2:
        is_prose = np.median([len(word.split()) for word in some]) >= 3
        return DROPPED, "free_text" if is_prose else "identifier"
    return NOMINAL, "inferred"


def _thinned(column: Column) -> Column:
    """Of very many levels, the rows of some. They show what all are, and are quick to read."""
    step = len(column.levels or ()) // _JUDGED_LEVELS
    if step < 2:
        return column
    # Levels are in order, so a step would keep in time with any pattern in their spelling.
    is_taken = np.random.default_rng(0).random(len(column.levels or ()) + 1) < 1 / step
    some = column.take(np.flatnonzero(is_taken[column.values] & (column.values >= 0)))
    return some if len(np.unique(some.values)) > _SAMPLED_WORDS else column


def _are_dates(words: Sequence[str]) -> bool:
    """Whether text is dates apart from stray words, which reading it will then point out."""
    strays = sum(not _DATE.fullmatch(word) for word in words)
    return not strays or (len(words) - strays > _FEW and strays <= max(2, len(words) / 20))


def _are_numbers(words: dict[str, int]) -> bool:
    """Whether text is numbers apart from stray words, which reading it will then point out."""
    if any(re.fullmatch(spelling.ZERO_PADDED, word) for word in words):
        return False
    if 2 * sum(bool(_LONG_CODE.fullmatch(word)) for word in words) > len(words):
        return False
    strays = [word for word in words if not spelling.is_number(word)]
    is_slight = sum(words[word] for word in strays) <= sum(words.values()) / 20
    return not strays or (len(words) - len(strays) > _FEW and (is_slight or len(strays) <= 2))


def _role_of_numbers(column: Column) -> tuple[str, str]:
    first = column.values[:_SAMPLED_WORDS].astype(float)
    first = first[np.isfinite(first)]
    if (first % 1).any() and np.ptp(first):
        return NUMERIC, "inferred"
    distinct, counts = (each[np.isfinite(column.tally.values)] for each in column.tally)
    distinct = distinct.astype(float)
    if 2 * len(run_starts(distinct)) <= len(distinct) > 1:  # too long to be told apart as amounts
        return (DROPPED, "identifier") if len(distinct) > _FEW else (NOMINAL, "inferred")
    if len(distinct) < 2:
        if len(distinct) and counts[0] < len(column):
            return NOMINAL, "inferred"  # a tick or a gap, which filling in would erase
        return DROPPED, "constant" if len(distinct) else "empty"
    could_be_id = len(distinct) > _FEW and (np.floor(distinct) == distinct).all()
    is_named = is_named_as_identifier(column.name)
    if could_be_id and (is_named or _is_serial(column, distinct, counts.sum())):
        return DROPPED, "identifier"
    return NUMERIC, "inferred"


def _is_serial(column: Column, distinct: Array, rows: int) -> bool:
    """Whether whole numbers are nearly all different, yet too close together to be so by chance."""
    if len(distinct) < max(0.98 * rows, 2 * _FEW):
        return False
    values = column.floats()
    values = values[np.isfinite(values)]
    room = 20 if (values[1:] >= values[:-1]).all() else 2
    return bool(distinct[-1] - distinct[0] <= room * rows)


def feature_columns(roles: Sequence[ColumnRole], rows: Array) -> list[Column]:
    """These rows of each column that is a feature."""
    return [each.column.take(rows) for each in roles if each.column is not None]


def complete_rows(roles: Sequence[ColumnRole], rows: Array) -> Array:
    """Those of `rows` in which every feature has a value."""
    columns = feature_columns(roles, rows)
    return rows[count_missing(columns) == 0] if columns else rows
