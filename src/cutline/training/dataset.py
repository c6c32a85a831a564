"""A raw table in memory, with its target as class numbers and its other named columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.labels import Labels, class_matcher, encode_binary, is_known_coding
from cutline.data.option_values import flag
from cutline.data.options import ClassOptions, InputOptions
from cutline.data.readers.arrays import interpret
from cutline.data.readers.column_names import find_column
from cutline.data.readers.opening import open_source
from cutline.data.roles import Kind
from cutline.data.validation import InputValidator, with_marks_missing
from cutline.training.features import as_floats, as_levels, level_counts, places
from cutline.training.train_options import TrainOptions


@dataclass(frozen=True)
class Dataset:
    source: str
    paths: tuple[Any, ...]
    columns: Mapping[str, Column]  # all of them, in the table's order
    reserved: Mapping[str, str]  # the target, cluster and time columns, with those roles
    rows: Array  # each row's index in the table
    target: str | None = None
    classes: tuple[Any, ...] = ()  # of two, the positive one is second
    labels: Array | None = None
    unlabelled: int = 0

    @property
    def truth(self) -> Array:
        assert self.labels is not None
        return self.labels

    def take(self, rows: Array) -> "Dataset":
        return replace(
            self,
            columns={name: column.take(rows) for name, column in self.columns.items()},
            rows=self.rows[rows],
            labels=None if self.labels is None else self.labels[rows],
        )

    def with_role(self, role: str) -> Column | None:
        return next((self.columns[n] for n, each in self.reserved.items() if each == role), None)

    def class_rows(self) -> Array:
        return np.bincount(self.truth, minlength=len(self.classes))


def read_dataset(
    source: Any, target: str | None, settings: TrainOptions, *, strict: bool
) -> Dataset:
    """Rows with no target are left out. `strict` insists on knowing the positive class."""
    given = {"target": target, "cluster": settings.cluster, "time": settings.time}
    named = {role: name for role, name in given.items() if name is not None}
    for role, name in named.items():
        if not isinstance(name, str | int):
            raise InputError(f"{flag(role)} takes a column's name, not a {type(name).__name__}.")
    with open_source(source, settings, list(named.values())) as table:
        reserved = {table.resolve(name): role for role, name in named.items()}
        if len(reserved) < len(named):
            raise InputError("The target, cluster and time must be different columns.")
        columns = {column.name: column for column in table.read_all()}
        for name in reserved.keys() - columns.keys():
            raise InputError(f"Column {name!r} holds row numbers. Name another column.")
        rows = np.arange(len(next(iter(columns.values()))))
        data = Dataset(table.name, table.paths, columns, reserved, rows)
    if (labels := data.with_role("target")) is None:
        if settings.positive is not None:
            raise InputError(
                f"{flag('positive')} names a class of {flag('target')}. Give that too."
            )
        return data
    return _labelled(data, labels, settings, strict)


def _labelled(data: Dataset, target: Column, options: ClassOptions, strict: bool) -> Dataset:
    missing = with_marks_missing(target, options.positive).missing()
    if missing is not None:
        if missing.all():
            raise InputError(f"The target column {target.name!r} is empty. Name another column.")
        data = replace(data.take(np.flatnonzero(~missing)), unlabelled=int(missing.sum()))
        target = data.columns[target.name]
    Labels(target, "target")  # refuses a column of measurements before its values are listed
    names = list(level_counts(as_levels(target)))
    if options.positive is not None or (len(names) == 2 and (strict or says_positive(names))):
        pair, (is_positive,) = encode_binary([target], options.positive, options.one_vs_rest)
        classes, labels = pair[::-1], is_positive.astype(np.intp)
    else:
        classes = tuple(sorted(names, key=lambda name: (isinstance(name, str), name)))
        labels = places(as_levels(target), classes)
    return replace(data, target=target.name, classes=classes, labels=labels)


def says_positive(classes: Sequence[Any]) -> bool:
    """Whether the classes' own names say which is positive."""
    return is_known_coding(list(map(class_matcher(classes), classes)))


def design_columns(data: Dataset, settings: TrainOptions) -> dict[str, Column]:
    """The cluster, time and cost columns by option, once it is known that none has a gap."""
    found = {}
    if (cluster := data.with_role("cluster")) is not None:
        found["cluster"] = interpret(cluster, Kind.IDENTIFIER, settings)
    if (time := data.with_role("time")) is not None:
        found["time"] = time if time.levels is None else interpret(time, Kind.DATE, settings)
    for option, cost in settings.stated_costs.items():
        if isinstance(cost, str):
            column = data.columns[resolve(cost, data)]
            values = as_floats(column, settings)
            found[option] = Column(column.name, values, locate=column.locate)
    for option, column in found.items():
        if (missing := column.missing()) is not None:
            raise InputError(
                f"Column {column.name!r}, which {flag(option)} names, has no value in "
                f"{column.locate(int(missing.argmax()))}. Fill in or delete such rows."
            )
    truth = Column("", data.truth)
    InputValidator({"label": truth, "score": truth, **found}, InputOptions(labels=(), scores=()))
    return found


def resolve(name: object, data: Dataset) -> str:
    names: Sequence[str] = list(data.columns)
    return names[find_column(name, names, data.source)]
