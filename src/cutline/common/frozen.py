"""Values that results hand out, and that nobody can change."""

from collections.abc import Mapping
from typing import Any, NoReturn

from cutline.common.types import Array, Record


class FrozenDict(dict[str, Any]):
    """Unlike a mapping proxy, it can be pickled and written as JSON."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("A result cannot be changed. Copy this part of it with dict().")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self))

    def __reduce__(self) -> tuple[object, ...]:
        return FrozenDict, (dict(self),)


def frozen(record: Record) -> Record:
    return FrozenDict({k: frozen(v) if isinstance(v, Mapping) else v for k, v in record.items()})


def read_only(values: Array) -> Array:
    view = values.view()
    view.flags.writeable = False
    return view
