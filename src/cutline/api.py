"""The public functions for scored rows. Their options are declared in `data/options.py`."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, TypeAlias, TypedDict, Unpack, overload

from cutline import dispatch
from cutline.analyses.abstention.abstention_check import abstention_check_of
from cutline.analyses.check.check import Check, check_of
from cutline.analyses.check.check_error_phrases import ERRORS
from cutline.analyses.cohorts.cohort_comparison import CohortComparison
from cutline.analyses.cohorts.heterogeneity import Heterogeneity
from cutline.analyses.comparison.compare_arguments import CompareArguments
from cutline.analyses.comparison.comparison import Comparison
from cutline.analyses.evaluated import Evaluated
from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.evaluation.multiclass import MulticlassEvaluation
from cutline.analyses.multilabel.label_check import label_check_of
from cutline.analyses.multilabel.multilabel import MultilabelEvaluation
from cutline.analyses.shared.abstention_scorecard import AbstentionScorecard
from cutline.common.errors import InputError
from cutline.common.types import Label, Names, Values
from cutline.data.declaring import takes
from cutline.data.options import GoalOptions, InputOptions
from cutline.rules.rule import Rule


class _Keywords(TypedDict, total=False):
    """For the overloads, which tell a type checker what `evaluate` returns."""

    rule: Rule | None
    # From here on, written by `make reference` from InputOptions.
    data: object
    predicted_positive: Label | None
    score_of: Literal["positive", "predicted"] | None
    by: Values | None
    threshold: float | Sequence[float | None] | Mapping[str, float] | None
    exclusive: bool
    lower_is_positive: bool | Collection[bool] | Collection[str]
    weights: Values | None
    counts: Values | None
    cluster: Values | None
    time: Values | None
    strata: Values | None
    fold: Values | None
    repeat: Values | Literal[False] | None
    partly_labelled: bool
    prevalence: float | Literal["observed"] | None
    prevalence_of: Literal["all", "kept"] | None
    confidence: float
    seed: int
    one_vs_rest: bool
    fp_cost: float | Values | None
    fn_cost: float | Values | None
    tp_cost: float | Values | None
    tn_cost: float | Values | None
    where: Names
    drop_missing: bool
    encoding: str
    header: bool | None
    sheet: str | None
    decimal: Literal[".", ","] | None
    date_order: Literal["dmy", "mdy", "ymd"] | None
    memory: str | None


# fmt: off
@overload
def evaluate(  # type: ignore[overload-overlap]
    labels: list[str] | tuple[str, ...], scores: list[str] | tuple[str, ...], *,
    positive: Label | None = None, **options: Unpack[_Keywords],
) -> MultilabelEvaluation: ...
@overload
def evaluate(  # type: ignore[overload-overlap]
    labels: Values, scores: Values | None = None, *, predicted: Values | None = None,
    classes: Iterable[Label], positive: None = None, **options: Unpack[_Keywords],
) -> MulticlassEvaluation: ...
@overload
def evaluate(  # type: ignore[overload-overlap]
    labels: Values, scores: Mapping[str, Values] | list[str] | tuple[str, ...], *,
    positive: Label | None = None, **options: Unpack[_Keywords],
) -> Comparison: ...
@overload
def evaluate(  # type: ignore[overload-overlap]
    labels: Values, *, predicted: Values, positive: None = None, **options: Unpack[_Keywords]
) -> Evaluation | MulticlassEvaluation: ...
@overload
def evaluate(
    labels: Values | None = None, scores: Values | None = None, *, predicted: Values | None = None,
    classes: Iterable[Label] | None = None, positive: Label | None = None,
    **options: Unpack[_Keywords],
) -> Evaluation: ...
# fmt: on
@takes(InputOptions)
def evaluate(
    labels: Values | None = None,
    scores: Values | None = None,
    *,
    rule: Rule | None = None,
    # From here on, written by `make reference` from InputOptions.
    data: object = None,
    predicted: Values | None = None,
    predicted_positive: Label | None = None,
    score_of: Literal["positive", "predicted"] | None = None,
    classes: Iterable[Label] | None = None,
    by: Values | None = None,
    threshold: float | Sequence[float | None] | Mapping[str, float] | None = None,
    exclusive: bool = False,
    lower_is_positive: bool | Collection[bool] | Collection[str] = False,
    weights: Values | None = None,
    counts: Values | None = None,
    cluster: Values | None = None,
    time: Values | None = None,
    strata: Values | None = None,
    fold: Values | None = None,
    repeat: Values | Literal[False] | None = None,
    partly_labelled: bool = False,
    prevalence: float | Literal["observed"] | None = None,
    prevalence_of: Literal["all", "kept"] | None = None,
    confidence: float = 0.95,
    seed: int = 0,
    positive: Label | None = None,
    one_vs_rest: bool = False,
    fp_cost: float | Values | None = None,
    fn_cost: float | Values | None = None,
    tp_cost: float | Values | None = None,
    tn_cost: float | Values | None = None,
    where: Names = (),
    drop_missing: bool = False,
    encoding: str = "utf-8",
    header: bool | None = None,
    sheet: str | None = None,
    decimal: Literal[".", ","] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    memory: str | None = None,
) -> Evaluation | MulticlassEvaluation | MultilabelEvaluation | Comparison:
    """Evaluate scores, hard predictions or both against the true labels.

    A column is its values or, with `data`, its name. One score column gives an `Evaluation`. One
    for each class, or hard predictions of more than two classes, gives a `MulticlassEvaluation`;
    pass `classes` for a type checker to know that. Several models' scores give a `Comparison`.
    Several columns of labels, each with its scores, give a `MultilabelEvaluation`.

    Parameters
    ----------
    rule
        A saved rule to test. The threshold, the direction and the classes are then its own.
    {options}

    Examples
    --------
    >>> cutline.evaluate([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])["recall"]
    0.5
    """
    return dispatch.evaluated(InputOptions.stated(locals()), rule)


_Cohort: TypeAlias = Evaluation | MulticlassEvaluation | MultilabelEvaluation
_Cohorts: TypeAlias = _Cohort | Sequence[_Cohort] | Mapping[str, _Cohort]


# fmt: off
@overload
def compare(
    labels: _Cohorts, scores: Evaluation | None = None, *, paired: Literal[True],
    metrics: Names | None = None, match: str | None = None, confidence: float = 0.95,
) -> Comparison: ...
@overload
def compare(  # type: ignore[overload-overlap]
    labels: _Cohort, scores: _Cohort, *, metrics: Names | None = None,
    margin: float | Mapping[str, float] | None = None, reference: Label | None = None,
    paired: Literal[False] | None = None, confidence: float = 0.95,
) -> CohortComparison: ...
@overload
def compare(
    labels: _Cohorts, *, metrics: Names | None = None,
    margin: float | Mapping[str, float] | None = None, reference: Label | None = None,
    paired: Literal[False] | None = None, confidence: float = 0.95,
) -> CohortComparison | Heterogeneity: ...
@overload
def compare(  # type: ignore[overload-overlap]
    labels: Values, scores: str, *, metrics: Names | None = None,
    margin: float | Mapping[str, float] | None = None, reference: Label | None = None,
    paired: Literal[False] | None = None, positive: Label | None = None,
    **options: Unpack[_Keywords],
) -> Comparison | CohortComparison | Heterogeneity: ...
@overload
def compare(
    labels: Values, scores: Values, *, metrics: Names | None = None, match: str | None = None,
    positive: Label | None = None, **options: Unpack[_Keywords],
) -> Comparison: ...
# fmt: on
@takes(InputOptions)  # type: ignore[misc]  # the overloads share the keywords of `evaluate`
def compare(
    labels: Values,
    scores: Values | None = None,
    *,
    metrics: Names | None = None,
    match: str | None = None,
    margin: float | Mapping[str, float] | None = None,
    reference: Label | None = None,
    paired: bool | None = None,
    # From here on, written by `make reference` from InputOptions.
    data: object = None,
    by: Values | None = None,
    threshold: float | Sequence[float | None] | Mapping[str, float] | None = None,
    exclusive: bool = False,
    lower_is_positive: bool | Collection[bool] | Collection[str] = False,
    weights: Values | None = None,
    counts: Values | None = None,
    cluster: Values | None = None,
    time: Values | None = None,
    strata: Values | None = None,
    fold: Values | None = None,
    repeat: Values | Literal[False] | None = None,
    partly_labelled: bool = False,
    prevalence: float | Literal["observed"] | None = None,
    prevalence_of: Literal["all", "kept"] | None = None,
    confidence: float = 0.95,
    seed: int = 0,
    positive: Label | None = None,
    one_vs_rest: bool = False,
    fp_cost: float | Values | None = None,
    fn_cost: float | Values | None = None,
    tp_cost: float | Values | None = None,
    tn_cost: float | Values | None = None,
    where: Names = (),
    drop_missing: bool = False,
    encoding: str = "utf-8",
    header: bool | None = None,
    sheet: str | None = None,
    decimal: Literal[".", ","] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    memory: str | None = None,
) -> Comparison | CohortComparison | Heterogeneity:
    """Compare models on the same rows, or one model in separate cohorts or sites.

    For models, `scores` maps names to scores, or lists columns. `threshold` and `lower_is_positive`
    may be one value, one for each model, or given by name.

    For cohorts, give evaluations in place of the labels and scores: two, a list, a dict by name, or
    one that has `by`. One score column with `by` does the same. Two cohorts give a
    `CohortComparison`, and more a `Heterogeneity`. See docs/cohorts.md.

    Parameters
    ----------
    metrics
        The metrics to compare. The first decides the verdict.
    match
        "flag_rate" moves each model to the first one's flag rate, and "recall=0.8" all to that.
    margin
        How much worse the second cohort may be: in the first metric, or by metric in a dict.
    reference
        The cohort that comes first.
    paired
        Whether evaluations are of the same rows. Where they seem to be, it must be said.
    {options}

    Examples
    --------
    >>> labels = [0] * 50 + [1] * 50
    >>> cutline.compare(labels, {"old": [0.2, 0.8] * 50, "new": labels}).best
    'new'
    >>> development = cutline.from_counts(tp=450, fp=90, fn=50, tn=410)
    >>> external = cutline.from_counts(tp=267, fp=160, fn=33, tn=640)
    >>> cutline.compare(development, external, margin={"sensitivity": 0.1}).status
    'non-inferior'
    """
    stated = InputOptions.stated(locals())
    return dispatch.compared(stated, CompareArguments(metrics, match, margin, reference, paired))


@takes(InputOptions)
def metric(
    name: str,
    labels: Values,
    scores: Values | None = None,
    *,
    # From here on, written by `make reference` from InputOptions.
    data: object = None,
    predicted: Values | None = None,
    predicted_positive: Label | None = None,
    score_of: Literal["positive", "predicted"] | None = None,
    classes: Iterable[Label] | None = None,
    threshold: float | Sequence[float | None] | Mapping[str, float] | None = None,
    exclusive: bool = False,
    lower_is_positive: bool | Collection[bool] | Collection[str] = False,
    weights: Values | None = None,
    counts: Values | None = None,
    cluster: Values | None = None,
    time: Values | None = None,
    strata: Values | None = None,
    partly_labelled: bool = False,
    prevalence: float | Literal["observed"] | None = None,
    prevalence_of: Literal["all", "kept"] | None = None,
    confidence: float = 0.95,
    seed: int = 0,
    positive: Label | None = None,
    one_vs_rest: bool = False,
    fp_cost: float | Values | None = None,
    fn_cost: float | Values | None = None,
    tp_cost: float | Values | None = None,
    tn_cost: float | Values | None = None,
    where: Names = (),
    drop_missing: bool = False,
    encoding: str = "utf-8",
    header: bool | None = None,
    sheet: str | None = None,
    decimal: Literal[".", ","] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    memory: str | None = None,
) -> float:
    """One number, with the same checks as `evaluate` and nothing else computed.

    An option that the metric never reads, such as `threshold` with the AUC, is refused.

    Parameters
    ----------
    name
        A metric's name or alias, such as "roc_auc" or "f1_macro".
    {options}

    Examples
    --------
    >>> cutline.metric("roc_auc", [0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    0.75
    """
    return dispatch.measured(name, InputOptions.stated(locals()))


@takes(GoalOptions)
def check(
    evaluation: Evaluation | MulticlassEvaluation | MultilabelEvaluation,
    require: str | Iterable[str] | None = None,
    *,
    baseline: Evaluation | None = None,
    guarantee: bool = True,
) -> Check:
    """Test requirements on all rows and, where the evaluation has `by`, in each slice.

    One passes when its one-sided confidence bound meets it, fails when the bound on the other
    side misses it, and is otherwise inconclusive. The chance that any status is wrong is at most
    1 - `confidence`. Without the guarantee, the value itself is judged. For the evaluation of a
    rule, `require` is by default the rule's own, with its capacity.

    Parameters
    ----------
    evaluation
        What `evaluate` gave for one model.
    baseline
        Another model's evaluation on the same rows, for "recall >= baseline - 0.02".
    {options}

    Examples
    --------
    >>> cutline.check(cutline.evaluate([0, 1] * 50, [0.2, 0.8] * 50), "recall >= 0.9").status
    'passed'
    """
    if not isinstance(evaluation, Evaluated):
        raise InputError(ERRORS.say("one_model"))
    if not isinstance(baseline, Evaluated | None):
        raise InputError(ERRORS.say("not_an_evaluation"))
    other = baseline._scorecard if baseline else None
    rule = getattr(evaluation, "_rule", None)
    if require is None:
        require = rule.requirements if rule else ()
    if isinstance(evaluation, MultilabelEvaluation):
        return label_check_of(evaluation, require, baseline is not None, guarantee)
    if isinstance(card := evaluation._scorecard, AbstentionScorecard):
        grouping = evaluation._grouping
        return abstention_check_of(card, grouping, require, other is not None, guarantee, rule)
    standing = evaluation._standing() if isinstance(evaluation, Evaluation) else None
    return check_of(card, evaluation._grouping, require, other, guarantee, rule, standing)
