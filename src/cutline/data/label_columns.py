"""Several labels a row: finding their columns, and pairing each with its scores and predictions."""

import re
from collections.abc import Mapping, Sequence
from os.path import commonprefix
from typing import Any, NamedTuple

import numpy as np

from cutline.common.errors import InputError
from cutline.common.parallel import BLOCK, in_blocks, transposed
from cutline.common.types import Array, Label
from cutline.data.columns import fold
from cutline.data.label_error_phrases import LABEL_ERRORS
from cutline.data.options import InputOptions
from cutline.data.readers.arrays import as_stored
from cutline.data.readers.column_names import (
    find_columns,
    is_pattern,
    listed_columns,
    names_columns,
)
from cutline.data.readers.foreign import as_numpy, frame_columns

OPTION_OF = {"label": "labels", "score": "scores", "prediction": "predicted"}


class LabelColumns(NamedTuple):
    """One label, with its column in each role: the values, or their name in `data`."""

    name: Label  # its place, where the labels have no names
    score: str | None  # the score column's name, if it has one
    by_role: Mapping[str, Any]
    is_by_position: bool  # both have names, but nothing in them says that they belong together


class _Side(NamedTuple):
    names: Sequence[Any] | None
    columns: Sequence[Any]
    has_order: bool = True  # a pattern's columns are in no order that the user stated


def may_be_several(labels: Any, has_data: bool) -> bool:
    """For a pattern or a text with commas, only the table can tell."""
    if (shape := getattr(labels, "shape", None)) is not None:
        return len(shape) == 2 and shape[1] > 1
    if isinstance(labels, list | tuple) and labels:
        first = labels[0]
        if isinstance(first, str):
            # Text that repeats is the labels themselves.
            return has_data and names_columns(labels) and len(set(labels)) == len(labels)
        return _is_row(first) and len(first) > 1
    may_list = isinstance(labels, str) and "," in labels
    return isinstance(labels, Mapping) or (has_data and (may_list or is_pattern(labels, ())))


def _is_row(value: object) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 1


def with_columns_apart(options: InputOptions) -> InputOptions:
    """With each matrix of a multilabel call copied so that every column is contiguous."""
    if not may_be_several(options.labels, options.data is not None):
        return options
    found = {name: _matrix(getattr(options, name), name) for name in OPTION_OF.values()}
    return options.changed(
        **{
            name: (transposed(matrix) if name == "scores" else _narrowed(matrix)).T
            for name, matrix in found.items()
            if matrix is not None
        }
    )


def _matrix(values: Any, name: str) -> Array | None:
    """None for whatever has named columns, or is no matrix."""
    if hasattr(values, "toarray"):  # SciPy's sparse matrices
        values = values.toarray(order="F")
    first = values[0] if isinstance(values, list | tuple) and values else None
    if getattr(first, "ndim", 0) == 2 or getattr(values, "ndim", 0) == 3:
        raise InputError(LABEL_ERRORS.say("matrix_for_each", name=name))
    if not may_be_several(values, False) or isinstance(values, Mapping) or frame_columns(values):
        return None
    if isinstance(values, list | tuple):
        if len({len(row) if _is_row(row) else 0 for row in values}) > 1:
            raise InputError(LABEL_ERRORS.say("ragged", name=name))
        plain = as_numpy(values)
        values = plain if plain.dtype.kind in "fiub" else np.array(values, object)
    if isinstance(values, np.ndarray):
        return None if hasattr(values, "mask") else np.asarray(values)
    return as_stored(values, name).values


def _narrowed(matrix: Array) -> Array:
    """The transpose. Zeros and ones take a byte each, and are checked as they are moved."""
    if matrix.dtype.kind not in "iuf" or matrix.itemsize == 1:
        return transposed(matrix)
    result = np.empty(matrix.shape[::-1], np.int8)

    def fill(block: slice) -> bool:
        part = matrix[block]
        ones = part == 1
        result[:, block] = ones.view(np.int8).T
        if matrix.dtype.kind == "f":
            return bool((ones | (part == 0)).all())
        return bool(0 <= np.bitwise_or.reduce(part, None) <= 1)

    fits = in_blocks(fill, len(matrix), max(BLOCK // matrix.shape[1], 1))
    return result if all(fits) else transposed(matrix)


def label_columns(options: InputOptions, known: Sequence[str] = ()) -> list[LabelColumns]:
    """Nothing where there is one plain column of labels. `known` are the names in `data`."""
    has_data = options.data is not None
    if not may_be_several(options.labels, has_data) or (has_data and not known):
        return []
    listed = listed_columns(options.labels, known)
    if isinstance(listed, str) and not is_pattern(listed, known):
        return []
    labels = _side(options.labels, "labels", known)
    names = _label_names(labels, options.classes)
    columns: list[dict[str, Any]] = [{"label": each} for each in labels.columns]
    scores: Sequence[Any] = [None] * len(names)
    is_by_position = False
    for role in ("score", "prediction"):
        if (given := getattr(options, OPTION_OF[role])) is not None:
            side = _side(given, OPTION_OF[role], known)
            order, by_position = _pairing(labels.names or options.classes, len(names), side, role)
            if by_position and not (labels.has_order and side.has_order):
                raise InputError(LABEL_ERRORS.say("no_names_shared", role=role))
            is_by_position |= by_position
            for each, place in zip(columns, order, strict=True):
                each[role] = side.columns[place]
            if role == "score" and side.names:
                named = [side.columns[place] for place in order]
                scores = named if has_data else [side.names[place] for place in order]
    return [
        LabelColumns(name, score if isinstance(score, str) else None, by_role, is_by_position)
        for name, score, by_role in zip(names, scores, columns, strict=True)
    ]


def _side(given: Any, option: str, known: Sequence[str]) -> _Side:
    texts = listed_columns([given] if isinstance(given, str) else given, known)
    if known and names_columns(texts):
        names = [known[at] for text in texts for at in find_columns(text, known, "the data")]
        side = _Side(names, names, len(names) == 1 or not any(is_pattern(t, known) for t in texts))
    elif parts := list(given.items()) if isinstance(given, Mapping) else frame_columns(given):
        side = _Side([name for name, _ in parts], [values for _, values in parts])
        if list(side.names or ()) == list(range(len(parts))):  # as pandas numbers them
            side = side._replace(names=None)
    elif getattr(given, "ndim", 0) == 2:
        return _Side(None, list(given.T))
    else:
        return _Side(None, [given])
    if twice := [name for name in side.names or () if (side.names or ()).count(name) > 1]:
        raise InputError(LABEL_ERRORS.say("named_twice", option=option, name=twice[0]))
    return side


def _label_names(labels: _Side, classes: Sequence[Label] | None) -> Sequence[Any]:
    size = len(labels.columns)
    if classes is not None and size > 1:
        if labels.names is not None or not len(set(classes)) == len(classes) == size:
            raise InputError(LABEL_ERRORS.say("classes_name_labels", labels=size))
        names: Sequence[Any] = classes
    else:
        names = labels.names or range(size)
    unboxed = (each.item() if isinstance(each, np.generic) else each for each in names)
    return [each if isinstance(each, str | int | float) else str(each) for each in unboxed]


def _pairing(
    labels: Sequence[Any] | None, size: int, side: _Side, role: str
) -> tuple[Sequence[int], bool]:
    """The place of each label's column in `side`, and whether names gave way to position."""
    if labels is not None and side.names is not None and min(size, len(side.names)) > 1:
        for spell in (list, _stems):
            ours, theirs = (spell(list(map(str, each))) for each in (labels, side.names))
            if sorted(ours) == sorted(theirs) and len(set(ours)) == size:
                return list(map(theirs.index, ours)), False
        if set(ours) & set(theirs) or _cross(labels, side.names):
            lone = [name for name, stem in zip(labels, ours, strict=True) if stem not in theirs]
            lone += [n for n, stem in zip(side.names, theirs, strict=True) if stem not in ours]
            names = list(map(repr, lone or labels))
            raise InputError(LABEL_ERRORS.say("unpaired", role=role, names=names))
    if len(side.columns) != size:
        values = {"role": role, "labels": size, "columns": len(side.columns)}
        fault = "one_column_for_labels" if len(side.columns) == 1 else "unequal_columns"
        raise InputError(LABEL_ERRORS.say(fault, **values))
    return range(size), size > 1 and labels is not None and side.names is not None


def _stems(names: Sequence[str]) -> list[str]:
    """What tells each name from the others: "joy" of y_joy and y_fear."""
    found = [re.sub(r"[\W_]+", "_", fold(name)) for name in names]
    for _ in ("start", "end"):
        shared = len(commonprefix(found))  # noqa: RUF071 (letters are what is meant)
        found = [name[shared:][::-1] for name in found]
    return found


def label_named(label: Label, names: Sequence[Any], scores: Sequence[str | None]) -> int | None:
    """A label's place by its name, by its score column's, or by its own words: "joy" of y_joy."""
    texts = list(map(str, names))
    for spell in (str, fold):
        for aliases in (texts, scores, _own_words(texts)):
            spelt = [each and spell(each) for each in aliases]
            if spell(str(label)) in spelt:
                return spelt.index(spell(str(label)))
    return None


def _own_words(names: Sequence[str]) -> list[str]:
    """Each name without the words that all of them begin or end with."""
    words = [name.split("_") for name in names]
    for _ in ("start", "end"):
        while all(len(each) > 1 and each[0] == words[0][0] for each in words):
            words = [each[1:] for each in words]
        words = [each[::-1] for each in words]
    return ["_".join(each) for each in words]


def _cross(labels: Sequence[Any], others: Sequence[Any]) -> bool:
    """Whether some column has more words in common with another label than with its own."""
    ours, theirs = (
        [set(re.findall(r"[^\W\d_]+|\d+", fold(str(name)))) for name in names]
        for names in (labels, others)
    )
    return any(
        len(words & other) > len(words & own)
        for words, own in zip(theirs, ours, strict=False)
        for other in ours
    )
