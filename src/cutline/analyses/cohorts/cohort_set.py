"""Evaluations of separate rows, each under a name."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import Any, NamedTuple

from cutline.analyses.cohorts.cohort_error_phrases import ERRORS
from cutline.analyses.evaluated import Evaluated
from cutline.analyses.report.content import source_name
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.analyses.slices.forest_chart import COHORT
from cutline.analyses.slices.slice_marks import slice_name
from cutline.analyses.slices.slices import Slices
from cutline.common.errors import InputError
from cutline.common.types import Names
from cutline.data.option_values import as_names
from cutline.metrics.definition import Metric
from cutline.metrics.values import obstacle


class Cohorts(NamedTuple):
    evaluations: Mapping[str, Evaluated[Any]]
    whole: Scorecard | None = None  # set where they are its slices
    unassigned: int = 0  # its rows that are in none, as their key is missing

    @property
    def cards(self) -> ScorecardSet[Scorecard]:
        cards = (each._scorecard for each in self.evaluations.values())
        return ScorecardSet(COHORT, self.evaluations, cards)

    def led_by(self, reference: object) -> "Cohorts":
        first = list(self.evaluations)[self.cards.place(str(reference))]
        return self._replace(evaluations={first: self.evaluations[first], **self.evaluations})

    def dropped_rows_differ(self, card: Scorecard) -> bool:
        """A slice's dropped rows are those of the whole table."""
        return (self.whole or card).dropped_rows_differ

    def metrics(self, names: Names | None, usual: Sequence[str]) -> list[Metric]:
        """Those that are named, or else the usual ones that apply to every cohort."""
        cards = self.cards
        first, asked = cards.cards[0], None if names is None else as_names(names)
        if asked is None or asked == ["all"]:
            shared = set.intersection(*({m.name for m in card.metrics} for card in cards.cards))
            every = [metric.name for metric in first.metrics] if asked else []
            asked = [name for name in (*usual, *every) if name in shared]
        metrics = list({each.name: each for each in first.named(asked)}.values())
        if not metrics:
            raise InputError(ERRORS.say("no_shared_metric"))
        for name, card in cards.items():
            for metric in metrics if isinstance(card, BinaryScorecard) else ():
                assert isinstance(card, BinaryScorecard)
                if reason := obstacle(metric, card.sample, card.has_decisions, card.reviews):
                    raise InputError(ERRORS.say("in_cohort", name=name, reason=reason))
        return metrics


def cohorts_of(first: object, second: object, confidence: float | None) -> Cohorts:
    """From two evaluations, a list or mapping of them, or one evaluation's slices."""
    if second is None and isinstance(first, Evaluated | Slices):
        cohorts = _of_slices(first.slices if isinstance(first, Evaluated) else first)
    else:
        cohorts = Cohorts(_named(first if second is None else [first, second]))
    if len(cohorts.evaluations) < 2:
        raise InputError(ERRORS.say("one_cohort", names=list(cohorts.evaluations)))
    cards = cohorts.cards.cards
    if len({type(card) for card in cards}) > 1 or not (
        isinstance(cards[0], BinaryScorecard) or len({frozenset(c.classes) for c in cards}) == 1
    ):
        raise InputError(ERRORS.say("other_classes"))
    levels = sorted({card.setting.confidence for card in cards})
    if confidence is None and len(levels) > 1:
        raise InputError(ERRORS.say("two_levels", levels=levels))
    if confidence is None:
        return cohorts
    return cohorts._replace(
        evaluations={name: _at(each, confidence) for name, each in cohorts.evaluations.items()}
    )


def _at(evaluation: Evaluated[Any], confidence: float) -> Evaluated[Any]:
    card = evaluation._scorecard
    return replace(
        evaluation, _scorecard=card.with_setting(card.setting._replace(confidence=confidence))
    )


def _of_slices(slices: Slices[Any]) -> Cohorts:
    if not slices:
        raise InputError(ERRORS.say("no_slices"))
    every = list(slices)
    kept = [each for each in every if None not in each.key.values()]
    named = dict(zip(_distinct([slice_name(each.key, "en") for each in kept]), kept, strict=True))
    return Cohorts(named, slices._whole, sum(e.rows for e in every) - sum(e.rows for e in kept))


def _named(given: object) -> dict[str, Evaluated[Any]]:
    """By their keys, or else by their slices or files, or else by letters."""
    found = list(given.values() if isinstance(given, Mapping) else given)  # type: ignore[call-overload]
    if not all(isinstance(each, Evaluated) for each in found):
        raise InputError(ERRORS.say("not_evaluations"))
    if isinstance(given, Mapping):
        return dict(zip(_distinct(list(map(str, given))), found, strict=True))
    names = [_own_name(each) for each in found]
    if not all(names) or len(set(names)) < len(names):
        is_few = len(found) <= len(ascii_uppercase)
        names = [ascii_uppercase[at] if is_few else str(at + 1) for at in range(len(found))]
    return dict(zip(names, found, strict=True))


def _own_name(evaluation: Evaluated[Any]) -> str:
    origin = evaluation._scorecard.setting.origin
    if evaluation.key:
        return slice_name(evaluation.key, "en")
    return (origin.paths and source_name({"source": origin.name})) or ""


def _distinct(names: list[str]) -> list[str]:
    """Keys such as 1 and "1" are printed alike."""
    if len(set(names)) == len(names):
        return names
    return [f"{name} ({place})" for place, name in enumerate(names, 1)]
