"""The base class of results: printing, Markdown, notebooks and JSON."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from cutline.common.language_setting import check_language
from cutline.render.blocks import Block
from cutline.render.terminal import to_text
from cutline.text.band_name import BandName
from cutline.text.language import Language
from cutline.text.rest_name import RestName


class Result(ABC):
    """A subclass is a frozen dataclass that implements `_record` and `_blocks`."""

    @abstractmethod
    def _record(self, lang: str = "en") -> dict[str, Any]:
        """The figures as plain data, in which undefined values are NaN."""

    @abstractmethod
    def _blocks(self, lang: str = "en") -> list[Block]:
        """The layout that the terminal, a notebook and Markdown share."""

    def to_dict(self, lang: Language | None = None) -> dict[str, Any]:
        """Strict JSON data: None for undefined, and "inf" or "-inf" for infinities."""
        plain: dict[str, Any] = strict(self._record(check_language(lang)))
        return plain

    def summary(self, lang: Language | None = None) -> str:
        """The text that printing gives, in English or Korean."""
        return to_text(self._blocks(check_language(lang)))

    def to_markdown(self, lang: Language | None = None) -> str:
        """The summary as Markdown, for a pull request or a notebook."""
        from cutline.render.markup import to_markdown

        return to_markdown(self._blocks(check_language(lang)))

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
    if kind is BandName or kind is RestName:
        return str(value)
    if isinstance(value, list | tuple):
        return [strict(each) for each in value]
    return strict(value.tolist()) if hasattr(value, "tolist") else value
