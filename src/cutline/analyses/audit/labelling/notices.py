"""What an audit says while it runs."""

import sys
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import NamedTuple

from cutline.render.terminal import printable

_said: set[Hashable] = set()


class Notices(NamedTuple):
    """They go to `notify`. On standard error, a loop of like audits says each kind only once."""

    notify: Callable[[str], object] | None
    kind_of_audit: Hashable

    def tell(self, words: str) -> None:
        self.say(words, lambda: words)

    def say(self, subject: str, words: Callable[[], str]) -> None:
        if self.notify:
            self.notify(words())
        elif (self.kind_of_audit, subject) not in _said and sys.stderr:
            _said.add((self.kind_of_audit, subject))
            with suppress(OSError):
                print(*map(printable, words().splitlines()), sep="\n", file=sys.stderr)
