"""What the table needs to know about one file, whatever its format."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from cutline.data.readers.paths import InputFile

_QUICK_BYTES = 2_000_000


@dataclass(frozen=True)
class SuspectRow:
    """A row that looks like totals or units. It is data after all if its word recurs."""

    column: str
    cell: str
    holds: str


class FileReader(ABC):
    header: Sequence[str]  # the column names as written
    names: Sequence[str]
    is_text = True
    needs_tidying = False
    remembered_rows: Sequence[int] = ()

    def __init__(self, given: InputFile) -> None:
        self.given = given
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
        if self.is_text and self.given.path.stat().st_size <= _QUICK_BYTES:
            self.remembered_rows = list(self.row_numbers())

    def layout(self) -> object:
        """Equal for files that one scan can read together."""
        return self.scan(""), self.header, self.given.partitions

    def place(self, number: int) -> str:
        return f"line {number:,} of {self.given.name}"

    def tidy(self, scratch: Path) -> None:  # noqa: B027
        """Make a copy that DuckDB can read, or raise the error that says why there is none."""

    def suspect_rows(self) -> list[SuspectRow]:
        return []

    def decimal_mark(self) -> str | None:
        return None
