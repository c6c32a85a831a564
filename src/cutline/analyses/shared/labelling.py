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
    if gaps := ranking.gaps():
        yield Finding("unlabelled_range", {"rows": sum(each["rows"] for each in gaps)})
    elif isinstance(grouping, RowGrouping):
        for each in [*grouping.factors, grouping]:
            if ranking.misrepresents(each):
                yield Finding("labels_follow_slices", {"columns": list(each.keys[0])})
                break


def require_every_range(sample: Sample, what: str) -> None:
    """`what` is one of `KOREAN_TERMS`, or already worded."""
    if sample.ranking.gap_rows is not None:
        raise InputError(PARTLY_ERRORS.say("needs_every_range", what=what))
