"""A rule's decisions for rows in memory: scores, or a mapping of columns."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array, Names
from cutline.data.columns import Column
from cutline.data.readers.arrays import check_indexes, to_column
from cutline.data.readers.foreign import library_of
from cutline.data.readers.levels import is_absent
from cutline.data.roles import Kind
from cutline.rules.decider import PREDICTED, Decider, Read
from cutline.rules.reference.scale_check import ScaleCheck
from cutline.rules.rule_columns import RuleColumns, refuse_bare_scores
from cutline.rules.rule_error_phrases import ERRORS


class Rows(NamedTuple):
    """What was passed to a rule, ready to be read."""

    columns: RuleColumns
    read: Read
    is_single: bool = False  # one row was passed, and its answer is not put in an array

    def actions(self, decider: Decider, check: ScaleCheck | None, level: int = 4) -> Array:
        """A warning comes as from `level` calls up, which is the user's own line."""
        if (outside := self.columns.outside(self.read)) is not None:
            first = self.read(self.columns.scores[0], Kind.NUMBER).locate(int(outside.argmax()))
            conditions, rows = list(self.columns.conditions), int(outside.sum())
            raise InputError(ERRORS.say("outside", conditions=conditions, rows=rows, first=first))
        scores = [self.read(name, Kind.NUMBER) for name in self.columns.scores]
        actions = decider.actions(scores, self.read)
        if check:
            check.enforce(scores, level=level + 1)
        return actions

    def shaped(self, answers: Array) -> Any:
        if not self.is_single:
            return answers
        return answers[0] if answers.ndim > 1 else answers.item(0)


_BARE = RuleColumns(["scores"], {}, {})


def is_frame(rows: object) -> bool:
    """The type is asked first, since a pandas Series has an attribute for each of its labels."""
    if type(rows) is np.ndarray or hasattr(type(rows), "to_frame"):
        return False
    return hasattr(rows, "collect_schema") or hasattr(rows, "columns")


def rows_of(decider: Decider, given: Any, score: Names | None) -> Rows:
    """Of anything but a frame."""
    if type(given) is not np.ndarray and isinstance(given, Mapping):
        return _mapped_rows(decider, given, score)
    refuse_bare_scores(decider)
    decider.rule._refuse_recalibrated(getattr(given, "name", None))
    if is_single := _is_number(given):
        given = given.reshape(1) if hasattr(given, "reshape") else [given]
    scores = to_column(given, "scores", Kind.NUMBER)
    if decider.rule.kind != "binary" and scores.values.ndim == 1:
        if len(scores) == len(decider.cuts) > 1:
            row = scores.values if scores.absent is None else scores.floats()
            scores, is_single = Column("scores", row[None]), True
        elif not len(scores):
            scores = Column("scores", np.empty((0, len(decider.cuts))))
    return Rows(_BARE, lambda *_: scores, is_single)


def read_rows(columns: RuleColumns, names: Sequence[str], held: Mapping[int, Any]) -> Rows:
    """`held` has the table's values at each of the columns' places."""
    read = {
        (name, kind): to_column(held[place], names[place], kind)
        for (name, kind), place in columns.places.items()
    }
    first, *others = read.values()
    for each in others:
        if len(each) != len(first):
            raise InputError(ERRORS.say("unequal_columns", first=first.name, other=each.name))
    if len(read) > 1 and any(each.values.ndim > 1 for each in read.values()):
        raise InputError(ERRORS.say("one_value"))
    return Rows(columns, lambda name, kind: read[name, kind])


def classes_of(decider: Decider, given: Any, score: Names | None, check: ScaleCheck | None) -> Any:
    """Of anything but a frame. A pandas Series gives a Series with the same index."""
    rows = rows_of(decider, given, score)
    actions = rows.actions(decider, check)
    if type(given) is np.ndarray or rows.is_single or not _is_series(given) or actions.ndim > 1:
        return rows.shaped(decider.named(actions))
    import pandas as pd

    if decider.names.dtype.kind == "U":  # converting each row's text would take ten times as long
        classes = pd.Series(decider.names).array.take(actions)
    else:
        classes = decider.named(actions)
    return pd.Series(classes, given.index, name=PREDICTED, copy=False)


def _mapped_rows(decider: Decider, given: Mapping[Any, Any], score: Names | None) -> Rows:
    """Columns, or one row's values. A single value among columns stands for every row."""
    names, values = list(map(str, given)), list(given.values())
    columns = RuleColumns.find(decider, names, score)
    held = {place: values[place] for place in columns.places.values()}
    several = {at: each for at, each in held.items() if not is_one_value(each)}
    check_indexes({names[at]: each for at, each in several.items()})
    size = len(next(iter(several.values()))) if several else 1
    repeated = {at: [each] * size for at, each in held.items() if at not in several}
    return read_rows(columns, names, several | repeated)._replace(is_single=not several)


def _is_series(values: object) -> bool:
    return hasattr(values, "iloc") and library_of(values) == "pandas"


def _is_number(value: object) -> bool:
    if hasattr(value, "ndim"):
        return bool(value.ndim == 0)
    return not isinstance(value, list) and (isinstance(value, Real | Decimal) or is_absent(value))


def is_one_value(value: object) -> bool:
    return isinstance(value, str | bytes) or not hasattr(value, "__len__") or _is_number(value)
