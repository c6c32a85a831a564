"""The command that sizes a study."""

from typing import TYPE_CHECKING, TypeAlias

import cutline
from cutline.analyses.planning.plan_options import PlanOptions
from cutline.cli.parameters import PLAIN, StyledOutput, Typed, flags_for, keywords_of
from cutline.cli.printing import show

if TYPE_CHECKING:
    PlanFlags: TypeAlias = Typed
else:
    PlanFlags = flags_for(PlanOptions.declared)


def plan(*, given: PlanFlags | None = None, output: StyledOutput = PLAIN) -> None:
    """Say how many rows a study needs, for an interval's width or to show a requirement.

    For example:
        cutline plan --sensitivity 0.9 --width 0.1 --prevalence 0.2
    """
    show(cutline.plan(**keywords_of(given)), output)
