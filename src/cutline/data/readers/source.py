"""What every source of rows offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self, TypeAlias

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.options import ReadOptions
from cutline.data.readers.column_names import find_column, is_index
from cutline.data.readers.conditions import CodedCondition, parse_condition
from cutline.data.readers.file_error_phrases import ERRORS
from cutline.data.roles import Kind
from cutline.data.value_labels import Codebook
from cutline.text.formats import listing

ColumnRequest: TypeAlias = tuple[str, Kind | None]  # with no kind, its values decide


class LabelTotals(NamedTuple):
    labels: Column
    sums: Array  # (2, labels): the sums of weights, and of squared weights


def refuse_no_header(options: ReadOptions, name: str) -> None:
    """For sources whose columns are named by other means than a first row."""
    if options.header is not None:
        raise InputError(ERRORS.say("header_has_no_effect", name=name))


class Source(ABC):
    """Named columns, read when they are asked for. Use it in a `with` block."""

    paths: tuple[Path, ...] = ()  # the files that it reads
    is_ordered = True  # its rows come in an order that an array beside it can follow
    weighted_by: str | None = None  # as SPSS's WEIGHT BY declares

    def __init__(self, name: str, names: Sequence[str], options: ReadOptions) -> None:
        self.name = name
        self.names = tuple(names)  # one for each position, also those of unnamed columns
        self.columns = tuple(each for each in names if not is_index(each))
        self.options = options
        if not self.columns:
            raise InputError(ERRORS.say("no_named_columns", name=name))
        self.conditions = [parse_condition(each) for each in options.where]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:  # noqa: B027
        """Release what the table holds. Columns that were read stay valid."""

    def position(self, name: object) -> int:
        return find_column(name, self.names, self.name)

    def resolve(self, name: str) -> str:
        """The table's own spelling of a name, whatever its case, spaces and Unicode form."""
        return self.names[self.position(name)]

    @property
    def has_value_labels(self) -> bool:
        """Only rows in memory get them, so such a table is never left to an engine."""
        return False

    def refuse_unstated_weights(self) -> None:
        """For a call that names none. Counts and sampling weights give other intervals."""
        if self.weighted_by:
            raise InputError(ERRORS.say("weighted_file", name=self.name, column=self.weighted_by))

    def codebook(self, name: str) -> Codebook | None:
        return None

    def coded_conditions(self) -> tuple[str, ...]:
        """`where`, as a rule remembers it."""
        return tuple(
            CodedCondition.of(text, self.codebook(each.column)) if self.has_value_labels else text
            for text, each in zip(self.options.where, self.conditions, strict=True)
        )

    @abstractmethod
    def read(self, requests: Sequence[ColumnRequest]) -> list[Column]:
        """These columns, in the rows that meet `where`."""

    def read_all(self) -> list[Column]:
        """Every column: as numbers where all its values are numbers, else as categories."""
        return self.read([(name, None) for name in self.columns])

    @abstractmethod
    def unfiltered_totals(self, label: str, weight: str | None, count: str | None) -> LabelTotals:
        """The totals of each label in all rows, whatever `where` says."""

    def no_rows(self) -> InputError:
        if not self.options.where:
            return InputError(ERRORS.say("only_a_header", name=self.name))
        return InputError(
            ERRORS.say(
                "no_row_meets", name=self.name, conditions=listing(map(repr, self.options.where))
            )
        )
