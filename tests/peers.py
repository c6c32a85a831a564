"""Reading the reference values, and the tables that they were computed on."""

import json
from pathlib import Path

import pytest

import cutline

SHARED = Path(__file__).resolve().parents[2] / "shared"


def cases(file, group):
    """The group's cases as test parameters, or one skipped parameter where they are absent."""
    path = SHARED / "reference" / file
    if not path.exists():
        return [pytest.param(None, marks=pytest.mark.skip(reason="the folder ../shared is absent"))]
    return [
        pytest.param(case, id=name) for name, case in json.loads(path.read_text())[group].items()
    ]


def evaluation(given, **options):
    return cutline.evaluate(
        given["label"],
        given["score"],
        data=SHARED / given["file"],
        positive=given["positive"],
        **options,
    )


def close(expected, rel=1e-9):
    return pytest.approx(
        float("nan") if expected is None else expected, rel=rel, abs=1e-13, nan_ok=True
    )
