"""A monitor's record as blocks: the verdict, the alarms, and a line for each period."""

from collections.abc import Callable, Iterable, Sequence
from statistics import median

from cutline.analyses.monitor.parts.score_shift import MATTERS
from cutline.analyses.monitor.showing.alarm_wording import where_label
from cutline.analyses.monitor.showing.monitor_phrases import MONITOR
from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Heading, Note, Text, Tone
from cutline.render.tables import finding_blocks, with_span
from cutline.rules.rule_view import statement_blocks
from cutline.text.formats import brief, count, numeral, rate
from cutline.text.names import column_label, requirement_label
from cutline.text.presentation import most_shown

MOST_ALARMS, MOST_PARTS = 10, 20
_MOST_PERIODS, _LATEST = 60, 21  # a year of weeks is shown whole
METRICS_IN_A_LINE = 2
_TONES: dict[str, Tone] = {
    "alarm": "bad",
    "holding": "good",
    "no_alarm": "strong",
    "no_labels": "strong",
}
_STANDINGS = ("failed", "stale", "inconclusive", "no_labels", "not_watched", "holds")


def monitor_blocks(record: Record, lang: str) -> list[Block]:
    blocks = [*verdict_blocks(record, lang), *alarm_blocks(record, lang, most_shown(MOST_ALARMS))]
    blocks += requirement_blocks(record, lang, most_shown(MOST_PARTS))
    shown = periods_shown(record)
    blocks += [
        Heading(MONITOR.say("by_period", lang)),
        period_grid(record, shown, record["metrics"][:METRICS_IN_A_LINE], lang),
        *key_texts(record, shown, lang),
    ]
    return [
        *blocks,
        *part_blocks(record, lang, most_shown(MOST_PARTS)),
        *finding_blocks(record["findings"], lang),
    ]


def verdict_blocks(record: Record, lang: str) -> list[Block]:
    status, periods = record["status"], record["periods"]
    key = f"verdict.{status}"
    current = {each["code"] for each in record["alarms"] if each["until"] is None}
    if status == "alarm":
        key = key if current else "verdict.alarm.ended"
        key = "verdict.alarm.failed" if "requirement_failed" in current else key
        key = "verdict.alarm.scale" if "scores_off_scale" in current else key
    elif status == "no_alarm" and record["requirements"]:
        key = "verdict.no_alarm.unshown"
    span = {"periods": len(periods), "first": periods[0]["key"], "last": periods[-1]["key"]}
    facts = [MONITOR.say("span" + ".one" * (len(periods) == 1), lang, rows=record["rows"], **span)]
    through = record["labels"]["through"]
    for last in dict.fromkeys(through.values()):
        metrics = [name for name, each in through.items() if each == last]
        facts.append(MONITOR.say("labels_through", lang, key=last, metrics=metrics))
    unit = "one" if record["horizon"] == 1 else record["period"]
    length = MONITOR.say(f"horizon.{unit}", lang, **record)
    statement = statement_blocks(record["rule"], lang)
    return [
        Text(MONITOR.say(key, lang), _TONES[status]),
        *(Text(each.text) for each in statement if isinstance(each, Text)),
        Text(" ".join(facts)),
        Text(MONITOR.say("promise", lang, span=length, risk=1 - record["confidence"]), "quiet"),
    ]


def _heading(key: str, cut_key: str, size: int, most: int, lang: str) -> Heading:
    return Heading(MONITOR.say(key if size <= most else cut_key, lang, shown=most, all=size))


def alarm_blocks(record: Record, lang: str, most: int) -> list[Block]:
    if not (alarms := record["alarms"]):
        return []
    blocks: list[Block] = [_heading("alarms", "alarms_cut", len(alarms), most, lang)]
    first_with: dict[str, int] = {}
    for number, alarm in enumerate(alarms[:most], 1):
        step = alarm["next_step"]
        if (earlier := first_with.setdefault(step, number)) != number and not alarm["acknowledged"]:
            step = MONITOR.say("same_step", lang, number=earlier)
        blocks.append(Note(alarm["code"], f"{number}. {alarm['message']}", step))
    return blocks


def requirement_blocks(record: Record, lang: str, most: int) -> list[Block]:
    if not (found := record["requirements"]):
        return []
    ordered = sorted(found, key=lambda each: _STANDINGS.index(each["status"]))
    shown = found if len(found) <= most else ordered[:most]
    columns: dict[str, Callable[[Record], str]] = {
        "result": lambda each: MONITOR.say(each["status"], lang),
        "requirement": lambda each: requirement_label(each["requirement"], lang),
        "where": lambda each: where_label(each["where"], lang),
        "periods": lambda each: _from_to(each, lang),
        "value": lambda each: _estimate(each, lang),
    }
    if not any(each["where"] for each in found):
        del columns["where"]
    if all(each["since"] is None for each in found):
        del columns["periods"], columns["value"]
    rows = [[cell(each) for cell in columns.values()] for each in shown]
    tones: list[Tone] = ["bad" if each["status"] == "failed" else "plain" for each in shown]
    header = [MONITOR.say(key, lang) for key in columns]
    blocks: list[Block] = [
        _heading("requirements", "requirements_cut", len(found), most, lang),
        Grid(header, rows, "l" * len(header), tones),
    ]
    if any(each["status"] == "not_watched" for each in found):
        is_in_part = _has_finding(record, "rows_filtered", "passes_absent")
        why = MONITOR.say("not_watched.rows" if is_in_part else "not_watched.why", lang)
        blocks.append(Text(why, "quiet"))
    return blocks


def _has_finding(record: Record, *codes: str) -> bool:
    return any(each["code"] in codes for each in record["findings"])


def _from_to(span: Record, lang: str) -> str:
    if span["since"] == span["until"]:
        return "" if span["since"] is None else str(span["since"])
    return MONITOR.say("from_to", lang, **span)


def _estimate(estimate: Record | None, lang: str) -> str:
    return with_span(estimate, lang) if estimate and estimate["value"] == estimate["value"] else ""


def _number(value: float | None, form: Callable[[float], str]) -> str:
    return "" if value is None or value != value else form(value)


def periods_shown(record: Record) -> list[int]:
    periods = record["periods"]
    if len(periods) <= most_shown(_MOST_PERIODS):
        return list(range(len(periods)))
    alarms = record["alarms"][:MOST_ALARMS]
    turns = {each[turn] for each in alarms for turn in ("since", "raised", "until")}
    turns |= set(record["labels"]["through"].values())
    first = len(periods) - _LATEST
    return [at for at, each in enumerate(periods) if at >= first or each["key"] in turns]


def _rate_headings(record: Record, lang: str) -> dict[str, str]:
    """With several classes, every row is answered or reviewed."""
    names = ["flag_rate"] * (record["rule"].get("kind") != "classes") + ["review_rate"]
    names *= not _has_finding(record, "passes_absent")
    return {name: MONITOR.say(name, lang) for name in names if name in record["periods"][0]}


def _metric_cell(period: Record, name: str, mark: str, lang: str) -> str:
    if observed := _estimate((period["observed"] or {}).get(name), lang):
        return observed
    projected = (period["projected"] or {}).get(name)
    if not projected or projected["value"] != projected["value"]:
        return ""
    return mark + with_span(projected, lang, lambda v: brief(round(v, 3) if abs(v) > 0.01 else v))


def period_grid(
    record: Record, shown: Sequence[int], metrics: Sequence[str], lang: str, mark: str = "~"
) -> Grid:
    """Each metric is as observed where its labels are mature, and otherwise as projected."""
    periods, reference = record["periods"], record["reference"]
    places = {each["key"]: place for place, each in enumerate(periods)}
    usual = reference["figures"] if reference else {}

    def numbers(period: Record) -> str:
        at = places[period["key"]]
        return _few(
            number
            for number, alarm in enumerate(record["alarms"], 1)
            if alarm["code"] in period["alarms"]
            and any(
                places[each["raised"]] <= at <= places.get(each["until"], at)
                for each in (alarm, *alarm["also_in"])
            )
        )

    def column(name: str, form: Callable[[float], str]) -> list[str]:
        return [_number(each.get(name), form) for each in (usual, *listed)]

    listed = [periods[at] for at in shown]
    keys = [f"{each['key']}{'*' * each['partial']}" for each in listed]
    rates = _rate_headings(record, lang)
    if "load" in periods[0] and rates:
        rates.popitem()  # the load says the same
    columns = [
        (MONITOR.say("period", lang), "l", [MONITOR.say("reference", lang), *keys]),
        (column_label("rows", lang), "r", column("rows", count)),
        *((text, "r", column(name, rate)) for name, text in rates.items()),
    ]
    if "load" in periods[0]:
        loads = [f"{'! ' * each['overflow']}{count(round(each['load']))}" for each in listed]
        columns.append((MONITOR.say("load", lang), "r", ["", *loads]))
    columns.append(
        (
            MONITOR.say("psi", lang),
            "r",
            column("psi", lambda psi: numeral(f"{psi:.3f}", psi)),
        )
    )
    of_flags = _has_finding(record, "labels_of_flags_only")
    coverage = "flag_coverage" if of_flags else "label_coverage"
    if record["labels"]["coverage"] and any(each[coverage] < 1 for each in listed):
        columns.append((MONITOR.say(coverage, lang), "r", column(coverage, rate)))
    for name in metrics:
        cells = [
            _number(usual.get(name), brief),
            *(_metric_cell(e, name, mark, lang) for e in listed),
        ]
        columns.append((column_label(name, lang), "l", cells))
    columns.append((MONITOR.say("alarm", lang), "l", ["", *map(numbers, listed)]))
    header, align, cells_by_column = zip(*(c for c in columns if any(c[2][1:])), strict=True)
    first, *lines = zip(*cells_by_column, strict=True)
    rows: list[Sequence[str]] = [first] * bool(reference)
    tones: list[Tone] = ["quiet"] * len(rows)
    for before, at, line in zip([-1, *shown], shown, lines, strict=False):
        if at > before + 1:
            rows.append(["...", *[""] * (len(header) - 1)])
            tones.append("quiet")
        rows.append(line)
        tones.append("bad" if periods[at]["alarms"] else "plain")
    return Grid(header, rows, "".join(align), tones)


def _few(numbers: Iterable[int], most: int = 4) -> str:
    listed = list(map(str, numbers))
    return ",".join(listed[:most]) + "+" * (len(listed) > most)


def key_texts(record: Record, shown: Sequence[int], lang: str, mark: str = "~") -> list[Block]:
    """What the marks in the table of periods mean."""
    periods = [record["periods"][at] for at in shown]
    noises = [each["psi_noise"] for each in periods if each["psi_noise"] == each["psi_noise"]]
    applies = {
        "periods_cut": len(periods) < len(record["periods"]),
        "key.pooled": record["rule"].get("kind") == "labels",
        "key.projected": any(
            each["projected"] and each["projected"].keys() - (each["observed"] or {}).keys()
            for each in periods
        ),
        "key.partial": any(each["partial"] for each in periods),
        "key.overflow": any(each.get("overflow") for each in periods),
        "key.psi": bool(noises),
    }
    sizes = {"shown": len(shown), "all": len(record["periods"])}
    values = {**sizes, "matters": MATTERS, "noise": median(noises or [0]), "mark": mark}
    return [Text(MONITOR.say(key, lang, **values), "quiet") for key, on in applies.items() if on]


def part_blocks(record: Record, lang: str, most: int) -> list[Block]:
    if not (parts := [each for each in record["parts"] if each["rows"]]):
        return []
    numbers: dict[str, dict[int, None]] = {}
    for number, alarm in enumerate(record["alarms"], 1):
        for each in (alarm, *alarm["also_in"]):
            numbers.setdefault(repr(each["where"]), {})[number] = None
    heading = _heading("by_part", "parts_cut", len(parts), most, lang)
    if len(parts) > most:
        parts = sorted(parts, key=lambda each: (repr(each["where"]) not in numbers, -each["rows"]))
    parts, rates = parts[:most], _rate_headings(record, lang)
    metrics = sorted({name for each in parts for name in each["observed"]})
    alarms = [_few(numbers.get(repr(each["where"]), ())) for each in parts]
    header = [MONITOR.say("where", lang), column_label("rows", lang), *rates.values()]
    header += [*(column_label(name, lang) for name in metrics), MONITOR.say("alarm", lang)]
    width = len(header) - (not any(alarms))
    rows = [
        [
            where_label(each["where"], lang),
            count(each["rows"]),
            *(_number(each.get(name), rate) for name in rates),
            *(_estimate(each["observed"].get(name), lang) for name in metrics),
            marks,
        ][:width]
        for each, marks in zip(parts, alarms, strict=True)
    ]
    align = "lr" + "r" * len(rates) + "l" * (len(metrics) + 1)
    return [heading, Grid(header[:width], rows, align, ["bad" if e else "plain" for e in alarms])]
