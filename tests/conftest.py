import gc
import os

import pytest
from hypothesis import HealthCheck, settings
from peers import SHARED

settings.register_profile(
    "cutline", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("cutline")


def pytest_configure():
    gc.set_threshold(50_000)  # importing the libraries makes millions of objects, and no garbage


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def shared():
    """The folder of public tables and reference values that lies beside the checkout."""
    if not (SHARED / "reference").is_dir():
        pytest.skip("the folder ../shared is absent")
    return SHARED


@pytest.fixture(autouse=True)
def _in_english(monkeypatch):
    monkeypatch.delenv("CUTLINE_LANG", raising=False)
    monkeypatch.setattr("cutline.text.language.Preferred.language", None)


@pytest.fixture
def cli(capsysbinary):
    """Runs the command line in this process, and returns its status, output and errors."""
    from cutline.cli.main import run

    def command(*arguments):
        status = run([str(each) for each in arguments])
        out, err = capsysbinary.readouterr()
        return status, out.decode(), err.decode()

    return command


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CUTLINE_FORBID_SKIPS"):
        report.outcome = "failed"
    return report
