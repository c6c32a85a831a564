import json
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def in_r():
    """What cohorts_in_r.R wrote."""
    return json.loads(Path(__file__).with_name("cohorts_in_r.json").read_text(encoding="utf-8"))
