import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_blobs
from sklearn.frozen import FrozenEstimator
from sklearn.metrics import top_k_accuracy_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import cutline

WRAPPERS = [
    lambda svc: svc,
    lambda svc: make_pipeline(StandardScaler(), svc),
    lambda svc: GridSearchCV(make_pipeline(svc), {"svc__C": [1]}, cv=2),
]


@pytest.mark.parametrize("classes", [3, 4])
@pytest.mark.parametrize("wrap", WRAPPERS)
def test_margins_by_pairs_score_as_those_by_class(wrap, classes):
    rows, labels = make_blobs(200, centers=classes, cluster_std=2, random_state=1)
    by_pairs, by_class = (wrap(SVC(decision_function_shape=each)) for each in ("ovo", "ovr"))
    table = pd.DataFrame(rows, columns=["a", "b"]).assign(y=labels)
    found, expected = (cutline.train(table, "y", model=m, folds=2) for m in (by_pairs, by_class))
    np.testing.assert_allclose(found.model.scores(table), expected.model.scores(table))

    top_2 = top_k_accuracy_score(labels, by_class.fit(rows, labels).decision_function(rows))
    for fitted in (by_pairs.fit(rows, labels), FrozenEstimator(by_pairs)):
        assert cutline.scorer("top_2_accuracy")(fitted, rows, labels) == pytest.approx(top_2)
