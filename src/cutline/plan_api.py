"""The public function for a study's size. It is apart from `api.py`, which then loads sooner."""

from collections.abc import Iterable, Mapping
from typing import Literal

from cutline.analyses.planning.plan_options import PlanOptions
from cutline.analyses.planning.sizing import sized
from cutline.analyses.planning.study_plan import StudyPlan
from cutline.data.declaring import takes


@takes(PlanOptions)
def plan(
    *,
    # From here on, written by `make reference` from PlanOptions.
    sensitivity: float | None = None,
    specificity: float | None = None,
    auc: float | None = None,
    shape: Literal["any", "binormal"] | None = None,
    width: float | Mapping[str, float] | None = None,
    require: Iterable[str] | None = None,
    choose: bool = False,
    assurance: float = 0.8,
    rows: int | None = None,
    prevalence: float | None = None,
    controls: float | None = None,
    interval: Literal["wilson", "exact"] | None = None,
    confidence: float = 0.95,
) -> StudyPlan:
    """Say how many rows a study needs, for the width of an interval or to show a requirement.

    It plans for the intervals of `evaluate` and the tests of `check` and `choose`. With `rows`, it
    says what that many will give. See docs/planning.md.

    Parameters
    ----------
    {options}

    Examples
    --------
    >>> cutline.plan(sensitivity=0.9, width=0.1, prevalence=0.2).rows
    825
    """
    return StudyPlan(sized(PlanOptions(**PlanOptions.stated(locals()))))
