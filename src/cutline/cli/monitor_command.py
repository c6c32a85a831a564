"""The command that watches a deployed rule."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeAlias

import cutline
from cutline.analyses.monitor.monitor_options import MonitorOptions
from cutline.analyses.monitor.showing.monitor_phrases import MONITOR
from cutline.cli.parameters import (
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

if TYPE_CHECKING:
    MonitorFlags: TypeAlias = Typed
    PageOutput: TypeAlias = PlainOutput
else:
    PageOutput = also_writing("Write the timeline to this HTML file.", PlainOutput)
    MonitorFlags = flags_for(MonitorOptions.declared)


def monitor(
    rule: Annotated[str, described("A rule from choose, or a folder from train.")],
    file: File,
    /,
    *,
    given: MonitorFlags | None = None,
    output: PageOutput = PLAIN,
) -> int:
    """Say whether a rule still holds on a growing log of scores. Exit 1 on an alarm, or else 0.

    For example:
        cutline monitor rule.json scored/ --time date:week --label fraud -o page.html
    """
    if save := output.own_path:
        from cutline.render.html.page import REPORT_FILE

        check_output(save, REPORT_FILE, [rule, file])
    is_model = Path(rule).is_dir()
    deployed = cutline.Model.load(rule) if is_model else cutline.Rule.load(rule)
    result = cutline.monitor(deployed, data=file, **keywords_of(given))
    if save:
        result.report(save, lang=output.lang)
    show(result, output)
    if save:
        tell(MONITOR.say("saved", output.lang, path=save))
    return result.exit_status
