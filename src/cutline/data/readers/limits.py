"""Sizes past which input is refused. Each is far above real use."""

from cutline.common.errors import InputError

MOST_COLUMNS = 20_000
MOST_LINE_BYTES = 2_000_000
MOST_LEVELS = 1_000_000  # distinct values in a column of labels or groups


def line_too_long(place: str) -> InputError:
    return InputError(
        f"The row in {place} is longer than the limit of {MOST_LINE_BYTES:,} bytes. "
        "Check that the file is a table and that its quotation marks are closed."
    )


def too_many_levels(name: str) -> InputError:
    return InputError(
        f"Column {name!r} has more than {MOST_LEVELS:,} different values, too many for labels "
        "or groups. Check that it is not a column of scores or identifiers."
    )
