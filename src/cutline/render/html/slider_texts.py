"""What a slider swaps into the page, at each stop or pair of stops."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cutline.common.frozen import FrozenDict
from cutline.common.types import Array
from cutline.render.chart import Handle


class Filled(NamedTuple):
    """A sentence whose holes {0}, {1} take these values. The page stores each form only once."""

    form: str
    values: Sequence[str] = ()

    def __str__(self) -> str:
        return self.form.format(*self.values) if self.values else self.form


class Jump(NamedTuple):
    name: str
    stop: int
    review_stop: int  # the same stop, where nothing is reviewed


class Slider(NamedTuple):
    """One model's threshold, or the two of a review zone. With no steps, it is text alone."""

    model: int
    name: str
    start: int
    steps: int  # the stops that are thresholds; others are predictions, or a rule's own decisions
    texts: Mapping[str, Sequence[str | Filled]]  # for each slot of the page, its text at every stop
    jumps: Sequence[Jump]
    figures: Mapping[str, Array]  # what the charts' markers follow
    ends: Sequence[str]  # the labels of its left end and its right
    scale_note: str  # if the sentences count other cases than the tables do
    review_start: int | None = None
    # What a slot follows, if not the handle for flags. "both" has a text for each pair of stops.
    handles: Mapping[str, Handle] = FrozenDict()
    flags_lie_left: bool = False

    @property
    def reviews(self) -> bool:
        return self.review_start is not None

    @property
    def verdict_slots(self) -> list[str]:
        return [slot for slot in ("verdict", "reviewed", "passed") if slot in self.texts]

    def start_of(self, handle: Handle) -> int:
        if handle == "flag" or self.review_start is None:
            return self.start
        return self.review_start if handle == "review" else pair_at(self.start, self.review_start)

    def at_start(self, slot: str) -> str:
        return str(self.texts[slot][self.start_of(self.handles.get(slot, "flag"))])

    def record(self) -> dict[str, Any]:
        """For the script, where a filled sentence is the number of its form and then its values."""
        forms: dict[str, int] = {}

        def stored(text: str | Filled) -> object:
            if isinstance(text, str):
                return text
            return [forms.setdefault(text.form, len(forms)), *text.values]

        texts = {slot: list(map(stored, each)) for slot, each in self.texts.items()}
        return {
            "start": {"flag": self.start, "review": self.start_of("review")},
            "reviews": self.reviews,
            "flagsLieLeft": self.flags_lie_left,
            "handles": dict(self.handles),
            "texts": texts,
            "forms": list(forms),
        }


def pair_at(first: int, second: int) -> int:
    """The place of two stops among all pairs, in the order of `np.tril_indices`."""
    low, high = sorted((first, second))
    return high * (high + 1) // 2 + low
