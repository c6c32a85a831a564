"""What a result says of a table in which only some rows have a label."""

from collections.abc import Iterator
from typing import Any

from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.finding import Finding
from cutline.analyses.shared.scorecard import Scorecard
from cutline.common.errors import InputError
from cutline.data.design import STRATA
from cutline.data.grouping import Grouping, RowGrouping
from cutline.ranking.partly.partly_error_phrases import PARTLY_ERRORS
from cutline.ranking.partly.partly_ranking import PartlyRanking
from cutline.ranking.sample import Sample
from cutline.ranking.scale import DECISION_SCALE

_FEWEST_OF_ONE_CLASS = 10
_OTHERS_EXPECTED = 5  # rows of the other class, of which luck leaves none under 1% of the time


def labelling_record(card: Scorecard) -> dict[str, Any]:
    """What is assumed to have decided which rows got a label, and the ranges that got none."""
    setting = card.setting
    if not setting.sampling.partly_labelled:
        return {}
    ranking = card.sample.ranking if isinstance(card, BinaryScorecard) else None
    decided_by = ["prediction" if setting.scale.dtype == DECISION_SCALE.dtype else "score"]
    decided_by += [STRATA] * (STRATA in setting.sampling.stated)
    gaps = []
    if isinstance(ranking, PartlyRanking):
        decided_by, gaps = [STRATA] if ranking.has_totals else decided_by, ranking.gaps()
    labelling = {"rows": card.rows, **card.labelled(), "decided_by": decided_by, "gaps": gaps}
    return {"labelling": labelling}


def about_labelling(card: BinaryScorecard, grouping: Grouping | None) -> Iterator[Finding]:
    ranking = card.sample.ranking
    if not isinstance(ranking, PartlyRanking):
        return
    yield from about_one_class(card)
    if gaps := ranking.gaps():
        rows = sum(each["rows"] for each in gaps)
        yield Finding("unlabelled_range", {"rows": rows, "gaps": gaps})
    elif isinstance(grouping, RowGrouping):
        for each in [*grouping.factors, grouping]:
            if ranking.misrepresents(each):
                yield Finding("labels_follow_slices", {"columns": list(each.keys[0])})
                break


def about_one_class(card: Scorecard) -> Iterator[Finding]:
    """Labels of one class alone may mean that the class decided which rows got one.

    That is unless the scores lead one to expect it, as among the top few rows of a good model.
    """
    ranking = card.sample.ranking if isinstance(card, BinaryScorecard) else None
    if not isinstance(ranking, PartlyRanking) or all(ranking.class_rows):
        return
    setting, rows, labelled = ranking.setting, ranking.rows, ranking.size
    side = int(not ranking.class_rows[0])
    if labelled < _FEWEST_OF_ONE_CLASS:
        return
    # Positives are seldom the most of a table, however sure the scores are.
    is_spread = side == 0 and ranking.class_mass[0] > sum(ranking.every_row.class_mass) / 2
    if setting.is_probability and not is_spread:
        counts = 1 if rows.design.counts is None else rows.design.counts
        if (setting.chances(rows.ranks)[1 - side] * counts).sum() < _OTHERS_EXPECTED:
            return
    yield Finding("labels_of_one_class", {"labelled": labelled, "label": setting.classes[side]})


def require_every_range(sample: Sample, what: str) -> None:
    """`what` is one of `KOREAN_TERMS`, or already worded."""
    if sample.ranking.gap_rows is not None:
        raise InputError(PARTLY_ERRORS.say("needs_every_range", what=what))
