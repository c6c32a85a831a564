"""The roles that the options give to columns, by name or by pattern."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from cutline.common.errors import InputError
from cutline.common.types import Label, Names
from cutline.data.labels import class_matcher, plain
from cutline.data.option_values import as_names, flag
from cutline.data.readers.column_names import find_columns, is_pattern
from cutline.training.dataset import Dataset
from cutline.training.feature_options import wrong_band_names
from cutline.training.features import DATE, NOMINAL, NUMERIC, ORDINAL, Feature
from cutline.training.training_error_phrases import ERRORS
from cutline.training.training_phrases import TRAINING

STATED, FIRST_LETTER, BANDS = "stated", "first_letter", "bands"


class Stated(NamedTuple):
    """A column's role, with what else its option says about it."""

    role: str
    reason: str = STATED
    levels: tuple[Label, ...] = ()
    letters: int = 0
    edges: tuple[float, ...] = ()

    @property
    def ranks_numbers(self) -> bool:
        return self.role == ORDINAL and not self.levels

    def feature(self, name: str, zero_is_missing: bool) -> Feature:
        return Feature(
            name,
            self.role,
            self.levels,
            zero_is_missing,
            letters=self.letters,
            edges=self.edges,
            ranks_numbers=self.ranks_numbers,
        )


def role_in_words(role: str) -> str:
    return TRAINING.say(f"role.{role}")


def named_columns(given: Names | None, data: Dataset) -> Iterator[tuple[str, bool]]:
    """The columns that an option names, and whether each is named in full and not by a pattern.

    Commas separate names, unless a column has them.
    """
    columns = list(data.columns)
    for text in [given] if isinstance(given, str | int) else () if given is None else given:
        for name in [text] if text in data.columns else as_names(str(text)):
            for position in find_columns(name, columns, data.source):
                yield columns[position], not is_pattern(name, columns)


def stated_roles(data: Dataset) -> dict[str, Stated]:
    """By the column's name. A pattern passes over the columns that any option names in full."""
    in_full = {name: Stated(role) for name, role in data.reserved.items()}
    by_pattern: dict[str, Stated] = {}
    found = [
        (name, is_in_full, option, stated)
        for option, names, stated in _statements(data)
        for name, is_in_full in named_columns(names, data)
    ]
    for name, is_in_full, option, stated in sorted(found, key=lambda each: not each[1]):
        # The time column still decides the split when it is dropped as a feature.
        is_of_time = data.reserved.get(name) == "time" and option in ("drop", "dates")
        if is_of_time or (name in in_full and not is_in_full):
            continue
        earlier = (in_full if is_in_full else by_pattern).setdefault(name, stated)
        if earlier != stated:
            first, second = (_in_words(each) for each in (earlier, stated))
            if first == second:
                raise InputError(ERRORS.say("stated_twice", option=flag(option), column=name))
            raise InputError(ERRORS.say("two_roles", column=name, first=first, second=second))
    return by_pattern | in_full


def _in_words(stated: Stated) -> str:
    if stated.reason == STATED:
        return role_in_words(stated.role)
    return TRAINING.say(f"reason.{stated.reason}")


def _statements(data: Dataset) -> Iterator[tuple[str, Names | None, Stated]]:
    """Each option, the names in it, and what it says about them."""
    settings = data.settings
    yield "numeric", settings.numeric, Stated(NUMERIC)
    yield "nominal", settings.nominal, Stated(NOMINAL)
    for name, order in (settings.ordinal or {}).items():
        levels = () if order is None else _different(order)
        if order is not None and len(levels) < 2:
            raise InputError(ERRORS.say("few_levels", option=flag("ordinal"), column=name))
        yield "ordinal", name, Stated(ORDINAL, levels=levels)
    for name, letters in (settings.first_letter or {}).items():
        yield FIRST_LETTER, name, Stated(NOMINAL, FIRST_LETTER, letters=letters)
    for name, bands in (settings.bands or {}).items():
        if not (levels := _different(bands.names)):
            raise wrong_band_names(name, bands.edges)
        yield BANDS, name, Stated(NOMINAL, BANDS, levels, edges=bands.edges)
    yield "dates", settings.dates, Stated(DATE)
    yield "drop", settings.drop, Stated("dropped")


def _different(given: Any) -> tuple[Label, ...]:
    """These names as levels, or none at all if two are spellings of one."""
    levels = tuple(map(plain, as_names(given))) if hasattr(given, "__iter__") else ()
    return levels if len(levels) == len(set(map(class_matcher(levels), levels))) else ()
