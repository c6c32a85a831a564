"""From the checked columns of a partly labelled table to its rankings."""

from collections.abc import Mapping
from typing import Any

from cutline.common.errors import InputError
from cutline.common.sorting import dense_codes
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.design import STRATA, Design, Sampling
from cutline.data.inputs import Inputs
from cutline.data.options import InputOptions
from cutline.ranking.interface import Ranking
from cutline.ranking.partly.partly_error_phrases import PARTLY_ERRORS
from cutline.ranking.partly.partly_ranking import PartlyRanking
from cutline.ranking.partly.partly_rows import PartlyRows, are_totals
from cutline.ranking.rows import Rows
from cutline.ranking.scale import DECISION_SCALE
from cutline.ranking.setting import Setting

_MOST_STRATA = 1000  # each is weighted by itself, so each needs labels of its own


def design_of(columns: Mapping[str, Column], options: InputOptions) -> Design:
    """In a partly labelled table, the strata say how rows got a label, not how they were drawn."""
    if options.partly_labelled:
        columns = {role: column for role, column in columns.items() if role != STRATA}
    return Design.of(columns)


def labelled_sampling(inputs: Inputs) -> Sampling:
    return Sampling.of_labelled(inputs.origin.columns if inputs.is_condensed else inputs.columns)


def partly_rows(inputs: Inputs, rows: Rows, setting: Setting) -> PartlyRows:
    """`setting` is that of the labelled rows."""
    has_label, strata = inputs.has_label, inputs.columns.get(STRATA)
    assert has_label is not None
    if strata is None:
        return PartlyRows(rows, has_label, setting)
    found, codes = dense_codes(strata.values, narrow=True)
    if len(found) > _MOST_STRATA:
        raise InputError(PARTLY_ERRORS.say("too_many_strata", name=strata.name, most=_MOST_STRATA))
    has_totals = not inputs.is_condensed and are_totals(rows, has_label, codes)
    values = [each if strata.levels is None else strata.levels[each] for each in found.tolist()]
    plain = (each if isinstance(each, str | int | float) else str(each) for each in values)
    keys = tuple({"stratum": {strata.name: each}} for each in plain)
    return PartlyRows(rows, has_label, setting, codes, has_totals, keys)


def partly_ranked(
    inputs: Inputs,
    is_positive: Array,
    carried: tuple[Any, ...],
    ranks: Array | None,
    flags: Array | None,
    setting: Setting,
) -> tuple[Ranking | None, Ranking | None]:
    """As `ranked`. Beside scores, a hard prediction may have decided which rows got a label too."""
    setting = setting._replace(sampling=labelled_sampling(inputs))
    decisions = None if flags is None else DECISION_SCALE.ranks(flags)
    deciding = decisions if ranks is None else ranks
    assert deciding is not None
    table = partly_rows(inputs, Rows(is_positive, deciding, *carried), setting)
    if ranks is not None and decisions is not None and not table.has_totals:
        table = table.within(decisions, setting.classes[::-1])
    ranking = PartlyRanking(table, setting)
    if setting.prevalence is not None and ranking.gap_rows:
        raise InputError(PARTLY_ERRORS.say("prevalence_with_gaps"))
    if ranks is None:
        return None, ranking
    if decisions is None:
        return ranking, None
    return ranking, PartlyRanking(table, setting._replace(scale=DECISION_SCALE), decisions)
