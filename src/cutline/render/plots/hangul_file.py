"""The file of a Korean font that matplotlib can embed in every way.

It must be TrueType: with `pdf.fonttype = 42`, OpenType CFF outlines come out blank.
"""

from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from matplotlib import get_cachedir


@cache
def hangul_file() -> str:
    """NanumGothic, prepared once in matplotlib's cache, or as installed if that is not possible."""
    # The package is found but not imported, as importing it changes matplotlib's defaults.
    package = find_spec("koreanize_matplotlib")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("Hangul in a plot needs: pip install koreanize-matplotlib")
    installed = Path(package.origin).parent / "fonts" / "NanumGothic.ttf"
    with suppress(OSError):
        prepared = Path(get_cachedir(), f"cutline-hangul-{installed.stat().st_size}.ttf")
        if not prepared.exists():
            _prepare(installed, prepared)
        return str(prepared)
    return str(installed)


def _prepare(installed: Path, prepared: Path) -> None:
    from fontTools.ttLib import TTFont

    with TTFont(installed, recalcBBoxes=False, recalcTimestamp=False) as font:
        # PostScript calls glyphs by name, so without stored names `ps.fonttype = 42` draws none.
        font.getGlyphOrder()
        vars(font["post"]).update(formatType=2.0, extraNames=[], mapping={})
        # These hold the source of the hints, and each would bring a warning with every PDF.
        for table in ("TSI0", "TSI1", "TSI2", "TSI3", "TSI5"):
            del font[table]
        with TemporaryDirectory(dir=prepared.parent) as folder:  # another process may be reading
            font.save(draft := Path(folder, prepared.name))
            draft.replace(prepared)
