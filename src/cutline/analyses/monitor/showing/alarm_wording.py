"""An alarm in words: what, where, since when, and what to do."""

from cutline.analyses.monitor.showing.alarm_phrases import ALARMS
from cutline.analyses.monitor.showing.monitor_phrases import MONITOR
from cutline.common.types import Record
from cutline.rules.reference.scale_phrases import SCALE
from cutline.text.formats import brief, joined, rate, rough
from cutline.text.names import key_label


def where_label(where: Record, lang: str) -> str:
    words = [
        key_label(value, lang)
        if kind == "slice"
        else MONITOR.say(f"where.{kind}", lang, name=value)
        for kind, value in where.items()
    ]
    return joined(words) or MONITOR.say("where.all", lang)


def worded(alarm: Record, is_of_classes: bool, rule_file: str, lang: str) -> dict[str, str]:
    """Its `message` and `next_step`."""
    code, values = alarm["code"], dict(alarm)
    if code == "calibration_shifted":
        zone = "answer" if is_of_classes and alarm["zone"] == "flag" else alarm["zone"]
        values["rows"] = MONITOR.say(f"rows.{zone}", lang)
        values["outcome"] = MONITOR.say(f"outcome.{'right' if is_of_classes else 'positive'}", lang)
    if code == "over_capacity":
        values["load"] = round(alarm["value"])
    sentence = ALARMS.say(code + ".all" * (alarm["value"] is None), lang, **values)
    sentence = sentence[0].upper() + sentence[1:]
    if alarm["where"]:
        sentence = MONITOR.say(
            "in", lang, where=where_label(alarm["where"], lang), sentence=sentence
        )
    sentences = [sentence, _when(alarm, lang), *_places(alarm, lang)]
    if alarm.get("cause"):
        sentences.insert(1, SCALE.say(alarm["cause"], lang, **alarm))
    if alarm.get("columns"):
        sentences.insert(1, SCALE.say("columns", lang, columns=list(map(repr, alarm["columns"]))))
    next_step = ALARMS.say(f"{code}.next", lang, rule_file=rule_file)
    if alarm["follows_scale"]:
        next_step = MONITOR.say("mend_scores", lang)
    elif code == "flag_rate_changed" and alarm["value"] == 1 and not alarm["where"]:
        next_step = MONITOR.say("all_flagged", lang)
    if alarm["until"] is not None:
        key = "acknowledged" if alarm["acknowledged"] else "acknowledge"
        next_step = MONITOR.say(key, lang, **alarm)
    return {"message": " ".join(sentences), "next_step": next_step}


def _when(alarm: Record, lang: str) -> str:
    key, other = ("since", "raised") if alarm["until"] is None else ("ended", "until")
    return MONITOR.say(key + ".at_once" * (alarm["since"] == alarm[other]), lang, **alarm)


def _place(code: str, figures: Record, lang: str) -> str:
    where, value = where_label(figures["where"], lang), figures["value"]
    if value is None:
        return where
    if code == "scores_shifted":
        shown = f"PSI {rough(value)}"
    else:
        shown = (brief if "metric" in figures else rate)(value)
    return MONITOR.say("place", lang, where=where, value=shown)


def _places(alarm: Record, lang: str) -> list[str]:
    places = {
        where_label(e["where"], lang): _place(alarm["code"], e, lang) for e in alarm["also_in"]
    }
    if places:
        named = list(places.values())
        return [MONITOR.say("also_in" if alarm["where"] else "seen_in", lang, places=named)]
    if worst := alarm["worst_in"]:
        where = where_label(worst["where"], lang)
        return [MONITOR.say("worst_in", lang, where=where, value=worst["value"])]
    return []
