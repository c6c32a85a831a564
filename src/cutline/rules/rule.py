"""A threshold with its class names and evidence, saved as a small JSON file."""

import json
from collections.abc import Hashable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any, Literal, Unpack, overload

import numpy as np

from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.types import AnyFrame, Array, Label, Number, PathLike, Values
from cutline.data.columns import Column
from cutline.data.options import ReadKeywords, ReadOptions
from cutline.data.readers.arrays import to_column
from cutline.data.roles import Kind
from cutline.data.writers.safe_files import FileKind, atomic_path
from cutline.ranking.confusion import FLAG
from cutline.render.blocks import Block
from cutline.render.result import Result, strict
from cutline.rules.cuts import Cut, group_key
from cutline.rules.decider import PREDICTED, Decider
from cutline.rules.rule_error_phrases import ERRORS
from cutline.rules.rule_fields import checked_fields
from cutline.rules.rule_format import read_json, stored_fields, stored_form
from cutline.rules.rule_view import rule_blocks


@dataclass(frozen=True, repr=False)
class Rule(Result):
    """Flag a row when `score <comparison> threshold`. The format is in docs/reference.md."""

    threshold: Number
    comparison: str = ">="
    positive: Label = 1
    negative: Label = 0
    score: str | None = None  # the score column's name
    goal: Mapping[str, str] | None = None
    requirements: tuple[str, ...] = ()
    evidence: Mapping[str, Any] | None = None
    inputs: tuple[PathLike, ...] = field(default=(), compare=False)  # files never to overwrite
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

    def __post_init__(self) -> None:
        vars(self).update(checked_fields(vars(self)))

    def _record(self, lang: str = "en") -> dict[str, Any]:
        return stored_form(vars(self))

    def _blocks(self, lang: str = "en") -> list[Block]:
        return rule_blocks(self._record(), lang)

    def save(self, path: PathLike) -> None:
        """Write the rule as JSON. It replaces no file but an earlier rule."""
        text = json.dumps(strict(self._record()), indent=2, ensure_ascii=False, allow_nan=False)
        with atomic_path(path, RULE_FILE, self.inputs) as draft:
            draft.write_text(text + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: PathLike) -> "Rule":
        """Read a rule that any release saved."""
        return cls.from_dict(read_json(path), str(path))

    @classmethod
    def from_dict(cls, stored: object, name: str | None = None) -> "Rule":
        """The rule that `to_dict` gave. `name` is what an error calls it."""
        fields = stored_fields(stored, name or ERRORS.say("unnamed"))
        try:
            return cls(**fields)
        except InputError as error:
            if name is None:
                raise
            raise InputError(ERRORS.say("damaged_because", name=name, cause=error)) from None

    def cut_for(self, value: object) -> Cut | None:
        """The cut of the group with this value, or None where that falls back to the pooled rule."""
        place = self._places.get(group_key(value))
        return None if place is None else self.cuts[place]

    @lazy
    def _places(self) -> dict[Hashable, int]:
        return {group_key(cut.name): place for place, cut in enumerate(self.cuts)}

    @property
    def _decider(self) -> Decider:
        return Decider(self.threshold, self.comparison, (self.positive, self.negative))

    def _actions(self, scores: object) -> Array:
        return self._decider.actions(to_column(scores, "scores", Kind.NUMBER))

    def flags(self, scores: Values) -> Array:
        """Which scores are flagged, as booleans."""
        return self._actions(scores) == FLAG

    @overload
    def apply(self, scores: AnyFrame, *, score: str | None = None) -> AnyFrame: ...
    @overload
    def apply(self, scores: Values, *, score: str | None = None) -> Array: ...
    def apply(self, scores: object, *, score: str | None = None) -> Any:
        """Each score's class, as an array.

        Given a data frame, returns the same kind of frame with the column "predicted" added;
        `score` names its score column where that is not the rule's. A lazy frame stays lazy, and
        a row of it with no score gets no class.
        """
        if hasattr(scores, "collect_schema") or hasattr(scores, "columns"):
            from cutline.rules.applying import apply_to_frame

            return apply_to_frame(self._decider, scores, self._score_column(score))
        return self._decider.names.take(self._actions(scores))

    def apply_to_file(
        self,
        source: PathLike,
        output: PathLike | None,
        *,
        score: str | None = None,
        column: str = PREDICTED,
        **reading: Unpack[ReadKeywords],
    ) -> int:
        """Stream a file's rows to `output` with their classes added, and return how many.

        With `drop_missing=True`, a row with no score is kept and gets no class.
        """
        from cutline.data.writers.rewrite import add_columns

        options = ReadOptions(**reading)
        if_missing = None if options.drop_missing else "keep_missing"

        def decide(batch: list[Column]) -> dict[str, Column]:
            codes = self._decider.actions(batch[0], if_missing).astype(np.int8)
            if (missing := batch[0].missing()) is not None:
                codes[missing] = -1
            return {column: Column(column, codes, self._decider.classes)}

        requests = [(self._score_column(score), Kind.NUMBER)]
        return add_columns(source, output, options, requests, decide, self.inputs)

    def _score_column(self, stated: str | None) -> str:
        if not (name := stated or self.score):
            raise InputError(ERRORS.say("no_score_column"))
        return name


def _is_rule(path: Path) -> bool:
    try:
        Rule.load(path)
    except InputError:
        return False
    return True


RULE_FILE = FileKind("a rule", (".json",), _is_rule)
