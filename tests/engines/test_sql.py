"""A rule's SQL, and its lazy frames, decide as `apply` does."""

import os
import sqlite3
from contextlib import closing
from datetime import date
from decimal import Decimal
from itertools import product
from math import inf

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pytest
from deploying.rule_cases import CASES, NEED_FLOAT32, case
from engines.cases import in_spark

from cutline import InputError, Rule
from cutline.rules.cuts import Cut

POSTGRES_TYPES = {
    "double": "float8",
    "float": "real",
    "int64": "bigint",
    "string": "text",
    "bool": "boolean",
    "date32[day]": "date",
    "timestamp[us]": "timestamp",
    "decimal128(10, 2)": "numeric(10, 2)",
}


def quoted(name):
    return '"' + name.replace('"', '""') + '"'


def query(expression):
    return f"SELECT {expression} FROM t ORDER BY id"


def in_duckdb(table, expression):
    with duckdb.connect() as connection:
        connection.register("t", table)
        return connection.sql(query(expression)).fetchall()


def in_sqlite(table, expression):
    def stored(value):
        return (
            float(value)
            if isinstance(value, Decimal)
            else str(value)
            if isinstance(value, date)
            else value
        )

    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute(f"CREATE TABLE t ({', '.join(map(quoted, table.column_names))})")
        rows = [list(map(stored, row.values())) for row in table.to_pylist()]
        connection.executemany(f"INSERT INTO t VALUES ({', '.join('?' * len(rows[0]))})", rows)
        return connection.execute(query(expression)).fetchall()


@pytest.fixture(scope="module")
def postgres():
    if not (folder := os.environ.get("CUTLINE_POSTGRES")):
        pytest.skip("no PostgreSQL was started: run the tests under .ci/with-postgres")
    psycopg = pytest.importorskip("psycopg")
    with psycopg.connect(host=folder, user="cutline", dbname="postgres") as connection:
        connection.execute("SET jit = off")  # compiling thousands of groups takes seconds

        def run(table, expression):
            fields = (f"{quoted(f.name)} {POSTGRES_TYPES[str(f.type)]}" for f in table.schema)
            with connection.transaction(force_rollback=True), connection.cursor() as cursor:
                cursor.execute(f"CREATE TEMPORARY TABLE t ({', '.join(fields)})")
                with cursor.copy("COPY t FROM STDIN") as copy:
                    for row in table.to_pylist():
                        copy.write_row(list(row.values()))
                return cursor.execute(query(expression)).fetchall()

        yield run


@pytest.fixture(params=["duckdb", "sqlite", "postgres", pytest.param("spark", marks=in_spark)])
def dialect(request):
    return request.param


@pytest.fixture
def decide(dialect, request):
    """Gives the values of a rule's SQL over a table."""

    def in_a_cluster(table, expression):
        spark = request.getfixturevalue("spark")
        spark.createDataFrame(table).coalesce(1).createOrReplaceTempView("t")
        return spark.sql(query(expression)).collect()

    engines = {"duckdb": in_duckdb, "sqlite": in_sqlite, "spark": in_a_cluster}
    run = engines.get(dialect) or request.getfixturevalue("postgres")
    return lambda rule, table, **more: [row[0] for row in run(table, rule.to_sql(dialect, **more))]


@pytest.mark.parametrize("name", CASES)
def test_sql_gives_the_expected_decisions(dialect, decide, name):
    rule, table, added = case(name)
    if dialect == "sqlite" and (name in NEED_FLOAT32 or name == "float32 as groups"):
        # SQLite has no float32, so such a table would be loaded from its decimals.
        narrow = [f.name for f in table.schema if f.type == pa.float32()]
        table = pl.from_arrow(table).cast(dict.fromkeys(narrow, pl.String))
        table = table.cast(dict.fromkeys(narrow, pl.Float64)).to_arrow()
    labels = [cut.name for cut in rule.cuts] if rule.kind == "labels" else [None]
    assert [decide(rule, table, label=each) for each in labels] == list(added.values())


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_thousands_of_groups_with_scores_at_their_thresholds(decide, dtype):
    random = np.random.default_rng(0)
    thresholds = [round(t, n % 17 + 1) for n, t in enumerate(random.random(3_000).tolist())]
    cuts = tuple(Cut(n, t, t / 2) for n, t in enumerate(thresholds))
    rule = Rule(0.5, ">=", "yes", "no", "p", per="g", cuts=cuts)
    at = np.array([*thresholds, 0.5], dtype)
    scores = np.concatenate([at, np.nextafter(at, dtype(-1)), at / 2])
    table = pa.table({"id": range(len(scores)), "p": scores, "g": [*range(len(at))] * 3})
    found = decide(rule, table)
    if decide(Rule(0.7, score="p"), pa.table({"id": [0], "p": np.float32([0.7])})) == [0]:
        table = table.set_column(1, "p", table["p"].cast(pa.float64()))  # as SQLite stores it
    assert found == rule.apply(table)["predicted"].to_pylist()
    assert set(found) == {"yes", "no", "review"}


def test_more_classes_than_a_function_takes_arguments(decide):
    scores = np.random.default_rng(0).random((20, 150))
    cuts = tuple(Cut(f"c{n}", 0.995, score=f"p{n}") for n in range(150))
    table = pa.table({"id": range(20)} | {f"p{n}": each for n, each in enumerate(scores.T)})
    expected = [f"c{row.argmax()}" if row.max() >= 0.995 else "review" for row in scores]
    assert decide(Rule(inf, kind="classes", cuts=cuts), table) == expected


def test_sqlite_gives_no_class_to_text_and_misses_no_column():
    table = pa.table({"id": range(4), "p": ["0.7", "0.1", "", "NA"]})
    assert in_sqlite(table, Rule(0.5, score="p").to_sql("sqlite")) == [(1,), (0,), (None,), (None,)]
    with pytest.raises(sqlite3.OperationalError, match="no such column"):
        in_sqlite(table, Rule(0.5, score="q").to_sql("sqlite"))


LAZY_IN_SPARK = [
    "review",
    "groups",
    "expected cost",
    "classes",
    "labels",
    "filter",
    "awkward name 7",
]


@pytest.mark.parametrize(
    ("engine", "name"),
    [
        *product(["duckdb", "polars"], CASES),
        *(pytest.param("spark", name, marks=in_spark) for name in LAZY_IN_SPARK),
    ],
)
def test_a_lazy_frame_gives_the_expected_decisions(engine, name, request):
    rule, table, added = case(name)
    if engine == "spark":
        given = request.getfixturevalue("spark").createDataFrame(table).coalesce(1)
    else:
        given = duckdb.from_arrow(table) if engine == "duckdb" else pl.from_arrow(table).lazy()
    decided = rule.apply(given)
    assert type(decided) is type(given)
    if engine == "polars":
        rows = decided.collect().to_arrow()
    else:
        rows = decided.toArrow() if engine == "spark" else decided.to_arrow_table()
    assert rows.column_names == [*table.column_names, *added]
    assert rows.sort_by("id").select(list(added)).to_pydict() == added


def test_the_command_gives_each_label_its_name(cli, tmp_path):
    rule, table, added = case("labels")
    rule.save(path := tmp_path / "rule.json")
    status, out, _ = cli("sql", path)
    assert status == 0
    assert duckdb.from_arrow(table).project(out).to_arrow_table().to_pydict() == added
    assert (
        cli("sql", path, "--label", "c", "--dialect", "spark")[1]
        == rule.to_sql("spark")["c"] + "\n"
    )


def test_the_command_says_where_a_filter_gives_null(cli, tmp_path):
    rule, table, _ = case("filter")
    rule.save(path := tmp_path / "rule.json")
    assert "NULL for any other" in cli("sql", path)[2]
    _, out, err = cli("sql", path, "--all-rows", "--score", "id")
    assert (in_duckdb(table, out), err) == ([("no",), ("yes",), ("yes",), ("yes",)], "")


@pytest.mark.parametrize(
    ("rule", "arguments", "message"),
    [
        (Rule(0.5), {}, "does not name its score"),
        (Rule(0.5, score="p"), {"dialect": "mysql"}, "duckdb or sqlite or postgres or spark"),
        (Rule(0.5, score="p"), {"label": "a"}, "has none"),
        (CASES["labels"][0], {"label": "z"}, "labels are a, b and c"),
        (CASES["labels"][0], {"score": "p"}, "each of a, b and c"),
    ],
)
def test_refusals(rule, arguments, message):
    with pytest.raises(InputError, match=message):
        rule.to_sql(**arguments)
