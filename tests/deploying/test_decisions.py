"""Every kind of rule, on every kind of input that is in memory or in a file."""

import json
from math import inf
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from deploying.rule_cases import CASES, case

from cutline import InputError, Rule
from cutline.data.options import ReadOptions
from cutline.data.readers.opening import open_source
from cutline.data.roles import Kind
from cutline.rules.cuts import Cut

RULES = Path(__file__).parents[1] / "data" / "rules_v2"
ZONE, GROUPS, COSTS, LABELS, CLASSES = (
    Rule.load(RULES / f"{kind}.json")
    for kind in ("review", "groups", "expected_cost", "labels", "classes")
)
FRAMES = {
    "arrow": lambda table: table,
    "polars": pl.from_arrow,
    "pandas": lambda table: table.to_pandas(integer_object_nulls=True).set_axis(
        range(len(table), 0, -1)
    ),
    "pandas on arrow": lambda table: table.to_pandas(types_mapper=pd.ArrowDtype),
}


def decidable(name):
    """The case without the rows that are refused, and those rows."""
    rule, table, added = case(name)
    kept = np.array([None not in row for row in zip(*added.values(), strict=True)])
    added = {
        key: [v for v, k in zip(values, kept, strict=True) if k] for key, values in added.items()
    }
    return rule, table.filter(kept), added, table.filter(~kept)


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("frame", FRAMES.values(), ids=FRAMES)
def test_a_frame_comes_back_with_the_expected_decisions(frame, name):
    rule, table, added, refused = decidable(name)
    decided = rule.apply(given := frame(table))
    assert type(decided) is type(given)
    assert {key: np.asarray(decided[key]).tolist() for key in added} == added
    assert len(rule.apply(frame(table.slice(0, 0)))) == 0
    for row in range(len(refused)):
        with pytest.raises(InputError):
            rule.apply(frame(refused.slice(row, 1)))


@pytest.mark.parametrize("name", CASES)
def test_a_dict_is_one_row_or_columns(name):
    rule, table, added, _ = decidable(name)
    columns = dict(zip(table.column_names, table.columns, strict=True))
    expected = np.array(list(added.values()), str).T.squeeze().tolist()
    assert rule.apply(columns).astype(str).squeeze().tolist() == expected
    if pa.float32() not in table.schema.types:  # Python has no float32
        rows = [rule.apply(row) for row in table.to_pylist()]
        assert np.array(rows, str).squeeze().tolist() == expected


@pytest.mark.parametrize("name", [name for name in CASES if not name.startswith("filter")])
def test_a_file_gets_the_expected_decisions(name, tmp_path):
    rule, table, added = case(name)
    pq.write_table(table, tmp_path / "in.parquet")
    rule.apply_to_file(tmp_path / "in.parquet", tmp_path / "out.parquet", drop_missing=True)
    found = pq.read_table(tmp_path / "out.parquet").select(list(added)).to_pydict()
    assert found == {key: [v if v is None else str(v) for v in each] for key, each in added.items()}


@pytest.mark.parametrize("name", [name for name in CASES if name.startswith("filter")])
def test_the_remembered_filter_keeps_the_rows_that_where_keeps(name):
    rule, table, _ = case(name)
    with open_source(table, ReadOptions(where=rule.binding_conditions)) as source:
        (kept,) = source.read([("id", Kind.NUMBER)])
    assert kept.values.tolist() == decidable(name)[1]["id"].to_pylist()


def test_many_rows_equal_a_script():
    random = np.random.default_rng(0)
    rows = pd.DataFrame({"p": random.random(5_000).round(1), "g": random.integers(0, 300, 5_000)})
    high = dict(enumerate(random.uniform(0.5, 1, 200).round(1).tolist()))
    cuts = tuple(Cut(g, t, t - 0.4) for g, t in high.items())
    rule = Rule(0.8, ">=", "y", "n", "p", review_threshold=0.8 - 0.4, per="g", cuts=cuts)
    limit = rows.g.map(high).fillna(0.8)
    expected = np.select([rows.p >= limit, rows.p >= limit - 0.4], ["y", "review"], "n").tolist()
    for frame in (rows, pl.from_pandas(rows), pa.Table.from_pandas(rows)):
        assert np.asarray(rule.apply(frame)["predicted"]).tolist() == expected
    for frame in (rows, pl.from_pandas(rows).lazy(), duckdb.from_df(rows)):
        assert rule.flags(frame).tolist() == (rows.p >= limit).tolist()
        assert rule.falls_back(frame).tolist() == (rows.g >= 200).tolist()


def test_one_score_gives_one_answer():
    assert [ZONE.apply(each) for each in (0.9, np.float32(0.9), np.array(0.5), 0)] == [
        "fraud",
        "fraud",
        "review",
        "ok",
    ]
    assert (type(ZONE.apply(0.9)), type(Rule(0.5).apply(0.9))) == (str, int)
    assert ZONE.flags(0.9) is True
    assert ZONE.flags(0.5) is False
    assert GROUPS.falls_back({"p": 0.5, "country": "DE"}) is True
    for gap in (None, np.nan, pd.NA):
        with pytest.raises(InputError, match="1 missing value"):
            ZONE.apply(gap)


def test_a_series_keeps_its_index():
    scores = pd.Series([0.9, 0.5, 0.1], ["columns", "b", "b"])
    for rule, classes in [(ZONE, ["fraud", "review", "ok"]), (Rule(0.5), [1, 1, 0])]:
        expected = pd.Series(classes, scores.index, name="predicted")
        pd.testing.assert_series_equal(rule.apply(scores), expected)
    assert type(ZONE.flags(scores)) is np.ndarray


def test_numbers_stay_numbers_beside_review_outside_a_table():
    rule = Rule(0.9, review_threshold=0.2)
    for scores in ([0.9, 0.5, 0.1], pd.Series([0.9, 0.5, 0.1])):
        assert rule.apply(scores).tolist() == [1, "review", 0]


def test_labels_and_classes_take_arrays():
    scores = np.float32([[0.4, 1.0], [0.3, 0.0]])
    assert LABELS.apply(scores).tolist() == [[1, 0], [0, 0]]
    assert LABELS.flags(scores).tolist() == [[True, False], [False, False]]
    assert LABELS.apply([0.4, 1.0]).tolist() == [1, 0]
    assert CLASSES.apply([[0.6, 0.3, 0.1], [0.2, 0.7, 0.1]]).tolist() == ["cat", "review"]
    assert CLASSES.apply([0.3, 0.3, 0.4]) == "fox"
    assert CLASSES.flags([[0.6, 0.3, 0.1], [0.2, 0.7, 0.1]]).tolist() == [[1, 0, 0], [0, 0, 0]]
    unnamed = Rule(inf, kind="labels", cuts=(Cut(0, 0.4), Cut(1, 0.5)))
    assert unnamed.flags(pd.DataFrame(scores)).tolist() == [[True, True], [False, False]]
    assert unnamed.apply({"b": 0.1, "a": 0.9}, score=["a", "b"]).tolist() == [1, 0]


@pytest.mark.parametrize("classes", [(1, 0), (True, False), (0, 1), ("y", "n")])
def test_a_large_array_keeps_its_shape_and_the_type_of_its_classes(classes):
    scores = np.random.default_rng(0).random((200_000, 2))
    rule = Rule(inf, ">=", *classes, kind="labels", cuts=(Cut("a", 0.4), Cut("b", 0.7)))
    expected = np.where(scores >= [0.4, 0.7], *classes)
    np.testing.assert_array_equal(rule.apply(scores), expected, strict=True)


def test_flags_take_a_frame_of_one_column_by_any_name():
    assert Rule(0.5).flags(pd.DataFrame({"other": [0.7, 0.1]})).tolist() == [True, False]


def test_one_value_stands_for_a_whole_column():
    assert GROUPS.apply({"p": [0.85, 0.1], "country": "BR"}).tolist() == ["review", "ok"]


@pytest.mark.parametrize(
    ("rule", "given", "message"),
    [
        (GROUPS, [0.5], "each value of 'country', and needs that column. Pass a data frame"),
        (GROUPS, pd.DataFrame({"p": [0.5], "countri": ["BR"]}), "needs that column.*countri"),
        (GROUPS, {"p": [0.5], "country": ["BR", "US"]}, "differ in length"),
        (GROUPS, {"p": pd.Series([0.5]), "country": pd.Series(["BR"], [1])}, "index"),
        (COSTS, 0.5, "cost in 'amount'"),
        (COSTS, {"p": 37, "amount": 1}, "needs probabilities"),
        (COSTS, {"p": 0.5, "amount": None}, "each row's cost"),
        (LABELS, np.zeros((4, 3)), "y_joy and y_grief, in that order, but was given 3"),
        (CLASSES, [[0.1, 0.2, 0.7], [0.1, np.nan, 0.2]], "the first at row 2"),
        (ZONE, {"p": [0.5, 0.5], "country": ["BR", "US"]}, r"first at row 2.*without\('where'\)"),
    ],
)
def test_refusals(rule, given, message):
    for method in (rule.apply, rule.flags):
        with pytest.raises(InputError, match=message):
            method(given)


@pytest.mark.parametrize(
    ("condition", "binds"),
    [
        ("country == BR", True),
        ("amount >= 100", True),
        ("code == 1234-56", True),
        ("date < 2024-03-01", False),
        ("day in (2024-03-01, 2024-03-02)", False),
        ("month == 2024-03", False),
        ("Step <= 500", False),
    ],
)
def test_conditions_on_time_do_not_bind(condition, binds):
    rule = Rule(0.5, context={"where": [condition], "time": "step"})
    assert rule.binding_conditions == (condition,) * binds
    assert rule.without("where").context == {"time": "step"}


@pytest.fixture
def rows(tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("p,country,date\n0.95,BR,2020-01-01\n,,\n0.5,US,\n0.5,BR,\n0.1,DE,\n0.1,US,\n")
    return path


def test_rows_outside_the_filter_are_refused_with_both_fixes(cli, rows, tmp_path):
    rule, out = RULES / "review.json", tmp_path / "out.csv"
    for saving in ([], ["-o", out]):
        status, printed, error = cli("apply", rule, rows, *saving)
        assert (status, printed, out.exists()) == (2, "", False)
        assert "outside that: 3, the first at line 4" in error
        assert "--where 'country == BR'" in error
        assert "--all-rows" in error
    for condition in ("country == BR", "country not in (US, DE, '')"):
        kept = cli("apply", rule, rows, "--where", condition)[1]
        assert kept.split()[1:] == ["0.95,BR,2020-01-01,fraud", "0.5,BR,,review"]
    _, printed, told = cli("apply", rule, rows, "--all-rows")
    assert [line.split(",")[-1] for line in printed.split()[1:]] == [
        "fraud",
        "",
        "review",
        "review",
        "ok",
        "ok",
    ]
    assert told == 'Rows by decision: "fraud" 1, "ok" 2 and "review" 2.\n'
    assert "no effect" in cli("apply", RULES / "groups.json", rows, "--all-rows")[2]


def test_a_filter_on_a_column_that_is_not_there_is_mentioned(cli, rows, tmp_path):
    rule = Rule(0.5, score="p", context={"where": ["split == valid"]})
    rule.save(tmp_path / "rule.json")
    status, _, told = cli("apply", tmp_path / "rule.json", rows)
    assert status == 0
    assert "split == valid. This table has no such column" in told
    assert rule.apply({"p": 0.5}) == 1


def test_rows_that_fall_back_are_counted_over_batches(cli, rows, monkeypatch):
    monkeypatch.setattr("cutline.data.writers.added_columns.BATCH_CELLS", 2)
    assert "own: 3, in US (2) and DE (1)." in cli("apply", RULES / "groups.json", rows)[2]
    assert (
        "행: 3개. 해당 그룹: US (2), DE (1)."
        in cli("apply", RULES / "groups.json", rows, "--lang", "ko")[2]
    )


@pytest.mark.parametrize("name", ["spellings", "awkward groups", "missing text", "float groups"])
def test_groups_match_in_text_files_too(name, tmp_path):
    rule, table, added = case(name)
    table.to_pandas().to_csv(tmp_path / "in.csv", index=False)
    table.to_pandas().to_json(tmp_path / "in.jsonl", orient="records", lines=True)
    for source in ("in.csv", "in.jsonl"):
        rule.apply_to_file(tmp_path / source, out := tmp_path / "out.jsonl")
        lines = out.read_text(encoding="utf-8").splitlines()
        assert [json.loads(line)["predicted"] for line in lines] == added["predicted"]


def test_labels_are_added_under_the_given_name(cli, tmp_path):
    (path := tmp_path / "rows.csv").write_text("b,a\n0.1,0.9\n0.9,\n")
    arguments = "--score", "a,b", "--column", "is", "--drop-missing"
    _, out, told = cli("apply", RULES / "labels.json", path, *arguments)
    assert out == "b,a,is_y_joy,is_y_grief\n0.1,0.9,1,0\n0.9,,,0\n"
    assert '"y_joy" 1 and "y_grief" 0. Left empty for a missing or unusable number: 1.' in told


def test_a_missing_column_is_reported_in_korean(monkeypatch):
    monkeypatch.setenv("CUTLINE_LANG", "ko")
    with pytest.raises(InputError, match=r"그 열이 필요합니다\. 데이터에 'country' 열이 없습니다"):
        GROUPS.apply({"p": 0.5})
