"""The page: what a result says of itself, around the sections that every report has."""

import math
from collections.abc import Sequence
from contextlib import suppress
from copy import copy

from cutline.analyses.calibration.calibrating import calibration_of, calibrations_of
from cutline.analyses.calibration.calibration_phrases import CALIBRATION
from cutline.analyses.calibration.calibration_view import calibration_tables, set_tables
from cutline.analyses.folds.folds_view import fold_section
from cutline.analyses.report.content import PassLine, ReportContent
from cutline.analyses.report.methods import methods_paragraph
from cutline.analyses.report.methods_phrases import METHODS
from cutline.analyses.report.plot_kinds import KINDS, picture
from cutline.analyses.report.report_phrases import REPORT
from cutline.analyses.report.slider import SliderStops, slider_stops
from cutline.analyses.report.slider_view import slider_of, spoken, threshold_grid
from cutline.analyses.report.zone_pairs import zone_pairs
from cutline.analyses.report.zone_slider_view import zone_slider
from cutline.analyses.shared.chart_context import ChartContext
from cutline.analyses.shared.curve import Curve, handle_of
from cutline.analyses.shared.scorecard import Scorecard
from cutline.analyses.slices.slices_phrases import SLICES
from cutline.analyses.slices.slices_view import MOST_ON_A_PAGE, slice_blocks
from cutline.common.errors import InputError
from cutline.common.types import Record
from cutline.metrics.at_threshold import cost, review_rate
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric
from cutline.metrics.values import obstacle, require_applies
from cutline.render.blocks import Block, Heading, Section, Text
from cutline.render.chart import Chart
from cutline.render.html.figures import chart_figure
from cutline.render.html.page import Gallery, Page, Scoreboard, Scoreboards
from cutline.render.html.slider_texts import Slider
from cutline.render.tables import MOST_IN_MATRIX, baseline_grid, finding_notes, findings_title
from cutline.rules.requirements import Requirement, parse_requirements
from cutline.text.names import metric_meaning

_MOST_SLIDERS, _MOST_FINDINGS = 4, 30
# What the sliders' data may weigh, and what one stop and each of its metrics weigh at most.
_SLIDER_BYTES, _STOP_BYTES, _METRIC_BYTES = 250_000, 590, 34
_PAIR_BYTES, _PAIR_METRIC_BYTES = 80, 9  # with two handles, for each pair of stops
_NAMED_STOPS = 13  # the tenths, the rule's own and the best, beside those that are spread evenly
_MOST_CURVES = 60  # slices, classes or labels whose calibration is tabulated
_CURVES = ("roc", "pr", "thresholds", "scores", "gains", "cost")


def build_report(
    context: ChartContext, content: ReportContent, asked: Sequence[str] | None = None
) -> Page:
    """The metrics that are `asked` for (or "all") take the place of the headline ones."""
    report, lang = _Report(context, content, asked or ()), context.lang
    notes = list(content.notes)
    if any(each.is_suggested for each in report.stops):
        notes.append(Text(REPORT.say("suggested", lang), "caution"))
    closing = [
        report.table(),
        report.calibration(),
        fold_section(content.models, lang),
        report.slices(),
        *content.appendix,
        report.methods(),
    ]
    opening, following = (
        [report.findings(), *content.evidence],
        [report.metrics(), report.abstaining(), report.curves()],
    )
    sentences = [Text(spoken(each, lang)) for each in report.sliders]
    sentences += [content.pass_line.as_reported] if content.pass_line else []
    return Page(
        lang,
        content.title,
        content.subtitle,
        content.lead,
        notes,
        report.sliders,
        _filled(opening),
        _filled(following),
        _filled(closing),
        [*content.lead, *sentences, *notes],
        [*context.setting.origin.paths, *content.inputs],
        only_as_reported=content.only_as_reported,
    )


def _filled(sections: Sequence[Section]) -> list[Section]:
    return [section for section in sections if section.parts]


class _Report:
    def __init__(self, context: ChartContext, content: ReportContent, asked: Sequence[str]) -> None:
        self.context, self.content, self.lang = context, content, context.lang
        cards = context.cards.cards
        self.is_several, self.in_engine = len(cards) > 1, not context.models[0].ranking.is_in_memory
        asked = list(dict.fromkeys(each.name for each in cards[0].named(asked)))
        self.names = asked or content.metrics
        # A slider counts what is missed, which a range of scores with no label leaves unknown.
        self.is_fixed = context.is_split or context.models[0].ranking.gap_rows is not None
        sliding = [] if self.is_fixed or len(cards) > _MOST_SLIDERS else context.models
        made = [self._slider(each, self._counted(each, bool(asked))) for each in sliding]
        self.stops, self.sliders = [stops for stops, _ in made], [slider for _, slider in made]
        starts: list[Scorecard] = [
            model.card.at(stops.start_threshold) if stops.is_suggested else model.card
            for model, stops in zip(sliding, self.stops, strict=True)
        ]
        self.at_start = [card.figures(card.summary_with(asked)) for card in starts or cards[:1]]
        self.pictures, whole = {}, copy(context)
        whole.grouping = None
        for kind in KINDS:
            with suppress(InputError):  # the kind does not apply
                self.pictures[kind] = picture(whole if kind == "calibration" else context, kind)
        slices = len(context.grouping.keys) if context.grouping and context.is_single else 0
        if 0 < slices <= _MOST_CURVES and "calibration" in self.pictures:
            self.pictures["calibration by slice"] = picture(context, "calibration")

    def _counted(self, model: Curve, were_asked: bool) -> list[CountMetric]:
        counted = [
            metric
            for metric in map(find_metric, self.names)
            if isinstance(metric, CountMetric)
            and (metric is not cost or were_asked or model.setting.costs)
            and (metric is not review_rate or were_asked or model.card.reviews)
        ]
        for metric in counted:
            require_applies(metric, model.card.sample, True, model.card.reviews)
        return counted

    def _pass_line(self, model: Curve) -> tuple[PassLine | None, list[Requirement]]:
        """With the requirements that these rows can judge, as a saved rule's may need costs."""
        if (line := self.content.pass_line) is None:
            return None, []
        card, rule = model.card, self.context.rule
        judged = [
            each
            for each in parse_requirements(list(line.requirements))
            if not obstacle(each.metric, card.sample, True, card.reviews)
        ]
        return PassLine(
            list(map(str, judged)), line.as_reported, bool(rule and rule.capacity)
        ), judged

    def _slider(self, model: Curve, counted: list[CountMetric]) -> tuple[SliderStops, Slider]:
        line, requirements = self._pass_line(model)
        if not model.card.reviews:
            weight = _STOP_BYTES + _METRIC_BYTES * len(counted)
            size = _SLIDER_BYTES // weight // len(self.context.models)
            stops = slider_stops(model, counted, size, requirements)
            return stops, slider_of(model, stops, line, self.lang)
        joint = [each for each in counted if handle_of(each) == "both"]
        most_pairs = _SLIDER_BYTES // (_PAIR_BYTES + _PAIR_METRIC_BYTES * len(joint))
        size = math.isqrt(2 * most_pairs) - _NAMED_STOPS
        stops = slider_stops(model, [each for each in counted if each not in joint], size)
        pairs = zone_pairs(model, stops, joint, requirements)
        return stops, zone_slider(model, stops, pairs, counted, line, self.lang)

    def findings(self) -> Section:
        found, lang = self.content.findings, self.lang
        notes: Sequence[Block] = finding_notes(found[:_MOST_FINDINGS])
        # Under a verdict that has cautions of its own, "no caution" would contradict it.
        is_clear = not any(isinstance(n, Text) and n.tone == "caution" for n in self.content.notes)
        none = [Text(REPORT.say("no_findings", lang), "quiet")] * is_clear
        return Section(findings_title(found, lang, _MOST_FINDINGS), notes or none)

    def _meaning(self, name: str, reviews: bool) -> str:
        if reviews and f"zone.means.{name}" in REPORT:
            return REPORT.say(f"zone.means.{name}", self.lang)
        return metric_meaning(name, self.lang, bool(self.context.by_label))

    def _scoreboard(self, figures: Record, slider: Slider | None) -> Scoreboard:
        names = [name for name in self.names if name in figures["metrics"]]
        return Scoreboard(
            slider.name if slider and self.is_several else "",
            [
                (
                    name,
                    self.content.meanings.get(name)
                    or self._meaning(name, bool(slider and slider.reviews)),
                )
                for name in names
            ],
            baseline_grid(figures, names, self.lang),
            self.context.cards.cards[0].classes,
            slider,
        )

    def metrics(self) -> Section:
        boards = list(map(self._scoreboard, self.at_start, self.sliders))
        parts: list[object] = [Scoreboards(boards)] if self.is_several and boards else [*boards]
        if card := self.context.by_class:
            matrix = self.pictures["confusion"]
            parts = [Heading(matrix.title), matrix] if len(card.classes) <= MOST_IN_MATRIX else []
        if self.is_fixed:
            parts += [self._scoreboard(self.at_start[0], None), *self._gallery("labels")]
        parts += self._gallery("rule")
        return Section(REPORT.say("metrics", self.lang), [*parts, *self.content.beside_metrics])

    def _gallery(self, *kinds: str) -> list[object]:
        sliders = {each.model: each for each in self.sliders if each.steps}
        charts = [each for each in map(self.pictures.get, kinds) if isinstance(each, Chart)]
        said_once = self.context.rule_notes  # above all the curves
        charts = [each._replace(notes=()) if each.notes == said_once else each for each in charts]
        figures = [chart_figure(each, sliders) for each in charts]
        return [Gallery(figures)] if figures else []

    def abstaining(self) -> Section:
        return Section(REPORT.say("abstaining", self.lang), self._gallery("risk-coverage"))

    def curves(self) -> Section:
        parts, lang = self._gallery(*_CURVES), self.lang
        model = self.context.models[0]
        key = "markers" + ".rule" * model.is_off_curve + ".zone" * model.card.reviews
        notes = [REPORT.say(key, lang, confidence=self.context.setting.confidence)]
        notes += [REPORT.say("against_rest", lang)] * bool(self.context.by_class)
        notes += [METHODS.say("engine", lang)] * self.in_engine
        return Section(
            REPORT.say("curves", lang), parts and [Text(" ".join(notes), "quiet"), *parts]
        )

    def table(self) -> Section:
        parts: list[Block] = []
        for slider, stops in zip(self.sliders, self.stops, strict=True):
            if slider.steps:
                parts += [Heading(slider.name)] * self.is_several
                parts.append(threshold_grid(stops, self.lang))
        if parts:
            advice = "zone.table" if self.sliders[0].reviews else "best_flatters"
            notes = [self.sliders[0].scale_note, REPORT.say(advice, self.lang)]
            parts += [Text(note, "quiet") for note in notes if note]
        return Section(REPORT.say("threshold_table", self.lang), parts)

    def calibration(self) -> Section:
        context, lang = self.context, self.lang
        parts = self._gallery("calibration", "calibration by slice", "net-benefit")
        # Each slice's curve takes time, which a page with thousands of them should not wait for.
        grouping = context.grouping if "calibration by slice" in self.pictures else None
        if "calibration" in self.pictures and context.is_single:
            found = calibration_of(context.models[0].card, grouping)
            parts += calibration_tables(found._record(lang), lang)
        elif "calibration" in self.pictures and len(context.cards.cards[0].classes) <= _MOST_CURVES:
            parts += set_tables(calibrations_of(context.cards, None)._record(lang), lang)
        return Section(CALIBRATION.say("title", self.lang), parts)

    def slices(self) -> Section:
        parts = self._gallery("slices", "forest")
        for name, record in self.content.models.items():
            if "slices" in record:
                parts += [Heading(name)] * self.is_several
                parts += slice_blocks(record, self.lang, most=MOST_ON_A_PAGE)
        return Section(SLICES.say("slices", self.lang), parts)

    def methods(self) -> Section:
        estimates = self.at_start[0]["metrics"]
        shown = {name: estimates[name] for name in self.names if name in estimates}
        setting = self.context.setting
        if setting.review_cost:  # it widens the range of a right decision's cost, as if by row
            setting = setting._replace(cost_range=self.context.models[0].setting.cost_range)
        used = [(name, estimate["method"]) for name, estimate in shown.items()]
        for record in list(self.content.models.values())[
            1:
        ]:  # fewer errors may need another method
            used += [(n, each["method"]) for n, each in record["metrics"].items() if n in shown]
        paragraph = methods_paragraph(
            self.content, used, setting, self.lang, is_page=True, in_engine=self.in_engine
        )
        return Section(REPORT.say("methods", self.lang), [Text(paragraph)])
