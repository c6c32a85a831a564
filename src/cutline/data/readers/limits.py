"""Sizes past which input is refused. Each is far above real use."""

from cutline.common.errors import InputError
from cutline.data.readers.file_error_phrases import ERRORS

MOST_COLUMNS = 20_000
MOST_LINE_BYTES = 2_000_000
MOST_LEVELS = 1_000_000  # distinct values in a column of labels or groups


def line_too_long(place: str) -> InputError:
    return InputError(ERRORS.say("line_too_long", place=place, most=MOST_LINE_BYTES))


def too_many_levels(name: str) -> InputError:
    return InputError(ERRORS.say("too_many_levels", name=name, most=MOST_LEVELS))
