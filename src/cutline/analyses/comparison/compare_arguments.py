"""What `compare` is given besides its input options."""

from collections.abc import Mapping
from typing import NamedTuple

from cutline.analyses.comparison.comparison_error_phrases import ERRORS
from cutline.analyses.evaluated import Evaluated
from cutline.analyses.slices.slices import Slices
from cutline.common.errors import InputError
from cutline.common.types import Names
from cutline.data.option_values import flag


class CompareArguments(NamedTuple):
    metrics: Names | None = None
    match: str | None = None
    margin: float | Mapping[str, float] | None = None
    reference: object = None
    paired: bool | None = None

    def given(self, *names: str) -> list[str]:
        """Those of these that were given, as a message names them."""
        return [flag(name) for name in names if getattr(self, name) is not None]

    def require_models(self) -> None:
        """Refuse what is for cohorts alone."""
        for option in self.given("margin", "reference", *["paired"] * (not self.paired)):
            raise InputError(ERRORS.say("for_cohorts", option=option))


def holds_evaluations(given: object) -> bool:
    """Whether it is an evaluation, or a collection that begins with one."""
    if isinstance(given, Mapping | list | tuple):
        given = next(iter(given.values() if isinstance(given, Mapping) else given), None)
    return isinstance(given, Evaluated | Slices)
