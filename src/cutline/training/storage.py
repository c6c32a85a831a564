"""Writing and reading a model's files. Reading validates everything, and runs no code."""

import zipfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array, Label, Record
from cutline.data.columns import fold
from cutline.data.value_labels import Codebook, codebook_of
from cutline.render.result import strict
from cutline.rules.reference.reference import Reference
from cutline.rules.reference.reference_format import reference_from, reference_record
from cutline.rules.rule import Rule
from cutline.rules.rule_format import as_json
from cutline.training import folder as files
from cutline.training.calibrators import CALIBRATORS, Calibrator
from cutline.training.date_parts import PART_NAMES, RECURRING, DatePart, Dates
from cutline.training.feature_options import MOST_LETTERS
from cutline.training.features import DATE, LARGEST, MOST_LEVELS, NOMINAL, NUMERIC, ORDINAL, Feature
from cutline.training.model_file_error_phrases import FILE_ERRORS
from cutline.training.predictors import PREDICTORS, Predictor
from cutline.version import __version__

SCORE = "score"
FORMAT, FORMAT_VERSION = "cutline-model", 2
# What a feature of version 1 leaves unsaid.
_UNDERIVED = {"letters": 0, "edges": [], "ranks_numbers": False, "dates": None, "marks_gaps": False}
_PARTS: dict[str, Mapping[str, Any]] = {"predictor": PREDICTORS, "calibrator": CALIBRATORS}


@dataclass(frozen=True, repr=False, eq=False)
class ModelParts:
    """The fields of a `Model` that its files hold."""

    name: str
    target: str
    classes: tuple[Label, ...]  # of two, the positive one is second
    features: tuple[Feature, ...]
    predictor: Predictor
    calibrator: Calibrator | None = None
    rule: Rule | None = None
    score_name: str = SCORE  # of the column of scores, which no column of the training table has
    # Calibration puts the classes' own shares back, so where more than two were balanced, the
    # class is picked before it.
    balances_decisions: bool = False
    # With more than two classes, where there is no rule to carry it: that of the top scores.
    reference: Reference | None = None

    def __post_init__(self) -> None:
        if self.rule and not self.rule._is_plain:
            raise InputError(FILE_ERRORS.say("rule_kind", file=files.RULE_FILE))


def is_storable(model: ModelParts) -> bool:
    return type(model.predictor) in PREDICTORS.values()


def model_record(model: ModelParts) -> dict[str, Any]:
    named = {model.target: model.classes} | {each.name: each.levels for each in model.features}
    codes = {name: book.to_record() for name in named if (book := codebook_of(named[name]))}
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "name": model.name,
        "target": model.target,
        "score_name": model.score_name,
        "classes": list(model.classes),
        "balances_decisions": model.balances_decisions,
        "features": [asdict(each) for each in model.features],
        **{part: getattr(getattr(model, part), "kind", None) for part in _PARTS},
        **({"value_labels": codes} if codes else {}),
    }


def write_model(model: ModelParts, folder: Path) -> None:
    arrays = {
        f"{part}.{name}": values
        for part in _PARTS
        if (held := getattr(model, part))
        for name, values in vars(held).items()
    }
    np.savez(folder / files.ARRAYS_FILE, allow_pickle=False, **arrays)
    stamps: dict[str, Any] = {
        "cutline": __version__,
        "arrays_sha256": files.digest(folder / files.ARRAYS_FILE),
    }
    if model.reference:
        stamps["reference"] = reference_record(model.reference)
    text = as_json(strict(model_record(model) | stamps), indent=1)
    (folder / files.MODEL_FILE).write_text(text, encoding="utf-8", errors="backslashreplace")
    if model.rule:
        model.rule.save(folder / files.RULE_FILE)


def read_model(folder: Path) -> dict[str, Any]:
    """The fields of the `Model` in this folder."""
    stored = files.read_json(folder / files.MODEL_FILE, FORMAT)
    if stored is None:
        raise InputError(FILE_ERRORS.say("no_model", folder=folder, file=files.MODEL_FILE))
    if (version := stored.get("format_version")) not in range(1, FORMAT_VERSION + 1):
        raise InputError(
            FILE_ERRORS.say("later_format", folder=folder, found=version, known=FORMAT_VERSION)
        )
    try:
        return _fields(stored, folder)
    except Exception as error:  # a broken archive can raise nearly anything
        if isinstance(error, InputError):
            fault = str(error)[:200].rstrip(".")
        else:
            fault = FILE_ERRORS.say(
                f"damaged.{'key' if isinstance(error, KeyError) else 'other'}", key=error
            )
        raise InputError(FILE_ERRORS.say("damaged", folder=folder, fault=fault)) from error


def _require(holds: object, fault: str, /, **values: object) -> None:
    if not holds:
        raise InputError(FILE_ERRORS.say(f"damaged.{fault}", **values))


def _fields(stored: Record, folder: Path) -> dict[str, Any]:
    classes, features = stored["classes"], tuple(map(_feature, stored["features"]))
    _require(_are_names(classes) and len(classes) == len(set(classes)) > 1, "classes")
    _require(features, "no_features")
    for name, record in stored.get("value_labels", {}).items():
        coded = Codebook.from_record(record).with_code
        classes = list(map(coded, classes)) if name == stored["target"] else classes
        features = tuple(
            replace(each, levels=tuple(map(coded, each.levels))) if each.name == name else each
            for each in features
        )
    arrays = _arrays(folder / files.ARRAYS_FILE, stored["arrays_sha256"])
    found: dict[str, Any] = {key: stored[key] for key in ("name", "target", "score_name")}
    _require(all(isinstance(each, str) and each for each in found.values()), "name")
    for part, kinds in _PARTS.items():
        if stored[part] is not None or part == "predictor":
            kind = kinds[stored[part]]
            found[part] = held = kind(*(arrays[f"{part}.{each.name}"] for each in fields(kind)))
            is_valid = held.is_valid(sum(each.width for each in features), len(classes))
            _require(is_valid, "arrays", part=part)
    found["balances_decisions"] = balances = stored.get("balances_decisions", False)
    _require(balances is False or (balances is True and len(classes) > 2), "classes")
    found["reference"], rule = reference_from(stored.get("reference")), None
    if len(classes) == 2:
        _require((folder / files.RULE_FILE).is_file(), "missing", file=files.RULE_FILE)
        rule = Rule.load(folder / files.RULE_FILE)
        is_same = [rule.negative, rule.positive] == classes
        _require(is_same, "rule_classes", file=files.RULE_FILE)
        _require(
            rule.score is None or fold(rule.score) == fold(found["score_name"]),
            "rule_score",
            file=files.RULE_FILE,
            column=rule.score,
            score=found["score_name"],
        )
    # Features in another order would fit the arrays as well, so only the digest can tell.
    if (folder / files.MANIFEST).exists():
        written = files.written_digests(folder) or {}
        _require(written, "unreadable", file=files.MANIFEST)
        is_saved = written.get(files.MODEL_FILE) in files.text_digests(folder / files.MODEL_FILE)
        _require(is_saved, "changed", file=files.MODEL_FILE)
    return found | {"classes": tuple(classes), "features": features, "rule": rule}


def _are_names(values: object) -> bool:
    return isinstance(values, list) and all(isinstance(each, str | int | float) for each in values)


def _are_numbers(*values: object) -> bool:
    return all(isinstance(each, int | float) and abs(each) <= 2 * LARGEST for each in values)


def _feature(stored: Record) -> Feature:
    # Early folders lack the shares. Where rare levels have a column, they may have been most rows.
    has_rare = len(stored["other"]) > len(stored["levels"])
    stored = {"filled_share": 1.0, "learnt_share": 0.0 if has_rare else 1.0, **_UNDERIVED, **stored}
    given = {each.name: stored[each.name] for each in fields(Feature)}
    lists = {name: given[name] for name in ("levels", "other", "edges")}
    _require(all(isinstance(each, list) for each in lists.values()), "feature", name=given["name"])
    given |= {name: tuple(values) for name, values in lists.items()}
    if (dates := given["dates"]) is not None:
        parts = tuple(DatePart(**each) for each in dates["parts"])
        given["dates"] = Dates(**dates | {"zones": tuple(dates["zones"]), "parts": parts})
    feature = Feature(**given)
    _require(_is_sound(feature) and _is_soundly_derived(feature), "feature", name=feature.name)
    return feature


def _is_sound(feature: Feature) -> bool:
    levels, other = feature.levels, feature.other
    shares = (*other, feature.filled_share, feature.learnt_share)
    return (
        isinstance(feature.name, str)
        and feature.role in (NUMERIC, NOMINAL, ORDINAL, DATE)
        and _are_names([each for each in levels if each is not None])
        and _are_numbers(feature.fill, feature.centre, feature.spread, *shares)
        and feature.spread > 0
        and all(0 <= each <= 1 for each in shares)
        and (feature.role != NOMINAL or (bool(other) and len(other) - len(levels) in (0, 1)))
        and len(other) <= MOST_LEVELS + 1
        and isinstance(feature.marks_gaps, bool)
    )


def _is_soundly_derived(feature: Feature) -> bool:
    def rise(values: Any) -> bool:
        return _are_numbers(*values) and bool((np.diff(values) > 0).all())

    if feature.letters:
        is_count = type(feature.letters) is int and 0 < feature.letters <= MOST_LETTERS
        return is_count and feature.role == NOMINAL and not (feature.edges or feature.dates)
    if feature.edges:
        is_named = len(feature.edges) < sum(level is not None for level in feature.levels)
        return feature.role == NOMINAL and rise(feature.edges) and is_named and not feature.dates
    if feature.ranks_numbers:
        return feature.role == ORDINAL and len(feature.levels) > 1 and rise(feature.levels)
    if feature.dates is None:
        return feature.role != DATE
    return (
        feature.role == DATE
        and feature.dates.order in (None, "dmy", "mdy", "ymd")
        and all(isinstance(zone, str) for zone in feature.dates.zones)
        and all(unit in RECURRING and rise(seen) for unit, seen in feature.dates.seen.items())
        and _are_numbers(feature.dates.midnight_share)
        and all(
            part.name in PART_NAMES
            and _are_numbers(part.low, part.high, part.centre, part.spread)
            and part.spread > 0
            for part in feature.dates.parts
        )
    )


def _arrays(path: Path, digest: object) -> dict[str, Array]:
    _require(path.is_file(), "missing", file=path.name)
    _require(files.digest(path) == digest, "replaced", file=path.name)
    arrays = {}
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        _require(
            sum(m.file_size for m in members) <= path.stat().st_size, "compressed", file=path.name
        )
        for member in members:
            with archive.open(member) as file:
                values = np.lib.format.read_array(file, allow_pickle=False)
            _require(values.dtype.kind in "fi", "not_numbers", file=member.filename)
            values = values.astype(float if values.dtype.kind == "f" else np.intp)
            _require((np.abs(values) <= LARGEST).all(), "not_finite", file=member.filename)
            arrays[member.filename.removesuffix(".npy")] = values
    return arrays
