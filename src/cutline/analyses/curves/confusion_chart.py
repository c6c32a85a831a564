"""The confusion matrix as a picture."""

import numpy as np

from cutline.analyses.curves.label_charts import label_confusion
from cutline.analyses.shared.abstention_scorecard import AbstentionScorecard
from cutline.analyses.shared.chart_context import ChartContext
from cutline.ranking.confusion import FN
from cutline.ranking.zones import View
from cutline.render.chart import Axis, Matrix
from cutline.text import formats
from cutline.text.presentation import is_clinical
from cutline.text.rest_name import class_label

_MOST_LABELLED = 20


def confusion(context: ChartContext) -> Matrix:
    """Shaded by the share of each true class, so that a rare class is not washed out."""
    if context.by_label:
        return label_confusion(context, context.by_label)
    title, along, notes = context.say("confusion"), "as_predicted", []
    down = across = [class_label(label, context.lang) for label in context.cards.cards[0].classes]
    panels = [card.matrix for card in context.cards.cards]
    if context.is_single and (model := context.models[0]).card.reviews:
        views = (View.PASSES, View.REVIEWS, View.FLAGS)
        flagged = np.column_stack([model.card.tally_in(view).mass[:FN] for view in views])
        title, panels = context.say("by_action"), [model.as_observed(flagged)[::-1]]
        across = [context.say(f"action.{action}") for action in ("pass", "review", "flag")]
        along = "action"
        if not model.is_off_curve:
            notes = [" · ".join(context.cut_label(model, each) for each in ("review", "flag"))]
    elif isinstance(card := context.by_class, AbstentionScorecard):
        panels, across = [card.decisions], [*down, context.say("action.review")]
    elif not context.by_class:
        if is_clinical():  # a test's result is not the outcome that it predicts
            across = [context.say(f"action.{action}") for action in ("pass", "flag")]
        if not context.is_single:
            across = [f"{label}\n{model.name}" for model in context.models for label in across]
        elif (threshold := context.models[0].card.threshold) is not None:
            title = context.say("confusion_at", threshold=threshold)
    shares = np.hstack([each / np.maximum(each.sum(1, keepdims=True), 1e-300) for each in panels])

    def text(count: float, share: float) -> str:
        return formats.count(count) + f"\n{formats.percentage(share)}" * (
            len(down) <= 8 and bool(count)
        )

    rows = zip(np.hstack(panels), shares, strict=True) if len(down) <= _MOST_LABELLED else ()
    texts = [list(map(text, counts.tolist(), parts.tolist())) for counts, parts in rows]
    x, y = Axis(context.say(along), names=across), Axis(context.say("as_is"), names=down)
    return Matrix(title, x, y, shares, texts, len(panels), notes)
