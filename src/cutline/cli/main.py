"""The entry point: run a command, and turn whatever ends it into an exit status."""

import gc
import os
import signal
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from itertools import takewhile, zip_longest
from types import FrameType

from cyclopts import App, CycloptsError, Parameter

from cutline.cli.command_error_phrases import ERRORS
from cutline.cli.failures import parsing_failure, system_failure
from cutline.cli.printing import tell, with_output
from cutline.common import query_progress
from cutline.common.errors import CutlineError, NoThresholdError
from cutline.common.language_setting import check_language
from cutline.text.language import Language, language_named, speaking
from cutline.version import __version__

NOT_MET, BAD_INPUT, CRASHED, INTERRUPTED, PIPE_CLOSED = 1, 2, 70, 130, 141
_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]

_HELP = """How good is a classifier, where do you cut, and will that hold on new data?

For example:
    cutline evaluate predictions.csv --label churned --score p

Exit status: 0 done or passed, 1 requirement not met or alarm, 2 bad input, 3 inconclusive,
4 waiting for labels.
"""

# Each command's module is imported only when it is run or described.
_COMMANDS = {
    "evaluate": "evaluation_commands:evaluate",
    "table": "table_command:table",
    "sweep": "evaluation_commands:sweep",
    "choose": "rule_commands:choose",
    "apply": "applying_commands:apply",
    "sql": "applying_commands:sql",
    "monitor": "monitor_command:monitor",
    "compare": "comparison_commands:compare",
    "check": "comparison_commands:check",
    "audit": "audit_command:audit",
    "calibration": "calibration_commands:calibration",
    "recalibrate": "calibration_commands:recalibrate",
    "plan": "plan_command:plan",
    "plot": "picture_commands:plot",
    "report": "picture_commands:report",
    "describe": "describe_command:describe",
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
            app.command(with_output(command), name=name, sort_key=place)
    if not is_command:
        app.register_install_completion_command()
    return app


def run(arguments: Sequence[str]) -> int:
    with speaking(_typed_language(arguments)):
        return _status_of(arguments)


def _typed_language(arguments: Sequence[str]) -> Language | None:
    """The value of --lang, which is wanted even where the rest cannot be parsed."""
    options = list(takewhile(lambda each: each != "--", arguments))
    for option, following in zip_longest(options, options[1:]):
        name, has_value, value = option.partition("=")
        if name == "--lang":
            return language_named(value if has_value else following)
    return None


def _status_of(arguments: Sequence[str]) -> int:
    try:
        try:
            check_language(None)  # a wrong CUTLINE_LANG is refused before any work is done
            status = build_app(arguments)(arguments, print_error=False, exit_on_error=False)
        finally:
            sys.stdout.flush()
    except CycloptsError as error:
        return _fail(parsing_failure(error, _COMMANDS), BAD_INPUT)
    except CutlineError as error:
        return _fail(str(error), NOT_MET if isinstance(error, NoThresholdError) else BAD_INPUT)
    except MemoryError:
        return _fail(ERRORS.say("memory"), BAD_INPUT)
    except BrokenPipeError:
        return PIPE_CLOSED
    except OSError as error:
        return _fail(system_failure(error), BAD_INPUT)
    except KeyboardInterrupt:
        return _fail(ERRORS.say("interrupted"), INTERRUPTED)
    except SystemExit as error:  # Rich and Cyclopts give up with 1, which here is a verdict
        if isinstance(error.__context__, BrokenPipeError):
            return PIPE_CLOSED
        return BAD_INPUT if error.code else 0
    return status if isinstance(status, int) else 0


def _fail(message: str, status: int) -> int:
    tell(" ".join(["cutline:", *message.splitlines()]))
    return status


def _open_closed_streams() -> None:
    """Python leaves a closed stream as None. Now a result fails to print, and a message is lost."""
    for name, access in (("stdout", os.O_RDONLY), ("stderr", os.O_WRONLY)):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), "w", encoding="utf-8"))


def _abandon_failed_streams() -> None:
    """Python flushes once more at exit, and would change the status if that failed."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _interrupt(number: int, frame: FrameType | None) -> None:
    signal.signal(number, signal.SIG_IGN)  # a closing terminal hangs up twice
    raise KeyboardInterrupt


def main() -> None:
    gc.set_threshold(100_000)  # importing makes many objects and no garbage
    for number in _STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as it is under nohup
            signal.signal(number, _interrupt)  # so that temporary files are removed
    query_progress.SHOWN.set(True)
    _open_closed_streams()
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = run(sys.argv[1:])
    except Exception:  # left to Python, its status would be that of an unmet requirement
        with suppress(OSError):
            traceback.print_exc()
        status = CRASHED
    _abandon_failed_streams()
    gc.freeze()  # so that the exit does not search them all for cycles
    sys.exit(status)
