"""The printed layout of a model and a training run."""

from cutline.analyses.check.check_view import TONES
from cutline.analyses.check.gate import INCONCLUSIVE, overall
from cutline.analyses.choice.choice_view import goal_sentence, promise_sentence
from cutline.analyses.evaluation.evaluation_view import evaluation_blocks
from cutline.analyses.evaluation.multiclass_view import multiclass_blocks
from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Text
from cutline.render.tables import column_grid, finding_blocks, number, with_span
from cutline.rules.rule_view import rule_blocks
from cutline.text import formats
from cutline.text.names import column_label
from cutline.text.presentation import most_shown
from cutline.training.profile_view import MOST_FINDINGS, columns_grid, heading, words
from cutline.training.training_phrases import TRAINING, model_label


def model_blocks(model: Record, lang: str) -> list[Block]:
    names = [each["name"] for each in model["features"]]
    sentence = TRAINING.say(
        "predicts", lang, model=model["name"], target=model["target"], columns=names
    )
    return [Text(sentence), *(rule_blocks(model["rule"], lang) if model["rule"] else ())]


def method_blocks(record: Record, lang: str) -> list[Block]:
    method = record["method"]
    steps = ("split", "impute", "resample", "class_weight", "calibrate")
    keys = [f"{step}.{method[step]}" for step in steps if method[step]]
    ties = [tie for tie in ("entity_keys", "groups_copies") if method[tie]]
    if method["copies_differ_in"]:
        ties[-1] = "stamped_copies"
    if ties:
        keys[1:1] = [f"together.{each}" for each in (*ties, method["groups_kept"])]
    keys += [key for key in ("balances_decisions", "weights") if method[key]]
    sentences = [TRAINING.say(key, lang, **method) for key in keys]
    if rows := method["left_out"]["no_weight"]:
        sentences.append(TRAINING.say("weightless", lang, rows=rows))
    return [Text(" ".join(sentences))]


def class_count_blocks(record: Record, lang: str) -> list[Block]:
    titles = {"training": "training", "test": "test"}
    if record["method"]["resample"]:
        titles = {"training": "before", "resampled": "resampled", "test": "test"}
    counts = record["class_counts"]
    totals = {part: sum(each[part] for each in counts) for part in titles}

    def cell(rows: int, part: str) -> str:
        return f"{formats.count(rows)} ({rows / totals[part]:.1%})"

    rows = [[str(each["class"]), *(cell(each[part], part) for part in titles)] for each in counts]
    return [Grid([record["target"], *words(lang, *(f"count.{t}" for t in titles.values()))], rows)]


def leaderboard_blocks(record: Record, lang: str) -> list[Block]:
    entries, method = record["leaderboard"], record["method"]
    first, *others = entries[0]["metrics"]
    # Its threshold is each model's own, so the metric that chooses may need a column to itself.
    select = method["select"]
    is_apart = any(e["merit"] != e["metrics"].get(select, {}).get("value") for e in entries)
    rows = [
        [
            "*" if entry["name"] == record["model"] else "",
            model_label(entry["name"], lang, entry.get("column", "")),
            with_span(entry["metrics"][first], lang),
            *(number(entry["metrics"][name]["value"], lang) for name in others),
            *[number(entry["merit"], lang)] * is_apart,
        ]
        for entry in entries
    ]
    header = ["", *words(lang, "model"), *(column_label(name, lang) for name in (first, *others))]
    header += [f"* {column_label(select, lang)}"] * is_apart
    notes = [TRAINING.say("chosen_by", lang, **method)]
    if record["threshold"] is not None:
        at = 0.5 if record["choice"] else record["threshold"]
        notes.append(TRAINING.say("accuracy_at", lang, threshold=at))
    notes += words(lang, "at_own") if is_apart and record["choice"] else []
    if method["boosting"] and method["boosting"]["stopped_early"]:
        notes.append(TRAINING.say("stopped", lang, **method["boosting"]))
    return [Grid(header, rows, "lll"), Text(" ".join(notes), "quiet")]


def importance_blocks(record: Record, lang: str, most: int) -> list[Block]:
    rows = [
        [
            each["column"],
            formats.numeral(f"{each['importance'] + 0.0:.4f}", each["importance"]),
            formats.brief(each["alone"]),
        ]
        for each in record["importance"][:most]
    ]
    return [Grid(words(lang, "column", "fall", "alone"), rows)] if rows else []


def _grounds(choice: Record | None, lang: str) -> list[Block]:
    if choice is None:
        return [Text(TRAINING.say("stated_threshold", lang))]
    blocks: list[Block] = [Text(goal_sentence(choice["goal"], lang))]
    if promise := promise_sentence(choice, lang):
        blocks.append(Text(promise))
    if choice["guarantee"]:
        blocks.append(Text(TRAINING.say("approximate", lang), "quiet"))
    return blocks


def threshold_blocks(record: Record, lang: str) -> list[Block]:
    blocks = _grounds(record["choice"], lang)
    table = column_grid(record["thresholds"], lang)
    marks = ["*" * (row["threshold"] == record["threshold"]) for row in record["thresholds"]]
    rows = [[mark, *row] for mark, row in zip(marks, table.rows, strict=True)]
    return [*blocks, Grid(["", *table.header], rows, f"l{table.align}")]


def verdict_blocks(record: Record, lang: str) -> list[Block]:
    key = "chosen" if record["threshold"] is None else "chosen_at"
    chosen = TRAINING.say(key, lang, model=record["model"], threshold=record["threshold"])
    blocks: list[Block] = [Text(chosen, "strong")]
    return [*blocks, requirements_text(record, lang)] if record["requirements"] else blocks


def requirements_text(record: Record, lang: str) -> Text:
    """A sentence on how each requirement fared on the test rows, in the tone of the worst."""

    def sentence(each: Record) -> str:
        key = each["status"]
        if each["value"] != each["value"]:
            key = "undefined"
        elif key == INCONCLUSIVE:
            key = "may_be_met" if each["met"] else "may_be_missed"
        return TRAINING.say(f"requirement.{key}", lang, **each)

    outcomes = record["requirements"]
    tone = TONES[overall(each["status"] for each in outcomes)]
    return Text(" ".join(map(sentence, outcomes)), tone)


def training_blocks(record: Record, lang: str) -> list[Block]:
    test = {**record["test"], "findings": []}
    blocks = [
        *method_blocks(record, lang),
        heading("columns", lang),
        columns_grid(record["profile"], lang),
        heading("class_counts", lang),
        *class_count_blocks(record, lang),
        heading("leaderboard", lang),
        *leaderboard_blocks(record, lang),
        heading("importance", lang),
        *importance_blocks(record, lang, most_shown(10)),
    ]
    is_binary = record["threshold"] is not None
    if is_binary:
        blocks += [heading("thresholds", lang), *threshold_blocks(record, lang)]
    return [
        *blocks,
        heading("test", lang),
        *(evaluation_blocks if is_binary else multiclass_blocks)(test, lang, None),
        *finding_blocks(record["findings"] + record["test"]["findings"], lang, MOST_FINDINGS),
        *verdict_blocks(record, lang),
    ]
