"""The command that chooses which rows to label, and reads their labels."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeAlias

import cutline
from cutline.analyses.audit.labelling.labelling_options import LabellingOptions
from cutline.cli.command_error_phrases import ERRORS
from cutline.cli.parameters import (
    PLAIN,
    PlainOutput,
    Typed,
    also_writing,
    described,
    flags_for,
    keywords_of,
    saved_rule,
)
from cutline.cli.printing import explaining_refusal, print_json, show, tell
from cutline.common.errors import InputError, LabelsNeededError, NoThresholdError
from cutline.render.terminal import printable
from cutline.text.language import language_named, speaking

WAITING = 4
_STATE = "audit.json"

if TYPE_CHECKING:
    AuditFlags: TypeAlias = Typed
    FolderOutput: TypeAlias = PlainOutput
else:
    FolderOutput = also_writing("The folder for the batches and the results.", PlainOutput)
    AuditFlags = flags_for(LabellingOptions.declared)


def audit(
    pool: Annotated[
        str,
        described(
            "The unlabelled rows with their scores, or the folder of an audit to go on with.",
            allow_leading_hyphen=True,
        ),
    ],
    /,
    *,
    given: AuditFlags | None = None,
    rule: Annotated[str | None, described("A saved rule to test, instead of choosing one.")] = None,
    output: FolderOutput = PLAIN,
) -> int:
    """Pick the few rows worth labelling, and guarantee or test a rule with their labels.

    It exits with 4 while a batch is waiting for labels. For example:
        cutline audit pool.csv --score p --require 'precision >= 0.9' --budget 400 -o audit/
        cutline audit audit/
    """
    folder = output.own_path
    with speaking(output.typed_lang or _language_of(folder or pool)):
        return _audited(pool, given, rule, folder, output)


def _language_of(folder: str) -> str | None:
    """The one that was last named for the audit in it."""
    from cutline.analyses.audit.folder.audit_folder import AuditFolder  # it loads NumPy

    state = AuditFolder(folder).load() if _has_audit(folder) else None
    return language_named(state.labelling.get("lang")) if state else None


def _has_audit(folder: str) -> bool:
    return (Path(folder).expanduser() / _STATE).is_file()


def _audited(
    pool: str, given: AuditFlags | None, rule: str | None, folder: str | None, output: PlainOutput
) -> int:
    keywords = keywords_of(given)
    if folder is not None:
        keywords["data"] = pool
    elif _has_audit(pool):
        folder = pool
        if "encoding" in keywords:  # the pool's own is remembered
            keywords.setdefault("batch_encoding", keywords.pop("encoding"))
    else:
        raise InputError(ERRORS.say("no_audit_folder", path=pool))
    tested = saved_rule(rule, None)
    try:
        with explaining_refusal(output.json):
            found = cutline.audit(**keywords, rule=tested, folder=folder, notify=_tell_lines)
    except LabelsNeededError as waiting:
        if output.json:
            print_json({**waiting.details, "message": str(waiting)})
        else:
            print(*map(printable, str(waiting).splitlines()), sep="\n")
        return WAITING
    except NoThresholdError as error:
        error.args = (" ".join([str(error), *getattr(error, "__notes__", ())]),)
        raise
    show(found, output)
    return found.exit_status


def _tell_lines(text: str) -> None:
    for line in text.splitlines():
        tell(line)
