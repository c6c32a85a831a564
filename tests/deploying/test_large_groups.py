"""A group that is a large number is the same group however a file writes it."""

import sqlite3

import duckdb
import pytest

import cutline
from cutline.rules.cuts import Cut


@pytest.mark.parametrize("written", ["1e+05", "1e+10", "1e+20", "2.5e+23", "1e+100"])
def test_a_group_matches_its_form_with_an_exponent(written, tmp_path):
    cut = Cut(int(float(written)), 0.2)
    rule = cutline.Rule(0.9, score="s", per="g", cuts=(cut,))
    (tmp_path / "in.csv").write_text(f"g,s\n{written},0.5\nother,0.5\n")
    rule.apply_to_file(tmp_path / "in.csv", tmp_path / "out.csv")
    assert [line[-1] for line in (tmp_path / "out.csv").read_text().split()[1:]] == ["1", "0"]
    for dialect, database in (("duckdb", duckdb), ("sqlite", sqlite3)):
        connection = database.connect(":memory:")
        query = f"SELECT {rule.to_sql(dialect)} FROM (SELECT '{written}' AS g, 0.5 AS s)"
        assert connection.execute(query).fetchall() == [(1,)]
        connection.close()
