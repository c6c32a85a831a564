"""Copying a file with a rule's decisions added, and counting what was decided."""

import shlex
from collections import Counter
from typing import Any

import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array, Names, PathLike
from cutline.data.columns import Column
from cutline.data.options import ReadOptions
from cutline.data.readers.source import ColumnRequest, Source
from cutline.data.roles import Kind
from cutline.data.writers.rewrite import add_columns
from cutline.ranking.confusion import FLAG
from cutline.rules.decider import UNDECIDED, Decider
from cutline.rules.reference.scale_check import BatchCheck, ScaleCheck
from cutline.rules.rule_columns import RuleColumns
from cutline.rules.rule_error_phrases import ERRORS
from cutline.rules.rule_phrases import RULE
from cutline.text.formats import count, listing
from cutline.text.language import current_language
from cutline.text.names import key_value

_GROUPS_NAMED = 5


class FileDecisions:
    """One pass of a rule over a file, batch by batch."""

    columns: RuleColumns  # known once the file is open

    def __init__(
        self,
        decider: Decider,
        score: Names | None,
        column: str,
        options: ReadOptions,
        check: ScaleCheck | None,
    ) -> None:
        self.decider, self.options, self.outputs = decider, options, decider.outputs(column)
        self.scores = decider.rule._score_columns(score)
        self.requests: list[ColumnRequest] = [(name, Kind.NUMBER) for name in self.scores]
        self.unchecked: list[str] = []  # the conditions whose column the file lacks
        self.rows_outside, self.first_outside = 0, ""
        self.by_action = np.zeros((len(self.outputs), len(decider.classes) + 1), int)
        self.fallen_back: Counter[Any] = Counter()
        self.scale = BatchCheck(check)

    def write(self, source: PathLike, output: PathLike | None) -> int:
        inputs = self.decider.rule.inputs
        return add_columns(
            source,
            output,
            self.options,
            self.requests,
            self._decide,
            inputs,
            self._approve,
            self._plan,
        )

    def _plan(self, table: Source) -> list[ColumnRequest]:
        found = RuleColumns.find(self.decider, table.names, self.scores, table.name)
        self.unchecked = [
            text for text in self.decider.rule._filter if text not in found.conditions
        ]
        # What `where` has already seen to is not tested again.
        pending = {t: each for t, each in found.conditions.items() if each not in table.conditions}
        self.columns = found._replace(conditions=pending)
        return list(found.places)

    def _decide(self, batch: list[Column]) -> dict[str, Column]:
        named = dict(zip(self.columns.places, batch, strict=True))

        def read(name: str, kind: Kind) -> Column:
            return named[name, kind]

        if (outside := self.columns.outside(read)) is not None:
            self.first_outside = self.first_outside or batch[0].locate(int(outside.argmax()))
            self.rows_outside += int(outside.sum())
        # A file with rows outside the filter is refused for that, whatever they lack.
        if_missing = None if self.options.drop_missing or self.rows_outside else "keep_missing"
        actions = self.columns.actions(self.decider, read, if_missing)
        self.scale.add([read(name, Kind.NUMBER) for name in self.columns.scores])
        if per := self.decider.rule.per:
            self._count_fallbacks(read(per, Kind.CATEGORY), actions)
        added = {}
        for place, codes in enumerate(np.atleast_2d(actions.T)):
            self.by_action[place] += np.bincount(
                codes - UNDECIDED, minlength=self.by_action.shape[1]
            )
            added[self.outputs[place]] = Column(self.outputs[place], codes, self.decider.classes)
        return added

    def _count_fallbacks(self, groups: Column, actions: Array) -> None:
        falls_back = self.decider.places(groups) == len(self.decider.rule.cuts)
        theirs = groups.take(np.flatnonzero(falls_back & (actions != UNDECIDED)))
        known = theirs.known()
        found, sizes = np.unique(theirs.values[known], return_counts=True)
        names = [each if groups.levels is None else groups.levels[each] for each in found.tolist()]
        self.fallen_back.update(dict(zip(names, sizes.tolist(), strict=True)))
        self.fallen_back += Counter({None: int((~known).sum())})

    def _approve(self) -> None:
        if self.rows_outside:
            conditions = list(self.columns.conditions)
            where = " ".join(f"--where {shlex.quote(each)}" for each in conditions)
            found = {"rows": self.rows_outside, "first": self.first_outside}
            raise InputError(
                ERRORS.say("outside.file", conditions=conditions, where=where, **found)
            )
        self.scale.approve()

    def _counts(self) -> str:
        undecided, decided = self.by_action[:, 0], self.by_action[:, 1:]
        if self.decider.rule.kind == "labels":
            key, names, sizes = "flagged", [cut.name for cut in self.decider.cuts], decided[:, FLAG]
        else:
            key, names, sizes = "decided", list(self.decider.classes), decided[0]
        counts = [f'"{name}" {count(n)}' for name, n in zip(names, sizes.tolist(), strict=True)]
        sentence = RULE.say(key, counts=counts)
        if undecided.any():
            sentence += " " + RULE.say("undecided", cells=int(undecided.sum()))
        return sentence

    def sentences(self) -> list[str]:
        said = [RULE.say("unchecked", conditions=self.unchecked)] if self.unchecked else []
        said.append(self._counts())
        if rows := self.fallen_back.total():
            lang = current_language()
            groups = [
                f"{key_value(g, lang)} ({count(n)})" for g, n in self.fallen_back.most_common()
            ]
            named = listing(groups, _GROUPS_NAMED)
            said.append(RULE.say("fell_back", rows=rows, per=self.decider.rule.per, groups=named))
        return said
