"""From an evaluation's scorecards to their calibrations."""

from collections.abc import Sequence

import numpy as np

from cutline.analyses.calibration.calibration import Calibration
from cutline.analyses.calibration.calibration_set import CalibrationSet
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.class_scorecard import ClassScorecard
from cutline.analyses.shared.label_scorecard import LabelScorecard
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.data.grouping import Grouping
from cutline.data.labels import BinaryClasses
from cutline.ranking.memory.class_sample import ClassSample
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.rows import Rows
from cutline.ranking.sample import Sample


def calibration_of(
    card: BinaryScorecard, grouping: Grouping | None, bins: int = 10, strategy: str = "quantile"
) -> Calibration:
    parts = zip(grouping.keys, card.sample.parts(grouping), strict=True) if grouping else ()
    return Calibration(card.sample, bins, strategy, tuple(parts))


def calibrations_of(
    cards: ScorecardSet[Scorecard],
    grouping: Grouping | None,
    bins: int = 10,
    strategy: str = "quantile",
) -> CalibrationSet[Calibration]:
    """Of several models, or of one model's classes or labels."""
    first, top = cards.cards[0], None
    if isinstance(first, ClassScorecard | LabelScorecard):
        kind = "class" if isinstance(first, ClassScorecard) else "label"
        keys, pieces = list(first.classes), [first, *(first.parts(grouping) if grouping else ())]
        slices = grouping.keys if grouping else ()
        members = [
            Calibration(whole, bins, strategy, tuple(zip(slices, parts, strict=True)))
            for whole, *parts in zip(*map(_samples, pieces), strict=True)
        ]
        top = members.pop() if kind == "class" else None
    else:
        kind, keys = "model", cards.keys
        binary = [each for each in cards.cards if isinstance(each, BinaryScorecard)]
        members = [calibration_of(each, grouping, bins, strategy) for each in binary]
    named = ScorecardSet(kind, keys, (each._card for each in members))
    return CalibrationSet(named, members, top=top)


def _samples(card: Scorecard) -> Sequence[Sample]:
    """Each label's. Or each class's against the rest, and last the top class's."""
    if isinstance(card, LabelScorecard):
        return [each.sample for each in card.cards]
    assert isinstance(card, ClassScorecard)
    top = _top_class(card.sample)
    return [*map(card.sample.scored, range(len(card.classes))), top]


def _top_class(sample: ClassSample) -> Sample:
    ranks = sample.scores("Calibration")
    rows = Rows(sample.truth == ranks.argmax(0), np.max(ranks, 0), sample.design)
    setting = sample.setting._replace(classes=BinaryClasses("right", "wrong"))
    return Sample(MemoryRanking(rows, setting))
