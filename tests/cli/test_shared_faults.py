"""Files that once gave a wrong figure, or a refusal with the wrong cause."""

import json
from functools import reduce

import pytest

from cutline.cli.main import run


def test_each_file_gives_its_figures_or_its_refusal(shared, capsys):
    cases = json.loads((shared / "faults/cases.json").read_text("utf-8"))
    assert len(cases) >= 10
    for case in cases:
        path, expected = next((shared / "faults").rglob(case["file"])), case["expect"]
        status = run([*(each.format(path) for each in case["args"]), "--json"])
        printed = capsys.readouterr()
        if "refuse" in expected:
            assert status == 2, case["fault"]
            assert expected["refuse"] in printed.err
            continue
        assert status == 0, printed.err
        for keys, value in expected.items():
            found = reduce(dict.get, keys.split("."), json.loads(printed.out))
            assert found == pytest.approx(value), case["fault"]
