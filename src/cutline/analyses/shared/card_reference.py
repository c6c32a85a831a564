"""A rule with the reference of the rows that a scorecard holds under it."""

from collections.abc import Sequence
from dataclasses import replace

from cutline.analyses.shared.abstention_scorecard import AbstentionScorecard
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.label_scorecard import LabelScorecard
from cutline.analyses.shared.scorecard import Scorecard
from cutline.data.grouping import Grouping
from cutline.rules.enacting import groups_of
from cutline.rules.reference.reference_making import DecidedRows, reference_of
from cutline.rules.rule import Rule


def with_reference(
    rule: Rule, card: Scorecard, grouping: Grouping | None, cuts: Sequence[int] = ()
) -> Rule:
    """`cuts` has the place of each label's cut, where the labels are in another order."""
    if isinstance(card, LabelScorecard):
        places = cuts or range(len(card.cards))
        decided = [_rows(card.cards[places.index(at)], None, [at]) for at in range(len(places))]
        is_probability = all(each.setting.is_probability for each in card.cards)
    elif isinstance(card, AbstentionScorecard):
        decided = [_rows(card.decided, card.answers.groups, card.answers.places)]
        is_probability = card.model.setting.is_probability
    else:
        assert isinstance(card, BinaryScorecard)
        groups, streams = None, [len(rule.cuts)]
        if rule.per is not None:
            groups = groups_of(grouping, rule.per)
            values = [value for key in groups.keys for value in key.values()]
            streams = list(map(rule._placer(values), values))
        decided, is_probability = [_rows(card, groups, streams)], card.setting.is_probability
    return replace(rule, reference=reference_of(rule, decided, is_probability))


def _rows(card: BinaryScorecard, groups: Grouping | None, streams: Sequence[int]) -> DecidedRows:
    assert card.policy is not None
    return DecidedRows(card.sample, card.policy, groups, streams)
