"""Which columns a call's arguments give. Where there is `data`, text is a column's name."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.data.grouping import SliceBy
from cutline.data.input_error_phrases import ERRORS
from cutline.data.label_columns import OPTION_OF, label_columns, may_be_several
from cutline.data.option_values import as_names
from cutline.data.options import COST_OPTIONS, InputOptions
from cutline.data.periods import split_period
from cutline.data.readers.column_names import listed_columns, names_columns
from cutline.data.readers.foreign import frame_columns


def given_columns(options: InputOptions, known: Sequence[str] = ()) -> dict[str, Any]:
    """By role. One score column has the role "score"; several have "score:" and their names.

    Several labels have "label:0", "score:0" and so on. Patterns need the `known` names of `data`.
    """
    given = {"label": options.labels}
    for name, value in vars(options).items():
        role = options.declared[name].role
        if role and value is not False and not (name in COST_OPTIONS and isinstance(value, float)):
            given[role.name] = value
    if labels := label_columns(options, known):
        return {
            f"{role}:{place}" if len(labels) > 1 else role: values
            for place, label in enumerate(labels)
            for role, values in label.by_role.items()
        } | {role: values for role, values in given.items() if role not in OPTION_OF}
    scores = listed_columns(options.scores, known) if known else options.scores
    if type(scores) is np.ndarray:
        given["score"] = scores
    elif scores is not None:
        given |= _score_columns(scores, options.data is not None)
    return given


def _score_columns(scores: Any, has_data: bool) -> dict[str, Any]:
    if isinstance(scores, Mapping):
        named = list(scores.items())
    elif has_data and names_columns(scores):
        named = [(name, name) for name in scores]
    else:
        named = list(frame_columns(scores) or [(None, scores)])
    roles = {f"score:{name}": values for name, values in named}
    if len(roles) < len(named):
        raise InputError(ERRORS.say("score_twice"))
    if not roles:
        raise InputError(ERRORS.say("scores_empty"))
    return roles if len(roles) > 1 else {"score": named[0][1]}


def slice_columns(options: InputOptions) -> Mapping[str, Any]:
    """Each slicing's description, such as "age:q4", with its values or with that text again."""
    return columns_to_slice(options.by, options.data is not None)


def columns_to_slice(by: Any, has_data: bool) -> Mapping[str, Any]:
    if by is None or (isinstance(by, list | tuple) and not by):
        return {}
    if isinstance(by, str) or (has_data and names_columns(by)):
        return {name: name for name in ([by] if isinstance(by, str) else by)}
    if isinstance(by, Mapping):
        return {str(name): values for name, values in by.items()}
    if parts := frame_columns(by):
        return {str(name): values for name, values in parts}
    is_several = (
        isinstance(by, list | tuple) and hasattr(by[0], "__len__") and not isinstance(by[0], str)
    )
    return {
        str(getattr(each, "name", None) or (f"group {place}" if is_several else "group")): each
        for place, each in enumerate(by if is_several else [by], 1)
    }


def column_names(options: InputOptions, known: Sequence[str] = ()) -> list[str]:
    """Every column of `data` that is asked for. `known` are its names, where they can be had."""
    given = {r: name for r, name in given_columns(options, known).items() if isinstance(name, str)}
    by = [text for text, values in slice_columns(options).items() if isinstance(values, str)]
    names = [split_period(name)[0] if role == "time" else name for role, name in given.items()]
    if not known and may_be_several(options.labels, True):
        names += [
            n for o in OPTION_OF.values() if names_columns(v := getattr(options, o)) for n in v
        ]
    if not known:  # each may prove to be a list
        names += [part for name in names if "," in name for part in as_names(name)]
    return names + [SliceBy.parse(text, known).column for text in by]
