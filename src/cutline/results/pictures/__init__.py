"""Results as charts: every number and word that a plot or the report draws."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cutline.core.errors import InputError, unknown_name
from cutline.core.output import PathLike, atomic_path
from cutline.plots.chart import Chart, Matrix
from cutline.results.base import Illustrated
from cutline.results.pictures import by_threshold, groups, probabilities, ranking
from cutline.results.pictures.subject import Subject

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Each kind's maker, and the options that it takes.
KINDS: dict[str, tuple[Callable[..., Chart | Matrix], tuple[str, ...]]] = {
    "confusion": (groups.confusion, ()),
    "roc": (ranking.roc, ("log",)),
    "pr": (ranking.precision_recall, ()),
    "thresholds": (by_threshold.thresholds, ("metrics",)),
    "scores": (by_threshold.scores, ()),
    "calibration": (probabilities.calibration, ("bins", "strategy")),
    "gains": (ranking.gains, ("log",)),
    "cost": (by_threshold.cost, ()),
    "net-benefit": (probabilities.net_benefit, ()),
    "slices": (groups.slices, ("metrics",)),
}
_FORMATS = ("png", "svg", "pdf")


def known_kind(kind: str) -> str:
    name = str(kind).lower().replace("_", "-")
    if name not in KINDS:
        raise unknown_name("kind of plot", kind, KINDS)
    return name


def picture(subject: Subject, kind: str, **options: Any) -> Chart | Matrix:
    """Raises an `InputError` where the kind does not apply."""
    make, allowed = KINDS[known_kind(kind)]
    for name in options.keys() - {*allowed, "title"}:
        raise InputError(
            f"The {kind} plot has no option {name!r}. It takes {', '.join([*allowed, 'title'])}."
        )
    title = options.pop("title", None)
    made = make(subject, **options)
    return made if title is None else made._replace(title=str(title))


def plot(result: Illustrated, kind: str, ax: "Axes | None", lang: str, **options: Any) -> "Axes":
    made = picture(Subject(result, lang), kind, **options)
    from cutline.plots.drawing import draw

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
    subject, file_format = Subject(result, lang), image_format(path)
    made = picture(subject, kind, **options)
    from cutline.plots.drawing import save

    with atomic_path(path, inputs=[*subject.setting.paths, *also_read]) as draft:
        save(made, draft, file_format)
