"""Whether a rule on expected cost would be much cheaper than the one on the score."""

from typing import Any

from cutline.analyses.choice.choosing import Choosing
from cutline.analyses.choice.rule_choosing import RuleChoosing
from cutline.common.errors import CutlineError
from cutline.data.grouping import Grouping
from cutline.data.options import RuleOptions
from cutline.metrics.at_threshold import cost
from cutline.rules.enacting import saving_obstacle

_MUCH_CHEAPER = 0.1


def cheaper_by_expected_cost(
    choosing: Choosing, grouping: Grouping | None
) -> dict[str, Any] | None:
    """Its cost under the same requirements, and the share saved. None unless that is large."""
    asked = choosing.asked
    is_open = isinstance(asked, RuleOptions) and asked.rank_by is None
    if not is_open or choosing.goal.metric is not cost or saving_obstacle(choosing.sample):
        return None
    try:
        other = RuleChoosing(
            choosing.sample, grouping, RuleOptions(**vars(asked), rank_by="expected_cost")
        )
    except CutlineError:
        return None
    by_score, by_saving = (
        each.expected(cost, each.observed.estimates([cost])["cost"]).value
        for each in (choosing, other)
    )
    saved = (by_score - by_saving) / abs(by_score) if by_score else 0
    return {"cost": by_saving, "saved": saved} if saved >= _MUCH_CHEAPER else None
