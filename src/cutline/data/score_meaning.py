"""Scores that are the confidence in the predicted class, as PyCaret and Weka save them."""

from dataclasses import replace

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.inputs import Origin
from cutline.data.labels import Labels
from cutline.data.options import InputOptions
from cutline.data.row_error_phrases import ERRORS

_ROUNDING = 1e-6


def _certainty(highest: float) -> int:
    """The score that means "sure": 1, or 100 for percentages."""
    return 1 if highest <= 1 else 100


def require_score_of_positive(
    lows: Array, highs: Array, flags: Array, predictions: Column, options: InputOptions
) -> None:
    """Refuse such scores, given the lowest and highest in each row or group of rows.

    Unlike the positive class's scores, they overlap between the flagged rows and the others. With
    a cut at t, they are at least t in the former and 1 - t in the latter.
    """
    lowest, highest = lows.min(), highs.max()
    if options.score_of or not (lowest > 0 and highest <= 100) or flags.all() or not flags.any():
        return
    classes = len(Labels(predictions, "prediction").values) if options.one_vs_rest else 2
    overlap = highs[~flags].max() > lows[flags].min() and highs[flags].max() > lows[~flags].min()
    floor = lowest if classes > 2 else (lows[flags].min() + lows[~flags].min()) / 2
    if overlap and floor >= _certainty(highest) / classes - _ROUNDING:
        fix = ERRORS.say("convert_confidence")
        if classes > 2:
            fix = ERRORS.say("confidence_of_many")
        raise InputError(
            ERRORS.say(
                "confidence_scores", lowest=format(lowest, "g"), name=predictions.name, fix=fix
            )
        )


def of_positive_class(scores: Column, flags: Array) -> Column:
    """The confidence in each row's prediction, turned into that in the positive class."""
    values = scores.values if scores.absent is None else scores.floats()
    known = values[scores.known()]
    if len(known) and not 0 <= known.min() <= known.max() <= 100:
        raise InputError(ERRORS.say("confidence_not_probability"))
    certainty = _certainty(known.max(initial=0))
    # Rounding makes 1 - 0.7 the same number as 0.3, so that a threshold and ties treat them alike.
    flipped = (certainty - values).round(
        np.finfo(values.dtype).precision if values.dtype.kind == "f" else 0
    )
    return replace(scores, values=np.where(flags, values, flipped), absent=None)


def converted_origin(origin: Origin) -> Origin:
    """So that a threshold is never shown beside the name of the unconverted column."""
    columns = {**origin.columns, "score": f"converted {origin.columns.get('score', 'score')}"}
    return origin._replace(columns=columns, has_converted_scores=True)
