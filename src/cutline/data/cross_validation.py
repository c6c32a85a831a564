"""Cross-validated predictions: their folds, and the design under which a case counts once.

A case's predictions make one cluster. Where the table does not say which rows are one case, the
variance is multiplied by the number of repeats, which no likeness among them can exceed.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.sorting import dense_codes
from cutline.data.columns import Column, fold
from cutline.data.design import CLUSTER, REPEAT
from cutline.data.grouping import RowGrouping, SliceBy
from cutline.data.input_error_phrases import ERRORS
from cutline.data.options import InputOptions
from cutline.data.repeats import Predictions, Repeats, places_of
from cutline.data.roles import Kind

FOLD, CLUE = "fold", "clue"

# What scikit-learn's users, caret, tidymodels and mlr3 call these columns, without any marks.
_REPEAT_NAME = re.compile(
    r"(cv|random)?(seed|repeat|rep|repetition|replicate)s?(id|idx|index|no|num|number)?"
    r"|randomstate|반복|반복번호|시드"
)
# These may mean anything, so they count only beside a column of cases or folds.
_RUN_NAME = re.compile(r"(run|trial|iter|iteration|epoch)(id|idx|no)?|회차")
_FOLD_NAME = re.compile(
    r"(cv|k|outer|test)?(fold|split|resample)s?(id|idx|index|no|num|number)?|id2|폴드"
)
_ROW_NAME = re.compile(r"row(index|idx|id|ids|no|num|number)?")
_CASE_NAME = re.compile(
    r"\w*(id|index|idx|번호)|i|key|case|sample|patient|subject|obs|unnamed0|column0|환자|고객|"
)
_MOST_CLUES = 8


class CrossValidation(NamedTuple):
    folds: RowGrouping | None  # of all the kept rows, where `fold` or `repeat` was given
    repeats: int = 1  # the most predictions that any case has
    cases: int = 0
    rows: int = 0
    found_by: str | None = None  # as in `Repeats`
    column: str | None = None


def clue_columns(names: Sequence[str], used: Mapping[str, object]) -> dict[str, Kind]:
    """The columns of a table whose names say that they may show repeats. Most tables have none."""
    taken = [
        each for role, each in used.items() if role not in (FOLD, REPEAT) and isinstance(each, str)
    ]
    spare = [name for name in names if name not in taken]
    splits = [n for n in spare if _is(n, _REPEAT_NAME, _FOLD_NAME, _RUN_NAME, _ROW_NAME)]
    if CLUSTER in used or not (splits or FOLD in used or REPEAT in used):
        return {}
    likely = [*splits, *(n for n in spare if n not in splits and _is(n, _CASE_NAME))]
    worded = [
        n for n in likely if _is(n, _REPEAT_NAME, _FOLD_NAME) or (n == "id" and "id2" in spare)
    ]
    return {
        name: Kind.CATEGORY if name in worded else Kind.IDENTIFIER for name in likely[:_MOST_CLUES]
    }


def refuse_likely_repeats(names: Sequence[str], options: InputOptions, obstacle: str) -> None:
    """An engine makes no search, so there the names of a seed and a fold or row must decide."""
    if (
        options.repeat is None
        and options.cluster is None
        and any(_is(n, _FOLD_NAME, _ROW_NAME) for n in names)
    ):
        for name in (each for each in names if _is(each, _REPEAT_NAME)):
            raise InputError(ERRORS.say("repeats_in_engine", name=name, obstacle=obstacle))


def _is(name: str, *kinds: re.Pattern[str]) -> bool:
    bare = re.sub(r"[\W_]+", "", fold(name))
    return any(kind.fullmatch(bare) for kind in kinds)


def find_repeats(columns: Mapping[str, Column], clues: Sequence[Column]) -> Repeats | None:
    """From all rows, as the dropped ones too were in every repeat."""
    stated, folds = columns.get(REPEAT), columns.get(FOLD)
    if CLUSTER in columns and not (stated or folds):
        return None  # a customer's rows are together, in whichever repeat
    labels = columns["label" if "label" in columns else "label:0"]
    outputs = [each for role, each in columns.items() if role.startswith(("score", "prediction"))]
    clues = [each for each in clues if len(each) == len(labels)]
    found = _first_found(Predictions.of(labels, outputs), stated, folds, clues)
    cases = None if found is None or CLUSTER in columns else found.cases
    if stated and (codes := dense_codes(stated.values)[1]).any():
        return Repeats("stated", cases, codes, stated.name)
    return None if found is None or cases is found.codes is None else found._replace(cases=cases)


def _first_found(
    rows: Predictions, stated: Column | None, folds: Column | None, clues: Sequence[Column]
) -> Repeats | None:
    if not (clues or folds):
        return rows.in_order()
    of_folds = [folds] if folds else [each for each in clues if _is(each.name, _FOLD_NAME)]
    named = [stated] if stated else [each for each in clues if _is(each.name, _REPEAT_NAME)]
    # tidymodels numbers its repeats in a column called id.
    named += [c for c in clues if c.levels and str(c.levels[0]).startswith("Repeat")]
    runs = [each for each in clues if _is(each.name, _RUN_NAME)]
    within = [*named, *of_folds, *runs]

    def numbered() -> Iterator[Repeats | None]:
        yield from map(rows.by_repeat, named + runs * bool(of_folds))
        yield from map(rows.by_fold, of_folds)

    ids = [each for each in clues if all(each.name != other.name for other in within)]
    cases = (
        next(filter(None, (rows.by_case(each, within) for each in ids)), None) or rows.in_order()
    )
    repeats = next(filter(None, numbered()), None)
    if cases and cases.cases is not None and not repeats:
        # The cases show that there are repeats, so a seed numbers them even if one is unfinished.
        seeds = (dense_codes(each.values)[1] for each in named)
        return cases._replace(codes=next(filter(np.any, seeds), cases.codes))
    if cases and repeats:
        return repeats if cases.cases is None else cases._replace(codes=repeats.codes)
    return cases or repeats


def with_design(columns: Mapping[str, Column], found: Repeats) -> dict[str, Column]:
    """With a cluster for each case, and each row's repeat where that is known."""
    added = {}
    if found.codes is not None and REPEAT not in columns:
        added[REPEAT] = Column(REPEAT, found.codes)
    if CLUSTER not in columns:
        if "count" in columns:
            raise InputError(ERRORS.say("repeats_and_counts"))
        cases = found.cases
        if cases is None:
            cases = places_of(next(iter(columns.values())).values)
        added[CLUSTER] = Column(found.column or CLUSTER, cases)
    return {**columns, **added}


def cross_validation(
    kept: Mapping[str, Column], found: Repeats | None, is_stated: bool
) -> tuple[dict[str, Column], CrossValidation]:
    """The columns that the design needs, and what is known of the folds and repeats."""
    columns, folds = dict(kept), None
    parts = [each for each in (columns.pop(REPEAT, None), columns.pop(FOLD, None)) if each]
    if is_stated:
        folds = RowGrouping([SliceBy(each.name) for each in parts], parts, None)
    if found is None:
        return columns, CrossValidation(folds)
    clusters = dense_codes(columns[CLUSTER].values)[1]
    sizes, rows = np.bincount(clusters), len(clusters)
    repeats, cases = int(sizes.max()), len(sizes)
    if REPEAT in kept:
        numbers, codes = dense_codes(kept[REPEAT].values)
        sums, squares = np.bincount(clusters, codes), np.bincount(clusters, codes**2)
        if (squares == sums / sizes * sums).all():  # no cluster ties one repeat to another
            columns[REPEAT] = kept[REPEAT]
        if found.cases is None:
            repeats, cases = len(numbers), round(rows / len(numbers))
    return columns, CrossValidation(folds, repeats, cases, rows, found.found_by, found.column)
