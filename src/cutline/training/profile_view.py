"""The printed layout of a profile."""

from collections.abc import Sequence

from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Heading, Text
from cutline.render.tables import finding_blocks
from cutline.text import formats
from cutline.text.names import column_label
from cutline.text.presentation import most_shown, presented
from cutline.training.training_phrases import TRAINING

_HEIGHTS = "▁▂▃▄▅▆▇█"
STATISTICS = ("mean", "std", "min", "q1", "median", "q3", "max")
MOST_FINDINGS = 30


def words(lang: str, *keys: str) -> list[str]:
    """The phrases with these keys."""
    return [TRAINING.say(key, lang) for key in keys]


def heading(key: str, lang: str) -> Heading:
    return Heading(TRAINING.say(key, lang))


def _short(value: float) -> str:
    if value != value:
        return ""
    usual = f"{value:,.0f}" if 1000 <= abs(value) < 1e9 else f"{value:.4g}"
    return formats.numeral(usual, value) if presented().digits is None else formats.figure(value)


def _sparkline(counts: Sequence[int]) -> str:
    return "".join(_HEIGHTS[(8 * count - 1) // max(counts)] if count else " " for count in counts)


def role_label(column: Record, lang: str) -> str:
    role = TRAINING.say(f"role.{column['role']}", lang)
    if column["role"] == "dropped" or column["reason"] in ("first_letter", "bands"):
        return f"{role} ({TRAINING.say('reason.' + column['reason'], lang)})"
    return role


def columns_grid(profile: Record, lang: str) -> Grid:
    counts = ("missing", "zeros", "distinct")
    rows = [
        [
            each["name"],
            role_label(each, lang),
            *(formats.count(each[name]) if name in each else "" for name in counts),
            _sparkline(each["histogram"]["counts"]) if "histogram" in each else "",
        ]
        for each in profile["columns"]
    ]
    return Grid(words(lang, "column", "role", *counts, "histogram"), rows, "llrrrl")


def summary_blocks(profile: Record, lang: str) -> list[Block]:
    """The class balance, and the statistics and commonest levels of the columns in use."""
    blocks: list[Block] = []
    shown = [each for each in profile["columns"] if "histogram" in each]
    if numbers := [each for each in shown if "mean" in each]:
        rows = [[each["name"], *(_short(each[name]) for name in STATISTICS)] for each in numbers]
        blocks += [heading("numbers", lang), Grid(words(lang, "column", *STATISTICS), rows)]
    if named := [each for each in shown if each["role"] in ("nominal", "ordinal")]:
        rows = [[each["name"], _levels(each)] for each in named]
        blocks += [heading("levels", lang), Grid(["", ""], rows, "ll")]
    if profile["classes"]:
        rows = [
            [str(each["class"]), formats.count(each["rows"]), formats.percent(each["share"])]
            for each in profile["classes"][: most_shown(MOST_FINDINGS)]
        ]
        header = [profile["target"], column_label("rows", lang), *words(lang, "share")]
        blocks += [heading("balance", lang), Grid(header, rows)]
    return blocks


def _levels(column: Record) -> str:
    pairs = list(zip(*column["histogram"].values(), strict=True))[:4]
    texts = [f"{str(level)[:24]} ({rows:,})" for level, rows in pairs]
    return formats.joined(texts + ["..."] * (column["distinct"] > len(pairs)))


def profile_blocks(profile: Record, lang: str) -> list[Block]:
    size = TRAINING.say("size", lang, rows=profile["rows"], columns=len(profile["columns"]))
    return [
        Text(size, "strong"),
        columns_grid(profile, lang),
        *summary_blocks(profile, lang),
        *finding_blocks(profile["findings"], lang, MOST_FINDINGS),
    ]
