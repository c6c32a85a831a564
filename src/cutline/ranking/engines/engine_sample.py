"""One model's checked and ranked rows, built from a snapshot."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import narwhals as nw
import numpy as np

from cutline.common.types import Number
from cutline.data.design import Sampling
from cutline.data.grouping import Grouping, SliceBy
from cutline.data.inputs import Origin
from cutline.data.options import InputOptions
from cutline.data.roles import SLICE_ROLE
from cutline.data.validation import SIZE_ROLES
from cutline.ranking.dropped_amounts import AMOUNT_ROLES, Amounts, are_heavier, cost_range
from cutline.ranking.engines.engine import Engine, Frame, Snapshot
from cutline.ranking.engines.engine_grouping import EngineGrouping
from cutline.ranking.engines.engine_ranking import EngineRanking, SharedScans
from cutline.ranking.engines.engine_rows import CARRIED, EngineRows
from cutline.ranking.engines.engine_validation import EngineValidator
from cutline.ranking.engines.expressions import number_type, rank_of, where
from cutline.ranking.interface import Ranking
from cutline.ranking.row_amounts import dropped_sizes, row_costs
from cutline.ranking.sample import DroppedRows, Sample
from cutline.ranking.scale import DECISION_SCALE, DEFAULT_THRESHOLD
from cutline.ranking.setting import Setting, make_setting


def engine_sample(
    snapshot: Snapshot, slicings: Sequence[SliceBy], options: InputOptions, origin: Origin
) -> tuple[Sample, Grouping | None]:
    with snapshot.engine.working():
        checked = EngineValidator(snapshot, options)
        kept, ranges = checked.kept_rows, checked.ranges
        schema = kept.collect_schema()
        found = None
        if "score" in ranges:
            is_half = snapshot.has_half_scores
            found = np.dtype("f2") if is_half else number_type(schema["score"]), *ranges["score"]
        setting = make_setting(
            checked.classes, found, options, schema, origin, checked.dropped_size
        )
        ranker = _Ranker(snapshot.engine, checked, options)
        incomplete, dropped = checked.dropped_rows, None
        theirs = _amounts_of(snapshot.engine, incomplete) if checked.dropped else {}
        if checked.dropped:
            heavier = are_heavier(theirs, _amounts_of(snapshot.engine, kept))
            dropped = ranker.dropped_rows(
                incomplete, setting._replace(sampling=Sampling()), heavier
            )
        setting = setting._replace(cost_range=cost_range(ranges, theirs, options))
        carried = {
            role: nw.col(role) for role in schema if role.startswith(SLICE_ROLE)
        } | ranker.amounts()
        whole, *rankings = ranker.ranked(kept, checked.size, carried, setting)
        grouping = EngineGrouping(whole, slicings, snapshot.names) if slicings else None
        if grouping and checked.dropped:
            left_out = ranker.ranked(incomplete, checked.dropped_size, carried, setting)[0]
            grouping.note_dropped(slicings, lambda by: EngineGrouping(left_out, by, snapshot.names))
    return Sample(rankings[0], rankings[1], dropped), grouping


class _Ranker(NamedTuple):
    engine: Engine
    checked: EngineValidator
    options: InputOptions

    def amounts(self) -> dict[str, nw.Expr]:
        """The columns of `CARRIED`, in the types in which they are summed."""
        floats = {role: nw.col(role).cast(nw.Float64) for role in self.checked.ranges}
        costs = row_costs(where, self.checked.is_positive("label"), floats, self.options.costs)
        count = nw.col("count").cast(nw.Int64) if "count" in floats else None
        amounts = zip(CARRIED, (floats.get("weight"), count, *costs), strict=True)
        return {name: each for name, each in amounts if each is not None}

    def ranked(
        self, frame: Frame, size: int, carried: Mapping[str, nw.Expr], setting: Setting
    ) -> tuple[EngineRows, Ranking | None, Ranking | None]:
        """Some of the snapshot's rows: with no ranks, by their scores, and by their predictions."""
        checked, threshold = self.checked, self.options.threshold
        columns = {
            **carried,
            "slice": nw.lit(0, nw.Int32),
            "is_positive": checked.is_positive("label"),
        }
        whole = EngineRows(
            self.engine, frame.select(**columns), size, setting.scale, setting.is_probability
        )

        def ranking(scores: nw.Expr, setting: Setting, threshold: Number) -> EngineRanking:
            ranked = frame.select(**columns, ranked=rank_of(scores, setting.scale))
            rows = whole._replace(frame=ranked, scale=setting.scale)
            # The first count of the rows then answers the threshold too.
            return EngineRanking(SharedScans(rows, setting.scale.edges([threshold])[0]), 0, setting)

        scores = decisions = None
        if "score" in checked.kept:
            scores = ranking(
                nw.col("score"), setting, DEFAULT_THRESHOLD if threshold is None else threshold
            )
        if "prediction" in checked.kept:
            decisions = ranking(
                checked.is_positive("prediction"), setting._replace(scale=DECISION_SCALE), 1
            )
        return whole, scores, decisions

    def dropped_rows(self, incomplete: Frame, setting: Setting, heavier: bool) -> DroppedRows:
        """Only their totals are collected here."""
        checked, one = self.checked, nw.lit(1.0).cast(nw.Float64)
        weight, count = (
            nw.col(r).cast(nw.Float64) if r in checked.ranges else one for r in SIZE_ROLES
        )
        weight, count = dropped_sizes(
            where, weight, count, float(checked.ranges.get("weight", (1, 1))[1])
        )
        has_label = ~checked.lacks("label")
        of_class = nw.when(checked.is_positive("label")).then(0).otherwise(1)
        frame = incomplete.with_columns(
            weight=weight,
            count=count.cast(nw.Int64),
            kind=nw.when(has_label).then(of_class).otherwise(2),
            scored=~(checked.lacks("score") | checked.lacks("prediction")),
        ).with_columns(mass=nw.col("weight") * nw.col("count"))
        figures = {"size": nw.len(), "rows": nw.col("count").sum(), "mass": nw.col("mass").sum()}
        found = self.engine.lists(frame.group_by("kind", "scored").agg(**figures), "checking")
        totals = np.zeros((3, 2, 3))  # by figure, by whether scored, and by kind
        totals[:, np.array(found["scored"], int), found["kind"]] = [found[name] for name in figures]

        def part(test: nw.Expr, size: float) -> Sample | None:
            rows, carried = (
                frame.filter(nw.col("scored"), test),
                {role: nw.col(role) for role in SIZE_ROLES},
            )
            return Sample(*self.ranked(rows, int(size), carried, setting)[1:]) if size else None

        sizes = totals[0, 1]
        parts = part(has_label, sizes[:2].sum()), part(~has_label, sizes[2])
        return DroppedRows(*parts, totals[1, 0], totals[2, 0], heavier)


def _amounts_of(engine: Engine, frame: Frame) -> dict[str, Amounts]:
    found = {}
    for role in (each for each in AMOUNT_ROLES if each in frame.collect_schema()):
        value = nw.col(role).cast(nw.Float64)
        figures = (nw.len(), value.mean(), value.var(ddof=0), value.min(), value.max())
        finite = frame.filter(value.abs() < math.inf)
        named = dict(zip(Amounts._fields, figures, strict=True))
        rows, *rest = (
            each[0] for each in engine.lists(finite.select(**named), "checking").values()
        )
        found[role] = Amounts(rows, *rest) if rows else Amounts()
    return found
