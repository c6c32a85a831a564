"""The commands that start from a raw table."""

import csv
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import Group, Parameter

import cutline
from cutline.cli.parameters import (
    CLASSES,
    COLUMNS,
    COSTS,
    OUTPUT,
    SAMPLING,
    File,
    Maximize,
    Minimize,
    NoGuarantee,
    Output,
    Reading,
    Require,
    number_or_name,
    option,
    share,
    signed,
    split,
)
from cutline.cli.printing import explaining_refusal, show, tell
from cutline.common.errors import InputError
from cutline.text.phrases import say

MODELS = Group("Models", sort_key=1.5)


@Parameter(name="*")
@dataclass(kw_only=True)
class Roles(Reading):
    positive: Annotated[
        str | None, signed("The positive class, unless it is 1, true or yes.", COLUMNS)
    ] = None
    one_vs_rest: Annotated[bool, option("Count all other classes as negative.", COLUMNS)] = False
    numeric: Annotated[list[str] | None, option("Columns to use as numbers.", COLUMNS)] = None
    nominal: Annotated[list[str] | None, option("Columns to use as categories.", COLUMNS)] = None
    ordinal: Annotated[
        list[str] | None,
        option("A column and its levels, lowest first: 'size=S,M,L'. Repeat for each.", COLUMNS),
    ] = None
    drop: Annotated[list[str] | None, option("Columns to leave out.", COLUMNS)] = None
    zero_is_missing: Annotated[
        list[str] | None, option("Columns in which 0 stands for a missing value.", COLUMNS)
    ] = None

    def keywords(self) -> dict[str, Any]:
        return _values(self) | self.reading() | {"ordinal": _orders(self.ordinal or [])}


@Parameter(name="*")
@dataclass(kw_only=True)
class Fitting:
    model: Annotated[
        list[str] | None, option("Any of logistic, lda, knn, boosting; by default all.", MODELS)
    ] = None
    select: Annotated[
        str | None, option("The metric that chooses the model; roc_auc by default.", MODELS)
    ] = None
    impute: Annotated[
        Literal["median", "mean", "drop"] | None,
        option("Fill missing numbers (by default with the median), or drop their rows.", MODELS),
    ] = None
    resample: Annotated[
        Literal["under", "over", "smote"] | None,
        option("Balance the classes in each fit, then recalibrate.", MODELS),
    ] = None
    class_weight: Annotated[
        Literal["balanced"] | None, option("Weigh the classes equally, then recalibrate.", MODELS)
    ] = None
    calibrate: Annotated[
        Literal["sigmoid", "isotonic"] | None, option("Calibrate the probabilities.", MODELS)
    ] = None
    maximize: Annotated[Maximize, Parameter(group=CLASSES)] = None
    minimize: Annotated[Minimize, Parameter(group=CLASSES)] = None
    require: Annotated[Require, Parameter(group=CLASSES)] = None
    no_guarantee: Annotated[NoGuarantee, Parameter(group=CLASSES)] = False
    test_size: Annotated[
        str | None, option("The share of rows kept for the test; 20% by default.", SAMPLING)
    ] = None
    folds: Annotated[int | None, option("The number of folds; 5 by default.", SAMPLING)] = None
    cluster: Annotated[
        str | None, option("Keep rows that share this column on one side of each split.", SAMPLING)
    ] = None
    time: Annotated[str | None, option("Test on the latest rows by this column.", SAMPLING)] = None
    prevalence: Annotated[
        str | None, option("The positive rate in real use, for the threshold and test.", SAMPLING)
    ] = None
    confidence: Annotated[str | None, option("Of intervals and guarantees.", SAMPLING)] = None
    seed: Annotated[int, option("The seed of the split and of all fitting.", SAMPLING)] = 0
    fp_cost: Annotated[str | None, signed("Per false positive: a number or column.", COSTS)] = None
    fn_cost: Annotated[str | None, signed("Per false negative.", COSTS)] = None
    tp_cost: Annotated[str | None, signed("Per true positive; negative for a gain.", COSTS)] = None
    tn_cost: Annotated[str | None, signed("Per true negative.", COSTS)] = None
    # Taken only so that the library can say why it refuses them.
    weights: Annotated[str | None, Parameter(name="--weight", show=False)] = None
    counts: Annotated[str | None, Parameter(name="--count", show=False)] = None

    def keywords(self) -> dict[str, Any]:
        given = _values(self)
        given |= {name: share(given[name]) for name in ("test_size", "prevalence", "confidence")}
        given |= {name: number_or_name(given[name]) for name in given if name.endswith("_cost")}
        given |= {"model": split(self.model), "guarantee": not given.pop("no_guarantee")}
        return given


def _values(options: Any) -> dict[str, Any]:
    return {each.name: getattr(options, each.name) for each in fields(options)}


def _orders(texts: list[str]) -> dict[str, list[str]]:
    """Levels are written as in a CSV row, so one with a comma goes in double quotes."""
    orders = {}
    for text in texts:
        name, _, levels = text.partition("=")
        if not levels or name in orders:
            raise InputError(
                f"--ordinal takes each column once, with its levels lowest first, such as "
                f"'size=S,M,L'; it is {text!r}."
            )
        orders[name] = next(csv.reader([" ".join(levels.splitlines())], skipinitialspace=True))
    return orders


def describe(
    file: File,
    /,
    *,
    target: Annotated[str | None, option("The column of classes, if any.", COLUMNS)] = None,
    roles: Roles | None = None,
    output: Output | None = None,
) -> None:
    """Look at a raw table: each column's role and summary, the class balance, and findings.

    For example:
        cutline describe customers.csv --target churned
    """
    show(cutline.describe(file, target, **(roles or Roles()).keywords()), output or Output())


def train(
    file: File,
    /,
    *,
    target: Annotated[str, option("The column of classes to predict.", COLUMNS)],
    roles: Roles | None = None,
    fitting: Fitting | None = None,
    save: Annotated[
        str | None,
        option("The folder for the model and report.", OUTPUT, name=("--output", "-o")),
    ] = None,
    output: Output | None = None,
) -> None:
    """Fit models to a raw table, choose one and its threshold, and test both on untouched rows.

    For example:
        cutline train customers.csv --target churned --maximize f1 -o run/
    """
    from cutline.training.folder import REPORT, check_destination

    output = output or Output()
    if save is not None:
        check_destination(save, [file])
    keywords = (roles or Roles()).keywords() | (fitting or Fitting()).keywords()
    with explaining_refusal(output.lang, output.json):
        training = cutline.train(file, target, **keywords)
    if save is not None:
        training.save(save, lang=output.lang)
    show(training, output)
    if save is not None:
        tell(say("training.saved", output.lang, path=save, report=Path(save, REPORT)))
    elif not output.json:
        tell(say("training.not_saved", output.lang))
