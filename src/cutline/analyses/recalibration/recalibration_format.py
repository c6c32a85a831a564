"""A recalibration as its file holds it. The format is in docs/calibration.md."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from cutline.analyses.calibration.calibration_finding_phrases import CALIBRATION_FINDINGS
from cutline.analyses.recalibration.recalibration_error_phrases import ERRORS
from cutline.analyses.recalibration.risk_map import METHODS, RiskMap
from cutline.analyses.shared.finding import Finding
from cutline.analyses.shared.finding_phrases import FINDING
from cutline.common.errors import InputError
from cutline.common.types import PathLike, Record
from cutline.data.readers.conditions import parse_condition
from cutline.data.writers.safe_files import FileKind
from cutline.rules.rule_codes import coded_conditions, condition_codes
from cutline.rules.rule_format import read_json

FORMAT, VERSION = "cutline-recalibration", 1
VERDICTS = ("better", "inconclusive", "not_compared")
_ENDS = ("low", "high")  # of the scores, which JSON holds as text if they are infinite
_OF_EVERY_FORM = ("method", "of_probabilities", "lower_is_positive", "limits")


def _keys(method: object) -> tuple[str, ...]:
    return (
        *_OF_EVERY_FORM,
        *(("knots", "risks") if method == "isotonic" else ("intercept", "slope")),
    )


def map_record(risk_map: RiskMap) -> dict[str, Any]:
    fields = {key: getattr(risk_map, key) for key in _keys(risk_map.method)}
    return {"format": FORMAT, "format_version": VERSION, **fields}


def filter_record(where: Sequence[str]) -> dict[str, Any]:
    found = {"where": list(map(str, where)), "where_codes": condition_codes(where)}
    return {key: each for key, each in found.items() if each}


def stored_filter(stored: Record, name: str) -> list[str]:
    where = stored.get("where", [])
    with suppress(InputError, TypeError, ValueError, KeyError, AttributeError):
        if isinstance(where, list) and all(map(parse_condition, where)):
            return coded_conditions(where, stored.get("where_codes", {}))
    raise InputError(ERRORS.say("damaged", name=name, key="where"))


def stored_findings(evidence: Record) -> tuple[Finding, ...]:
    """Only codes and values are kept, so that a file can be read in either language."""
    found = []
    for each in evidence.get("findings", ()):
        ends = {end: float(value) for end, value in each["values"].items() if end in _ENDS}
        phrases = CALIBRATION_FINDINGS if each["code"] in CALIBRATION_FINDINGS else FINDING
        found.append(Finding(each["code"], {**each["values"], **ends}, phrases))
    return tuple(found)


def is_recalibration(path: PathLike) -> bool:
    stored = read_json(path) if Path(path).is_file() else None
    return isinstance(stored, dict) and stored.get("format") == FORMAT


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e308


def _is_rising(values: Any, size: int | None = None) -> bool:
    if not (isinstance(values, list) and values and all(map(_is_number, values))):
        return False
    return len(values) == (size or len(values)) and bool((np.diff(values) >= 0).all())


def _faulty_key(stored: Record) -> str | None:
    knots, risks, ends = stored.get("knots"), stored.get("risks", []), stored.get("score_range")
    evidence, slope = stored.get("evidence"), stored.get("slope", 0)
    sound = {
        "method": stored.get("method") in METHODS,
        "of_probabilities": isinstance(stored.get("of_probabilities"), bool),
        "lower_is_positive": isinstance(stored.get("lower_is_positive"), bool),
        "limits": _is_rising(stored.get("limits"), 2),
        "intercept": _is_number(stored.get("intercept")),
        "slope": _is_number(slope) and slope > 0,
        "knots": _is_rising(knots),
        "risks": isinstance(knots, list)
        and _is_rising(risks, len(knots))
        and 0 <= risks[0] <= risks[-1] <= 1,
        "score": isinstance(stored.get("score"), str | None),
        "score_range": isinstance(ends, list)
        and len(ends) == 2
        and all(_is_number(end) or end in ("inf", "-inf") for end in ends)
        and float(ends[0]) <= float(ends[1]),
        "evidence": isinstance(evidence, dict) and evidence.get("verdict") in VERDICTS,
    }
    wanted = (*_keys(stored.get("method")), "score", "score_range", "evidence")
    return next((key for key in wanted if not sound[key]), None)


def stored_map(stored: object, name: str) -> tuple[RiskMap, Record]:
    """The map, and the whole record once it is checked. `name` is what an error calls it."""
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise InputError(ERRORS.say("not_one", name=name))
    if (version := stored.get("format_version")) != VERSION:
        raise InputError(ERRORS.say("newer_format", name=name, found=version))
    if key := _faulty_key(stored):
        raise InputError(ERRORS.say("damaged", name=name, key=key))
    fields: dict[str, Any] = {
        key: tuple(stored[key]) if isinstance(stored[key], list) else stored[key]
        for key in _keys(stored["method"])
    }
    return RiskMap(**fields), stored


RECALIBRATION_FILE = FileKind("a recalibration", (".json",), is_recalibration)
