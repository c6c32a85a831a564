"""The input checks for rows in an engine, in one pass."""

from collections.abc import Sequence
from typing import Any

import narwhals as nw
import numpy as np

from cutline.common.errors import InputError
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.labels import MOST_CLASSES, class_values, holds_class, too_many_classes
from cutline.data.options import COST_OPTIONS, ROLES, InputOptions
from cutline.data.roles import SLICE_ROLE
from cutline.data.routing import wants_many_classes
from cutline.data.score_meaning import require_score_of_positive
from cutline.data.two_classes import encode_labelled, require_shared_classes
from cutline.data.validation import FAULTS, MISSING, SIZE_ROLES, InputValidator
from cutline.ranking.engines.engine import Frame, Snapshot
from cutline.ranking.engines.expressions import is_among
from cutline.ranking.ranking_error_phrases import ERRORS
from cutline.ranking.setting import require_both_classes

_CLASS_ROLES = ("label", "prediction")
_GROUP = f"{SLICE_ROLE}:group"  # each entry's place among the groups; the checks pass it along
_MOST_GROUPS = 200 * MOST_CLASSES


class EngineValidator(InputValidator):
    """Groups the rows by their labels and faults, and checks one entry for each group.

    A group's highest value stands for it, as it has the faults that all the group's values have.
    """

    def __init__(self, snapshot: Snapshot, options: InputOptions) -> None:
        self._snapshot = snapshot
        self._optional = {_GROUP, *("label", *COST_OPTIONS) * options.partly_labelled}
        names = {r: name for r, name in snapshot.names.items() if not r.startswith(SLICE_ROLE)}
        self._numbers = [role for role in names if role not in _CLASS_ROLES]
        self._groups = groups = self._grouped([role for role in names if role in _CLASS_ROLES])
        self._sizes = np.array(groups["size"])
        columns = {
            role: snapshot.engine.categories(groups[role], name)
            if role in _CLASS_ROLES
            else Column(name, np.array(groups[f"{role}_high"], float))
            for role, name in names.items()
        }
        super().__init__(columns | {_GROUP: Column("", np.arange(len(self._sizes)))}, options)
        kept = self.kept[_GROUP].values
        self.size = int(self._sizes[kept].sum())
        self.dropped_size = (
            int(self._sizes[self.dropped[_GROUP].values].sum()) if self.dropped else 0
        )
        self.ranges = {
            role: (
                # An unlabelled row may lack a cost.
                min(end for i in kept if (end := groups[f"{role}_low"][i]) is not None),
                max(end for i in kept if (end := groups[f"{role}_high"][i]) is not None),
            )
            for role in self._numbers
        }
        if "score" not in names and wants_many_classes(self.kept, options):
            require_shared_classes(class_values(self.kept), options, self._sizes[kept])
            raise InputError(ERRORS.say("multiclass_in_engine"))
        self.classes, masks = encode_labelled(self.kept, options, self._sizes[kept])
        require_both_classes(masks[0], options)
        if "score" in names and "prediction" in names:
            lows, highs = (np.array(groups[f"score_{end}"], float)[kept] for end in ("low", "high"))
            require_score_of_positive(lows, highs, masks[1], self.kept["prediction"], options)
        positive = self.classes.positive
        self._positives = {"label": positive, "prediction": options.positive_prediction(positive)}
        self._positive_groups = {
            role: kept[mask] for role, mask in zip(_CLASS_ROLES, masks, strict=False)
        }

    def _grouped(self, labels: Sequence[str]) -> dict[str, list[Any]]:
        tests, figures = [], {"size": nw.len()}
        for role in self._numbers:
            faults = ROLES[role].faults if role in ROLES else ()
            tests += [self._has(role, fault) for fault in (MISSING, *faults)]
            tests += [nw.col(role) == 0] * (role in SIZE_ROLES)
            figures |= {f"{role}_low": nw.col(role).min(), f"{role}_high": nw.col(role).max()}
        marks = {f"fault{i}": test for i, test in enumerate(tests)}
        rows = self._snapshot.frame.select(*labels, *self._numbers, **marks)
        groups = rows.group_by(*labels, *marks).agg(**figures).head(_MOST_GROUPS)
        found = self._snapshot.engine.lists(groups, "checking")
        if len(found["size"]) == _MOST_GROUPS:
            role = max(labels, key=lambda each: len(set(found[each])))
            raise too_many_classes(self._snapshot.names[role], role)
        return found

    def faulty_rows(self, role: str, fault: str, faulty: Array) -> tuple[int, str | None]:
        groups = self.kept[_GROUP].values[faulty]
        test = self._holds(role, groups) if role in _CLASS_ROLES else self._has(role, fault)
        return int(self._sizes[groups].sum()), self._snapshot.first_row(test & ~self.is_incomplete)

    def _has(self, role: str, fault: str) -> nw.Expr:
        return (
            nw.col(role).is_null()
            if fault == MISSING
            else FAULTS[fault].test(nw.col(role).cast(nw.Float64))
        )

    def _holds(self, role: str, groups: Array) -> nw.Expr:
        """Whether a row has the value, as stored, of one of these groups."""
        return is_among(role, list(dict.fromkeys(self._groups[role][i] for i in groups)))

    def lacks(self, role: str) -> nw.Expr:
        """Whether a row was dropped for having no value in this column."""
        if role not in self.dropped:
            return nw.lit(False)
        if role not in _CLASS_ROLES:
            return self._has(role, MISSING)
        return self._holds(role, self.dropped[_GROUP].values[~self.dropped[role].known()])

    @property
    def is_unlabelled(self) -> nw.Expr:
        assert self.has_label is not None
        return self._holds("label", self.kept[_GROUP].values[~self.has_label])

    @property
    def is_incomplete(self) -> nw.Expr:
        lacking = (self.lacks(role) for role in self.dropped if role not in self._optional)
        return nw.any_horizontal(nw.lit(False), *lacking, ignore_nulls=True)

    @property
    def kept_rows(self) -> Frame:
        tests = [nw.col(role) > 0 for role in SIZE_ROLES if role in self._numbers]
        frame, has_all = self._snapshot.frame, len(self.kept[_GROUP]) == len(self._sizes)
        return (
            frame if has_all else frame.filter(*tests, *[~self.is_incomplete] * bool(self.dropped))
        )

    @property
    def dropped_rows(self) -> Frame:
        frame = self._snapshot.frame
        return frame.filter(self.is_incomplete) if self.dropped else frame.head(0)

    def is_positive(self, role: str) -> nw.Expr:
        """Of the label or the hard prediction, in the kept rows and the dropped ones."""
        groups = self._positive_groups[role]
        if column := self.dropped.get(role):
            is_positive = holds_class(column, self._positives[role]) & column.known()
            groups = np.r_[groups, self.dropped[_GROUP].values[is_positive]]
        return self._holds(role, groups)
