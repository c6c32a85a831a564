"""From a deployed rule or model and its log to counts, in the bins of the right reference."""

from collections.abc import Sequence
from dataclasses import replace

from cutline.analyses.monitor.log.log_counts import LogCounts
from cutline.analyses.monitor.log.log_error_phrases import LOG_ERRORS
from cutline.analyses.monitor.log.log_reading import ScoringModel, open_log, rule_of
from cutline.analyses.monitor.log.table_reference import Evaluate, table_reference
from cutline.common.errors import InputError, UnknownColumnError
from cutline.common.types import PathLike, Record
from cutline.rules.reference.reference import Reference
from cutline.rules.reference.reference_bins import empty_reference, fits
from cutline.rules.rule import Rule


def count_log(
    deployed: Rule | ScoringModel, stated: Record, baseline: object, evaluate: Evaluate
) -> LogCounts:
    """`baseline` is a table, some scores or a `Reference`, to use in place of the rule's own.

    With neither, each zone is one bin, and the reference's `size` is 0.
    """
    rule = rule_of(deployed)
    reference, paths = rule.reference, tuple[PathLike, ...]()
    where: Sequence[str] = ()
    if isinstance(baseline, Reference):
        reference = baseline
    elif baseline is not None:
        try:
            reference, paths, where = table_reference(deployed, baseline, stated, evaluate)
        except InputError as error:
            error.args = (LOG_ERRORS.say("in_reference", cause=error),)
            raise
    if stated.get("prevalence") is not None and (baseline is None or baseline is reference):
        raise InputError(LOG_ERRORS.say("prevalence_alone"))
    if reference is not None and not fits(reference, rule):
        raise InputError(LOG_ERRORS.say("other_thresholds"))

    def counted(*left_out: str) -> LogCounts:
        with open_log(deployed, {n: v for n, v in stated.items() if n not in left_out}) as log:
            return log.count(empty_reference(rule) if reference is None else reference)

    try:
        counts = counted("prevalence")
    except UnknownColumnError as error:
        if baseline is None or reference is None or not reference.has_labels:
            raise
        counts = counted("prevalence", "labels")  # they may have been named for the baseline alone
        counts = counts if counts.has_labels else replace(counts, absent_labels=[str(error.column)])
    return replace(counts, paths=(*counts.paths, *paths, *rule.inputs), reference_where=where)
