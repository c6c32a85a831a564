"""How a model was trained, as plain data for the summary, the report and `training.json`."""

from typing import Any

from cutline.common.types import Record
from cutline.training.dataset import Dataset
from cutline.training.features import Feature
from cutline.training.learners import Fit
from cutline.training.model import Model
from cutline.training.related_rows import RelatedRows
from cutline.training.splitting import Fold


def split_record(data: Dataset, related: RelatedRows, split: Fold, folds: int) -> Record:
    design, is_given = data.design, data.is_test is not None
    by = next((role for role in ("time", "cluster") if role in design), None)
    plain = "stratified" if data.settings.stratify else "random"
    is_grouped = data.clusters is not None
    return {
        "file": data.source if data.is_file else None,
        "split": "given" if is_given else by or ("groups" if is_grouped else plain),
        "split_by": design[by].name if by else None,
        "stratified": data.settings.stratify and not is_given and by != "time",
        "entity_keys": list(related.keys),
        "groups_copies": related.has_copies,
        "copies_differ_in": list(related.stamps) if related.has_copies else [],
        "groups_kept": "in_intervals" if by == "time" else "in_folds" if is_given else "everywhere",
        "training_rows": len(split.fitted),
        "test_rows": len(split.held_out),
        "left_out": {
            "no_target": data.unlabelled,
            "no_weight": data.weightless,
            "incomplete": len(data.rows) - sum(map(len, split)),
        },
        "folds": folds,
        "fold_kind": "time" if by == "time" else "groups" if is_grouped else "stratified",
        "seed": data.settings.seed,
    }


def fitting_record(data: Dataset, model: Model, fit: Fit, select: str) -> Record:
    settings, weights, size = data.settings, data.design.get("weights"), fit.size
    return {
        "features": list(map(_feature_record, model.features)),
        "select": select,
        "impute": settings.impute,
        "resample": settings.resample,
        "class_weight": settings.class_weight,
        "balances_decisions": model.balances_decisions,
        "weights": weights.name if weights else None,
        "boosting": size
        and {"depth": size.depth, "rounds": size.rounds, "stopped_early": bool(fit.trials)},
        "calibrate": model.calibrator and model.calibrator.kind,
    }


def _feature_record(feature: Feature) -> dict[str, Any]:
    """Its name and role, and whatever else was done to it."""
    done = {
        "letters": feature.letters,
        "edges": list(feature.edges),
        "parts": feature.dates and [part.name for part in feature.dates.parts],
        "zero_is_missing": feature.zero_is_missing,
        "marks_gaps": feature.marks_gaps,
    }
    return {"name": feature.name, "role": feature.role} | {k: v for k, v in done.items() if v}
