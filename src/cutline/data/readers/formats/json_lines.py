"""JSON Lines, and a JSON array of objects. Values arrive as text and are typed by our rules."""

import codecs
import json
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from cutline.common.errors import InputError
from cutline.data.columns import fold
from cutline.data.readers.column_names import clean, shown
from cutline.data.readers.file_error_phrases import ERRORS
from cutline.data.readers.formats.part import FileReader, with_tidy_fallback
from cutline.data.readers.guessing.file_format import is_json_array
from cutline.data.readers.limits import MOST_COLUMNS
from cutline.data.readers.paths import InputFile, damaged, first_bytes, utf8_copy
from cutline.data.readers.sql import Connection, file_list, identifier, literal
from cutline.data.readers.wrong_encoding import decoding

_HEAD_RECORDS = 200
_SETTINGS = "format = '{}', compression = 'uncompressed', hive_partitioning = false"


class JsonReader(FileReader):
    omits_missing = True

    def __init__(
        self, given: InputFile, scratch: Path, wanted: Sequence[str], connection: Connection
    ) -> None:
        super().__init__(given, scratch)
        self._is_array = is_json_array(given)
        self._settings = _SETTINGS.format("array" if self._is_array else "newline_delimited")
        if first_bytes(given.path).startswith(codecs.BOM_UTF8):
            self.tidy()
        head = () if self._is_array else islice(self._records(), _HEAD_RECORDS)
        keys = dict.fromkeys(key for record in head for key in record)
        # A key may first appear in any record, so look at all unless the wanted ones are known.
        if not wanted or not set(map(fold, wanted)) <= set(map(fold, keys)):
            keys.update(with_tidy_fallback(lambda: self._all_keys(connection), self.tidy))
        if self._is_array:  # an array has no lines to count later
            counted = connection.sql(f"SELECT count(*) FROM {self.objects()}").fetchall()
            self._array_length = int(counted[0][0])
            self.place_phrase = "record_of"
        self.header = [key for key in keys if key]
        self.names = [clean(key) for key in self.header]
        if not self.header:
            raise InputError(ERRORS.say("no_objects", name=given.name))
        if len(keys) > MOST_COLUMNS:
            raise InputError(ERRORS.say("too_many_keys", name=given.name, most=MOST_COLUMNS))

    def scan(self, files: str) -> str:
        if len({key.lower() for key in self.header}) < len(self.header):
            # read_json refuses keys that differ only in case. This is slower, but takes them.
            pointers = ("/" + key.replace("~", "~0").replace("/", "~1") for key in self.header)
            picked = ", ".join(
                f"json ->> {literal(each)} AS f{i}" for i, each in enumerate(pointers)
            )
            return f"(SELECT {picked} FROM read_json_objects({files}, {self._settings}))"
        columns = ", ".join(f"{identifier(key)}: 'VARCHAR'" for key in self.header)
        fields = ", ".join(f"f{index}" for index in range(len(self.header)))
        settings = f"{self._settings}, records = true, columns = {{{columns}}}"
        return f"read_json({files}, {settings}) AS part({fields})"

    def objects(self) -> str:
        """A table expression with each object's own text in the column `json`."""
        return f"read_json_objects({file_list([self.scanned])}, {self._settings})"

    def estimated_rows(self) -> int:
        with self.given.path.open("rb") as file:
            start = file.read(1 << 18)
        objects = start.count(b"{" if self._is_array else b"\n")
        return max(1, round(self.given.path.stat().st_size * objects / len(start)))

    def row_numbers(self) -> Iterator[int]:
        if self._is_array:
            return iter(range(1, self._array_length + 1))
        return (number for number, _ in self._lines())

    def tidy(self) -> None:
        with (
            decoding(self.given.path, self.given.name),
            self.given.path.open(encoding="utf-8-sig") as text,
        ):
            copy = utf8_copy(text, self.scratch)
        if self._is_array:
            try:
                json.loads(copy.read_text(encoding="utf-8"))
            except (ValueError, RecursionError) as error:
                raise damaged(self.given.name, error) from error
        else:
            for _ in self._records():
                pass
        self.scanned = copy

    def _all_keys(self, connection: Connection) -> dict[str, None]:
        """Each key once: those of the first object in their order, then the others."""
        keys = "SELECT unnest(json_keys(json)) AS key FROM"
        first = connection.sql(f"{keys} (FROM {self.objects()} LIMIT 1)").fetchall()
        distinct = f"SELECT DISTINCT key FROM ({keys} {self.objects()}) ORDER BY key"
        others = connection.sql(distinct).limit(MOST_COLUMNS + 1).fetchall()
        return dict.fromkeys(key for (key,) in first + others)

    def _lines(self) -> Iterator[tuple[int, str]]:
        with (
            decoding(self.given.path, self.given.name),
            self.given.path.open(encoding="utf-8-sig") as text,
        ):
            yield from ((number, line) for number, line in enumerate(text, 1) if line.strip())

    def _records(self) -> Iterator[dict[str, Any]]:
        for number, line in self._lines():
            try:
                record = json.loads(line)
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                raise InputError(
                    ERRORS.say("broken_object", place=self.place(number), line=shown(line.strip()))
                )
            yield record
