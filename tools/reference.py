"""Write what follows from the definitions, in the docs and in signatures: `make reference`."""

import re
from pathlib import Path

from cutline.analyses.calibration.calibration_finding_phrases import CALIBRATION_FINDINGS
from cutline.analyses.cohorts.cohort_finding_phrases import COHORT_FINDINGS
from cutline.analyses.evaluation.multiclass_phrases import MULTICLASS
from cutline.analyses.metric_list.metric_list import MetricList
from cutline.analyses.monitor.monitor_finding_phrases import MONITOR_FINDINGS
from cutline.analyses.monitor.showing.alarm_phrases import ALARMS
from cutline.analyses.multilabel.multilabel_phrases import MULTILABEL
from cutline.analyses.shared.finding_phrases import FINDING
from cutline.training.training_findings_phrases import TRAINING_FINDINGS
from tools import api_entries, signatures
from tools.api_entries import table

DOCS = Path(__file__).parents[1] / "docs"
NOTICE = "<!-- Written by `make reference`. Edit the definitions, not this page. -->"
BELOW = "<!-- From here on, written by `make reference` from the declarations and docstrings. -->"

METRICS = """# Metrics

Names and aliases work wherever a metric is named, in any letter case. `cutline metrics` prints
this list. `ev["tp"]`, `"fp"`, `"fn"` and `"tn"` give the counts. Every Korean name that
Cutline prints works too, with or without its spaces, as do the usual synonyms: `재현율`, `민감도`,
`매크로 F1`, `재현율@정밀도=0.9`. `매크로 평균 정밀도` is `precision_macro`.

{table}

- **Any F-beta** is named by its beta: `f3`, `f0.25`.
- **A partial AUC** takes a range: `partial_auc(max_fpr=0.2)`, `partial_auc(specificity=0.8..0.9)` or
  `partial_auc_standardized(sensitivity=0.9..1)`. The standardised form is McClish's, and falls below
  0.5 where the curve is under the diagonal.
- **At an operating point:** `recall@precision=0.9`, `sensitivity@specificity=90%` or
  `precision@flag_rate=0.02` is the best value of the first metric among the thresholds that meet the
  second, with no interpolation. Any two threshold metrics that pull apart can be paired, except `cost`.
  The level is a floor
  where higher is better and a ceiling where lower is. A `flag_rate` is a ceiling, except under a metric
  such as precision that gains from flagging less. Where no threshold meets the level, the value is that
  of the end which comes nearest: flagging nothing for a precision, and everything for an `npv`. The
  interval includes the threshold's own noise. In `check`, write `recall@precision=0.9 >= 0.5`. Like the
  AUC, it is the same at every threshold, so `choose` and `sweep` refuse it. It is for two classes.
- **`cost`** exists once a cost is given. **`ks`** is two-sided.
- **`break_even`** (precision meets recall) and **`top_left`** (nearest the ROC curve's corner) are
  goals for `choose`, not metrics.

## More than two classes

| Name | Meaning |
| --- | --- |
| `accuracy`, `error_rate`, `mcc`, `kappa` | Of the whole confusion matrix. |
| `balanced_accuracy` | The mean recall of the classes that occur. |
| `kappa_linear`, `kappa_quadratic` | Need the classes' order: numbers, score columns, or `classes`. |
| `NAME_macro`, `NAME_micro`, `NAME_weighted` | Any metric above, each class against the rest. Metrics of scores have no micro average. |
| `roc_auc_ovo` | Hand and Till's mean over pairs of classes. |
| `top_K_accuracy` | The true class is among the K highest scores. The earlier column wins a tie. |
| `log_loss`, `brier` | Need rows that sum to 1. The Brier score sums over classes, so it runs from 0 to 2. |
"""

FINDINGS = """# Findings

A finding is a caution about a result. Its `code` is stable; its wording may improve. Each has a
`message`, a `next_step` and the `values` in the message. An evaluation lists the worst first.

- `few_positives` and `few_negatives` mean under 30 rows, and `few_clusters` and `few_periods` under 20.
- `average_precision_runs_high` needs a negative that outweighs three positives, and a fall of 0.05.
- `class_mostly_missed` and `class_mostly_wrong` need a one-sided upper bound on a class's recall or
  precision to be under one half, with the risk shared among both figures of all classes.
- `dropped_rows_differ` is explained under [dropped rows](concepts.md#dropped-rows).
- `miscalibrated` needs both clear evidence (3.3 standard errors) and an error that matters: 0.2 in
  the intercept, or a slope outside 0.82 to 1.22.
- `slice_worse` is explained under [slices](concepts.md#slices).
{sections}"""

TOPICS = {
    "Evaluations": FINDING,
    "More than two classes": MULTICLASS,
    "Several labels a row": MULTILABEL,
    "Calibration and recalibration": CALIBRATION_FINDINGS,
    "Cohorts and sites": COHORT_FINDINGS,
    "Alarms of a monitor": ALARMS,
    "Cautions of a monitor": MONITOR_FINDINGS,
    "Tables and training": TRAINING_FINDINGS,
}


def metrics_page():
    rows = [
        [
            f"`{row['name']}`",
            ", ".join(f"`{alias}`" for alias in row["aliases"]),
            row["needs"],
            row["better"],
            "{:.3g} to {:.3g}".format(*row["range"]),
            row["meaning"],
        ]
        for row in MetricList()._record()["metrics"]
    ]
    return METRICS.format(
        table=table(["Name", "Aliases", "Needs", "Better", "Range", "Meaning"], rows)
    )


def findings_page():
    sections = ""
    for title, phrases in TOPICS.items():
        english = {
            key: re.sub(r"\{(\w+)[^}]*\}", r"*\1*", each[0]) for key, each in phrases.items()
        }
        rows = [
            [f"`{key}`", english[key], english[f"{key}.next"]]
            for key in english
            if f"{key}.next" in english
        ]
        sections += f"\n## {title}\n\n{table(['Code', 'Message', 'Next step'], rows)}\n"
    return FINDINGS.format(sections=sections)


def files():
    """Each file's text as it should be."""
    manual = (DOCS / "reference.md").read_text(encoding="utf-8").partition(BELOW)[0]
    return signatures.sources() | {
        DOCS / "metrics.md": f"{NOTICE}\n{metrics_page()}",
        DOCS / "findings.md": f"{NOTICE}\n{findings_page()}",
        DOCS / "reference.md": f"{manual}{BELOW}\n\n{api_entries.entries()}",
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")
