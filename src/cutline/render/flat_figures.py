"""A record's figures as one flat mapping, for an experiment tracker."""

import re
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from numbers import Real
from typing import Any

from cutline.common.types import Record

Path = tuple[str, ...]

_LONGEST_NAME = 40
_LONGEST_KEY = 200  # MLflow takes 250 characters, and a prefix may come before
_LONGEST_BYTES = 240  # its file store makes a file of each key
# What sets a result up or draws it, and is no figure of the model.
_LEFT_OUT = {
    *("baselines", "confidence", "findings", "rule", "seed", "horizon", "method", "profile"),
    *("histogram", "isotonic", "trade_offs", "thresholds", "most_confused", "averages"),
    *("positive", "negative", "target", "matched", "mcnemar", "each", "source", "goal"),
    *("highest", "lowest", "through", "since", "until", "format_version", "features", "context"),
}
_UNNAMED = {"metrics", "intervals", "confusion", "values", "figures"}  # their keys speak alone
# In a list of records, those of these fields that a record has tell it from the others.
_NAMING = ("key", "slice", "where", "class", "label", "zone", "name", "column", "a", "b")
_NAMING_METRICS = ("metric", "requirement")
_NAMING_ROWS = ("round", "group", "threshold")  # where none of those is there
_STATUSES = {
    **dict.fromkeys(("passed", "failed", "inconclusive"), ("passed", "failed")),
    **dict.fromkeys(("alarm", "no_alarm"), ("alarm",)),
}
_SIGNS = {">=": "_ge_", "<=": "_le_", ">": "_gt_", "<": "_lt_", "@": "_at_", "..": "_to_"}
_SIGNS |= {"%": "pct", "+": "_plus_", "-": "_minus_"}
_SIGN = re.compile("|".join(map(re.escape, _SIGNS)))


def flat_figures(record: Record, prefix: str) -> dict[str, float]:
    """Keys are joined with dots. MLflow's file store would take `a/low` for a file in `a`."""
    found: dict[str, float] = {}
    for path, value in _figures(record, ()):
        key = ".".join(path)
        if len(key) > _LONGEST_KEY or len(key.encode()) > _LONGEST_BYTES:
            key = f"{key[:_LONGEST_NAME]}-{_digest(key)}.{path[-1][-_LONGEST_NAME:]}"
        found[prefix + key] = float(value)
    return found


def metric_key(name: str) -> str:
    """`recall_at_precision_0.9` for `recall@precision=0.9`."""
    return re.sub(r"(?:[^\w.]|_)+", "_", _SIGN.sub(lambda sign: _SIGNS[sign[0]], name)).strip("_")


def _name_key(name: object) -> str:
    """A user's name as it is or, if it must change, with a digest that keeps it apart.

    It never depends on the other names, so a key means the same in every epoch.
    """
    text = "missing" if name is None else str(name)
    safe = re.sub(r"[^\w-]+", "_", text)[:_LONGEST_NAME]
    return safe if safe == text and name is not None else f"{safe}-{_digest(repr(name))}"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:8]


def _figures(record: Record, path: Path) -> Iterator[tuple[Path, Any]]:
    for field, value in record.items():
        if field in _LEFT_OUT or not isinstance(field, str) or isinstance(value, bool):
            continue
        below = path if field == "value" else (*path, metric_key(field))
        if field == "status":
            yield from (((*path, each), each == value) for each in _STATUSES.get(value, ()))
        elif isinstance(value, Real):
            yield below, value
        elif field == "models" and isinstance(value, Mapping):
            for name, model in value.items():
                yield from _figures(model, (*below, _name_key(name)))
        elif isinstance(value, Mapping):
            yield from _figures(value, path if field in _UNNAMED else below)
        elif isinstance(value, list | tuple):
            yield from _of_rows(value, below)


def _of_rows(rows: Sequence[Any], path: Path) -> Iterator[tuple[Path, Any]]:
    seen: set[str] = set()
    for row in rows:
        if not isinstance(row, Mapping):
            return
        fields = [each for each in (*_NAMING, *_NAMING_METRICS) if each in row]
        fields = fields or [each for each in _NAMING_ROWS if each in row][:1]
        names = tuple(name for field in fields for name in _names(field, row[field]))
        if not names or row.get("class") in ("macro avg", "weighted avg"):
            continue
        while ".".join(names).casefold() in seen:  # some stores take the classes A and a for one
            names = (*names[:-1], f"{names[-1]}-{_digest(names[-1])}")
        seen.add(".".join(names).casefold())
        yield from _figures({k: v for k, v in row.items() if k not in fields}, (*path, *names))


def _names(field: str, value: Any) -> Iterator[str]:
    if isinstance(value, Mapping):
        yield from (_name_key(each) for pair in value.items() for each in pair)
    elif field in (*_NAMING_METRICS, "threshold"):
        yield metric_key(str(value))
    elif value is not None:
        yield _name_key(value)
