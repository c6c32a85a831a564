"""The fields of a `Rule`, and what follows from them alone."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.types import Label, Names, Number, PathLike
from cutline.data.option_values import as_names
from cutline.data.options import COST_OPTIONS
from cutline.data.readers.conditions import Condition
from cutline.data.value_labels import answering_to_codes, codebook_of
from cutline.rules.cuts import Cut, group_key
from cutline.rules.reference.reference import Reference
from cutline.rules.rule_error_phrases import ERRORS
from cutline.rules.rule_fields import checked_fields
from cutline.rules.rule_filter import binding

RECALIBRATED = "recalibrated"  # the column that a recalibration adds


def is_recalibrated(name: object) -> bool:
    return isinstance(name, str) and RECALIBRATED in name.casefold()


@dataclass(frozen=True, repr=False)
class RuleParts:
    threshold: Number
    comparison: str = ">="
    positive: Label = 1
    negative: Label = 0
    score: str | None = None  # the score column's name
    goal: Mapping[str, str] | None = None
    requirements: tuple[str, ...] = ()
    evidence: Mapping[str, Any] | None = None
    inputs: tuple[PathLike, ...] = field(default=(), compare=False)  # files never to overwrite
    _loaded_from: str | None = field(default=None, compare=False, repr=False)  # for advice to name
    _: KW_ONLY
    # With "labels" or "classes", each cut names one, with its own column of scores.
    kind: Literal["binary", "labels", "classes"] = "binary"
    # What the thresholds are compared with: the score, or what a flag is expected to save.
    rank_by: Literal["score", "expected_cost"] = "score"
    review_threshold: Number | None = None  # a row that passes this and is not flagged is reviewed
    per: str | None = None  # the column of groups. One with no cut takes the thresholds above.
    cuts: tuple[Cut, ...] = ()
    capacity: int | None = None  # of reviews in a period, or else of flags
    context: Mapping[str, Any] | None = None  # the options that it was chosen with, by name
    # What the scores and outcomes were like then. It changes no decision.
    reference: Reference | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        vars(self).update(checked_fields(vars(self)))

    def cut_for(self, value: object) -> Cut | None:
        """The cut of the group with this value, or None where it falls back to the pooled rule."""
        place = self._placer([value])(value)
        return self.cuts[place] if place < len(self.cuts) else None

    def _placer(self, values: Sequence[Any]) -> Callable[[Any], int]:
        """Gives each of a column's values the index of its cut, or the one after the last."""
        key: Callable[[Any], Hashable] = group_key
        places = self._places
        if self._has_coded_groups or codebook_of(values):
            names = [cut.name for cut in self.cuts]
            key = answering_to_codes(group_key, [*names, *values])
            places = {key(name): place for place, name in enumerate(names)}
        return lambda value: places.get(key(value), len(self.cuts))

    @lazy
    def _has_coded_groups(self) -> bool:
        return codebook_of(cut.name for cut in self.cuts) is not None

    @property
    def binding_conditions(self) -> tuple[str, ...]:
        """The remembered filter's conditions that new rows must meet: all but those on dates."""
        return tuple(self._filter)

    @lazy
    def _filter(self) -> dict[str, Condition]:
        """The binding conditions, by their text."""
        return binding(self.context or {})

    @lazy
    def _places(self) -> dict[Hashable, int]:
        return {group_key(cut.name): place for place, cut in enumerate(self.cuts)}

    @lazy
    def _reviews(self) -> bool:
        zones = (self.review_threshold, *(cut.review_threshold for cut in self.cuts))
        return self.kind == "classes" or any(each is not None for each in zones)

    @property
    def _is_plain(self) -> bool:
        """One threshold on the score, whatever it remembers."""
        return (self.kind, self.rank_by, self.per, self._reviews) == (
            "binary",
            "score",
            None,
            False,
        )

    @property
    def _costs(self) -> list[Number | str]:
        """Of tp, fp, fn and tn, if the decisions depend on them: each a number or a column."""
        if self.rank_by != "expected_cost" or not self.context:
            return []
        return [self.context.get(name, 0.0) for name in COST_OPTIONS]

    def _score_column(self, stated: str | None) -> str:
        if not (name := stated or self.score):
            raise InputError(ERRORS.say("no_score_column"))
        self._refuse_recalibrated(name)
        return name

    def _refuse_recalibrated(self, name: object) -> None:
        """A threshold belongs to the scale that it was chosen on."""
        if self.score and is_recalibrated(name) and not is_recalibrated(self.score):
            raise InputError(ERRORS.say("recalibrated", name=name, score=self.score))

    def _score_columns(self, stated: Names | None) -> list[str]:
        """One, or one for each label or class."""
        if self.kind == "binary":
            names = stated if isinstance(stated, list | tuple) else [self._score_column(stated)]  # type: ignore[arg-type]
            if len(names) != 1:
                raise InputError(ERRORS.say("one_score"))
            self._refuse_recalibrated(names[0])
            return list(names)
        names = as_names(stated) if stated else [cut.score for cut in self.cuts if cut.score]
        if len(names) != len(self.cuts):
            raise InputError(ERRORS.say("score_columns", names=[cut.name for cut in self.cuts]))
        return names
