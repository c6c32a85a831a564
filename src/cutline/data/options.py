"""The options about the input, each declared once. After a change, run `make reference`."""

import os
from collections.abc import Iterable
from functools import partial
from typing import Any, Literal, TypedDict

from cutline.common.errors import InputError
from cutline.common.types import Label, Names, Number, Values
from cutline.data.declaring import Options, option
from cutline.data.option_error_phrases import ERRORS
from cutline.data.option_values import (
    as_amount,
    as_classes,
    as_conditions,
    as_cost,
    as_encoding,
    as_number,
    as_prevalence,
    as_share,
    as_size,
    as_whole,
    flag,
    number_or_name,
    one_or_all,
    share_or_name,
    split_commas,
    whole_or_text,
)
from cutline.data.roles import Kind, Role

COLUMNS, THRESHOLD, SAMPLING, COSTS, READING = (
    "Columns",
    "Threshold",
    "Sampling",
    "Costs",
    "Reading",
)
RULE = "Kind of rule"
COST_OPTIONS = ("tp_cost", "fp_cost", "fn_cost", "tn_cost")  # in the order of the four cells


class ReadOptions(Options):
    where: tuple[str, ...] = option(
        (),
        READING,
        "Keep only rows where this holds, such as 'country == KR'.",
        check=as_conditions,
        accepts="Names",
        repeats=True,
    )
    drop_missing: bool = option(
        False, READING, "Leave out rows with a missing value, and say how many."
    )
    encoding: str = option(
        "utf-8", READING, "The text's encoding, such as cp949, cp1252 or utf-16.", check=as_encoding
    )
    header: bool | None = option(
        None,
        READING,
        "Whether a row names the columns. With none, they are named 1, 2 and so on.",
        negatable=True,
    )
    sheet: str | None = option(None, READING, "The sheet of a workbook.")
    decimal: str | None = option(
        None, READING, "The decimal mark, where 1,234 could be either.", choices=(".", ",")
    )
    date_order: str | None = option(
        None, READING, "How to read dates such as 01/02/2024.", choices=("dmy", "mdy", "ymd")
    )
    memory: str | None = option(
        None, READING, "The memory budget, such as 2GB. Larger inputs spill to disk.", check=as_size
    )


class ReadKeywords(TypedDict, total=False):
    """The options for reading a file, as the methods of `Rule` and `Model` take them."""

    # From here on, written by `make reference` from ReadOptions.
    where: Names
    drop_missing: bool
    encoding: str
    header: bool | None
    sheet: str | None
    decimal: Literal[".", ","] | None
    date_order: Literal["dmy", "mdy", "ymd"] | None
    memory: str | None


class GoalOptions(Options):
    maximize: str | None = option(
        None, THRESHOLD, "The metric to make highest, such as f1, youden or recall."
    )
    minimize: str | None = option(
        None, THRESHOLD, "The metric to make lowest, such as cost, or top_left or break_even."
    )
    require: Iterable[str] | None = option(
        None,
        THRESHOLD,
        "One or more requirements, such as 'precision >= 0.9' or 'fpr <= 1%'.",
        repeats=True,
    )
    guarantee: bool = option(
        True, THRESHOLD, "Guarantee that the requirements hold on new data too."
    )


PER_CLASS = ("class", "predicted")  # with several classes, `per` means the predicted one by these


class RuleOptions(GoalOptions):
    """The arguments of `choose`."""

    review: bool = option(
        False,
        RULE,
        "Leave unsure rows to a reviewer: between two thresholds, or under a top score.",
    )
    review_cost: float | None = option(
        None,
        RULE,
        "The cost of reviewing one row. With several classes, an error costs 1.",
        check=as_amount,
        from_text=number_or_name,
    )
    capacity: int | None = option(
        None,
        RULE,
        "The most reviews, or else flags, in each period of the time column.",
        check=partial(as_whole, low=1),
        from_text=whole_or_text,
    )
    per: str | None = option(
        None,
        RULE,
        "A threshold for each value of this sliced column, or for each predicted class: class.",
    )
    rank_by: str | None = option(
        None,
        RULE,
        "With costs by row, expected_cost cuts on what a flag is expected to save.",
        choices=("score", "expected_cost"),
    )

    def check_together(self) -> None:
        if self.review_cost is not None and not self.review:
            raise InputError(ERRORS.say("review_cost_alone"))

    @property
    def is_plain(self) -> bool:
        """Whether it asks for one threshold on the score."""
        is_by_score = self.rank_by != "expected_cost"
        return is_by_score and not self.review and self.capacity is None and self.per is None


class ClassOptions(Options):
    positive: Label | None = option(
        None,
        COLUMNS,
        "The positive class. Inferred for 0/1, true/false, yes/no and 양성/음성.",
        signed=True,
    )
    one_vs_rest: bool = option(
        False, COLUMNS, "Count every label but the positive one as negative."
    )

    def check_together(self) -> None:
        if self.one_vs_rest and self.positive is None:
            raise InputError(ERRORS.say("rest_needs_positive"))


def _cost(name: str, of: str) -> Any:
    role, text = Role(name, faults=("non-finite",)), f"The cost of a {of}: a number or a column."
    return option(
        None, COSTS, text, check=as_cost, role=role, signed=True, from_text=number_or_name
    )


class CostOptions(Options):
    fp_cost: float | Values | None = _cost("fp_cost", "false positive")
    fn_cost: float | Values | None = _cost("fn_cost", "false negative")
    tp_cost: float | Values | None = _cost("tp_cost", "true positive, negative for a gain")
    tn_cost: float | Values | None = _cost("tn_cost", "true negative")

    @property
    def costs(self) -> tuple[float, ...] | None:
        """Of tp, fp, fn and tn, with 0 for a column. None where no cost was given."""
        if vars(self).keys().isdisjoint(COST_OPTIONS):
            return None
        given = (getattr(self, name) for name in COST_OPTIONS)
        return tuple(each if isinstance(each, float) else 0.0 for each in given)


def _grouping(name: str, kind: Kind, text: str) -> Any:
    """A column that ties rows together, which engines cannot do."""
    return option(None, SAMPLING, text, role=Role(name, kind, is_grouping=True, in_engines=False))


class InputOptions(ClassOptions, CostOptions, ReadOptions):
    """The arguments of `evaluate`, `compare` and `metric`."""

    labels: Values = option(
        None,
        COLUMNS,
        "The column of true labels; for several a row, one each or a pattern such as 'y_*'.",
        role=Role("label", Kind.CATEGORY),
        flag="label",
        repeats=True,
        from_text=one_or_all,
    )
    scores: Values | None = option(
        None,
        COLUMNS,
        "The column of scores, or one for each class, label or model.",
        flag="score",
        repeats=True,
    )
    data: object = option(
        None, COLUMNS, "A data frame, file, glob, DuckDB relation or Spark table.", flag=None
    )
    predicted: Values | None = option(
        None,
        COLUMNS,
        "The column of hard predictions, or one for each label.",
        role=Role("prediction", Kind.CATEGORY),
        repeats=True,
        from_text=one_or_all,
    )

    predicted_positive: Label | None = option(
        None,
        COLUMNS,
        "The positive class among the predictions, if they name it differently.",
        signed=True,
    )
    score_of: str | None = option(
        None,
        COLUMNS,
        "Beside predictions: whether a score is for the positive class, or for the predicted one.",
        choices=("positive", "predicted"),
    )
    classes: tuple[Label, ...] | None = option(
        None,
        COLUMNS,
        "The classes in order. Score columns that are not named after them must be in that order.",
        check=as_classes,
        accepts="Iterable[Label] | None",
        repeats=True,
        signed=True,
        from_text=split_commas,
    )
    by: Values | None = option(
        None,
        COLUMNS,
        "Slice by columns, periods (date:week) or bands (age:q4, age:50,65, age:50=young,old).",
        repeats=True,
    )
    threshold: Number | None = option(
        None,
        THRESHOLD,
        "Flag a row when score >= this; 0.5 for probabilities. Or one for each model or label.",
        check=lambda value, name: as_number(value, flag(name)),
        accepts="float | Sequence[float | None] | Mapping[str, float] | None",
        signed=True,
        repeats=True,
    )
    exclusive: bool = option(False, THRESHOLD, "Flag on score > threshold.")
    lower_is_positive: bool = option(
        False,
        THRESHOLD,
        "Flag on score <= threshold.",
        accepts="bool | Collection[bool] | Collection[str]",
    )
    weights: Values | None = option(
        None,
        SAMPLING,
        "The column of sampling weights.",
        role=Role("weight", faults=("non-finite", "negative")),
        flag="weight",
    )
    counts: Values | None = option(
        None,
        SAMPLING,
        "The column that says how many identical rows each stands for.",
        role=Role("count", faults=("non-finite", "negative", "fractional")),
        flag="count",
    )
    cluster: Values | None = _grouping(
        "cluster", Kind.IDENTIFIER, "The column that ties rows together: a customer or patient."
    )
    time: Values | None = _grouping(
        "time",
        Kind.TIME,
        "Dates or period numbers, where rows near in time are alike. date:week names the period.",
    )
    strata: Values | None = _grouping(
        "strata",
        Kind.CATEGORY,
        "The column of strata, each sampled at its own rate. Give the weights too.",
    )
    fold: Values | None = option(
        None,
        SAMPLING,
        "The column of cross-validation folds, for the mean and spread over them.",
        role=Role("fold", Kind.CATEGORY, in_engines=False),
    )
    repeat: Values | Literal[False] | None = option(
        None,
        SAMPLING,
        "The column of seeds or repeats of the same cases. With none, every row is a new case.",
        check=lambda value, _: False if isinstance(value, str) and value == "none" else value,
        role=Role("repeat", Kind.CATEGORY, in_engines=False),
    )
    partly_labelled: bool = option(
        False,
        SAMPLING,
        "Rows with no label count too. Only the score, or the strata, decided which got one.",
    )
    prevalence: float | None = option(
        None,
        SAMPLING,
        "The positive rate in real use, such as 0.005 (0.5% in a shell), or observed.",
        check=as_prevalence,
        accepts='float | Literal["observed"] | None',
        from_text=share_or_name,
    )
    prevalence_of: str | None = option(
        None,
        SAMPLING,
        "Whether the prevalence is that of all rows, or of those that a filter kept.",
        choices=("all", "kept"),
    )
    confidence: float = option(
        0.95,
        SAMPLING,
        "The level of intervals and guarantees; 0.95 by default.",
        check=partial(as_share, low=0.5),
        from_text=share_or_name,
    )
    seed: int = option(0, SAMPLING, "The seed of all random draws.", check=partial(as_whole, low=0))

    def check_together(self) -> None:
        super().check_together()
        if self.labels is None:
            raise InputError(ERRORS.say("no_labels"))
        if self.scores is None and self.predicted is None:
            raise InputError(ERRORS.say("no_scores"))
        if self.scores is None and (self.exclusive or self.lower_is_positive):
            name = "exclusive" if self.exclusive else "lower_is_positive"
            raise InputError(ERRORS.say("about_scores", option=flag(name)))
        if self.predicted is not None and self.threshold is not None:
            raise InputError(ERRORS.say("threshold_and_predicted"))
        if self.predicted_positive is not None and (self.predicted is None or self.classes):
            raise InputError(ERRORS.say("predicted_positive_alone"))
        if self.score_of and (self.predicted is None or self.scores is None):
            raise InputError(ERRORS.say("score_of_alone"))
        if self.score_of == "predicted" and (self.one_vs_rest or self.lower_is_positive):
            raise InputError(ERRORS.say("score_of_two_classes"))
        for name in vars(self).keys() & {"encoding", "sheet"}:
            if not isinstance(self.data, str | os.PathLike):
                raise InputError(ERRORS.say("not_a_file", option=flag(name)))
        if self.prevalence_of and not (self.where and self.prevalence):
            raise InputError(ERRORS.say("prevalence_of_alone"))
        if self.strata is not None and self.where and not self.partly_labelled:
            raise InputError(ERRORS.say("strata_and_where"))

    @classmethod
    def unknown(cls, name: str, known: Iterable[str]) -> InputError:
        if name == "by":
            return InputError(ERRORS.say("one_number"))
        return super().unknown(name, known)

    def positive_prediction(self, positive: Label) -> Label:
        """What the hard predictions call the positive class."""
        return positive if self.predicted_positive is None else self.predicted_positive


ROLES = {each.role.name: each.role for each in InputOptions.declared.values() if each.role}
OPTION_OF_ROLE = {each.role.name: name for name, each in InputOptions.declared.items() if each.role}


def kind_of(role: str) -> Kind:
    role = role.partition(":")[0]
    return ROLES[role].kind if role in ROLES else Kind.NUMBER
