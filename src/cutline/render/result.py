"""What every result can do."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from cutline.common.errors import unknown_name
from cutline.render.blocks import Block
from cutline.render.terminal import to_text
from cutline.text.phrases import LANGUAGES

if TYPE_CHECKING:
    from pathlib import Path

    from matplotlib.axes import Axes

    from cutline.data.writers.safe_files import PathLike


class Frozen:
    """Public attributes are set once, while the object is made."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self.__dict__ or hasattr(type(self), name):
            raise AttributeError(f"A {type(self).__name__} cannot be changed.")
        super().__setattr__(name, value)


class Result(Frozen):
    def record(self, lang: str = "en") -> dict[str, Any]:
        """The figures as plain data, in which undefined values are NaN."""
        raise NotImplementedError

    def blocks(self, lang: str = "en") -> list[Block]:
        """The layout that the terminal, a notebook and Markdown share."""
        raise NotImplementedError

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        """Strict JSON data: None for undefined, and "inf" or "-inf" for infinities."""
        plain: dict[str, Any] = strict(self.record(check_language(lang)))
        return plain

    def summary(self, lang: str = "en") -> str:
        """The text that printing gives, in English ("en") or Korean ("ko")."""
        return to_text(self.blocks(check_language(lang)))

    def to_markdown(self, lang: str = "en") -> str:
        from cutline.render.markup import to_markdown

        return to_markdown(self.blocks(check_language(lang)))

    def __repr__(self) -> str:
        return self.summary()

    def _repr_html_(self) -> str:
        from cutline.render.markup import to_notebook_html

        return to_notebook_html(self.blocks())


class Illustrated(Result):
    """A result that also has plots and a report."""

    def plot(
        self, kind: str, ax: "Axes | None" = None, *, lang: str = "en", **options: Any
    ) -> "Axes":
        """Draw on `ax` or on a new figure, and return the axes. docs/plots.md lists the kinds."""
        from cutline.analyses.report.plot_kinds import plot

        return plot(self, kind, ax, check_language(lang), **options)

    def report(self, path: "PathLike", *, lang: str = "en") -> "Path":
        """Write one HTML file that works offline, and return its path."""
        from cutline.analyses.report.reporting import write_report

        return write_report(self, path, check_language(lang))


def check_language(lang: str) -> str:
    if lang not in LANGUAGES:
        raise unknown_name("language", lang, LANGUAGES)
    return lang


def strict(value: Any) -> Any:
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
    if isinstance(value, list | tuple):
        return [strict(each) for each in value]
    return strict(value.tolist()) if hasattr(value, "tolist") else value


def as_names(names: str | Sequence[str]) -> list[str]:
    """One name, several joined by commas, or a list of them."""
    return [name.strip() for name in names.split(",")] if isinstance(names, str) else list(names)
