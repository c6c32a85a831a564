"""A reference as a rule's file holds it. The format is in docs/reference.md."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array, Number, Record
from cutline.data.periods import PERIODS
from cutline.ranking.confusion import FLAG, PASS, REVIEW
from cutline.rules.reference.reference import Histogram, PeriodVariation, Reference, Stream
from cutline.rules.rule_error_phrases import ERRORS

_ZONES = {"pass": PASS, "review": REVIEW, "flag": FLAG}
_MOST_BINS = 1_000_000


def reference_record(reference: Reference) -> dict[str, Any]:
    """A list that the others imply is left out."""
    streams, class_mass = reference.streams, reference.class_mass
    sizes = {
        name: np.bincount(reference.stream_of_bin, reference.actions == action)
        for name, action in _ZONES.items()
    }
    record = {
        "rows": reference.size,
        "score_range": list(reference.score_range),
        "is_probability": reference.is_probability,
        "prevalence": reference.prevalence,
        "design_effect": reference.design_effect,
        "variation": reference.variation and reference.variation._asdict(),
        "thresholds": [each.threshold for each in streams],
        "review_thresholds": [each.review_threshold for each in streams],
        "bins": {name: _listed(each) for name, each in sizes.items()},
    }
    lists = {
        "edges": reference.edges,
        "mass": reference.mass,
        "class_mass": class_mass,
        "effective_rows": _unless(reference.rows, reference.mass),
        "class_effective_rows": _unless(reference.class_rows, class_mass),
        "chance": reference.chance,
        "cost": reference.cost,
    }
    record |= {name: _listed(each) for name, each in lists.items() if each is not None}
    return record | {"overall": {n: _listed(v) for n, v in reference.overall._asdict().items()}}


def _unless(values: Array, implied: Array) -> Array | None:
    return None if np.array_equal(values, implied) else values


def _listed(values: Array) -> list[Any]:
    if values.ndim > 1:
        return list(map(_listed, values))
    return [
        None if v != v else int(v) if v % 1 == 0 and abs(v) < 1e15 else v for v in values.tolist()
    ]


def reference_from(stored: object) -> Reference | None:
    """From what `reference_record` gave. A `Reference` or None is taken as it is."""
    if stored is None or isinstance(stored, Reference):
        return stored
    try:
        _require(isinstance(stored, Mapping))
        return _read(stored)  # type: ignore[arg-type]
    except (KeyError, TypeError, ValueError, OverflowError):
        raise InputError(ERRORS.say("damaged_reference")) from None


def _require(holds: object) -> None:
    if not holds:
        raise ValueError


def _numbers(given: object, shape: tuple[int, ...], least: float = 0) -> Array:
    values = np.array(given, float)
    _require(values.shape == shape and (np.isfinite(values) & (values >= least)).all())
    return values


def _read(stored: Record) -> Reference:
    thresholds = list(zip(stored["thresholds"], stored["review_thresholds"], strict=True))
    sizes = _numbers([stored["bins"][name] for name in _ZONES], (len(_ZONES), len(thresholds))).T
    _require(0 < sizes.sum() <= _MOST_BINS and sizes[:, -1].all() and not (sizes % 1).any())
    sizes = sizes.astype(int)
    _require(((sizes > 0) == (sizes[0] > 0)).all())
    bins, edges = int(sizes.sum()), np.array(stored["edges"], float)
    firsts = np.unique(sizes.cumsum() - sizes.ravel())
    _require(edges.shape == (bins,) and np.array_equal(np.flatnonzero(~np.isfinite(edges)), firsts))
    spans = pairwise([0, *sizes.sum(1).cumsum().tolist()])
    mass, class_mass = _numbers(stored["mass"], (bins,)), _numbers(stored["class_mass"], (2, bins))
    is_probability, prevalence = stored["is_probability"] is True, stored["prevalence"]
    low, high = _numbers(stored["score_range"], (2,), -math.inf).tolist()
    return Reference(
        tuple(
            Stream(slice(*span), _threshold(flag), None if review is None else _threshold(review))
            for span, (flag, review) in zip(spans, thresholds, strict=True)
        ),
        np.repeat([*_ZONES.values()] * len(sizes), sizes.ravel()),
        edges,
        mass=mass,
        rows=_numbers(stored.get("effective_rows", mass), (bins,)),
        class_mass=class_mass,
        class_rows=_numbers(stored.get("class_effective_rows", class_mass), (2, bins)),
        chance=_numbers(stored["chance"], (bins,)) if is_probability else None,
        cost=_numbers(stored["cost"], (2, bins), -math.inf) if "cost" in stored else None,
        overall=_histogram(stored["overall"]),
        score_range=(low, high),
        is_probability=is_probability,
        size=int(_numbers(stored["rows"], (), 1)),
        design_effect=float(_numbers(stored["design_effect"], (), 1)),
        prevalence=None if prevalence is None else float(_numbers(prevalence, ())),
        variation=None if stored["variation"] is None else _variation(stored["variation"]),
    )


def _threshold(stored: Any) -> Number:
    return stored if isinstance(stored, int) else float(stored)


def _histogram(stored: Record) -> Histogram:
    edges = np.array(stored["edges"], float)
    _require(edges.ndim == 1 and not np.isnan(edges).any())
    rows, mass, positives = (_numbers(stored[n], (len(edges) + 1,)) for n in Histogram._fields[1:])
    _require(rows.any() and mass.any())
    return Histogram(edges, rows, mass, positives)


def _variation(stored: Record) -> PeriodVariation:
    periods, period, *figures = (stored[name] for name in PeriodVariation._fields)
    _require(period is None or period in PERIODS)
    return PeriodVariation(int(periods), period, *_numbers(figures, (4,)).tolist())
