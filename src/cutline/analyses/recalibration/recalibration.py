"""A correction of a model's probabilities, with the evidence on whether it helps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Unpack

from cutline.analyses.recalibration.map_applying import Recalibrator
from cutline.analyses.recalibration.recalibration_error_phrases import ERRORS
from cutline.analyses.recalibration.recalibration_format import (
    RECALIBRATION_FILE,
    filter_record,
    map_record,
    stored_filter,
    stored_findings,
    stored_map,
)
from cutline.analyses.recalibration.recalibration_view import methods_of, recalibration_blocks
from cutline.analyses.recalibration.risk_map import Method, RiskMap
from cutline.analyses.shared.finding import Finding
from cutline.common.errors import InputError
from cutline.common.types import Label, PathLike, Record
from cutline.data.columns import Column
from cutline.data.options import ReadKeywords, ReadOptions
from cutline.data.roles import Kind
from cutline.data.writers.safe_files import atomic_path
from cutline.render.blocks import Block
from cutline.render.result import Result
from cutline.render.tables import finding_blocks
from cutline.rules.applying import is_frame
from cutline.rules.rule_error_phrases import ERRORS as RULE_ERRORS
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
    _where: Sequence[str] = ()  # the conditions of its rows that new rows must meet too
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

    @property
    def findings(self) -> tuple[Finding, ...]:
        """Cautions about the scores and rows that it was fitted to."""
        return stored_findings(self._evidence)

    def _record(self, lang: str = "en") -> dict[str, Any]:
        return map_record(self._map) | {
            "score": self._score,
            "positive": self._positive,
            "score_range": self._score_range,
            **filter_record(self._where),
            "evidence": self._evidence,
        }

    def _blocks(self, lang: str = "en") -> list[Block]:
        findings = [each.to_dict(lang) for each in self.findings]
        return [*recalibration_blocks(self._record(), lang), *finding_blocks(findings, lang)]

    def _methods_blocks(self, blocks: Sequence[Block], lang: str) -> list[Block]:
        return methods_of(self._record(), lang)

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
        names = stored.get("score"), stored.get("positive")
        return cls(
            found, *names, ends, stored["evidence"], stored_filter(stored, str(path)), [path]
        )

    def _recalibrator(self, drop_missing: bool, any_scale: bool, all_rows: bool) -> Recalibrator:
        if all_rows and not self._where:
            raise InputError(RULE_ERRORS.say("no_filter"))
        where = () if all_rows else self._where
        return Recalibrator(
            self._map, self._score_range, where, drop_missing=drop_missing, any_scale=any_scale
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
        all_rows: bool = False,
    ) -> Any:
        """The corrected risks of the positive class: an array, a Series for a Series, or a number.

        A data frame comes back with `column` added, from its column `score`. With `drop_missing`,
        a missing score gives NaN. Scores that are plainly on another scale are refused, unless
        `any_scale` is true. So are a frame's rows outside the `where` that it was fitted with,
        unless `all_rows` is.
        """
        recalibrator = self._recalibrator(drop_missing, any_scale, all_rows)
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
        all_rows: bool = False,
        **reading: Unpack[ReadKeywords],
    ) -> int:
        """Stream a file's rows to `output` with corrected risks added, and return how many."""
        from cutline.data.writers.rewrite import add_columns

        options = ReadOptions(**reading)
        recalibrator = self._recalibrator(options.drop_missing, any_scale, all_rows)
        name = self._score_column(score)
        return add_columns(
            source,
            output,
            options,
            [(name, Kind.NUMBER)],
            lambda batch: {column: Column(column, recalibrator.of_columns(batch))},
            self._inputs,
            recalibrator.approve,
            lambda table: recalibrator.plan(name, table.names, table.name),
        )
