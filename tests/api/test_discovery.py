"""What help, an editor and a type checker can tell a user."""

import importlib.util
import inspect
import subprocess
import sys
import typing
from pathlib import Path

import pytest

import cutline
from cutline.cli.main import run
from cutline.data.options import InputOptions
from cutline.training.train_options import TrainOptions

FUNCTIONS = [each for name in cutline.__all__ if inspect.isfunction(each := getattr(cutline, name))]


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda each: each.__name__)
def test_every_parameter_is_named_typed_and_explained(function):
    hints, parameters = typing.get_type_hints(function), inspect.signature(function).parameters
    assert hints.keys() == {*parameters, "return"}
    assert typing.Any not in hints.values()
    for name, each in parameters.items():
        assert each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
        assert f"\n{name}\n    " in inspect.getdoc(function)


@pytest.mark.parametrize(
    ("command", "options"), [("evaluate", InputOptions), ("train", TrainOptions)]
)
def test_a_declared_option_reaches_python_and_the_command_line(
    command, options, capsys, monkeypatch
):
    monkeypatch.setenv("COLUMNS", "200")
    assert run([command, "--help"]) == 0
    shown = capsys.readouterr().out
    assert options.declared.keys() <= inspect.signature(getattr(cutline, command)).parameters.keys()
    assert [name for name, each in options.declared.items() if each.help[1:] not in shown] in (
        [],
        ["data"],
    )


def test_a_misspelt_option_gets_a_suggestion():
    with pytest.raises(cutline.InputError, match="Did you mean 'threshold'"):
        cutline.evaluate([0, 1], [0.2, 0.7], treshold=0.4)


@pytest.mark.skipif(not importlib.util.find_spec("mypy"), reason="mypy is not installed")
def test_mypy_accepts_valid_calls_and_rejects_misspelt_ones():
    """In strict mode, an expected error that does not occur is itself an error."""
    root = Path(__file__).parents[2]
    command = [sys.executable, "-m", "mypy", "tests/api/typed_sample.py"]
    checked = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
