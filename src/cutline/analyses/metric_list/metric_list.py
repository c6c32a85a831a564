"""The list of metrics, made from their definitions."""

import math
from typing import Any

from cutline.analyses.metric_list.metric_list_phrases import METRIC_LIST
from cutline.metrics.catalogue import NAMED
from cutline.metrics.definition import CountMetric, CurveMetric
from cutline.render.blocks import Block, Grid, Text
from cutline.render.result import Result
from cutline.text.names import column_label, metric_label, metric_meaning

_BETTER = {1: "higher", -1: "lower", 0: "neither"}


def _range(bounds: list[float], lang: str) -> str:
    low, high = bounds
    if math.isfinite(high):
        return f"{low:.3g}..{high:.3g}"
    return METRIC_LIST.say("from" if math.isfinite(low) else "any", lang, low=f"{low:.3g}")


class MetricList(Result):
    def _record(self, lang: str = "en") -> dict[str, Any]:
        rows = [
            {
                "name": metric.name,
                "aliases": list(metric.aliases),
                "label": metric_label(metric.name, lang),
                "needs": "threshold"
                if isinstance(metric, CountMetric)
                else "scores"
                if isinstance(metric, CurveMetric)
                else "probabilities",
                "better": _BETTER[metric.better],
                "range": list(metric.bounds),
                "meaning": metric_meaning(metric.name, lang),
            }
            for metric in NAMED
        ]
        return {"metrics": rows}

    def _has_clinical_form(self) -> bool:
        return False

    def _blocks(self, lang: str = "en") -> list[Block]:
        rows = [
            [
                ", ".join(
                    [
                        *[column_label(row["name"], lang)] * (lang != "en"),
                        row["name"],
                        *row["aliases"],
                    ]
                ),
                METRIC_LIST.say(f"{row['better']}", lang),
                _range(row["range"], lang),
                row["meaning"],
            ]
            for row in self._record(lang)["metrics"]
        ]
        header = [
            METRIC_LIST.say(f"{key}", lang) for key in ("names", "better", "range", "meaning")
        ]
        return [Grid(header, rows, "llll"), Text(METRIC_LIST.say("more", lang), "quiet")]
