"""Writing a result's report."""

from collections.abc import Sequence
from pathlib import Path

from cutline.core.output import PathLike, write_text
from cutline.display.blocks import Heading
from cutline.display.markup import to_notebook_html
from cutline.report.sections import ExtraSection
from cutline.results.base import Illustrated


def write_report(
    result: Illustrated,
    path: PathLike,
    lang: str = "en",
    *,
    title: str | None = None,
    sections: Sequence[ExtraSection] = (),
) -> Path:
    blocks = [Heading(title or "Cutline"), *result.blocks(lang)]
    for section in sections:
        blocks += [Heading(section.title), *section.blocks]
    write_text(path, f'<!doctype html><meta charset="utf-8">{to_notebook_html(blocks)}')
    return Path(path)
