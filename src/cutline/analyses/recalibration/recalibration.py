"""A correction of a model's probabilities, with the evidence on whether it helps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Unpack

from cutline.analyses.recalibration.map_applying import Recalibrator
from cutline.analyses.recalibration.recalibration_error_phrases import ERRORS
from cutline.analyses.recalibration.recalibration_format import (
    RECALIBRATION_FILE,
    map_record,
    stored_map,
)
from cutline.analyses.recalibration.recalibration_view import recalibration_blocks
from cutline.analyses.recalibration.risk_map import Method, RiskMap
from cutline.common.errors import InputError
from cutline.common.types import Label, PathLike, Record
from cutline.data.columns import Column
from cutline.data.options import ReadKeywords, ReadOptions
from cutline.data.roles import Kind
from cutline.data.writers.safe_files import atomic_path
from cutline.render.blocks import Block
from cutline.render.result import Result
from cutline.rules.applying import is_frame
from cutline.rules.rule_format import as_json, read_json
from cutline.rules.rule_parts import RECALIBRATED, is_recalibrated


@dataclass(frozen=True, eq=False, repr=False)
class Recalibration(Result):
    """Made by `Evaluation.recalibrate`: a rising map from a model's scores to corrected risks."""

    _map: RiskMap
    _score: str | None
    _positive: Label | None
    _score_range: tuple[float, ...]
    _evidence: Record  # as strict JSON
    _inputs: Sequence[PathLike] = ()  # files that it must not replace

    @property
    def method(self) -> Method:
        """The form: "intercept", "logistic" or "isotonic"."""
        return self._map.method

    @property
    def verdict(self) -> Literal["better", "inconclusive", "not_compared"]:
        """By the Brier score on held-out rows. Scores that were no probabilities have none."""
        verdict: Literal["better", "inconclusive", "not_compared"]
        verdict = self._evidence["verdict"]
        return verdict

    def _record(self, lang: str = "en") -> dict[str, Any]:
        return map_record(self._map) | {
            "score": self._score,
            "positive": self._positive,
            "score_range": self._score_range,
            "evidence": self._evidence,
        }

    def _blocks(self, lang: str = "en") -> list[Block]:
        return recalibration_blocks(self._record(), lang)

    def _input_paths(self) -> Sequence[PathLike]:
        return self._inputs

    def save(self, path: PathLike) -> None:
        """Write it as JSON. It replaces no file but an earlier recalibration."""
        text = as_json(self.to_dict())
        with atomic_path(path, RECALIBRATION_FILE, self._inputs) as draft:
            draft.write_text(text, encoding="utf-8")

    @classmethod
    def load(cls, path: PathLike) -> "Recalibration":
        """Read one that was saved."""
        found, stored = stored_map(read_json(path), str(path))
        ends = tuple(map(float, stored["score_range"]))
        return cls(
            found, stored.get("score"), stored.get("positive"), ends, stored["evidence"], [path]
        )

    def _score_column(self, stated: str | None) -> str:
        if not (name := stated or self._score):
            raise InputError(ERRORS.say("no_score_column"))
        self._refuse_twice(name)
        return name

    def _refuse_twice(self, name: object) -> None:
        if is_recalibrated(name) and not is_recalibrated(self._score):
            raise InputError(ERRORS.say("twice", name=name))

    def apply(
        self,
        scores: Any,
        *,
        score: str | None = None,
        column: str = RECALIBRATED,
        drop_missing: bool = False,
        any_scale: bool = False,
    ) -> Any:
        """The corrected risks of the positive class: an array, a Series for a Series, or a number.

        A data frame comes back with `column` added, from its column `score`. With `drop_missing`,
        a missing score gives NaN. Scores that are plainly on another scale are refused, unless
        `any_scale` is true.
        """
        recalibrator = Recalibrator(self._map, self._score_range, drop_missing, any_scale)
        if is_frame(scores):
            return recalibrator.of_frame(scores, self._score_column(score), column)
        self._refuse_twice(getattr(scores, "name", None))
        return recalibrator.of_values(scores)

    def apply_to_file(
        self,
        source: PathLike,
        output: PathLike | None,
        *,
        score: str | None = None,
        column: str = RECALIBRATED,
        any_scale: bool = False,
        **reading: Unpack[ReadKeywords],
    ) -> int:
        """Stream a file's rows to `output` with corrected risks added, and return how many."""
        from cutline.data.writers.rewrite import add_columns

        options = ReadOptions(**reading)
        recalibrator = Recalibrator(self._map, self._score_range, options.drop_missing, any_scale)
        return add_columns(
            source,
            output,
            options,
            [(self._score_column(score), Kind.NUMBER)],
            lambda batch: {column: Column(column, recalibrator.risks(batch[0]))},
            self._inputs,
            recalibrator.approve,
        )
