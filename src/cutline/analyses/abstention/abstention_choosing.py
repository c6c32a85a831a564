"""The choice of when to abstain, as that of a review zone whose lower threshold is fixed."""

from typing import Any

import numpy as np

from cutline.analyses.abstention.abstention_error_phrases import ABSTENTION_ERRORS as ERRORS
from cutline.analyses.abstention.answer_demands import answer_goal, answer_requirements
from cutline.analyses.choice.rule_choosing import RuleChoosing
from cutline.analyses.shared.answers import ALWAYS_REVIEW, NO_PASS, Answers
from cutline.common.errors import NoThresholdError
from cutline.common.lazy import lazy
from cutline.common.types import Array, Number
from cutline.data.options import RuleOptions
from cutline.ranking.confusion import REVIEW, Tally
from cutline.ranking.sample import Sample
from cutline.rules.allocation import Allocation
from cutline.rules.cut_menu import CutMenu
from cutline.rules.demands import demands_of
from cutline.rules.prices import Prices
from cutline.rules.shortfall import best_levels
from cutline.rules.small_groups import FEWEST_OF_A_CLASS, could_pass
from cutline.rules.zone_shortfall import no_cuts

CHOSEN, UNCERTIFIED, UNMET, RARE = "chosen", "uncertified", "unmet", "rare"
_ANSWERING = 1  # the side of a menu that flags
_MOST_EXPLAINED = 20  # of the classes that are always reviewed, as each takes a search


class AnswerMenu(CutMenu):
    """No row may be passed, so the lower cut is always the first."""

    def _screen(self) -> None:
        super()._screen()
        self.allowed[0][1:] = False
        self.verdicts[0].reached[:] = False

    def options(self, prices: Prices, most: int) -> Array:
        (upper,) = self.allowed[_ANSWERING].nonzero()
        return np.array([np.zeros_like(upper), upper])

    def thresholds(self, lower: int, upper: int) -> tuple[Number, Number]:
        return ALWAYS_REVIEW if upper == len(self.bins) else self._threshold(upper), NO_PASS


class AbstentionChoosing(RuleChoosing):
    """Its `bare_rule` is for right and wrong, and its groups are the predicted classes."""

    def __init__(self, answers: Answers, asked: RuleOptions) -> None:
        self.answers, self.sample, self.asked = answers, answers.sample, asked
        self.requirements = answer_requirements(asked)
        self.demands = demands_of(self.requirements, asked, answers.setting.confidence)
        self.goal = answer_goal(asked, self.demands)
        self.groups = None if asked.per is None else answers.groups
        self._choose()

    @property
    def thresholds(self) -> list[Number]:
        """Of each class, in order."""
        rule = self.bare_rule
        return [
            (rule.cut_for(at) or rule).threshold for at in range(len(self.answers.model.classes))
        ]

    @lazy
    def parts(self) -> list[Sample]:
        return self.answers.parts if self.groups else [self.sample]

    @lazy
    def pooled(self) -> None:
        """A rare class is reviewed, and needs no rule to fall back on."""

    @lazy
    def menus(self) -> dict[int, CutMenu]:
        places = self._common_enough().nonzero()[0].tolist() if self.groups else [0]
        if not places:
            details = {"requirements": [str(each) for each in self.requirements]}
            raise NoThresholdError(ERRORS.say("all_rare"), details)
        sharing = len(places) if self.groups else 0
        menus = {place: self._menu(place, sharing) for place in places}
        # Every menu is asked, as that splits its bins until they show what it allows.
        can_answer = [m.has_choice() and m.is_certified(_ANSWERING) for m in menus.values()]
        if not any(can_answer):
            largest = max(menus, key=lambda place: self.parts[place].ranking.size)
            raise self._refusal(menus[largest], largest)
        return menus

    def _menu(self, place: int, sharing: int) -> CutMenu:
        return AnswerMenu(
            self.parts[place], self.demands, sharing, self.guaranteed, self.counts_dropped
        )

    def _common_enough(self) -> Array:
        """Not the classes that would fail even if every prediction of them were right.

        That depends on no label, so leaving them out spends none of the risk.
        """
        rankings = [each.ranking for each in self.parts]
        common = np.array([each.size >= FEWEST_OF_A_CLASS for each in rankings])
        if self.guaranteed and self.demands.at_flag and common.any():
            totals = np.array([[sum(r.class_mass), sum(r.class_square)] for r in rankings], float)
            mass, square = totals[common].T[:, None] * [[1], [0], [0], [0]]
            flawless = Tally({"mass": mass, "square": square})
            common[common] = could_pass(
                flawless, self.demands.at_flag, self.demands.risk, self.sample.setting
            )
        return common

    def _refusal(self, menu: CutMenu, place: int) -> NoThresholdError:
        error = no_cuts(menu, self.guaranteed, self.sample.setting.confidence)
        if not self.groups:
            return error
        name = self.answers.model.classes[self.answers.places[place]]
        message = ERRORS.say("in_no_class", name=name, message=str(error))
        return NoThresholdError(message, error.details | {"class": name})

    def _hidden_load(self, allocation: Allocation, is_capped: bool) -> float:
        """Each further threshold lies in a gap, and reviews half a row more than it shows."""
        reviewed = allocation.zones[:, REVIEW].sum()
        if not (self.guaranteed and reviewed):
            return 0
        menus = list(self.menus.values())[1:]
        in_gaps = sum(each.above[:, 0].sum() / each.sample.ranking.size / 2 for each in menus)
        return super()._hidden_load(allocation, is_capped) + float(in_gaps / reviewed)

    @lazy
    def outcomes(self) -> list[dict[str, Any]]:
        """Each class's status and, where it is always reviewed, the best level that it allows."""
        size = len(self.answers.model.classes)
        found: list[dict[str, Any]] = [
            {"status": RARE if self.groups else CHOSEN, "best_levels": []} for _ in range(size)
        ]
        explained = 0
        for at, place in enumerate(self.answers.places if self.groups else ()):
            if (menu := self.menus.get(at)) and menu.is_certified(_ANSWERING):
                found[place]["status"] = CHOSEN
                continue
            if menu:
                found[place]["status"] = UNCERTIFIED if self.guaranteed else UNMET
            if self.parts[at].ranking.size < FEWEST_OF_A_CLASS or explained == _MOST_EXPLAINED:
                continue
            menu, explained = menu or self._menu(at, len(self.menus) + 1), explained + 1
            side = menu.sides[_ANSWERING]
            found[place]["best_levels"] = best_levels(
                side.requirements, menu.bins, side.planner, self.guaranteed
            )
        return found
