"""What a rule asks of people in each period."""

import math
from typing import Any

from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.rules.capacity import PeriodLoads, period_obstacle


def period_loads(card: BinaryScorecard) -> PeriodLoads | None:
    """None where these rows have too few periods."""
    if card.policy is None or period_obstacle(card.sample):
        return None
    return PeriodLoads.of(card.sample, card.policy, card.dropped_rows_differ)


def capacity_record(capacity: int, card: BinaryScorecard) -> dict[str, Any] | None:
    if (periods := period_loads(card)) is None:
        return None
    confidence = card.setting.confidence
    return {
        "periods": len(periods.loads),
        # So many that the busiest is a bound whatever the loads' distribution (Wilks, 1941).
        "enough_periods": math.ceil(math.log(1 - confidence) / math.log(confidence)),
        "rows": periods.rows,
        "mean": float(periods.loads.mean()),
        "highest": float(periods.loads.max()),
        "overflowed": int((periods.loads > capacity).sum()),
        "overflow": periods.overflow(capacity),
        "is_scaled": card.setting.is_reweighed or bool(card.setting.dropped),
    }
