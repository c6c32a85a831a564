"""What each kind of result puts on the page, and in which order."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from cutline.analyses.calibration.calibration_view import calibration_blocks
from cutline.analyses.choice.choice_view import choice_blocks
from cutline.analyses.comparison.comparison_view import (
    differences_grid,
    model_findings,
    models_grid,
)
from cutline.analyses.evaluation import multiclass_view as multiclass
from cutline.analyses.evaluation.evaluation_view import rows_sentence, rule_test_blocks
from cutline.analyses.report.methods import Provenance, methods_paragraph, source_name
from cutline.analyses.report.slider_view import SliderStops, jumps, stop_texts, threshold_grid
from cutline.analyses.slices.slices_view import slice_blocks
from cutline.render.blocks import Block, Grid, Heading, Note, Record, Text, Tone
from cutline.render.chart import Chart, Matrix
from cutline.render.html.figures import figure, panel
from cutline.render.html.page import Gallery, Page, Scoreboard, Scoreboards, Section, Slider
from cutline.render.html.sections import ExtraSection
from cutline.render.tables import column_grid, finding_blocks, metric_grid, span, with_span
from cutline.text import formats
from cutline.text.names import metric_meaning
from cutline.text.phrases import say

_MOST_FINDINGS, _MOST_DIFFERENCES = 30, 200
_TONES: dict[str, Tone] = {"failed": "bad", "inconclusive": "caution", "passed": "good"}
_CURVES = ("roc", "pr", "thresholds", "scores", "gains", "cost")


class Contents(NamedTuple):
    """A result as plain records."""

    kind: str  # "evaluation", "choice", "comparison" or "multiclass"
    record: Record
    models: Mapping[str, Record]  # each model's evaluation, by name
    at_start: Sequence[Record]  # the same where the sliders start, for those that have one
    stops: Mapping[int, SliderStops]  # by the model's place
    metrics: Sequence[str]
    pictures: Mapping[str, Chart | Matrix]  # the kinds that apply
    calibration: Record | None
    provenance: Provenance


def lay_out(
    contents: Contents, lang: str, title: str | None, extras: Sequence[ExtraSection]
) -> Page:
    layout = _Layout(contents, lang)
    lead, notes = layout.verdict()
    spoken = [Text(layout.spoken(each)) for each in layout.sliders]
    added = [
        Section(each.title, [*each.blocks, Gallery([*map(panel, each.panels)], is_small=True)])
        for each in extras
    ]
    setting = contents.provenance.setting
    name = source_name(setting)
    return Page(
        lang,
        title or say(f"report.title.{contents.kind}", lang) + (f": {name}" if name else ""),
        layout.rows(),
        lead,
        notes,
        layout.sliders,
        [layout.findings(), *added, *_filled(layout.evidence())],
        _filled([layout.metrics(), layout.curves()]),
        _filled(
            [
                layout.table(),
                layout.calibration(),
                layout.slices(),
                layout.differences(),
                layout.methods(),
            ]
        ),
        [*lead, *spoken, *notes],
        setting.paths,
    )


def _filled(sections: Sequence[Section]) -> list[Section]:
    return [section for section in sections if section.parts]


class _Layout:
    def __init__(self, contents: Contents, lang: str) -> None:
        self.contents, self.lang, self.record = contents, lang, contents.record
        self.first, self.names = next(iter(contents.models.values())), list(contents.models)
        self.is_comparison = contents.kind == "comparison"
        self.sliders = [
            Slider(place, self.names[place], stops, stop_texts(stops, lang), jumps(stops, lang))
            for place, stops in contents.stops.items()
        ]

    def say(self, key: str, /, **values: Any) -> str:
        return say(key if "." in key else f"report.{key}", self.lang, **values)

    def rows(self) -> str:
        if self.contents.kind == "multiclass":
            return self.say("multiclass.rows", size=len(self.first["classes"]), **self.first)
        return rows_sentence(self.first, self.lang)

    def _of_choice(self) -> tuple[list[Block], list[Block]]:
        """The choice's own summary with no slices: what precedes its matrix, and what follows."""
        observed = {key: value for key, value in self.first.items() if key != "slices"}
        blocks = choice_blocks({**self.record, "observed": observed}, self.lang)
        head = list(takewhile(lambda block: not isinstance(block, Grid), blocks))
        return head[:-1], blocks[len(head) + 1 :]

    def verdict(self) -> tuple[list[Block], list[Block]]:
        kind, record = self.contents.kind, self.record
        if kind == "multiclass":
            return self._class_verdict()
        lead: list[Block] = []
        notes: list[Block] = []
        if kind == "choice":
            head = self._of_choice()[0]
            lead, notes = head[:1], head[1:]
        elif kind == "comparison":
            lead = [Text(record["verdict"]["message"], "strong")]
        elif (auc := record["metrics"].get("roc_auc")) and auc["value"] == auc["value"]:
            share = float(formats.brief(auc["value"]))
            words = self.say("ranks", share=share, auc=with_span(auc, self.lang))
            notes = [Text(words, "quiet")]
        if statuses := {check["status"] for check in record.get("rule", {}).get("checks", ())}:
            worst = next(each for each in _TONES if each in statuses)
            notes.insert(0, Text(self.say(f"report.rule.{worst}"), _TONES[worst]))
        if any(each.stops.is_suggested for each in self.sliders):
            notes.append(Text(self.say("suggested"), "caution"))
        return lead, notes

    def spoken(self, slider: Slider) -> str:
        """A slider's verdict where it starts, as one line."""
        now = {slot: texts[slider.stops.start] for slot, texts in slider.texts.items()}
        line = " ".join(filter(None, [now["verdict"], now.get("money")]))
        if slider.stops.thresholds[slider.stops.start] is None:
            return line
        return f"{slider.name or self.say('summary.score')} {now['cut']}: {line}"

    def _class_verdict(self) -> tuple[list[Block], list[Block]]:
        record = self.record
        accuracy = record["metrics"]["accuracy"]
        is_weighted = "weight" in self.contents.provenance.design
        cases = 1000 if is_weighted else record["rows"]
        right = round(accuracy["value"] * cases)
        key = "classes_weighted" if is_weighted else "classes"
        lead = self.say(key, cases=cases, right=right, wrong=cases - right)
        values = {"value": accuracy["value"], "span": span(accuracy), **record["baselines"]}
        notes = [self.say("against_majority", **values)]
        notes += [self.say("most_confused", **pair) for pair in record["most_confused"][:1]]
        return [Text(lead, "strong")], [Text(each) for each in notes]

    def findings(self) -> Section:
        found = model_findings(self.record) if self.is_comparison else self.first["findings"]
        if self.contents.kind == "choice":
            kept = {block.code for block in self._of_choice()[1] if isinstance(block, Note)}
            found = [each for each in found if each["code"] in kept]
        heading, *notes = finding_blocks(found, self.lang, _MOST_FINDINGS) or [
            Heading(self.say("summary.findings")),
            Text(self.say("no_findings"), "quiet"),
        ]
        assert isinstance(heading, Heading)
        return Section(heading.text, notes)

    def evidence(self) -> list[Section]:
        """What the verdict of a choice, a comparison or a rule's test rests on."""
        record, lang = self.record, self.lang
        if self.contents.kind == "choice":
            blocks = self._of_choice()[1]
            if findings := sum(isinstance(block, Note) for block in blocks):
                blocks = blocks[: -findings - 1]  # they and their heading have a section above
            return [Section(self.say("on_new_data"), blocks)]
        if self.is_comparison:
            parts = [Text(self.say("comparison.matched", **record))] * bool(record["match"])
            return [Section(self.say("comparison"), [*parts, models_grid(record, lang)])]
        blocks = rule_test_blocks(record["rule"], lang) if "rule" in record else []
        return [Section(self.say("check.of_rule"), [b for b in blocks if type(b) is not Heading])]

    def _scoreboard(self, record: Record, slider: Slider | None) -> Scoreboard:
        names = [name for name in self.contents.metrics if name in record["metrics"]]
        return Scoreboard(
            slider.name if slider and self.is_comparison else "",
            [(name, metric_meaning(name, self.lang)) for name in names],
            metric_grid(record, names, self.lang),
            (record["negative"], record["positive"]) if slider else None,
            slider,
        )

    def metrics(self) -> Section:
        record, lang = self.record, self.lang
        pairs = zip(self.contents.at_start, self.sliders, strict=True)
        parts: list[Any] = [self._scoreboard(*pair) for pair in pairs]
        if self.is_comparison and parts:
            parts = [Scoreboards(parts)]
        if self.contents.kind == "multiclass":
            parts = [self._scoreboard(record, None)]
            if len(record["classes"]) <= multiclass.MOST_IN_MATRIX:
                matrix = self.contents.pictures["confusion"]
                parts = [Heading(matrix.title), matrix, *parts]
            rows = [*record["per_class"], *record["averages"]]
            parts += [Heading(self.say("summary.per_class")), column_grid(rows, lang)]
            if record["most_confused"]:
                parts.append(Heading(self.say("multiclass.most_confused")))
                parts.append(multiclass.confused_grid(record, lang))
        return Section(self.say("metrics"), parts)

    def _gallery(self, *kinds: str) -> list[Any]:
        charts = [self.contents.pictures.get(kind) for kind in kinds]
        stops = {each.model: each.stops for each in self.sliders if each.steps}
        figures = [figure(each, stops) for each in charts if isinstance(each, Chart)]
        return [Gallery(figures)] if figures else []

    def curves(self) -> Section:
        parts = self._gallery(*_CURVES)
        if parts:
            notes = [self.say("markers", **self.first)]
            notes += [self.say("against_rest")] * (self.contents.kind == "multiclass")
            notes += [self.say("methods.engine")] * self.contents.provenance.in_engine
            parts.insert(0, Text(" ".join(notes), "quiet"))
        return Section(self.say("curves"), parts)

    def table(self) -> Section:
        parts: list[Block] = []
        for each in self.sliders:
            if each.steps:
                parts += [Heading(each.name)] * self.is_comparison
                parts.append(threshold_grid(each.stops, self.lang))
        parts += [Text(self.say("best_flatters"), "quiet")] * bool(parts)
        return Section(self.say("threshold_table"), parts)

    def calibration(self) -> Section:
        parts = self._gallery("calibration", "net-benefit")
        if record := self.contents.calibration:
            parts += calibration_blocks({**record, "findings": []}, self.lang)[1:]
        return Section(self.say("calibration.title"), parts)

    def slices(self) -> Section:
        parts = self._gallery("slices")
        shown = ("accuracy", "f1_macro", "mcc") if self.contents.kind == "multiclass" else None
        for name, record in self.contents.models.items():
            if record.get("slices"):
                parts += [Heading(name)] * self.is_comparison
                parts += slice_blocks(record, self.lang, shown)[1:]
        return Section(self.say("summary.slices"), parts)

    def differences(self) -> Section:
        parts: list[Block] = []
        if rows := self.record.get("differences"):
            shown = {**self.record, "differences": rows[:_MOST_DIFFERENCES]}
            parts = [differences_grid(shown, self.lang)]
            if len(rows) > _MOST_DIFFERENCES:
                note = self.say("differences_cut", shown=_MOST_DIFFERENCES, all=len(rows))
                parts.append(Text(note, "quiet"))
        return Section(self.say("comparison.differences"), parts)

    def methods(self) -> Section:
        contents = self.contents
        estimates = (contents.at_start[0] if contents.at_start else self.first)["metrics"]
        shown = {name: estimates[name] for name in contents.metrics if name in estimates}
        paragraph = methods_paragraph(
            self.record, contents.models, shown, contents.provenance, self.lang
        )
        return Section(self.say("methods"), [Text(paragraph)])
