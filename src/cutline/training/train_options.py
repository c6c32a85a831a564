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
    ClassOptions,
    CostOptions,
    GoalOptions,
    InputOptions,
    ReadOptions,
)
from cutline.training.feature_options import Bands, as_bands, as_letter_counts, as_orders
from cutline.training.training_error_phrases import ERRORS

MODELS = "Models"


def flags(*options: str) -> dict[str, str]:
    """For a phrase that names options, each under its own name."""
    return {name: flag(name) for name in options}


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
        "Any of logistic, lda, knn and boosting; by default all but knn, which stores rows.",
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
    time: str | None = option(None, SAMPLING, "Test on the latest rows by this column.")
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
                ERRORS.say(
                    "nothing_to_impute", dropping=flag("drop_missing"), impute=flag("impute")
                )
            )
        if self.resample and self.class_weight:
            raise InputError(ERRORS.say("balanced_twice", **flags("resample", "class_weight")))
        if self.resample or self.class_weight:
            given.setdefault("calibrate", "sigmoid")
        for name, cost in self.stated_costs.items():
            if not isinstance(cost, float | str):
                raise InputError(ERRORS.say("cost_kind", option=flag(name)))

    @classmethod
    def unknown(cls, name: str, known: Iterable[str]) -> InputError:
        if name not in ("weights", "counts"):
            return super().unknown(name, known)
        return InputError(
            "Training takes no weights= (--weight) and no counts= (--count): every row counts "
            f"once. Repeat counted rows; for downsampled classes, give {flag('prevalence')}."
        )

    @property
    def stated_costs(self) -> dict[str, Any]:
        return CostOptions.stated(vars(self))

    def about_threshold(self) -> list[str]:
        """The options given that mean something only for two classes."""
        named = ("maximize", "minimize", "require", "prevalence")
        return [*(name for name in named if getattr(self, name)), *self.stated_costs]
