"""A profile as one HTML page, which holds counts and no row of the table."""

from collections.abc import Iterator, Mapping, Sequence

from cutline.analyses.report.content import with_source
from cutline.common.types import PathLike, Record
from cutline.render.blocks import Block, Section, Text
from cutline.render.chart import Axis, Chart, Series
from cutline.render.html.figures import Figure, chart_figure
from cutline.render.html.page import Gallery, Page
from cutline.render.tables import finding_notes, findings_title
from cutline.text import formats
from cutline.training.profile_charts import ProfileCharts, bar_chart, share_bar
from cutline.training.profile_distributions import FEWEST_NAMED, Distribution, without_rare_values
from cutline.training.profile_phrases import PROFILE
from cutline.training.profile_view import STATISTICS, columns_grid, role_label, summary_blocks
from cutline.training.training_phrases import TRAINING

_MOST_PANELS, _MOST_BARS, _MOST_FINDINGS = 1_000, 10, 30
_DARK = 6  # a colour that the first classes do not have


def profile_page(
    record: Record, distributions: Mapping[str, Distribution], inputs: Sequence[PathLike], lang: str
) -> Page:
    parts = _ProfilePage(record, distributions, lang)
    columns = [each for each in record["columns"] if each["role"] != "target"]
    unused = ("dropped", "cluster", "weight")
    sections = [
        parts.findings(),
        parts.overview(),
        parts.panels("used", [each for each in columns if each["role"] not in unused]),
        parts.panels("unused", [each for each in columns if each["role"] in unused]),
        parts.tables(),
    ]
    return Page(
        lang=lang,
        title=with_source(parts.say("title"), record if inputs else {"source": None}),
        subtitle=parts.say("subtitle", fewest=FEWEST_NAMED),
        lead=parts.lead(),
        notes=(),
        sliders=(),
        opening=[section for section in sections if section.parts],
        following=(),
        closing=(),
        verdict=(),
        inputs=inputs,
        lead_title=parts.say("lead"),
    )


class _ProfilePage:
    def __init__(
        self, record: Record, distributions: Mapping[str, Distribution], lang: str
    ) -> None:
        self.record, self.distributions, self.lang = record, distributions, lang
        self.charts = ProfileCharts(record, lang)
        self.gaps = {each["name"]: each["missing"] for each in record["columns"] if each["missing"]}
        self.zeros = {
            name: int(part.counts.sum())
            for name, distribution in distributions.items()
            for part in distribution.parts
            if part.kind == "suspicious_zero"
        }

    def say(self, key: str, **values: object) -> str:
        return PROFILE.say(key, self.lang, **values)

    def lead(self) -> list[Block]:
        record, classes = self.record, self.record["classes"]
        size = TRAINING.say("size", self.lang, rows=record["rows"], columns=len(record["columns"]))
        balance = self.say("no_target")
        if classes:
            rarest = min(classes, key=lambda each: each["rows"])
            values = {
                "target": record["target"],
                "label": rarest["class"],
                "share": rarest["share"],
            }
            key = "rarest" if len(classes) > 1 else "one_class"
            balance = self.say(key, classes=len(classes), **values)
        gaps = [self.say("with_gaps" if self.gaps else "without_gaps", columns=len(self.gaps))]
        gaps += [self.say("with_zeros", columns=len(self.zeros))] * bool(self.zeros)
        return [Text(size, "strong"), Text(balance), *map(Text, gaps)]

    def findings(self) -> Section:
        found = self.record["findings"]
        title = findings_title(found, self.lang, _MOST_FINDINGS)
        return Section(title, finding_notes(found[:_MOST_FINDINGS]))

    def overview(self) -> Section:
        charts = [self.charts.balance()] if self.record["classes"] else []
        charts += filter(None, [self._gaps(), self._strongest()])
        return Section(self.say("overview"), [Gallery(charts)] if charts else [])

    def _gaps(self) -> Chart | None:
        lost = {n: self.gaps.get(n, 0) + self.zeros.get(n, 0) for n in self.gaps | self.zeros}
        names = sorted(lost, key=lambda name: -lost[name])[:_MOST_BARS]
        series = []
        for kind, rows, colour in (
            ("missing", self.gaps, None),
            ("suspicious_zero", self.zeros, _DARK),
        ):
            bars = [share_bar(rows[n] / self.record["rows"]) if n in rows else None for n in names]
            series += [Series(self.say(f"part.{kind}"), colour=colour, bars=bars)] * any(bars)
        if not series:
            return None
        chart = bar_chart(self.say("gaps"), self.say("share_of_rows"), names, series)
        return chart._replace(caption=self._first_of(len(names), len(lost)))

    def _strongest(self) -> Chart | None:
        aucs = {each["name"]: each["auc"] for each in self.record["columns"] if "auc" in each}
        if len(aucs) < 2:
            return None
        names = sorted(aucs, key=lambda name: -aucs[name])[:_MOST_BARS]
        bars = [(max(aucs[name] - 0.5, 0), formats.brief(aucs[name])) for name in names]
        caption = [self._first_of(len(names), len(aucs)), self.say("strongest.caption")]
        return Chart(
            self.say("strongest"),
            Axis(self.say("strongest.axis"), 0, 0.5),
            Axis("", names=names),
            [Series("", bars=bars)],
            caption=" ".join(caption).strip(),
        )

    def _first_of(self, shown: int, among: int) -> str:
        return self.say("first_of", shown=shown, all=among) if shown < among else ""

    def panels(self, key: str, columns: Sequence[Record]) -> Section:
        """Histograms first, since a row of the page is as tall as its tallest figure."""
        strongest = sorted(columns, key=lambda each: -each.get("auc", 0))[:_MOST_PANELS]
        kept = {each["name"] for each in strongest}
        panels = [panel for each in columns if each["name"] in kept for panel in self._panels(each)]
        histograms = [each for each in panels if isinstance(each, Figure)]
        bars = [each for each in panels if isinstance(each, Chart)]
        notes = [self._first_of(len(kept), len(columns))]
        if key == "used":
            notes += [self.say("used.by_class")] * bool(self.record["classes"])
            notes += [self.say("used.apart")] * any(each.chart.apart for each in histograms)
        note = [Text(" ".join(notes).strip(), "quiet")] * any(notes)
        return Section(self.say(key), [*note, Gallery([*histograms, *bars])] if panels else [])

    def _panels(self, column: Record) -> Iterator[Figure | Chart]:
        """A column's figure and, for dates, one for each cycle."""
        whole = without_rare_values(self.distributions[column["name"]])
        facts = [role_label(column, self.lang), self.say("distinct", **column)]
        facts += [self.say("auc", **column)] if "auc" in column else []
        for distribution in (whole, *whole.cycles.values()):
            chart = self.charts.column(column["name"], distribution)
            chart = chart._replace(caption=" · ".join(facts) * (distribution is whole))
            yield chart_figure(chart, {}) if distribution.bins else chart

    def tables(self) -> Section:
        """The commonest levels are left to the bars, which name no rare one."""
        numbers = [each for each in self.record["columns"] if each["role"] == "numeric"]
        shown = {"columns": list(map(_rounded, numbers)), "classes": []}
        grid = columns_grid(self.record, self.lang)
        # Its last column holds histograms as text, which the page has drawn already.
        grid = grid._replace(header=grid.header[:-1], rows=[row[:-1] for row in grid.rows])
        return Section(self.say("tables"), [grid, *summary_blocks(shown, self.lang)])


def _rounded(column: Record) -> Record:
    """A minimum or a median is one row's value, and in full it could be a telephone number."""
    return {**column, **{n: float(f"{column[n]:.4g}") for n in STATISTICS if n in column}}
