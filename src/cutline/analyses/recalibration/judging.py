"""Whether recalibrating helps: the Brier score before and after, on rows held out of the fit."""

from collections.abc import Iterator
from typing import Any

from cutline.analyses.calibration.calibration import Calibration
from cutline.analyses.calibration.calibration_findings import about_certainty, about_sample
from cutline.analyses.calibration.score_range import ScoreRange
from cutline.analyses.recalibration.held_out import Folds, fitted_map, held_out_risks
from cutline.analyses.recalibration.recalibration import Recalibration
from cutline.analyses.recalibration.recalibration_error_phrases import ERRORS
from cutline.analyses.recalibration.risk_map import METHODS, Method
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.finding import Finding
from cutline.analyses.shared.labelling import labelling_record, require_every_range
from cutline.analyses.shared.paired import PairedModels
from cutline.common.errors import InputError, unknown_name
from cutline.metrics.over_thresholds import brier, log_loss
from cutline.ranking.memory.memory_ranking import MemoryRanking
from cutline.ranking.rows import Rows
from cutline.ranking.sample import Sample
from cutline.ranking.scale import Scale
from cutline.render.result import strict
from cutline.rules.rule_filter import binding

_OF_CALIBRATION = ("observed_over_expected", "slope", "intercept", "ici")


def recalibration_of(card: BinaryScorecard, method: Method) -> Recalibration:
    if method not in METHODS:
        raise unknown_name("recalibration method", method, METHODS)
    sample = _checked(card.sample, method)
    setting, rows = sample.setting, sample.ranking.rows
    assert rows is not None
    found, folds = fitted_map(sample, method), Folds.of(rows, setting.seed)
    risks = held_out_risks(sample, found, folds)
    of_risks = setting._replace(scale=Scale(risks.dtype), is_probability=True)
    after = Sample(MemoryRanking(folds.rows._replace(ranks=risks), of_risks))
    evidence: dict[str, Any] = {
        "rows": card.rows,
        **labelling_record(card),
        "dropped": setting.dropped,
        "prevalence": card.prevalence,
        "confidence": setting.confidence,
        "folds": folds.folds,
        "blocks": folds.blocks,
        "clustered": setting.sampling.clustered,
        "seed": setting.seed,
        "findings": [
            {"code": each.code, "values": dict(each.values)}
            for each in (*_about_scores(sample, method), *about_sample(card))
        ],
        "after": _figures(after),
        "before": None,
        "difference": None,
        "verdict": "not_compared",
    }
    if setting.is_probability:
        before = sample if folds.rows is rows else Sample(MemoryRanking(folds.rows, setting))
        evidence |= {"before": _figures(before), **_compared(before, after)}
        if card.dropped_rows_differ:
            evidence |= {"verdict": "inconclusive", "dropped_rows_differ": True}
    return Recalibration(
        found,
        setting.origin.columns.get("score"),
        setting.classes.positive,
        ScoreRange.of(sample)[:2],
        strict(evidence),
        tuple(binding(setting.origin.context)),
        setting.origin.paths,
    )


def _about_scores(sample: Sample, method: Method) -> Iterator[Finding]:
    """A line is fitted to other scores as they stand, which suits no probability in disguise."""
    if sample.setting.is_probability:
        yield from about_certainty(sample)
    elif (found := ScoreRange.of(sample)).likely_cause == "strays":
        yield Finding("stray_scores", found._asdict())
    elif found.likely_cause == "percent" and method == "logistic":
        yield Finding("scores_may_be_percent", found._asdict())


def _checked(sample: Sample, method: Method) -> Sample:
    """The labelled rows alone, with their design and no costs."""
    rows, setting = sample.ranked("Recalibration").rows, sample.setting
    if rows is None or not sample.ranking.is_in_memory:
        raise InputError(ERRORS.say("in_engine"))
    require_every_range(sample, "Recalibration")
    if not all(sample.ranking.class_mass):
        raise InputError(ERRORS.say("one_class"))
    if method == "intercept" and not setting.is_probability:
        found = ScoreRange.of(sample)._asdict()
        raise InputError(ERRORS.say("intercept_needs_probabilities", **found))
    if not (setting.sampling.partly_labelled or rows.cost_flagged is not None):
        return sample
    sampling = setting.sampling._replace(partly_labelled=False, stated=())
    plain = setting._replace(sampling=sampling, unlabelled=0, costs=None, cost_range=None)
    return Sample(MemoryRanking(Rows(*rows[:3]), plain))


def _figures(sample: Sample) -> dict[str, Any]:
    fit, losses = Calibration(sample), BinaryScorecard(sample, None).estimates([brier, log_loss])
    found = losses | {name: getattr(fit, name) for name in _OF_CALIBRATION}
    return {name: each.to_dict() for name, each in found.items()}


def _compared(before: Sample, after: Sample) -> dict[str, Any]:
    """With a check's bounds. It never says "worse", as maps from fewer rows understate a gain."""
    risk = (1 - before.setting.confidence) / 2
    new, old = (
        BinaryScorecard(s.with_setting(s.setting.one_sided(risk)), None) for s in (after, before)
    )
    pair = PairedModels(new, old)
    (value, low, high, method), (down, up) = (
        pair.difference(brier).estimate,
        pair.safety_margins(brier),
    )
    low, high = low - down, high + up
    return {
        "difference": {"value": value, "low": low, "high": high, "method": method},
        "verdict": "better" if high < 0 else "inconclusive",
    }
