"""What `train` returns, and the folder that it writes."""

from collections.abc import Sequence
from copy import copy, deepcopy
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cutline.analyses.check.check import check
from cutline.analyses.choice.choice import Choice
from cutline.analyses.evaluation.binary_findings import Finding
from cutline.analyses.shared.table import Table
from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.data.writers.safe_files import PathLike
from cutline.render.blocks import Block
from cutline.render.result import Result, check_language
from cutline.text.phrases import say
from cutline.training import folder as files
from cutline.training.model import Model
from cutline.training.predictions import Predictions
from cutline.training.profile import Profile
from cutline.training.storage import is_storable, write_model
from cutline.training.training_view import training_blocks

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_TABLE_THRESHOLDS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


class Training(Result):
    """Made by `cutline.train`.

    `test` evaluates the untouched rows. Everything else comes from the training rows: `profile`,
    `leaderboard`, `importance`, `out_of_fold` (an evaluation) and `choice` (of the threshold).
    `model` scores raw rows, and `estimator` is the scikit-learn object behind it.
    """

    def __init__(
        self,
        *,
        model: Model,
        estimator: Any,
        profile: Profile,
        leaderboard: list[dict[str, Any]],
        importance: list[dict[str, Any]],
        out_of_fold: Any,
        choice: Choice | None,
        test: Any,
        predictions: tuple[Predictions, Predictions],
        method: dict[str, Any],
        findings: Sequence[Finding],
    ) -> None:
        self.model, self.estimator, self.profile = model, estimator, profile
        self.out_of_fold, self.choice, self.test = out_of_fold, choice, test
        self.test_predictions, self.out_of_fold_predictions = predictions
        self.threshold, self.rule = model.threshold, model.rule
        self.importance, self.findings = Table.of_rows(importance), tuple(findings)
        self._leaderboard, self._method = leaderboard, method

    @lazy
    def leaderboard(self) -> Table:
        """Out-of-fold figures of the models, best first, and then of the baselines."""
        return Table.of_rows(
            [
                {"model": entry["name"]}
                | {n: each["value"] for n, each in entry["metrics"].items()}
                for entry in self._leaderboard
            ]
        )

    @lazy
    def requirements_held(self) -> bool | None:
        """Whether the test rows meet every requirement. None if there is none."""
        if not (self.choice and self.choice.requirements):
            return None
        return check(self.test, self.choice.requirements, guarantee=False).passed

    def record(self, lang: str = "en") -> dict[str, Any]:
        sweep = None
        if self.threshold is not None:
            sweep = self.out_of_fold.sweep(sorted({*_TABLE_THRESHOLDS, self.threshold})).rows()
        return {
            "model": self.model.name,
            "threshold": self.threshold,
            "target": self.model.target,
            "classes": list(self.model.classes),
            "method": dict(self._method),
            "leaderboard": deepcopy(self._leaderboard),
            "importance": self.importance.rows(),
            "choice": self.choice.record(lang) if self.choice else None,
            "thresholds": sweep,
            "test": self.test.record(lang),
            "requirements_held": self.requirements_held,
            "profile": self.profile.record(lang),
            "findings": [each.record(lang) for each in self.findings],
        }

    def blocks(self, lang: str = "en") -> list[Block]:
        return training_blocks(self.record(lang), lang)

    def to_frame(self) -> "pd.DataFrame":
        """The leaderboard."""
        return self.leaderboard.to_frame().set_index("model")

    def plot(self, kind: str, ax: "Axes | None" = None, **options: Any) -> "Axes":
        """Draw the test rows' evaluation. See docs/plots.md for the kinds."""
        axes: Axes = self.test.plot(kind, ax, **options)
        return axes

    def report(self, path: PathLike, *, lang: str = "en") -> Path:
        """Write one HTML file that works offline, and return its path."""
        from cutline.analyses.report.reporting import write_report
        from cutline.training.training_report import report_sections

        for each in self.model.inputs:
            if Path(path).exists() and Path(each).exists() and Path(path).samefile(each):
                raise InputError(
                    f"{path} is an input, and is never overwritten. Choose another name."
                )
        record = self.record(check_language(lang))
        title = say("training.report_title", lang, **record)
        # The page opens with its subject's findings, and a leak belongs there.
        subject = copy(self.test)
        vars(subject)["findings"] = (*self.findings, *self.test.findings)
        return write_report(
            subject, path, lang, title=title, sections=report_sections(record, lang)
        )

    def save(self, path: PathLike, *, lang: str = "en") -> Path:
        """Write the model, rule, predictions and report to a folder, and return its path.

        An earlier run there is replaced only once everything is written. Other files are kept.
        """
        with files.run_folder(path, self.model.inputs) as draft:
            if is_storable(self.model):
                write_model(self.model, draft)
            elif self.rule:
                self.rule.save(draft / files.RULE)
            self.test_predictions.write(draft / files.TEST)
            self.out_of_fold_predictions.write(draft / files.OUT_OF_FOLD)
            files.write_json(draft / files.RECORD, self.to_dict(lang))
            self.report(draft / files.REPORT, lang=lang)
        return Path(path)
