"""Opening a log wherever it is, and counting it there."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Protocol, cast

import numpy as np

from cutline.analyses.monitor.log.log_counts import LogCounts
from cutline.analyses.monitor.log.log_error_phrases import LOG_ERRORS
from cutline.analyses.monitor.log.log_plan import (
    PREDICTION,
    LogPlan,
    has_column,
    label_names,
    log_options,
    plan_of,
    without_absent,
)
from cutline.analyses.monitor.log.memory_counting import counted_in_memory, read_columns
from cutline.common.errors import InputError
from cutline.common.types import Array, PathLike, Record
from cutline.data.arguments import columns_to_slice
from cutline.data.columns import Column
from cutline.data.grouping import SliceBy
from cutline.data.input_error_phrases import ERRORS as INPUT_ERRORS
from cutline.data.options import ReadOptions
from cutline.data.periods import split_period
from cutline.data.readers.column_names import clean, names_columns
from cutline.data.readers.foreign import library_of
from cutline.data.readers.opening import is_relation, open_source
from cutline.data.readers.source import Source, refuse_no_header
from cutline.data.roles import Kind
from cutline.ranking.engines.budget import budget_bytes, bytes_in_memory
from cutline.ranking.ranking_error_phrases import ERRORS
from cutline.rules.decider import PREDICTED, plain_values
from cutline.rules.reference.model_inputs import InputFault
from cutline.rules.reference.reference import Reference
from cutline.rules.rule import Rule

if TYPE_CHECKING:
    from cutline.data.readers.query_source import QuerySource

_QUANTILES = np.sin(np.linspace(0, np.pi / 2, 96)) ** 2  # ever closer toward both ends


class ScoringModel(Protocol):
    """A `Model`, which cannot be named here."""

    @property
    def columns(self) -> tuple[str, ...]: ...

    @property
    def _deployed_rule(self) -> Rule: ...

    @property
    def balances_decisions(self) -> bool: ...

    def _added_to(
        self, table: Source, may_refuse: bool
    ) -> tuple[dict[str, Column], list[InputFault]]: ...


class OpenLog(ABC):
    plan: LogPlan
    is_in_memory = False
    name: str | None = None
    paths: tuple[PathLike, ...] = ()

    def count(self, reference: Reference) -> LogCounts:
        return replace(self._counted(reference), name=self.name, paths=self.paths)

    @abstractmethod
    def _counted(self, reference: Reference) -> LogCounts: ...

    @abstractmethod
    def landmarks(self) -> list[Array]:
        """Some quantiles of each label's scores, or else of all, with the lowest and highest."""


class _InMemory(OpenLog):
    is_in_memory = True

    def __init__(
        self, plan: LogPlan, columns: Mapping[str, Column], inputs: Sequence[InputFault] = ()
    ) -> None:
        self.plan, self._columns, self._inputs = plan, columns, inputs

    def _counted(self, reference: Reference) -> LogCounts:
        return counted_in_memory(self.plan, reference, self._columns, self._inputs)

    def landmarks(self) -> list[Array]:
        scores = [self._columns[role].floats() for role in self.plan.roles("score")]
        if self.plan.rule.kind == "classes":
            scores = [np.max(scores, 0)]
        ordered = (np.sort(each[np.isfinite(each)]) for each in scores)
        return [
            s[(_QUANTILES * (len(s) - 1)).round().astype(int)] if len(s) else s for s in ordered
        ]


class _InEngine(OpenLog):
    def __init__(self, plan: LogPlan, source: Any, obstacle: str) -> None:
        from cutline.analyses.monitor.log.log_queries import duckdb_query, spark_query

        if not all(isinstance(name, str) for name, _ in plan.wanted.values()):
            what = ERRORS.say("array_for_name")
            raise InputError(ERRORS.say("needs_memory", what=what, obstacle=obstacle))
        for spec in (each for each in plan.slicings if each.bands):
            raise InputError(LOG_ERRORS.say("quantile_bands", name=spec.column))
        self.plan = plan
        self._query = (duckdb_query if isinstance(source, Source) else spark_query)(plan, source)

    def _counted(self, reference: Reference) -> LogCounts:
        from cutline.analyses.monitor.log.engine_counting import counted_in_engine

        return counted_in_engine(self.plan, reference, self._query)

    def landmarks(self) -> list[Array]:
        from cutline.analyses.monitor.log.log_queries import quantiles_of

        return quantiles_of(self.plan, self._query, _QUANTILES)


def rule_of(deployed: Rule | ScoringModel) -> Rule:
    if isinstance(deployed, Rule):
        return deployed
    if not hasattr(type(deployed), "_deployed_rule"):
        raise InputError(LOG_ERRORS.say("not_deployed", type=type(deployed).__name__))
    return deployed._deployed_rule


@contextmanager
def open_log(
    deployed: Rule | ScoringModel, stated: Record, is_baseline: bool = False
) -> Iterator[OpenLog]:
    """`stated` has the keywords of the call. A model scores a table that has no scores.

    A baseline needs no times, and may lack any column that is named for the log.
    """
    rule, options, needs_time = rule_of(deployed), log_options(stated), not is_baseline
    data: Any = options.data
    if data is None:
        if options.where:
            raise InputError(INPUT_ERRORS.say("where_without_data"))
        refuse_no_header(options, "arrays")
        if not isinstance(deployed, Rule) and deployed.balances_decisions:
            raise InputError(LOG_ERRORS.say("balanced"))
        plan = plan_of(rule, stated, (), "arrays", needs_time)
        yield _InMemory(plan, read_columns(plan, None))
    elif library_of(data) == "pyspark":
        stated = without_absent(stated, data.columns) if is_baseline else stated
        yield _in_spark(deployed, rule, stated, needs_time)
    else:
        with ExitStack() as resources:
            # A mark such as NA is a gap here, as scores and labels may be missing.
            reading = options.changed(drop_missing=True)
            late = _label_columns(rule, stated)
            table = resources.enter_context(
                open_source(data, reading, () if is_baseline else _named(stated), late)
            )
            if is_baseline:
                before, stated = stated.get("where"), without_absent(stated, table.columns)
                if stated.get("where") != before:
                    reading = reading.changed(where=stated.get("where"))
                    table = resources.enter_context(open_source(data, reading, (), late))
            model = _scorer(deployed, stated, table.columns)
            plan = plan_of(rule, stated, table.columns, table.name, needs_time, model is None)
            plan = plan if model else _with_predictions(plan, deployed)
            if is_relation(data) and (copy := _spooled(data, reading, plan, model)):
                table = resources.enter_context(copy)
            log: OpenLog
            if not table.has_value_labels and (obstacle := _too_large(plan, table, model)):
                resources.enter_context(cast("QuerySource", table).guard())
                log = _InEngine(plan, table, obstacle)
            else:
                log = _read(plan, table, model, is_baseline)
            log.name, log.paths = table.name, table.paths
            yield log


def _named(stated: Record) -> list[str]:
    """Columns that a file should have, which tell its header from a title above it."""
    given = [stated.get("scores"), stated.get("labels"), stated.get("time")]
    names = [split_period(each)[0] for each in given if isinstance(each, str)]
    by = columns_to_slice(stated.get("by"), True)
    return [*names, *(SliceBy.parse(text).column for text in by if isinstance(by[text], str))]


def _label_columns(rule: Rule, stated: Record) -> list[str]:
    """Names and patterns. Labels come late, so a folder's newest files may have no such column."""
    if (given := stated.get("labels")) is None:
        return label_names(rule)
    texts = [given] if isinstance(given, str) else given if names_columns(given) else []
    return [each for text in texts for each in (text, *text.split(","))]


def _scorer(
    deployed: Rule | ScoringModel, stated: Record, names: Sequence[str]
) -> ScoringModel | None:
    if isinstance(deployed, Rule) or stated.get("scores") is not None:
        return None
    own = deployed._deployed_rule._score_columns(None) + [PREDICTED] * deployed.balances_decisions
    return None if all(has_column(each, names) for each in own) else deployed


def _with_predictions(plan: LogPlan, deployed: Rule | ScoringModel) -> LogPlan:
    if isinstance(deployed, Rule) or not deployed.balances_decisions:
        return plan
    return plan._replace(wanted={**plan.wanted, PREDICTION: (PREDICTED, Kind.CATEGORY)})


def _read(plan: LogPlan, table: Source, model: ScoringModel | None, is_baseline: bool) -> _InMemory:
    """A column that the model cannot use spoils a baseline. In a log, it is what is watched for."""
    inputs: list[InputFault] = []
    if model is not None:
        outputs, inputs = model._added_to(table, may_refuse=is_baseline)
        *scores, predicted = outputs.values()
        added = {f"score:{place}": (each.values, Kind.NUMBER) for place, each in enumerate(scores)}
        if model.balances_decisions:
            added[PREDICTION] = plain_values(predicted), Kind.CATEGORY
        plan = plan._replace(wanted={**added, **plan.wanted})
    return _InMemory(plan, read_columns(plan, table), inputs)


def _spooled(
    relation: Any, reading: ReadOptions, plan: LogPlan, model: ScoringModel | None
) -> Source | None:
    """The relation run once, as it may give other rows each time. None if it may write no file."""
    from cutline.ranking.engines.spooled import NoFileAccessError, SpooledSource

    names = [name for name, _ in plan.wanted.values() if isinstance(name, str)]
    try:
        return SpooledSource(relation, reading, [*names, *(model.columns if model else ())])
    except NoFileAccessError:
        return None


def _too_large(plan: LogPlan, table: Source, model: ScoringModel | None) -> str | None:
    """Words for why the table stays in DuckDB, if it does."""
    data = plan.options.data
    if not (isinstance(data, str | os.PathLike) or is_relation(data)):
        return None
    columns = len(plan.wanted) + (len(model.columns) if model else 0)
    needed = bytes_in_memory(cast("QuerySource", table).estimated_rows(), columns)
    if needed <= budget_bytes(plan.options.memory):
        return None
    if model is not None:
        raise InputError(LOG_ERRORS.say("unscored", name=table.name))
    return ERRORS.say("too_large", table=table.name, megabytes=-(-needed // 10**6))


def _in_spark(
    deployed: Rule | ScoringModel, rule: Rule, stated: Record, needs_time: bool
) -> OpenLog:
    from cutline.ranking.engines.spark import NAME

    data, options = stated["data"], log_options(stated)
    if not hasattr(data, "selectExpr"):
        raise InputError(ERRORS.say("not_a_spark_frame", type=type(data).__name__))
    refuse_no_header(options, NAME)
    if options.where:
        raise InputError(ERRORS.say("where_in_spark"))
    names = [clean(each) for each in data.columns]
    if _scorer(deployed, stated, names):
        raise InputError(LOG_ERRORS.say("unscored", name=NAME))
    plan = _with_predictions(plan_of(rule, stated, names, NAME, needs_time), deployed)
    log = _InEngine(plan, data, ERRORS.say("stays_in_spark"))
    log.name = NAME
    return log
