"""Counting a log in DuckDB or Spark: one query groups the rows, and only the groups come back."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import narwhals as nw
import numpy as np

from cutline.analyses.monitor.log.log_amounts import row_sums
from cutline.analyses.monitor.log.log_cells import BLANK, OUTSIDE, SIZE, LogCells, finite_extremes
from cutline.analyses.monitor.log.log_counts import EVERY_CLASS, UNLABELLED, LogCounts, ScoreSample
from cutline.analyses.monitor.log.log_outcomes import (
    outcomes_of_answers,
    stated_answers,
    true_classes,
)
from cutline.analyses.monitor.log.log_plan import GROUP, PREDICTION, TIME, LogPlan
from cutline.analyses.monitor.log.log_queries import LogQuery, field_of
from cutline.analyses.monitor.log.log_sampling import needs_sample, sampled_rows
from cutline.data.columns import Column
from cutline.data.options import COST_OPTIONS, ROLES
from cutline.data.readers.arrays import as_stored, interpret, to_column
from cutline.data.readers.levels import as_integers
from cutline.data.roles import SLICE_ROLE, Kind
from cutline.data.slice_bands import stated_edges
from cutline.data.validation import FAULTS, SIZE_ROLES, no_rows
from cutline.ranking.confusion import FLAG, PASS, REVIEW
from cutline.ranking.engines.expressions import where
from cutline.rules.decider import UNDECIDED
from cutline.rules.reference.reference import Reference
from cutline.rules.reference.reference_bins import BinLocator, far_limits, is_far
from cutline.rules.rule_sql import RuleQuery
from cutline.rules.sql_dialects import SPARK
from cutline.text.language import current_language
from cutline.text.term_phrases import term_in

_DECIDED = ("output", "score", "action", "step", "predicted", "label")
_DRAWN = "drawn"
_CHECKED, _ORIGIN = "checked", "origin"  # with classes: the score that shows the scale, and whose


def counted_in_engine(plan: LogPlan, reference: Reference, log: LogQuery) -> LogCounts:
    locators = [BinLocator(reference, plan.rule, place) for place in range(plan.outputs)]
    decided = _decided(plan, reference, log, locators)
    found = log.collect(_grouped(plan, reference, log, decided))
    if not len(found):
        raise no_rows()
    cells = LogCells(plan, reference, _as_columns(plan, log, found))
    rule, columns = plan.rule, cells.columns
    outputs, actions, steps = (columns[name].values for name in ("output", "action", "step"))
    streams = rule._decider.places(columns[GROUP]) if rule.per else None
    outcomes = np.full(cells.size, UNLABELLED)
    if PREDICTION in columns:
        streams, actions = stated_answers(columns[PREDICTION], actions, plan)
    elif rule.kind == "classes":
        streams = columns["predicted"].values
    bins = np.zeros(cells.size, np.intp)
    order = outputs.argsort(kind="stable")
    parts = np.split(order, outputs[order].searchsorted(np.arange(1, plan.outputs)))
    for locator, own in zip(locators, parts, strict=True):
        theirs = None if streams is None else streams[own]
        bins[own] = locator.places[locator.bins(theirs, actions[own], steps[own])]
        if len(own) and (name := log.names.get(f"label:{outputs[own[0]]}")) is not None:
            outcomes[own] = true_classes(replace(columns["label"].take(own), name=name), plan)
    if rule.kind == "classes" and streams is not None and "label" in columns:
        outcomes = outcomes_of_answers(outcomes, streams)
    sums = {n.removeprefix("sum_"): c.floats() for n, c in columns.items() if n.startswith("sum_")}
    cells.add(
        lambda block: (bins[block], outcomes[block], {n: v[block] for n, v in sums.items()}),
        np.arange(len(reference) + plan.outputs),
    )
    ranged = (role for role in ("score", *COST_OPTIONS) if f"{role}_low" in columns)
    counts = cells.counts(
        {r: finite_extremes([columns[f"{r}_low"], columns[f"{r}_high"]]) for r in ranged},
        cells.step([columns["score_low"], columns["score_high"]]),
    )
    if not needs_sample(counts):
        return counts
    rate = sampled_rows(plan.outputs) / columns[SIZE].values.sum()
    return replace(counts, sample=_sample(plan, reference, log, decided, rate))


def _sample(
    plan: LogPlan, reference: Reference, log: LogQuery, rows: Any, rate: float
) -> ScoreSample:
    """The same groups again, so that periods and slices match, with the drawn scores apart."""
    chance = "rand(0)" if log.dialect is SPARK else "random()"
    score = _CHECKED if _CHECKED in rows.columns else "score"
    drawn = log.select(rows, ["*", f"CASE WHEN {chance} < {rate:e} THEN {score} END AS {_DRAWN}"])
    found = log.collect(_grouped(plan, reference, log, drawn))
    cells = LogCells(plan, reference, _as_columns(plan, log, found))
    rule, columns = plan.rule, cells.columns
    streams = columns[_ORIGIN if rule.kind == "classes" else "output"].values
    if rule.per:
        streams = rule._decider.places(columns[GROUP])
    scores, sizes = columns[_DRAWN].floats(), columns["sum_rows"].values
    return cells.sample(np.arange(cells.size), streams, scores, sizes)


def _decided(
    plan: LogPlan, reference: Reference, log: LogQuery, locators: Sequence[BinLocator]
) -> Any:
    """A row for each row and label, with `_DECIDED` in place of its scores and labels."""
    rule, dialect = plan.rule, log.dialect
    scores = list(map(field_of, plan.roles("score")))
    label_roles = (f"label:{place}" for place in range(plan.outputs))
    labels = [field_of(role) if role in plan.wanted else "NULL" for role in label_roles]
    others = {
        name: field_of(plan.role_of(name, kind)) for name, kind in rule._decider.other_columns
    }
    query = RuleQuery(rule._decider, dialect, others.__getitem__)
    numbers, predicted, types = (
        list(map(dialect.as_double, scores)),
        "0",
        [log.type_of(s) for s in scores],
    )
    checks = []
    if rule.kind == "classes":
        cases = query.cases(scores, [*[str(FLAG)] * len(scores), str(REVIEW)])
        top = dialect.greatest(numbers)
        whose = " ".join(f"WHEN {each} THEN {at}" for at, each in enumerate(numbers))
        predicted, checked = f"CASE {top} {whose} ELSE 0 END", top
        bottom = f"-{dialect.greatest([f'-{each}' for each in numbers])}"
        low, high = map(dialect.double, far_limits(reference))
        if reference.is_probability:  # the highest score may hide one that is far below 0
            checked = f"CASE WHEN {bottom} < {low} AND {top} > 0 THEN {bottom} ELSE {top} END"
        are_far = " AND ".join(f"{each} NOT BETWEEN {low} AND {high}" for each in numbers)
        origin = f"CASE ({checked}) {whose} ELSE 0 END"
        are_known = " AND ".join(f"{each} IS NOT NULL" for each in scores)
        checks = [
            f"CASE WHEN {are_known} THEN {checked} END AS {_CHECKED}",
            f"CASE WHEN {are_far} THEN {EVERY_CLASS} ELSE {origin} END AS {_ORIGIN}",
        ]
        numbers = [f"CASE WHEN {are_known} THEN {top} END"]
        types = [np.result_type(*types)]
    else:
        cases = query.cases(scores, list(map(str, (FLAG, PASS, REVIEW))))
    if len(labels) > 1:  # they share a column, whatever their types
        labels = list(map(dialect.as_text, labels))
    rows = [
        [
            str(place),
            number,
            f"coalesce({case}, {UNDECIDED})",
            _step(log, number, rule._decider.scale(dtype), locator),
            predicted,
            labels[place] if plan.roles("label") else "0",
        ]
        for place, (number, case, dtype, locator) in enumerate(
            zip(numbers, cases, types, locators, strict=True)
        )
    ]
    tests = [
        RuleQuery(rule._decider, dialect, lambda _, role=role: field_of(role)).fails(each)  # type: ignore[misc]
        for each, role in zip(plan.conditions, plan.roles("condition"), strict=True)
    ]
    gaps = [f"{field_of(r)} IS NULL" for r in (TIME, *plan.roles("score"), *plan.roles("label"))]
    kept = [
        *(
            name
            for name in log.frame.columns
            if not name.startswith(("score", "label", "condition"))
        ),
        f"coalesce({' OR '.join(f'({each})' for each in tests) or 'false'}, false) AS {OUTSIDE}",
        f"{' AND '.join(gaps) if TIME in plan.wanted else 'false'} AS {BLANK}",
    ]
    if len(rows) == 1:
        added = [f"{sql} AS {name}" for sql, name in zip(rows[0], _DECIDED, strict=True)]
    elif dialect is SPARK:
        every = ", ".join(each for row in rows for each in row)
        added = [f"stack({len(rows)}, {every}) AS ({', '.join(_DECIDED)})"]
    else:
        by_name = zip(_DECIDED, zip(*rows, strict=True), strict=True)
        added = [f"unnest([{', '.join(each)}]) AS {name}" for name, each in by_name]
    return log.select(log.frame, [*kept, *added, *checks])


def _step(log: LogQuery, number: str, scale: Any, locator: BinLocator) -> str:
    """`BinLocator.steps`, as a binary search. The edges are in the scores' own type."""
    edges = scale.scores(scale.edges(locator.edges)[0]).tolist()
    reaches = "<=" if scale.lower_is_positive else ">="

    def among(first: int, stop: int) -> str:
        if first == stop:
            return str(first)
        middle = (first + stop) // 2
        test = f"{number} {reaches} {log.dialect.double(float(edges[middle]))}"
        return f"CASE WHEN {test} THEN {among(middle + 1, stop)} ELSE {among(first, middle)} END"

    return among(0, len(edges))


def _grouped(plan: LogPlan, reference: Reference, log: LogQuery, rows: Any) -> Any:
    frame = nw.from_native(rows)
    numbers = {
        role: nw.col(field_of(role)).cast(nw.Float64)
        for role in (*SIZE_ROLES, *COST_OPTIONS)
        if role in plan.wanted
    }
    score = nw.col("score")
    sums = row_sums(where, plan, reference, numbers, score, nw.col("action"))
    sums = {"rows": nw.lit(1.0).cast(nw.Float64)} | sums
    if reference.size:
        checked = nw.col(_CHECKED) if _CHECKED in rows.columns else score
        sums["far"] = where(is_far(checked, reference), sums["rows"], 0.0)
    keys = {n: nw.col(n) for n in (*_DECIDED, OUTSIDE, BLANK) if n != "score"}
    if _DRAWN in rows.columns:
        keys |= {name: nw.col(name) for name in (_DRAWN, _ORIGIN) if name in rows.columns}
    keys |= {
        field_of(r): nw.col(field_of(r)) for r in (TIME, GROUP, PREDICTION) if r in plan.wanted
    }
    for spec, field in zip(plan.slicings, map(field_of, plan.roles(SLICE_ROLE)), strict=True):
        keys[field] = nw.col(field)
        if spec.edges:  # its lowest number stands for a band
            edges = stated_edges(spec.column, spec.edges, log.type_of(field)).tolist()
            reached = ((keys[field].cast(nw.Float64) >= e).cast(nw.Int32) for e in edges)
            keys[field] = sum(reached, nw.lit(0))
    figures: dict[str, tuple[nw.Expr, Callable[[nw.Expr], nw.Expr]]] = {
        f"sum_{name}": (each, nw.Expr.sum) for name, each in sums.items()
    }
    figures[SIZE] = (nw.col("output") == 0).cast(nw.Int32), nw.Expr.sum
    for role, number in {**numbers, "score": score}.items():
        if role in SIZE_ROLES:  # a group's highest value has the faults that all its values have
            tests = [
                number.is_null(),
                number == 0,
                *(FAULTS[f].test(number) for f in ROLES[role].faults),
            ]
            keys |= {f"{role}_fault{at}": test for at, test in enumerate(tests)}
            figures[role] = number, nw.Expr.max
        else:
            finite = nw.when(number.abs() < math.inf).then(number)
            figures |= {f"{role}_low": (finite, nw.Expr.min), f"{role}_high": (finite, nw.Expr.max)}
    if "clock" in rows.columns:
        clock = nw.col("clock")
        figures |= {"earliest": (clock, nw.Expr.min), "latest": (clock, nw.Expr.max)}
    chosen = frame.select(**keys, **{name: each for name, (each, _) in figures.items()})
    summed = chosen.group_by(*keys).agg(how(nw.col(n)) for n, (_, how) in figures.items())
    return summed.with_columns(nw.col(*figures).cast(nw.Float64)).to_native()


def _as_columns(plan: LogPlan, log: LogQuery, found: Any) -> dict[str, Column]:
    """The groups, by role, as rows in memory would be."""
    roles = {field_of(role): role for role in plan.wanted}
    columns = {}
    for field in found.column_names:
        role = roles.get(field, field)
        name, kind = log.names.get(role, role), log.kinds.get(role, Kind.NUMBER)
        if role == TIME and log.time_is_text:
            columns[role] = _parsed_times(found[field], name, plan)
        elif kind is Kind.CATEGORY or role == "label":
            column = to_column(found[field], name, Kind.CATEGORY)
            columns[role] = column if log.dialect is SPARK else as_integers(column)
        else:
            columns[role] = column = to_column(found[field], name, Kind.NUMBER)
            if kind is Kind.DATE:
                period = log.period if role == TIME else None
                columns[role] = Column(name, column.floats().astype("M8[D]"), period=period)
    for role in columns.keys() & {"earliest", "latest"}:
        days, seconds = columns[TIME].values, columns.pop(role).floats()
        if days.dtype.kind == "M":
            columns[role] = Column(role, days + seconds.astype("m8[s]"))
    for spec, role in zip(plan.slicings, plan.roles(SLICE_ROLE), strict=True):
        if spec.edges:
            bands = columns[role]
            lowest = np.r_[-np.inf, spec.edges].take(
                np.where(bands.known(), bands.values, 0).astype(int)
            )
            columns[role] = Column(bands.name, np.where(bands.known(), lowest, np.nan))
    if not plan.roles("label"):
        del columns["label"]
    return columns | {"score:0": columns["step"]}


def _parsed_times(texts: Any, name: str, plan: LogPlan) -> Column:
    """Spark's text is read here, by the rules of every other source. Its rows have no place."""
    from cutline.ranking.engines.spark import NAME

    stored = replace(as_stored(texts, name), locate=lambda _: term_in(NAME, current_language()))
    return interpret(stored, plan.wanted[TIME][1], plan.options.changed(drop_missing=True))
