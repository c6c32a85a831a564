"""The arguments of `plan`. After a change, run `make reference`."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from cutline.analyses.planning.planning_error_phrases import ERRORS
from cutline.common.errors import InputError
from cutline.data.declaring import Options, option
from cutline.data.option_values import (
    as_amount,
    as_share,
    as_whole,
    number_or_name,
    one_or_by_name,
    share_or_name,
    whole_or_text,
)
from cutline.data.options import SAMPLING, GoalOptions, InputOptions

EXPECTED, WANTED = "Expected", "Wanted"
MOST_ROWS = 10**8


def _share(group: str, text: str, low: float = 0, default: float | None = None) -> Any:
    return option(default, group, text, check=partial(as_share, low=low), from_text=share_or_name)


def _as_widths(value: object, name: str) -> object:
    if isinstance(value, Mapping):
        return {metric: as_share(each, name) for metric, each in value.items()}
    return as_share(value, name)


class PlanOptions(Options):
    sensitivity: float | None = _share(EXPECTED, "The true sensitivity that you expect.")
    specificity: float | None = _share(EXPECTED, "The true specificity that you expect.")
    auc: float | None = _share(EXPECTED, "The true AUC that you expect.", 0.5)
    shape: str | None = option(
        None,
        EXPECTED,
        "Plan for any scores (the default), or for normal ones of equal variance.",
        choices=("any", "binormal"),
    )
    width: float | Mapping[str, float] | None = option(
        None,
        WANTED,
        "The whole width of each interval: 0.1 is 0.05 either way. Or by metric: ppv=0.2.",
        check=_as_widths,
        repeats=True,
        from_text=one_or_by_name,
    )
    require: Iterable[str] | None = GoalOptions.like(
        "require", group=WANTED, help="What the study must show, such as 'sensitivity >= 0.85'."
    )
    choose: bool = option(
        False, WANTED, "The study will choose its threshold, and not check a fixed one."
    )
    assurance: float = _share(
        WANTED, "The chance of getting what is wanted, or power; 0.8 by default.", 0.4, 0.8
    )
    rows: int | None = option(
        None,
        SAMPLING,
        "The rows that you can have. The answer is then the width, or the chance.",
        check=partial(as_whole, low=2, high=MOST_ROWS),
        from_text=whole_or_text,
    )
    prevalence: float | None = _share(
        SAMPLING, "The positive rate in a cohort, whose number of positives is left to chance."
    )
    controls: float | None = option(
        None,
        SAMPLING,
        "The negatives for each positive, in a case-control study; 1 by default.",
        check=as_amount,
        from_text=number_or_name,
    )
    interval: str | None = option(
        None,
        SAMPLING,
        "The interval that a proportion will get; wilson by default.",
        choices=("wilson", "exact"),
    )
    confidence: float = InputOptions.like("confidence")

    def check_together(self) -> None:
        if self.prevalence and self.controls:
            raise InputError(ERRORS.say("two_designs"))
        if not (self.sensitivity or self.specificity or self.auc):
            raise InputError(ERRORS.say("nothing_expected"))
        if not (self.width or self.require or self.rows):
            raise InputError(ERRORS.say("nothing_wanted"))
        if self.choose and not self.require:
            raise InputError(ERRORS.say("choose_alone"))
