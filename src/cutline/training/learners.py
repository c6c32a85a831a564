"""Fitting scikit-learn's estimators, and turning the built-in ones into plain arrays."""

import math
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from sklearn.base import clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.utils.validation import has_fit_parameter

from cutline.common.errors import CutlineError, InputError, unknown_name
from cutline.common.types import Array
from cutline.data.option_values import as_names, flag
from cutline.training.boosting import as_trees, boosted
from cutline.training.margins import class_margins
from cutline.training.predictors import Linear, Neighbours, Predictor, from_margins
from cutline.training.train_option_error_phrases import OPTION_ERRORS
from cutline.training.train_options import WEIGHT_FLAG, TrainOptions
from cutline.training.training_set import TrainingSet, TreeSize

MOST_NEIGHBOURS = 5_000  # rows that knn keeps, so that its time grows only as the rows to score do
BASELINES = MAJORITY, ONE_COLUMN = "majority", "one_column"
_VERIFIED_ROWS = 1_000
_MANY_COLUMNS, _ROWS_FOR_A_COLUMN = 50, 10  # ten rows a column is the usual rule for a plain fit


class Fit(NamedTuple):
    """A fitted estimator, and the predictor that scores rows in its place."""

    predictor: Predictor
    estimator: Any
    converged: bool = True
    size: TreeSize | None = None  # of boosting, with the trials that it rests on
    trials: tuple[TreeSize, ...] = ()


Learner: TypeAlias = Callable[[TrainingSet], Fit]


@dataclass(frozen=True)
class UserEstimator:
    """A user's estimator, which is used as it is and never stored."""

    estimator: Any

    @property
    def gives_margins(self) -> bool:
        return not hasattr(self.estimator, "predict_proba")

    def probabilities(self, matrix: Array) -> Array:
        if not self.gives_margins:
            return np.asarray(self.estimator.predict_proba(matrix), float)
        return from_margins(class_margins(self.estimator, matrix).reshape(len(matrix), -1))


def needs_calibration(predictor: Predictor) -> bool:
    """Whether it gives margins or shares of a vote, neither of which is a probability."""
    gives_margins = isinstance(predictor, UserEstimator) and predictor.gives_margins
    return gives_margins or isinstance(predictor, Neighbours)


def _linear(estimator: Any) -> Fit:
    return Fit(Linear(np.ascontiguousarray(estimator.coef_), estimator.intercept_), estimator)


def _logistic(training_set: TrainingSet) -> Fit:
    return _linear(training_set.fitted(LogisticRegression(max_iter=1000)))


def _lasso(training_set: TrainingSet) -> Fit:
    """Logistic regression with an L1 penalty of the order sqrt(log(columns) / rows).

    That rate needs no tuning (Bickel, Ritov and Tsybakov, 2009). Half of the labels' spread is
    about the least multiple of it that keeps most columns of noise out.
    """
    rows, columns = training_set.matrix.shape
    spread = math.sqrt((1 - np.sum((np.bincount(training_set.labels) / rows) ** 2)) / 2)
    penalty = spread / 2 * math.sqrt(math.log(max(columns, 2)) / training_set.real_rows)
    settings = {"l1_ratio": 1, "solver": "saga", "tol": 1e-3, "random_state": training_set.seed}
    return _linear(
        training_set.fitted(LogisticRegression(C=1 / (rows * penalty), max_iter=1000, **settings))
    )


def _lda(training_set: TrainingSet) -> Fit:
    matrix, labels, class_weights, *_ = training_set
    mass = np.bincount(labels) * (1 if class_weights is None else class_weights)
    # One-hot columns make the covariance singular, which a little shrinkage mends.
    is_tall = matrix.shape[1] < max(len(matrix), 1000)
    solver = {"solver": "lsqr", "shrinkage": 0.01} if is_tall else {}
    estimator = LinearDiscriminantAnalysis(priors=mass / mass.sum(), **solver)
    return _linear(estimator.fit(matrix, labels))


def _knn(training_set: TrainingSet) -> Fit:
    matrix, labels, class_weights, all_rows, seed, *_ = training_set
    counts, random = np.bincount(labels), np.random.default_rng(seed)
    # The largest classes give up rows first, and their votes then count for more.
    quotas = np.arange(1, MOST_NEIGHBOURS + 1)
    fits = np.minimum(counts, quotas[:, None]).sum(1) <= MOST_NEIGHBOURS
    sizes = np.minimum(counts, quotas[fits][-1])
    kept = np.concatenate(
        [random.choice(np.flatnonzero(labels == c), n, replace=False) for c, n in enumerate(sizes)]
    )
    k = max(1, min(round(math.sqrt(all_rows)), 50, len(kept) // 4))
    weights = counts / sizes * (1 if class_weights is None else class_weights)
    points = matrix[kept]
    estimator = KNeighborsClassifier(k, algorithm="brute").fit(points, labels[kept])
    return Fit(Neighbours(points, sizes, weights, np.array(k)), estimator)


def _boosting(training_set: TrainingSet) -> Fit:
    estimator, size, trials = boosted(training_set)
    return Fit(as_trees(estimator), estimator, size=size, trials=trials)


def _user_estimator(template: Any, training_set: TrainingSet) -> Fit:
    """Fit a clone, with the seed in any `random_state` that is not set."""
    estimator = clone(template)
    unseeded = [n for n, v in estimator.get_params().items() if "random_state" in n and v is None]
    estimator.set_params(**dict.fromkeys(unseeded, training_set.seed))
    return Fit(UserEstimator(training_set.fitted(estimator)), estimator)


BUILT_IN: dict[str, Learner] = {
    "logistic": _logistic,
    "lasso": _lasso,
    "lda": _lda,
    "knn": _knn,
    "boosting": _boosting,
}
_DEFAULT = ("logistic", "lda", "boosting")  # knn would put training rows in the saved model
_UNWEIGHTED = ("lda", "knn")  # they can weigh classes, but not rows


def find_learners(settings: TrainOptions) -> dict[str, Learner]:
    """The learners for `model=`: names, estimators, a list of either, or a mapping to either."""
    unfit = () if settings.weights is None else _UNWEIGHTED
    given = settings.model
    given = [name for name in _DEFAULT if name not in unfit] if given is None else given
    items = as_names(given) if isinstance(given, str | list | tuple) else [given]
    named = given.items() if isinstance(given, Mapping) else [(None, each) for each in items]
    learners: dict[str, Learner] = {}
    for title, model in named:
        if isinstance(model, str):
            if model not in BUILT_IN:
                raise unknown_name("model", model, BUILT_IN)
            if model in unfit:
                raise InputError(
                    OPTION_ERRORS.say("no_row_weights", name=model, option=WEIGHT_FLAG)
                )
            name, learner = str(title or model), BUILT_IN[model]
        else:
            name, learner = str(title or type(model).__name__), partial(_user_estimator, model)
            _check_estimator(model, name, settings)
        if name in (*learners, *BASELINES):
            raise InputError(OPTION_ERRORS.say("same_model_name", name=name))
        learners[name] = learner
    if not learners:
        raise InputError(OPTION_ERRORS.say("no_models", option=flag("model")))
    return learners


def for_wide_table(settings: TrainOptions, rows: int, columns: int) -> dict[str, Learner]:
    """What joins the default learners where most columns may be noise."""
    is_wide = columns >= _MANY_COLUMNS and rows < _ROWS_FOR_A_COLUMN * columns
    return {"lasso": _lasso} if settings.model is None and is_wide else {}


def _check_estimator(model: object, name: str, settings: TrainOptions) -> None:
    has_scores = hasattr(model, "predict_proba") or hasattr(model, "decision_function")
    if isinstance(model, type) or not (has_scores and hasattr(model, "get_params")):
        raise InputError(OPTION_ERRORS.say("not_a_model", names=BUILT_IN, model=model))
    if has_fit_parameter(model, "sample_weight"):
        return
    if settings.weights is not None:
        raise InputError(OPTION_ERRORS.say("no_row_weights", name=name, option=WEIGHT_FLAG))
    if settings.class_weight:
        raise InputError(OPTION_ERRORS.say("no_class_weights", name=name))


def learn(learner: Learner, training_set: TrainingSet) -> Fit:
    """Fit, and note a failure to converge in place of warning of it once for each fold."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        fit = learner(training_set)
    others = [each for each in caught if not issubclass(each.category, ConvergenceWarning)]
    if isinstance(fit.predictor, UserEstimator):
        for each in others:
            warnings.warn_explicit(each.message, each.category, each.filename, each.lineno)
    return fit._replace(converged=len(others) == len(caught))


def verify(fit: Fit, matrix: Array) -> None:
    """Stop unless the plain arrays score these rows as the fitted estimator does."""
    if isinstance(fit.predictor, UserEstimator):
        return
    predictor, expected = fit.predictor, fit.estimator.predict_proba
    matrix = matrix[:: len(matrix) // _VERIFIED_ROWS + 1]
    if isinstance(predictor, Neighbours):
        votes = predictor.votes(matrix)
        # scikit-learn takes any k of the rows that tie, so it may find fewer but never more.
        is_same = (expected(matrix) * predictor.k <= votes + 1e-6).all()
    else:
        is_same = np.allclose(predictor.probabilities(matrix), expected(matrix), rtol=0, atol=1e-7)
    if not is_same:
        raise CutlineError(
            OPTION_ERRORS.say("stored_form_differs", name=type(fit.estimator).__name__)
        )
