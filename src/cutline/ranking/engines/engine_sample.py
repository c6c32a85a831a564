"""One model's checked and ranked rows, built from a snapshot."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import narwhals as nw
import numpy as np

from cutline.data.design import Sampling
from cutline.data.grouping import Grouping, SliceBy
from cutline.data.options import Options
from cutline.data.validation import SLICE_ROLE
from cutline.ranking.confusion import CELLS
from cutline.ranking.dropped_amounts import Amounts, DroppedRows, are_heavier
from cutline.ranking.engines.engine import Engine, Frame, Snapshot
from cutline.ranking.engines.engine_grouping import EngineGrouping
from cutline.ranking.engines.engine_ranking import EngineRanking, SharedScans
from cutline.ranking.engines.engine_rows import EngineRows
from cutline.ranking.engines.engine_validation import Checked, EngineValidator
from cutline.ranking.engines.expressions import number_type, rank_of
from cutline.ranking.memory.memory_sample import (
    cost_range,
    is_amount,
    make_setting,
    one_class_at_prevalence,
)
from cutline.ranking.sample import DECISION_SCALE, Sample
from cutline.ranking.scale import Number
from cutline.ranking.setting import Setting


def engine_sample(
    snapshot: Snapshot, slicings: Sequence[SliceBy], options: Options, facts: Mapping[str, Any]
) -> tuple[Sample, Grouping | None]:
    with snapshot.engine.working():
        checked = EngineValidator(snapshot, options).checked()
        schema = checked.frame.collect_schema()
        ranges = checked.ranges
        found = (number_type(schema["score"]), *ranges["score"]) if "score" in ranges else None
        setting = make_setting(
            checked.classes, found, options, {**facts, "dropped": checked.dropped}
        )
        if options.prevalence is not None and not checked.has_both_classes:
            raise one_class_at_prevalence()
        threshold = 0.5 if options.threshold is None else options.threshold
        ranker = _Ranker(snapshot.engine, checked, threshold)
        roles, dropped = [*filter(is_amount, ranges)], None
        theirs: dict[str, Amounts] = {}
        if checked.dropped:
            theirs, kept = (
                _amounts_of(snapshot.engine, f, roles) for f in (checked.incomplete, checked.frame)
            )
            heavier = any(are_heavier(theirs[role], kept[role]) for role in roles)
            dropped = _dropped_rows(ranker, setting)._replace(are_heavier=heavier)
        setting = setting._replace(
            dropped_rows=dropped,
            sampling=Sampling.of(schema),
            cost_range=cost_range(ranges, theirs, options),
        )
        columns = {role: nw.col(role) for role in schema if role.startswith(SLICE_ROLE)}
        columns |= _amounts(schema.names(), checked.is_positive["label"], options)
        whole, sample = ranker.ranked(checked.frame, checked.size, columns, setting)
        grouping = EngineGrouping(whole, slicings, snapshot.names) if slicings else None
        if grouping and checked.dropped:
            left_out = ranker.ranked(checked.incomplete, checked.dropped, columns, setting)[0]
            grouping.note_dropped(slicings, lambda by: EngineGrouping(left_out, by, snapshot.names))
    return sample, grouping


class _Ranker(NamedTuple):
    engine: Engine
    checked: Checked
    threshold: Number

    def ranked(
        self, frame: Frame, size: int, carried: Mapping[str, nw.Expr], setting: Setting
    ) -> tuple[EngineRows, Sample]:
        """Some of the snapshot's rows with no ranks, and as a sample."""
        is_positive = self.checked.is_positive
        columns = {**carried, "slice": nw.lit(0, nw.Int32), "is_positive": is_positive["label"]}
        whole = EngineRows(
            self.engine, frame.select(**columns), size, setting.scale, setting.is_probability
        )

        def ranking(scores: nw.Expr, setting: Setting, threshold: Number) -> EngineRanking:
            ranked = frame.select(**columns, ranked=rank_of(scores, setting.scale))
            rows = whole._replace(frame=ranked, scale=setting.scale)
            # The first count of the rows then answers the threshold too.
            return EngineRanking(SharedScans(rows, setting.scale.edges([threshold])[0]), 0, setting)

        scores = decisions = None
        if "score" in self.checked.ranges:
            scores = ranking(nw.col("score"), setting, self.threshold)
        if "prediction" in is_positive:
            as_decided = setting._replace(scale=DECISION_SCALE)
            decisions = ranking(is_positive["prediction"], as_decided, 1)
        return whole, Sample(scores, decisions)


def _amounts_of(engine: Engine, frame: Frame, roles: Sequence[str]) -> dict[str, Amounts]:
    found = {}
    for role in roles:
        value = nw.col(role).cast(nw.Float64)
        figures = (nw.len(), value.mean(), value.var(ddof=0), value.min(), value.max())
        finite = frame.filter(value.abs() < float("inf"))
        named = dict(zip(Amounts._fields, figures, strict=True))
        rows, *rest = (
            each[0] for each in engine.lists(finite.select(**named), "checking").values()
        )
        found[role] = Amounts(rows, *rest) if rows else Amounts(0, 0, 0, np.inf, -np.inf)
    return found


def _dropped_rows(ranker: _Ranker, setting: Setting) -> DroppedRows:
    """As in memory. Only their totals are collected here."""
    checked = ranker.checked

    def filled(role: str, usual: float) -> nw.Expr:
        if role not in checked.ranges:
            return nw.lit(1.0)
        value = nw.col(role).cast(nw.Float64)
        return nw.when(value >= 0, value < float("inf")).then(value).otherwise(float(usual))

    weight = filled("weight", checked.ranges.get("weight", (1, 1))[1])
    count = nw.when(weight > 0).then(filled("count", 1)).otherwise(0).cast(nw.Int64)
    has_label = checked.has_value["label"]
    has_score = checked.has_value.get("prediction", nw.lit(True))
    if "score" in checked.ranges:
        has_score = ~nw.col("score").is_null() & has_score
    of_class = nw.when(checked.is_positive["label"]).then(0).otherwise(1)
    frame = checked.incomplete.with_columns(
        weight=weight, count=count, kind=nw.when(has_label).then(of_class).otherwise(2)
    ).with_columns(scored=has_score, mass=nw.col("weight") * nw.col("count"))
    figures = {"size": nw.len(), "rows": nw.col("count").sum(), "mass": nw.col("mass").sum()}
    found = ranker.engine.lists(frame.group_by("kind", "scored").agg(**figures), "checking")
    totals = np.zeros((3, 2, 3))  # by figure, by whether scored, and by kind
    totals[:, np.array(found["scored"], int), found["kind"]] = [found[name] for name in figures]

    def part(test: nw.Expr, size: float) -> Sample | None:
        carried = {role: nw.col(role) for role in ("weight", "count")}
        rows = frame.filter(nw.col("scored"), test)
        return ranker.ranked(rows, int(size), carried, setting)[1] if size else None

    sizes = totals[0, 1]
    labelled, unlabelled = part(has_label, sizes[:2].sum()), part(~has_label, sizes[2])
    return DroppedRows(labelled, unlabelled, *totals[1:, 0])


def _amounts(roles: Sequence[str], is_positive: nw.Expr, options: Options) -> dict[str, nw.Expr]:
    """The columns of `CARRIED`, in the types in which they are summed."""
    types = {"weight": nw.Float64, "count": nw.Int64}
    amounts = {role: nw.col(role).cast(kind) for role, kind in types.items() if role in roles}
    if any(f"{cell}_cost" in roles for cell in CELLS):
        tp, fp, fn, tn = (
            (nw.col(f"{cell}_cost") if f"{cell}_cost" in roles else nw.lit(cost)).cast(nw.Float64)
            for cell, cost in zip(CELLS, options.costs or (), strict=True)
        )
        amounts["cost_flagged"] = nw.when(is_positive).then(tp).otherwise(fp)
        amounts["cost_passed"] = nw.when(is_positive).then(fn).otherwise(tn)
    return amounts
