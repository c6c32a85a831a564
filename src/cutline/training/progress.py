"""A progress bar on standard error, where that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from cutline.render.terminal import printable
from cutline.training.training_phrases import TRAINING


class Step(Protocol):
    """Told of each step as it starts, by the key and values of its phrase."""

    def __call__(self, key: str, /, **values: object) -> None: ...


@contextmanager
def progress_bar(steps: int, is_wanted: bool) -> Iterator[Step]:
    """Yield a function to call as each of the `steps` starts."""
    if not (is_wanted and sys.stderr and sys.stderr.isatty()):
        yield lambda key, /, **values: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = BarColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=steps, completed=-1)

        def step(key: str, /, **values: object) -> None:
            text = TRAINING.say(f"step.{key}", **values)
            bar.update(task, advance=1, description=printable(text))

        yield step
