"""Results as charts: every number and word that a plot or the report draws."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cutline.analyses.calibration import calibration_charts
from cutline.analyses.curves import confusion_chart, ranking_charts, threshold_charts
from cutline.analyses.shared.chart_context import ChartContext
from cutline.common.errors import InputError, unknown_name
from cutline.data.writers.safe_files import PathLike, atomic_path
from cutline.render.chart import Chart, Matrix
from cutline.render.result import Illustrated

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Each kind's maker, and the options that it takes.
KINDS: dict[str, tuple[Callable[..., Chart | Matrix], tuple[str, ...]]] = {
    "confusion": (confusion_chart.confusion, ()),
    "roc": (ranking_charts.roc, ("log",)),
    "pr": (ranking_charts.precision_recall, ()),
    "thresholds": (threshold_charts.thresholds, ("metrics",)),
    "scores": (threshold_charts.scores, ()),
    "calibration": (calibration_charts.calibration, ("bins", "strategy")),
    "gains": (ranking_charts.gains, ("log",)),
    "cost": (threshold_charts.cost, ()),
    "net-benefit": (calibration_charts.net_benefit, ()),
    "slices": (confusion_chart.slices, ("metrics",)),
}
_FORMATS = ("png", "svg", "pdf")


def known_kind(kind: str) -> str:
    name = str(kind).lower().replace("_", "-")
    if name not in KINDS:
        raise unknown_name("kind of plot", kind, KINDS)
    return name


def picture(context: ChartContext, kind: str, **options: Any) -> Chart | Matrix:
    """Raises an `InputError` where the kind does not apply."""
    make, allowed = KINDS[known_kind(kind)]
    for name in options.keys() - {*allowed, "title"}:
        raise InputError(
            f"The {kind} plot has no option {name!r}. It takes {', '.join([*allowed, 'title'])}."
        )
    title = options.pop("title", None)
    made = make(context, **options)
    return made if title is None else made._replace(title=str(title))


def plot(result: Illustrated, kind: str, ax: "Axes | None", lang: str, **options: Any) -> "Axes":
    made = picture(ChartContext(result, lang), kind, **options)
    from cutline.render.plots.drawing import draw

    return draw(made, ax)


def image_format(path: PathLike) -> str:
    ending = Path(path).suffix.lower().removeprefix(".")
    if ending not in _FORMATS:
        raise InputError(f"A plot is saved as PNG, SVG or PDF. End {path} with .png, .svg or .pdf.")
    return ending


def save_plot(
    result: Illustrated,
    kind: str,
    path: PathLike,
    lang: str,
    options: Mapping[str, Any],
    also_read: Iterable[PathLike] = (),
) -> None:
    context, file_format = ChartContext(result, lang), image_format(path)
    made = picture(context, kind, **options)
    from cutline.render.plots.drawing import save

    with atomic_path(path, inputs=[*context.setting.paths, *also_read]) as draft:
        save(made, draft, file_format)
