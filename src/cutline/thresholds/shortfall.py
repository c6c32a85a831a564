"""When no threshold qualifies: how near the data comes, and what it would take."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from cutline.core.cells import Cells
from cutline.core.errors import NoThresholdError
from cutline.core.setting import Setting
from cutline.text.phrases import say
from cutline.thresholds.guarantee import count_metric, plan_tests
from cutline.thresholds.requirements import Requirement
from cutline.thresholds.search import meets

_MOST_GROWTH = 1e4


def _qualifies(
    requirements: Sequence[Requirement], cells: Cells, setting: Setting, guaranteed: bool
) -> bool:
    allowed = meets(requirements, setting.confusion(cells.tally))
    for family in plan_tests(requirements, cells, setting) if guaranteed and allowed.any() else ():
        allowed &= family.judge(cells, setting)[0]
    return bool(allowed.any())


def _boundary(passes: Callable[[float], bool], good: float, bad: float, rounds: int) -> float:
    for _ in range(rounds):
        middle = (good + bad) / 2
        good, bad = (middle, bad) if passes(middle) else (good, middle)
    return good


def _best_level(
    requirement: Requirement,
    others: list[Requirement],
    cells: Cells,
    setting: Setting,
    guaranteed: bool,
) -> Requirement | None:
    """The strictest form of one requirement that qualifies beside the others."""
    sign = requirement.sign

    def at(level: float) -> Requirement:
        # Rounded toward the lenient side, to three significant digits of its distance from 0 or 1.
        room = min(abs(level), abs(1 - level)) or 1
        places = max(2 - math.floor(math.log10(room)), 3) if room < 0.01 else 3
        rounded = sign * math.floor(sign * level * 10**places + 1e-9) / 10**places
        return replace(requirement, comparison=requirement.comparison[0] + "=", target=rounded)

    def passes(level: float) -> bool:
        return _qualifies([at(level), *others], cells, setting, guaranteed)

    values = count_metric(requirement)(setting.confusion(cells.tally))
    values = sign * values[np.isfinite(values)]
    low, high = requirement.metric.bounds
    loosest = sign * float(values.min() if len(values) else 0)
    if math.isfinite(high - low):
        loosest = (low if sign > 0 else high) + sign * 1e-3
    elif low == 0 and sign > 0:
        loosest /= 2
    if not passes(loosest):
        return None
    return at(_boundary(passes, loosest, requirement.target, 14))


def no_threshold(
    requirements: Sequence[Requirement],
    cells: Cells,
    setting: Setting,
    *,
    guaranteed: bool,
    met_here: bool,
) -> NoThresholdError:
    """`met_here` says whether some threshold meets the requirements on these rows."""
    nearest = [
        _best_level(each, [r for r in requirements if r is not each], cells, setting, guaranteed)
        for each in requirements
    ]
    rows, more_rows = int(cells.sums["rows"].sum()), None

    def enough(log_growth: float) -> bool:
        return _qualifies(requirements, cells.repeated(math.exp(log_growth)), setting, True)

    if met_here and enough(math.log(_MOST_GROWTH)):
        extra = rows * math.expm1(_boundary(enough, math.log(_MOST_GROWTH), 0, 9))
        more_rows = max(int(float(f"{extra:.2g}")), 1)
    details: dict[str, Any] = {
        "requirements": [str(each) for each in requirements],
        "confidence": setting.confidence if guaranteed else None,
        "met_on_these_rows": met_here,
        "rows": rows,
        "best_levels": [str(each) for each in nearest if each],
        "more_rows": more_rows,
    }
    return NoThresholdError(explain_shortfall(details, "en"), details)


def explain_shortfall(details: dict[str, Any], lang: str) -> str:
    guaranteed, met_here = details["confidence"] is not None, details["met_on_these_rows"]
    values = details | {"levels": say("choice.or", lang).join(details["best_levels"])}
    keys = ["uncertified" if met_here else "unmet"]
    if details["best_levels"]:
        keys.append("best_certified" if guaranteed else "best_observed")
    elif guaranteed:
        keys.append("nothing_certified")
    if met_here:
        keys += ["more_rows" if details["more_rows"] else "no_margin", "no_guarantee"]
    elif guaranteed:
        keys.append("rows_no_help")
    return " ".join(say(f"choice.{key}", lang, **values) for key in keys)
