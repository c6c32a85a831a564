"""One model's checked and ranked rows, built from a snapshot."""

from collections.abc import Mapping, Sequence
from typing import Any

import narwhals as nw

from cutline.analyses.grouping import Grouping, SliceBy
from cutline.core.checks import SLICE_ROLE
from cutline.core.confusion import CELLS
from cutline.core.options import Options
from cutline.core.sample import DECISION_SCALE, Sample, make_setting, one_class_at_prevalence
from cutline.core.scale import Number
from cutline.core.setting import Setting
from cutline.engines.door import Door
from cutline.engines.engine import Snapshot
from cutline.engines.expressions import number_type, rank_of
from cutline.engines.grouping import EngineGrouping
from cutline.engines.ranking import EngineRanking, Slices
from cutline.engines.rows import EngineRows


def engine_sample(
    snapshot: Snapshot, slicings: Sequence[SliceBy], options: Options, facts: Mapping[str, Any]
) -> tuple[Sample, Grouping | None]:
    with snapshot.engine.working():
        checked = Door(snapshot, options).checked()
        schema = checked.frame.collect_schema()
        found = checked.bounds and (number_type(schema["score"]), *checked.bounds)
        facts = {**facts, "dropped": checked.dropped}
        setting = make_setting(checked.classes, found, options, facts)
        if options.prevalence is not None and not checked.has_both_classes:
            raise one_class_at_prevalence()
        is_positive = checked.is_positive["label"]
        columns = {role: nw.col(role) for role in schema if role.startswith(SLICE_ROLE)}
        columns |= {"slice": nw.lit(0, nw.Int32), "is_positive": is_positive}
        columns |= _amounts(schema.names(), is_positive, options)
        frame = checked.frame.select(**columns)
        whole = EngineRows(
            snapshot.engine, frame, checked.size, setting.scale, setting.is_probability
        )

        def ranking(scores: nw.Expr, setting: Setting, threshold: Number) -> EngineRanking:
            ranked = checked.frame.select(**columns, ranked=rank_of(scores, setting.scale))
            rows = whole._replace(frame=ranked, scale=setting.scale)
            # The first count of the rows then answers the threshold too.
            return EngineRanking(Slices(rows, setting.scale.edges([threshold])[0]), 0, setting)

        scores = decisions = None
        if "score" in schema:
            threshold = 0.5 if options.threshold is None else options.threshold
            scores = ranking(nw.col("score"), setting, threshold)
        if "prediction" in schema:
            as_decided = setting._replace(scale=DECISION_SCALE)
            decisions = ranking(checked.is_positive["prediction"], as_decided, 1)
        grouping = EngineGrouping(whole, slicings, snapshot.names) if slicings else None
    return Sample(scores, decisions), grouping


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
