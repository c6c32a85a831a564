"""How a rule stands on some rows: its capacity, the groups that fall back, and its context."""

from typing import cast

from cutline.analyses.shared.rule_standing_phrases import STANDING
from cutline.common.types import Record
from cutline.render.blocks import Text, Tone
from cutline.rules.rule_view import each_period, limited_work, settings_of
from cutline.text.names import key_value


def capacity_texts(standing: Record, lang: str) -> list[Text]:
    if "capacity" not in standing:
        return []
    rule, loads = standing["definition"], standing["capacity"]
    work = limited_work(rule)
    words = loads | {"capacity": rule["capacity"], "each": each_period(rule, lang)}
    words |= {name: round(loads[name]) for name in ("mean", "highest", "rows")}
    chance = float(f"{loads['overflow']:.2g}")
    sentences = [
        # Scaled-up loads are noisier than real ones, so only their mean is told.
        STANDING.say(f"{'scaled' if loads['is_scaled'] else 'load'}.{work}", lang, **words),
        STANDING.say("overflow" if chance >= 0.001 else "overflow.rare", lang, chance=chance),
    ]
    if loads["periods"] < loads["enough_periods"]:
        sentences.append(STANDING.say("few_periods", lang, **loads))
    return [Text(" ".join(sentences))]


def pooled_texts(standing: Record, lang: str) -> list[Text]:
    pooled = standing.get("pooled")
    if not pooled or not pooled["rows"]:
        return []
    names = [f'"{key_value(each, lang)}"' for each in pooled["groups"]]
    return [Text(STANDING.say("pooled", lang, rows=pooled["rows"], names=names), "caution")]


def recalled_texts(standing: Record, lang: str) -> list[Text]:
    texts = []
    for part, tone in (("recalled", "quiet"), ("absent", "caution")):
        context = {
            name: value for name, value in standing.get(part, {}).items() if name != "labels"
        }
        if where := context.pop("where", None):
            texts.append(
                Text(STANDING.say(f"{part}.where", lang, conditions=where), cast(Tone, tone))
            )
        if context:
            texts.append(
                Text(
                    STANDING.say(part, lang, settings=settings_of(context, lang)),
                    cast(Tone, tone),
                )
            )
    return texts


def left_out_texts(standing: Record, lang: str) -> list[Text]:
    texts = []
    for each in standing.get("left_out", ()):
        names = [f'"{key_value(value, lang)}"' for value in each["groups"]]
        texts.append(Text(STANDING.say("left_out", lang, names=names, **each), "caution"))
    return texts
