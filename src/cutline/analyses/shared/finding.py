"""A caution about a result."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from cutline.analyses.shared.finding_phrases import FINDING, REPEATS_FOUND
from cutline.common.frozen import frozen
from cutline.common.language_setting import check_language
from cutline.common.types import Record
from cutline.text.phrases import Phrasebook

if TYPE_CHECKING:
    from cutline.analyses.shared.scorecard import Scorecard

# From the worst down. Any other code comes after these.
_BY_GRAVITY = (
    # The figures may mean nothing.
    *("labels_of_one_class", "one_class"),
    *("constant_scores", "auc_below_half", "label_ranked_backwards"),
    *("repeated_cases", "paired_by_position", "one_label_a_row", "dropped_rows_differ"),
    *("labels_follow_slices", "unlabelled_range"),
    # The model fails, on all rows or on some.
    *("flags_everything", "class_never_predicted", "no_better_than_majority"),
    *("label_worse", "label_never_flagged"),
    *("class_mostly_missed", "slice_worse", "class_mostly_wrong", "class_may_be_missed"),
    # A figure misleads.
    *("class_never_occurs", "label_never_occurs", "operating_point_not_reached", "binary_scores"),
    *("average_precision_runs_high", "miscalibrated", "infinite_log_loss"),
)


@dataclass(frozen=True)
class Finding:
    """A caution with a stable `code`, a plain sentence and a next step."""

    code: str
    values: Record = field(default_factory=dict)
    _phrases: Phrasebook = field(default_factory=lambda: FINDING, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", frozen(self.values))

    @property
    def message(self) -> str:
        return self._phrases.say(self.code, **self.values)

    @property
    def next_step(self) -> str:
        return self._phrases.say(f"{self.code}.next", **self.values)

    def to_dict(self, lang: str | None = None) -> dict[str, Any]:
        """With the message and the next step in this language."""
        lang = check_language(lang)
        return {
            "code": self.code,
            "message": self._phrases.say(self.code, lang, **self.values),
            "next_step": self._phrases.say(f"{self.code}.next", lang, **self.values),
            "values": dict(self.values),
        }

    def __str__(self) -> str:
        return f"{self.message} {self.next_step}"

    def __repr__(self) -> str:
        return f"{self.message} [{self.code}]"


def worst_first(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Those of one code keep their order."""
    ranks = {code: rank for rank, code in enumerate(_BY_GRAVITY)}
    return tuple(sorted(findings, key=lambda each: ranks.get(each.code, len(ranks))))


def about_cross_validation(card: "Scorecard") -> Iterator[Finding]:
    if facts := card.setting.origin.cross_validation:
        if facts.repeats > 1:
            values = {name: each for name, each in facts._asdict().items() if name != "folds"}
            yield Finding("repeated_cases", values, REPEATS_FOUND[str(facts.found_by)])
        if facts.folds:
            yield Finding("cross_validated", {"folds": len(facts.folds.keys)})


def about_dropped_rows(card: "Scorecard") -> Iterator[Finding]:
    if dropped := card.setting.dropped:
        yield Finding("rows_dropped", {"rows": dropped})
        if card.dropped_rows_differ:
            yield Finding("dropped_rows_differ", {"rows": dropped})
