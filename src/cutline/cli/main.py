"""The entry point: run a command, and turn whatever ends it into an exit status."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from types import FrameType

from cyclopts import App, CycloptsError, Parameter

from cutline.common.errors import CutlineError, NoThresholdError
from cutline.ranking.engines import query_progress
from cutline.render.terminal import printable
from cutline.version import __version__

NOT_MET, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141

_HELP = """How good is a classifier, where do you cut, and will that hold on new data?

For example:
    cutline evaluate predictions.csv --label churned --score p

Exit status: 0 done or passed, 1 requirement not met, 2 bad input, 3 inconclusive.
"""

# Each command's module is imported only when it is run or described.
_COMMANDS = {
    "evaluate": "evaluation_commands:evaluate",
    "sweep": "evaluation_commands:sweep",
    "choose": "rule_commands:choose",
    "apply": "rule_commands:apply",
    "compare": "comparison_commands:compare",
    "check": "comparison_commands:check",
    "calibration": "evaluation_commands:calibration",
    "plot": "picture_commands:plot",
    "report": "picture_commands:report",
    "describe": "training_commands:describe",
    "train": "training_commands:train",
    "metrics": "help_commands:metrics",
    "completion": "help_commands:completion",
}


def build_app(arguments: Sequence[str] = ()) -> App:
    app = App(
        name="cutline",
        help=_HELP,
        help_format="plaintext",
        version=__version__,
        default_parameter=Parameter(
            negative=(), json_dict=False, json_list=False, show_default=False
        ),
        suppress_keyboard_interrupt=False,
        result_action="return_value",
    )
    is_command = bool(arguments) and arguments[0] in _COMMANDS
    for place, (name, home) in enumerate(_COMMANDS.items()):
        if not is_command or name == arguments[0]:
            module, function = home.split(":")
            command = getattr(import_module(f"cutline.cli.{module}"), function)
            app.command(command, name=name, sort_key=place)
    if not is_command:
        app.register_install_completion_command()
    return app


def run(arguments: Sequence[str]) -> int:
    try:
        status = build_app(arguments)(arguments, print_error=False, exit_on_error=False)
        sys.stdout.flush()
    except CycloptsError as error:
        return _fail(f"{error} See cutline --help.", BAD_INPUT)
    except CutlineError as error:
        return _fail(str(error), NOT_MET if isinstance(error, NoThresholdError) else BAD_INPUT)
    except MemoryError:
        return _fail(
            "There is not enough memory. Set a budget with --memory, such as 2GB.", BAD_INPUT
        )
    except BrokenPipeError:
        _abandon_output()
        return PIPE_CLOSED
    except OSError as error:
        _abandon_output()
        return _fail(
            f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}.",
            BAD_INPUT,
        )
    except KeyboardInterrupt:
        return _fail("Interrupted.", INTERRUPTED)
    return status if isinstance(status, int) else 0


def _fail(message: str, status: int) -> int:
    print("cutline:", *map(printable, message.splitlines()), file=sys.stderr)
    return status


def _abandon_output() -> None:
    """Python flushes once more at exit, which would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _interrupt(number: int, frame: FrameType | None) -> None:
    raise KeyboardInterrupt


def main() -> None:
    gc.set_threshold(100_000)  # importing makes many objects and no garbage
    signal.signal(signal.SIGTERM, _interrupt)  # so that temporary files are removed
    query_progress.SHOWN.set(True)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    status = run(sys.argv[1:])
    gc.freeze()  # so that the exit does not search them all for cycles
    sys.exit(status)
