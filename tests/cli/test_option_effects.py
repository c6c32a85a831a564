"""Every command against every option: it changes the output, or it is refused."""

import numpy as np
import pandas as pd
import pytest

from cutline.analyses.report.plot_kinds import KINDS
from cutline.cli.main import run
from cutline.data.options import GoalOptions, InputOptions

INPUT = {
    "predicted": "--predicted guess",
    "predicted_positive": "--predicted-positive 0",
    "score_of": "--score-of predicted",
    "classes": "--classes 0,2",
    "by": "--by land",
    "threshold": "--threshold 0.3",
    "exclusive": "--exclusive",
    "lower_is_positive": "--lower-is-positive",
    "weights": "--weight w",
    "counts": "--count n",
    "cluster": "--cluster customer",
    "time": "--time day",
    "strata": "--strata y",
    "repeat": "--repeat land",
    "prevalence": "--prevalence 0.05",
    "prevalence_of": "--prevalence-of all",
    "confidence": "--confidence 0.8",
    "positive": "--positive 0",
    "one_vs_rest": "--one-vs-rest",
    "fp_cost": "--fp-cost 7",
    "fn_cost": "--fn-cost w",
    "tp_cost": "--tp-cost -2",
    "tn_cost": "--tn-cost 3",
    "where": "--where land==KR",
    "header": "--no-header",
    "sheet": "--sheet A",
    "encoding": "--encoding utf-16",
    "maximize": "--maximize youden",
    "minimize": "--minimize top_left",
    "require": "--require recall>=0.9",
    "guarantee": "--no-guarantee",
}
# These matter only where a file, or a draw, calls for them. The readers' tests cover them.
WHEN_NEEDED = {"drop_missing", "partly_labelled", "decimal", "date_order", "memory", "seed"}
WHEN_NEEDED |= {"fold"}  # in a plot, only where the folds show repeats
COMMANDS = {
    "evaluate": "evaluate",
    "sweep": "sweep --thresholds 0.3,0.5",
    "sweep with intervals": "sweep --thresholds 0.3,0.5 --intervals",
    "recalibrate": "recalibrate",
    "choose": "choose",
    "compare": "compare --score other",
    "check": "check --require precision>=0.5 --require accuracy>=0.5",
    "calibration": "calibration",
    "report": "report -o out.html",
    **{
        f"plot {kind}": f"plot {kind} -o out.svg"
        for kind in KINDS
        if kind not in ("labels", "rule", "risk-coverage")
    },
    "evaluate labels": "evaluate --label y2 --score s2",
    "choose labels": "choose --label y2 --score s2",
    "plot labels": "plot labels --label y2 --score s2 -o out.svg",
}
NEEDS = {
    "plot cost": " --fp-cost 1 --fn-cost 4",
    "plot slices": " --by day",
    "plot forest": " --by day",
}


@pytest.fixture
def outcome(tmp_path, monkeypatch, capsys):
    random = np.random.default_rng(0)
    customer = np.arange(400) // 40
    y = random.random(400) < 0.15 + 0.05 * customer
    s, other = (
        np.clip(0.3 * y + 0.03 * customer + 0.45 * random.random(400), 0.1, 0.9).round(1)
        for _ in "ab"
    )
    columns = {"y": y * 1, "s": s, "other": other, "guess": (other > 0.4) * 1, "customer": customer}
    columns |= {
        "y2": other > 0.5,
        "s2": s / 2 + other / 2,
        "day": customer // 2,
        "w": random.integers(1, 9, 400),
        "n": random.integers(1, 4, 400),
    }
    monkeypatch.chdir(tmp_path)
    pd.DataFrame(columns | {"land": random.choice(["KR", "JP"], 400)}).to_csv(
        "rows.csv", index=False
    )
    # What is drawn is compared, and not its pixels.
    monkeypatch.setattr(
        "cutline.render.plots.plot_files.save_picture", lambda made, *_: print(made)
    )

    def of(command):
        name, *rest = command.split()
        before = [rest.pop(0)] if name == "plot" else []
        with np.printoptions(threshold=10**6):
            status = run([name, *before, "rows.csv", "--label", "y", "--score", "s", *rest])
        page = tmp_path / "out.html"
        return status, capsys.readouterr().out + (
            page.read_text("utf-8") if name == "report" else ""
        )

    return of


def test_a_plot_takes_the_prevalence_that_a_rule_may_ask_for(outcome):
    assert outcome("choose --prevalence 0.01 -o rule.json")[0] == 0
    assert outcome("plot roc --prevalence 0.05 -o out.svg")[0] == 2
    assert outcome("plot confusion --rule rule.json --prevalence observed -o out.svg")[0] == 0


def test_no_option_is_left_out():
    declared = InputOptions.declared.keys() | GoalOptions.declared.keys()
    assert declared - {"labels", "scores", "data"} == INPUT.keys() | WHEN_NEEDED


@pytest.mark.parametrize("name", COMMANDS)
def test_an_option_has_an_effect_or_is_refused(name, outcome):
    command = COMMANDS[name] + NEEDS.get(name, "")
    usual = outcome(command)
    assert usual[0] != 2
    assert [typed for typed in INPUT.values() if outcome(f"{command} {typed}") == usual] == []
