"""What a column can be for. Each option that names a column declares its role."""

from enum import Enum
from typing import NamedTuple


class Kind(Enum):
    """What a column is used for, which decides how its text is read."""

    NUMBER = "number"  # scores, weights, costs: a word among them is an error
    CATEGORY = "category"  # labels and slice keys: values stay as typed
    IDENTIFIER = "identifier"  # clusters: only equality matters, and most values may be distinct
    DATE = "date"
    TIME = "time"  # dates, or numbers that put the rows in order


class Role(NamedTuple):
    """Columns travel in a mapping keyed by `name`. Several of one role are "score:a", "score:b"."""

    name: str
    kind: Kind = Kind.NUMBER
    faults: tuple[str, ...] = ()  # what no value may be: keys of `validation.FAULTS`
    is_grouping: bool = False  # it ties rows together, and so must have several values
    in_engines: bool = True


SLICE_ROLE = "slice"
