"""An audit's course: which rows to ask about next, and what their labels come to."""

from collections.abc import Hashable, Mapping
from typing import Any

from cutline.analyses.audit.audit import Audit
from cutline.analyses.audit.audit_options import AuditOptions
from cutline.analyses.audit.concluding import concluded, settled_early
from cutline.analyses.audit.ledger import Ledger
from cutline.analyses.audit.outlook import Outlook, require_enough_labels
from cutline.analyses.audit.plans.plan import FOR_DRAWING, Plan
from cutline.analyses.audit.plans.random_plan import RandomPlan, suits_random_rows
from cutline.analyses.audit.plans.stratified_plan import StratifiedPlan
from cutline.analyses.audit.plans.walk_plan import WalkPlan, suits_walks
from cutline.analyses.audit.pool import Pool
from cutline.analyses.audit.question import question_of
from cutline.common.types import Label, Record
from cutline.rules.rule import Rule


class Auditor:
    """`stored` is what an earlier one's `stored()` gave, for the same pool and options."""

    def __init__(
        self,
        pool: Pool,
        options: AuditOptions,
        rule: Rule | None = None,
        stored: Record | None = None,
    ) -> None:
        self._rule, question = rule, question_of(pool, options, rule)
        self.ledger = ledger = Ledger(pool, stored and stored["ledger"])
        # A pool that can be labelled whole needs no steering.
        walks = suits_walks(question) and pool.size > options.budget
        sampling = RandomPlan if suits_random_rows(question) else StratifiedPlan
        self._plan: Plan = (WalkPlan if walks else sampling)(pool, question, options, ledger)
        self._steps: int = stored["steps"] if stored else 0  # a step that draws no row is no round
        self._ending: str | None = None  # found again whenever a label changes
        if stored:
            self._plan.restore(stored["plan"])
        require_enough_labels(self._plan)

    def stored(self) -> dict[str, Any]:
        return {"steps": self._steps, "plan": self._plan.stored(), "ledger": self.ledger.stored()}

    @property
    def outlook(self) -> Outlook:
        return Outlook.of(self._plan)

    @property
    def round(self) -> int:
        return self.ledger.drawn[-1].round if self.ledger.drawn else 0

    @property
    def labels_used(self) -> int:
        return len(self.ledger.labels)

    def record(self, labels: Mapping[Hashable, bool | None]) -> None:
        """None is "unsure". A row that is recorded again is corrected."""
        self.ledger.labels |= labels
        self._ending = None

    def pending(self) -> list[Hashable]:
        """The rows that need labels now. It plans a round if none do, and is empty at the end."""
        while not (waiting := self.ledger.waiting()) and self._ending is None:
            self._ending = self._take_step()
        return waiting

    def _take_step(self) -> str | None:
        """Why the audit ends here, if it does."""
        plan = self._plan
        if self._steps == plan.options.rounds:
            return "complete"
        if self._steps and settled_early(plan):
            return "settled"
        wanted, ending = plan.step(self._steps)
        if ending is None:
            if any(each.any() for each in wanted.values()):
                self.ledger.draw(wanted, self.round + 1, plan.rng(FOR_DRAWING, self._steps))
            self._steps += 1
        return ending

    def result(self, classes: tuple[Label, Label]) -> Audit:
        """Once nothing is pending. `classes` are the positive one and the negative one."""
        assert not self.pending()
        assert self._ending is not None
        return concluded(self._plan, self._ending, classes, self._rule)
