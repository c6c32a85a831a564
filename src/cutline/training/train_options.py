"""The options of `describe` and `train`. After a change, run `make reference`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from cutline.common.errors import InputError
from cutline.common.types import Label, Names
from cutline.data.declaring import option
from cutline.data.option_values import as_share, as_whole, flag, share_or_name, split_commas
from cutline.data.options import (
    COLUMNS,
    SAMPLING,
    THRESHOLD,
    ClassOptions,
    CostOptions,
    GoalOptions,
    InputOptions,
    ReadOptions,
)
from cutline.training.feature_options import Bands, as_bands, as_letter_counts, as_orders
from cutline.training.train_option_error_phrases import OPTION_ERRORS

MODELS = "Models"
WEIGHT_FLAG = "weights= (--weight)"


def flag_of(option: str) -> str:
    return WEIGHT_FLAG if option == "weights" else flag(option)


def flags(*options: str) -> dict[str, str]:
    """For a phrase that names options, each under its own name."""
    return {name: flag_of(name) for name in options}


class TableOptions(ClassOptions, ReadOptions):
    numeric: Names | None = option(
        None, COLUMNS, "Columns to use as numbers. A name may be a pattern: 'q*'.", repeats=True
    )
    nominal: Names | None = option(None, COLUMNS, "Columns to use as categories.", repeats=True)
    ordinal: Mapping[str, Sequence[Label] | None] | None = option(
        None,
        COLUMNS,
        "Columns to rank, with the levels lowest first ('size=S,M,L') unless they are numbers.",
        check=as_orders,
        accepts="Names | Mapping[str, Sequence[Label] | None] | None",
        repeats=True,
    )
    first_letter: Mapping[str, int] | None = option(
        None,
        COLUMNS,
        "Columns whose first letter is the category; 'postcode:2' takes two.",
        check=as_letter_counts,
        accepts="Names | Mapping[str, int] | None",
        repeats=True,
    )
    bands: Mapping[str, Bands] | None = option(
        None,
        COLUMNS,
        "Numbers to cut into categories: 'age:18,65', or 'age:18,65=child,adult,senior'.",
        check=as_bands,
        accepts="Names | Mapping[str, Sequence[object]] | None",
        repeats=True,
    )
    dates: Names | None = option(
        None, COLUMNS, "Columns to use as dates, where that is not inferred.", repeats=True
    )
    drop: Names | None = option(None, COLUMNS, "Columns to leave out.", repeats=True)
    zero_is_missing: Names | None = option(
        None, COLUMNS, "Columns in which 0 stands for a missing value.", repeats=True
    )
    classes: tuple[Label, ...] | None = InputOptions.like(
        "classes", help="All the target's classes, where one has a name such as NA."
    )
    keep_together: bool = option(
        True, COLUMNS, "Keep copies, and the rows of one entity, on one side of each split."
    )


class TrainOptions(TableOptions, GoalOptions, CostOptions):
    model: object = option(
        None,
        MODELS,
        "Any of logistic, lasso, lda, knn and boosting; knn, which stores rows, only if named.",
        repeats=True,
        from_text=split_commas,
    )
    select: str | None = option(
        None, MODELS, "The metric that chooses the model; roc_auc by default."
    )
    impute: str = option(
        None,
        MODELS,
        "Fill missing numbers (by default with the median), or drop their rows.",
        choices=("median", "mean", "drop"),
    )
    resample: str | None = option(
        None,
        MODELS,
        "Balance the classes in each fit, then recalibrate.",
        choices=("under", "over", "smote"),
    )
    class_weight: str | None = option(
        None, MODELS, "Weigh the classes equally, then recalibrate.", choices=("balanced",)
    )
    calibrate: str | None = option(
        None, MODELS, "Calibrate the probabilities.", choices=("sigmoid", "isotonic")
    )
    threshold: float | None = option(
        None,
        THRESHOLD,
        "Flag a row when its probability >= this, in place of choosing a threshold.",
        check=as_share,
        from_text=share_or_name,
    )
    test: object = option(None, SAMPLING, "A separate table to test on, in place of a split.")
    stratify: bool = option(True, SAMPLING, "Give the test rows the same mix of classes.")
    test_size: float = option(
        0.2,
        SAMPLING,
        "The share of rows kept for the test; 0.2 by default.",
        check=as_share,
        from_text=share_or_name,
    )
    folds: int = option(
        5, SAMPLING, "The number of folds; 5 by default.", check=partial(as_whole, low=2, high=20)
    )
    cluster: str | None = option(
        None, SAMPLING, "Keep rows that share this column on one side of each split."
    )
    time: str | None = option(
        None, SAMPLING, "Test on the latest rows by this column. date:month keeps months whole."
    )
    weights: str | None = option(
        None,
        SAMPLING,
        "The column of sampling weights, for fitting and every figure.",
        flag="weight",
    )
    prevalence: float | None = InputOptions.like(
        "prevalence", help="The positive rate in real use, for the threshold and the test."
    )
    confidence: float = InputOptions.like("confidence")
    seed: int = InputOptions.like("seed", check=partial(as_whole, low=0, high=2**32 - 1))

    def check_together(self) -> None:
        super().check_together()
        given = vars(self)
        given.setdefault("impute", "drop" if self.drop_missing else "median")
        if self.drop_missing and self.impute != "drop":
            raise InputError(
                OPTION_ERRORS.say(
                    "nothing_to_impute", dropping=flag("drop_missing"), impute=flag("impute")
                )
            )
        if self.resample and self.class_weight:
            raise InputError(
                OPTION_ERRORS.say("balanced_twice", **flags("resample", "class_weight"))
            )
        if self.resample and self.weights is not None:
            raise InputError(OPTION_ERRORS.say("resampled_weights", **flags("resample", "weights")))
        self._check_split()
        goals = ("maximize", "minimize", "require")
        if self.threshold is not None:
            for goal in (name for name in goals if getattr(self, name)):
                options = {"threshold": flag("threshold"), "goal": flag(goal)}
                raise InputError(OPTION_ERRORS.say("threshold_and_goal", **options))
            if not self.guarantee:
                raise InputError(OPTION_ERRORS.say("nothing_to_guarantee", **flags("threshold")))
        if self.resample or self.class_weight:
            given.setdefault("calibrate", "sigmoid")
        for name, cost in self.stated_costs.items():
            if not isinstance(cost, float | str):
                raise InputError(OPTION_ERRORS.say("cost_kind", option=flag(name)))

    def _check_split(self) -> None:
        if self.test is not None and ("test_size" in vars(self) or not self.stratify):
            other = flag("test_size") if self.stratify else "stratify=False (--no-stratify)"
            raise InputError(OPTION_ERRORS.say("test_and_split", test=flag("test"), other=other))
        if self.time is not None and not self.stratify:
            raise InputError(OPTION_ERRORS.say("time_and_stratify", **flags("time")))

    @classmethod
    def unknown(cls, name: str, known: Iterable[str]) -> InputError:
        if name != "counts":
            return super().unknown(name, known)
        return InputError(OPTION_ERRORS.say("no_counts", **flags("weights")))

    @property
    def stated_costs(self) -> dict[str, Any]:
        return CostOptions.stated(vars(self))

    def about_threshold(self) -> list[str]:
        """The options given that mean something only for two classes."""
        named = ("threshold", "maximize", "minimize", "require", "prevalence")
        return [*(name for name in named if getattr(self, name)), *self.stated_costs]
