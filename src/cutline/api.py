"""`evaluate` and `compare`: from arguments to a result."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.evaluation.prevalence import settled
from cutline.common.errors import InputError, unknown_name
from cutline.data.inputs import Inputs
from cutline.data.options import checked_options
from cutline.data.request import Keywords, Request, make_request
from cutline.ranking.placement import InEngine, placed
from cutline.ranking.routing import binary_sample, class_sample, grouping_of, one_model, route

if TYPE_CHECKING:
    from cutline.analyses.comparison.comparison import Comparison
    from cutline.rules.rule import Rule

_FOR_EACH_MODEL = ("threshold", "lower_is_positive")


def evaluate(
    labels: Any, scores: Any = None, *, rule: "Rule | None" = None, **options: Unpack[Keywords]
) -> Evaluation | Any:
    """Evaluate scores, hard predictions (`predicted=`) or both against the true labels.

    With `data=` (a data frame, file, glob, DuckDB relation or Spark table), text arguments name
    its columns. With `rule=`, the threshold, direction and classes are the rule's.

    Returns an `Evaluation`; a `MulticlassEvaluation` for one score column per class or for hard
    predictions of more than two classes; or a `Comparison` for several models' scores.

    >>> evaluate([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])["recall"]
    0.5
    """
    keywords: dict[str, Any] = dict(options)
    stored_in = rule if keywords.get("prevalence") is None else None
    if rule is not None:
        scores, keywords = rule.arguments(scores, keywords)
    each_model = _set_aside(keywords)
    request = make_request(labels, scores, keywords)
    found = placed(request)
    if isinstance(found, InEngine):
        sample, grouping = found.sample, found.grouping
    else:
        shape, found, request = route(found, request)
        if shape == "models":
            return _comparison(found, request, each_model, rule=rule, stored_in=stored_in)
        if shape == "classes":
            from cutline.analyses.evaluation.multiclass import MulticlassEvaluation

            _refuse_several(each_model)
            return MulticlassEvaluation(class_sample(found, request), grouping_of(found))
        sample, grouping = binary_sample(found, request.options), grouping_of(found)
    _refuse_several(each_model)
    sample = settled(sample, request.options, found.unfiltered, stored_in)
    return Evaluation.of(sample, request.options.threshold, grouping, rule)


def compare(
    labels: Any,
    scores: Any,
    *,
    metrics: str | Sequence[str] | None = None,
    match: str | None = None,
    **options: Unpack[Keywords],
) -> "Comparison":
    """Compare two or more models' scores on the same rows.

    `scores` maps names to scores, or lists column names. `threshold` and `lower_is_positive` may
    be one value, a list in the models' order, or a mapping by name. The first of `metrics` decides
    the verdict. `match="flag_rate"` moves each model to the first one's flag rate, and
    `match="recall=0.8"` moves them all to that recall.
    """
    keywords: dict[str, Any] = dict(options)
    each_model = _set_aside(keywords)
    request = make_request(labels, scores, keywords)
    return _comparison(placed(request), request, each_model, metrics, match)


def beside_baseline(
    rule: "Rule", labels: Any, scores: Sequence[str], **keywords: Any
) -> "Comparison":
    """A rule's model and a baseline. `threshold` and `lower_is_positive` are the baseline's."""
    threshold, lower = keywords.pop("threshold"), keywords.pop("lower_is_positive")
    stored_in = rule if keywords.get("prevalence") is None else None
    keywords = rule.arguments(scores, keywords)[1]
    threshold = threshold.get(scores[1]) if isinstance(threshold, dict) else threshold
    each_model = {
        "threshold": [keywords.pop("threshold"), threshold],
        "lower_is_positive": [keywords.pop("lower_is_positive"), bool(lower)],
    }
    request = make_request(labels, scores, keywords)
    return _comparison(placed(request), request, each_model, rule=rule, stored_in=stored_in)


def _set_aside(keywords: dict[str, Any]) -> dict[str, Any]:
    """Take out the options that have a value for each model."""
    several = (Mapping, list, tuple, set)
    return {n: keywords.pop(n) for n in _FOR_EACH_MODEL if isinstance(keywords.get(n), several)}


def _refuse_several(each_model: Mapping[str, Any]) -> None:
    for name, value in each_model.items():
        raise InputError(f"{name}= is {value!r}, but there is one model. Give one value.")


def _by_model(option: str, given: Any, names: Sequence[str]) -> dict[str, Any]:
    if option == "lower_is_positive" and all(isinstance(each, str) for each in given):
        given = given if isinstance(given, Mapping) else dict.fromkeys(given, True)
    if isinstance(given, Mapping):
        for name in {str(name) for name in given} - set(names):
            raise unknown_name("model", name, names)
        return {str(name): value for name, value in given.items()}
    if len(given) != len(names):
        raise InputError(
            f"{option}= has {len(given)} values for {len(names)} models. Give one, or one each."
        )
    return dict(zip(names, given, strict=True))


def _comparison(
    inputs: Inputs | InEngine,
    request: Request,
    each_model: Mapping[str, Any],
    metrics: str | Sequence[str] | None = None,
    match: str | None = None,
    *,
    rule: "Rule | None" = None,
    stored_in: "Rule | None" = None,
) -> "Comparison":
    from cutline.analyses.comparison.comparison import Comparison

    if (
        isinstance(inputs, InEngine)
        or len(scores := inputs.with_role("score")) < 2
        or "prediction" in inputs.columns
        or request.classes is not None
    ):
        raise InputError(
            "A comparison takes two or more score columns, such as {'old': a, 'new': b} or "
            "--score old --score new, and no predicted= or classes=."
        )
    own = {option: _by_model(option, given, list(scores)) for option, given in each_model.items()}
    grouping, models = grouping_of(inputs), {}
    for name in scores:
        stated = {option: values[name] for option, values in own.items() if name in values}
        options = checked_options(request.options._asdict() | stated)
        sample = binary_sample(one_model(inputs, name), options)
        sample = settled(sample, options, inputs.unfiltered, stored_in)
        card = Evaluation.of(sample, options.threshold, None, rule).card
        models[name] = Evaluation(card, grouping)
    return Comparison(models, metrics, match)
