"""Where an audit's labels went along the scores, and how many were positive there."""

import numpy as np

from cutline.analyses.audit.audit_phrases import AUDIT
from cutline.analyses.audit.ledger import LabelCounts
from cutline.analyses.audit.pool import Pool
from cutline.analyses.audit.question import Question
from cutline.common.types import Array
from cutline.render.chart import DASHED, REVIEW_COLOUR, Axis, Chart, Polyline, Series
from cutline.render.tables import condition
from cutline.render.ticks import round_up
from cutline.text import formats
from cutline.uncertainty.proportions import Trials

_GROUPS, _FEWEST_IN_A_GROUP = 12, 10
_WIDEST_GROUP = 2.5  # past the first group: its last place over its first
_FEW_BANDS = 3  # as hard predictions and a rule's decisions have
_CROWDED = 0.1  # with a quarter of the labels in a smaller top share, the axis is logarithmic


def rate_by_rank(
    pool: Pool, counts: LabelCounts, question: Question, confidence: float, lang: str
) -> Chart:
    """Arrays run from the most positive band down."""
    above = np.append(0, np.cumsum(pool.bands.rows[::-1])) / pool.size
    places, sure = (above[:-1] + above[1:]) / 2, (counts.total - counts.unsure)[::-1]
    group = _groups(sure, places)
    labels, hits, sums = (
        np.bincount(group, a) for a in (sure, counts.positives[::-1], sure * places)
    )
    hits, middles, labels = (
        hits[labels > 0],
        sums[labels > 0] / labels[labels > 0],
        labels[labels > 0],
    )
    low, high = Trials(hits, labels - hits).wilson(confidence)
    whiskers = Polyline.strokes(Polyline(middles, low), Polyline(middles, high))
    x = Axis(AUDIT.say("chart.x", lang))
    if len(places) > _FEW_BANDS and sure[places < _CROWDED].sum() > sure.sum() / 4:
        x = x._replace(low=1 / round_up(2 / middles[0], (1, 10)), is_log=True)
    so_far = np.append(0, np.cumsum(counts.total[::-1])) / counts.total.sum()
    dots = Polyline(middles, hits / labels)
    series = [
        Series(AUDIT.say("chart.rate", lang), colour=0, dots=dots, whiskers=whiskers),
        Series(AUDIT.say("chart.labels", lang), Polyline(x.held(above), so_far), None, DASHED),
        *_thresholds(pool, question, above, lang),
    ]
    caption = AUDIT.say("chart.caption", lang, confidence=confidence)
    title, y = AUDIT.say("chart.title", lang), Axis(AUDIT.say("chart.y", lang))
    return Chart(title, x, y, series, caption=caption, is_wide=True)


def _groups(labels: Array, places: Array) -> Array:
    """Each band's group: about equally many labels, unless they would lie far apart."""
    size = max(labels.sum() // _GROUPS, _FEWEST_IN_A_GROUP)
    groups, number, held, first = np.zeros(len(labels), int), 0, 0, 1.0
    for band in labels.nonzero()[0]:
        if held >= size or (number and places[band] > _WIDEST_GROUP * first):
            number, held, first = number + 1, 0, places[band]
        groups[band], held = number, held + labels[band]
    return groups


def _thresholds(pool: Pool, question: Question, above: Array, lang: str) -> list[Series]:
    found = []
    for key, threshold, colour in (
        ("chart.flag", question.threshold, 1),
        ("chart.review", question.review_threshold, REVIEW_COLOUR),
    ):
        if threshold is not None:
            share = float(above[-1 - pool.cut_at(threshold)])
            text = formats.rough_percent(share)
            if not (pool.has_decisions or pool.has_predictions):
                cut = {"threshold": threshold, "comparison": pool.scale.comparison}
                text += f" ({condition({**cut, 'columns': pool.origin.columns}, lang)})"
            line = Polyline.through(share, [0, 1])
            found.append(Series(AUDIT.say(key, lang, rows=text), line, colour))
    return found
