"""Which language is spoken, on the command line and in Python."""

import errno
import json

import pytest
from korean import english_in

import cutline
from cutline.cli.main import _COMMANDS
from cutline.text.language import current_language

LABELS, SCORES = [0, 0, 0, 1, 0, 1, 1, 1] * 20, [0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9] * 20


@pytest.fixture
def scored(tmp_path):
    path = tmp_path / "점수.csv"
    rows = [f"{label},{score}" for label, score in zip(LABELS, SCORES, strict=True)]
    path.write_text("\n".join(["정답,점수", *rows]), encoding="utf-8")
    return path, "--label", "정답", "--score", "점수"


@pytest.mark.parametrize(
    ("value", "lang"),
    [
        *(
            (each, "ko")
            for each in ("ko", "KO", " ko ", "ko_KR.UTF-8", "ko-KR", "Korean", "한국어")
        ),
        *((each, "en") for each in ("", "en", "en_US.UTF-8", "C.UTF-8", "English")),
    ],
)
def test_the_variable_takes_codes_names_and_locales(cli, monkeypatch, value, lang):
    monkeypatch.setenv("CUTLINE_LANG", value)
    assert cli("metrics") == cli("metrics", "--lang", lang)
    assert ("재현율" in repr(cutline.evaluate(LABELS, SCORES))) == (lang == "ko")


def test_a_wrong_variable_is_named_unless_the_call_names_a_language(cli, monkeypatch):
    monkeypatch.setenv("CUTLINE_LANG", "fr_FR")
    status, out, err = cli("metrics")
    assert (status, out) == (2, "")
    assert "CUTLINE_LANG is 'fr_FR'" in err
    assert cli("metrics", "--lang", "ko")[0] == 0
    with pytest.raises(cutline.InputError, match="CUTLINE_LANG"):
        cutline.evaluate(LABELS, SCORES).summary()


@pytest.mark.parametrize("command", _COMMANDS)
def test_every_command_takes_lang(cli, command):
    assert "--lang" in cli(command, "--help")[1]


@pytest.mark.parametrize("before", [None, "en", "ko"])
@pytest.mark.parametrize("typed", ["en", "ko"])
def test_the_flag_lasts_for_one_command(cli, before, typed):
    cutline.set_language(before)
    assert ("없습니다" in cli("apply", "no.json", "no.csv", f"--lang={typed}")[2]) == (
        typed == "ko"
    )
    assert current_language() == (before or "en")


@pytest.mark.parametrize(
    ("arguments", "english", "korean"),
    [
        (["--labl"], "--labl. Did you mean --label?", "--labl. 혹시 --label인가요?"),
        (["--seed", "x"], '--seed takes a whole number, not "x"', "--seed 값은 정수여야"),
        (["--seed"], "--seed needs a value", "--seed 뒤에 값을"),
        (["--json=3"], "--json takes no value", "값 없이"),
        (["--decimal", ";"], 'Choose from: ".", ","', '쓸 수 있는 값: ".", ","'),
        (["--seed", "1", "--seed", "2"], "--seed was given more than once", "한 번만"),
        (["남음"], 'Too many arguments: "남음"', '남는 인수가 있습니다: "남음"'),
        (["--json", "--markdown"], "Give one of", "하나만"),
    ],
)
def test_mistakes_in_a_command_come_with_their_cause(cli, scored, arguments, english, korean):
    for lang, cause in (("en", english), ("ko", korean)):
        status, _, err = cli("evaluate", "--lang", lang, *scored, *arguments)
        assert status == 2
        assert cause in err
    assert english_in(err, ["cutline"]) == {}


def test_missing_arguments_and_unknown_commands(cli, scored):
    assert "필수 인수가 빠졌습니다" in cli("evaluate", "--lang", "ko")[2]
    assert "실제 레이블을 지정하세요" in cli("evaluate", scored[0], "--lang", "ko")[2]
    assert "혹시 choose인가요?" in cli("chose", "--lang", "ko")[2]


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (MemoryError(), "메모리가 부족합니다"),
        (KeyboardInterrupt(), "중단"),
        (
            OSError(errno.ENOSPC, "No space left on device", "결과"),
            "디스크 공간이 부족합니다: 결과",
        ),
    ],
)
def test_failures_of_the_system(cli, scored, monkeypatch, failure, cause):
    def fail(**_):
        raise failure

    monkeypatch.setattr(cutline, "evaluate", fail)
    assert cause in cli("evaluate", *scored, "--lang", "ko")[2]


def test_a_refusal_is_worded_in_the_set_language_and_its_details_are_not():
    cutline.set_language("ko")
    with pytest.raises(cutline.NoThresholdError, match=r"정밀도 >= 0\.999") as refusal:
        cutline.evaluate(LABELS, SCORES).choose(require="precision >= 0.999")
    assert refusal.value.details["requirements"] == ["precision >= 0.999"]
    assert english_in(str(refusal.value)) == {}


def test_a_saved_rule_is_the_same_in_every_language(cli, scored, tmp_path):
    typed = {"en": "precision >= 0.7, recall >= 0.5", "ko": "정밀도 >= 0.7, 재현율 >= 0.5"}
    for lang, require in typed.items():
        saved = tmp_path / f"{lang}.json"
        assert cli("choose", *scored, "--require", require, "-o", saved, "--lang", lang)[0] == 0
    assert (tmp_path / "en.json").read_bytes() == (tmp_path / "ko.json").read_bytes()


def without_sentences(data):
    if isinstance(data, dict):
        return {
            k: without_sentences(v) for k, v in data.items() if k not in ("message", "next_step")
        }
    return list(map(without_sentences, data)) if isinstance(data, list) else data


@pytest.mark.parametrize(
    "command",
    [
        ["evaluate", "--threshold", "1", "--by", "점수"],
        ["choose", "--require", "precision >= 0.7"],
        ["check", "--require", "recall >= 0.5"],
        ["compare", "--score", "정답", "--match", "recall=0.7"],
        ["calibration"],
        ["sweep"],
    ],
    ids=lambda command: command[0],
)
def test_json_differs_only_in_its_sentences(cli, scored, command):
    english, korean = (
        json.loads(cli(command[0], *scored, *command[1:], "--json", "--lang", lang)[1])
        for lang in ("en", "ko")
    )
    assert without_sentences(english) == without_sentences(korean)
