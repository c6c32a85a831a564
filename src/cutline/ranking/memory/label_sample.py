"""Rows with several labels each: every label as a binary sample, and all of them pooled."""

from collections.abc import Sequence

import numpy as np

from cutline.common.errors import InputError
from cutline.common.parallel import spread
from cutline.common.types import Array
from cutline.data.design import Design, Sampling
from cutline.data.inputs import Inputs
from cutline.data.label_error_phrases import LABEL_ERRORS
from cutline.data.option_values import flag
from cutline.data.options import InputOptions
from cutline.ranking.confusion import FLAG
from cutline.ranking.memory.memory_sample import binary_sample, ranked
from cutline.ranking.policy import Policy
from cutline.ranking.rows import Rows
from cutline.ranking.sample import DroppedRows, Sample


def label_samples(inputs: Inputs, options: InputOptions) -> list[Sample]:
    if options.prevalence is not None:
        raise InputError(LABEL_ERRORS.say("one_prevalence"))
    if options.score_of is not None:
        raise InputError(LABEL_ERRORS.say("for_one_label", option=flag("score_of")))
    design, of_each = Design.of(inputs.columns), options.changed(classes=None)
    # The columns of a matrix in row order were copied when they were taken apart.
    given = (each for each in (options.labels, options.scores) if each is not None)
    own = not all(type(each) is np.ndarray and not each.flags.f_contiguous for each in given)
    return spread(
        lambda place: binary_sample(inputs.of_label(place), of_each, own=own, design=design),
        range(len(inputs.labels)),
        len(inputs.columns["label:0"]),
    )


def rows_in(sample: Sample) -> Rows:
    assert sample.ranking.rows is not None, "an engine refuses several labels"
    return sample.ranking.rows


def flags_under(policy: Policy, sample: Sample) -> Array:
    flags: Array = policy.actions(sample) == FLAG
    return flags


def pooled(samples: Sequence[Sample], policies: Sequence[Policy] | None = None) -> Sample:
    """One row for each row and label, taken as independent: with its score, or else its flag."""
    first, design = samples[0], rows_in(samples[0]).design
    setting = first.setting._replace(sampling=Sampling(*first.setting.sampling[:2]), costs=None)
    ranks = flags = None
    if policies is None:
        scales = [each.setting.scale for each in samples]
        scale = scales[0]._replace(dtype=np.result_type(*(each.dtype for each in scales)))
        scores = [own.scores(rows_in(s).ranks) for own, s in zip(scales, samples, strict=True)]
        ranks, setting = scale.ranks(np.concatenate(scores)), setting._replace(scale=scale)
    else:
        flags = np.concatenate(list(map(flags_under, policies, samples)))
    designs = [rows_in(each).design for each in samples]
    weights, counts = (
        None if design[field] is None else np.concatenate([each[field] for each in designs])
        for field in (0, 1)
    )
    is_positive = np.concatenate([rows_in(each).is_positive for each in samples])
    carried = Design(weights, counts), None, None, None
    return Sample(*ranked(is_positive, carried, ranks, flags, setting), _dropped(samples, policies))


def _dropped(samples: Sequence[Sample], policies: Sequence[Policy] | None) -> DroppedRows | None:
    parts = [each.dropped_rows for each in samples if each.dropped_rows]
    if not parts:
        return None

    def together(found: Sequence[Sample | None]) -> Sample | None:
        places = [place for place, each in enumerate(found) if each]
        own = None if policies is None else [policies[place] for place in places]
        return pooled(list(filter(None, found)), own) if places else None

    return DroppedRows(
        together([each.labelled for each in parts]),
        together([each.unlabelled for each in parts]),
        np.sum([each.unscored_rows for each in parts], 0),
        np.sum([each.unscored_mass for each in parts], 0),
        parts[0].are_heavier,
    )


def exact_matches(samples: Sequence[Sample], policies: Sequence[Policy]) -> Sample:
    """Every row as a positive, flagged if all its labels are right. Its recall is their share."""
    first = samples[0]
    is_right = np.ones_like(rows_in(first).is_positive)
    for sample, policy in zip(samples, policies, strict=True):
        is_right &= flags_under(policy, sample) == rows_in(sample).is_positive
    if dropped := first.dropped_rows:
        unknown = dropped.without_scores()
        rows, mass = (np.array([each.sum(), 0, 0]) for each in unknown[2:4])
        dropped = unknown._replace(unscored_rows=rows, unscored_mass=mass)
    carried, setting = (rows_in(first).design, None, None, None), first.setting._replace(costs=None)
    return Sample(*ranked(np.ones_like(is_right), carried, None, is_right, setting), dropped)
