"""What each column is: stated by the user, or inferred from the rows that may be learnt from."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array, Label, Names
from cutline.data.columns import Column
from cutline.data.labels import class_matcher, plain
from cutline.data.option_values import as_names, flag
from cutline.data.readers import spelling
from cutline.text.formats import listing
from cutline.training.dataset import Dataset
from cutline.training.features import (
    NOMINAL,
    NUMERIC,
    ORDINAL,
    Feature,
    as_floats,
    count_missing,
    holds_numbers,
    level_counts,
)
from cutline.training.train_options import TrainOptions

DROPPED = "dropped"
_FEW = 10  # with no more different values than this, a column is not taken for an identifier
_SAMPLED_WORDS = 200
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid|guid|key)$|^id[\W_])|[a-z](Id|ID)$|(아이디|번호)$")
_DATE = re.compile(r"(\d{4}[-/.년] ?\d\d?[-/.월] ?\d\d?|\d\d?[-/.] ?\d\d?[-/.] ?\d{4})(\D.*)?")


class ColumnRole(NamedTuple):
    name: str
    role: str  # a feature's role, "dropped", "target", "cluster" or "time"
    reason: str  # "stated", "inferred", or why the column is dropped
    feature: Feature | None = None
    column: Column | None = None  # as the feature reads it, in every row


def is_named_as_identifier(name: str) -> bool:
    return bool(_ID_NAME.search(name))


def assign_roles(data: Dataset, rows: Array) -> list[ColumnRole]:
    """The role of every column. Only `rows` are looked at to infer one."""
    settings, stated = data.settings, _stated_roles(data)
    zeros = set(_names(settings.zero_is_missing, data))
    roles = []
    for name, column in data.columns.items():
        if name in stated:
            role, reason = stated[name], "stated"
        else:
            role, reason = _inferred(column.take(rows), settings)
        if name in zeros and role not in (NUMERIC, DROPPED):
            raise InputError(
                f"{flag('zero_is_missing')} is for numeric columns, but the role of {name!r} is "
                f"{role}. Leave it out of that option."
            )
        if role in (NUMERIC, NOMINAL, ORDINAL):
            feature = Feature(name, role, _ordinal_levels(name, data), name in zeros)
            roles.append(ColumnRole(name, role, reason, feature, _read(feature, column, settings)))
        else:
            roles.append(ColumnRole(name, role, reason))
    return roles


def without_keys(roles: Sequence[ColumnRole], keys: Collection[str]) -> list[ColumnRole]:
    """The roles, with these columns dropped as identifiers unless the user stated otherwise."""
    return [
        ColumnRole(each.name, DROPPED, "identifier")
        if each.name in keys and each.reason != "stated"
        else each
        for each in roles
    ]


def _names(given: Names | None, data: Dataset) -> Iterator[str]:
    """The columns that an option names. Commas separate names, unless a column has them."""
    for text in [given] if isinstance(given, str | int) else () if given is None else given:
        for name in [text] if text in data.columns else as_names(str(text)):
            yield data.resolve(name)


def _stated_roles(data: Dataset) -> dict[str, str]:
    """The roles that the options give, by the column's name."""
    settings = data.settings
    options: dict[str, Names | None] = {
        NUMERIC: settings.numeric,
        NOMINAL: settings.nominal,
        ORDINAL: list(settings.ordinal or ()),
        DROPPED: settings.drop,
    }
    roles = dict(data.reserved)
    for role, given in options.items():
        for name in _names(given, data):
            if roles.setdefault(name, role) != role:
                raise InputError(
                    f"Column {name!r} has two roles, {roles[name]} and {role}. Give one."
                )
    return roles


def _ordinal_levels(name: str, data: Dataset) -> tuple[Label, ...]:
    for given, order in (data.settings.ordinal or {}).items():
        if name in _names([given], data):
            levels = tuple(map(plain, as_names(order))) if hasattr(order, "__iter__") else ()
            if not 2 <= len(levels) == len(set(map(class_matcher(levels), levels))):
                raise InputError(
                    f"{flag('ordinal')} needs two or more different levels for {name!r}, lowest "
                    f"first, such as --ordinal '{name}=low,middle,high'."
                )
            return levels
    return ()


def _read(feature: Feature, column: Column, settings: TrainOptions) -> Column:
    if feature.role == ORDINAL and (unseen := feature.unseen(column)):
        raise InputError(
            f"Column {feature.name!r} has {listing(sorted(map(repr, unseen)))}, which "
            f"{flag('ordinal')} does not list. Give every level, lowest first."
        )
    try:
        return feature.read(column, settings)
    except InputError as error:
        raise InputError(
            f"{error} If the column does not hold numbers, name it in {flag('nominal')} or "
            f"{flag('drop')}."
        ) from error


def _inferred(column: Column, settings: TrainOptions) -> tuple[str, str]:
    """The role that a column's values suggest, and the reason for it."""
    if holds_numbers(column):
        return _role_of_numbers(column.name, as_floats(column, settings))
    counts = level_counts(column)
    words = {str(level): rows for level, rows in counts.items()}
    words = {word: rows for word, rows in words.items() if not spelling.is_missing(word)}
    if not words:
        return DROPPED, "empty"
    if len(counts) == 1 and sum(counts.values()) == len(column):
        return DROPPED, "constant"
    is_varied = len(words) > _FEW
    if is_varied and is_named_as_identifier(column.name):
        return DROPPED, "identifier"
    if _are_numbers(words):
        return NUMERIC, "inferred"
    some = list(words)[:: len(words) // _SAMPLED_WORDS + 1]
    if all(map(_DATE.fullmatch, some)):
        return DROPPED, "date"
    if is_varied and len(words) > sum(words.values()) / 2:
        is_prose = np.median([len(word.split()) for word in some]) >= 3
        return DROPPED, "free_text" if is_prose else "identifier"
    return NOMINAL, "inferred"


def _are_numbers(words: dict[str, int]) -> bool:
    """Whether text is numbers apart from stray words, which reading it will then point out."""
    if any(re.fullmatch(spelling.ZERO_PADDED, word) for word in words):
        return False
    strays = [word for word in words if not spelling.is_number(word)]
    is_slight = sum(words[word] for word in strays) <= sum(words.values()) / 20
    return not strays or (len(words) - len(strays) > _FEW and (is_slight or len(strays) <= 2))


def _role_of_numbers(name: str, values: Array) -> tuple[str, str]:
    present = values[np.isfinite(values)]
    distinct = np.unique(present)
    if len(distinct) < 2:
        if len(distinct) and len(present) < len(values):
            return NOMINAL, "inferred"  # a tick or a gap, which filling in would erase
        return DROPPED, "constant" if len(distinct) else "empty"
    could_be_id = len(distinct) > _FEW and not (distinct % 1).any()
    if could_be_id and (is_named_as_identifier(name) or _is_serial(present, distinct)):
        return DROPPED, "identifier"
    return NUMERIC, "inferred"


def _is_serial(values: Array, distinct: Array) -> bool:
    """Whether whole numbers are nearly all different, yet too close together to be so by chance."""
    if len(distinct) < max(0.98 * len(values), 2 * _FEW):
        return False
    room = 20 if (np.diff(values) >= 0).all() else 2
    return bool(distinct[-1] - distinct[0] <= room * len(values))


def feature_columns(roles: Sequence[ColumnRole], rows: Array) -> list[Column]:
    """These rows of each column that is a feature."""
    return [each.column.take(rows) for each in roles if each.column is not None]


def complete_rows(roles: Sequence[ColumnRole], rows: Array) -> Array:
    """Those of `rows` in which every feature has a value."""
    columns = feature_columns(roles, rows)
    return rows[count_missing(columns) == 0] if columns else rows
