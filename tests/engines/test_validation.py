"""Bad input gets the message that it gets in memory, and what an engine lacks is refused."""

import duckdb
import pytest
from engines.cases import TINY, table

import cutline
from cutline import InputError

GOOD = "0,0.1,1\n1,0.9,1\n"
FAULTS = {
    "no label": (",0.5,1\n,0.6,1\n", {}, "2 missing values, the first at line 4"),
    "NA label": ("NA,0.5,1\n", {}, "1 missing value"),
    "no score": ("1,,1\n", {}, "score column 's' has 1 missing value"),
    "NaN score": ("1,nan,1\n", {}, "score column 's' has 1 missing value"),
    "word": ("1,high,1\n", {}, "not a number"),
    "negative": ("1,,-1\n1,0.5,-2\n", {"weights": "w", "drop_missing": True}, "1 negative.*line 5"),
    "infinite": ("1,0.5,inf\n", {"fn_cost": "w"}, "1 non-finite"),
    "fraction": ("1,0.5,1.5\n", {"counts": "w"}, "1 fractional"),
    "third class": ("2,0.5,1\n2,0.4,1\n", {}, r"2 \(2\)"),
    "unknown class": ("", {"positive": "spam"}, "not among the labels"),
    "one class": ("", {"where": "y == 1", "prevalence": 0.1}, "only one"),
    "no match": ("", {"where": "s > 2"}, "No row of"),
    "no weight": ("1,0.5,0\n", {"where": "w < 1", "weights": "w"}, "above zero"),
    "none left": ("1,,0\n", {"where": "w < 1", "drop_missing": True}, "are dropped"),
    "no column": ("", {"weights": "v"}, "no column 'v'"),
    "two decisions": ("", {"predicted": "w", "threshold": 0.5}, "Give one of them"),
    "scores as labels": ("".join(f"{i}.5,0.5,1\n" for i in range(1_001)), {}, "more than 1,000"),
    "many slices": ("".join(f"1,0.5,{i}\n" for i in range(10_001)), {"by": "w"}, "10,000 slices"),
}


@pytest.mark.parametrize("case", FAULTS)
def test_the_same_message(case, tmp_path, scratch, either_way):
    lines, options, words = FAULTS[case]
    path = tmp_path / "rows.csv"
    path.write_text(f"y,s,w\n{GOOD}{lines}")
    with pytest.raises(InputError, match=words) as in_engine:
        cutline.evaluate("y", "s", data=path, memory=TINY, **options)
    assert not list(scratch.iterdir())
    with pytest.raises(InputError) as in_memory:
        cutline.evaluate("y", "s", data=path, **options)
    assert str(in_engine.value) == str(in_memory.value)


@pytest.mark.parametrize(
    ("call", "options", "words"),
    [
        (cutline.evaluate, {"scores": "s", "cluster": "age"}, r"cluster=.*Raise memory="),
        (cutline.evaluate, {"scores": ["s", "w"]}, "More than one score column"),
        (cutline.compare, {"scores": ["s", "w"]}, "More than one score column"),
        (cutline.evaluate, {"predicted": "n"}, "multiclass"),
        (cutline.evaluate, {"scores": "s", "weights": [1.0] * 3_000}, "An array"),
    ],
)
def test_what_needs_memory_is_refused_by_name(call, options, words, in_queries):
    with pytest.raises(InputError, match=words):
        call("y", data=duckdb.from_arrow(table()), memory=TINY, **options)


def test_a_relation_that_fits_has_everything():
    comparison = cutline.compare("y", ["s", "w"], data=duckdb.from_arrow(table()), cluster="n")
    assert list(comparison.models) == ["s", "w"]


def test_names_and_values_never_become_sql(either_way):
    name, label = '"; DROP TABLE t; --', "o'); SELECT error('x"
    data = duckdb.sql(
        """SELECT * FROM (VALUES ($1, 0.9::DOUBLE), ('b', 0.2), ('c', 0.6))
        t(\"\"\"; DROP TABLE t; --", "a.b")""",
        params=[label],
    )
    options = {"positive": label, "one_vs_rest": True, "by": name, "memory": TINY}
    evaluation = cutline.evaluate(name, "a.b", data=data, **options)
    assert evaluation.confusion.to_dict() == {"tp": 1, "fp": 1, "fn": 0, "tn": 1}
    assert evaluation.slices.get(label)["tp"] == 1
