"""A raw table in memory, with its target as class numbers and its other named columns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.types import Array, Label, PathLike
from cutline.data.columns import Column
from cutline.data.labels import Labels, class_matcher, class_order, is_known_coding
from cutline.data.option_values import flag
from cutline.data.options import InputOptions
from cutline.data.outcome_words import labelled_one
from cutline.data.periods import period_starts, split_period
from cutline.data.readers.arrays import interpret
from cutline.data.readers.column_names import find_columns
from cutline.data.readers.opening import open_source
from cutline.data.readers.source import Source
from cutline.data.roles import Kind
from cutline.data.two_classes import encode_binary
from cutline.data.validation import InputValidator, with_marks_missing
from cutline.data.value_labels import as_codes
from cutline.training.features import as_numbers, level_counts, level_indexes
from cutline.training.separate_test import matched_columns, stacked
from cutline.training.time_zones import stored_zone, with_zone, without_zone
from cutline.training.train_options import TrainOptions, flag_of
from cutline.training.training_error_phrases import ERRORS


@dataclass(frozen=True)
class Dataset:
    """A table, with the options that it was read and is to be trained with."""

    settings: TrainOptions
    source: str
    paths: tuple[PathLike, ...]
    columns: Mapping[str, Column]  # all of them, in the table's order
    reserved: Mapping[
        str, str
    ]  # the roles of the target, cluster, time and weight columns, by name
    rows: Array  # each row's index in its table
    labels: Array  # each row's index in `classes`; all 0 where there is no target
    target: str | None = None
    classes: tuple[Label, ...] = ()  # of two, the positive one is second
    unlabelled: int = 0  # rows left out for having no target
    groups: Array | None = None  # from `RelatedRows`, which take in any stated clusters
    weightless: int = 0  # rows left out for a weight of 0
    period: str | None = None  # as in `date:month`
    is_file: bool = False
    # Where a separate test table follows the training table: its rows and absent columns.
    is_test: Array | None = None
    not_in_test: tuple[str, ...] = ()

    def keeping(self, is_kept: Array) -> "Dataset":
        rows = np.flatnonzero(is_kept)
        return replace(
            self,
            columns={name: column.take(rows) for name, column in self.columns.items()},
            rows=self.rows[rows],
            labels=self.labels[rows],
            is_test=None if self.is_test is None else self.is_test[rows],
        )

    def is_whole(self, rows: Array) -> bool:
        """Whether these different indexes are all the rows, in order."""
        return len(rows) == len(self.rows) and bool((rows[1:] > rows[:-1]).all())

    def resolve(self, name: object) -> str:
        """The table's own spelling of a column's name."""
        return _one_column(name, list(self.columns), self.source)

    def require_in_test(self, names: Iterable[str]) -> None:
        if absent := [repr(name) for name in names if name in self.not_in_test]:
            raise InputError(ERRORS.say("test_lacks_columns", columns=absent))

    def class_counts(self, rows: Array | slice) -> dict[Label, int]:
        """How many of these rows each class has. Empty where there is no target."""
        counts = np.bincount(self.labels[rows], minlength=len(self.classes))
        return dict(zip(self.classes, counts.tolist(), strict=False))

    @property
    def clusters(self) -> Array | None:
        """What keeps rows together in the split, the folds and the intervals, if anything does."""
        stated = self.design.get("cluster")
        return stated.values if stated and self.groups is None else self.groups

    def periods(self, rows: Array) -> Array | None:
        """These rows' times, for intervals that allow for them. One period alone says nothing."""
        if "time" not in self.design:
            return None
        times: Array = self.design["time"].values[rows]
        return times if times.min() < times.max() else None

    @lazy
    def design(self) -> dict[str, Column]:
        """The cluster, time, weight and cost columns, by option. A gap in one is refused."""
        settings, found = self.settings, {}
        by_role = {role: self.columns[name] for name, role in self.reserved.items()}
        if "cluster" in by_role:
            found["cluster"] = interpret(by_role["cluster"], Kind.IDENTIFIER, settings)
        if (time := by_role.get("time")) is not None:
            found["time"] = _times(time, self.period, settings)
        if (weights := by_role.get("weight")) is not None:
            found["weights"] = as_numbers(weights, settings)
        for option, cost in settings.stated_costs.items():
            if isinstance(cost, str):
                found[option] = as_numbers(self.columns[self.resolve(cost)], settings)
        for option, column in found.items():
            if (missing := column.missing()) is not None:
                row = column.locate(int(missing.argmax()))
                raise InputError(
                    ERRORS.say("design_gap", column=column.name, option=flag_of(option), row=row)
                )
        # Refuse now what `evaluate` would refuse later. The labels stand in for the scores.
        stand_ins = dict.fromkeys(("label", "score"), Column("", self.labels))
        by_role = {"weight" if name == "weights" else name: each for name, each in found.items()}
        InputValidator(stand_ins | by_role, InputOptions(labels=(), scores=()))
        return found


def _times(column: Column, period: str | None, settings: TrainOptions) -> Column:
    """Numbers as they are, dates as written, or the first day of each date's period."""
    column = as_codes(column)
    if column.levels is None and period is None:
        return column
    dates = interpret(without_zone(column), Kind.DATE, settings)
    if period is None or dates.missing() is not None:
        return dates
    return replace(dates, values=period_starts(dates.values, period))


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
    named = {"target": target, "cluster": settings.cluster, "time": settings.time}
    named["weight"] = settings.weights
    given = {role: name for role, name in named.items() if name is not None}
    for role, name in given.items():
        if not isinstance(name, str | int):
            option = flag_of("weights" if role == "weight" else role)
            raise InputError(ERRORS.say("not_a_name", option=option, kind=type(name).__name__))
    time, period = split_period(str(settings.time))
    wanted = [time if role == "time" else name for role, name in given.items()]
    with open_source(source, settings, wanted) as table:
        if period and settings.time not in table.columns:
            given["time"] = time
        else:
            period = None
        reserved = {_one_column(name, table.names, table.name): r for r, name in given.items()}
        if len(reserved) < len(given):
            raise InputError(ERRORS.say("same_column"))
        if needs_positive and "weight" not in given:  # describing counts rows, and may go on
            table.refuse_unstated_weights()
        columns = _read_columns(table)
        for name in reserved.keys() - columns.keys():
            raise InputError(ERRORS.say("row_numbers", column=name))
        rows = np.arange(len(next(iter(columns.values()))))
        labels = np.zeros(len(rows), np.intp)
        data = Dataset(settings, table.name, table.paths, columns, reserved, rows, labels)
    data = replace(data, period=period, is_file=bool(data.paths))
    by_role = {role: name for name, role in reserved.items()}
    if settings.test is not None:
        data = _with_test_table(data, by_role["target"])
    if "weight" in by_role:
        data = _without_zero_weights(data, by_role["weight"])
    if "target" in by_role:
        return _with_target(data, data.columns[by_role["target"]], needs_positive)
    for name in vars(settings).keys() & {"positive", "classes"}:
        raise InputError(ERRORS.say("needs_target", option=flag(name), target=flag("target")))
    return data


def _read_columns(table: Source) -> dict[str, Column]:
    return {each.name: with_zone(each, stored_zone(table, each.name)) for each in table.read_all()}


def _with_test_table(data: Dataset, target: str) -> Dataset:
    """Both tables are read with the same options."""
    with open_source(data.settings.test, data.settings, list(data.reserved)) as table:
        for path in table.paths:
            if any(path.samefile(each) for each in data.paths):
                raise InputError(ERRORS.say("test_is_training", path=path, option=flag("test")))
        test = matched_columns(data.columns, _read_columns(table))
    if target not in test or not test[target].known().any():
        raise InputError(ERRORS.say("test_unlabelled", column=target))
    rows = len(test[target])
    data = replace(
        data,
        paths=(*data.paths, *table.paths),
        columns={name: stacked(each, test.get(name), rows) for name, each in data.columns.items()},
        rows=np.r_[data.rows, np.arange(rows)],
        labels=np.zeros(len(data.rows) + rows, np.intp),
        is_test=np.repeat([False, True], [len(data.rows), rows]),
        not_in_test=tuple(name for name in data.columns if name not in test),
    )
    data.require_in_test(data.reserved)
    return data


def _without_zero_weights(data: Dataset, name: str) -> Dataset:
    is_zero = as_numbers(data.columns[name], data.settings).values == 0
    if is_zero.all():
        raise InputError(ERRORS.say("no_weight", column=name))
    return replace(data.keeping(~is_zero), weightless=int(is_zero.sum())) if is_zero.any() else data


def _with_target(data: Dataset, target: Column, needs_positive: bool) -> Dataset:
    """Leave out the rows that have no target, and number the classes of the others."""
    positive, listed = data.settings.positive, data.settings.classes or ()
    if (missing := with_marks_missing(target, positive, *listed).missing()) is not None:
        if missing.all():
            raise InputError(ERRORS.say("empty_target", column=target.name))
        data = replace(data.keeping(~missing), unlabelled=int(missing.sum()))
        target = data.columns[target.name]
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
        classes = tuple(sorted(names, key=lambda name: class_order(name, name)))
        labels = level_indexes(target, classes)
    return replace(data, target=target.name, classes=classes, labels=labels)


def says_positive(classes: Sequence[Label]) -> bool:
    """Whether the classes' own names say which is positive."""
    is_known = is_known_coding(list(map(class_matcher(classes), classes)))
    return is_known or labelled_one(classes) is not None
