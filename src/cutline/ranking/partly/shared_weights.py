"""One set of weights for several models or classes, whose rows must stay paired."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.sorting import dense_codes, taken
from cutline.common.types import Array
from cutline.data.design import Design, Sampling
from cutline.data.inputs import Inputs
from cutline.ranking.memory.class_sample import ClassSample
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.partly.labelling_rate import is_luck, is_one_rate
from cutline.ranking.partly.partly_error_phrases import PARTLY_ERRORS
from cutline.ranking.partly.partly_rows import PartlyRows
from cutline.ranking.partly.partly_sample import labelled_sampling, partly_rows
from cutline.ranking.policy import Policy
from cutline.ranking.rows import Rows
from cutline.ranking.sample import Sample
from cutline.ranking.setting import Setting

_SHARES_TRIED = (0.02, 0.1, 0.5, 0.9, 0.98)  # of the rows, below each cut of another score
_MOST_SAMPLED = 10_000  # rows, to place those cuts


class SharedWeights(NamedTuple):
    labelled: Array
    design: Design
    sampling: Sampling
    unlabelled: int

    def setting(self, setting: Setting) -> Setting:
        return setting._replace(sampling=self.sampling, unlabelled=self.unlabelled)


def labelled_classes(sample: ClassSample, inputs: Inputs) -> ClassSample:
    """Weighted within each predicted class, along the top score or else one class's."""
    if inputs.has_label is None:
        return sample
    ranks = sample.ranks
    scores = [np.zeros(len(sample.truth), np.int32)] if ranks is None else [ranks.max(0), *ranks]
    shared = _shared(inputs, sample.design, sample.setting, sample.predicted, scores, "classes")
    return replace(
        sample.take(shared.labelled), design=shared.design, setting=shared.setting(sample.setting)
    )


def labelled_models(
    samples: Sequence[Sample], policies: Sequence[Policy | None], inputs: Inputs
) -> list[Sample]:
    """`samples` hold all rows. They are weighted within each way in which the models decide."""
    rows = [each.ranking.rows for each in samples if each.ranking.rows]
    decisions = np.zeros(len(rows[0].ranks), np.int64)
    for sample, policy in zip(samples, policies, strict=True):
        if policy is not None:
            decisions = dense_codes(2 * decisions + policy.actions(sample))[1]
    scores = [each.ranks for each in rows]
    shared = _shared(inputs, rows[0].design, samples[0].setting, decisions, scores, "models")
    return [
        Sample(
            MemoryRanking(
                own.take(shared.labelled)._replace(design=shared.design),
                shared.setting(sample.setting),
            ),
            None,
            sample.dropped_rows,
        )
        for own, sample in zip(rows, samples, strict=True)
    ]


def _shared(
    inputs: Inputs,
    design: Design,
    setting: Setting,
    decisions: Array,
    scores: Sequence[Array],
    kind: str,
) -> SharedWeights:
    """Along the first of the scores that leaves none of the others a say in the labelling."""
    if inputs.slicings:
        raise InputError(PARTLY_ERRORS.say(f"sliced.{kind}"))
    assert inputs.has_label is not None
    setting = setting._replace(sampling=labelled_sampling(inputs))
    table = partly_rows(inputs, Rows(inputs.has_label, scores[0], design), setting)
    if not table.has_totals:
        table = table.within(_with_rare_pooled(table, decisions))
    for ranks in scores:
        table = replace(table, rows=table.rows._replace(ranks=ranks))
        found = table.weighing()
        if any(each.is_gap for ranges in found.ranges for each in ranges):
            raise InputError(PARTLY_ERRORS.say(f"gaps.{kind}"))
        others = [] if table.has_totals else [each for each in scores if each is not ranks]
        if not any(_is_misrepresented(each, table, found.design) for each in others):
            return SharedWeights(table.labelled, found.design, setting.sampling, table.unlabelled)
    raise InputError(PARTLY_ERRORS.say("several_scores_decided"))


def _with_rare_pooled(table: PartlyRows, decisions: Array) -> Array:
    """The decisions, with those made so seldom that luck may leave them no label taken as one."""
    strata = np.zeros(len(decisions), np.int64) if table.codes is None else table.codes
    size, counts = int(decisions.max()) + 1, table.rows.design.counts
    cells, length = strata.astype(np.int64) * size + decisions, (int(strata.max()) + 1) * size
    rows = np.bincount(cells, counts, length).reshape(-1, size)
    labels = np.bincount(cells[table.labelled], taken(counts, table.labelled), length)
    pooled = np.tile(np.arange(size), (len(rows), 1))
    for codes, own_rows, own_labels in zip(pooled, rows, labels.reshape(-1, size), strict=True):
        is_rare = (own_rows > 0) & is_luck(own_rows, own_labels.sum(), own_rows.sum())
        if own_labels[is_rare].all() or not own_labels.any():
            continue
        if not own_labels[is_rare].any():  # they join the smallest that has a label
            is_rare[np.where(own_labels > 0, own_rows, np.inf).argmin()] = True
        if is_one_rate(own_labels[is_rare], own_rows[is_rare]):
            codes[is_rare] = is_rare.argmax()
    found: Array = pooled.ravel()[cells]
    return found


def _is_misrepresented(scores: Array, table: PartlyRows, design: Design) -> bool:
    """Whether the weighted labelled rows put another share above some score than all rows do."""
    sampled = np.sort(scores[:: max(len(scores) // _MOST_SAMPLED, 1)])
    cuts = np.unique(sampled[(np.array(_SHARES_TRIED) * len(sampled)).astype(int)])
    return any(table.misrepresented((scores >= cut).view(np.uint8), design).any() for cut in cuts)
