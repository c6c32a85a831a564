"""Where an audit's labels went along the scores, and how many were positive there."""

import numpy as np

from cutline.analyses.audit.audit_phrases import AUDIT
from cutline.analyses.audit.ledger import LabelCounts
from cutline.analyses.audit.pool import Pool
from cutline.analyses.audit.question import Question
from cutline.render.chart import REVIEW_COLOUR, Axis, Chart, Marker, Polyline, Series
from cutline.render.ticks import round_up
from cutline.text import formats
from cutline.uncertainty.proportions import Trials

_GROUPS, _FEWEST_IN_A_GROUP = 12, 10
_ALL_FOR_LOG = 0.1  # where half the labels lie in a smaller top share, the axis is logarithmic


def rate_by_rank(
    pool: Pool, counts: LabelCounts, question: Question, confidence: float, lang: str
) -> Chart:
    rows, positives, sure = (
        pool.bands.rows[::-1],
        counts.positives[::-1],
        (counts.total - counts.unsure)[::-1],
    )
    above = np.append(0, np.cumsum(rows)) / pool.size
    places = (above[:-1] + above[1:]) / 2
    size = max(sure.sum() // _GROUPS, _FEWEST_IN_A_GROUP)
    group = np.minimum((np.cumsum(sure) - sure) // size, max(sure.sum() // size - 1, 0))
    labels, hits, sums = (np.bincount(group, a) for a in (sure, positives, sure * places))
    hits, sums, labels = (each[labels > 0] for each in (hits, sums, labels))
    middles = sums / labels
    low, high = Trials(hits, labels - hits).wilson(confidence)
    whiskers = Polyline.strokes(Polyline(middles, low), Polyline(middles, high))
    so_far = Polyline(above, np.append(0, np.cumsum(counts.total[::-1])) / counts.total.sum())
    series = [
        Series(
            AUDIT.say("chart.rate", lang),
            None,
            0,
            dots=Polyline(middles, hits / labels),
            whiskers=whiskers,
        ),
        Series(
            AUDIT.say("chart.labels", lang),
            Polyline(*(each[1:] for each in so_far)) if len(rows) > 3 else so_far,
            None,
            1,
        ),
    ]
    markers = []
    for handle, threshold, colour in (
        ("flag", question.threshold, 1),
        ("review", question.review_threshold, REVIEW_COLOUR),
    ):
        if threshold is not None:
            share = float(above[len(rows) - pool.cut_at(threshold)])
            label = AUDIT.say(f"chart.{handle}", lang, share=formats.percent(float(f"{share:.3g}")))
            markers.append(Marker(0, (), share, None, colour, label, handle))  # type: ignore[arg-type]
    x = Axis(AUDIT.say("chart.x", lang))
    if len(rows) > 3 and len(middles) and np.median(middles) < _ALL_FOR_LOG:
        x = x._replace(low=1 / round_up(2 / middles[0], (1, 10)), is_log=True)
    return Chart(
        AUDIT.say("chart.title", lang),
        x,
        Axis(AUDIT.say("chart.y", lang)),
        series,
        markers,
        caption=AUDIT.say("chart.caption", lang, confidence=confidence),
    )
