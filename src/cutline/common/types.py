"""Names for types that every layer uses. Importing them loads no numerical library."""

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array: TypeAlias = NDArray[Any]
else:
    Array = Any

Number: TypeAlias = int | float
PathLike: TypeAlias = str | os.PathLike[str]
Record: TypeAlias = Mapping[str, Any]  # a result's figures as plain data
Label: TypeAlias = Hashable  # a class, such as 1, True or "fraud"
Names: TypeAlias = str | Sequence[str]  # one, several joined by commas, or a list


class OnDisk:
    """Marks an array that `common.disk` keeps beyond memory, without importing that."""

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


class SupportsArray(Protocol):
    def __array__(self) -> object: ...


# One value for each row, or the name of a column of `data`.
Values: TypeAlias = Iterable[object] | SupportsArray


class HasColumns(Protocol):
    @property
    def columns(self) -> Any: ...


class HasIndex(Protocol):
    """A pandas Series."""

    @property
    def iloc(self) -> Any: ...


AnyFrame = TypeVar("AnyFrame", bound=HasColumns)  # a data frame of any library
