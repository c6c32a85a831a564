"""Which files of a folder or pattern make up its table."""

import glob
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from cutline.common.errors import InputError
from cutline.data.readers.file_error_phrases import ERRORS

_PACKED = r"(\.(gz|bz2|xz))?"
_ROWS = "csv|tsv|parquet|pq|jsonl|ndjson|xls[xmb]?|ods|z?sav|por|dta|sas7bdat|xpt"
_TABLE = re.compile(rf"([^.]+|.*\.({_ROWS}|json|txt|tab)){_PACKED}", re.I)
_UNDERSCORED_TABLE = re.compile(rf"_.*\.({_ROWS}){_PACKED}", re.I)
_NOT_DATA = re.compile(
    r"(readme|licen[cs]e|notice|makefile|manifest)(\.txt)?|thumbs\.db|.*\.(md|rst|html?|pdf|docx?"
    r"|pptx?|png|jpe?g|svg|log|crc|md5|sha\d+|ya?ml|toml|ini|cfg|py|ipynb|r|sql|sh"
    r"|sp[sv]|do|smcl|sas|sas7bcat|sas7bndx)",
    re.I,
)
# These keep deleted and replaced rows in their files. Each is known by its log.
_LOGGED_TABLES = {
    "delta_table": "_delta_log",
    "iceberg_table": "metadata/[v0-9]*.metadata.json",
    "hudi_table": ".hoodie",
}


def folder_files(root: Path) -> list[Path]:
    """Every file is read, is known not to be data, or is refused."""
    found = [each for each in _walk(root, ()) if not _NOT_DATA.fullmatch(each.name)]
    files = _parts(found, root)
    for each in files:
        if not _TABLE.fullmatch(each.name):
            raise _unsure(each, "other_ending")
    return files


def pattern_files(root: Path, pattern: str) -> list[Path]:
    found = {root / each for each in glob.glob(pattern, root_dir=root, recursive=True)}  # noqa: PTH207
    folders = {each for each in found if each.is_dir()}
    # `**` matches every level, and each folder's walk takes in those below it.
    tops = [each for each in folders if each.parent not in folders and not _is_hidden(each.name)]
    inside = [file for each in tops for file in folder_files(each)]
    return _parts([*(found - folders).union(inside)], root)


def _walk(folder: Path, above: tuple[Path, ...]) -> Iterator[Path]:
    """Unlike `rglob`, this follows links and does not pass over a folder that it cannot open."""
    if (real := folder.resolve()) in above:
        raise InputError(ERRORS.say("link_loop", folder=folder))
    for each in folder.iterdir():
        if not each.is_dir():
            yield each
        elif not _is_hidden(each.name):
            yield from _walk(each, (*above, real))


def _parts(found: Sequence[Path], root: Path) -> list[Path]:
    _refuse_logged_table(found)
    files: dict[Path, Path] = {}
    for each in sorted(found):
        if any(map(_is_hidden, each.relative_to(root).parts[:-1])):
            continue
        if _UNDERSCORED_TABLE.fullmatch(each.name) and each.stat().st_size:
            raise _unsure(each, "underscored")
        if _is_hidden(each.name):
            continue
        if not each.exists():
            raise InputError(ERRORS.say("broken_link", link=each))
        if each.is_file() and (first := files.setdefault(each.resolve(), each)) != each:
            raise InputError(ERRORS.say("same_file_twice", first=first, second=each))
    return list(files.values())


def _is_hidden(name: str) -> bool:
    """Spark and Excel leave markers, checksums and locks beside the data. `_day=1` is data."""
    return name.startswith((".", "~$")) or (name.startswith("_") and "=" not in name)


def _refuse_logged_table(files: Sequence[Path]) -> None:
    """The log may be above what was named, as when a pattern picks a table's partitions."""
    folders = {each.resolve() for each in {file.parent for file in files}}
    for folder in sorted(folders.union(*(each.parents for each in folders))):
        for kind, log in _LOGGED_TABLES.items():
            if glob.glob(log, root_dir=folder):  # noqa: PTH207
                raise InputError(ERRORS.say(kind, folder=folder))


def _unsure(file: Path, why: str) -> InputError:
    return InputError(ERRORS.say("unsure_part", file=file, why=ERRORS.say(why)))
