import json
import pickle
import re
import unicodedata
from math import inf, nan
from pathlib import Path

import numpy as np
import pytest

import cutline
from cutline import Rule
from cutline.rules.cuts import Cut

DATA = Path(__file__).parents[1] / "data"
KINDS = ["review", "groups", "expected_cost", "labels", "classes"]


def stored(kind):
    return json.loads((DATA / "rules_v2" / f"{kind}.json").read_text(encoding="utf-8"))


def test_a_plain_rule_is_written_as_version_1(tmp_path):
    Rule(0.5, score="p", context={"where": []}).save(tmp_path / "rule.json")
    assert (tmp_path / "rule.json").read_text() == (
        '{\n  "format": "cutline-rule",\n  "format_version": 1,\n  "threshold": 0.5,\n'
        '  "comparison": ">=",\n  "positive": 1,\n  "negative": 0,\n  "score": "p",\n'
        '  "goal": null,\n  "requirements": [],\n  "evidence": null\n}\n'
    )


@pytest.mark.parametrize("kind", KINDS)
def test_format_version_2_opens_whole(kind, tmp_path):
    rule = Rule.load(DATA / "rules_v2" / f"{kind}.json")
    assert rule.to_dict() == stored(kind)
    rule.save(tmp_path / "again.json")
    assert Rule.load(tmp_path / "again.json") == rule == pickle.loads(pickle.dumps(rule))
    assert hash(rule) == hash(Rule.from_dict(stored(kind)))


def test_a_stored_reference_opens_whole():
    rule = Rule.load(DATA / "rules_v2" / "reference.json")
    assert rule.to_dict() == stored("reference")
    flagged = rule.reference.class_mass[:, rule.reference.actions == 0].sum(1)
    confusion = rule.evidence["confusion"]
    assert flagged == pytest.approx([confusion["tp"], confusion["fp"]], 1e-4)


def test_ten_thousand_groups_fit(tmp_path):
    cuts = tuple(Cut(f"가맹점 {n}" * 4, 0.5 + n / 3e4, n / 3e4) for n in range(10_000))
    rule = Rule(0.5, per="shop", cuts=cuts)
    rule.save(tmp_path / "rule.json")
    assert Rule.load(tmp_path / "rule.json") == rule
    assert "first 20 of 10,000" in rule.summary()


def cuts(*names, **more):
    return [{"name": name, "threshold": 0.5, **more} for name in names]


@pytest.mark.parametrize(
    ("kind", "change", "message"),
    [
        ("review", {"review_threshold": 0.95}, "is above the threshold"),
        ("review", {"comparison": "<="}, "is below the threshold"),
        ("review", {"review_threshold": "low"}, "must be a number"),
        ("review", {"negative": "Review"}, "Rename that class"),
        ("review", {"kind": "other"}, "binary or labels or classes"),
        ("review", {"capacity": 1.5}, "'capacity'"),
        ("review", {"capacity": -1}, "'capacity'"),
        ("review", {"requirements": [3]}, "'requirements'"),
        ("review", {"context": {"where": "a == b"}}, "'context'"),
        ("review", {"context": {"where": ["a"]}}, "condition"),
        ("review", {"context": {"fn_cost": None}}, "'context'"),
        ("review", {"context": {"colour": "red"}}, "'context'"),
        ("review", {"context": []}, "'context'"),
        ("groups", {"per": None}, "column of groups"),
        ("groups", {"cuts": cuts(1, "1.0")}, "two cuts"),
        ("groups", {"cuts": cuts(True, "TRUE")}, "two cuts"),
        ("groups", {"cuts": cuts(None, " ")}, "two cuts"),
        ("groups", {"cuts": cuts("a", review_threshold=0.6)}, "is above"),
        ("groups", {"cuts": cuts("a", review=0.1)}, "'cuts'"),
        ("groups", {"cuts": cuts(["a"])}, "'cuts'"),
        ("groups", {"cuts": [{"name": "a"}]}, "'cuts'"),
        ("groups", {"cuts": None}, "'cuts'"),
        ("expected_cost", {"context": None}, "needs the costs"),
        ("expected_cost", {"comparison": "<"}, "'comparison'"),
        ("labels", {"cuts": []}, "for each label"),
        ("labels", {"per": "country"}, "cannot have 'per'"),
        ("labels", {"cuts": cuts("a") + cuts("b", score="p")}, "every cut"),
        ("classes", {"cuts": cuts("a")}, "two or more"),
        ("classes", {"cuts": cuts("a", "review")}, "Rename that class"),
        ("classes", {"cuts": cuts("cat", "Cat")}, "two cuts"),
    ],
)
def test_a_damaged_rule_is_refused(kind, change, message):
    with pytest.raises(cutline.InputError, match=f"mine.json is damaged.*{message}"):
        Rule.from_dict(stored(kind) | change, "mine.json")


@pytest.mark.parametrize("key", ["review_threshold", "cuts", "context", "kind"])
def test_a_lost_key_is_noticed(key):
    with pytest.raises(cutline.InputError, match=f"'{key}' is missing"):
        Rule.from_dict({k: v for k, v in stored("groups").items() if k != key})


def test_a_class_may_be_called_review_where_nothing_is_reviewed():
    assert Rule(0.5, positive="review").apply([0.7]).tolist() == ["review"]


@pytest.mark.parametrize(
    ("name", "same", "others"),
    [
        (7, [7.0, "7", " 7.0 ", np.int8(7)], ["007", 7.5]),
        ("007", ["007 "], [7, "7"]),
        (True, ["true", "True", "TRUE", 1, np.True_], [False, "yes"]),
        (0.1, ["0.1", np.float32(0.1), float(np.float32(0.1))], [0.11]),
        ("한국", [unicodedata.normalize("NFD", "한국"), "\u3000한국\ufeff"], ["한 국"]),
        ("KR", [" KR"], ["kr"]),
        (None, [nan, "", "  "], ["None", "NA", 0]),
    ],
)
def test_a_group_is_found_in_any_spelling(name, same, others):
    rule = Rule(0.5, per="g", cuts=(Cut(name, 0.9),))
    assert [rule.cut_for(each) for each in same] == [Cut(name, 0.9)] * len(same)
    assert [rule.cut_for(each) for each in others] == [None] * len(others)


@pytest.mark.parametrize(
    ("threshold", "comparison", "review", "words"),
    [
        (0.9, ">=", 0.2, 'Flag as "1" when p >= 0.9. Review when 0.2 <= p < 0.9. Pass the rest.'),
        (0.9, ">", 0.2, 'Flag as "1" when p > 0.9. Review when 0.2 < p <= 0.9. Pass the rest.'),
        (2, "<=", 9, 'Flag as "1" when p <= 2. Review when 2 < p <= 9. Pass the rest.'),
        (2, "<", 9, 'Flag as "1" when p < 2. Review when 2 <= p < 9. Pass the rest.'),
        (inf, ">=", 0.2, 'Flag no row as "1". Review when p >= 0.2. Pass the rest.'),
        (0.9, ">=", -inf, 'Flag as "1" when p >= 0.9. Review the rest.'),
        (0.9, ">=", 0.9, 'Flag as "1" when p >= 0.9. Review none. Pass the rest.'),
        (-inf, ">=", -inf, 'Flag every row as "1".'),
    ],
)
def test_a_review_zone_in_words(threshold, comparison, review, words):
    assert Rule(threshold, comparison, score="p", review_threshold=review).summary() == words


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("review", "capacity of 150 reviews a day"),
        ("review", "rows where country == BR and date >= 2024-01-01"),
        ("groups", 'falls back to the pooled rule. Flag as "fraud" when p >= 0.8.'),
        ("expected_cost", "p * (amount - 2.5) - (1 - p) * 5"),
        ("labels", "y_grief never"),
        ("classes", "dog p_dog >= 0.8"),
    ],
)
def test_every_kind_is_printed_plainly(kind, words):
    rule = Rule.from_dict(stored(kind))
    assert words in " ".join(rule.summary().split())
    assert not re.search(r"\binf\b", rule.summary() + rule.summary("ko"))
