"""Counts at one threshold, which need no sort."""

import numpy as np

from cutline.common.parallel import in_blocks
from cutline.common.types import Array, Number
from cutline.data.two_classes import zeros_and_ones
from cutline.ranking.scale import DEFAULT_THRESHOLD, Scale

Counts = tuple[int, int, int, int]  # tp, fp, fn, tn


def count_flags(is_positive: Array, flags: Array) -> Counts:
    tp, flagged, positives = map(
        int, map(np.count_nonzero, (flags & is_positive, flags, is_positive))
    )
    return tp, flagged - tp, positives - tp, len(flags) - flagged - positives + tp


def count_while_checking(labels: Array, scores: Array, threshold: Number | None) -> Array | None:
    """For 0/1 labels and float scores, checked and counted in a single trip through memory.

    None where anything is unusual: the ordinary route then reads it, or names the fault.
    """
    (edge,), _ = Scale(scores.dtype).edges([DEFAULT_THRESHOLD if threshold is None else threshold])
    # As unsigned integers, negative floats and NaN lie above 1.
    bits = scores.view(f"u{scores.itemsize}")
    (one,) = np.ones(1, scores.dtype).view(bits.dtype)

    def count(block: slice) -> Counts | None:
        is_positive, part = zeros_and_ones(labels[block]), scores[block]
        if is_positive is None or (
            bits[block].max() > one and (threshold is None or np.isnan(part.max()))
        ):
            return None
        return count_flags(is_positive, part >= edge)

    parts = in_blocks(count, len(scores))
    return None if None in parts else np.array(parts).sum(0)
