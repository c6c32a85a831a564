"""Results go to standard output, and everything else to standard error."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import wraps
from typing import TYPE_CHECKING, Any

from cutline.cli.command_error_phrases import ERRORS
from cutline.cli.parameters import PLAIN, PlainOutput
from cutline.common.errors import NoThresholdError
from cutline.render.blocks import Block
from cutline.render.summary_phrases import SUMMARY
from cutline.render.terminal import printable, to_text
from cutline.text.presentation import presenting

if TYPE_CHECKING:
    from cutline.render.result import Result


def with_output(command: Callable[..., Any]) -> Callable[..., Any]:
    """A command that checks its output first, and then words everything as that asks."""

    @wraps(command)
    def run(*inputs: str, **options: Any) -> Any:
        output = options.get("output", PLAIN)
        output.check(inputs)
        with presenting(output.presentation._replace(intervals=())):
            return command(*inputs, **options)

    return run


@contextmanager
def showing(result: "Result", output: PlainOutput) -> Iterator[None]:
    """Write and print a result after the block, which does not run if the result is refused."""
    asked, lang = output.presentation, output.lang
    data = result._as_data(asked, lang) if output.json else None
    blocks = [] if output.json else result._on_screen(asked, lang)
    yield
    for path, kind in output.documents.items():
        result._write(path, kind, asked, lang)
    if output.json:
        print_json(data)
    else:
        print_blocks(blocks, output)
    for path in output.documents:
        tell(ERRORS.say("wrote", lang, path=path))


def show(result: "Result", output: PlainOutput) -> None:
    with showing(result, output):
        pass


def print_json(data: Any) -> None:
    # Text stays readable only where the stream can carry it; indenting is slow for long tables.
    is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    indent = 2 if sys.stdout.isatty() else None
    print(json.dumps(data, indent=indent, ensure_ascii=not is_unicode, allow_nan=False))


def print_blocks(blocks: Sequence[Block], output: PlainOutput) -> None:
    if output.markdown:
        from cutline.render.markup import to_markdown

        print(to_markdown(blocks), end="")
        return
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    width = min(shutil.get_terminal_size((100, 0)).columns, 100)
    print(to_text(blocks, colour=colour, width=width))


@contextmanager
def explaining_refusal(as_json: bool) -> Iterator[None]:
    """Print the figures of a `NoThresholdError` too, if JSON is wanted."""
    try:
        yield
    except NoThresholdError as error:
        if as_json:
            print_json({"threshold": None, "message": str(error), **error.details})
        raise


def tell(message: str) -> None:
    with suppress(OSError):  # there is nowhere left to report it, and the result stands
        print(printable(message), file=sys.stderr)


def tell_dropped(rows: int, lang: str) -> None:
    """For output that has no place of its own to say it, such as CSV or a picture."""
    if rows:
        tell(SUMMARY.say("dropped", lang, dropped=rows))
