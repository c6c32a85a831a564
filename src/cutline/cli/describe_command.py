"""The command that looks at a raw table."""

from typing import TYPE_CHECKING, Annotated, TypeAlias

import cutline
from cutline.analyses.report.report_phrases import REPORT
from cutline.cli.parameters import (
    GROUPS,
    PLAIN,
    File,
    PlainOutput,
    Typed,
    also_writing,
    described,
    flags_for,
    keywords_of,
)
from cutline.cli.printing import show, tell
from cutline.data.writers.safe_files import check_output
from cutline.training.train_options import TableOptions

if TYPE_CHECKING:
    Roles: TypeAlias = Typed
    PageOutput: TypeAlias = PlainOutput
else:
    PageOutput = also_writing("An HTML page that draws each column by class.", PlainOutput)
    Roles = flags_for(TableOptions.declared)


def describe(
    file: File,
    /,
    *,
    target: Annotated[
        str | None, described("The column of classes, if any.", GROUPS["Columns"])
    ] = None,
    roles: Roles | None = None,
    output: PageOutput = PLAIN,
) -> None:
    """Look at a raw table: each column's role and summary, the class balance, and findings.

    For example:
        cutline describe customers.csv --target churned -o profile.html
    """
    if (save := output.own_path) is not None:
        from cutline.render.html.page import REPORT_FILE

        check_output(save, REPORT_FILE, [file])  # a mistake is refused before the file is read
    profile = cutline.describe(file, target, **keywords_of(roles))
    if save is not None:
        profile.report(save, lang=output.lang)
    show(profile, output)
    if save is not None:
        tell(REPORT.say("wrote", output.lang, path=save))
