"""A copy of the pool's file with the audit's labels, which is a partly labelled table."""

import os
from collections.abc import Hashable
from pathlib import Path

import numpy as np

from cutline.analyses.audit.folder.folder_error_phrases import ERRORS
from cutline.analyses.audit.labelling.answer_keeping import Labelling
from cutline.analyses.audit.labelling.labelling_phrases import LABELLING
from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.labels import looked_up
from cutline.data.readers.column_names import clean
from cutline.data.roles import Kind

AUDIT_LABEL = "audit_label"


def note_pool_copy(labelling: Labelling) -> None:
    """It is asked for at any time, and written at the end."""
    if (given := labelling.options.labelled_pool) is None:
        return
    from cutline.data.writers.table_files import format_of

    if not _is_of_files(labelling):
        raise InputError(ERRORS.say("pool_is_no_file"))
    format_of(given)
    labelling.state.labelling["labelled_pool"] = str(Path(given).expanduser().absolute())


def write_pool_copy(labelling: Labelling, may_fail: bool) -> None:
    """With `may_fail`, a file that cannot be written does not stand in the way of the result."""
    output = labelling.state.labelling.get("labelled_pool")
    if output is None or not _is_of_files(labelling):
        return
    try:
        _write(labelling, output.removeprefix(f"{Path.cwd()}{os.sep}"))
    except (InputError, OSError) as error:
        if not may_fail:
            raise
        labelling.notices.tell(LABELLING.say("no_pool_copy", cause=error))


def _write(labelling: Labelling, output: str) -> None:
    """Every row is kept, whatever `where` says. An unsure one is as one with no label."""
    from cutline.data.readers.file_source import FileSource
    from cutline.data.readers.source import ColumnRequest
    from cutline.data.writers.rewrite import add_columns

    options = labelling.options
    codes = {key: int(label) for key, label in labelling.labels.items() if label is not None}
    by_text, levels = {str(k): code for k, code in codes.items()}, labelling.reader.classes()[::-1]
    is_number = options.id is None and options.predicted is None
    name = str(labelling.opened.ranked_column if options.id is None else options.id)
    requests = [(name, Kind.NUMBER if is_number else Kind.CATEGORY)]
    numbered = _NumberedLabels(codes)

    def plan(table: FileSource) -> list[ColumnRequest]:
        if options.id is None and (is_blank := table.parts[0].blank_test()):
            with table.guard():
                numbered.skip(np.flatnonzero(table.raw.kept.fetch([is_blank])[0]))
        return [*requests]

    def compute(columns: list[Column]) -> dict[str, Column]:
        if options.id is None:
            found = numbered.next(len(columns[0]))
        else:
            found = looked_up(columns[0], lambda ids: [by_text.get(clean(str(i)), -1) for i in ids])
            found = np.where(columns[0].known(), found, -1)
        return {AUDIT_LABEL: Column(AUDIT_LABEL, found.astype(np.int8), tuple(map(str, levels)))}

    add_columns(str(options.data), output, options.changed(where=()), requests, compute, plan=plan)
    labelling.notices.tell(LABELLING.say("labelled_pool", path=output, name=AUDIT_LABEL))


def _is_of_files(labelling: Labelling) -> bool:
    data = labelling.options.data
    return isinstance(data, str | os.PathLike) and os.fspath(data) != "-"


class _NumberedLabels:
    """The labels' codes for one run of rows after another, with -1 where there is none."""

    def __init__(self, codes: dict[Hashable, int]) -> None:
        self._rows, self._codes = np.array(list(codes)), np.array(list(codes.values()), np.int8)

    def skip(self, blank_rows: Array) -> None:
        """They have a number, but are in no run."""
        self._rows -= np.searchsorted(blank_rows, self._rows)

    def next(self, size: int) -> Array:
        found, inside = np.full(size, -1), (self._rows >= 0) & (self._rows < size)
        found[self._rows[inside].astype(int)] = self._codes[inside]
        self._rows -= size
        return found
