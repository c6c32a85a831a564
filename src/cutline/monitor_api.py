"""The public function for a deployed rule. It is apart from `api.py`, which then loads sooner."""

from typing import Literal

from cutline import dispatch
from cutline.analyses.monitor.log.log_reading import ScoringModel
from cutline.analyses.monitor.monitor_options import MonitorOptions
from cutline.analyses.monitor.monitoring import Monitoring
from cutline.analyses.monitor.watching import Watching
from cutline.common.types import Label, Names, Values
from cutline.data.declaring import takes
from cutline.rules.rule import Rule


@takes(MonitorOptions)
def monitor(
    rule: Rule | ScoringModel,
    data: object = None,
    *,
    # From here on, written by `make reference` from MonitorOptions.
    scores: Values | None = None,
    labels: Values | None = None,
    time: Values | None = None,
    by: Values | None = None,
    reference: object = None,
    label_delay: int | None = None,
    horizon: int | None = None,
    acknowledged: str | int | None = None,
    confidence: float = 0.95,
    seed: int = 0,
    weights: Values | None = None,
    counts: Values | None = None,
    prevalence: float | Literal["observed"] | None = None,
    positive: Label | None = None,
    one_vs_rest: bool = False,
    fp_cost: float | Values | None = None,
    fn_cost: float | Values | None = None,
    tp_cost: float | Values | None = None,
    tn_cost: float | Values | None = None,
    where: Names = (),
    drop_missing: bool = False,
    encoding: str = "utf-8",
    header: bool | None = None,
    sheet: str | None = None,
    decimal: Literal[".", ","] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    memory: str | None = None,
) -> Monitoring:
    """Say whether a deployed rule still holds, from a log of scores and any labels that have come.

    It keeps no state: run it on the growing log as often as you like. A sound rule raises any alarm
    within the horizon with a chance of at most 1 - `confidence`. See docs/monitoring.md.

    Parameters
    ----------
    rule
        A `Rule`, or a `Model` from `train`.
    {options}

    Examples
    --------
    >>> rule = cutline.Rule(0.5, requirements=("precision >= 0.9",))
    >>> weeks, labels = [1] * 100 + [2] * 100, [1] * 150 + [0] * 50
    >>> found = cutline.monitor(rule, scores=[0.9] * 200, labels=labels, time=weeks)
    >>> found.status, found.alarms[0]["code"], found.alarms[0]["since"]
    ('alarm', 'requirement_failed', 2)
    """
    stated = MonitorOptions.stated(locals())
    options = MonitorOptions(**stated)
    log = dispatch.counted_log(rule, MonitorOptions.of_log(stated), options.reference)
    return Watching(log, options).result()
