"""For the methods paragraph: a rule that is more than one threshold on the score."""

from cutline.analyses.report.methods_phrases import METHODS
from cutline.common.types import Record
from cutline.rules.rule_view import compared_name, saving_formula, zone_sentences, zone_tests


def rule_sentences(rule: Record, lang: str) -> list[str]:
    """How it turns scores into decisions. None for a rule that is one threshold on the score."""
    sentences, reviews = [], rule.get("review_threshold") is not None
    if rule.get("rank_by") == "expected_cost":
        sentences.append(METHODS.say("rule.saving", lang, formula=saving_formula(rule, lang)))
    if rule.get("per"):
        sentences.append(
            METHODS.say("rule.groups", lang, per=rule["per"], groups=len(rule["cuts"]))
        )
    elif reviews or sentences:
        flagged, reviewed = zone_tests(compared_name(rule, lang), rule["comparison"], rule)
        if not {flagged, *[reviewed] * reviews}.isdisjoint({"all", "none"}):
            sentences.append(METHODS.say("rule.quoted", lang, rule=zone_sentences(rule, lang)))
        elif reviews:
            sentences.append(METHODS.say("rule.zone", lang, flagged=flagged, reviewed=reviewed))
        else:
            sentences.append(METHODS.say("threshold", lang, conditions=flagged))
    return sentences + [METHODS.say("rule.reviewed", lang)] * reviews


def promise_sentences(choice: Record, lang: str) -> list[str]:
    """What a guarantee covered, beyond that of one threshold."""
    standing, sentences = choice["observed"].get("rule", {}), []
    if choice["guarantee"] and choice["requirements"] and standing:
        is_grouped = "groups" in choice
        if is_grouped or "review_threshold" in choice:
            sentences.append(METHODS.say(f"rule.risk.{'groups' if is_grouped else 'zone'}", lang))
    if "capacity" in standing:
        key = "rule.capacity" if choice["guarantee"] else "rule.capacity.observed"
        sentences.append(
            METHODS.say(
                key, lang, capacity=standing["definition"]["capacity"], **standing["capacity"]
            )
        )
    return sentences
