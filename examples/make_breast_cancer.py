"""Make breast_cancer.csv: out-of-fold probabilities of malignancy from two small models.

The table is the Wisconsin Diagnostic Breast Cancer data that scikit-learn ships (Wolberg,
Mangasarian and Street, 1995; UCI Machine Learning Repository; CC BY 4.0). The models see only a
few of its 30 measurements, so that there is a real trade-off to look at.
"""

from pathlib import Path

import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

MODELS = {
    "score": ["mean radius", "mean texture"],
    "radius_only": ["mean radius"],
}


def predictions() -> pd.DataFrame:
    data = load_breast_cancer(as_frame=True)
    is_malignant = data.target == list(data.target_names).index("malignant")
    model = make_pipeline(StandardScaler(), LogisticRegression())
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    table = pd.DataFrame({"diagnosis": data.target_names[data.target]})
    for name, columns in MODELS.items():
        table[name] = cross_val_predict(
            model, data.data[columns], is_malignant, cv=folds, method="predict_proba"
        )[:, 1].round(6)
    return table.assign(texture=data.data["mean texture"])


if __name__ == "__main__":
    predictions().to_csv(Path(__file__).with_name("breast_cancer.csv"), index=False)
