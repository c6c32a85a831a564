"""The layered test against the binomial law, by enumerating every outcome."""

from itertools import product

import numpy as np
import pytest
from scipy import stats

from cutline.uncertainty.layered_test import LayerTrials, layered_p


def p_of(share, *layers):
    arrays = np.broadcast_arrays(*(np.atleast_1d(each) for layer in layers for each in layer))
    return layered_p([LayerTrials(*arrays[at : at + 3]) for at in range(0, len(arrays), 3)], share)


@pytest.mark.parametrize("share", [0.5, 0.8, 0.99])
def test_a_plan_that_is_kept_gives_the_binomial_test_of_all_trials(share):
    first, second, third = np.array(list(product(range(5, 13), range(2, 8), range(4, 10)))).T
    found = p_of(share, (first, 12, 16), (second, 7, 9), (third, 9, 0))
    assert found == pytest.approx(stats.binom.sf(first + second + third - 1, 28, share), abs=1e-9)


@pytest.mark.parametrize("share", [0.6, 0.8])
def test_sizing_a_layer_on_earlier_hits_spends_no_risk(share):
    """The second size is the one most likely to pass, which does cheat the pooled test."""
    sizes, layered, pooled = np.arange(0, 120), 0, 0
    size, hits = np.array([(n, k) for n in sizes for k in range(n + 1)]).T
    chance = stats.binom.pmf(hits, size, share)
    for first in range(15, 31):
        weight = stats.binom.pmf(first, 30, share)
        ours = p_of(share, (first, 30, 40), (hits, size, 0)) <= 0.05
        plain = stats.binom.sf(first + hits - 1, 30 + size, share) <= 0.05
        layered += weight * np.bincount(size, chance * ours).max()
        pooled += weight * np.bincount(size, chance * plain).max()
    assert 0.04 < layered <= 0.05 < 0.07 < pooled


def test_layers_that_never_come_count_as_errors():
    assert p_of(0.8, (30, 30, 10)) == pytest.approx(stats.binom.sf(29, 40, 0.8))
