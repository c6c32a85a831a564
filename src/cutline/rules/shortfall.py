"""When no threshold qualifies: how near the data comes, and what it would take."""

import math
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from cutline.common.errors import NoThresholdError
from cutline.data.design import CLUSTER, TIME
from cutline.ranking.score_bins import ScoreBins
from cutline.ranking.setting import Setting
from cutline.render.summary_phrases import SUMMARY
from cutline.rules.guarantee import GuaranteePlanner
from cutline.rules.more_rows import STATED_CHANCE, looks_reachable, more_rows
from cutline.rules.requirements import Requirement
from cutline.rules.rule_phrases import RULE
from cutline.rules.search import meets
from cutline.text.language import current_language
from cutline.text.names import requirement_label


def _qualifies(
    requirements: Sequence[Requirement],
    bins: ScoreBins,
    planner: GuaranteePlanner,
    guaranteed: bool,
    idle_cut: int | slice | None = None,
) -> bool:
    allowed = meets(requirements, planner.sample.setting.confusion(bins.tally))
    if idle_cut is not None:
        allowed[idle_cut] = False
    for family in planner.plan(requirements) if guaranteed and allowed.any() else ():
        allowed &= family.judge(bins).certified
    return bool(allowed.any())


def _boundary(passes: Callable[[float], bool], good: float, bad: float, rounds: int) -> float:
    """The strictest level that passes, by bisection between one that does and one that does not."""
    for _ in range(rounds):
        middle = (good + bad) / 2
        good, bad = (middle, bad) if passes(middle) else (good, middle)
    return good


def _best_level(
    requirement: Requirement,
    others: list[Requirement],
    bins: ScoreBins,
    planner: GuaranteePlanner,
    guaranteed: bool,
    idle_cut: int | slice | None,
) -> Requirement | None:
    """The strictest form of one requirement that qualifies beside the others."""
    sign = requirement.sign

    def at(level: float) -> Requirement:
        # Rounded toward the lenient side, to three significant digits of its distance from 0 or 1.
        room = min(abs(level), abs(1 - level)) or 1
        places = max(2 - math.floor(math.log10(room)), 3) if room < 0.01 else 3
        rounded = sign * math.floor(sign * level * 10**places + 1e-9) / 10**places
        return replace(requirement, comparison=requirement.comparison[0] + "=", target=rounded)

    def passes(level: float) -> bool:
        return _qualifies([at(level), *others], bins, planner, guaranteed, idle_cut)

    values = requirement.count_metric.at_worst(planner.sample.setting.confusion(bins.tally), sign)
    values = sign * values[np.isfinite(values)]
    low, high = requirement.metric.bounds
    loosest = sign * float(values.min() if len(values) else 0)
    if math.isfinite(high - low):
        loosest = (low if sign > 0 else high) + sign * 1e-3
    elif low == 0 and sign > 0:
        loosest /= 2
    # A sequence starts elsewhere for each level, so the loosest may fail where a stricter passes.
    tried = np.linspace(loosest, requirement.target, 4, endpoint=False)[: 4 if guaranteed else 1]
    if (good := next(filter(passes, tried.tolist()), None)) is None:
        return None
    return at(_boundary(passes, good, requirement.target, 14))


def best_levels(
    requirements: Sequence[Requirement],
    bins: ScoreBins,
    planner: GuaranteePlanner,
    guaranteed: bool,
    idle_cut: int | slice | None = None,
) -> list[str]:
    """Each requirement, loosened until it qualifies beside the others, where that is possible.

    A level that only the `idle_cut` reaches, by deciding no row, does not count.
    """
    nearest = (
        _best_level(
            each, [r for r in requirements if r is not each], bins, planner, guaranteed, idle_cut
        )
        for each in requirements
    )
    return [str(each) for each in nearest if each]


def no_threshold(
    requirements: Sequence[Requirement],
    bins: ScoreBins,
    planner: GuaranteePlanner,
    *,
    guaranteed: bool,
    met_here: bool,
    confidence: float | None = None,
) -> NoThresholdError:
    """The error that says how near the rows come, and what would help.

    `met_here` says whether some threshold meets the requirements on these rows. `confidence` is
    that of a larger statement, where the planner has only a share of its risk.
    """
    setting = planner.sample.setting
    outlook, wanted, idle = "unmet", None, None
    if gaps_leave_no_choice(requirements, bins, planner, guaranteed):
        outlook, idle = "unlabelled_range", _cuts_below_labels(bins)
    elif not met_here and _gaps_decide(requirements, bins, setting):
        outlook = "unlabelled_range"
    elif met_here and _dropped_rows_decide(requirements, bins, planner):
        outlook = "dropped_rows"
    elif met_here and any(r.target == r.metric.bounds[r.sign > 0] for r in requirements):
        outlook = "perfection"
    elif met_here and not looks_reachable(requirements, bins, planner):
        outlook = "unreachable"
    elif met_here:
        wanted = more_rows(requirements, bins, planner)
        outlook = "more_rows" if wanted else "too_close"
    details: dict[str, Any] = {
        "requirements": [str(each) for each in requirements],
        "confidence": (confidence or setting.confidence) if guaranteed else None,
        "met_on_these_rows": met_here,
        "rows": int(bins.sums["rows"].sum()),
        "dropped": setting.dropped,
        "best_levels": best_levels(requirements, bins, planner, guaranteed, idle),
        "outlook": outlook,
        "more_rows": wanted,
        "grouped_by": [level for level in setting.sampling.levels if level in (CLUSTER, TIME)],
        "only_by_flagging": _sure_end(requirements) if guaranteed and not confidence else None,
    }
    if gaps := planner.sample.ranking.gaps():
        details["gaps"] = gaps
    if idle is not None:
        details["only_by_flagging"] = "nearly_all"
    return NoThresholdError(_explained(details, current_language()), details)


def gaps_leave_no_choice(
    requirements: Sequence[Requirement],
    bins: ScoreBins,
    planner: GuaranteePlanner,
    guaranteed: bool,
) -> bool:
    """Whether ranges with no label leave only cuts that flag everything, or part of one."""
    if bins.tally.in_gaps is None or _sure_end(requirements) != "all":
        return False
    return not _qualifies(requirements, bins, planner, guaranteed, _cuts_below_labels(bins))


def _cuts_below_labels(bins: ScoreBins) -> slice:
    """The one that flags every row, and those that flag unlabelled rows below the lowest label."""
    return slice(max(int(bins.sums["rows"].any(0).argmax()), 1))


def _gaps_decide(requirements: Sequence[Requirement], bins: ScoreBins, setting: Setting) -> bool:
    """Whether some cut would meet them, were the ranges that have no label at their best."""
    counts = setting.confusion(bins.tally)
    met = [each.met_by(each.count_metric.at_worst(counts, -each.sign)) for each in requirements]
    return counts.completed is not None and bool(np.all(met, 0).any())


def _dropped_rows_decide(
    requirements: Sequence[Requirement], bins: ScoreBins, planner: GuaranteePlanner
) -> bool:
    if not planner.counts_dropped:
        return False
    without = copy(planner)
    without.counts_dropped = False
    return _qualifies(requirements, bins, without, True)


def _sure_end(requirements: Sequence[Requirement]) -> str | None:
    """Whether flagging "all" or "none" meets the requirements in any population."""
    pulls = {r.count_metric.trend * r.sign * r.count_metric.is_monotone for r in requirements}
    return {1: "all", -1: "none"}.get(pulls.pop()) if len(pulls) == 1 else None


def _explained(details: dict[str, Any], lang: str) -> str:
    guaranteed, met_here = details["confidence"] is not None, details["met_on_these_rows"]
    levels = RULE.say("or", lang).join(
        requirement_label(each, lang) for each in details["best_levels"]
    )
    is_unknown = details["outlook"] == "unlabelled_range"
    keys = ["uncertified" if met_here or (is_unknown and guaranteed) else "unmet"]
    if details["only_by_flagging"]:
        keys = [f"only_{details['only_by_flagging']}"]
    if details["best_levels"]:
        keys.append("best_certified" if guaranteed else "best_observed")
    elif guaranteed:
        keys.append("nothing_certified")
    if is_unknown:
        keys += [details["outlook"], "try_audit"]
    elif met_here:
        keys += [*["unlabelled_range"] * ("gaps" in details), details["outlook"]]
        if details["outlook"] in ("more_rows", "too_close"):
            # An audit takes its rows to be independent.
            keys += [f"from_new.{level}" for level in details["grouped_by"]] or ["try_audit"]
        keys.append("no_guarantee")
    elif guaranteed:
        keys.append("rows_no_help")
    values = details | {"levels": levels, "chance": STATED_CHANCE}
    sentences = [RULE.say(f"{key}", lang, **values) for key in keys]
    if details["dropped"] and details["outlook"] != "dropped_rows":
        sentences.append(SUMMARY.say("dropped", lang, **details))
    return " ".join(sentences)
