"""From the stated arguments of a call to the result that their shape calls for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cutline.analyses.abstention.abstention_error_phrases import ABSTENTION_ERRORS
from cutline.analyses.comparison.compare_arguments import CompareArguments, holds_evaluations
from cutline.analyses.comparison.comparing import Models
from cutline.analyses.comparison.comparison import Comparison, comparison_of
from cutline.analyses.comparison.comparison_error_phrases import ERRORS
from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.evaluation.evaluation_error_phrases import EVALUATION_ERRORS
from cutline.analyses.evaluation.multiclass import MulticlassEvaluation
from cutline.analyses.evaluation.multiclass_rule import class_card_under, with_class_rule
from cutline.analyses.evaluation.prevalence import at_meant_prevalence
from cutline.analyses.evaluation.recalling import Recalled, loaded_under, require_capacity_period
from cutline.analyses.evaluation.rule_testing import (
    promised_on,
    require_same_coding,
    tested_card,
    with_rule,
)
from cutline.analyses.evaluation.single_metric import single_metric
from cutline.analyses.multilabel.label_findings import warn_of_one_hot
from cutline.analyses.multilabel.label_rule import with_label_rule
from cutline.analyses.multilabel.multilabel import MultilabelEvaluation, multilabel_of
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.analyses.shared.class_scorecard import ClassScorecard
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.common.disk.scratch import removed_on_error
from cutline.common.errors import InputError, unknown_name
from cutline.common.types import Record
from cutline.data.design import CLUSTER
from cutline.data.grouping import Grouping
from cutline.data.inputs import Inputs
from cutline.data.label_columns import may_be_several
from cutline.data.label_error_phrases import LABEL_ERRORS
from cutline.data.option_values import as_share, flag
from cutline.data.options import InputOptions
from cutline.data.routing import route
from cutline.metrics.option_effects import refuse_idle_options
from cutline.ranking.memory.class_encoding import class_sample
from cutline.ranking.memory.class_sample import ClassSample
from cutline.ranking.memory.memory_sample import binary_sample
from cutline.ranking.partly.shared_weights import labelled_classes, labelled_models
from cutline.ranking.placement import InEngine, load_rows
from cutline.ranking.policy import policy_for
from cutline.ranking.sample import Sample
from cutline.rules.enacting import is_one_threshold
from cutline.rules.rule import Rule

if TYPE_CHECKING:
    from cutline.analyses.cohorts.cohort_comparison import CohortComparison
    from cutline.analyses.cohorts.heterogeneity import Heterogeneity
    from cutline.analyses.monitor.log.log_counts import LogCounts
    from cutline.analyses.monitor.log.log_reading import ScoringModel

_FOR_EACH_MODEL = ("threshold", "lower_is_positive")
_UNDER_RULE = {"binary": with_rule, "labels": with_label_rule, "classes": with_class_rule}


@removed_on_error()
def evaluated(
    stated: Record, rule: Rule | None
) -> Evaluation | MulticlassEvaluation | MultilabelEvaluation | Comparison:
    under = _UNDER_RULE[rule.kind if rule else "binary"]
    (options, each_model, found), recalled = _loaded(stated, rule, under)
    result = _by_shape(stated, options, each_model, found, rule, recalled)
    if options.cluster is None or isinstance(result, Comparison) or isinstance(found, InEngine):
        return result
    return replace(result, _clusters=found.columns[CLUSTER])


def _by_shape(
    stated: Record,
    options: InputOptions,
    each_model: Record,
    found: Inputs | InEngine,
    rule: Rule | None = None,
    recalled: Recalled | None = None,
) -> Evaluation | MulticlassEvaluation | MultilabelEvaluation | Comparison:
    if rule and rule.kind == "classes":
        return _abstaining(rule, recalled, found, options)
    if isinstance(found, Inputs) and found.labels:
        return multilabel_of(found, options, each_model, rule, recalled)
    if rule and rule.kind == "labels":
        raise InputError(LABEL_ERRORS.say("rule_of_labels", labels=len(rule.cuts)))
    stored_in = rule if stated.get("prevalence") is None else None
    if isinstance(found, InEngine):
        _refuse_several(each_model)
        sample, grouping = found.sample, found.grouping
    else:
        shape, found, options = route(found, options)
        if shape == "models":
            if rule and not is_one_threshold(rule):
                raise InputError(EVALUATION_ERRORS.say("rule_of_one_model"))
            return comparison_of(*_models(found, options, each_model, rule, stored_in))
        _refuse_several(each_model)
        if shape == "classes":
            return MulticlassEvaluation(ClassScorecard(_classes(found, options)), found.grouping())
        sample, grouping = binary_sample(found, options), found.grouping()
    sample = at_meant_prevalence(sample, options, found.unfiltered, stored_in)
    if rule is None:
        return Evaluation(BinaryScorecard(sample, policy_for(sample, options.threshold)), grouping)
    if stated.get("positive") is None:
        require_same_coding(rule, sample)
    return Evaluation(tested_card(rule, sample, grouping), grouping, _rule=rule, _recalled=recalled)


def _abstaining(
    rule: Rule, recalled: Recalled | None, found: Inputs | InEngine, options: InputOptions
) -> MulticlassEvaluation:
    if isinstance(found, Inputs) and not found.labels:
        shape, found, options = route(found, options)
        if shape == "classes":
            card = class_card_under(rule, _classes(found, options))
            return MulticlassEvaluation(card, found.grouping(), _rule=rule, _recalled=recalled)
    raise InputError(
        ABSTENTION_ERRORS.say("rule_of_classes", classes=[cut.name for cut in rule.cuts])
    )


def counted_log(
    deployed: "Rule | ScoringModel", stated: Record, reference: object = None
) -> "LogCounts":
    from cutline.analyses.monitor.log.log_counting import count_log

    return count_log(deployed, stated, reference, evaluated)


def _classes(inputs: Inputs, options: InputOptions) -> ClassSample:
    return labelled_classes(class_sample(inputs, options), inputs)


def measured(name: str, stated: Record) -> float:
    if len(stated) > 2:
        refuse_idle_options(name, stated)
    if may_be_several(stated.get("labels"), "data" in stated):
        result = evaluated(stated, None)
        if not isinstance(result, Comparison):
            warn_of_one_hot(result._scorecard)
            return result[name]
    return single_metric(name, stated)


@removed_on_error()
def compared(
    stated: Record, asked: CompareArguments
) -> "Comparison | CohortComparison | Heterogeneity":
    """Evaluations, or one model's slices, are cohorts. Several columns of scores are models."""
    first, second = stated.get("labels"), stated.get("scores")
    if holds_evaluations(first):
        for name in stated.keys() - {"labels", "scores", "confidence"}:
            raise InputError(ERRORS.say("option_of_evaluate", option=flag(name)))
        level = stated.get("confidence")
        level = None if level is None else as_share(level, "confidence", 0.5)
    else:
        options, each_model = _options(stated)
        found = load_rows(options)
        if options.by is None or (isinstance(found, Inputs) and len(found.with_role("score")) > 1):
            cards, grouping = _models(found, options, each_model)
            asked.require_models()
            return comparison_of(cards, grouping, asked.metrics, asked.match)
        first, second, level = _by_shape(stated, options, each_model, found), None, None
    from cutline.analyses.cohorts.cohort_comparing import compare_cohorts

    return compare_cohorts(first, second, level, asked)


@removed_on_error()
def beside_baseline(rule: Rule, stated: dict[str, Any]) -> tuple[Evaluation, Evaluation]:
    """A rule's model and a baseline. `threshold` and `lower_is_positive` are the baseline's."""
    threshold, lower = stated.pop("threshold", None), stated.pop("lower_is_positive", False)
    threshold = threshold.get(stated["scores"][1]) if isinstance(threshold, dict) else threshold

    def for_both(rule: Rule, keywords: Record) -> Record:
        given = with_rule(rule, keywords)
        given["threshold"] = [given["threshold"], threshold]
        given["lower_is_positive"] = [given["lower_is_positive"], bool(lower)]
        return given

    (options, each_model, found), recalled = _loaded(stated, rule, for_both)
    stored_in = rule if stated.get("prevalence") is None else None
    models, grouping = _models(found, options, each_model, None, stored_in)
    new, old = models.cards
    if stated.get("positive") is None:
        require_same_coding(rule, new.sample)
    card = tested_card(rule, new.sample, grouping)
    return Evaluation(card, grouping, _rule=rule, _recalled=recalled), Evaluation(old, grouping)


def _loaded(
    stated: Record, rule: Rule | None, under: Callable[[Rule, Record], Record]
) -> tuple[tuple[InputOptions, Record, Inputs | InEngine], Recalled | None]:
    """The options, those for each model, and the rows; and what of them came from the rule."""

    def load(keywords: Record) -> tuple[InputOptions, Record, Inputs | InEngine]:
        options, each_model = _options(under(rule, keywords) if rule else keywords)
        found = load_rows(options)
        if rule and isinstance(found, Inputs):
            require_capacity_period(rule, found.origin)
        return options, each_model, found

    return loaded_under(rule, stated, load) if rule else (load(stated), None)


def _options(stated: Record) -> tuple[InputOptions, Record]:
    """Those that have a value for each model or label are set aside, unchecked."""
    each_model = {n: stated[n] for n in _FOR_EACH_MODEL if _is_several(stated.get(n))}
    return InputOptions(**{n: v for n, v in stated.items() if n not in each_model}), each_model


def _is_several(value: object) -> bool:
    return isinstance(value, Mapping | list | tuple | set) or getattr(value, "ndim", 0) == 1


def _refuse_several(each_model: Record) -> None:
    for name, value in each_model.items():
        raise InputError(ERRORS.say("one_model", option=name, value=value))


def _scorecard(sample: Sample, options: InputOptions, rule: Rule | None) -> BinaryScorecard:
    card = BinaryScorecard(sample, policy_for(sample, options.threshold))
    card.promised = None if rule is None else promised_on(rule, card)
    return card


def _models(
    inputs: Inputs | InEngine,
    options: InputOptions,
    each_model: Record,
    rule: Rule | None = None,
    stored_in: Rule | None = None,
) -> tuple[Models, Grouping | None]:
    if isinstance(inputs, Inputs) and inputs.labels:
        raise InputError(LABEL_ERRORS.say("several_models"))
    if (
        isinstance(inputs, InEngine)
        or len(names := list(inputs.with_role("score"))) < 2
        or options.predicted is not None
        or options.classes is not None
    ):
        raise InputError(ERRORS.say("too_few_models"))
    by_model = {option: _by_model(option, given, names) for option, given in each_model.items()}
    each = [
        options.changed(**{o: values[name] for o, values in by_model.items() if name in values})
        for name in names
    ]
    samples = [
        binary_sample(inputs.of_model(name)._replace(has_label=None), own)
        for name, own in zip(names, each, strict=True)
    ]
    if inputs.has_label is not None:
        policies = list(map(policy_for, samples, (own.threshold for own in each)))
        samples = labelled_models(samples, policies, inputs)
    cards = [
        _scorecard(at_meant_prevalence(sample, own, inputs.unfiltered, stored_in), own, rule)
        for sample, own in zip(samples, each, strict=True)
    ]
    return ScorecardSet("model", names, cards), inputs.grouping()


def _by_model(option: str, given: Any, names: Sequence[str]) -> Record:
    if option == "lower_is_positive" and all(isinstance(each, str) for each in given):
        given = given if isinstance(given, Mapping) else dict.fromkeys(given, True)
    if isinstance(given, Mapping):
        for name in {str(name) for name in given} - set(names):
            raise unknown_name("model", name, names)
        return {str(name): value for name, value in given.items()}
    if len(given) != len(names):
        raise InputError(
            ERRORS.say("values_for_models", option=option, values=len(given), models=len(names))
        )
    return dict(zip(names, given, strict=True))
