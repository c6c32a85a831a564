"""Each label's threshold: the usual one, one for all, or its own."""

from collections.abc import Mapping, Sized
from typing import Any

from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.label_scorecard import LabelScorecard
from cutline.common.errors import InputError
from cutline.data.inputs import Inputs
from cutline.data.label_columns import OPTION_OF
from cutline.data.label_error_phrases import LABEL_ERRORS
from cutline.data.option_error_phrases import ERRORS
from cutline.data.option_values import as_number, flag
from cutline.data.options import InputOptions
from cutline.ranking.memory.label_sample import label_samples
from cutline.ranking.policy import policy_for


def label_scorecard(inputs: Inputs, options: InputOptions, thresholds: object) -> LabelScorecard:
    samples = label_samples(inputs, options)
    policies = [policy_for(sample, options.threshold) for sample in samples]
    if None in policies:  # the scores are not probabilities, even if some label's lie in [0, 1]
        policies = [None] * len(samples)
    # What all labels share. A rule names the labels' own columns in its cuts.
    setting, origin = samples[0].setting, samples[0].setting.origin
    columns = {role: name for role, name in origin.columns.items() if role not in OPTION_OF}
    context = {name: value for name, value in origin.context.items() if name != "labels"}
    setting = setting._replace(origin=origin._replace(columns=columns, context=context))
    card = LabelScorecard(inputs.labels, list(map(BinaryScorecard, samples, policies)), setting)
    if thresholds is None:
        return card
    if options.predicted is not None:
        raise InputError(ERRORS.say("threshold_and_predicted"))
    return at_thresholds(card, thresholds)


def at_thresholds(card: LabelScorecard, given: Any) -> LabelScorecard:
    """A label that is given none stays as it is."""
    card.cards[0].sample.ranked("A threshold")
    size = len(card.cards)
    if hasattr(given, "iloc") and not all(isinstance(name, int) for name in given.index):
        given = given.to_dict()  # a pandas series by label
    if isinstance(given, Mapping):
        by_place = {card.place(label): value for label, value in given.items()}
    elif isinstance(given, str) or not isinstance(given, Sized) or getattr(given, "ndim", 1) == 0:
        by_place = dict.fromkeys(range(size), as_number(given, flag("threshold")))
    elif len(given) != size or isinstance(given, set):
        raise InputError(LABEL_ERRORS.say("thresholds_for_labels", values=len(given), labels=size))
    else:
        by_place = dict(enumerate(given))  # type: ignore[arg-type]
    cards = [
        each
        if (value := by_place.get(at)) is None
        else each.at(as_number(value, flag("threshold")))
        for at, each in enumerate(card.cards)
    ]
    if lacking := [
        n for n, each in zip(card.classes, cards, strict=True) if not each.has_decisions
    ]:
        raise InputError(LABEL_ERRORS.say("threshold_missing", names=list(map(repr, lacking))))
    return card.with_cards(cards)
