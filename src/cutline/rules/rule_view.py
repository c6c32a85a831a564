"""A rule in words. Each piece takes the rule's record, in either version of the format."""

from collections.abc import Sequence
from typing import Any

from cutline.common.types import Number, Record
from cutline.data.options import COST_OPTIONS
from cutline.data.periods import split_period
from cutline.render.blocks import Block, Grid, Text
from cutline.render.summary_phrases import SUMMARY
from cutline.render.tables import condition
from cutline.rules.rule_fields import CONTEXT
from cutline.rules.rule_phrases import RULE
from cutline.text.formats import amount, exact, joined
from cutline.text.names import flagged_at_infinity, key_value
from cutline.text.presentation import most_shown

MOST_CUTS_SHOWN = 20
_MIRRORED = {">=": "<=", ">": "<"}
_NEGATED = {">=": "<", ">": "<=", "<=": ">", "<": ">="}


def rule_blocks(rule: Record, lang: str) -> list[Block]:
    blocks = [*statement_blocks(rule, lang), *cut_blocks(rule, lang)]
    if requirements := rule["requirements"]:
        blocks.append(Text(RULE.say("chosen_under", lang, requirements=requirements)))
    return [*blocks, *capacity_blocks(rule, lang), *context_blocks(rule, lang)]


def rule_title(record: Record, lang: str) -> Text:
    """The record has a threshold, a comparison, the positive class and the columns."""
    flagged = flagged_at_infinity(record["threshold"], record["comparison"])
    key = f"title.{flagged}" if flagged else "title"
    return Text(RULE.say(key, lang, condition=condition(record, lang), **record), "strong")


def statement_blocks(rule: Record, lang: str) -> list[Block]:
    """What the rule does, with the formula of the expected saving where it uses that."""
    if (kind := rule.get("kind", "binary")) != "binary":
        return [Text(RULE.say(f"statement.{kind}", lang), "strong")]
    if rule.get("cuts"):
        title = Text(RULE.say("statement.groups", lang, **rule), "strong")
    elif rule.get("review_threshold") is not None:
        title = Text(zone_sentences(rule, lang), "strong")
    else:
        title = rule_title({**rule, "columns": {"score": compared_name(rule, lang)}}, lang)
    if rule.get("rank_by") != "expected_cost":
        return [title]
    return [title, Text(RULE.say("saving_is", lang, formula=saving_formula(rule, lang)))]


def zone_sentences(rule: Record, lang: str) -> str:
    """Such as: Flag as "fraud" when p >= 0.9. Review when 0.2 <= p < 0.9. Pass the rest."""
    zones = zone_tests(compared_name(rule, lang), rule["comparison"], rule)
    flagged, reviewed = (each if each in ("all", "none") else "some" for each in zones)
    keys = [f"flag.{flagged}"]
    if flagged != "all" and rule.get("review_threshold") is not None:
        keys.append(f"review.{reviewed}")
    if "all" not in zones:
        keys.append("pass_the_rest")
    words = {"flagged": zones[0], "reviewed": zones[1], "positive": rule["positive"]}
    return " ".join(RULE.say(key, lang, **words) for key in keys)


def cut_blocks(rule: Record, lang: str, most: int = MOST_CUTS_SHOWN) -> list[Block]:
    """The table of groups, labels or classes, and what any other group falls back to."""
    if not (cuts := rule.get("cuts")):
        return []
    most = most_shown(most)
    blocks: list[Block] = [cut_grid(rule, cuts[:most], lang)]
    if len(cuts) > most:
        blocks.append(Text(RULE.say("more_cuts", lang, shown=most, all=len(cuts)), "quiet"))
    if rule["per"]:
        blocks.append(Text(RULE.say("falls_back", lang, pooled=zone_sentences(rule, lang))))
    return blocks


def cut_grid(rule: Record, cuts: Sequence[Record], lang: str) -> Grid:
    """A row for each of these cuts: its name, what it flags and, if any does, what it reviews."""
    kind = rule["kind"]
    header = [rule["per"] or RULE.say(f"column.{kind}", lang)]
    header.append(RULE.say("column.predicted" if kind == "classes" else "column.flagged", lang))
    if any(cut["review_threshold"] is not None for cut in cuts):
        header.append(RULE.say("column.reviewed", lang))
    rows = []
    for cut in cuts:
        zones = zone_tests(cut["score"] or compared_name(rule, lang), rule["comparison"], cut)
        cells = [RULE.say(f"cell.{z}", lang) if z in ("all", "none") else z for z in zones]
        if zones[1] == "all" and zones[0] != "none":
            cells[1] = RULE.say("cell.rest", lang)
        rows.append([key_value(cut["name"], lang), *cells][: len(header)])
    return Grid(header, rows, "l" * len(header))


def capacity_blocks(rule: Record, lang: str) -> list[Block]:
    if rule.get("capacity") is None:
        return []
    key = f"capacity.{limited_work(rule)}"
    return [Text(RULE.say(key, lang, capacity=rule["capacity"], each=each_period(rule, lang)))]


def limited_work(rule: Record) -> str:
    """What a capacity counts: "reviews" or "flags"."""
    reviews = rule["kind"] == "classes" or any(
        each["review_threshold"] is not None for each in (rule, *rule["cuts"])
    )
    return "reviews" if reviews else "flags"


def each_period(rule: Record, lang: str) -> str:
    _, period = split_period((rule["context"] or {}).get("time", ""))
    return RULE.say(f"each.{period}" if f"each.{period}" in RULE else "each.period", lang)


def context_blocks(rule: Record, lang: str) -> list[Block]:
    """The filter, columns and costs that the rule was chosen with."""
    context, blocks = rule.get("context") or {}, []
    if where := context.get("where"):
        blocks.append(RULE.say("chosen_where", lang, conditions=where))
    if settings := settings_of(context, lang):
        blocks.append(RULE.say("chosen_with", lang, settings=settings))
    return list(map(Text, blocks))


def settings_of(context: Record, lang: str) -> str:
    names = (name for name in CONTEXT if name in context and name != "where")
    return "; ".join(RULE.say(f"context.{n}", lang, value=_setting(context[n])) for n in names)


def _setting(value: Any) -> str:
    if isinstance(value, list | tuple):
        return joined(value)
    return value if isinstance(value, str) else amount(value)


def compared_name(rule: Record, lang: str) -> str:
    """The name of what the thresholds are compared with."""
    if rule.get("rank_by") == "expected_cost":
        return RULE.say("saving", lang)
    return rule["score"] or SUMMARY.say("score", lang)


def zone_tests(name: str, comparison: str, cut: Record) -> tuple[str, str]:
    """The tests for a flag and for a review. Either may be "none", or "all" that are left."""
    threshold, review = _number(cut["threshold"]), cut.get("review_threshold")
    flagged = flagged_at_infinity(threshold, comparison)
    flag_test = flagged or f"{name} {comparison} {exact(threshold)}"
    if review is None or flagged == "all" or (review := _number(review)) == threshold:
        return flag_test, "none"
    if reviewed := flagged_at_infinity(review, comparison):
        return flag_test, reviewed
    if flagged:
        return flag_test, f"{name} {comparison} {exact(review)}"
    unflagged = _NEGATED[comparison]
    if comparison in _MIRRORED:
        between = exact(review), _MIRRORED[comparison], name, unflagged, exact(threshold)
    else:
        between = exact(threshold), _MIRRORED[unflagged], name, comparison, exact(review)
    return flag_test, " ".join(between)


def _number(threshold: Number | str) -> Number:
    return (
        float(threshold) if isinstance(threshold, str) else threshold
    )  # JSON holds an infinity as text


def saving_formula(rule: Record, lang: str) -> str:
    """`expected_saving` with this rule's columns and numbers, and without its zeros."""
    tp, fp, fn, tn = (rule["context"].get(name, 0) for name in COST_OPTIONS)
    chance = rule["score"] or SUMMARY.say("score", lang)
    return f"{chance} * {_difference(fn, tp)} - (1 - {chance}) * {_difference(fp, tn)}"


def _difference(first: str | Number, second: str | Number) -> str:
    if not isinstance(first, str) and not isinstance(second, str):
        first, second = first - second, 0
    if not second:
        return _setting(first) if isinstance(first, str) or first >= 0 else f"({amount(first)})"
    if not isinstance(second, str) and second < 0:
        return f"({first} + {amount(-second)})"
    return f"({_setting(first)} - {_setting(second)})"
