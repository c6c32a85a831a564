"""A progress bar on standard error, where that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from cutline.render.terminal import printable

Step: TypeAlias = Callable[[str], None]  # told the name of each step as it starts


@contextmanager
def progress_bar(steps: int, is_wanted: bool) -> Iterator[Step]:
    """Yield a function to call as each of the `steps` starts."""
    if not (is_wanted and sys.stderr and sys.stderr.isatty()):
        yield lambda name: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = BarColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=steps, completed=-1)
        yield lambda name: bar.update(task, advance=1, description=printable(name))
