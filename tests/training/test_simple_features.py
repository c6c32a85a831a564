import io

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from training.tables import held_out

import cutline
from cutline import InputError, Model

AGES = ["Baby", "Child", "Teenager", "Student", "Young Adult", "Adult", "Elderly"]
EDGES = [6, 13, 19, 26, 36, 61]


@pytest.fixture
def titanic(shared):
    return pd.read_csv(shared / "data/titanic_train.csv")[["Survived", "Age", "Cabin", "Pclass"]]


def test_features_score_as_those_made_by_hand(titanic, tmp_path, cli):
    stated = {"first_letter": "Cabin", "bands": {"Age": (EDGES, AGES)}, "ordinal": "Pclass"}
    run = cutline.train(titanic, "Survived", model="logistic", keep_together=False, **stated)
    is_training = ~titanic.index.isin(held_out(run))
    deck = titanic["Cabin"].str[0].fillna("none")
    deck = deck.where(deck.map(deck[is_training].value_counts()) >= 5, "rare")
    bands = pd.cut(titanic["Age"], [-np.inf, *EDGES, np.inf], right=False)
    by_hand = pd.get_dummies(pd.DataFrame({"deck": deck, "age": bands.astype(object).map(str)}))
    by_hand["class"] = (titanic["Pclass"] - 1) / 2
    if by_hand["deck_rare"][is_training].sum() < 5:  # too few to learn, so taken as the average
        decks = by_hand.filter(like="deck_").columns.drop("deck_rare")
        is_rare = by_hand.pop("deck_rare")
        by_hand = by_hand.astype(float)
        by_hand.loc[is_rare, decks] = by_hand.loc[is_training & ~is_rare, decks].mean().to_numpy()
    fit = LogisticRegression(max_iter=1000)
    fit.fit(by_hand[is_training], titanic["Survived"][is_training])
    expected = fit.predict_proba(by_hand)[:, 1]
    np.testing.assert_allclose(run.test_predictions["score"], expected[~is_training], atol=1e-6)

    run.model.save(tmp_path / "run")
    titanic.to_csv(tmp_path / "new.csv", index=False)
    applied = pd.read_csv(io.StringIO(cli("apply", tmp_path / "run", tmp_path / "new.csv")[1]))
    np.testing.assert_allclose(applied["score"], expected, atol=1e-6)


@pytest.mark.parametrize(
    ("bands", "levels"),
    [
        ("age:40,50", ["<40", "[40, 50)", ">=50"]),
        ({"age": np.array([40.5])}, ["<40.5", ">=40.5"]),
        (['age:-1,40=none yet,"young, mostly",<=old'], ["none yet", "young, mostly", "<=old"]),
    ],
)
def test_bands_keep_their_order_and_an_edge_goes_up(table, bands, levels):
    model = cutline.train(table, "left", model="logistic", bands=bands).model
    assert model.features[0].levels == (*levels, None)
    edge = model.features[0].edges[-1]
    below, at, above = model.scores(table.iloc[[0] * 3].assign(age=[edge - 0.01, edge, 999]))
    assert below != at == above


def test_first_letters_ignore_case_and_take_numbers(table):
    codes = np.where(table["left"] == "yes", 10_000, 11_000) + np.arange(400) * 7 % 997
    run = cutline.train(table.assign(zip=codes), "left", model="lda", first_letter="zip:2,plan")
    plan, code = run.model.features[2], run.model.features[-1]
    assert (set(plan.levels), set(code.levels)) == ({"B", "P", "가", None}, {10, 11})
    rows = table.iloc[[0, 0]].assign(plan=["Premium", "plus"], zip=["10A", 10_999.0])
    assert len(set(run.model.scores(rows))) == 1


def test_a_number_between_an_ordinals_levels_ranks_between_them(table, tmp_path):
    doses = table.assign(size=table["size"].map({"S": 1, "M": 10, "L": 1000}))
    cutline.train(doses, "left", model="logistic", ordinal="size").model.save(tmp_path)
    scores = Model.load(tmp_path).scores(doses.iloc[[0] * 6].assign(size=[0, 1, 10, 505, 1e3, 1e6]))
    odds = np.log(scores / (1 - scores))
    np.testing.assert_allclose((odds - odds[0]) / (odds[2] - odds[1]), [0, 0, 1, 1.5, 2, 2])


def test_every_column_option_takes_a_pattern():
    random = np.random.default_rng(0)
    names = ["q1", "q2", "q3", "Q_target", "n1", "n2", "b1", "f1", "d1", "z1"]
    table = pd.DataFrame(random.integers(0, 2, (60, len(names))), columns=names)
    options = {"ordinal": "q*", "nominal": "n?", "drop": ["d*", "q3"], "zero_is_missing": "z*"}
    profile = cutline.describe(table, "*target", bands="b*:1", first_letter="f*", **options)
    roles = ["ordinal", "ordinal", "dropped", "target", *["nominal"] * 4, "dropped", "numeric"]
    assert list(profile.roles.values()) == roles
    assert profile["z1"]["missing"] == (table["z1"] == 0).sum()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"bands": "age"}, "edges of its bands"),
        ({"bands": "age:50,40"}, "rising numbers"),
        ({"bands": {"age": [40, np.nan]}}, "rising numbers"),
        ({"bands": "age:40=young"}, "2 different names"),
        ({"bands": "age:40=old,OLD"}, "2 different names"),
        ({"bands": "plan:40"}, "does not hold numbers"),
        ({"bands": "age:40", "numeric": "age"}, "two roles, numeric and bands"),
        ({"first_letter": "plan:0"}, "from 1 to 20"),
        ({"ordinal": "size"}, "size=low,middle,high"),
        ({"ordinal": "spend"}, "ranks up to 100"),
        ({"numeric": "s*", "nominal": "*e"}, "two roles"),
        ({"drop": "x*"}, "no column 'x\\*'"),
        ({"cluster": "s*"}, "where one column is needed"),
        ({"dates": "plan"}, "not a date"),
    ],
)
def test_a_feature_that_cannot_be_made_is_refused(table, options, words):
    with pytest.raises(InputError, match=words):
        cutline.train(table, "left", **options)
