"""A rule as a CASE expression that decides as `apply` does, whatever the columns' types."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Label, Names, Number
from cutline.data.label_columns import label_named
from cutline.data.readers.conditions import Condition
from cutline.data.readers.stored_types import EXACT_IN_FLOAT
from cutline.data.roles import Kind
from cutline.data.value_labels import code_of
from cutline.rules.cuts import group_key
from cutline.rules.decider import Decider, of_one_type
from cutline.rules.rule_error_phrases import ERRORS
from cutline.rules.rule_filter import filter_key, kind_tested, limit_of
from cutline.rules.sql_dialects import DIALECTS, Dialect
from cutline.rules.sql_groups import group_text, spellings

_BEYOND_INTEGERS = 2**65


def to_sql(decider: Decider, name: str, score: Names | None, label: Label | None) -> Any:
    """One expression, or for labels with none picked, one for each by its name."""
    if name not in DIALECTS:
        raise InputError(ERRORS.say("dialect", name=name, known=list(DIALECTS)))
    rule, dialect = decider.rule, DIALECTS[name]
    if label is not None and rule.kind != "labels":
        raise InputError(ERRORS.say("no_labels"))
    query = RuleQuery(decider, dialect, dialect.identifier)
    found = query.expressions(rule._score_columns(score), rule._filter.values())
    if rule.kind != "labels":
        return found[0]
    by_label = {cut.name: each for cut, each in zip(rule.cuts, found, strict=True)}
    if label is None:
        return by_label
    place = label_named(label, list(by_label), [cut.score for cut in rule.cuts])
    if place is None:
        raise InputError(ERRORS.say("unknown_label", label=label, known=list(by_label)))
    return found[place]


@dataclass(frozen=True)
class RuleQuery:
    decider: Decider
    dialect: Dialect
    field: Callable[[str], str]  # a column in the query, by its name

    def expressions(self, scores: Sequence[str], conditions: Iterable[Condition]) -> list[str]:
        """One for each of the decider's outputs. It is NULL for a row that `apply` refuses."""
        classes = list(map(self._constant, of_one_type(self.decider.names).tolist()))
        return self.cases(list(map(self.field, scores)), classes, conditions)

    def cases(
        self, fields: Sequence[str], classes: Sequence[str], conditions: Iterable[Condition] = ()
    ) -> list[str]:
        """With the scores in these fields, and this SQL for each of the decider's classes."""
        kind = self.decider.rule.kind
        if kind == "binary":
            cases = [self._binary(fields[0], classes)]
        elif kind == "labels":
            cases = [self._label(each, place, classes) for place, each in enumerate(fields)]
        else:
            cases = [self._classes(fields, classes)]
        guards = [f"WHEN {self.fails(each)} THEN NULL" for each in conditions]
        return ["\n  ".join(["CASE", *guards, *lines]) + "\nEND" for lines in cases]

    def _binary(self, score: str, classes: Sequence[str]) -> Iterator[str]:
        decider, rule = self.decider, self.decider.rule
        yield self._unless_number(score)
        saving = None
        if rule.rank_by == "expected_cost":
            yield f"WHEN {self.dialect.as_double(score)} NOT BETWEEN 0 AND 1 THEN NULL"
            for cost in dict.fromkeys(self.field(c) for c in rule._costs if isinstance(c, str)):
                yield self._unless_number(cost)
                size = f"abs({self.dialect.as_double(cost)})"
                yield f"WHEN {size} = {self.dialect.double(math.inf)} THEN NULL"
            saving = self._saving(score)
        zones = [(decider.thresholds, classes[0])]
        if rule._reviews:
            zones.append((decider.review_thresholds, classes[2]))
        for thresholds, name in zones:
            if saving:
                test = f"{saving} {rule.comparison} {self._by_group(self._doubles(thresholds))}"
            else:
                test = self._compared(score, rule.comparison, thresholds)
            yield f"WHEN {test} THEN {name}"
        yield f"ELSE {classes[1]}"

    def _label(self, score: str, place: int, classes: Sequence[str]) -> Iterator[str]:
        yield self._unless_number(score)
        yield f"WHEN {self._meets_cut(score, place)} THEN {classes[0]}"
        yield f"ELSE {classes[1]}"

    def _classes(self, scores: Sequence[str], classes: Sequence[str]) -> Iterator[str]:
        yield from map(self._unless_number, scores)
        numbers = list(map(self.dialect.as_double, scores))
        yield f"ELSE CASE {self.dialect.greatest(numbers)}"
        for place, score in enumerate(scores):
            decided = (
                f"WHEN {self._meets_cut(score, place)} THEN {classes[place]} ELSE {classes[-1]}"
            )
            yield f"  WHEN {numbers[place]} THEN CASE {decided} END"
        yield "END"

    def _unless_number(self, column: str) -> str:
        return f"WHEN {self.dialect.lacks_number(column)} THEN NULL"

    def _meets_cut(self, score: str, place: int) -> str:
        return self._compared(score, self.decider.rule.comparison, [self.decider.thresholds[place]])

    def _compared(self, column: str, comparison: str, thresholds: Sequence[Number]) -> str:
        """As `Scale` compares, in the column's own type. Several thresholds are the groups'.

        Doubles serve for every type, but for float32 and long integers at some thresholds.
        """
        dialect, rounds_up = self.dialect, comparison in (">=", "<")
        limit = self._by_group(self._doubles(thresholds))
        with np.errstate(over="ignore"):
            wide = np.array(thresholds, float)
            narrow = wide.astype(np.float32)
        is_float32 = dialect.has_type(column, "float32")
        if is_float32 and (narrow < wide if rounds_up else narrow > wide).any():
            rounded = self._by_group(self._doubles(narrow.tolist()))
            limit = f"CASE WHEN {is_float32} THEN {rounded} ELSE {limit} END"
        test = f"{dialect.as_double(column)} {comparison} {limit}"
        if not any(EXACT_IN_FLOAT <= abs(each) < _BEYOND_INTEGERS for each in thresholds):
            return test
        bounded = (min(max(each, -_BEYOND_INTEGERS), _BEYOND_INTEGERS) for each in thresholds)
        whole = self._by_group([str(math.ceil(t) if rounds_up else math.floor(t)) for t in bounded])
        exact = f"{dialect.as_whole(column)} {comparison} {whole}"
        return f"CASE WHEN {dialect.has_type(column, 'long')} THEN {exact} ELSE {test} END"

    def _doubles(self, numbers: Sequence[Number]) -> list[str]:
        return [self.dialect.double(float(each)) for each in numbers]

    def _by_group(self, constants: Sequence[str]) -> str:
        """The constant of the row's group. The last is the pooled one."""
        rule, pooled = self.decider.rule, constants[-1]
        if set(constants) == {pooled}:
            return pooled
        assert rule.per
        # A database may hold a group's value label or its code.
        names = {cut.name: place for place, cut in enumerate(rule.cuts)}
        codes = {code_of(name): place for name, place in names.items()}
        names |= {code: at for code, at in codes.items() if group_key(code) not in rule._places}
        keys, owners = list(map(group_key, names)), list(names.values())
        key = group_text(self.dialect, self.field(rule.per), keys, is_filter=False)
        places = {text: owners[at] for text, at in spellings(self.dialect, list(names)).items()}
        return self.dialect.lookup(
            key, {text: constants[at] for text, at in places.items()}, pooled
        )

    def _saving(self, score: str) -> str:
        """`expected_saving`, with its steps in the same order, so that it rounds alike."""
        tp, fp, fn, tn = self.decider.rule._costs
        chance, missed, wasted = (
            self.dialect.as_double(score),
            self._less(fn, tp),
            self._less(fp, tn),
        )
        return f"{chance} * {missed} - (1 - {chance}) * {wasted}"

    def _less(self, first: Number | str, second: Number | str) -> str:
        if not isinstance(first, str) and not isinstance(second, str):
            return f"({self.dialect.double(float(first) - float(second))})"
        terms = [
            self.dialect.as_double(self.field(each))
            if isinstance(each, str)
            else self.dialect.double(float(each))
            for each in (first, second)
        ]
        return terms[0] if second == 0 else f"({terms[0]} - {terms[1]})"

    def fails(self, condition: Condition) -> str:
        column = self.field(condition.column)
        if kind_tested(condition) is Kind.NUMBER:
            holds = self._compared(column, condition.operator, [limit_of(condition)])
            return f"{self.dialect.lacks_number(column)} OR NOT ({holds})"
        values = condition.values_in(None)
        text = group_text(self.dialect, column, [*map(filter_key, values)], is_filter=True)
        listed = map(self.dialect.text, spellings(self.dialect, values, filter_key))
        return f"{text} {'NOT IN' if condition.operator == 'in' else 'IN'} ({', '.join(listed)})"

    def _constant(self, name: Label) -> str:
        if isinstance(name, float):
            return self.dialect.as_double(self.dialect.double(name))
        return str(name).upper() if isinstance(name, int) else self.dialect.text(str(name))
