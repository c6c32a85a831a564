"""A figure that is saved as journals ask, whoever saves it."""

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import combinations
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Polygon

from cutline.render.plots.figure_size import USUAL_DPI

_BELOW_GRID = 0.4


class JournalFigure(Figure):
    """Its PDF and EPS hold TrueType fonts, its EPS no transparency, and its TIFF no alpha."""

    stated_dpi: int | None = None

    def savefig(self, fname: Any, **options: Any) -> None:
        is_path = isinstance(fname, str | os.PathLike)
        if not is_path and not hasattr(fname, "write"):
            # PdfPages embeds its fonts on closing, by the settings then, and pages must match.
            return super().savefig(fname, **options)
        ending = Path(fname).suffix[1:] if is_path else ""
        form = (options.get("format") or ending or matplotlib.rcParams["savefig.format"]).lower()
        if form in ("tif", "tiff"):
            return self._save_tiff(fname, options)
        with ExitStack() as changes:
            changes.enter_context(matplotlib.rc_context({"pdf.fonttype": 42, "ps.fonttype": 42}))
            if form in ("eps", "ps"):
                changes.enter_context(_flattened(self))
            return super().savefig(fname, **options)

    def _save_tiff(self, fname: Any, options: dict[str, Any]) -> None:
        from PIL import Image

        dpi = options.get("dpi") or self.stated_dpi or USUAL_DPI
        dpi = self.dpi if dpi == "figure" else dpi
        tags = {"compression": "tiff_lzw", "dpi": (dpi, dpi), "software": "Matplotlib"}
        tags |= options.get("pil_kwargs") or {}
        options |= {"format": "tiff", "dpi": dpi, "pil_kwargs": None, "transparent": False}
        super().savefig(with_alpha := io.BytesIO(), **options)
        with Image.open(with_alpha) as image:
            image.convert("RGB").save(fname, "TIFF", **tags)


@contextmanager
def _flattened(figure: Figure) -> Iterator[None]:
    """PostScript has no transparency, so each tint is painted as it would look on white."""
    clear = [each for each in figure.findobj(Patch) if 0 < to_rgba(each.get_facecolor())[3] < 1]
    with ExitStack() as undoing:
        for ax in figure.findobj(Axes):
            bands = [each for each in ax.patches if each in clear]
            for overlap in [_overlap(*pair) for pair in combinations(bands, 2)]:
                undoing.callback(ax.add_artist(overlap).remove)
                overlap.set_clip_box(ax.bbox)
        for each in clear:
            look = {"alpha": each.get_alpha(), "facecolor": each.get_facecolor()}
            undoing.callback(each.set, **look, zorder=each.get_zorder())
            each.set(facecolor=_on_white(each), alpha=1, zorder=_BELOW_GRID)
        yield


def _overlap(lower: Patch, upper: Patch) -> Polygon:
    """One band, cut to the shape of the other, in the colour that the two would make."""
    look: dict[str, Any] = {"facecolor": _on_white(lower, upper), "linewidth": 0}
    shared = Polygon(upper.get_path().vertices, zorder=_BELOW_GRID + 0.01, **look)
    shared.set(transform=upper.get_transform(), in_layout=False)
    shared.set_clip_path(lower.get_path(), lower.get_transform())
    return shared


def _on_white(*layers: Patch) -> tuple[float, ...]:
    colour = np.ones(3)
    for layer in layers:
        *paint, alpha = np.asarray(layer.get_facecolor(), float)
        colour += alpha * (paint - colour)
    return tuple(colour.tolist())
