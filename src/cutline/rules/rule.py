"""A threshold with its class names and evidence, saved as a small JSON file."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from cutline.analyses.choice.choice_view import rule_blocks
from cutline.common.errors import InputError
from cutline.data.columns import Array, Column, Kind
from cutline.data.labels import class_matcher
from cutline.data.options import flag
from cutline.data.readers.arrays import to_column
from cutline.data.readers.read_options import ReadOptions
from cutline.data.validation import refuse
from cutline.data.writers.safe_files import PathLike, write_text
from cutline.ranking.confusion import CELLS, Confusion
from cutline.ranking.scale import Number, Scale, as_number
from cutline.render.blocks import Block
from cutline.render.result import Result, strict

if TYPE_CHECKING:
    from cutline.analyses.evaluation.evaluation import Evaluation
    from cutline.analyses.shared.scorecard import Scorecard

FORMAT, FORMAT_VERSION = "cutline-rule", 1
PREDICTED = "predicted"
_COMPARISONS = (">=", ">", "<=", "<")
_KEEP_MISSING = "Fill them in, or pass --drop-missing to write those rows with no class."
_MOST_BYTES = 1 << 20


@dataclass(frozen=True, repr=False)
class Rule(Result):
    """Flag a row when `score <comparison> threshold`. The format is in docs/reference.md."""

    threshold: Number
    comparison: str = ">="
    positive: Any = 1
    negative: Any = 0
    score: str | None = None  # the score column's name
    goal: Mapping[str, str] | None = None
    requirements: tuple[str, ...] = ()
    evidence: Mapping[str, Any] | None = None
    inputs: tuple[PathLike, ...] = field(default=(), compare=False)  # files never to overwrite

    def __post_init__(self) -> None:
        object.__setattr__(self, "threshold", as_number(self.threshold, "The rule's threshold"))
        if self.comparison not in _COMPARISONS:
            raise InputError(f"A rule's comparison is >=, >, <= or <, not {self.comparison!r}.")
        for name in (self.positive, self.negative):
            if not isinstance(name, str | int | float) or self.positive == self.negative:
                raise InputError("A rule's classes must be two different names or numbers.")

    def record(self, lang: str = "en") -> dict[str, Any]:
        stored = {name: value for name, value in vars(self).items() if name != "inputs"}
        return {"format": FORMAT, "format_version": FORMAT_VERSION, **stored}

    def blocks(self, lang: str = "en") -> list[Block]:
        return rule_blocks(self.record(), lang)

    def save(self, path: PathLike) -> None:
        text = json.dumps(strict(self.record()), indent=2, ensure_ascii=False, allow_nan=False)
        write_text(path, text + "\n", inputs=self.inputs)

    @classmethod
    def load(cls, path: PathLike) -> "Rule":
        try:
            with Path(path).open("rb") as file:
                stored = json.loads(file.read(_MOST_BYTES))
        except OSError as error:
            raise InputError(f"Could not read the rule {path}: {error.strerror}.") from error
        except (ValueError, RecursionError):
            stored = None
        return cls.from_dict(stored, str(path))

    @classmethod
    def from_dict(cls, stored: Any, name: str = "This") -> "Rule":
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise InputError(
                f"{name} is not a Cutline rule. Make one with: cutline choose ... -o rule.json"
            )
        if stored.get("format_version") != FORMAT_VERSION:
            raise InputError(
                f"{name} has format version {stored.get('format_version')!r}, and this Cutline "
                f"reads version {FORMAT_VERSION}. Upgrade Cutline."
            )
        kinds = {
            "score": str | None,
            "goal": dict | None,
            "requirements": list | None,
            "evidence": dict | None,
        }
        needed = ("threshold", "comparison", "positive", "negative")
        faulty = [key for key in needed if key not in stored]
        faulty += [key for key, kind in kinds.items() if not isinstance(stored.get(key), kind)]
        if faulty:
            raise InputError(
                f"The rule {name} is damaged: {faulty[0]!r} is missing or of the wrong type."
            )
        values = {key: stored.get(key) for key in (*needed, *kinds)}
        return cls(**values | {"requirements": tuple(values["requirements"] or ())})  # type: ignore[arg-type]

    def scale(self, dtype: Any) -> Scale:
        return Scale(np.dtype(dtype), self.comparison[0] == "<", "=" not in self.comparison)

    def _flags(self, scores: Column, fix: str, allow_missing: bool = False) -> Array:
        if scores.values.ndim != 1:
            raise InputError(
                "A rule takes one score for each row. Pass the positive class's column."
            )
        if not allow_missing and (missing := scores.missing()) is not None:
            refuse("score", scores, "missing", missing, fix)
        scale = self.scale(scores.values.dtype)
        return scale.flags(scale.ranks(scores.values), self.threshold)

    def flags(self, scores: Any) -> Array:
        """Which scores are flagged, as booleans."""
        column = to_column(scores, "scores", Kind.NUMBER)
        return self._flags(column, "A row with no score has no class: fill it in or drop it.")

    def apply(self, scores: Any, *, score: str | None = None) -> Any:
        """Each score's class, as an array.

        Given a data frame, returns the same kind of frame with the column "predicted" added;
        `score` names its score column where that is not the rule's. A lazy frame stays lazy, and
        a row of it with no score gets no class.
        """
        if hasattr(scores, "collect_schema") or hasattr(scores, "columns"):
            from cutline.rules.applying import apply_to_frame

            return apply_to_frame(self, scores, self.score_column(score))
        return self.class_names(self.flags(scores))

    def class_names(self, flags: Array) -> Array:
        names = self.negative, self.positive
        return np.array(names, None if type(names[0]) is type(names[1]) else object).take(flags)

    def apply_to_file(
        self,
        source: PathLike,
        output: PathLike | None,
        *,
        score: str | None = None,
        column: str = PREDICTED,
        **reading: Any,
    ) -> int:
        """Stream a file's rows to `output` with their classes added, and return how many.

        With `drop_missing=True`, a row with no score is kept and gets no class.
        """
        from cutline.data.writers.rewrite import add_columns

        options = ReadOptions(**reading)

        def decide(batch: list[Column]) -> dict[str, Column]:
            codes = self._flags(batch[0], _KEEP_MISSING, options.drop_missing).astype(np.int8)
            if (missing := batch[0].missing()) is not None:
                codes[missing] = -1
            return {column: Column(column, codes, (self.negative, self.positive))}

        requests = [(self.score_column(score), Kind.NUMBER)]
        return add_columns(source, output, options, requests, decide, self.inputs)

    def score_column(self, stated: str | None) -> str:
        if not (name := stated or self.score):
            raise InputError(
                f"This rule does not name its score column. Give it with {flag('score')}."
            )
        return name

    def arguments(self, scores: Any, keywords: Mapping[str, Any]) -> tuple[Any, dict[str, Any]]:
        """The scores and options with which `evaluate` tests this rule."""
        scale = self.scale(float)
        own = {
            "threshold": self.threshold,
            "exclusive": scale.exclusive,
            "lower_is_positive": scale.lower_is_positive,
        }
        for name, value in own.items():
            stated = keywords.get(name)
            if stated is not None and stated is not False and stated != value:
                raise InputError(f"{flag(name)} contradicts the rule. Leave one of them out.")
        named, key = keywords.get("positive"), class_matcher([self.positive, self.negative])
        if named is not None and key(named) == key(self.negative):
            raise InputError(
                f"{flag('positive')} contradicts the rule, whose positive class is "
                f"{self.positive!r}. Leave it out."
            )
        usual = {
            "positive": self.positive,
            "one_vs_rest": self.negative == f"not {self.positive}",
            # The requirements were set for the rate in real use, however these rows were sampled.
            "prevalence": (self.evidence or {}).get("prevalence"),
        }
        stated_here = {
            name: value
            for name, value in keywords.items()
            if value is not None and value is not False
        }
        return self.score_column(None) if scores is None else scores, usual | stated_here | own

    def tested(self, evaluation: "Evaluation") -> dict[str, Any]:
        """How each of the rule's requirements fares on an evaluation's rows."""
        from cutline.analyses.check.gate import claim, settle
        from cutline.rules.requirements import parse_requirements
        from cutline.uncertainty.dropped_bounds import are_concentrated

        card = evaluation.card
        uneven = are_concentrated(card.sample, card.threshold)
        claims = [
            claim(each, card, None, uneven, {})
            for each in parse_requirements(self.requirements)
            if each.metric.name != "cost" or card.setting.costs
        ]
        return {"checks": settle(claims, card.setting.confidence, guarantee=True)}

    @property
    def chosen_on(self) -> tuple[int, Confusion] | None:
        """The number of rows that chose this rule and their counts, if it records them."""
        evidence = self.evidence or {}
        rows, counts = evidence.get("rows"), evidence.get("confusion")
        if not isinstance(counts, Mapping) or not all(
            isinstance(each, int | float) and each >= 0 for each in (rows, *map(counts.get, CELLS))
        ):
            return None
        return evidence["rows"], Confusion(*(counts[cell] for cell in CELLS))

    def promised_on(self, card: "Scorecard") -> tuple[str, ...] | None:
        """If these are the rows that chose the rule, the requirements that it guaranteed."""
        rows, counts = self.chosen_on or (0, None)
        if counts is None or rows != card.sample.ranking.size or card.threshold != self.threshold:
            return None
        then, now = ([*each.to_dict().values()] for each in (counts, card.confusion))
        if not np.allclose(then, now, rtol=1e-9, atol=0):
            return None
        return self.requirements if (self.evidence or {}).get("guarantee") else ()
