"""A raw table in memory, with its target as class numbers and its other named columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.types import Array, Label, PathLike
from cutline.data.columns import Column
from cutline.data.labels import Labels, class_matcher, is_known_coding
from cutline.data.option_values import flag
from cutline.data.options import InputOptions
from cutline.data.readers.arrays import interpret
from cutline.data.readers.column_names import find_columns
from cutline.data.readers.opening import open_source
from cutline.data.roles import Kind
from cutline.data.two_classes import encode_binary
from cutline.data.validation import InputValidator, with_marks_missing
from cutline.training.features import as_floats, level_counts, level_indexes
from cutline.training.time_zones import stored_zone, with_zone, without_zone
from cutline.training.train_options import TrainOptions
from cutline.training.training_error_phrases import ERRORS


@dataclass(frozen=True)
class Dataset:
    """A table, with the options that it was read and is to be trained with."""

    settings: TrainOptions
    source: str
    paths: tuple[PathLike, ...]
    columns: Mapping[str, Column]  # all of them, in the table's order
    reserved: Mapping[str, str]  # the roles of the target, cluster and time columns, by name
    rows: Array  # each row's index in the table
    labels: Array  # each row's index in `classes`; all 0 where there is no target
    target: str | None = None
    classes: tuple[Label, ...] = ()  # of two, the positive one is second
    unlabelled: int = 0  # rows left out for having no target
    groups: Array | None = None  # from `RelatedRows`, which take in any stated clusters

    def resolve(self, name: object) -> str:
        """The table's own spelling of a column's name."""
        return _one_column(name, list(self.columns), self.source)

    def class_counts(self, rows: Array | slice) -> dict[Label, int]:
        """How many of these rows each class has. Empty where there is no target."""
        counts = np.bincount(self.labels[rows], minlength=len(self.classes))
        return dict(zip(self.classes, counts.tolist(), strict=False))

    @property
    def clusters(self) -> Array | None:
        """What keeps rows together in the split, the folds and the intervals, if anything does."""
        stated = self.design.get("cluster")
        return stated.values if stated and self.groups is None else self.groups

    @lazy
    def design(self) -> dict[str, Column]:
        """The cluster, time and cost columns, by option. A missing value in one is refused."""
        settings, found = self.settings, {}
        by_role = {role: self.columns[name] for name, role in self.reserved.items()}
        if "cluster" in by_role:
            found["cluster"] = interpret(by_role["cluster"], Kind.IDENTIFIER, settings)
        if (time := by_role.get("time")) is not None:
            found["time"] = time if time.levels is None else _moments(time, settings)
        for option, cost in settings.stated_costs.items():
            if isinstance(cost, str):
                column = self.columns[self.resolve(cost)]
                values = as_floats(column, settings)
                found[option] = Column(column.name, values, locate=column.locate)
        for option, column in found.items():
            if (missing := column.missing()) is not None:
                row = column.locate(int(missing.argmax()))
                raise InputError(
                    ERRORS.say("design_gap", column=column.name, option=flag(option), row=row)
                )
        # Refuse now what `evaluate` would refuse later. The labels stand in for the scores.
        stand_ins = dict.fromkeys(("label", "score"), Column("", self.labels))
        InputValidator(stand_ins | found, InputOptions(labels=(), scores=()))
        return found


def _moments(dates: Column, settings: TrainOptions) -> Column:
    return interpret(without_zone(dates), Kind.DATE, settings)


def _one_column(name: object, names: Sequence[str], table: str) -> str:
    """A pattern will do, if it matches one column only."""
    first, *others = found = [names[position] for position in find_columns(name, names, table)]
    if others:
        raise InputError(ERRORS.say("several_matches", pattern=name, columns=map(repr, found)))
    return first


def read_dataset(
    source: object, target: str | None, settings: TrainOptions, *, needs_positive: bool
) -> Dataset:
    """Read every column. With `needs_positive`, one of two classes must be known as positive."""
    given = {"target": target, "cluster": settings.cluster, "time": settings.time}
    named = {role: name for role, name in given.items() if name is not None}
    for role, name in named.items():
        if not isinstance(name, str | int):
            raise InputError(ERRORS.say("not_a_name", option=flag(role), kind=type(name).__name__))
    with open_source(source, settings, list(named.values())) as table:
        reserved = {
            _one_column(name, table.names, table.name): role for role, name in named.items()
        }
        if len(reserved) < len(named):
            raise InputError(ERRORS.say("same_column"))
        columns = {c.name: with_zone(c, stored_zone(table, c.name)) for c in table.read_all()}
        for name in reserved.keys() - columns.keys():
            raise InputError(ERRORS.say("row_numbers", column=name))
        rows = np.arange(len(next(iter(columns.values()))))
        labels = np.zeros_like(rows)
        data = Dataset(settings, table.name, table.paths, columns, reserved, rows, labels)
    for name, role in reserved.items():
        if role == "target":
            return _with_target(data, columns[name], needs_positive)
    for name in vars(settings).keys() & {"positive", "classes"}:
        raise InputError(ERRORS.say("needs_target", option=flag(name), target=flag("target")))
    return data


def _with_target(data: Dataset, target: Column, needs_positive: bool) -> Dataset:
    """Leave out the rows that have no target, and number the classes of the others."""
    positive, listed = data.settings.positive, data.settings.classes or ()
    if (missing := with_marks_missing(target, positive, *listed).missing()) is not None:
        if missing.all():
            raise InputError(ERRORS.say("empty_target", column=target.name))
        rows = np.flatnonzero(~missing)
        columns = {name: column.take(rows) for name, column in data.columns.items()}
        data = replace(data, columns=columns, rows=rows, unlabelled=int(missing.sum()))
        target = columns[target.name]
    Labels(target, "target")  # refuses a column of measurements before its values are listed
    names = list(level_counts(target))
    key = class_matcher([*names, *listed])
    if listed and set(map(key, names)) != set(map(key, listed)):
        raise InputError(
            ERRORS.say(
                "wrong_classes",
                option=flag("classes"),
                column=target.name,
                classes=map(repr, names),
            )
        )
    if positive is not None or (len(names) == 2 and (needs_positive or says_positive(names))):
        pair, (is_positive,) = encode_binary(target, positive, data.settings.one_vs_rest)
        classes, labels = tuple(reversed(pair)), is_positive.astype(np.intp)
    else:
        classes = tuple(sorted(names, key=lambda name: (isinstance(name, str), name)))
        labels = level_indexes(target, classes)
    return replace(data, target=target.name, classes=classes, labels=labels)


def says_positive(classes: Sequence[Label]) -> bool:
    """Whether the classes' own names say which is positive."""
    return is_known_coding(list(map(class_matcher(classes), classes)))
