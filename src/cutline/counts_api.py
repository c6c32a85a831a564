"""The public function for a two-by-two table."""

from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.data.four_counts import FOUR_COUNTS, rows_of_counts
from cutline.data.inputs import Inputs
from cutline.data.options import InputOptions
from cutline.ranking.memory.memory_sample import binary_sample
from cutline.ranking.placement import load_rows
from cutline.ranking.policy import policy_for


def from_counts(
    *,
    tp: int,
    fp: int,
    fn: int,
    tn: int,
    prevalence: float | None = None,
    confidence: float = 0.95,
    seed: int = 0,
) -> Evaluation:
    """Evaluate a test from the four counts of its two-by-two table, as a paper prints them.

    Parameters
    ----------
    tp
        True positives: the test is positive, and so is the reference standard.
    fp
        False positives: the test is positive, and the reference standard negative.
    fn
        False negatives: the test is negative, and the reference standard positive.
    tn
        True negatives: both are negative.
    prevalence
        The positive rate where the test will be used, if it is not the table's own.
    confidence
        The level of the intervals.
    seed
        For the intervals that are resampled.

    Examples
    --------
    >>> cutline.from_counts(tp=90, fp=20, fn=10, tn=180)["sensitivity"]
    0.9
    """
    rows = rows_of_counts({"tp": tp, "fp": fp, "fn": fn, "tn": tn})
    options = InputOptions(**rows, prevalence=prevalence, confidence=confidence, seed=seed)
    inputs = load_rows(options)
    assert isinstance(inputs, Inputs)
    sample = binary_sample(
        inputs._replace(origin=inputs.origin._replace(name=FOUR_COUNTS)), options
    )
    return Evaluation(BinaryScorecard(sample, policy_for(sample, None)))
