"""When an audit finds no threshold: what its labels showed, and whether more would help."""

from cutline.analyses.audit.audit_error_phrases import ERRORS
from cutline.analyses.audit.plans.plan import FEW_CURVES, FOR_RESULT, Plan
from cutline.common.errors import NoThresholdError

_LARGER_BUDGETS = (2, 3, 5, 10, 30, 100)  # as multiples of the one that was given
_LIKELY = 0.8  # the guessed chance of a rule, at the budget that is suggested
_POSSIBLE = 0.2
_MANY_UNSURE = 0.1  # of the labels; with more, the others say little of what a budget would do


def refusal(plan: Plan, ending: str) -> NoThresholdError:
    options, counts = plan.options, plan.ledger.counts()
    rates, used, most = (
        plan.guess(plan.rng(FOR_RESULT), size=FEW_CURVES),
        len(plan.ledger.labels),
        plan.pool.size,
    )
    budgets = [min(options.budget * times, most) for times in _LARGER_BUDGETS]
    chances = {
        each: plan.chance_of_a_rule(rates, each) for each in budgets if each > options.budget
    }
    enough = next((budget for budget, chance in chances.items() if chance >= _LIKELY), None)
    outlook = "more_labels" if enough else "too_close"
    if not enough and plan.chance_of_a_rule(rates, 1e12) < _POSSIBLE:
        outlook = "unmet"
    elif not enough and budgets[-1] == most:
        outlook = "small_pool"
    if counts.unsure.sum() > _MANY_UNSURE * used:
        outlook, enough = "unsure_labels", None
    details = {
        "requirements": [str(each) for each in plan.question.requirements],
        "confidence": options.confidence,
        "budget": options.budget,
        "labels_used": used,
        "positives": int(counts.positives.sum()),
        "unsure": int(counts.unsure.sum()),
        "stopped_early": ending == "hopeless",
        "outlook": outlook,
        "budget_needed": enough,
    }
    keys = ["no_threshold", *["unsure"] * (bool(details["unsure"]) and outlook != "unsure_labels")]
    keys += [*["stopped"] * (ending == "hopeless"), outlook]
    return NoThresholdError(" ".join(ERRORS.say(f"refusal.{k}", **details) for k in keys), details)
