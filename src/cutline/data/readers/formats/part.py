"""What the table needs to know about one file, whatever its format."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import duckdb

from cutline.data.readers.file_error_phrases import ERRORS
from cutline.data.readers.guessing.header import Row
from cutline.data.readers.guessing.suspect_rows import SuspectRow
from cutline.data.readers.paths import InputFile
from cutline.data.readers.stored_types import StoredType

T = TypeVar("T")
_QUICK_BYTES = 2_000_000


class FileReader(ABC):
    header: Sequence[str]  # the column names as written
    names: Sequence[str]
    is_text = True
    place_phrase = "line_of"  # what a person calls the place of a row
    first_rows: Sequence[Row] = ()  # where they are evidence of the decimal mark
    suspect_rows: Sequence[SuspectRow] = ()
    omits_missing = False  # a column with no value in this file is not named in it
    may_group_by_points = False  # it may come from where 1.200 is twelve hundred
    may_hold_underscores = True  # in any cell
    stored_types: Sequence[StoredType] = ()  # for each column, in formats that have types
    added_names: Sequence[str] = ()  # of columns that the reader adds, and other files may lack
    weighted_by: str | None = None  # the column by which the file says that its rows count
    remembered_rows: Sequence[int] = ()

    def __init__(self, given: InputFile, scratch: Path) -> None:
        self.given, self.scratch = given, scratch
        self.scanned = given.path  # a tidy copy takes its place if DuckDB cannot read it

    @abstractmethod
    def scan(self, files: str) -> str:
        """A table expression for files like this one, with the columns f0, f1 and so on."""

    @abstractmethod
    def estimated_rows(self) -> int: ...

    @abstractmethod
    def row_numbers(self) -> Iterator[int]:
        """For each row that the scan gives, the number by which a person would find it."""

    def remember_rows(self) -> None:
        """Number the rows of a temporary copy before it goes, if that takes no noticeable time."""
        path = self.given.path
        if self.is_text and path.parent == self.scratch and path.stat().st_size <= _QUICK_BYTES:
            self.remembered_rows = list(self.row_numbers())

    def scan_key(self) -> object:
        """Equal for files that one scan can read together."""
        return self.scan(""), self.header, self.given.partitions

    def place(self, number: int) -> str:
        return ERRORS.say(self.place_phrase, number=number, name=self.given.name)

    def blank_test(self) -> str | None:
        """An expression for empty rows, in formats that have them."""
        return None

    def tidy(self) -> None:  # noqa: B027
        """Make a copy that DuckDB can read, or raise the error that says why there is none."""


def with_tidy_fallback(read: Callable[[], T], tidy: Callable[[], None]) -> T:
    """Read files as they are. If DuckDB cannot parse them, tidy them and read once more."""
    # A bad line can be anywhere, and a pass to look for one makes a clean file 65% slower to read.
    try:
        return read()
    except (duckdb.InvalidInputException, duckdb.ConversionException):
        tidy()
    return read()
