"""Requirements such as `precision >= 0.9`, and how they are written."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from typing import Any

from cutline.common.errors import InputError
from cutline.data.option_values import share_or_name
from cutline.metrics.catalogue import find_metric
from cutline.metrics.definition import CountMetric, Metric
from cutline.rules.rule_error_phrases import ERRORS
from cutline.text.formats import exact

_ROUNDING = 1e-12  # 9 of 10 meets "0.9", however the division rounded
_NUMBER = r"(?P<number>[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?) ?(?P<percent>%?)"
_NAME = r"(?:[^<>=()@]|\([^()]*\))+(?:@[^<>=]+=[^<>=]+)?"
_FORM = re.compile(rf"(?P<name>{_NAME}) ?(?P<sign>[<>]=?) ?(?P<target>[^<>=]+)")
_BETWEEN = re.compile(r"([-+.\de %]+)([<>]=?)([^<>]+)([<>]=?)([^<>=]+)")
_TARGET = re.compile(rf"{_NUMBER}|(?P<baseline>baseline)")
_JOINT = re.compile(r" (?:and|그리고|및) |[,;] ?(?=[a-z가-힣])")
_OFFSET = re.compile(rf"baseline(?=[-+]){_NUMBER}")


@dataclass(frozen=True)
class Requirement:
    metric: Metric
    comparison: str  # ">=", ">", "<=" or "<"
    target: float
    is_relative: bool = False  # the target is a margin on a baseline model's value

    @property
    def sign(self) -> int:
        """1 for a floor, -1 for a ceiling."""
        return 1 if self.comparison[0] == ">" else -1

    @property
    def count_metric(self) -> CountMetric:
        assert isinstance(self.metric, CountMetric)
        return self.metric

    @property
    def pull(self) -> int:
        """1 if flagging more helps to meet it, -1 if flagging fewer does, otherwise 0."""
        return self.count_metric.trend * self.sign

    def met_by(self, value: Any) -> Any:
        slack = _ROUNDING * (abs(self.target) or 1e-3)
        if "=" in self.comparison:
            return self.sign * value >= self.sign * self.target - slack
        return self.sign * value > self.sign * self.target + slack

    def __str__(self) -> str:
        target = exact(self.target)
        if self.is_relative:
            margin = f" {'-' if self.target < 0 else '+'} {exact(abs(self.target))}"
            target = "baseline" + (margin if self.target else "")
        return f"{self.metric.name} {self.comparison} {target}"


def parse_requirements(
    given: str | Iterable[str] | None, find: Callable[[str], Any] = find_metric
) -> tuple[Requirement, ...]:
    """From one text or several, in which `and` or a comma may join requirements."""
    texts = (
        [] if given is None else list(given) if isinstance(given, list | tuple | set) else [given]
    )
    found = []
    for text in texts:
        if not isinstance(text, str):
            raise InputError(ERRORS.say("not_text", text=text))
        plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
        plain = plain.replace("\u2265", ">=").replace("\u2264", "<=").replace("\u2212", "-")
        plain = re.sub("기준 ?모델", "baseline", plain)  # as Korean output words it
        found += [_parse(part, text, find) for each in _JOINT.split(plain) for part in _ends(each)]
    for floor, ceiling in product(found, repeat=2):
        is_pair = (
            floor.metric.name == ceiling.metric.name and floor.is_relative == ceiling.is_relative
        )
        if is_pair and floor.sign > ceiling.sign and floor.target > ceiling.target:
            raise InputError(ERRORS.say("contradiction", floor=floor, ceiling=ceiling))
    return tuple(dict.fromkeys(found))


def _ends(part: str) -> list[str]:
    """`0.8 <= slope <= 1.2` is two requirements."""
    between = _BETWEEN.fullmatch(part) if len(part) < 200 else None
    if between is None or between[2][0] != between[4][0]:
        return [part]
    first, sign, name, other, last = between.groups()
    turned = sign.translate(str.maketrans("<>", "><"))
    return [f"{name.strip()} {turned} {first.strip()}", f"{name}{other}{last}"]


def _parse(part: str, text: str, find: Callable[[str], Any]) -> Requirement:
    form = _FORM.fullmatch(part.strip()) if len(part) < 200 else None
    wanted = form["target"].strip() if form else ""
    offset = _OFFSET.fullmatch(wanted.replace(" ", ""))
    amount = offset or _TARGET.fullmatch(wanted)
    if form is None or amount is None:
        raise InputError(ERRORS.say("unreadable", text=text))
    metric, target = (
        find(form["name"].strip()),
        float(share_or_name((amount["number"] or "0") + (amount["percent"] or ""))),
    )
    is_relative = wanted.startswith("baseline")
    low, high = metric.bounds
    if not math.isfinite(target):
        raise InputError(ERRORS.say("too_large", text=text))
    if not is_relative and not low <= target <= high:
        keys = ["below_range" if math.isinf(high) else "out_of_range"]
        keys += ["as_percentage"] * (high == 1 and 1 < target <= 100)
        values = {"text": text, "metric": metric.name, "low": low, "high": high, "target": target}
        raise InputError(" ".join(ERRORS.say(key, **values) for key in keys))
    return Requirement(metric, form["sign"], target, is_relative)
