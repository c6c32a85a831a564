"""A file's format. Its content counts before its name, since standard input has no name."""

import re
from pathlib import Path

from cutline.common.errors import InputError
from cutline.data.readers.column_names import BLANKS
from cutline.data.readers.file_error_phrases import ERRORS
from cutline.data.readers.paths import InputFile, first_bytes

_JSON_START = re.compile(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"')
_ARFF_START = re.compile(rb"(\xef\xbb\xbf)?(\s*%[^\n]*\n)*\s*@relation\s", re.IGNORECASE)
_SAS_START = rb"\0{12}\xc2\xea\x81"
# By pyreadstat's name for each format: how a file starts, and the package that writes it.
_PACKAGE_STARTS = {
    "sav": rb"\$FL[23]",
    "por": rb"(?s).{400,480}SPSSPORT",
    "dta": rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01",
    "sas7bdat": _SAS_START + rb"\x60",
    "xport": rb"HEADER RECORD\*{7}LIB",
}
PACKAGES = {"sav": "SPSS", "por": "SPSS", "dta": "Stata", "sas7bdat": "SAS", "xport": "SAS"}
_PACKAGE_ENDINGS = PACKAGES | {"zsav": "SPSS", "xpt": "SAS"}
# Their relatives that cannot be read, by the key of the phrase that says what to do.
_UNREAD_STARTS = {
    "r_data": rb"RD[ABX][23]\n|X\n\0\0\0[\x02\x03]|B\n[\x02\x03]\0\0\0|A\n[23]\n\d{6}\n",
    "sas_catalogue": _SAS_START + rb"\x63",
    "sas_cport": rb"\*\*COMPRESSED\*\*|LIB CONTROL",
    "encrypted_sav": rb"(?s).{8}ENCRYPTEDSAV",
}


def package_format(given: InputFile) -> str | None:
    """Which of `PACKAGES` a file is, if any."""
    start, ending = first_bytes(given.path), Path(given.name.lower()).suffix[1:]
    for form, pattern in _PACKAGE_STARTS.items():
        if re.match(pattern, start.translate(None, b"\r\n") if form == "por" else start):
            return form
    for fault, pattern in _UNREAD_STARTS.items():
        if re.match(pattern, start) or (fault == "r_data" and ending in ("rds", "rda", "rdata")):
            raise InputError(ERRORS.say(fault, name=given.name))
    if start and ending in _PACKAGE_ENDINGS and not (is_workbook(given) or is_parquet(given)):
        raise InputError(ERRORS.say("misnamed", name=given.name, package=_PACKAGE_ENDINGS[ending]))
    return None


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
