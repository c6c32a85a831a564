"""The little that DuckDB and Spark must each provide. Everything else is written once."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from threading import RLock
from typing import Any, NamedTuple, TypeAlias

import narwhals as nw

from cutline.common.disk.scratch import rows_elsewhere
from cutline.common.errors import CutlineError
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.readers.arrays import to_column
from cutline.data.roles import Kind
from cutline.ranking.ranking_error_phrases import ERRORS

Frame: TypeAlias = nw.LazyFrame[Any]
Wanted: TypeAlias = Mapping[str, tuple[str, Kind]]  # each role's column name and kind


class Engine(ABC):
    name: str  # the key of the phrase that says where the rows are

    def __init__(self) -> None:
        self._lock, self._process = RLock(), os.getpid()

    def cannot(self, do: str) -> CutlineError:
        return rows_elsewhere(ERRORS.say(self.name), do)

    @contextmanager
    def working(self) -> Iterator[None]:
        """One thread's turn to build and run queries."""
        if (
            os.getpid() != self._process
        ):  # the fork has none of the engine's threads, and would hang
            raise self.cannot("be_forked")
        with self._lock:
            yield

    @abstractmethod
    def table(self, columns: Mapping[str, Array]) -> Frame:
        """A small table to join to the rows. Values reach a query this way, never as text."""

    @abstractmethod
    def select(self, frame: Frame, expressions: list[str]) -> Frame:
        """Columns from SQL that both engines read, for what Narwhals cannot say."""

    @abstractmethod
    def entries(
        self, frame: Frame, key: str, arrays: Mapping[str, Array]
    ) -> tuple[Frame, dict[str, str]]:
        """SQL for each array's number at the index in the column `key`, and where it holds."""

    @abstractmethod
    def sample(self, frame: Frame, share: float) -> Frame:
        """About this share of the rows, at random."""

    @abstractmethod
    def arrays(self, frame: Frame, stage: str) -> dict[str, Array]:
        """Collect a small result that has no missing value. `stage` names the work."""

    @abstractmethod
    def lists(self, frame: Frame, stage: str) -> dict[str, list[Any]]:
        """Collect a small result as Python values, with None where one is missing."""

    def categories(self, values: list[Any], name: str) -> Column:
        """Collected values as the column that reading them into memory would give."""
        return to_column(values, name, Kind.CATEGORY)


class Snapshot(NamedTuple):
    """A private copy of the wanted columns, each named by its role.

    Every missing value is NULL, NaN too. A date is a whole number of days from 1970.
    """

    engine: Engine
    frame: Frame
    names: Mapping[str, str]  # each role's column name in the source
    first_row: Callable[[nw.Expr], str | None]  # words for the first row that meets a test
    has_half_scores: bool = False  # they were float16, which no engine has
