"""What to do with each row, with its evidence, saved as a small JSON file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, Unpack, overload

from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.types import (
    AnyFrame,
    Array,
    HasColumns,
    HasIndex,
    Label,
    Names,
    PathLike,
    Values,
)
from cutline.data.options import COST_OPTIONS, ReadKeywords, ReadOptions
from cutline.data.roles import Kind
from cutline.data.writers.safe_files import FileKind, atomic_path
from cutline.render.blocks import Block
from cutline.render.result import Result, strict
from cutline.rules.applying import Rows, classes_of, is_frame, rows_of
from cutline.rules.decider import PREDICTED, Decider
from cutline.rules.reference.scale_check import ScaleCheck
from cutline.rules.rule_error_phrases import ERRORS
from cutline.rules.rule_format import as_json, read_json, stored_fields, stored_form
from cutline.rules.rule_parts import RuleParts
from cutline.rules.rule_view import rule_blocks


@dataclass(frozen=True, repr=False)
class Rule(RuleParts, Result):
    """Flag a row when `score <comparison> threshold`. The format is in docs/reference.md.

    It may also have a review zone, or a cut for each group, label or class: see docs/deploying.md.
    """

    def _record(self, lang: str = "en") -> dict[str, Any]:
        return stored_form(vars(self))

    def _blocks(self, lang: str = "en") -> list[Block]:
        return rule_blocks(stored_form(vars(self) | {"reference": None}), lang)

    def save(self, path: PathLike) -> None:
        """Write the rule as JSON. It replaces no file but an earlier rule."""
        text = as_json(strict(self._record()))
        with atomic_path(path, RULE_FILE, self.inputs) as draft:
            draft.write_text(text, encoding="utf-8")

    @classmethod
    def load(cls, path: PathLike) -> "Rule":
        """Read a rule that any release saved."""
        return replace(cls.from_dict(read_json(path), str(path)), _loaded_from=str(path))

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

    def without(self, *remembered: str) -> "Rule":
        """A copy that forgets where, costs, weights, counts, cluster, time or strata."""
        context = dict(self.context or {})
        for name in remembered:
            keys = {*COST_OPTIONS, "review_cost"} if name == "costs" else {name} - {"labels"}
            if keys.isdisjoint(context) or name in (*COST_OPTIONS, "review_cost"):
                known = dict.fromkeys(
                    "costs" if n.endswith("_cost") else n for n in context if n != "labels"
                )
                key = "not_remembered" if known else "remembers_nothing"
                raise InputError(ERRORS.say(key, name=name, known=list(known)))
            context = {key: value for key, value in context.items() if key not in keys}
        return replace(self, context=context)

    @lazy
    def _decider(self) -> Decider:
        return Decider(self)

    @lazy
    def _scale_check(self) -> ScaleCheck | None:
        return None if self.reference is None else ScaleCheck(self, self.reference)

    def _rows(self, given: object, score: Names | None) -> Rows:
        if not is_frame(given):
            return rows_of(self._decider, given, score)
        from cutline.rules.frame_applying import rows_of_frame

        return rows_of_frame(self._decider, given, score)

    @overload
    def flags(
        self, scores: float, *, score: Names | None = None, any_scale: bool = False
    ) -> bool: ...
    @overload
    def flags(
        self, scores: Mapping[str, Any], *, score: Names | None = None, any_scale: bool = False
    ) -> Any: ...
    @overload
    def flags(
        self, scores: Values | HasColumns, *, score: Names | None = None, any_scale: bool = False
    ) -> Array: ...
    def flags(self, scores: object, *, score: Names | None = None, any_scale: bool = False) -> Any:
        """Which rows the rule itself calls positive, as booleans. It takes what `apply` takes.

        For labels or classes, the array has a column for each.
        """
        rows = self._rows(scores, score)
        actions = rows.actions(self._decider, None if any_scale else self._scale_check, level=3)
        return rows.shaped(self._decider.flags(actions))

    def falls_back(self, rows: Mapping[str, Any] | HasColumns, *, score: str | None = None) -> Any:
        """Which rows are in a group with no cut of its own, and get the pooled rule."""
        if not self.per:
            raise InputError(ERRORS.say("no_groups"))
        given = self._rows(rows, score)
        places = self._decider.places(given.read(self.per, Kind.CATEGORY))
        return given.shaped(places == len(self.cuts))

    @overload
    def apply(
        self, scores: AnyFrame, *, score: Names | None = None, any_scale: bool = False
    ) -> AnyFrame: ...
    @overload
    def apply(
        self,
        scores: float | Mapping[str, Any] | HasIndex,
        *,
        score: Names | None = None,
        any_scale: bool = False,
    ) -> Any: ...
    @overload
    def apply(
        self, scores: Values, *, score: Names | None = None, any_scale: bool = False
    ) -> Array: ...
    def apply(self, scores: object, *, score: Names | None = None, any_scale: bool = False) -> Any:
        """Each row's class, or "review": an array, a Series for a Series, or one for one score.

        A rule that reads several columns takes a dict of them, or of one row's values. Given a
        data frame, returns the same kind of frame with the column "predicted" added, or one for
        each label. `score` names the score columns where they are not the rule's. Rows with no
        score, or outside the remembered filter, are refused. A lazy frame stays lazy, and gives
        them no class.

        Scores that are far from those that chose the rule give a `ScoreShiftWarning`, and ones that
        are plainly on another scale are refused. `any_scale=True` turns both off.
        """
        check = None if any_scale else self._scale_check
        if not is_frame(scores):
            return classes_of(self._decider, scores, score, check)
        from cutline.rules.frame_applying import apply_to_frame

        return apply_to_frame(self._decider, scores, score, check)

    def apply_to_file(
        self,
        source: PathLike,
        output: PathLike | None,
        *,
        score: Names | None = None,
        column: str = PREDICTED,
        any_scale: bool = False,
        notify: Callable[[str], object] | None = None,
        **reading: Unpack[ReadKeywords],
    ) -> int:
        """Stream a file's rows to `output` with their classes added, and return how many.

        With `drop_missing=True`, a row with no score is kept and gets no class. `notify` is given
        sentences that count the rows by action, and those that fell back to the pooled rule.
        The scores are checked as by `apply`, before anything is written, and `notify` then takes
        the place of the warning.
        """
        from cutline.rules.file_applying import FileDecisions

        check = None if any_scale else self._scale_check
        decisions = FileDecisions(self._decider, score, column, ReadOptions(**reading), check)
        rows = decisions.write(source, output)
        if notify:
            for sentence in decisions.sentences():
                notify(sentence)
        decisions.scale.tell(notify)
        return rows

    def to_sql(
        self,
        dialect: Literal["duckdb", "sqlite", "postgres", "spark"] = "duckdb",
        *,
        score: Names | None = None,
        label: Label | None = None,
    ) -> Any:
        """One CASE expression with the decisions of `apply`, and NULL for a row that it refuses.

        A rule for labels gives a dict with an expression for each, unless `label` picks one.
        """
        from cutline.rules.rule_sql import to_sql

        return to_sql(self._decider, dialect, score, label)


def _is_rule(path: Path) -> bool:
    try:
        Rule.load(path)
    except InputError:
        return False
    return True


RULE_FILE = FileKind("a rule", (".json",), _is_rule)
