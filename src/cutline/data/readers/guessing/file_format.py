"""A file's format. Its content counts before its name, since standard input has no name."""

import re
from pathlib import Path

from cutline.common.errors import InputError
from cutline.data.readers.column_names import BLANKS
from cutline.data.readers.file_error_phrases import ERRORS
from cutline.data.readers.paths import InputFile, first_bytes

_JSON_START = re.compile(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"')
_ARFF_START = re.compile(rb"(\xef\xbb\xbf)?(\s*%[^\n]*\n)*\s*@relation\s", re.IGNORECASE)


def refuse_arff(given: InputFile) -> None:
    """Its rows would pass for CSV, and its last declaration for their header."""
    if given.name.lower().endswith(".arff") or _ARFF_START.match(first_bytes(given.path)):
        raise InputError(ERRORS.say("arff", name=given.name))


def is_workbook(given: InputFile) -> bool:
    return first_bytes(given.path).startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def is_parquet(given: InputFile) -> bool:
    start, suffix = first_bytes(given.path), Path(given.name.lower()).suffix
    return start.startswith(b"PAR1\x15") or (bool(start) and suffix == ".parquet")


def is_json(given: InputFile) -> bool:
    """For text that is already UTF-8. Any other text is taken to be delimited."""
    start, suffix = first_bytes(given.path), Path(given.name.lower()).suffix
    return suffix in (".json", ".jsonl", ".ndjson") or bool(_JSON_START.match(start))


def is_json_array(given: InputFile) -> bool:
    """Whether JSON is one array of objects, and not an object on each line."""
    return first_bytes(given.path).decode(errors="replace").lstrip(BLANKS).startswith("[")
