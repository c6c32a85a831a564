"""What `train` returns, and the folder that it writes."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from cutline.analyses.check.gate import PASSED
from cutline.analyses.choice.choice import Choice
from cutline.analyses.evaluation.evaluation import Evaluation
from cutline.analyses.evaluation.multiclass import MulticlassEvaluation
from cutline.analyses.report.content import ReportContent
from cutline.analyses.report.illustrated import Illustrated
from cutline.analyses.shared.finding import Finding
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.shared.scorecard_set import ScorecardSet
from cutline.analyses.shared.table import Table
from cutline.api import check
from cutline.common.errors import InputError
from cutline.common.lazy import lazy
from cutline.common.types import PathLike, Record
from cutline.data.grouping import Grouping
from cutline.data.option_values import flag
from cutline.render.blocks import Block
from cutline.rules.requirements import parse_requirements
from cutline.rules.rule import Rule
from cutline.text.language import Language
from cutline.training import folder as files
from cutline.training.encoded import PARTS, Encoder
from cutline.training.model import Model
from cutline.training.predictions import write_table
from cutline.training.profile import Profile
from cutline.training.storage import is_storable, write_model
from cutline.training.train_option_error_phrases import OPTION_ERRORS
from cutline.training.training_methods import Methods
from cutline.training.training_phrases import TRAINING
from cutline.training.training_table import training_table
from cutline.training.training_view import requirements_text, training_blocks

if TYPE_CHECKING:
    import pandas as pd

_TABLE_THRESHOLDS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


@dataclass(frozen=True, eq=False, repr=False)
class Training(Illustrated):
    """Made by `cutline.train`.

    `test` evaluates the untouched rows, which the plots and the report show. `profile`,
    `leaderboard`, `importance`, `out_of_fold` and `choice` come from the training rows.
    `model` scores raw rows, and `estimator` is the scikit-learn object behind it.
    `class_counts` has each class's training rows, those after any resampling, and test rows.
    """

    model: Model
    estimator: Any
    profile: Profile
    importance: Table
    class_counts: Table
    out_of_fold: Evaluation | MulticlassEvaluation
    choice: Choice[Evaluation] | None
    test: Evaluation | MulticlassEvaluation
    test_predictions: Table
    out_of_fold_predictions: Table
    findings: tuple[Finding, ...]
    _leaderboard: Sequence[Record]
    _method: Record
    _encoder: Encoder

    @property
    def threshold(self) -> float | None:
        return self.model.threshold

    @property
    def rule(self) -> Rule | None:
        return self.model.rule

    @lazy
    def leaderboard(self) -> Table:
        """Out-of-fold figures of the models, best first, and then of the baselines."""
        rows = [
            {"model": entry["name"]} | {n: each["value"] for n, each in entry["metrics"].items()}
            for entry in self._leaderboard
        ]
        strongest = next(entry["column"] for entry in self._leaderboard if "column" in entry)
        return training_table(rows, strongest)

    @lazy
    def requirements_held(self) -> bool | None:
        """Whether the test rows' figures meet every requirement. None if there is none."""
        return all(each["met"] for each in self._requirements) if self._requirements else None

    @lazy
    def _requirements(self) -> list[dict[str, Any]]:
        """Each one's test figure, whether that meets it, and its status allowing for luck."""
        if not (self.choice and self.choice.requirements):
            return []
        plain, bounded = (
            check(self.test, self.choice.requirements, guarantee=each)._checks
            for each in (False, True)
        )
        asked = parse_requirements(self.choice.requirements)
        return [
            {key: each[key] for key in ("requirement", "value", "status")}
            | {"metric": requirement.metric.name, "met": by_value["status"] == PASSED}
            for requirement, by_value, each in zip(asked, plain, bounded, strict=True)
        ]

    def encoded(
        self, part: Literal["training", "resampled", "test"] = "training"
    ) -> "pd.DataFrame":
        """The numbers that the final model saw, with named columns and then the target.

        The index counts the table's rows from 1, except among resampled rows.
        """
        if part not in PARTS:
            raise InputError(OPTION_ERRORS.say("unknown_part", parts=map(repr, PARTS), part=part))
        if part not in self._encoder.parts:
            raise InputError(OPTION_ERRORS.say("not_resampled", option=flag("resample")))
        table = self._encoder.table(part)
        frame = table.to_frame()
        return frame if part == "resampled" else frame.set_index(table.columns[0])

    def _record(self, lang: str = "en") -> dict[str, Any]:
        sweep = None
        if self.threshold is not None and isinstance(self.out_of_fold, Evaluation):
            sweep = self.out_of_fold.sweep(sorted({*_TABLE_THRESHOLDS, self.threshold})).rows()
        return {
            "model": self.model.name,
            "threshold": self.threshold,
            "target": self.model.target,
            "classes": list(self.model.classes),
            "method": deepcopy(self._method),
            "class_counts": self.class_counts.rows(),
            "leaderboard": deepcopy(self._leaderboard),
            "importance": self.importance.rows(),
            "choice": self.choice._record(lang) if self.choice else None,
            "thresholds": sweep,
            "test": self.test._record(lang),
            "requirements": deepcopy(self._requirements),
            "requirements_held": self.requirements_held,
            "profile": self.profile._record(lang),
            "findings": [each.to_dict(lang) for each in self.findings],
        }

    def _has_clinical_form(self) -> bool:
        return False

    def _blocks(self, lang: str = "en") -> list[Block]:
        return training_blocks(self._record(lang), lang)

    def to_frame(self) -> "pd.DataFrame":
        """The leaderboard."""
        return self.leaderboard.to_frame().set_index("model")

    def _models(self) -> tuple[ScorecardSet[Scorecard], Grouping | None]:
        return self.test._models()

    def _report_content(self, lang: str) -> ReportContent:
        from cutline.training.training_report import report_sections

        record, of_test = self._record(lang), self.test._report_content(lang)
        methods, line = Methods(record, lang), of_test.pass_line
        return of_test._replace(
            title=TRAINING.say("report_title", lang, **record),
            findings=[*record["findings"], *of_test.findings],  # a leak belongs at the top
            pass_line=line and line._replace(as_reported=requirements_text(record, lang)),
            evidence=[*report_sections(record, lang), *of_test.evidence],
            about_data=methods.about_data(),
            how_set=methods.how_set(),
            inputs=self.model.inputs,
        )

    def save(self, path: PathLike, *, lang: Language | None = None, encoded: bool = False) -> Path:
        """Write the model, rule, predictions and report to a folder, and return its path.

        An earlier run there is replaced only once everything is written. Other files are kept.
        `encoded` adds the tables of `Training.encoded`, which hold the rows' own values.
        """
        with files.run_folder(path, self.model.inputs) as draft:
            if is_storable(self.model):
                write_model(self.model, draft)
            elif self.rule:
                self.rule.save(draft / files.RULE_FILE)
            write_table(self.test_predictions, draft / files.TEST_FILE)
            write_table(self.out_of_fold_predictions, draft / files.OUT_OF_FOLD_FILE)
            for part in self._encoder.parts if encoded else ():
                write_table(self._encoder.table(part), draft / files.ENCODED_FILES[part])
            files.write_json(draft / files.RECORD_FILE, self.to_dict(lang))
            self.report(draft / files.REPORT_FILE, lang=lang)
        return Path(path)
