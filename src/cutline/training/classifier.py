"""A scikit-learn classifier that decides by a threshold of Cutline's choosing."""

import warnings
from collections.abc import Iterable
from inspect import signature
from typing import Any, ClassVar, Self

import numpy as np
from sklearn import get_config
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, clone
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold, check_cv
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing, assert_all_finite, column_or_1d, get_tags, indexable
from sklearn.utils.metadata_routing import MetadataRouter, MethodMapping, process_routing
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.parallel import Parallel, delayed
from sklearn.utils.validation import (
    _check_method_params,
    _check_sample_weight,
    check_consistent_length,
    check_is_fitted,
    has_fit_parameter,
)

from cutline.analyses.choice.choice import Choice, choice_of
from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.api import evaluate
from cutline.common.errors import InputError
from cutline.common.types import Array, Label, Record
from cutline.data.options import COST_OPTIONS, GoalOptions
from cutline.training.dataset import says_positive
from cutline.training.estimator_error_phrases import ESTIMATOR_ERRORS
from cutline.training.python_errors import in_python_terms
from cutline.training.scoring import estimator_scores, positive_index


class ThresholdClassifier(ClassifierMixin, MetaEstimatorMixin, BaseEstimator):  # type: ignore[misc]
    """Wraps a binary classifier, and predicts by the best threshold for a goal and requirements.

    The search is exact, on scores that the estimator was not fitted to: out-of-fold ones from
    `cv` (a number of folds or a splitter) or, with `cv="prefit"` or a `FrozenEstimator`, those of
    the rows given to `fit`. The other parameters are those of `evaluate` and `choose`. Where the
    labels do not say which class is positive, it is the later one, as in scikit-learn.

    After `fit`: `threshold_`, `rule_`, `estimator_`, `classes_`, and `choice_`, whose `expected`
    says what each metric should be on new data.

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> classifier = cutline.ThresholdClassifier(LogisticRegression(), maximize="f1")
    >>> classifier.fit([[0], [1], [8], [9]] * 5, [0, 0, 1, 1] * 5).predict([[9]]).tolist()
    [1]
    """

    # The threshold always uses these, so under metadata routing they need no request.
    __metadata_request__fit: ClassVar = dict.fromkeys(
        ("groups", "sample_weight", *COST_OPTIONS), True
    )

    def __init__(
        self,
        estimator: Any,
        *,
        maximize: str | None = None,
        minimize: str | None = None,
        require: str | Iterable[str] | None = None,
        guarantee: bool = True,
        cv: Any = 5,
        positive: Label | None = None,
        prevalence: float | None = None,
        fp_cost: float | None = None,
        fn_cost: float | None = None,
        tp_cost: float | None = None,
        tn_cost: float | None = None,
        confidence: float = 0.95,
        seed: int = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.estimator, self.cv, self.n_jobs = estimator, cv, n_jobs
        self.maximize, self.minimize = maximize, minimize
        self.require, self.guarantee = require, guarantee
        self.positive, self.prevalence = positive, prevalence
        self.fp_cost, self.fn_cost, self.tp_cost, self.tn_cost = fp_cost, fn_cost, tp_cost, tn_cost
        self.confidence, self.seed = confidence, seed

    @in_python_terms()
    def fit(
        self,
        X: Any,  # noqa: N803
        y: Any,
        groups: Any = None,
        *,
        sample_weight: Any = None,
        **params: Any,
    ) -> Self:
        """`groups` ties rows together, both in the folds and in the guarantee.

        `sample_weight` weighs the rows in each fit and in the choice of the threshold, and a cost
        such as `fn_cost` may have a value for each row. Other arguments go to the estimator's `fit`
        or, under metadata routing, to whatever asks for them.
        """
        rows, labels, groups = indexable(X, _checked_labels(y), groups)
        if sample_weight is not None:
            sample_weight = _check_sample_weight(
                sample_weight, labels, ensure_non_negative=True, copy=True
            )
        costs = {name: self._cost(name, params.pop(name, None), labels) for name in COST_OPTIONS}
        if is_fitted := self._takes_estimator_as_fitted():
            check_is_fitted(estimator := self.estimator)
            for name in params:
                raise InputError(ESTIMATOR_ERRORS.say("nothing_to_fit", name=name))
        else:
            params = self._fit_params(params, sample_weight, groups)
            estimator = clone(self.estimator).fit(rows, labels, **params)
        classes = np.asarray(estimator.classes_)
        if len(classes) != 2 or not np.isin(labels, classes).all():
            raise InputError(ESTIMATOR_ERRORS.say("other_classes", classes=classes.tolist()))
        is_named = self.positive is not None or says_positive(classes.tolist())
        index = positive_index(classes, labels, self.positive) if is_named else 1
        if is_fitted:
            folds, scores = [np.arange(len(labels))], estimator_scores(estimator, rows)
        else:
            folds, scores = self._cross_fitted(rows, labels, groups, params)
        held_out = np.concatenate(folds)
        # Only arrays are kept, so that the classifier can be pickled and copied.
        self._held_out = {
            **{name: getattr(self, name) for name in ("prevalence", "confidence", "seed")},
            **{name: cost[held_out] if np.ndim(cost) else cost for name, cost in costs.items()},
            "labels": labels[held_out],
            "scores": scores[:, index],
            "positive": classes[index],
            **_design(folds, groups),
            "weights": None if sample_weight is None else sample_weight[held_out],
        }
        self._goal = GoalOptions(**GoalOptions.stated(vars(self)))
        self._is_prefit = is_fitted
        self.rule_ = self._choose().rule
        self.threshold_, self._positive_index = self.rule_.threshold, index
        self.estimator_, self.classes_ = estimator, classes
        for name in ("n_features_in_", "feature_names_in_"):
            if hasattr(estimator, name):
                setattr(self, name, getattr(estimator, name))
        return self

    def _cost(self, name: str, given: Any, labels: Array) -> Any:
        if given is not None and getattr(self, name) is not None:
            raise InputError(ESTIMATOR_ERRORS.say("cost_twice", option=name))
        cost = getattr(self, name) if given is None else given
        if not np.ndim(cost):
            return cost
        check_consistent_length(labels, cost)
        return np.asarray(cost)

    def _takes_estimator_as_fitted(self) -> bool:
        return isinstance(self.estimator, FrozenEstimator) or self.cv == "prefit"

    def _fit_params(self, params: Record, weights: Array | None, groups: Any) -> dict[str, Any]:
        if get_config()["enable_metadata_routing"]:
            routed = process_routing(self, "fit", sample_weight=weights, groups=groups, **params)
            return {name: each for name, each in routed.estimator.fit.items() if each is not None}
        if weights is None:
            return {**params}
        last, steps = self.estimator, ""
        while isinstance(last, Pipeline):
            last, steps = last.steps[-1][1], f"{steps}{last.steps[-1][0]}__"
        if has_fit_parameter(last, "sample_weight") or _passes_params_on(last):
            return {f"{steps}sample_weight": weights, **params}
        warnings.warn(
            ESTIMATOR_ERRORS.say("fit_unweighted", name=type(last).__name__), stacklevel=3
        )
        return {**params}

    def get_metadata_routing(self) -> Any:
        """Where the arguments of `fit` go, under scikit-learn's metadata routing."""
        router = MetadataRouter(owner=self).add_self_request(self)
        if self._takes_estimator_as_fitted():
            return router
        to_fit = MethodMapping().add(caller="fit", callee="fit")
        return router.add(estimator=self.estimator, method_mapping=to_fit)

    def _cross_fitted(
        self, rows: Any, labels: Array, groups: Any, params: Record
    ) -> tuple[list[Array], Array]:
        splitter = self.cv
        if isinstance(splitter, int | np.integer):
            rarest = np.unique(labels, return_counts=True)[1].min()
            if rarest < 2:
                raise InputError(ESTIMATOR_ERRORS.say("single_sample"))
            kind = StratifiedKFold if groups is None else StratifiedGroupKFold
            splitter = kind(int(min(splitter, rarest)), shuffle=True, random_state=self.seed)
        folds = list(check_cv(splitter, labels, classifier=True).split(rows, labels, groups))
        held_out = [fold[1] for fold in folds]
        times = np.bincount(np.concatenate(held_out), minlength=len(labels))
        if times.max() > max(times.min(), 1):
            raise InputError(ESTIMATOR_ERRORS.say("held_out_twice"))
        work = (
            delayed(_held_out_scores)(self.estimator, rows, labels, params, *fold) for fold in folds
        )
        return held_out, np.vstack(Parallel(self.n_jobs)(work))

    def _choose(self) -> Choice[Evaluation]:
        return choice_of(evaluate(**self._held_out), self._goal, is_refitted=not self._is_prefit)

    @property
    def choice_(self) -> Choice[Evaluation]:
        check_is_fitted(self, "rule_")
        return self._choose()

    def decision_function(self, X: Any) -> Array:  # noqa: N803
        """The score's distance from the threshold: above zero where `classes_[1]` is predicted."""
        check_is_fitted(self, "rule_")
        scores = estimator_scores(self.estimator_, X)[:, self._positive_index]
        distance = np.maximum(np.abs(scores - float(self.threshold_)), np.finfo(np.float32).tiny)
        return np.where(
            self.rule_.flags(scores, any_scale=True) == self._positive_index, distance, -distance
        )

    def predict(self, X: Any) -> Array:  # noqa: N803
        is_second = self.decision_function(X) > 0
        return self.classes_.take(is_second)

    @available_if(lambda self: hasattr(self.estimator, "predict_proba"))  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> Any:  # noqa: N803
        """The estimator's own probabilities, which the threshold does not change."""
        check_is_fitted(self, "rule_")
        return self.estimator_.predict_proba(X)

    def __sklearn_tags__(self) -> Any:
        tags, inner = super().__sklearn_tags__(), get_tags(self.estimator).input_tags
        tags.classifier_tags.multi_class = False
        tags.input_tags.sparse, tags.input_tags.allow_nan = inner.sparse, inner.allow_nan
        return tags


def _checked_labels(given: object) -> Array:
    """The messages keep the words that scikit-learn's own checks look for."""
    labels: Array = column_or_1d(given, warn=True)
    assert_all_finite(labels, input_name="y")
    if (kind := type_of_target(labels, input_name="y", raise_unknown=True)) != "binary":
        raise InputError(ESTIMATOR_ERRORS.say("not_binary", kind=kind))
    if len(np.unique(labels)) < 2:
        raise InputError(ESTIMATOR_ERRORS.say("y_one_class"))
    return labels


def _design(folds: list[Array], groups: Any) -> Record:
    """Under a repeated splitter, a row counts once however often it was held out."""
    held_out = np.concatenate(folds)
    cluster = None if groups is None else np.asarray(groups)[held_out]
    if (repeats := np.bincount(held_out).max()) == 1:
        return {"cluster": cluster}
    repeat = np.empty_like(held_out)
    repeat[np.argsort(held_out, kind="stable")] = np.arange(len(held_out)) % repeats
    fold = np.repeat(np.arange(len(folds)), list(map(len, folds)))
    return {"cluster": held_out if cluster is None else cluster, "repeat": repeat, "fold": fold}


def _passes_params_on(estimator: Any) -> bool:
    """As a search or an ensemble does, which takes weights among its other arguments."""
    return any(
        each.kind is each.VAR_KEYWORD for each in signature(estimator.fit).parameters.values()
    )


def _held_out_scores(
    estimator: Any, rows: Any, labels: Array, params: Record, fitted: Array, held: Array
) -> Array:
    params = _check_method_params(rows, params, fitted)
    model = clone(estimator).fit(_safe_indexing(rows, fitted), labels[fitted], **params)
    if len(model.classes_) != 2:
        raise InputError(ESTIMATOR_ERRORS.say("fold_one_class"))
    return estimator_scores(model, _safe_indexing(rows, held))
