"""When no rule with several thresholds qualifies: which requirement stands in the way."""

import math
from typing import Any

from cutline.common.errors import NoThresholdError
from cutline.rules.cut_menu import CutMenu
from cutline.rules.demand_error_phrases import ERRORS
from cutline.rules.demands import Demands, Requirements
from cutline.rules.load_limits import Load
from cutline.rules.requirements import Requirement
from cutline.rules.search import meets
from cutline.rules.shortfall import no_threshold


def no_cuts(menu: CutMenu, guaranteed: bool, confidence: float) -> NoThresholdError:
    """`confidence` is that of the whole rule, of whose risk this menu has only a share."""
    for place, side in enumerate(menu.sides):
        if not menu.verdicts[place].certified.any():
            met = meets(side.requirements, menu.setting.confusion(menu.bins.tally))
            met_here = guaranteed and bool(met.any())
            return no_threshold(
                side.requirements,
                menu.bins,
                side.planner,
                guaranteed=guaranteed,
                met_here=met_here,
                confidence=confidence,
            )
    details: dict[str, Any] = {
        "requirements": [str(each) for each in menu.demands.of_quality],
        "confidence": confidence if guaranteed else None,
    }
    message = ERRORS.say("no_guaranteed_zone" if guaranteed else "no_zone", **details)
    if guaranteed and menu.width[1] < 0:
        details["best_levels"] = levels = [str(each) for each in menu.with_all_reviewed()]
        message += " " + ERRORS.say("all_reviewed", rows=menu.sample.ranking.size, levels=levels)
    return NoThresholdError(message, details)


def over_limit(least: Load, demands: Demands, requirements: Requirements) -> NoThresholdError:
    """`least` is the load of the lightest rule that meets the other requirements."""
    details: dict[str, Any] = {"requirements": [str(each) for each in requirements]}
    for limit in (each for each in demands.limits if not each.met_by(least.rate)):
        places = 2 - math.floor(math.log10(least.rate or 1))
        level = Requirement(limit.metric, "<=", math.ceil(least.rate * 10**places) / 10**places)
        details["best_levels"] = [str(level)]
        return NoThresholdError(ERRORS.say("over_budget", level=level, **details), details)
    details |= {"capacity": demands.capacity, "needed": math.ceil(least.peak)}
    return NoThresholdError(ERRORS.say("over_capacity", **details), details)
