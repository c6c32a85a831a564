"""A threshold with its class names and evidence, saved as a small JSON file."""

import json
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any, Literal, Unpack, overload

import numpy as np

from cutline.common.errors import InputError
from cutline.common.frozen import frozen
from cutline.common.types import AnyFrame, Array, Label, Number, PathLike, Record, Values
from cutline.data.columns import Column
from cutline.data.option_values import as_number
from cutline.data.options import ReadKeywords, ReadOptions
from cutline.data.readers.arrays import to_column
from cutline.data.roles import Kind
from cutline.data.writers.safe_files import FileKind, atomic_path
from cutline.ranking.confusion import FLAG
from cutline.render.blocks import Block, Text
from cutline.render.result import Result, strict
from cutline.render.tables import condition
from cutline.rules.cuts import Cut
from cutline.rules.decider import PREDICTED, Decider
from cutline.rules.rule_error_phrases import ERRORS
from cutline.rules.rule_phrases import RULE
from cutline.text.names import flagged_at_infinity

FORMAT, FORMAT_VERSION = "cutline-rule", 1
_COMPARISONS = (">=", ">", "<=", "<")
_VERSION_1 = (
    "threshold",
    "comparison",
    "positive",
    "negative",
    "score",
    "goal",
    "requirements",
    "evidence",
)
_MOST_BYTES = 1 << 20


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
        object.__setattr__(self, "threshold", as_number(self.threshold, "The rule's threshold"))
        if self.comparison not in _COMPARISONS:
            raise InputError(ERRORS.say("comparison", comparison=self.comparison))
        for name in (self.positive, self.negative):
            if not isinstance(name, str | int | float) or self.positive == self.negative:
                raise InputError(ERRORS.say("classes"))
        for name in ("goal", "evidence", "context"):
            object.__setattr__(self, name, getattr(self, name) and frozen(getattr(self, name)))

    def _record(self, lang: str = "en") -> dict[str, Any]:
        stored = {name: value for name, value in vars(self).items() if name != "inputs"}
        stored = {name: value for name, value in stored.items() if name in _VERSION_1}
        return {"format": FORMAT, "format_version": FORMAT_VERSION, **stored}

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
        try:
            with Path(path).open("rb") as file:
                stored = json.loads(file.read(_MOST_BYTES))
        except OSError as error:
            raise InputError(ERRORS.say("unopened", path=path, error=error)) from error
        except (ValueError, RecursionError):
            stored = None
        return cls.from_dict(stored, str(path))

    @classmethod
    def from_dict(cls, stored: object, name: str | None = None) -> "Rule":
        """The rule that `to_dict` gave. `name` is what an error calls it."""
        name = name or ERRORS.say("unnamed")
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise InputError(ERRORS.say("not_a_rule", name=name))
        if (found := stored.get("format_version")) != FORMAT_VERSION:
            raise InputError(
                ERRORS.say("newer_format", name=name, found=found, known=FORMAT_VERSION)
            )
        needed = ("threshold", "comparison", "positive", "negative")
        optional = {"score": str, "goal": dict, "requirements": list, "evidence": dict}
        values: dict[str, Any] = {key: stored.get(key) for key in (*needed, *optional)}
        faulty = [key for key in needed if key not in stored]
        faulty += [
            key for key, kind in optional.items() if not isinstance(values[key], kind | None)
        ]
        if faulty:
            raise InputError(ERRORS.say("damaged", name=name, key=faulty[0]))
        values["requirements"] = tuple(values["requirements"] or ())
        return cls(**values)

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


def rule_title(record: Record, lang: str) -> Text:
    """The record has a threshold, a comparison, the positive class and the columns."""
    flagged = flagged_at_infinity(record["threshold"], record["comparison"])
    key = f"title.{flagged}" if flagged else "title"
    return Text(RULE.say(key, lang, condition=condition(record, lang), **record), "strong")


def rule_blocks(rule: Record, lang: str) -> list[Block]:
    blocks: list[Block] = [rule_title({**rule, "columns": {"score": rule["score"]}}, lang)]
    if requirements := rule["requirements"]:
        blocks.append(Text(RULE.say("chosen_under", lang, requirements=requirements)))
    return blocks
