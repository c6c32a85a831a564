"""What an answer means: positive, negative or unsure. Anything else is never taken for one."""

import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Hashable
from difflib import SequenceMatcher
from enum import Enum
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from cutline.analyses.audit.labelling.labelling_phrases import LABELLING
from cutline.common.types import Label
from cutline.data.columns import Column
from cutline.data.labels import KNOWN_CODINGS, BinaryClasses, class_matcher, missing_marks, plain
from cutline.data.readers.column_names import clean
from cutline.data.readers.levels import is_absent
from cutline.data.two_classes import encode_binary
from cutline.text.rest_name import RestName

Answer: TypeAlias = bool | int | float | str  # as it was given
UNSURE = "unsure"

_TYPED_YES = "y t o ○ ◯ \u3007 ⭕ ✓ ✔ ✅ positive 맞음 맞다 맞아요 맞습니다"
_TYPED_NO = "n f x \u00d7 ✕ ✖ ✗ ✘ ❌ negative 아님 틀림 아니다 아니에요 아닙니다"
_YES = frozenset([*(yes for yes, _ in KNOWN_CODINGS), *_TYPED_YES.split()])
_NO = frozenset([*(no for _, no in KNOWN_CODINGS), *_TYPED_NO.split()])
_UNSURE = frozenset(
    {"unsure", "not sure", "uncertain", "unclear", "unknown", "maybe", "idk", "△"}
    | {"don't know", "dont know", "do not know", "can't tell", "cant tell"}
    | {"모름", "모르겠음", "모르겠다", "모르겠어요", "모르겠습니다"}
    | {"불확실", "애매", "애매함", "보류", "판단불가", "판단 불가"}
)
_NEGATIONS = ("not {}", "{} 아님", "{}아님", "{} 외")  # of the positive class
# A full stop, or a pair of quotes or Markdown marks. A lone mark may be part of a class, as in A*.
_DRESSED = re.compile(r"""(.*[^.!。])[.!。\ufe0f]+|([*_`"'])(.+)\2|[“\u2018「](.+)[”\u2019」]""")
_TYPO_LIKENESS = 0.7  # "spma" is 0.75 like "spam", and "ham" 0.57
_USUAL_TIMES, _USUAL_LEAD = 3, 5  # a class is given this often, and this far ahead of any slip


def as_answer(value: Any) -> Answer | None:
    """Plain data, or None for a blank."""
    if isinstance(value, Enum):
        value = value.value
    if value is np.ma.masked:
        return None
    if getattr(value, "ndim", None) == 0:
        value = value.item()
    if is_absent(value):
        return None
    if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    return clean(value.decode(errors="replace") if isinstance(value, bytes) else str(value)) or None


def bare(answer: Any) -> Any:
    """Without what a model or a person puts around a word, as in `**Yes.**`."""
    while isinstance(answer, str) and (dressed := _DRESSED.fullmatch(answer)):
        answer = (dressed[1] or dressed[3] or dressed[4]).strip()
    return answer


class AnswerReader(NamedTuple):
    positive: Label | None = None
    negative: Label | None = None
    one_vs_rest: bool = False

    def is_blank(self, answer: Answer) -> bool:
        """Whether it is a mark such as NA. A question mark means unsure instead."""
        marks = missing_marks([answer, bare(answer)], (self.positive, self.negative))
        return bare(answer) != "?" and bool(marks)

    def words(self) -> list[str]:
        """Those that it knows beforehand, in one spelling each."""
        named = (each for each in (self.positive, self.negative) if each is not None)
        return list(map(str, (*_YES, *_NO, *_UNSURE, *self._negations(), *named)))

    def offered(self) -> list[str]:
        """What people are asked to write: for positive, negative and unsure."""
        positive, negative = self.classes()
        if negative == RestName.of(positive):
            negative = LABELLING.say("not_positive", positive=positive)
        return [str(positive), str(negative), LABELLING.say("unsure")]

    def meanings(self, answers: Collection[Answer]) -> dict[Answer, bool | None]:
        """Of those that can be read, where None is unsure."""
        key = self._matcher()
        keys = {answer: key(answer) for answer in set(answers)}
        known = self._usual_words(set(keys.values()))
        known |= dict.fromkeys(map(key, self._negations()), False)
        for name, meaning in ((self.negative, False), (self.positive, True)):
            known |= {} if name is None else {key(name): meaning}
        found: dict[Answer, bool | None] = {}
        for answer, word in keys.items():
            if word in known:
                found[answer] = known[word]
            elif word in _UNSURE or not str(word).strip("?"):
                found[answer] = None
            elif self.one_vs_rest and not self._is_like_positive(word):
                found[answer] = False
        return found

    def evident_negative(self, answers: Collection[Answer]) -> Label | None:
        """Beside a named positive class: the other class's name, where the answers show it."""
        if self.positive is None or self.negative is not None or self.one_vs_rest:
            return None
        meanings, key = self.meanings(answers), self._matcher()
        strangers = [each for each in answers if each not in meanings]
        if not strangers or False in meanings.values():
            return None
        ((word, times),) = Counter(map(key, strangers)).most_common(1)
        name = plain(bare(next(each for each in strangers if key(each) == word)))
        if isinstance(name, float) or "\ufffd" in str(name):
            return None
        is_usual = times >= max(_USUAL_TIMES, _USUAL_LEAD * (len(strangers) - times))
        is_alone = times == len(strangers) and not self._is_like_positive(word)
        return name if is_usual or is_alone else None

    def classes(self) -> BinaryClasses:
        """The names that a rule gives them: 1 and 0 unless others were named."""
        positive = 1 if self.positive is None else self.positive
        named = Column("labels", np.zeros(1, int), (positive,))
        usual = encode_binary(named, positive, False)[0]
        return usual if self.negative is None else usual._replace(negative=plain(self.negative))

    def _matcher(self) -> Callable[[Any], Hashable]:
        """Letter case means nothing in typed answers, unless it is all that parts the classes."""
        named = [each for each in (self.positive, self.negative) if each is not None]
        key = class_matcher(named)
        own = set(map(key, named))
        return lambda answer: key(answer) if key(answer) in own else key(bare(answer))

    def _negations(self) -> list[str]:
        return [] if self.positive is None else [each.format(self.positive) for each in _NEGATIONS]

    def _usual_words(self, given: Collection[Hashable]) -> dict[Hashable, bool]:
        """1, yes and the like, unless the named classes would make them mean something else."""
        key = self._matcher()
        positive, negative = (n if n is None else key(n) for n in (self.positive, self.negative))
        if positive in _NO or negative in _YES or (isinstance(positive, int) and positive != 1):
            return {}
        words: dict[Hashable, bool] = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)
        if 0 in given:
            del words[-1]  # beside 0 it is a third class
        if positive not in (None, *_YES):
            del words["양성"]  # beside 악성 it means benign
        return words

    def _is_like_positive(self, word: Hashable) -> bool:
        own = self._matcher()(self.positive)
        if not (isinstance(word, str) and isinstance(own, str)) or abs(len(word) - len(own)) > 1:
            return False
        return SequenceMatcher(None, word, own).ratio() >= _TYPO_LIKENESS
