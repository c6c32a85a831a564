"""How good is a classifier, where do you cut, and will that hold on new data?

>>> import cutline
>>> ev = cutline.evaluate([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
>>> ev["roc_auc"]
0.75
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cutline.version import __version__ as __version__

if TYPE_CHECKING:
    from cutline.analyses.findings import Finding as Finding
    from cutline.core.confusion import Confusion as Confusion
    from cutline.core.errors import CutlineError as CutlineError
    from cutline.core.errors import InputError as InputError
    from cutline.core.errors import NoThresholdError as NoThresholdError
    from cutline.core.parallel import set_threads as set_threads
    from cutline.results.api import compare as compare
    from cutline.results.api import evaluate as evaluate
    from cutline.results.calibration import Calibration as Calibration
    from cutline.results.check import Check as Check
    from cutline.results.check import check as check
    from cutline.results.choice import Choice as Choice
    from cutline.results.comparison import Comparison as Comparison
    from cutline.results.evaluation import Evaluation as Evaluation
    from cutline.results.multiclass import MulticlassEvaluation as MulticlassEvaluation
    from cutline.results.number import metric as metric
    from cutline.results.rule import Rule as Rule
    from cutline.training.api import train as train
    from cutline.training.classifier import ThresholdClassifier as ThresholdClassifier
    from cutline.training.model import Model as Model
    from cutline.training.profile import Profile as Profile
    from cutline.training.profile import describe as describe
    from cutline.training.result import Training as Training
    from cutline.training.scoring import scorer as scorer
    from cutline.uncertainty.estimate import Estimate as Estimate

# Each name is imported on first use, so that `cutline --help` loads no numerical library.
_HOMES = {
    "Calibration": "results.calibration",
    "Check": "results.check",
    "Choice": "results.choice",
    "Comparison": "results.comparison",
    "Confusion": "core.confusion",
    "CutlineError": "core.errors",
    "Estimate": "uncertainty.estimate",
    "Evaluation": "results.evaluation",
    "Finding": "analyses.findings",
    "InputError": "core.errors",
    "Model": "training.model",
    "MulticlassEvaluation": "results.multiclass",
    "NoThresholdError": "core.errors",
    "Profile": "training.profile",
    "Rule": "results.rule",
    "ThresholdClassifier": "training.classifier",
    "Training": "training.result",
    "check": "results.check",
    "compare": "results.api",
    "describe": "training.profile",
    "evaluate": "results.api",
    "metric": "results.number",
    "scorer": "training.scoring",
    "set_threads": "core.parallel",
    "train": "training.api",
}

if not TYPE_CHECKING:
    __all__ = [*_HOMES]

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'cutline' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"cutline.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return [*_HOMES, "__version__"]
