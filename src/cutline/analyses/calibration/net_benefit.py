"""Decision curve analysis: what acting on the model gains over treating all or none."""

import numpy as np

from cutline.common.types import Array
from cutline.metrics.at_threshold import prevalence
from cutline.metrics.definition import CountMetric
from cutline.ranking.sample import Sample
from cutline.uncertainty.count_intervals import count_bounds
from cutline.uncertainty.covariance import CountCovariance
from cutline.uncertainty.estimate import JEFFREYS, z_score


def net_benefit(sample: Sample, risks: Array) -> dict[str, Array]:
    """At each risk at which treating and not treating are thought equally good."""
    setting, odds = sample.setting, risks / (1 - risks)
    benefit = CountMetric(name="net_benefit", formula=lambda c: (c.tp - c.fp * odds) / c.total)
    tally = sample.ranking.tally(1 - risks if setting.scale.lower_is_positive else risks)
    model = benefit(setting.confusion(tally))
    treat_all = benefit(setting.confusion(sample.ranking.whole.tally[:1]))
    covariance = CountCovariance.of(tally, setting).of_metric(benefit, setting)
    # Half of the heaviest row that each cell could hold, in place of half a unit.
    error = covariance.standard_error(
        benefit, covariance.mass + JEFFREYS * covariance.unseen**2 / covariance.unit, setting
    )
    reach = z_score(setting.confidence) * error
    # No model gains more than the positives that there are.
    (most,) = count_bounds([prevalence], tally[:1], setting)[0].high
    return {
        "threshold": risks,
        "net_benefit": model,
        "net_benefit_low": model - reach,
        "net_benefit_high": np.minimum(model + reach, np.maximum(most, model)),
        "treat_all": treat_all,
        "treat_none": np.zeros(len(risks)),
        "interventions_avoided": (model - treat_all) / odds,
    }
