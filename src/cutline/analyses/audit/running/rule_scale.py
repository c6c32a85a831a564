"""No label should be spent on scores that the rule under test was not made for."""

from cutline.analyses.audit.labelling.answer_keeping import Labelling
from cutline.common.errors import InputError
from cutline.data.columns import Column


def check_scale(labelling: Labelling) -> None:
    """Refuse, or say, what `apply` would."""
    check = rule._scale_check if (rule := labelling.rule) else None
    if check is None or labelling.options.any_scale:
        return
    if (scores := labelling.opened.pool.some_scores) is None:
        return
    if doubt := check.doubt(check.sampled([Column("", scores)])._replace(is_grid=False)):
        if doubt.cause:
            raise InputError(doubt.message)
        labelling.notices.tell(doubt.message)
