"""For the methods paragraph: which rows each cohort had, and how the cohorts were compared."""

from collections.abc import Mapping

from cutline.analyses.cohorts.cohort_phrases import COHORTS
from cutline.analyses.cohorts.cohort_set import Cohorts
from cutline.analyses.report.methods import cohort_sentences
from cutline.analyses.report.methods_phrases import METHODS
from cutline.analyses.shared.binary_scorecard import BinaryScorecard
from cutline.common.types import Record
from cutline.text.names import prose_label

_MOST_DESCRIBED = 6


def described_cohorts(cohorts: Cohorts, records: Mapping[str, Record], lang: str) -> list[str]:
    rows = [each["rows"] for each in records.values()]
    sizes = {"rows": sum(rows), "fewest": min(rows), "most": max(rows)}
    sentences = [COHORTS.say("methods.cohorts", lang, cohorts=len(rows), **sizes)]
    said = {n: cohort_sentences(records[n], c.setting, lang) for n, c in cohorts.cards.items()}
    first = next(iter(said.values()))[1]
    shared = [each for each in first if all(each in how for _, how in said.values())]
    for name, (which, how) in said.items():
        own = which * (len(rows) <= _MOST_DESCRIBED) + [each for each in how if each not in shared]
        if own:
            sentences.append(
                COHORTS.say("methods.cohort", lang, name=name, sentences=" ".join(own))
            )
    return sentences + shared


def threshold_sentences(cohorts: Cohorts, lang: str) -> list[str]:
    cards = {n: card for n, card in cohorts.cards.items() if isinstance(card, BinaryScorecard)}
    if chosen := [name for name, card in cards.items() if card.promised is not None]:
        return [COHORTS.say("methods.chosen", lang, names=chosen)]
    return [METHODS.say("fixed", lang)] * any(c.threshold is not None for c in cards.values())


def unpaired_sentences(record: Record, lang: str) -> list[str]:
    verdicts, first = record["verdict"]["metrics"], record["differences"][0]
    primary = [prose_label(each["metric"], lang) for each in verdicts]
    sentences = [COHORTS.say("methods.unpaired", lang)]
    if any(row["test"] == "unpaired delong" for row in record["differences"]):
        sentences.append(COHORTS.say("methods.delong", lang))
    level = verdicts[0]["confidence"]
    sentences.append(COHORTS.say("methods.verdict", lang, metrics=primary, level=level))
    return sentences + [
        COHORTS.say("methods.margin", lang, a=first["a"], b=first["b"], **each)
        for each in verdicts
        if each["margin"] is not None
    ]


def pooling_sentences(record: Record, lang: str) -> list[str]:
    sentences = []
    for field in ("method", "test"):
        served: dict[str, list[str]] = {}
        for name, each in record["pooled"].items():
            served.setdefault(f"methods.{each[field]}", []).append(prose_label(name, lang))
        sentences += [COHORTS.say(k, lang, metrics=of) for k, of in served.items() if k in COHORTS]
    return [*sentences, COHORTS.say("methods.prediction", lang)]
