"""Finding the columns that a rule reads among those of a table."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from cutline.common.errors import InputError, UnknownColumnError
from cutline.common.types import Array, Names
from cutline.data.readers.column_names import find_column
from cutline.data.readers.conditions import Condition
from cutline.data.roles import Kind
from cutline.rules.decider import Decider, Read
from cutline.rules.rule_error_phrases import ERRORS
from cutline.rules.rule_filter import kind_tested, meets


class RuleColumns(NamedTuple):
    scores: list[str]
    places: dict[tuple[str, Kind], int]  # of each column that is read, in the table
    conditions: dict[str, Condition]  # those that bind and whose column the table has, by text

    @classmethod
    def find(
        cls, decider: Decider, names: Sequence[str], score: Names | None, table: str = "the data"
    ) -> "RuleColumns":
        rule = decider.rule
        if rule.kind != "binary" and not (score or rule.cuts[0].score):
            score = list(names)  # chosen from arrays, so the table can only be the scores in order
        scores = rule._score_columns(score)
        places = {(name, Kind.NUMBER): find_column(name, names, table) for name in scores}
        for (name, kind), use in decider.other_columns.items():
            try:
                places[name, kind] = find_column(name, names, table)
            except UnknownColumnError as error:
                raise UnknownColumnError(
                    f"{ERRORS.say(f'needs.{use}', name=name)} {error}"
                ) from None
        return cls(scores, places, {}).filtered(rule._filter, names, table)

    def filtered(
        self, binding: Mapping[str, Condition], names: Sequence[str], table: str
    ) -> "RuleColumns":
        """With the conditions whose column the table has."""
        places, conditions = dict(self.places), {}
        for text, each in binding.items():
            with suppress(UnknownColumnError):  # such as the split that the sample was taken from
                places[each.column, kind_tested(each)] = find_column(each.column, names, table)
                conditions[text] = each
        return RuleColumns(self.scores, places, conditions)

    def actions(self, decider: Decider, read: Read, if_missing: str | None) -> Array:
        return decider.actions([read(name, Kind.NUMBER) for name in self.scores], read, if_missing)

    def outside(self, read: Read) -> Array | None:
        """Which rows fail the filter, or None where none does."""
        if not self.conditions:
            return None
        tests = [meets(c, read(c.column, kind_tested(c))) for c in self.conditions.values()]
        inside = np.logical_and.reduce(tests)
        return None if inside.all() else ~inside


def refuse_bare_scores(decider: Decider) -> None:
    """For a rule that reads other columns too."""
    for (name, _), use in decider.other_columns.items():
        raise InputError(f"{ERRORS.say(f'needs.{use}', name=name)} {ERRORS.say('pass_a_table')}")
