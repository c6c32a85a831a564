"""The DuckDB connection, and the only way that outside text enters a query."""

import glob
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

import duckdb

from cutline.common.errors import InputError
from cutline.data.option_values import size_in_bytes
from cutline.data.readers.column_names import BLANKS
from cutline.data.readers.file_error_phrases import ERRORS

Connection: TypeAlias = duckdb.DuckDBPyConnection
Relation: TypeAlias = duckdb.DuckDBPyRelation
LEAST_FOR_DUCKDB = 256 * 10**6  # with less, it cannot hold the buffers through which it spills
_BYTES_PER_THREAD = 125 * 10**6


def connect(spill: Path | None = None, memory: str | None = None) -> Connection:
    """A private database that downloads nothing and writes only in `spill`."""
    settings: dict[str, str | bool | int | float | list[str]] = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
        "scheduler_process_partial": True,  # otherwise Ctrl-C waits for the end of a scan
        "temp_directory": _spelling(spill) if spill else "",
    }
    if memory:
        settings["memory_limit"] = f"{max(size_in_bytes(memory), LEAST_FOR_DUCKDB)}B"
    connection = duckdb.connect(config=settings)
    connection.sql("SET enable_progress_bar = false")
    return connection


def hold_to(connection: Connection, budget: int) -> None:
    """Keep a private database within this many bytes, with threads that each have room."""
    budget = max(budget, LEAST_FOR_DUCKDB)
    ((threads,),) = connection.sql("SELECT current_setting('threads')").fetchall()
    connection.execute(
        f"""SET threads = {min(threads, budget // _BYTES_PER_THREAD)};
        SET enable_external_file_cache = false;
        SET memory_limit = '{budget}B'"""
    )


@contextmanager
def translating(name: str) -> Iterator[None]:
    """Turn DuckDB's errors into ours."""
    try:
        yield
    except duckdb.InterruptException:
        raise KeyboardInterrupt from None
    except RuntimeError as error:
        if "interrupted" in str(error):  # how DuckDB reports Ctrl-C
            raise KeyboardInterrupt from None
        raise
    except duckdb.OutOfMemoryException as error:
        raise InputError(ERRORS.say("out_of_memory", name=name)) from error
    except duckdb.Error as error:
        cause = str(error).splitlines()[0].partition("Error: ")[2] or str(error)
        raise InputError(ERRORS.say("query_failed", name=name, cause=cause[:300])) from error


def literal(text: str) -> str:
    """Text as a constant, whatever it holds."""
    valid = text.encode(errors="replace").decode()
    quoted = "'" + valid.replace("'", "''") + "'"
    return "(" + quoted.replace("\0", "' || chr(0) || '") + ")" if "\0" in text else quoted


def literals(texts: Iterable[str]) -> str:
    return ", ".join(map(literal, texts))


def identifier(name: str) -> str:
    return '"' + name.replace("\0", "").replace('"', '""') + '"'


def path_literal(path: Path) -> str:
    return literal(_spelling(path))


def file_list(paths: Iterable[Path]) -> str:
    """Exactly these files. Unescaped, DuckDB would take p[1].csv to mean p1.csv."""
    return f"[{literals(glob.escape(_spelling(path)) for path in paths)}]"


def cleaned(text: str) -> str:
    """`column_names.clean` as an expression, with NULL for an empty cell."""
    # Nearly every cell starts and ends with a visible ASCII character, and trimming is slow.
    bare = f"ascii({text}) BETWEEN 33 AND 126 AND ascii({text}[-1]) BETWEEN 33 AND 126"
    trimmed = f"nullif(trim({text}, {literal(BLANKS)}), '')"
    return f"nfc_normalize(CASE WHEN {bare} THEN {text} ELSE {trimmed} END)"


def matches(text: str, pattern: str) -> str:
    return f"regexp_full_match({text}, {literal(pattern)})"


def _spelling(path: Path) -> str:
    # Under an ASCII locale Python holds a UTF-8 name as escapes, which DuckDB cannot take.
    return os.fsencode(path.absolute()).decode(errors="replace")
