"""Pairing what a labelling function returns with the rows that it was asked about."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from cutline.analyses.audit.labelling.answer_keeping import known_key
from cutline.analyses.audit.labelling.answer_reader import Answer, as_answer
from cutline.analyses.audit.labelling.labelling_error_phrases import ERRORS
from cutline.common.errors import InputError
from cutline.data.readers.foreign import frame_columns, library_of


class UnmatchedReplyError(InputError):
    """Nothing tells which row each of `answers` is for, so none of them may be used."""

    def __init__(self, message: str, answers: Sequence[Answer | None] = ()) -> None:
        super().__init__(message)
        self.answers = list(answers)


def paired(reply: Any, keys: Sequence[Hashable]) -> Iterator[tuple[Hashable, object]]:
    """Each key with its answer, as soon as that is given."""
    if (parts := frame_columns(reply)) and len(parts) == 1:
        reply = parts[0][1]
    elif parts or isinstance(reply, str | bytes):
        columns = [plain_items(values) for _, values in parts or ()]
        kept = map(as_answer, zip(*columns, strict=True) if parts else [reply])
        raise UnmatchedReplyError(ERRORS.say("not_labels", type=type(reply).__name__), [*kept])
    elif not isinstance(reply, Iterable):
        raise InputError(ERRORS.say("not_labels", type=type(reply).__name__))
    if isinstance(reply, Mapping) or _is_indexed_by(reply, keys):
        return _by_key(reply.items(), keys)
    return _in_order(plain_items(reply), keys)


def plain_items(values: Any) -> Iterable[Any]:
    if hasattr(values, "to_pylist"):
        return list(values.to_pylist())
    return values.tolist() if hasattr(values, "tolist") else values


def _is_indexed_by(reply: Any, keys: Sequence[Hashable]) -> bool:
    """Whether a pandas Series has some or all of these keys as its index."""
    if library_of(reply) != "pandas" or not hasattr(reply, "iloc"):
        return False
    index, positions = reply.index.tolist(), list(range(len(reply)))
    is_numbered = index == positions or list(keys) == positions
    return not is_numbered and len(set(index)) == len(index) and set(index) <= set(keys)


def _by_key(
    pairs: Iterable[tuple[Any, Any]], keys: Sequence[Hashable]
) -> Iterator[tuple[Hashable, object]]:
    """Labels of other rows do no harm, unless they stand where the wanted ones should."""
    waiting, strays, answers = {known_key(key): key for key in keys}, [], []
    asked = dict(waiting)
    for key, value in pairs:
        answers.append(as_answer(value))
        if (own := known_key(key)) in asked:
            waiting.pop(own, None)
            yield asked[own], value
        else:
            strays.append(key)
    if strays and waiting:
        raise UnmatchedReplyError(ERRORS.say("other_rows", key=strays[0]), answers)


def _in_order(values: Iterable[Any], keys: Sequence[Hashable]) -> Iterator[tuple[Hashable, object]]:
    items, answers = iter(values), list[Answer | None]()
    for value in islice(items, 2 * len(keys)):  # a generator may have no end
        if not answers and isinstance(value, tuple) and len(value) == 2:
            yield from _by_key(chain([value], items), keys)
            return
        value = value[0] if isinstance(value, list) and len(value) == 1 else value
        answers.append(as_answer(value))
        if len(answers) <= len(keys):
            yield keys[len(answers) - 1], value
    if len(answers) != len(keys):
        raise UnmatchedReplyError(
            ERRORS.say("wrong_length", rows=len(keys), labels=len(answers)), answers
        )
