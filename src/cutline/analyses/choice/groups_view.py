"""The groups that could not be certified, and what the groups gain over one threshold."""

from cutline.analyses.choice.choice_phrases import CHOICE
from cutline.common.types import Record
from cutline.render.blocks import Block, Grid, Heading, Text
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import number, signed
from cutline.text.names import metric_label

_MOST_NAMED = 8


def uncertified_texts(record: Record, lang: str) -> list[Text]:
    failed = [each for each in record.get("groups", ()) if each["idle"]]
    texts = []
    for group in failed[:_MOST_NAMED]:
        idle = group["idle"][0] if len(group["idle"]) == 1 else "both"
        cause = "uncertified" if record["guarantee"] else "unmet"
        sentences = [
            CHOICE.say(f"group.{cause}", lang, key=group["key"]),
            CHOICE.say(f"idle.{idle}", lang),
        ]
        if group["best_levels"]:
            sentences.append(CHOICE.say("group.best", lang, requirements=group["best_levels"]))
        texts.append(" ".join(sentences))
    if len(failed) > _MOST_NAMED:
        texts.append(CHOICE.say("group.more", lang, groups=len(failed) - _MOST_NAMED))
    return [Text(each, "caution") for each in texts]


def gain_blocks(record: Record, lang: str) -> list[Block]:
    if "groups" not in record:
        return []
    title, gain = Heading(CHOICE.say("gain", lang)), record["gain"]
    if gain is None:
        return [title, Text(CHOICE.say("no_pooled", lang))]
    rows = [
        [
            metric_label(name, lang),
            number(one, lang, name),
            number(own, lang, name),
            signed(own - one, lang, name),
        ]
        for (name, one), own in zip(
            gain["one_threshold"].items(), gain["by_group"].values(), strict=True
        )
    ]
    header = [
        SUMMARY.say("metric", lang),
        *(CHOICE.say(key, lang) for key in ("one_threshold", "by_group", "change")),
    ]
    blocks: list[Block] = [title, Grid(header, rows)]
    goal = record["goal"]
    change = gain["by_group"][goal["metric"]] - gain["one_threshold"][goal["metric"]]
    if not gain["missed_by_one"] and change * (1 if goal["direction"] == "maximize" else -1) <= 0:
        blocks.append(Text(CHOICE.say("no_gain", lang), "caution"))
    if gain["missed_by_one"]:
        missed = [
            CHOICE.say("missed_in", lang, name=each["requirement"].split()[0], **each)
            for each in gain["missed_by_one"]
        ]
        blocks.append(Text(CHOICE.say("missed_by_one", lang, missed=missed)))
    return blocks
