"""Audits with no folder of their own that ended early, and where their labels are kept."""

import os
import tempfile
from collections import deque
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cutline.analyses.audit.labelling.audit_state import AuditState

_MOST_REMEMBERED = 8  # each holds its function, and so all that the function refers to


class StoppedAudit(NamedTuple):
    ask: object
    state: AuditState
    place: Path  # a folder with the state or, after a refusal, a file of the labels


_stopped: deque[StoppedAudit] = deque(maxlen=_MOST_REMEMBERED)


def stopped_with(ask: object) -> Iterator[StoppedAudit]:
    """Another function may give other labels, as in a simulation, so it never takes these."""
    return (each for each in list(_stopped) if each.ask is ask or _is_same_method(each.ask, ask))


def remember(stopped: StoppedAudit) -> None:
    forget(stopped.place)
    _stopped.append(stopped)


def forget(place: Path) -> None:
    others = [each for each in _stopped if each.place != place]
    _stopped.clear()
    _stopped.extend(others)


def temporary_folder() -> Path:
    """It outlives the process, and only its user can read it."""
    return Path(tempfile.mkdtemp(prefix="audit-", dir=_home()))


def temporary_file() -> Path:
    """As `temporary_folder`."""
    handle, path = tempfile.mkstemp(".csv", "labels-", _home())
    os.close(handle)
    return Path(path)


def _home() -> Path:
    """All of one process's lie together."""
    if not _parent(root := tempfile.gettempdir()).is_dir():  # it was cleared away
        _parent.cache_clear()
    return _parent(root)


@cache
def _parent(root: str) -> Path:
    return Path(tempfile.mkdtemp(prefix="cutline-labels-", dir=root))


def _is_same_method(first: object, second: object) -> bool:
    """Each mention of a method makes a new object."""
    return hasattr(first, "__self__") and first == second
