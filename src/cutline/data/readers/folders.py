"""Which files of a folder or pattern make up its table."""

import glob
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from cutline.common.errors import InputError

_PACKED = r"(\.(gz|bz2|xz))?"
_ROWS = "csv|tsv|parquet|pq|jsonl|ndjson|xls[xmb]?|ods"
_TABLE = re.compile(rf"([^.]+|.*\.({_ROWS}|json|txt|tab)){_PACKED}", re.I)
_UNDERSCORED_TABLE = re.compile(rf"_.*\.({_ROWS}){_PACKED}", re.I)
_NOT_DATA = re.compile(
    r"(readme|licen[cs]e|notice|makefile|manifest)(\.txt)?|thumbs\.db|.*\.(md|rst|html?|pdf|docx?"
    r"|pptx?|png|jpe?g|svg|log|crc|md5|sha\d+|ya?ml|toml|ini|cfg|py|ipynb|r|sql|sh)",
    re.I,
)
# These keep deleted and replaced rows in their files. For each: its log, and how to read it.
_LOGGED_TABLES = {
    "a Delta": ("_delta_log", "DeltaTable(path).to_pyarrow_table() or DuckDB's delta_scan"),
    "an Iceberg": ("metadata/[v0-9]*.metadata.json", "table.scan().to_arrow() or iceberg_scan"),
    "a Hudi": (".hoodie", "spark.read.format('hudi').load(path)"),
}


def folder_files(root: Path) -> list[Path]:
    """Every file is read, is known not to be data, or is refused."""
    found = [each for each in _walk(root, ()) if not _NOT_DATA.fullmatch(each.name)]
    files = _parts(found, root)
    for each in files:
        if not _TABLE.fullmatch(each.name):
            raise _unsure(each, "is not named as a CSV, Parquet, JSON Lines or xlsx file")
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
        raise InputError(f"{folder} is a link to a folder that holds it. Remove the link.")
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
            raise _unsure(each, "starts with _, which marks a file that is not data")
        if _is_hidden(each.name):
            continue
        if not each.exists():
            raise InputError(f"{each} is a link to nothing. Restore its target, or remove it.")
        if each.is_file() and (first := files.setdefault(each.resolve(), each)) != each:
            raise InputError(
                f"{first} and {each} are one file, whose rows would count twice. Remove the link, "
                "or give a pattern that matches only one of them."
            )
    return list(files.values())


def _is_hidden(name: str) -> bool:
    """Spark and Excel leave markers, checksums and locks beside the data. `_day=1` is data."""
    return name.startswith((".", "~$")) or (name.startswith("_") and "=" not in name)


def _refuse_logged_table(files: Sequence[Path]) -> None:
    """The log may be above what was named, as when a pattern picks a table's partitions."""
    folders = {each.resolve() for each in {file.parent for file in files}}
    for folder in sorted(folders.union(*(each.parents for each in folders))):
        for kind, (log, how) in _LOGGED_TABLES.items():
            if glob.glob(log, root_dir=folder):  # noqa: PTH207
                raise InputError(
                    f"{folder} is {kind} table, whose files also hold deleted and replaced rows. "
                    f"Read it with {how} and pass that as data=, or export it to plain Parquet."
                )


def _unsure(file: Path, why: str) -> InputError:
    return InputError(
        f"{file} may be part of the table, but it {why}. Rename or move it, or give a pattern "
        "that matches only the table's parts."
    )
