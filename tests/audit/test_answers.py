"""What typed and returned labels mean."""

import numpy as np
import pandas as pd
import pytest

from cutline.analyses.audit.labelling.answer_reader import AnswerReader, as_answer

YES = [
    1,
    1.0,
    True,
    np.True_,
    "1",
    "1.0",
    "1,0",
    " Yes ",
    "Y",
    "y",
    "TRUE",
    "예",
    "O",
    "\uff4f",
    "양성",
]
NO = [0, 0.0, False, "0", "No", "n", "N", "false", "아니오", "아니요", "X", "x", "음성"]
UNSURE = ["unsure", "?", "??", "Not sure", "모름"]


def read(values, **classes):
    answers = list(map(as_answer, values))
    reader = AnswerReader(**classes)
    if (negative := reader.evident_negative(answers)) is not None:
        reader = reader._replace(negative=negative)
    return [reader.meanings(answers).get(each, "unreadable") for each in answers]


def test_spellings_may_be_mixed():
    assert read(YES + NO + UNSURE) == [True] * len(YES) + [False] * len(NO) + [None] * len(UNSURE)
    assert read(["Spam", "yes", 0], positive="spam") == [True, True, False]


@pytest.mark.parametrize("slip", ["yse", 2, 0.7, "spam", -1, "1 0", float("inf")])
def test_nothing_else_is_a_negative(slip):
    assert read([1, 0, slip]) == [True, False, "unreadable"]


@pytest.mark.parametrize(
    ("values", "classes", "expected"),
    [
        ("spam ham", {"positive": "spam"}, "+-"),
        ("spam spma", {"positive": "spam"}, "+!"),
        ("spam no eggs", {"positive": "spam"}, "+-!"),
        ("spam ham eggs", {"positive": "spam"}, "+!!"),
        ("ham ham ham ham ham hma", {"positive": "spam"}, "-----!"),
        ("spam ham eggs spma", {"positive": "spam", "one_vs_rest": True}, "+--!"),
        ("safe unsafe", {"positive": "unsafe"}, "-+"),
        ("2 1", {"positive": 2}, "+-"),
        ("0 1 yes", {"positive": 0, "negative": 1}, "+-!"),
        ("악성 양성", {"positive": "악성"}, "+-"),
        ("1 -1", {}, "+-"),
        ("unknown known", {"positive": "unknown"}, "+-"),
    ],
)
def test_named_classes(values, classes, expected):
    signs = {True: "+", False: "-", "unreadable": "!"}
    assert "".join(signs[each] for each in read(values.split(), **classes)) == expected


def test_marks_and_a_models_punctuation():
    yes = [
        "○",
        "⭕",
        "✔\ufe0f",
        "맞음",
        "Yes.",
        "**Yes**",
        '"yes".',
        "`1`",
        "“예”",
        "**True.**",
        "1.",
    ]
    no = ["\u00d7", "❌", "아님", "No.", "No!", "'no'", "_No_", "아니요."]
    assert read([*yes, *no, "Unsure."]) == [True] * len(yes) + [False] * len(no) + [None]
    assert set(read(["Yes?", ".1", "yes*", "Yes, but no", "**"])) == {"unreadable"}
    assert read(["**Spam**", "Ham.", "ham"], positive="spam") == [True, False, False]
    assert read(["A", "A*", "A."], positive="A", one_vs_rest=True) == [True, False, True]
    assert read(["Inc.", "Inc"], positive="Inc.", negative="Inc") == [True, False]
    assert read(["사기", "사기 아님", "not 사기", "0"], positive="사기") == [True] + [False] * 3


def test_blanks():
    assert {as_answer(each) for each in (None, np.nan, pd.NA, " ", np.ma.masked)} == {None}
    assert [AnswerReader().is_blank(each) for each in ("NA", "#N/A", "?")] == [True, True, False]
