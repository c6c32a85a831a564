import hashlib
import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from training.tables import customers, held_out, three_classes

import cutline
from cutline import InputError, Model
from cutline.training import learners

FIXTURES = Path(__file__).with_name("format_1")
MODELS = ("logistic", "lda", "knn", "boosting")


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("name", MODELS)
def test_each_format_still_gives_its_recorded_scores(name, version):
    home = FIXTURES.with_name(f"format_{version}")
    recorded = json.loads((home / "recorded.json").read_text())[name]
    model = Model.load(home / name)
    with pytest.warns(UserWarning, match="'unheard of'"):
        scores, classes = model.scores(home / "rows.csv"), model.predict(home / "rows.csv")
    np.testing.assert_allclose(scores, recorded["scores"], rtol=1e-9)
    assert classes.tolist() == recorded["classes"]


@pytest.mark.parametrize("name", MODELS)
def test_a_reloaded_model_scores_each_row_as_it_was_tested(name, tmp_path):
    table = customers(120)
    run = cutline.train(table, "left", model=name, folds=2)
    run.model.save(tmp_path)
    model, test = Model.load(tmp_path), table.iloc[held_out(run), ::-1]
    assert model.scores(test).tolist() == run.test_predictions["score"].tolist()
    assert model.scores(test[3:4])[0] == run.test_predictions["score"][3]
    assert model.apply(test)["predicted"].tolist() == run.test_predictions["predicted"].tolist()


@pytest.mark.parametrize("make", [customers, three_classes])
@pytest.mark.parametrize("name", MODELS)
def test_plain_arrays_score_new_rows_as_scikit_learn_does(name, make):
    random = np.random.default_rng(0)
    labels = pd.factorize(make(200)["left"])[0]
    matrix, new = random.normal(size=(200, 4)) + labels[:, None], random.normal(size=(50, 4))
    fit = learners.BUILT_IN[name](learners.TrainingSet(matrix, labels, None, 200, 0))
    stored = fit.predictor
    found = stored.votes(new) / stored.k if name == "knn" else stored.probabilities(new)
    np.testing.assert_allclose(found, fit.estimator.predict_proba(new), atol=1e-12)


def test_a_stored_form_that_differs_from_its_estimator_is_not_kept(table, monkeypatch):
    def skewed(training_set):
        fit = learners.BUILT_IN["lda"](training_set)
        return fit._replace(predictor=replace(fit.predictor, intercepts=np.zeros(1)))

    monkeypatch.setitem(learners.BUILT_IN, "logistic", skewed)
    with pytest.raises(cutline.CutlineError, match="does not score as scikit-learn does"):
        cutline.train(table, "left", model="logistic")


def test_levels_are_matched_whatever_their_spelling(trained, table):
    row = table.iloc[[0] * 7].assign(plan=["plus", " PLUS", None, "NA", "new", "basic", "가족"])
    with pytest.warns(UserWarning, match="1 of 7 rows"):
        plus, shouted, gap, marked, new, *others = trained.model.scores(row)
    assert (plus, gap) == (shouted, marked)
    assert min(others) < new < plus


def test_describing_and_applying_do_not_import_scikit_learn():
    rows = str(FIXTURES / "rows.csv")
    code = (
        "import sys; from cutline.cli.main import run\n"
        f"assert run(['describe', {rows!r}]) == 0\n"
        f"for name in {MODELS}:\n"
        f"    assert run(['apply', {str(FIXTURES)!r} + '/' + name, {rows!r}]) == 0\n"
        "assert not {'sklearn', 'imblearn'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=False)
    assert done.returncode == 0, done.stderr


def rewritten(name, folder, change, home=FIXTURES):
    """A copy of a fixture, changed by one who also mends its checksums."""
    Model.load(home / name).save(folder)
    stored = json.loads((folder / "model.json").read_text(encoding="utf-8"))
    with np.load(folder / "model.npz") as archive:
        arrays = dict(archive)
    change(stored, arrays)
    np.savez(folder / "model.npz", **arrays)
    stored["arrays_sha256"] = hashlib.sha256((folder / "model.npz").read_bytes()).hexdigest()
    (folder / "model.json").write_text(json.dumps(stored))
    (folder / "manifest.json").unlink()
    return folder


@pytest.mark.parametrize("name", MODELS)
def test_any_wrong_array_or_field_is_refused(name, tmp_path):
    assert Model.load(rewritten(name, tmp_path / "whole", lambda *_: None)).name == name
    with np.load(FIXTURES / name / "model.npz") as archive:
        changes = [
            lambda _, arrays, key=key, value=value: arrays.update({key: value})
            for key, good in archive.items()
            for value in (np.array([{}]), good[None], good * np.nan, np.zeros(0))
        ]
    changes += [
        lambda stored, _, key=key, value=value: stored.update({key: value})
        for key in ("name", "classes", "features", "predictor", "calibrator")
        for value in (7, [], [[1], {}])
    ]
    changes += [
        lambda stored, _, change=change: stored["features"][2].update(change)
        for change in ({"spread": 0}, {"fill": "1"}, {"role": "x"}, {"other": []}, {"levels": [[]]})
    ]
    for number, change in enumerate(changes):
        with pytest.raises(InputError, match="damaged"):
            Model.load(rewritten(name, tmp_path / str(number), change))


@pytest.mark.parametrize(
    ("column", "change"),
    [
        ("spend", {"edges": [30, 10]}),
        ("spend", {"edges": [1, 2, 3, 4]}),
        ("desk", {"letters": "1"}),
        ("rating", {"levels": ["a", "b"]}),
        ("age", {"role": "date"}),
        ("age", {"marks_gaps": 2}),
        ("joined", {"dates": None}),
        ("joined", {"dates": {"order": "x", "zones": [], "parts": []}}),
        ("joined", {"dates": {"order": None, "zones": [], "parts": [{"name": "era"}]}}),
    ],
)
def test_a_wrongly_derived_feature_is_refused(tmp_path, column, change):
    def damage(stored, _):
        next(each for each in stored["features"] if each["name"] == column).update(change)

    with pytest.raises(InputError, match=f"the feature '{column}' is wrong"):
        Model.load(rewritten("logistic", tmp_path, damage, FIXTURES.with_name("format_2")))


@pytest.mark.parametrize("children", [[1, 2], [-1, 0], [10**9, 0]])
def test_trees_that_loop_or_point_outside_are_refused(tmp_path, children):
    def change(_, arrays):
        arrays["predictor.children"][:] = children

    with pytest.raises(InputError, match="damaged"):
        Model.load(rewritten("boosting", tmp_path, change))


@pytest.mark.parametrize("name", ["model.json", "model.npz", "rule.json"])
def test_a_cut_absent_or_endless_file_is_refused(folder, name):
    path = folder / name
    for damage in (
        lambda: path.write_bytes(path.read_bytes()[:90]),
        path.unlink,
        lambda: os.mkfifo(path),
    ):
        damage()
        with pytest.raises(InputError, match=name):
            Model.load(folder)


def test_reordered_features_are_refused(folder):
    stored = json.loads((folder / "model.json").read_text(encoding="utf-8"))
    stored["features"].reverse()
    (folder / "model.json").write_text(json.dumps(stored))
    with pytest.raises(InputError, match=r"model\.json was changed"):
        Model.load(folder)


def test_other_line_ends_or_no_manifest_still_load(folder, trained):
    path = folder / "model.json"
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert Model.load(folder).threshold == trained.threshold
    (folder / "manifest.json").unlink()
    assert Model.load(folder).threshold == trained.threshold


def test_a_rule_must_be_for_the_models_own_scores(folder, trained):
    replace(trained.rule, threshold=0.9).save(folder / "rule.json")
    assert Model.load(folder).threshold == 0.9
    replace(trained.rule, score="age").save(folder / "rule.json")
    with pytest.raises(InputError, match="for the column 'age'"):
        Model.load(folder)


@pytest.mark.parametrize("change", [{"review_threshold": -1}, {"per": "sex"}])
def test_a_model_takes_only_a_plain_rule(folder, trained, change):
    replace(trained.rule, **change).save(folder / "rule.json")
    with pytest.raises(InputError, match="must be one threshold"):
        Model.load(folder)


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    with pytest.raises(InputError, match=r"version 3.*Upgrade"):
        Model.load(rewritten("lda", tmp_path, lambda stored, _: stored.update(format_version=3)))
