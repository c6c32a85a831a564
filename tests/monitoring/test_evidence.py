"""The inequalities behind the promise, by exact sums over the binomial distribution."""

import numpy as np
import pytest
from scipy import special, stats

from cutline.analyses.monitor.detectors import evidence
from cutline.analyses.monitor.detectors.episodes import windows
from cutline.analyses.monitor.detectors.evidence import Counts


def outcomes(rows, share):
    bad = np.arange(rows + 1.0)
    return Counts(bad + 1e-12, rows - bad + 1e-12, 0.0), stats.binom.pmf(bad, rows, share)


@pytest.mark.parametrize(("rows", "share"), [(1, 0.5), (10, 0.1), (40, 0.002), (30, 0.9)])
def test_evidence_has_a_mean_of_one_at_the_limit_and_less_below_it(rows, share):
    counts, chances = outcomes(rows, share)
    ratios = np.exp(evidence.against_limit(counts, special.logit(share)))
    assert ratios @ chances == pytest.approx(1)
    assert ratios @ outcomes(rows, 0.9 * share)[1] < 1


def test_looking_after_every_row_keeps_the_risk():
    alive, crossed = np.ones(1), 0.0
    for rows in range(1, 1000):
        alive = np.convolve(alive, [0.9, 0.1])
        is_over = evidence.against_limit(outcomes(rows, 0.1)[0], special.logit(0.1)) >= np.log(20)
        crossed += alive[is_over].sum()
        alive[is_over] = 0
    assert 0.02 < crossed <= 0.05


@pytest.mark.parametrize("rows", [1, 2, 3, 5, 10, 30, 100, 500])
def test_a_baseline_gives_an_e_value(rows):
    for share in special.expit(np.linspace(-7, 7, 57)):
        counts = outcomes(rows, share)[0]
        ratios = counts.divergence(special.logit(share)) * (counts.bad / rows < share)
        logs = evidence.BASELINE_POWER * ratios + stats.binom.logpmf(range(rows + 1), rows, share)
        assert np.exp(logs).sum() <= evidence.BASELINE_MEAN


def test_no_number_of_rows_outweighs_the_baselines_own_error():
    baseline, later = Counts(10.0, 90.0, 0.0), Counts(np.array([1.5e8]), np.array([8.5e8]), 0.0)
    of_baseline = stats.binom.logpmf(10, 100, 0.1) - stats.binom.logpmf(10, 100, 0.15)
    assert evidence.against_baseline(later, baseline, 0, np.inf) < of_baseline


@pytest.mark.parametrize("periods", [1, 2, 7, 365])
def test_every_period_is_tested_alone_and_with_all_before_it(periods):
    starts, ends = windows(periods)
    pairs = set(zip(starts.tolist(), ends.tolist(), strict=True))
    assert {(s, e) for e in range(periods) for s in (0, e)} <= pairs
    assert len(pairs) == len(starts)
    assert (starts <= ends).all()
