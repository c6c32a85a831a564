"""The public function `audit`. Its options are declared in `LabellingOptions`."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from cutline.analyses.audit.audit import Audit
from cutline.analyses.audit.labelling.labelling_options import LabellingOptions
from cutline.analyses.audit.running.auditing import audited
from cutline.common.types import Label, Names, PathLike, Values
from cutline.data.declaring import takes
from cutline.rules.rule import Rule


@takes(LabellingOptions)
def audit(
    scores: Values | None = None,
    *,
    label: Callable[[Any], Values] | None = None,
    rule: Rule | None = None,
    folder: PathLike | None = None,
    notify: Callable[[str], object] | None = None,
    # From here on, written by `make reference` from LabellingOptions.
    negative: Label | None = None,
    known: object = None,
    give_up: bool = False,
    any_scale: bool = False,
    hide: Names = (),
    batch_format: Literal["csv", "xlsx"] | None = None,
    batch_encoding: str | None = None,
    labelled_pool: PathLike | None = None,
    require: str | Iterable[str] | None = None,
    maximize: str | None = None,
    minimize: str | None = None,
    review: bool = False,
    budget: int = 400,
    rounds: int = 4,
    seed: int = 0,
    confidence: float = 0.95,
    data: object = None,
    predicted: Values | None = None,
    predicted_positive: Label | None = None,
    id: Values | None = None,
    exclusive: bool = False,
    lower_is_positive: bool = False,
    positive: Label | None = None,
    one_vs_rest: bool = False,
    where: Names = (),
    drop_missing: bool = False,
    encoding: str = "utf-8",
    header: bool | None = None,
    sheet: str | None = None,
    decimal: Literal[".", ","] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    memory: str | None = None,
) -> Audit:
    """Pick the few rows of an unlabelled pool that are worth labelling, and use their labels.

    With `require`, it gives a threshold that is guaranteed on new rows, or raises
    `NoThresholdError`. With `rule`, it tests that rule. With neither, it only estimates. If it
    stops early, a note on the exception says where the labels are kept, and the same call goes on
    from there. While a batch file waits for labels, it raises `LabelsNeededError`.
    See docs/audit.md and docs/guides/labelling.md.

    Parameters
    ----------
    label
        Called once a round with an array of row numbers from 0, or identifiers, for their labels.
    rule
        A saved rule to test, instead of choosing one.
    folder
        Keeps the state and the results. With no `label`, batches go there, for people to label.
    notify
        Is told what the budget can show, and other notices, in place of standard error.
    {options}

    Examples
    --------
    >>> scores = [n / 5000 for n in range(5000)]
    >>> ask = lambda rows: [scores[row] > 0.6 for row in rows]
    >>> found = cutline.audit(scores, label=ask, require="precision >= 0.8", notify=[].append)
    >>> found.labels_used <= 400 and 0.5 <= found.threshold < 0.7
    True
    """
    return audited(LabellingOptions.stated(locals()), label, rule, folder, notify)
