"""`cutline.audit` with a function: no label is lost, and none is asked for twice."""

import json
import os
import pickle
import re
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import cutline
from cutline import InputError, NoThresholdError

RANDOM = np.random.default_rng(3)
SCORES = RANDOM.random(3000).round(1)
TRUTH = RANDOM.random(3000) < np.where(SCORES > 0.7, 0.98, 0.05)
AIM = {"require": "precision >= 0.7", "budget": 120, "rounds": 3, "notify": [].append}


@pytest.fixture(autouse=True)
def _private_temporary_files(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


class Labeller:
    """Answers truly, except in the calls for which `faults` has a function."""

    def __init__(self, **faults):
        self.calls, self.faults = [], faults

    def __call__(self, rows):
        self.calls.append(rows.tolist())
        return self.faults.get(f"call{len(self.calls)}", lambda rows: TRUTH[rows])(rows)

    @property
    def asked(self):
        return [row for call in self.calls for row in call]


def audit(ask, **more):
    return cutline.audit(SCORES, label=ask, **(AIM | more))


@pytest.fixture(scope="module")
def plain():
    ask = Labeller()
    return audit(ask).to_dict(), ask


def kept_folder(error):
    return Path(re.search(r"kept in (\S+)\. ", error.value.__notes__[0])[1])


def test_each_round_is_one_call(plain):
    found, ask = plain
    assert 1 < len(ask.calls) <= 3
    assert len(set(ask.asked)) == len(ask.asked) == found["labels_used"] <= 120
    assert TRUTH[found["threshold"] <= SCORES].mean() >= 0.7


def sorting(rows):
    rows.sort()
    return TRUTH[rows]


@pytest.mark.parametrize(
    "ask",
    [
        lambda rows: [
            [["No", "0", "아니오"], ["y", 1.0, "O"]][int(TRUTH[row])][row % 3] for row in rows
        ],
        lambda rows: pd.Series(TRUTH)[np.sort(rows)],
        lambda rows: pd.Series(TRUTH[rows]),
        lambda rows: pd.DataFrame({"y": TRUTH}, index=np.arange(3000)[::-1]).iloc[rows],
        lambda rows: {str(row): TRUTH[row] for row in rows[::-1]},
        lambda rows: ((row, TRUTH[row]) for row in rows[::-1]),
        lambda rows: (TRUTH[row] for row in rows),
        lambda rows: pl.Series(TRUTH[rows]),
        lambda rows: pa.array(TRUTH[rows]),
        lambda rows: TRUTH[rows, None] * 1,
        sorting,
    ],
)
def test_every_form_of_reply_gives_the_same_result(plain, ask):
    assert audit(ask).to_dict() == plain[0]


@pytest.mark.parametrize("stop", [KeyboardInterrupt, RuntimeError])
def test_a_generator_that_fails_keeps_what_it_gave(plain, stop):
    def failing(rows):
        yield from TRUTH[rows[:5]]
        raise stop

    ask = Labeller(call2=failing)
    with pytest.raises(stop) as error:
        audit(ask)
    stored = json.loads((kept_folder(error) / "audit.json").read_text())
    assert dict(stored["answers"]) == {r: TRUTH[r] for r in [*ask.calls[0], *ask.calls[1][:5]]}
    other = Labeller()
    audit(other)
    assert other.calls == plain[1].calls
    assert audit(ask).to_dict() == plain[0]
    assert ask.calls[2] == ask.calls[1][5:]


def test_a_mended_function_goes_on_from_the_temporary_folder(plain):
    with pytest.raises(ZeroDivisionError) as error:
        audit(Labeller(call2=lambda rows: 1 / 0))
    mended = Labeller()
    assert audit(mended, folder=kept_folder(error)).to_dict() == plain[0]
    assert mended.calls == plain[1].calls[1:]


def test_only_an_unreadable_label_is_asked_for_again(plain):
    ask = Labeller(call1=lambda rows: ["yse", *TRUTH[rows[1:]]])
    with pytest.raises(InputError, match=r"cannot be read.*'yse' \(1\)"):
        audit(ask)
    assert audit(ask).to_dict() == plain[0]
    assert ask.calls[1] == ask.calls[0][:1]


def test_classes_can_be_named_after_their_labels_were_given(plain):
    def words(rows):
        return np.where(TRUTH[rows], "spam", "ham")

    ask = Labeller(call1=words, call2=words, call3=words)
    with pytest.raises(InputError, match="positive="):
        audit(ask)
    rule = audit(ask, positive="spam").rule
    assert (rule.positive, rule.negative, rule.threshold) == ("spam", "ham", plain[0]["threshold"])
    assert ask.calls == plain[1].calls


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda rows: TRUTH[rows[1:]], "none can be matched"),
        (lambda rows: iter([*TRUTH[rows], True]), "none can be matched"),
        (lambda rows: dict(enumerate(TRUTH[rows])), "gave others"),
        (lambda rows: pd.DataFrame({"row": rows, "y": TRUTH[rows]}), "not DataFrame"),
    ],
)
def test_a_reply_that_cannot_be_matched_is_kept_and_not_used(plain, fault, message):
    ask = Labeller(call1=fault)
    with pytest.raises(InputError, match=message) as error:
        audit(ask)
    stored = json.loads((kept_folder(error) / "audit.json").read_text())
    assert stored["answers"] == []
    assert len(stored["unmatched"][0]["answers"]) >= len(ask.calls[0]) - 1
    assert audit(ask).to_dict() == plain[0]


def test_blanks_are_asked_for_again_and_then_count_as_unsure(plain):
    ask = Labeller(call1=lambda rows: [None, np.nan, *TRUTH[rows[2:]]])
    assert audit(ask).to_dict() == plain[0]
    assert ask.calls[1] == ask.calls[0][:2]

    def leaving(gap):
        return lambda rows: [TRUTH[row] if row % 40 else gap for row in rows]

    unsure = audit(leaving("unsure")).to_dict()
    assert unsure != plain[0]
    assert audit(leaving(None)).to_dict() == audit(leaving(""), give_up=True).to_dict() == unsure
    with pytest.raises(InputError, match="no label for any"):
        audit(lambda rows: [None] * len(rows))


def test_a_refusal_keeps_its_labels():
    asked = []

    def noise(rows):
        asked.extend(rows.tolist())
        return rows % 4 == 0

    for _ in range(2):
        with pytest.raises(NoThresholdError) as error:
            audit(noise)
    kept = pd.read_csv(kept_folder(error))
    assert kept["row"].tolist() == asked
    assert kept["label"].tolist() == [row % 4 == 0 for row in asked]


def test_refusals_leave_only_their_labels_and_only_to_their_user(tmp_path):
    table = pd.DataFrame({"s": SCORES, "key": [f"k{n}" for n in range(3000)], "secret": "x"})
    pool = {"scores": "s", "data": table, "id": "key", **AIM}
    for _ in range(3):
        with pytest.raises(NoThresholdError) as error:
            cutline.audit(**pool, label=lambda keys: [0] * len(keys))
    (home,) = tmp_path.iterdir()
    files = list(home.iterdir())
    assert [list(pd.read_csv(each)) for each in files] == [
        ["audit_id", "label", "round", "key"]
    ] * 3
    assert os.name == "nt" or not any(each.stat().st_mode & 0o077 for each in (home, *files))
    for known in (error.value, error.value.labels, kept_folder(error)):
        with pytest.raises(NoThresholdError) as again:
            cutline.audit(**pool, label=lambda keys: 1 / 0, known=known)
        assert again.value.labels.rows() == error.value.labels.rows()


@pytest.mark.parametrize("more", [{}, {"id": np.arange(3000)[::-1], "positive": "spam"}])
def test_a_results_labels_can_be_used_again(more):
    found = audit(lambda keys: TRUTH[2999 - keys if more else keys], **more)
    frame = found.labels.to_frame()
    as_text = frame.astype({"label": str})
    for known in (found, found.labels, dict(found.labels), frame, pl.from_pandas(as_text)):
        assert audit(lambda rows: 1 / 0, known=known, **more).to_dict() == found.to_dict()
    with pytest.raises(InputError, match="by identifier"):
        audit(Labeller(), known=found, **({} if more else {"id": np.arange(3000)}))


def test_known_labels_are_not_asked_for(plain):
    partly = np.where(np.arange(3000) % 2, TRUTH, np.nan)
    table = pd.DataFrame({"s": SCORES, "y": partly})
    for pool in (
        {"scores": SCORES, "known": partly},
        {"scores": SCORES, "known": {row: TRUTH[row] for row in range(1, 3000, 2)}},
        {"scores": "s", "data": table, "known": "y"},
    ):
        ask = Labeller()
        assert cutline.audit(**pool, label=ask, **AIM).threshold == plain[0]["threshold"]
        assert ask.asked == [row for row in plain[1].asked if row % 2 == 0]


def test_the_outlook_comes_first_and_once_in_a_loop(capsys):
    said = []
    audit(lambda rows: said.append("asked") or TRUTH[rows], notify=said.append)
    assert said[0] != said[1] == "asked"
    for seed in range(2):
        audit(Labeller(), notify=None, budget=121, seed=seed)
        assert bool(capsys.readouterr().err) == (seed == 0)


def test_identifiers_stand_for_row_numbers():
    table = pd.DataFrame({"key": [f"k{n}" for n in range(3000)], "s": SCORES, "y": TRUTH})
    truth = table.set_index("key")["y"]
    first, second = (
        cutline.audit("s", data=rows, id="key", label=lambda keys: truth[keys], **AIM)
        for rows in (table, table[::-1])
    )
    assert first.to_dict() == second.to_dict()
    assert first.rule.score == "s"


def test_a_result_from_beyond_memory_is_the_same_and_travels(plain, tmp_path):
    pd.DataFrame({"s": SCORES}).to_parquet(path := tmp_path / "pool.parquet")
    found = cutline.audit("s", data=path, memory="1KB", label=TRUTH.__getitem__, **AIM)
    assert pickle.loads(pickle.dumps(found)).to_dict()["metrics"] == plain[0]["metrics"]


def test_a_rule_brings_its_direction_and_its_classes():
    rule = cutline.Rule(-0.75, "<", "spam", "ham", requirements=("precision >= 0.7",))
    words = np.where(TRUTH, "spam", "ham")
    found = cutline.audit(-SCORES, label=words.__getitem__, rule=rule, notify=[].append)
    assert found.status == "passed"


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"label": None}, "Give label="),
        ({"label": TRUTH}, "must be a function"),
        ({"label": lambda rows: None}, "not NoneType"),
        ({"scores": np.c_[SCORES, SCORES]}, "one score for each row"),
        ({"hide": "x"}, "only with folder="),
        ({"rule": "rule.json"}, "Rule.load"),
        (
            {
                "rule": cutline.Rule.load(
                    next(Path(__file__).parents[1].glob("data/rules_v2/label*"))
                )
            },
            "several labels",
        ),
        ({"budgett": 1}, "budget"),
    ],
)
def test_refusals(more, message):
    with pytest.raises(InputError, match=message):
        cutline.audit(**{"scores": SCORES, "label": Labeller(), **AIM, **more})
