"""The options that commands share, and how they become the library's keywords."""

from dataclasses import dataclass, fields
from typing import Annotated, Any, Literal

from cyclopts import Group, Parameter

from cutline.common.errors import InputError

COLUMNS, CLASSES, SAMPLING, COSTS, READING, OUTPUT = (
    Group(name, sort_key=place)
    for place, name in enumerate(
        ("Columns", "Threshold", "Sampling", "Costs", "Reading", "Output"), 1
    )
)


def option(text: str, group: Group | None = None, **more: Any) -> Parameter:
    return Parameter(help=text, **(more | {"group": group} if group else more))


def signed(text: str, group: Group | None = None, **more: Any) -> Parameter:
    """An option whose value may begin with a minus."""
    return option(text, group, allow_leading_hyphen=True, **more)


File = Annotated[
    str,
    signed(
        "A CSV, TSV, Parquet, JSON Lines or xlsx file; a glob or folder; or - for standard input."
    ),
]
Require = Annotated[
    list[str] | None,
    option("A requirement, such as 'precision >= 0.9' or 'fpr <= 1%'. Repeat for several."),
]
NoGuarantee = Annotated[
    bool, option("Judge the requirements on these rows alone, not on new data.")
]
Maximize = Annotated[
    str | None, option("The metric to make highest, such as f1, youden or recall.")
]
Minimize = Annotated[
    str | None,
    option("The metric to make lowest, such as cost, or the point top_left or break_even."),
]
Metrics = Annotated[
    list[str] | None, option("The metrics to show, such as f1,recall. See cutline metrics.")
]


@Parameter(name="*")
@dataclass(kw_only=True)
class Reading:
    where: Annotated[
        list[str] | None,
        option("Keep only rows where this holds, such as 'country == KR'.", READING),
    ] = None
    drop_missing: Annotated[
        bool, option("Leave out rows with a missing value, and say how many.", READING)
    ] = False
    encoding: Annotated[
        str, option("The text's encoding, such as cp949, cp1252 or utf-16.", READING)
    ] = "utf-8"
    sheet: Annotated[str | None, option("The sheet of a workbook.", READING)] = None
    decimal: Annotated[
        Literal[".", ","] | None, option("The decimal mark, where 1,234 could be either.", READING)
    ] = None
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None,
        option("How to read dates such as 01/02/2024.", READING),
    ] = None
    memory: Annotated[
        str | None, option("The memory budget, such as 2GB. Larger inputs spill to disk.", READING)
    ] = None

    def reading(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(Reading)} | {
            "where": tuple(self.where or ())
        }


@Parameter(name="*")
@dataclass(kw_only=True)
class Input(Reading):
    label: Annotated[str, option("The column of true labels.", COLUMNS)]
    score: Annotated[
        list[str] | None, option("The column of scores. Repeat for each class or model.", COLUMNS)
    ] = None
    predicted: Annotated[str | None, option("The column of hard predictions.", COLUMNS)] = None
    classes: Annotated[
        list[str] | None, signed("The class of each score column, or the classes' order.", COLUMNS)
    ] = None
    positive: Annotated[
        str | None, signed("The positive class. Inferred for 0/1, true/false and yes/no.", COLUMNS)
    ] = None
    one_vs_rest: Annotated[
        bool, option("Count every label but the positive one as negative.", COLUMNS)
    ] = False
    by: Annotated[
        list[str] | None,
        option("Slice by a column, a period (date:week) or bands (age:q4).", COLUMNS),
    ] = None
    threshold: Annotated[
        list[str] | None,
        signed(
            "Flag a row when score >= this; 0.5 for probabilities. "
            "For several models, give one each or NAME=VALUE.",
            CLASSES,
        ),
    ] = None
    exclusive: Annotated[bool, option("Flag on score > threshold.", CLASSES)] = False
    lower_is_positive: Annotated[bool, option("Flag on score <= threshold.", CLASSES)] = False
    lower: Annotated[
        list[str] | None, option("Of several models, one whose low scores are positive.", CLASSES)
    ] = None
    weight: Annotated[str | None, option("The column of sampling weights.", SAMPLING)] = None
    count: Annotated[
        str | None,
        option("The column that says how many identical rows each stands for.", SAMPLING),
    ] = None
    cluster: Annotated[
        str | None, option("The column that ties rows together: a customer or patient.", SAMPLING)
    ] = None
    time: Annotated[
        str | None,
        option(
            "The column of dates or period numbers, where rows near in time are alike. "
            "date:week names the period.",
            SAMPLING,
        ),
    ] = None
    strata: Annotated[
        str | None,
        option("The column of strata, each sampled at its own rate (see --weight).", SAMPLING),
    ] = None
    prevalence: Annotated[
        str | None,
        option(
            "The positive rate in real use, such as 0.005 or 0.5%; or observed, for the rows' own.",
            SAMPLING,
        ),
    ] = None
    prevalence_of: Annotated[
        Literal["all", "kept"] | None,
        option("With --where: is --prevalence that of all rows, or of those kept?", SAMPLING),
    ] = None
    confidence: Annotated[
        str, option("The level of intervals and guarantees; 0.95 by default.", SAMPLING)
    ] = "0.95"
    seed: Annotated[int, option("The seed of all resampling.", SAMPLING)] = 0
    fp_cost: Annotated[
        str | None, signed("The cost of a false positive: a number or a column.", COSTS)
    ] = None
    fn_cost: Annotated[
        str | None, signed("The cost of a false negative: a number or a column.", COSTS)
    ] = None
    tp_cost: Annotated[
        str | None, signed("The cost of a true positive; negative for a gain.", COSTS)
    ] = None
    tn_cost: Annotated[str | None, signed("The cost of a true negative.", COSTS)] = None

    def keywords(self, file: str) -> dict[str, Any]:
        """The arguments of `cutline.evaluate` and `cutline.compare`."""
        same = ["predicted", "positive", "one_vs_rest", "exclusive", "seed", "by"]
        same += ["cluster", "time", "strata", "prevalence_of"]
        costs = ("fp_cost", "fn_cost", "tp_cost", "tn_cost")
        if self.lower and self.lower_is_positive:
            raise InputError(
                "--lower-is-positive is for all models and --lower for some. Give one."
            )
        return {
            "labels": self.label,
            "scores": self.score,
            "data": file,
            "classes": split(self.classes),
            "threshold": self._thresholds(),
            "lower_is_positive": self.lower or self.lower_is_positive,
            "weights": self.weight,
            "counts": self.count,
            "prevalence": share(self.prevalence),
            "confidence": share(self.confidence),
            **{name: getattr(self, name) for name in same},
            **{name: number_or_name(getattr(self, name)) for name in costs},
            **self.reading(),
        }

    def _thresholds(self) -> Any:
        given: list[Any] = self.threshold or [None]
        if len(self.score or ()) > 1:
            given = split(self.threshold) or [None]
        if all(each and "=" in each for each in given):
            return dict(str(each).rsplit("=", 1) for each in given)
        return given if len(given) > 1 else given[0]


@Parameter(name="*")
@dataclass(kw_only=True)
class Output:
    json: Annotated[bool, option("Print the whole result as JSON.", OUTPUT)] = False
    markdown: Annotated[
        bool, option("Print Markdown, for a pull request or a notebook.", OUTPUT)
    ] = False
    lang: Annotated[Literal["en", "ko"], option("The language: English or Korean.", OUTPUT)] = "en"


def split(values: list[str] | None) -> Any:
    """Values that were repeated, joined by commas, or both."""
    return [part.strip() for value in values for part in value.split(",")] if values else None


def number_or_name(text: str | None) -> float | str | None:
    try:
        return None if text is None else float(text)
    except ValueError:
        return text


def share(text: str | None) -> float | str | None:
    """`0.5%` is 0.005. What is no number is left for the library to refuse."""
    number = number_or_name(text and text.removesuffix("%"))
    return (
        float(f"{number / 100:.15g}")
        if isinstance(number, float) and str(text).endswith("%")
        else number
    )
