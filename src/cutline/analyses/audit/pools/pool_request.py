"""What is to be read of a pool's table, and what its rows are ranked by."""

from typing import NamedTuple

import numpy as np

from cutline.analyses.audit.pools.pool_options import PoolOptions
from cutline.common.types import Array, Number
from cutline.data.columns import Column
from cutline.data.inputs import Origin
from cutline.data.options import COST_OPTIONS
from cutline.data.readers.source import Source
from cutline.data.roles import Kind
from cutline.data.two_classes import encode_binary
from cutline.ranking.interface import FLAGGED_RANK, REVIEWED_RANK
from cutline.ranking.scale import ACTION_SCALE, DECISION_SCALE, Scale
from cutline.rules.rule import Rule


class PoolRequest(NamedTuple):
    options: PoolOptions
    rule: Rule | None

    @property
    def role(self) -> str:
        """That of the column which ranks the rows."""
        return "score" if self.options.predicted is None else "prediction"

    @property
    def given(self) -> object:
        """That column, or its name."""
        return self.options.scores if self.role == "score" else self.options.predicted

    @property
    def kind(self) -> Kind:
        return Kind.NUMBER if self.role == "score" else Kind.CATEGORY

    @property
    def is_by_decision(self) -> bool:
        """Whether the rule reads more than the score."""
        return self.rule is not None and (self.rule.per, self.rule.rank_by) != (None, "score")

    @property
    def rule_columns(self) -> dict[str, tuple[str, Kind]]:
        """By role, those that the rule reads besides the score."""
        if self.rule is None:
            return {}
        costs = zip(COST_OPTIONS, self.rule._costs, strict=False)
        found = {role: (cost, Kind.NUMBER) for role, cost in costs if isinstance(cost, str)}
        return found | ({"segment": (self.rule.per, Kind.CATEGORY)} if self.rule.per else {})

    @property
    def column_names(self) -> list[str]:
        given = (self.given, self.options.id, *(name for name, _ in self.rule_columns.values()))
        return [each for each in given if isinstance(each, str)]

    @property
    def thresholds(self) -> list[Number]:
        """Those that must lie between two bands."""
        if self.is_by_decision:
            return [REVIEWED_RANK, FLAGGED_RANK]
        if self.role == "prediction":
            return [1]
        both = (self.rule.threshold, self.rule.review_threshold) if self.rule else ()
        return [each for each in both if each is not None]

    def scale(self, dtype: np.dtype[np.generic]) -> Scale:
        if self.is_by_decision:
            return ACTION_SCALE
        if self.role == "prediction":
            return DECISION_SCALE
        return Scale(dtype, self.options.lower_is_positive, self.options.exclusive)

    def flags(self, predictions: Column, sizes: Array | None = None) -> Array:
        """Which hard predictions are positive."""
        options = self.options
        named = (
            options.positive if options.predicted_positive is None else options.predicted_positive
        )
        return encode_binary(predictions, named, options.one_vs_rest, sizes)[1][0]

    def origin(self, names: dict[str, str], table: Source | str | None) -> Origin:
        """`names` are the table's own spellings, by role."""
        if not isinstance(table, Source):
            return Origin(names, table)
        context = {"where": list(table.coded_conditions())} if self.options.where else {}
        return Origin(names, table.name, table.paths, context=context)
