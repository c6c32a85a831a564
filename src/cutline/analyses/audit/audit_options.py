"""What an audit is asked to show, and with how many labels."""

from collections.abc import Iterable
from functools import partial

from cutline.data.declaring import Options, option
from cutline.data.option_values import as_whole
from cutline.data.options import GoalOptions, InputOptions, RuleOptions

LABELS = "Labels"
_LEAST_BUDGET, _MOST_BUDGET, _MOST_ROUNDS = 10, 1_000_000, 20


class AuditOptions(Options):
    require: Iterable[str] | None = GoalOptions.like(
        "require", accepts="str | Iterable[str] | None"
    )
    maximize: str | None = GoalOptions.like("maximize")
    minimize: str | None = GoalOptions.like("minimize", help="The metric to make lowest.")
    review: bool = RuleOptions.like(
        "review", help="Leave the rows between two thresholds to a reviewer."
    )
    budget: int = option(
        400,
        LABELS,
        "The most labels to ask for; 400 by default.",
        check=partial(as_whole, low=_LEAST_BUDGET, high=_MOST_BUDGET),
    )
    rounds: int = option(
        4,
        LABELS,
        "The most batches to ask in; 4 by default. Fewer spend the labels less well.",
        check=partial(as_whole, low=1, high=_MOST_ROUNDS),
    )
    seed: int = InputOptions.like("seed", group=LABELS)
    confidence: float = InputOptions.like("confidence", group=LABELS)
