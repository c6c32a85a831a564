"""Reading the columns that a call names into memory, and checking them."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.parallel import transposed
from cutline.common.types import Array, OnDisk, PathLike
from cutline.data.arguments import column_names, given_columns, slice_columns
from cutline.data.columns import Column
from cutline.data.cross_validation import (
    CLUE,
    FOLD,
    CrossValidation,
    clue_columns,
    cross_validation,
    find_repeats,
    with_design,
)
from cutline.data.design import REPEAT
from cutline.data.grouping import Grouping, RowGrouping, SliceBy
from cutline.data.input_error_phrases import ERRORS
from cutline.data.label_columns import OPTION_OF, LabelColumns, label_columns, with_columns_apart
from cutline.data.option_values import flag
from cutline.data.options import OPTION_OF_ROLE, ROLES, InputOptions, kind_of
from cutline.data.periods import MOMENT, own_period, period_starts, split_period
from cutline.data.readers.arrays import check_indexes, to_column
from cutline.data.readers.column_names import names_columns
from cutline.data.readers.opening import open_source
from cutline.data.readers.source import LabelTotals, Source, refuse_no_header
from cutline.data.roles import SLICE_ROLE, Kind
from cutline.data.validation import InputValidator


class Origin(NamedTuple):
    """Where the rows came from."""

    columns: Mapping[str, str] = {}  # each role's column name
    name: str | None = None
    paths: tuple[PathLike, ...] = ()  # the files that were read, which no output may replace
    has_converted_scores: bool = False  # so the score column is not in the table as it stands
    context: Mapping[str, Any] = {}  # the options that a rule remembers, by name
    ranged: tuple[str, ...] = ()  # the columns that are sliced into bands or periods
    cost_of_label: str | None = None  # a column of costs that gives the label away
    period: str | None = None  # what dates in the time column were grouped by
    where: tuple[str, ...] = ()  # the conditions, each with any value labels of its column
    cross_validation: CrossValidation | None = None


_TableFacts = tuple[Origin, Sequence[SliceBy], LabelTotals | None]  # as in `Inputs`


def _no_table() -> _TableFacts:
    """Each reading has an origin of its own, which tells its slices from those of another."""
    return Origin(), (), None


class Inputs(NamedTuple):
    columns: Mapping[str, Column]  # by role
    dropped: Mapping[str, Column]  # the same columns in the rows left out, if any were
    origin: Origin = Origin()
    slicings: Sequence[SliceBy] = ()
    unfiltered: LabelTotals | None = None
    is_matrix: bool = False  # the scores came as the unnamed columns of one array
    labels: Sequence[LabelColumns] = ()  # where each row has several
    has_label: Array | None = None  # set where some rows have none; what they hold means nothing
    is_condensed: bool = False  # an engine counted those rows, so the counts may be its own

    def with_role(self, role: str) -> dict[str, Column]:
        start = f"{role}:"
        return {r.removeprefix(start): c for r, c in self.columns.items() if r.startswith(start)}

    def of_model(self, name: str) -> "Inputs":
        """With only this one of several score columns."""

        def narrowed(by_role: Mapping[str, Any]) -> dict[str, Any]:
            others = {role: each for role, each in by_role.items() if not role.startswith("score:")}
            return others | {"score": by_role[f"score:{name}"]} if by_role else {}

        columns, origin = narrowed(self.columns), self.origin
        if origin.name:
            origin = origin._replace(
                columns=narrowed({**origin.columns, f"score:{name}": columns["score"].name})
            )
        dropped = narrowed(self.dropped)
        return self._replace(columns=columns, dropped=dropped, origin=origin, is_matrix=False)

    def of_label(self, place: int) -> "Inputs":
        """With only this one of several labels, and its scores and predictions."""

        def narrowed(by_role: Mapping[str, Any]) -> dict[str, Any]:
            own = {
                role: by_role[key] for role in OPTION_OF if (key := f"{role}:{place}") in by_role
            }
            return own | {role: by_role[role] for role in ROLES if role in by_role}

        origin = self.origin._replace(columns=narrowed(self.origin.columns))
        return Inputs(narrowed(self.columns), narrowed(self.dropped), origin)

    def grouping(self) -> Grouping | None:
        if not self.slicings:
            return None
        counts, columns = self.columns.get("count"), list(self.with_role(SLICE_ROLE).values())
        grouping = RowGrouping(self.slicings, columns, None if counts is None else counts.values)
        if self.dropped:
            theirs = list(self._replace(columns=self.dropped).with_role(SLICE_ROLE).values())
            grouping.note_dropped(self.slicings, lambda by: RowGrouping(by, theirs, None))
        return grouping


def gather(options: InputOptions) -> Inputs:
    options = with_columns_apart(options)
    if options.data is None and options.where:
        raise InputError(ERRORS.say("where_without_data"))
    if options.data is None:
        refuse_no_header(options, "arrays")
    if options.data is None and options.by is None:
        labels = label_columns(options)
        columns, rest = _from_arrays(given_columns(options), options, labels), _no_table()
    elif options.data is None:
        labels = label_columns(options)
        columns, rest = _with_table(None, options, labels)
    else:
        with open_source(options.data, options, column_names(options)) as table:
            labels = label_columns(options, table.columns)
            columns, rest = _with_table(table, options, labels)
    scores = columns.get("score")
    is_matrix = scores is not None and scores.values.ndim == 2
    if scores is not None and is_matrix:
        del columns["score"]
        for place, values in enumerate(transposed(scores.values, copy=True)):
            columns[f"score:{place}"] = replace(scores, name=f"scores[:, {place}]", values=values)
    if options.data is not None:
        columns = _in_one_place(columns)
    if "time" in columns:
        period = _period_of(columns["time"], options.time)
        columns["time"] = _as_periods(columns["time"], period)
        rest = rest[0]._replace(period=period), rest[1], rest[2]
    clues = [columns.pop(role) for role in list(columns) if role.startswith(CLUE)]
    validator = InputValidator(columns, options)
    found = None if options.repeat is False else find_repeats(columns, clues)
    kept, is_stated = validator.kept, FOLD in columns or REPEAT in columns
    if found:
        validator = InputValidator(with_design(columns, found), options)
    if found or is_stated:
        kept, facts = cross_validation(validator.kept, found, is_stated)
        rest = rest[0]._replace(cross_validation=facts), rest[1], rest[2]
    several = [each._replace(by_role={}) for each in labels] if len(labels) > 1 else ()
    return Inputs(kept, validator.dropped, *rest, is_matrix, several, validator.has_label)


def _in_one_place(columns: dict[str, Column]) -> dict[str, Column]:
    """Arrays that came beside a table on disk are copied there."""
    first = next((c.values for c in columns.values() if isinstance(c.values, OnDisk)), None)

    def moved(values: Any) -> Any:
        return (
            first.beside(values).stored()
            if first is not None and type(values) is np.ndarray
            else values
        )

    if first is None:
        return columns
    return {
        r: replace(c, values=moved(c.values), absent=moved(c.absent)) for r, c in columns.items()
    }


def _period_of(times: Column, stated: object) -> str | None:
    """The named one, or the dates' own. Else days, or moments if they span under a week."""
    if times.values.dtype.kind != "M":
        is_named = isinstance(stated, str) and stated != times.name
        return split_period(str(stated))[1] if is_named else None
    if own := own_period(times):
        return own
    known = times.values[times.known()]
    return "day" if len(known) and np.ptp(known) >= np.timedelta64(7, "D") else MOMENT


def _as_periods(times: Column, period: str | None) -> Column:
    """Dates as numbered periods."""
    dates, missing = times.values, times.missing()
    if dates.dtype.kind != "M":
        return times
    known = dates if missing is None else dates[~missing]
    if not len(known) or period in (None, MOMENT):
        return replace(times, values=dates.view(np.int64), absent=missing)
    filled = dates if missing is None else np.where(missing, known[0], dates)
    return replace(times, values=period_starts(filled, str(period)), absent=missing)


def _from_arrays(
    given: Mapping[str, Any], options: InputOptions, labels: Sequence[LabelColumns]
) -> dict[str, Column]:
    columns, has_series = {}, False
    for role, values in given.items():
        name = "scores" if role == "score" else OPTION_OF_ROLE.get(role) or role.partition(":")[2]
        if len(labels) > 1 and ":" in role:
            name = f"{OPTION_OF[role.partition(':')[0]]}[{labels[int(name)].name!r}]"
        if type(values) is not np.ndarray:
            has_series = True
            if ":" not in role and isinstance(own := getattr(values, "name", None), str):
                name = own or name
        columns[role] = column = to_column(values, name, kind_of(role), options)
        if column.values.ndim != 1 and role != "score":
            raise InputError(
                ERRORS.say("several_values_a_row", name=name, width=column.values.shape[1])
            )
    if has_series:
        check_indexes({columns[role].name: values for role, values in given.items()})
    return columns


def _with_table(
    table: Source | None, options: InputOptions, labels: Sequence[LabelColumns]
) -> tuple[dict[str, Column], _TableFacts]:
    given, by = given_columns(options, table.columns if table else ()), slice_columns(options)
    named = {role: value for role, value in given.items() if table and isinstance(value, str)}
    arrays = {role: value for role, value in given.items() if role not in named}
    columns, (origin, _, unfiltered) = _from_arrays(arrays, options, labels), _no_table()
    slicings = [SliceBy.parse(text) for text in by]
    if table:
        if not table.is_ordered and (
            arrays or not all(isinstance(each, str) for each in by.values())
        ):
            raise InputError(ERRORS.say("unordered_relation"))
        for role, names in arrays.items():
            is_grouping = role in ROLES and ROLES[role].is_grouping
            if is_grouping and names_columns(names) and set(names) <= set(table.columns):
                raise InputError(ERRORS.say("one_column_only", option=flag(role)))
        _refuse_audit_labels(table, named, given)
        if given.keys().isdisjoint(("weight", "count")):
            table.refuse_unstated_weights()
        slicings = [SliceBy.parse(text, table.columns) for text in by]
        unfiltered = unfiltered_totals(table, options)
        clues = {} if options.repeat is False else clue_columns(table.columns, given)
        columns |= _read(table, named, list(zip(slicings, by.values(), strict=True)), clues)
        origin = Origin({role: columns[role].name for role in named}, table.name, table.paths)
        origin = origin._replace(where=table.coded_conditions())
    for place, (spec, values) in enumerate(zip(slicings, by.values(), strict=True)):
        if (role := f"{SLICE_ROLE}:{place}") not in columns:
            columns[role] = to_column(values, spec.column, spec.kind, options)
            arrays[spec.column] = values
    check_indexes({"data": options.data, **arrays})
    return {role: columns[role] for role in (*given, *columns)}, (origin, slicings, unfiltered)


def _refuse_audit_labels(table: Source, named: Mapping[str, str], roles: Container[str]) -> None:
    """An audit's labels.csv holds rows that were picked by score, and looks like a test set."""
    is_weighted = "weight" in roles or "count" in roles
    is_of_audit = table.columns[:3] == ("audit_id", "label", "round")
    if is_of_audit and "label" in named and not is_weighted:
        raise InputError(ERRORS.say("audit_labels", name=table.name))


def _read(
    table: Source,
    named: Mapping[str, str],
    by: Sequence[tuple[SliceBy, object]],
    clues: Mapping[str, Kind],
) -> dict[str, Column]:
    wanted = {role: (name, kind_of(role)) for role, name in named.items()}
    for place, (spec, values) in enumerate(by):
        if isinstance(values, str):
            wanted[f"{SLICE_ROLE}:{place}"] = spec.column, spec.kind
    period = None
    if "time" in named and named["time"] not in table.columns:
        name, period = split_period(named["time"])
        wanted["time"] = name, Kind.DATE if period else Kind.TIME
    wanted |= {f"{CLUE}:{name}": (name, kind) for name, kind in clues.items()}
    try:
        found = table.read(list(wanted.values())) if wanted else []
    except InputError:
        if not clues:
            raise
        return _read(table, named, by, {})  # nobody asked for those, so they must not be in the way
    columns = dict(zip(wanted, found, strict=True))
    if period:
        columns["time"] = _as_periods(columns["time"], period)
    return columns


def unfiltered_totals(table: Source, options: InputOptions) -> LabelTotals | None:
    """Only where a prevalence could be that of more rows than the filter keeps."""
    if not options.where or options.prevalence is None or options.prevalence_of == "kept":
        return None
    if len(label_columns(options, table.columns)) > 1:
        return None  # and the prevalence is refused
    if options.partly_labelled:
        raise InputError(ERRORS.say("prevalence_of_unlabelled"))
    label, weight, count = map(given_columns(options).get, ("label", "weight", "count"))
    if not all(isinstance(each, str | None) for each in (label, weight, count)):
        raise InputError(ERRORS.say("prevalence_needs_names"))
    try:
        return table.unfiltered_totals(str(label), weight, count)
    except InputError as error:
        raise InputError(ERRORS.say("prevalence_read_all", error=error)) from error
