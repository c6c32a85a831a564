"""Reading a request's columns into memory, and checking them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.parallel import transposed
from cutline.data.columns import Column, Kind
from cutline.data.options import flag
from cutline.data.periods import period_starts, split_period
from cutline.data.readers.arrays import check_indexes, to_column
from cutline.data.readers.foreign import frame_columns
from cutline.data.request import Request, names_columns
from cutline.data.validation import SLICE_ROLE, checked, with_marks_missing

if TYPE_CHECKING:
    from cutline.data.grouping import SliceBy
    from cutline.data.readers.source import LabelTotals, Source

_NUMBER = Kind.NUMBER
KINDS = {
    "label": Kind.CATEGORY,
    "prediction": Kind.CATEGORY,
    "cluster": Kind.IDENTIFIER,
    "strata": Kind.IDENTIFIER,
    "time": Kind.TIME,
}
_ARGUMENTS = {
    "label": "labels",
    "score": "scores",
    "prediction": "predicted",
    "weight": "weights",
    "count": "counts",
}


class Inputs(NamedTuple):
    """One score column has the role "score"; several have "score:" and their names."""

    columns: Mapping[str, Column]
    slicings: "list[SliceBy]"
    facts: dict[str, Any]  # fields of the setting: dropped rows, names and source
    dropped: Mapping[str, Column]  # the same columns in the rows left out, if any were
    unfiltered: "LabelTotals | None" = None
    is_matrix: bool = False  # the scores came as the unnamed columns of one array

    def with_role(self, role: str) -> dict[str, Column]:
        start = f"{role}:"
        return {r.removeprefix(start): c for r, c in self.columns.items() if r.startswith(start)}


def score_roles(request: Request) -> dict[str, Any]:
    scores = request.scores
    if scores is None:
        return {}
    if type(scores) is np.ndarray:
        return {"score": scores}
    if isinstance(scores, Mapping):
        named = list(scores.items())
    elif request.data is not None and names_columns(scores):
        named = [(name, name) for name in scores]
    else:
        named = list(frame_columns(scores) or [(None, scores)])
    roles = {f"score:{name}": values for name, values in named}
    if len(roles) < len(named):
        raise InputError("The same score column is given twice. Name each one once.")
    if not roles:
        raise InputError("scores= is empty. Give at least one score column.")
    return roles if len(roles) > 1 else {"score": named[0][1]}


def gather(request: Request) -> Inputs:
    given = request.given | score_roles(request)
    slicings: list[SliceBy] = []
    facts: dict[str, Any] = {}
    if request.data is None and not request.by:
        if request.reading.where:
            raise InputError("where= filters the rows of data=, and none was given.")
        columns = _from_arrays(given, request)
    else:
        columns = _with_table(given, request, slicings, facts)
    scores = columns.get("score")
    is_matrix = scores is not None and scores.values.ndim == 2
    if scores is not None and is_matrix:
        del columns["score"]
        for place, values in enumerate(transposed(scores.values)):
            columns[f"score:{place}"] = replace(scores, name=f"scores[:, {place}]", values=values)
    if columns["label"].levels and not request.options.one_vs_rest and request.classes is None:
        columns["label"] = with_marks_missing(columns["label"], request.options.positive)
    if "time" in columns:
        columns["time"] = _as_periods(columns["time"], None)
    kept, dropped = checked(columns, request.options.drop_missing)
    facts["dropped"] = len(dropped["label"]) if dropped else 0
    return Inputs(kept, slicings, facts, dropped, facts.pop("unfiltered", None), is_matrix)


def _as_periods(times: Column, period: str | None) -> Column:
    """Dates as numbered periods: days by default, or moments where they span under a week."""
    dates, missing = times.values, times.missing()
    if dates.dtype.kind != "M":
        return times
    known = dates if missing is None else dates[~missing]
    if not len(known) or (period is None and np.ptp(known) < np.timedelta64(7, "D")):
        return replace(times, values=dates.view(np.int64), absent=missing)
    filled = dates if missing is None else np.where(missing, known[0], dates)
    return replace(times, values=period_starts(filled, period or "day"), absent=missing)


def _from_arrays(given: Mapping[str, Any], request: Request) -> dict[str, Column]:
    columns, has_series = {}, False
    for role, values in given.items():
        name = _ARGUMENTS.get(role) or role.partition(":")[2] or role
        if type(values) is not np.ndarray:
            has_series = True
            if role in _ARGUMENTS and isinstance(own := getattr(values, "name", None), str):
                name = own or name
        columns[role] = column = to_column(values, name, KINDS.get(role, _NUMBER), request.reading)
        if column.values.ndim != 1 and role != "score":
            raise InputError(
                f"{name} must have one value for each row, not {column.values.shape[1]}."
            )
    if has_series:
        check_indexes({columns[role].name: values for role, values in given.items()})
    return columns


def slicing_of(text: str, names: tuple[str, ...]) -> "SliceBy":
    """A column whose own name looks like `age:q4` is taken as it is."""
    from cutline.data.grouping import SliceBy

    return SliceBy(text) if text in names else SliceBy.parse(text)


def _with_table(
    given: dict[str, Any], request: Request, slicings: "list[SliceBy]", facts: dict[str, Any]
) -> dict[str, Column]:
    from cutline.data.readers.opening import open_source

    has_data = request.data is not None
    named = {role: value for role, value in given.items() if has_data and isinstance(value, str)}
    arrays = {role: value for role, value in given.items() if role not in named}
    columns = _from_arrays(arrays, request)
    slicings += [slicing_of(text, ()) for text in request.by]
    if has_data:
        by_name = [
            s.column
            for s, v in zip(slicings, request.by.values(), strict=True)
            if isinstance(v, str)
        ]
        with open_source(request.data, request.reading, [*column_names(named), *by_name]) as table:
            for role in (r for r in ("cluster", "time", "strata") if names_columns(given.get(r))):
                if set(given[role]) <= set(table.columns):
                    raise InputError(
                        f"{flag(role)} takes one column's name. Join several into one."
                    )
            slicings[:] = [slicing_of(text, table.columns) for text in request.by]
            facts["unfiltered"] = unfiltered_totals(table, request)
            columns |= _read(table, named, request, slicings)
            facts.update(source=table.name, paths=tuple(getattr(table, "paths", ())))
        facts["columns"] = {role: columns[role].name for role in named}
    for place, (spec, values) in enumerate(zip(slicings, request.by.values(), strict=True)):
        if (role := f"{SLICE_ROLE}:{place}") not in columns:
            columns[role] = to_column(values, spec.column, spec.kind, request.reading)
            arrays[spec.column] = values
    check_indexes({"data": request.data, **arrays})
    return {role: columns[role] for role in (*given, *columns)}


def _read(
    table: "Source", named: Mapping[str, str], request: Request, slicings: "list[SliceBy]"
) -> dict[str, Column]:
    wanted = {role: (name, KINDS.get(role, _NUMBER)) for role, name in named.items()}
    for place, (spec, values) in enumerate(zip(slicings, request.by.values(), strict=True)):
        if isinstance(values, str):
            wanted[f"{SLICE_ROLE}:{place}"] = spec.column, spec.kind
    period = None
    if "time" in named and named["time"] not in table.columns:
        name, period = split_period(named["time"])
        wanted["time"] = name, Kind.DATE if period else Kind.TIME
    columns = dict(zip(wanted, table.read(list(wanted.values())) if wanted else (), strict=True))
    if period:
        columns["time"] = _as_periods(columns["time"], period)
    return columns


def unfiltered_totals(table: "Source", request: Request) -> "LabelTotals | None":
    """Only where a prevalence could be that of more rows than the filter keeps."""
    options = request.options
    if not request.reading.where or options.prevalence is None or options.prevalence_of == "kept":
        return None
    label, weight, count = map(request.given.get, ("label", "weight", "count"))
    unsure = f"Say that it is the kept rows' with {flag('prevalence_of')} kept"
    if not all(isinstance(each, str | None) for each in (label, weight, count)):
        raise InputError(
            f"Beside where=, a prevalence is checked against the whole table's labels. {unsure}, "
            "or give the labels and weights as column names."
        )
    try:
        return table.unfiltered_totals(str(label), weight, count)
    except InputError as error:
        raise InputError(
            f"{error} All rows were read to tell whose prevalence is meant. {unsure}."
        ) from error


def column_names(given: Mapping[str, Any]) -> list[str]:
    """The names of the columns among these roles' values."""
    return [
        split_period(name)[0] if role == "time" else name
        for role, name in given.items()
        if isinstance(name, str)
    ]
