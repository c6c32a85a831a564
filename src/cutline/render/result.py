"""The base class of results: printing, Markdown, notebooks, JSON, Word and Excel."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cutline.common.errors import InputError
from cutline.common.language_setting import check_language
from cutline.common.types import Names, PathLike
from cutline.data.writers.safe_files import FileKind
from cutline.render.blocks import Block
from cutline.render.presenting import asked_presentation, honouring
from cutline.render.presenting_error_phrases import ERRORS
from cutline.render.table_notes import with_interval_note
from cutline.render.terminal import to_text
from cutline.text.language import Language
from cutline.text.presentation import Medium, Presentation, Style, presented, presenting


class Result(ABC):
    """A subclass is a frozen dataclass that implements `_record` and `_blocks`."""

    @abstractmethod
    def _record(self, lang: str = "en") -> dict[str, Any]:
        """The figures as plain data, in which undefined values are NaN."""

    @abstractmethod
    def _blocks(self, lang: str = "en") -> list[Block]:
        """The layout that the terminal, a notebook and Markdown share."""

    def _has_clinical_form(self) -> bool:
        return True

    def _input_paths(self) -> Sequence[PathLike]:
        """The files that it was made from, which no document may replace."""
        return ()

    def _methods_blocks(self, blocks: Sequence[Block], lang: str) -> list[Block]:
        """What a document says after these blocks about how their figures were made."""
        return []

    @contextmanager
    def _presenting(
        self, asked: Presentation, lang: Language | None, medium: Medium = "screen"
    ) -> Iterator[Language]:
        spoken = check_language(lang)
        if asked.style == "clinical" and not self._has_clinical_form():
            raise InputError(ERRORS.say("not_clinical"))
        with honouring(asked._replace(medium=medium, lang=spoken)):
            yield spoken

    def _as_data(self, asked: Presentation, lang: Language | None) -> dict[str, Any]:
        with self._presenting(asked, lang, "data") as spoken:
            plain: dict[str, Any] = strict(self._record(spoken))
        return plain

    def _on_screen(self, asked: Presentation, lang: Language | None) -> list[Block]:
        with self._presenting(asked, lang) as spoken:
            blocks = self._blocks(spoken)
            return with_interval_note(blocks, spoken) if presented().explains else blocks

    def _write(
        self, path: PathLike, kind: FileKind, asked: Presentation, lang: Language | None
    ) -> Path:
        from cutline.render.documents.document_files import write_document
        from cutline.render.documents.document_parts import without_advice

        with self._presenting(asked, lang, "document") as spoken:
            blocks = self._blocks(spoken)
            if self._has_clinical_form():  # the other results are for work, and not for a paper
                blocks = without_advice(blocks)
            blocks += self._methods_blocks(blocks, spoken)
        with presenting(asked):  # only now is it certain that nothing asked for is refused
            return write_document(blocks, spoken, path, kind, self._input_paths())

    def to_dict(
        self, lang: Language | None = None, *, interval: Names | None = None
    ) -> dict[str, Any]:
        """Strict JSON data: None for undefined, and "inf" or "-inf" for infinities."""
        return self._as_data(asked_presentation(interval=interval), lang)

    def to_flat_dict(self, prefix: str = "") -> dict[str, float]:
        """The figures as plain floats, under keys that MLflow accepts, as `roc_auc.low`."""
        from cutline.render.flat_figures import flat_figures

        return flat_figures(self._record("en"), prefix)

    def summary(
        self,
        lang: Language | None = None,
        *,
        style: Style | None = None,
        digits: int | None = None,
        interval: Names | None = None,
    ) -> str:
        """The text that printing gives, in English or Korean.

        `style="clinical"` words it as a diagnostic accuracy study does, and `digits` is the number
        of decimals. `interval` names methods, such as "exact,delong", each for what it suits.
        """
        return to_text(self._on_screen(asked_presentation(style, digits, interval), lang))

    def to_markdown(
        self,
        lang: Language | None = None,
        *,
        style: Style | None = None,
        digits: int | None = None,
        interval: Names | None = None,
    ) -> str:
        """The summary as Markdown, for a pull request or a notebook."""
        from cutline.render.markup import to_markdown

        return to_markdown(self._on_screen(asked_presentation(style, digits, interval), lang))

    def to_docx(
        self,
        path: PathLike,
        *,
        lang: Language | None = None,
        style: Style | None = None,
        digits: int | None = None,
        interval: Names | None = None,
    ) -> Path:
        """Write the summary as a Word file, with its tables in full, and return its path."""
        from cutline.render.documents.document_files import WORD_FILE

        return self._write(path, WORD_FILE, asked_presentation(style, digits, interval), lang)

    def to_xlsx(
        self,
        path: PathLike,
        *,
        lang: Language | None = None,
        style: Style | None = None,
        digits: int | None = None,
        interval: Names | None = None,
    ) -> Path:
        """Write each table to a sheet of a workbook, as unrounded numbers, and return its path."""
        from cutline.render.documents.document_files import EXCEL_FILE

        return self._write(path, EXCEL_FILE, asked_presentation(style, digits, interval), lang)

    def __repr__(self) -> str:
        return self.summary()

    def _repr_html_(self) -> str:
        from cutline.render.markup import to_notebook_html

        return to_notebook_html(self._blocks(check_language(None)))


def strict(value: Any) -> Any:
    """A copy that is valid JSON: NaN becomes None, infinities text, and arrays lists."""
    kind = type(value)
    if kind is float:
        return value if math.isfinite(value) else None if value != value else str(value)
    if kind is str or kind is int or value is None:
        return value
    if kind is dict or isinstance(value, Mapping):
        # Thousands of slices make this count: copy at once, then mend the few values that need it.
        copy = dict(value)
        for key, each in value.items():
            if type(each) is not str and (type(each) is not float or each - each):
                copy[key] = strict(each)
        return copy
    if isinstance(value, str):  # such as the name of a band, or a value label
        return str(value)
    if isinstance(value, list | tuple):
        kinds = set(map(type, value))  # a matrix of a thousand classes has a million plain cells
        if kinds == {int} or (kinds == {float} and math.isfinite(sum(value))):
            return list(value)
        return [strict(each) for each in value]
    return strict(value.tolist()) if hasattr(value, "tolist") else value
