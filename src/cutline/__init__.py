"""How good is a classifier, where do you cut, and will that hold on new data?

>>> import cutline
>>> ev = cutline.evaluate([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
>>> ev["roc_auc"]
0.75
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cutline.version import __version__ as __version__

if TYPE_CHECKING:
    from cutline.analyses.abstention.abstention_choice import MulticlassChoice as MulticlassChoice
    from cutline.analyses.audit.audit import Audit as Audit
    from cutline.analyses.calibration.calibration import Calibration as Calibration
    from cutline.analyses.calibration.calibration_set import CalibrationSet as CalibrationSet
    from cutline.analyses.check.check import Check as Check
    from cutline.analyses.choice.choice import Choice as Choice
    from cutline.analyses.cohorts.cohort_comparison import CohortComparison as CohortComparison
    from cutline.analyses.cohorts.heterogeneity import Heterogeneity as Heterogeneity
    from cutline.analyses.comparison.comparison import Comparison as Comparison
    from cutline.analyses.curves.sweep import Sweep as Sweep
    from cutline.analyses.evaluation.evaluation import Evaluation as Evaluation
    from cutline.analyses.evaluation.multiclass import MulticlassEvaluation as MulticlassEvaluation
    from cutline.analyses.folds.folds import Folds as Folds
    from cutline.analyses.monitor.monitoring import Monitoring as Monitoring
    from cutline.analyses.multilabel.label_choice import MultilabelChoice as MultilabelChoice
    from cutline.analyses.multilabel.multilabel import MultilabelEvaluation as MultilabelEvaluation
    from cutline.analyses.planning.study_plan import StudyPlan as StudyPlan
    from cutline.analyses.recalibration.recalibration import Recalibration as Recalibration
    from cutline.analyses.shared.finding import Finding as Finding
    from cutline.analyses.shared.table import Table as Table
    from cutline.analyses.slices.slices import Slices as Slices
    from cutline.api import check as check
    from cutline.api import compare as compare
    from cutline.api import evaluate as evaluate
    from cutline.api import metric as metric
    from cutline.audit_api import audit as audit
    from cutline.common.errors import CutlineError as CutlineError
    from cutline.common.errors import InputError as InputError
    from cutline.common.errors import LabelsNeededError as LabelsNeededError
    from cutline.common.errors import NoThresholdError as NoThresholdError
    from cutline.common.errors import ScoreShiftWarning as ScoreShiftWarning
    from cutline.common.language_setting import set_language as set_language
    from cutline.common.parallel import set_threads as set_threads
    from cutline.counts_api import from_counts as from_counts
    from cutline.monitor_api import monitor as monitor
    from cutline.plan_api import plan as plan
    from cutline.ranking.confusion import Confusion as Confusion
    from cutline.rules.rule import Rule as Rule
    from cutline.training.accumulator import Accumulator as Accumulator
    from cutline.training.boosting_metrics import lightgbm_metric as lightgbm_metric
    from cutline.training.boosting_metrics import xgboost_metric as xgboost_metric
    from cutline.training.classifier import ThresholdClassifier as ThresholdClassifier
    from cutline.training.model import Model as Model
    from cutline.training.profile import Profile as Profile
    from cutline.training.profile import describe as describe
    from cutline.training.run import train as train
    from cutline.training.scoring import Scorer as Scorer
    from cutline.training.scoring import scorer as scorer
    from cutline.training.training import Training as Training
    from cutline.uncertainty.estimate import Estimate as Estimate

# Each name is imported on first use, so that `cutline --help` loads no numerical library.
_HOMES = {
    "Accumulator": "training.accumulator",
    "Audit": "analyses.audit.audit",
    "Calibration": "analyses.calibration.calibration",
    "CalibrationSet": "analyses.calibration.calibration_set",
    "Check": "analyses.check.check",
    "Choice": "analyses.choice.choice",
    "CohortComparison": "analyses.cohorts.cohort_comparison",
    "Comparison": "analyses.comparison.comparison",
    "Confusion": "ranking.confusion",
    "CutlineError": "common.errors",
    "Estimate": "uncertainty.estimate",
    "Evaluation": "analyses.evaluation.evaluation",
    "Finding": "analyses.shared.finding",
    "Folds": "analyses.folds.folds",
    "Heterogeneity": "analyses.cohorts.heterogeneity",
    "InputError": "common.errors",
    "LabelsNeededError": "common.errors",
    "Model": "training.model",
    "Monitoring": "analyses.monitor.monitoring",
    "MulticlassChoice": "analyses.abstention.abstention_choice",
    "MulticlassEvaluation": "analyses.evaluation.multiclass",
    "MultilabelChoice": "analyses.multilabel.label_choice",
    "MultilabelEvaluation": "analyses.multilabel.multilabel",
    "NoThresholdError": "common.errors",
    "Profile": "training.profile",
    "Recalibration": "analyses.recalibration.recalibration",
    "Rule": "rules.rule",
    "ScoreShiftWarning": "common.errors",
    "Scorer": "training.scoring",
    "Slices": "analyses.slices.slices",
    "StudyPlan": "analyses.planning.study_plan",
    "Sweep": "analyses.curves.sweep",
    "Table": "analyses.shared.table",
    "ThresholdClassifier": "training.classifier",
    "Training": "training.training",
    "audit": "audit_api",
    "check": "api",
    "compare": "api",
    "describe": "training.profile",
    "evaluate": "api",
    "from_counts": "counts_api",
    "lightgbm_metric": "training.boosting_metrics",
    "metric": "api",
    "monitor": "monitor_api",
    "plan": "plan_api",
    "scorer": "training.scoring",
    "set_language": "common.language_setting",
    "set_threads": "common.parallel",
    "train": "training.run",
    "xgboost_metric": "training.boosting_metrics",
}

if not TYPE_CHECKING:
    __all__ = [*_HOMES]

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'cutline' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"cutline.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return [*_HOMES, "__version__"]
