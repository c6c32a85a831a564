"""The options of `describe` and `train`, checked before any work is done."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, TypeAlias

from cutline.common.errors import InputError, unknown_name
from cutline.data.options import Options, as_cost, as_share, as_whole, checked_options, flag
from cutline.data.readers.read_options import ReadKeywords, ReadOptions
from cutline.ranking.confusion import CELLS

Names: TypeAlias = str | Sequence[str] | None

COSTS = tuple(f"{cell}_cost" for cell in CELLS)
_CHOICES = {
    "impute": ("median", "mean", "drop"),
    "resample": ("under", "over", "smote"),
    "class_weight": ("balanced",),
    "calibrate": ("sigmoid", "isotonic"),
}


class TableKeywords(ReadKeywords, total=False):
    """The options of `describe`. See docs/training.md."""

    positive: Any
    one_vs_rest: bool
    numeric: Names
    nominal: Names
    ordinal: Mapping[str, Sequence[Any]] | None
    drop: Names
    zero_is_missing: Names


class TrainKeywords(TableKeywords, total=False):
    """The options of `train`. See docs/training.md."""

    model: Any
    select: str | None
    impute: str | None
    resample: str | None
    class_weight: str | None
    calibrate: str | None
    test_size: float
    folds: int
    cluster: str | None
    time: str | None
    maximize: str | None
    minimize: str | None
    require: Names
    guarantee: bool
    fp_cost: float | str | None
    fn_cost: float | str | None
    tp_cost: float | str | None
    tn_cost: float | str | None
    prevalence: float | None
    confidence: float
    seed: int


@dataclass(frozen=True)
class Settings:
    options: Options
    reading: ReadOptions
    costs: Mapping[str, float | str]  # each a number or the name of a column
    numeric: Names = None
    nominal: Names = None
    ordinal: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    drop: Names = None
    zero_is_missing: Names = None
    model: Any = None
    select: str | None = None
    impute: str = "median"
    resample: str | None = None
    class_weight: str | None = None
    calibrate: str | None = None
    test_size: float = 0.2
    folds: int = 5
    cluster: str | None = None
    time: str | None = None
    maximize: str | None = None
    minimize: str | None = None
    require: Names = None
    guarantee: bool = True

    def about_threshold(self) -> list[str]:
        """The options given that mean something only for two classes."""
        named = [name for name in ("maximize", "minimize", "require") if getattr(self, name)]
        return [*named, *self.costs, *["prevalence"] * (self.options.prevalence is not None)]


def checked_settings(keywords: Mapping[str, Any], known: type) -> Settings:
    given = {name: value for name, value in keywords.items() if value is not None}
    for name in ("weights", "counts"):
        if name in given:
            raise InputError(
                f"Training takes no {name}= (--{name[:-1]}): every row counts once. Repeat counted "
                f"rows; for downsampled classes, give {flag('prevalence')}."
            )
    for name in given.keys() - known.__annotations__.keys():
        raise unknown_name("option", name, known.__annotations__)
    for name, choices in _CHOICES.items():
        if name in given and given[name] not in choices:
            raise unknown_name(f"{flag(name)} method", given[name], choices)
    options = checked_options(given)
    as_whole(options.seed, "seed", 0, 2**32 - 1)
    if options.drop_missing and given.setdefault("impute", "drop") != "drop":
        raise InputError(f"{flag('drop_missing')} leaves nothing for {flag('impute')}. Give one.")
    if "resample" in given and "class_weight" in given:
        raise InputError(
            f"{flag('resample')} and {flag('class_weight')} both balance the classes. Give one."
        )
    if "resample" in given or "class_weight" in given:
        given.setdefault("calibrate", "sigmoid")
    if "test_size" in given:
        given["test_size"] = as_share(given["test_size"], "test_size")
    if "folds" in given:
        given["folds"] = as_whole(given["folds"], "folds", 2, 20)
    if not isinstance(given.get("ordinal", {}), Mapping):
        raise InputError("ordinal= maps each column to its levels, such as {'size': ['S', 'M']}.")
    costs = {
        name: given[name] if isinstance(given[name], str) else as_cost(given[name], name)
        for name in COSTS
        if name in given
    }
    reading = ReadOptions(**_picked(given, ReadOptions))
    return Settings(options, reading, costs, **_picked(given, Settings))


def _picked(given: Mapping[str, Any], kind: Any) -> dict[str, Any]:
    return {each.name: given[each.name] for each in fields(kind) if each.name in given}
