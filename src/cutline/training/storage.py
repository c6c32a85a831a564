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
from cutline.rules.rule import Rule
from cutline.training import folder as files
from cutline.training.calibrators import CALIBRATORS, Calibrator
from cutline.training.features import LARGEST, MOST_LEVELS, NOMINAL, NUMERIC, ORDINAL, Feature
from cutline.training.predictors import PREDICTORS, Predictor
from cutline.version import __version__

SCORE = "score"
FORMAT, FORMAT_VERSION = "cutline-model", 1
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


def is_storable(model: ModelParts) -> bool:
    return type(model.predictor) in PREDICTORS.values()


def model_record(model: ModelParts) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "name": model.name,
        "target": model.target,
        "score_name": model.score_name,
        "classes": list(model.classes),
        "features": [asdict(each) for each in model.features],
        **{part: getattr(getattr(model, part), "kind", None) for part in _PARTS},
    }


def write_model(model: ModelParts, folder: Path) -> None:
    arrays = {
        f"{part}.{name}": values
        for part in _PARTS
        if (held := getattr(model, part))
        for name, values in vars(held).items()
    }
    np.savez(folder / files.ARRAYS_FILE, allow_pickle=False, **arrays)
    stamps = {"cutline": __version__, "arrays_sha256": files.digest(folder / files.ARRAYS_FILE)}
    files.write_json(folder / files.MODEL_FILE, model_record(model) | stamps)
    if model.rule:
        model.rule.save(folder / files.RULE_FILE)


def read_model(folder: Path) -> dict[str, Any]:
    """The fields of the `Model` in this folder."""
    stored = files.read_json(folder / files.MODEL_FILE, FORMAT)
    if stored is None:
        raise InputError(
            f"{folder} holds no readable Cutline model ({files.MODEL_FILE}). Make one with: "
            "cutline train FILE --target COLUMN -o FOLDER"
        )
    if stored.get("format_version") != FORMAT_VERSION:
        raise InputError(
            f"The model in {folder} has format version {stored.get('format_version')!r}, and this "
            f"Cutline reads version {FORMAT_VERSION}. Upgrade Cutline."
        )
    try:
        return _fields(stored, folder)
    except Exception as error:  # a broken archive can raise nearly anything
        fault = f"{error} is missing or unknown" if isinstance(error, KeyError) else str(error)
        raise InputError(
            f"The model in {folder} is damaged: {fault[:200].rstrip('.')}. Copy the folder again, "
            "or train again."
        ) from error


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _fields(stored: Record, folder: Path) -> dict[str, Any]:
    classes, features = stored["classes"], tuple(map(_feature, stored["features"]))
    _require(_are_names(classes) and len(classes) == len(set(classes)) > 1, "its classes are wrong")
    _require(features, "it has no features")
    arrays = _arrays(folder / files.ARRAYS_FILE, stored["arrays_sha256"])
    found: dict[str, Any] = {key: stored[key] for key in ("name", "target", "score_name")}
    _require(all(isinstance(each, str) and each for each in found.values()), "a name is wrong")
    for part, kinds in _PARTS.items():
        if stored[part] is not None or part == "predictor":
            kind = kinds[stored[part]]
            found[part] = held = kind(*(arrays[f"{part}.{each.name}"] for each in fields(kind)))
            is_valid = held.is_valid(sum(each.width for each in features), len(classes))
            _require(is_valid, f"the arrays of its {part} do not fit together")
    rule = None
    if len(classes) == 2:
        _require((folder / files.RULE_FILE).is_file(), f"{files.RULE_FILE} is missing")
        rule = Rule.load(folder / files.RULE_FILE)
        is_same = [rule.negative, rule.positive] == classes
        _require(is_same, f"{files.RULE_FILE} is for other classes")
        _require(
            rule.score is None or fold(rule.score) == fold(found["score_name"]),
            f"{files.RULE_FILE} is for the column {rule.score!r}, and the model's scores are "
            f"{found['score_name']!r}",
        )
    # Features in another order would fit the arrays as well, so only the digest can tell.
    if (folder / files.MANIFEST).exists():
        written = files.written_digests(folder) or {}
        _require(written, f"{files.MANIFEST} is unreadable")
        is_saved = written.get(files.MODEL_FILE) in files.text_digests(folder / files.MODEL_FILE)
        _require(is_saved, f"{files.MODEL_FILE} was changed after it was saved")
    return found | {"classes": tuple(classes), "features": features, "rule": rule}


def _are_names(values: object) -> bool:
    return isinstance(values, list) and all(isinstance(each, str | int | float) for each in values)


def _feature(stored: Record) -> Feature:
    # Early folders lack the shares. Where rare levels have a column, they may have been most rows.
    has_rare = len(stored["other"]) > len(stored["levels"])
    stored = {"filled_share": 1.0, "learnt_share": 0.0 if has_rare else 1.0, **stored}
    given = {each.name: stored[each.name] for each in fields(Feature)}
    shares = [given["filled_share"], given["learnt_share"]]
    levels, other = given["levels"], given["other"]
    numbers = [given["fill"], given["centre"], given["spread"], *other]
    is_nominal = given["role"] == NOMINAL
    _require(
        isinstance(given["name"], str)
        and given["role"] in (NUMERIC, NOMINAL, ORDINAL)
        and isinstance(levels, list)
        and _are_names([each for each in levels if each is not None])
        and all(isinstance(each, int | float) and abs(each) <= 2 * LARGEST for each in numbers)
        and given["spread"] > 0
        and all(0 <= each <= 1 for each in (*other, *shares))
        and (not is_nominal or (other and len(levels) <= len(other) <= MOST_LEVELS + 1)),
        f"the feature {given['name']!r} is wrong",
    )
    return replace(Feature(**given), levels=tuple(levels), other=tuple(other))


def _arrays(path: Path, digest: object) -> dict[str, Array]:
    _require(path.is_file(), f"{path.name} is missing")
    _require(files.digest(path) == digest, f"{path.name} is not the one that was saved")
    arrays = {}
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        _require(sum(m.file_size for m in members) <= path.stat().st_size, "it is compressed")
        for member in members:
            with archive.open(member) as file:
                values = np.lib.format.read_array(file, allow_pickle=False)
            _require(values.dtype.kind in "fi", f"{member.filename} does not hold numbers")
            values = values.astype(float if values.dtype.kind == "f" else np.intp)
            _require((np.abs(values) <= LARGEST).all(), f"{member.filename} is not finite")
            arrays[member.filename.removesuffix(".npy")] = values
    return arrays
