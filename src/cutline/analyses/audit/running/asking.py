"""Getting each round's labels from a function."""

import time
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeAlias

import numpy as np

from cutline.analyses.audit.labelling.answer_keeping import Labelling
from cutline.analyses.audit.labelling.replies import UnmatchedReplyError, paired
from cutline.analyses.audit.running.running_error_phrases import ERRORS
from cutline.common.errors import InputError
from cutline.common.types import Array

Ask: TypeAlias = Callable[[Array], Any]
_SECONDS_BETWEEN_SAVES = 0.5  # while a generator is answering


def ask_until_done(labelling: Labelling, ask: Ask, save: Callable[[], None]) -> None:
    """Blanks are asked about again for as long as that fills some in."""
    while keys := labelling.needed():
        is_first = True
        while keys:
            save()
            blank = _blank_after_asking(labelling, ask, keys, save)
            if (len(blank) == len(keys) and not is_first) or (blank and labelling.options.give_up):
                if labelling.is_round_untouched():
                    raise InputError(ERRORS.say("all_blank", rows=len(blank)))
                labelling.give_up(blank)
                break
            keys, is_first = blank, False


def _blank_after_asking(
    labelling: Labelling, ask: Ask, keys: Sequence[Hashable], save: Callable[[], None]
) -> list[Hashable]:
    state = labelling.state
    if set(keys) == set(range(len(keys))):  # a Series' index would otherwise be ambiguous
        keys = list(range(len(keys)))
    rows = np.array(keys, object if isinstance(keys[0], str) else None)
    reply = ask(rows)
    if set(rows.tolist()) == set(keys):  # it may have sorted them in place
        keys = rows.tolist()
    for key in keys:
        state.answers.pop(key, None)  # one that could not be read
    saved_at = time.monotonic()
    try:
        for key, value in paired(reply, keys):
            labelling.keep(key, value)
            if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                save()
                saved_at = time.monotonic()
    except UnmatchedReplyError as error:
        for key in keys:
            state.answers.pop(key, None)
        state.unmatched.append({"keys": list(keys), "answers": error.answers})
        raise InputError(str(error)) from None
    save()
    labelling.record()
    if labelling.unreadable:
        cause = labelling.unreadable_error(ERRORS.say("row", key=labelling.unreadable[0]))
        raise InputError(f"{cause} {ERRORS.say('asked_again')}")
    return [key for key in keys if key not in state.answers]
