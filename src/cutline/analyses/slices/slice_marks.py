"""The signs by which slices stand out in tables and charts."""

from collections.abc import Collection, Iterable, Sequence

from cutline.analyses.slices.slices_phrases import SLICES
from cutline.analyses.slices.slicing import FEWEST_TO_COUNT
from cutline.common.types import Record
from cutline.render.blocks import Tone
from cutline.text.names import key_value

WORSE, WORST, TOO_SMALL = "!", "*", "\N{DAGGER}"
MARK_TONES: dict[str, Tone] = {WORSE: "bad", WORST: "caution"}
_FEW_SLICES = 12
_MEANINGS = {WORSE: "mark.worse", WORST: "mark.worst", TOO_SMALL: "mark.too_small"}


def slice_name(key: Record, lang: str) -> str:
    return ", ".join(key_value(value, lang) for value in key.values())


def marking_metrics(names: Sequence[str], slices: int) -> Sequence[str]:
    """Those whose worst slice is marked by name. Of few slices, most are the worst in something."""
    if slices > _FEW_SLICES:
        return names
    return ["recall"] if "recall" in names else names[:1]


def with_marks(text: str, marks: str) -> str:
    return f"{text} {marks}" if marks else text


def marks_legend(used: Collection[str], lang: str) -> list[str]:
    return [
        f"{mark} {SLICES.say(key, lang, fewest=FEWEST_TO_COUNT)}."
        for mark, key in _MEANINGS.items()
        if mark in used
    ]


def places_shown(rows: Sequence[float], needed: Iterable[int], few: int, most: int) -> list[int]:
    """A few slices in their order. Of more, the `needed` ones lead, and the largest fill up."""
    if len(rows) <= few:
        return list(range(len(rows)))
    first = dict.fromkeys(needed)
    others = sorted((at for at in range(len(rows)) if at not in first), key=lambda at: -rows[at])
    return [*first, *sorted(others[: max(most - len(first), 0)])]
