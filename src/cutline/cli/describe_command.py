"""The command that looks at a raw table."""

from typing import TYPE_CHECKING, Annotated, TypeAlias

import cutline
from cutline.cli.parameters import (
    GROUPS,
    PLAIN,
    File,
    Output,
    Typed,
    described,
    flags_for,
    keywords_of,
)
from cutline.cli.printing import show
from cutline.training.train_options import TableOptions

if TYPE_CHECKING:
    Roles: TypeAlias = Typed
else:
    Roles = flags_for(TableOptions.declared)


def describe(
    file: File,
    /,
    *,
    target: Annotated[
        str | None, described("The column of classes, if any.", GROUPS["Columns"])
    ] = None,
    roles: Roles | None = None,
    output: Output = PLAIN,
) -> None:
    """Look at a raw table: each column's role and summary, the class balance, and findings.

    For example:
        cutline describe customers.csv --target churned
    """
    show(cutline.describe(file, target, **keywords_of(roles)), output)
