import numpy as np
import pandas as pd
import pytest

import cutline
from cutline import InputError


@pytest.mark.parametrize("method", ["scores", "probabilities", "predict", "apply"])
def test_a_recoded_or_empty_column_is_refused_and_a_stray_level_warned_of(trained, table, method):
    call = getattr(trained.model, method)
    with pytest.raises(InputError, match=r"'size'.*400 of 400 rows.*It knows"):
        call(table.assign(size=table["size"] + "x"))
    for name in ("age", "plan"):
        with pytest.raises(InputError, match=f"'{name}' has no value in any of the 400 rows"):
            call(table.assign(**{name: np.nan}))
    with pytest.warns(UserWarning, match=r"1 of 400 rows \('XL'\)") as caught:
        call(table.assign(size=["XL", *table["size"][1:]]))
    assert caught[0].filename == __file__


@pytest.mark.parametrize("rows", [1, 10])
def test_a_small_batch_may_be_all_gaps_or_new_levels(trained, table, rows):
    with pytest.warns(UserWarning, match="'XL'|'age' has a value in only 0"):
        assert len(trained.model.scores(table[:rows].assign(age=np.nan, size="XL"))) == rows


def test_a_column_is_held_to_what_it_was_in_training(table, tmp_path):
    random = np.random.default_rng(0)
    towns = np.where(random.random(400) < 0.3, "Seoul", random.integers(0, 180, 400).astype(str))
    sparse = table.assign(town=np.char.add("t", towns), tick=[1, 2, 3] * 3 + [np.nan] * 391)
    cutline.train(sparse, "left", model="lda", nominal="town").model.save(tmp_path)
    model = cutline.Model.load(tmp_path)
    with pytest.warns(UserWarning, match="'town'|'tick'"):
        model.scores(sparse.assign(tick=np.nan))
    with pytest.raises(InputError, match="'town'"):
        model.scores(sparse.assign(town=sparse["town"] + "!"))


@pytest.mark.parametrize("cells", [4 * 7, 4 * 100, 10**6])
def test_batches_do_not_change_a_files_verdict(trained, table, file, monkeypatch, cells):
    monkeypatch.setattr("cutline.data.writers.added_columns.BATCH_CELLS", cells)
    output, said, rows = file.with_name("out.csv"), [], np.arange(400)
    table.assign(size=np.where(rows < 150, table["size"], "XL")).to_csv(file, index=False)
    with pytest.raises(InputError, match="250 of 400 rows"):
        trained.model.apply_to_file(file, output)
    assert not output.exists()

    late = table.assign(size=table["size"].where(rows >= 150, "XL"))
    late.assign(age=table["age"].where(rows >= 150)).to_csv(file, index=False)
    assert trained.model.apply_to_file(file, output, notify=said.append) == 400
    assert len(said) == 1
    assert "150 of 400 rows" in said[0]


def test_a_column_with_far_more_gaps_than_in_training_is_reported():
    table = pd.DataFrame({"x": np.arange(200) % 37, "z": np.arange(200) % 11, "y": [0, 1] * 100})
    model = cutline.train(table, "y", model="lda").model
    for rows in (table.assign(x=table["x"].where(table.index == 0)), table[:15].assign(x=np.nan)):
        with pytest.warns(UserWarning, match=f"'x' has a value in only . of {len(rows)} rows"):
            model.predict(rows)
