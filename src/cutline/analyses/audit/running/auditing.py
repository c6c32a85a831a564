"""An audit from its arguments to its result, or to the batch that it waits for."""

import json
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from cutline.analyses.audit.audit import Audit
from cutline.analyses.audit.folder.audit_folder import AuditFolder
from cutline.analyses.audit.folder.batch_reading import ReturnedBatches
from cutline.analyses.audit.folder.batch_writing import (
    require_same_rows,
    shown_columns,
    write_bare_labels,
    write_labels,
)
from cutline.analyses.audit.folder.known_labels import rows_mark, take_known
from cutline.analyses.audit.folder.pool_copy import note_pool_copy, write_pool_copy
from cutline.analyses.audit.folder.result_files import copy_arrays, withdraw_results, write_results
from cutline.analyses.audit.labelling.answer_keeping import Labelling
from cutline.analyses.audit.labelling.audit_state import AuditState
from cutline.analyses.audit.labelling.labelling_phrases import LABELLING
from cutline.analyses.audit.labelling.notices import Notices
from cutline.analyses.audit.pools.pool_opening import OpenPool, open_pool
from cutline.analyses.audit.pools.pool_tables import ArrayTable
from cutline.analyses.audit.running import stopped_audits
from cutline.analyses.audit.running.asking import Ask, ask_until_done
from cutline.analyses.audit.running.resuming import difference, new_state, options_for, source_of
from cutline.analyses.audit.running.rule_scale import check_scale
from cutline.analyses.audit.running.running_error_phrases import ERRORS
from cutline.analyses.audit.running.stopped_audits import StoppedAudit
from cutline.analyses.audit.running.waiting import labels_needed
from cutline.common.errors import CutlineError, InputError, NoThresholdError
from cutline.common.types import PathLike, Record
from cutline.rules.rule import Rule
from cutline.text.language import Preferred, current_language

_FOR_BATCHES = ("hide", "batch_format")


def audited(
    stated: Record,
    ask: Ask | None,
    rule: Rule | None,
    path: PathLike | None,
    notify: Callable[[str], object] | None,
) -> Audit:
    _check_arguments(stated, ask, rule, path)
    folder = None if path is None else AuditFolder(path)
    with ExitStack() as resources:
        if folder:
            resources.enter_context(folder.locked())
        stored = folder.load() if folder else None
        options, rule = options_for(stated, rule, stored, folder.path if folder else None)
        if options.any_scale and rule is None:
            raise InputError(ERRORS.say("any_scale_without_rule"))
        state = new_state(options, rule)
        if folder and stored and (cause := difference(stored, state)):
            raise InputError(f"{cause} {ERRORS.say('other_audit', folder=folder.path)}")
        needs_cells = bool(folder) or options.known is not None
        opened = resources.enter_context(open_pool(options, rule, needs_cells))
        if folder and stored and stored.fingerprint != opened.pool.fingerprint:
            raise InputError(ERRORS.say("pool_changed", folder=folder.path))
        notices = Notices(notify, json.dumps([{**state.settings, "seed": 0}, current_language()]))
        stopped = None if stored else _stopped_before(ask, state, opened)
        if stopped:
            stored = AuditFolder(stopped.place).load() if stopped.place.is_dir() else None
            stored = stored or stopped.state
            said = LABELLING.say("going_on", folder=stopped.place, labels=len(stored.answers))
            notices.tell(said)
        if Preferred.language:  # the command goes on in it
            state.labelling["lang"] = Preferred.language
        if stored:
            stored.labelling |= state.labelling
        labelling = Labelling(opened, options, rule, stored or state, notices)
        return _Run(labelling, ask, folder, stopped.place if stopped else None).finish()


def _check_arguments(stated: Record, ask: object, rule: object, path: object) -> None:
    if ask is None and path is None:
        raise InputError(ERRORS.say("no_way_to_label"))
    if ask is not None and not callable(ask):
        raise InputError(ERRORS.say("not_a_function", type=type(ask).__name__))
    if not isinstance(rule, Rule | None):
        raise InputError(ERRORS.say("not_a_rule", type=type(rule).__name__))
    for name in (each for each in _FOR_BATCHES if path is None and stated.get(each)):
        raise InputError(ERRORS.say("needs_folder", option=name))


def _stopped_before(ask: Ask | None, wanted: AuditState, opened: OpenPool) -> StoppedAudit | None:
    for each in stopped_audits.stopped_with(ask):
        if not difference(each.state, wanted) and each.state.fingerprint == opened.pool.fingerprint:
            return each
    return None


class _Run:
    """`folder` is the caller's. `temporary` is where an earlier call with none left its labels."""

    def __init__(
        self,
        labelling: Labelling,
        ask: Ask | None,
        folder: AuditFolder | None,
        temporary: Path | None,
    ) -> None:
        self.labelling, self.ask, self.folder, self.temporary = labelling, ask, folder, temporary
        self.state, self.options = labelling.state, labelling.options

    def finish(self) -> Audit:
        labelling, folder = self.labelling, self.folder
        take_known(labelling)
        note_pool_copy(labelling)
        if not self.state.batches:
            check_scale(labelling)
            labelling.notices.say("outlook", lambda: labelling.auditor.outlook.summary())
        if folder:
            self._read_folder(folder)
        try:
            if self.ask:
                ask_until_done(labelling, self.ask, self._save)
            found = replace(labelling.result(), _rows_mark=rows_mark(labelling))
        except BaseException as error:
            with suppress(CutlineError, OSError):  # the first error is the one to report
                self._keep_labels(error)
            raise
        if folder:
            self._save()
            write_results(folder, labelling, found)
            self._save()
        write_pool_copy(labelling, may_fail=self.options.labelled_pool is None)
        if self.temporary:
            stopped_audits.forget(self.temporary)
        return found

    def _read_folder(self, folder: AuditFolder) -> None:
        """With no function to ask, it ends here while labels are needed."""
        labelling = self.labelling
        shown_columns(labelling)  # a misspelt name is refused at once
        require_same_rows(labelling)
        labelling.record()
        returned = ReturnedBatches(folder, labelling)
        returned.take()
        if self.options.give_up and not self.ask:
            self._give_up()
        # Files may be ahead of the state, which is then rebuilt from them.
        while (keys := labelling.needed()) and returned.take():
            pass
        returned.finish()
        self._note_source(folder)
        if keys:
            withdraw_results(folder, labelling)
        self._save()
        if keys and not self.ask:
            waiting = labels_needed(folder, labelling, returned, keys)
            self._save()
            raise waiting

    def _give_up(self) -> None:
        state = self.state
        if blank := [
            key for each in state.batches for key in each.keys if key not in state.answers
        ]:
            if not self.labelling.has_answers_in_round():
                raise InputError(ERRORS.say("nothing_labelled"))
            self.labelling.give_up(blank)

    def _note_source(self, folder: AuditFolder) -> None:
        """A pool in memory does not displace the file that it was read from."""
        source, table = source_of(self.options, folder.path), self.labelling.opened.table
        if "data" not in source and "data" in self.state.source:
            return
        if isinstance(table, ArrayTable):
            names = {"scores": "score", "predicted": "prediction", "id": "id"}
            columns = {name: role for name, role in names.items() if role in table.names}
            copied = self.options.changed(data=copy_arrays(folder, table), **columns)
            source = source_of(copied, folder.path)
        self.state.source = source

    def _save(self, folder: AuditFolder | None = None) -> None:
        if folder := folder or self.folder:
            self.state.fingerprint = self.labelling.opened.pool.fingerprint
            folder.save(self.state)

    def _keep_labels(self, error: BaseException) -> None:
        state, labelling = self.state, self.labelling
        if not (state.answers or state.unmatched):
            return
        if isinstance(error, NoThresholdError):
            error.labels, path = labelling.labels_table(), self._write_refused()
            error._rows_mark = rows_mark(labelling)
            error.add_note(
                LABELLING.say("kept.finished", labels=len(state.answers), path=str(path))
            )
            write_pool_copy(labelling, may_fail=True)
            return
        earlier = self.temporary if self.temporary and self.temporary.is_dir() else None
        folder = self.folder or AuditFolder(earlier or stopped_audits.temporary_folder())
        if not self.folder:
            state.source = state.source or source_of(self.options, folder.path)
            self._remember(folder.path)
        self._save(folder)
        error.add_note(LABELLING.say("kept", labels=len(state.answers), folder=str(folder.path)))

    def _write_refused(self) -> Path:
        """With no folder, only the labels go to disk: a script that ends here would lose them."""
        if folder := self.folder:
            self._save()
            withdraw_results(folder, self.labelling)
            path = write_labels(folder, self.labelling)
            self._save()
            return path
        earlier = self.temporary
        path = earlier if earlier and earlier.is_file() else stopped_audits.temporary_file()
        self._remember(path)
        write_bare_labels(path, self.labelling)
        return path

    def _remember(self, place: Path) -> None:
        if self.temporary:
            stopped_audits.forget(self.temporary)
        self.state.fingerprint = self.labelling.opened.pool.fingerprint
        stopped_audits.remember(StoppedAudit(self.ask, self.state, place))
