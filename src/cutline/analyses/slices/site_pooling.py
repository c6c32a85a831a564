"""Do sites differ in a metric, what is it at a typical site, and what will it be at a new one?"""

import math
from collections.abc import Sequence
from typing import Any

from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.slices.site_figures import SiteFigures, counted, site_figures
from cutline.metrics.definition import Metric
from cutline.uncertainty.estimate import UNDEFINED, Estimate
from cutline.uncertainty.proportions import Trials
from cutline.uncertainty.random_effects import (
    BinomialSites,
    Homogeneity,
    Pooling,
    conventional_pooling,
    pooling,
)

FEWEST_SITES = 3
_NOTHING = {"low": math.nan, "high": math.nan}


def pooled_over(
    cards: Sequence[Scorecard], metric: Metric, estimates: Sequence[Estimate]
) -> dict[str, Any]:
    """`left_out` has the places of the sites at which the metric is undefined or unreliable."""
    are_counted = counted(cards, metric, estimates)
    places = [place for place, counts in enumerate(are_counted) if counts]
    record = {
        "metric": metric.name,
        "sites": len(places),
        "left_out": [place for place, counts in enumerate(are_counted) if not counts],
        **UNDEFINED.to_dict(),
        "prediction": dict(_NOTHING),
        "scale": None,
        **dict.fromkeys(("tau", "i_squared", "q", "df", "p"), math.nan),
        "test": "undefined",
        "conventional": None,
    }
    if len(places) < FEWEST_SITES:
        return record
    figures = site_figures([cards[at] for at in places], metric, [estimates[at] for at in places])
    sites, setting = figures.sites, cards[0].setting
    method = "binomial-normal" if isinstance(sites, BinomialSites) else "reml"
    test = _test((figures.tested or sites).homogeneity(setting.seed))
    record |= {"scale": figures.scale, "method": method, **test}
    if isinstance(sites, BinomialSites) and not 1e-12 < sites.share < 1 - 1e-12:
        return record | _at_an_end(sites, figures, setting.confidence)
    if usual := figures.conventional:
        found = conventional_pooling(usual, setting.confidence)
        record["conventional"] = _figures(found, figures) | _test(usual.homogeneity())
    return record | _figures(pooling(sites, setting.confidence), figures)


def _test(found: Homogeneity) -> dict[str, Any]:
    return {"q": found.statistic, "df": found.df, "p": found.p, "test": found.method}


def _figures(found: Pooling, figures: SiteFigures) -> dict[str, Any]:
    # No ratio or share is told apart beyond this, and the exponential stays finite.
    limit = math.inf if figures.scale == "plain" else 700
    value, low, high, *ends = (
        float(figures.back(min(max(each, -limit), limit)))
        for each in (found.mu, *found.interval, *found.prediction)
    )
    return {
        "value": value,
        "low": low,
        "high": high,
        "prediction": dict(zip(_NOTHING, ends, strict=True)),
        "tau": found.tau,
        "i_squared": found.i_squared,
    }


def _at_an_end(sites: BinomialSites, figures: SiteFigures, confidence: float) -> dict[str, Any]:
    """With no miss at any site, or no hit, nothing shows how far sites vary."""
    total = sites.trials.sum()
    bound = float(Trials(total, 0.0).wilson(confidence)[0])
    way = 1 if sites.share > 0.5 else -1
    value, end = (float(figures.back(way * x)) for x in (math.inf, math.log(bound / (1 - bound))))
    return {"value": value, "low": min(value, end), "high": max(value, end), "method": "wilson"}
