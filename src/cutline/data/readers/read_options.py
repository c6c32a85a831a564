"""What a user can say about how a table is to be read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

from cutline.common.errors import InputError


class ReadKeywords(TypedDict, total=False):
    """The fields of `ReadOptions`, as the public functions take them."""

    encoding: str
    sheet: str | None
    where: str | Sequence[str]
    decimal: str | None
    date_order: str | None
    memory: str | None
    drop_missing: bool


@dataclass(frozen=True)
class ReadOptions:
    """Each field is a keyword in Python and an option of the same name on the command line."""

    encoding: str = "utf-8"
    sheet: str | None = None
    where: tuple[str, ...] = ()  # conditions that a row must all meet, such as "country == KR"
    decimal: str | None = None  # "." or ",", for numbers such as 1,234 that could be either
    date_order: str | None = None  # "dmy", "mdy" or "ymd", for dates such as 01/02/2024
    drop_missing: bool = False  # NA, n/a and #DIV/0! among numbers are missing, not errors
    memory: str | None = None  # the most that DuckDB may use before it spills, such as "2GB"

    def __post_init__(self) -> None:
        where: object = self.where or ()
        conditions = tuple(where) if isinstance(where, list | tuple) else (where,)
        if not all(isinstance(each, str) for each in conditions):
            raise InputError("--where takes conditions as text, such as 'country == KR'.")
        object.__setattr__(self, "where", conditions)
        if self.decimal not in (None, ".", ","):
            raise InputError(f"--decimal is '.' or ',', not {self.decimal!r}.")
        if self.date_order not in (None, "dmy", "mdy", "ymd"):
            raise InputError(f"--date-order is dmy, mdy or ymd, not {self.date_order!r}.")
        if self.memory is not None and not re.fullmatch(
            r"\d+(\.\d+)? ?[KMGT]i?B", str(self.memory), re.IGNORECASE | re.ASCII
        ):
            raise InputError(f"--memory takes a size such as 2GB or 500MB, not {self.memory!r}.")
        try:
            "".encode(self.encoding)
        except (LookupError, TypeError, ValueError):
            raise InputError(
                f"There is no encoding {self.encoding!r}. The usual ones are utf-8, cp949 "
                "(Korean Excel), cp1252 (Western Excel) and utf-16."
            ) from None
