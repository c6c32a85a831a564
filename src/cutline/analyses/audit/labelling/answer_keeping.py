"""An audit under way: it keeps each answer as given, and tells the auditor what they mean."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence

from cutline.analyses.audit.audit import Audit
from cutline.analyses.audit.auditor import Auditor
from cutline.analyses.audit.labelling.answer_reader import UNSURE, Answer, AnswerReader, as_answer
from cutline.analyses.audit.labelling.audit_state import AuditState, Batch
from cutline.analyses.audit.labelling.labelling_error_phrases import ERRORS
from cutline.analyses.audit.labelling.labelling_options import LabellingOptions
from cutline.analyses.audit.labelling.labelling_phrases import LABELLING
from cutline.analyses.audit.labelling.notices import Notices
from cutline.analyses.audit.pools.pool_opening import OpenPool
from cutline.analyses.shared.table import Table
from cutline.common.errors import InputError
from cutline.common.types import Record
from cutline.data.labels import plain
from cutline.data.readers.column_names import find_column, shown
from cutline.rules.rule import Rule
from cutline.text.formats import count, listing

CLASS_OPTIONS = ("positive", "negative", "one_vs_rest")
_FEW_ROWS = 10


def known_key(key: object) -> str:
    """A key as it is matched with one that has been through a file or JSON."""
    return str(plain(key))


def reader_for(options: Record) -> AnswerReader:
    return AnswerReader(**{name: options[name] for name in CLASS_OPTIONS if name in options})


class Labelling:
    def __init__(
        self,
        opened: OpenPool,
        options: LabellingOptions,
        rule: Rule | None,
        state: AuditState,
        notices: Notices,
    ) -> None:
        self.rule = rule
        self.opened, self.options, self.state, self.notices = opened, options, state, notices
        self.auditor = Auditor(opened.pool, options, rule, state.auditor)
        self.labels: dict[Hashable, bool | None] = {}  # what the auditor has been told
        self.unreadable: list[Hashable] = []

    @property
    def reader(self) -> AnswerReader:
        return reader_for(self.state.labelling)

    def keep(self, key: Hashable, value: object) -> None:
        """A blank changes nothing, so that no label is lost to one."""
        if (answer := as_answer(value)) is not None and not self.reader.is_blank(answer):
            self.state.answers[key] = answer

    def keep_all(self, values: Mapping[Hashable, object]) -> None:
        for key, value in values.items():
            self.keep(key, value)

    def has_answers_in_round(self) -> bool:
        return any(key in self.state.answers for key in self.state.batches[-1].keys)

    def is_round_untouched(self) -> bool:
        """Whether its blanks are too many to be those of rows that nobody could label."""
        return len(self.state.batches[-1].keys) >= _FEW_ROWS and not self.has_answers_in_round()

    def give_up(self, keys: Sequence[Hashable]) -> None:
        self.state.answers |= dict.fromkeys(keys, UNSURE)
        self.notices.say("given_up", lambda: LABELLING.say("given_up", rows=len(keys)))

    def record(self) -> None:
        """Tell the auditor of each answer that is new or has changed, and note the unreadable."""
        answers = self.state.answers
        if (negative := self.reader.evident_negative(answers.values())) is not None:
            self.state.labelling["negative"] = negative
            self.notices.tell(LABELLING.say("negative", name=negative))
        meanings = self.reader.meanings(answers.values())
        self.unreadable = [key for key, answer in answers.items() if answer not in meanings]
        labels = {key: meanings[answer] for key, answer in answers.items() if answer in meanings}
        if changed := dict(labels.items() - self.labels.items()):
            self.auditor.record({key: labels[key] for key in labels if key in changed})
        self.labels |= labels

    def needed(self) -> list[Hashable]:
        """The rows to ask about. It plans a round when none is waiting, and is empty at the end."""
        while True:
            self.record()
            if self.unreadable:
                return self.unreadable
            keys = list(self.auditor.pending())
            self.state.auditor = self.auditor.stored()
            drawn = {key for batch in self.state.batches for key in batch.keys}
            if new := [key for key in keys if key not in drawn]:
                self.state.batches.append(Batch.of(self.auditor.round, new, self._identity))
            if not self._use_known(keys):
                return keys

    def result(self) -> Audit:
        return self.auditor.result(self.reader.classes())

    def labels_table(self) -> Table:
        """For an audit that ends with no result."""
        return self.auditor.ledger.table(self.reader.classes())

    def unreadable_error(self, place: str) -> InputError:
        """`place` is that of the first unreadable answer."""
        answers = [self.state.answers[key] for key in self.unreadable]
        return InputError(self._unreadable(answers, place))

    @property
    def _identity(self) -> str:
        """Of the pool, at no cost in a pass over its rows."""
        return str(self.opened.pool.bands.rows.tolist())

    def _unreadable(self, answers: Sequence[Answer], place: str) -> str:
        found = listing(f"{shown(str(a))} ({count(n)})" for a, n in Counter(answers).most_common())
        reader = self.reader
        fix = ERRORS.say("usual_labels")
        if reader.positive is not None:
            positive, negative, _ = reader.offered()
            fix = ERRORS.say("named_labels", positive=positive, negative=negative)
        return f"{ERRORS.say('unreadable', found=found, place=place)} {fix}"

    def _use_known(self, keys: Sequence[Hashable]) -> bool:
        """Whether any of these rows had a label already. One that was unsure is asked again."""
        given = {key: self.state.known.get(known_key(key)) for key in keys if self.state.known}
        if keys and (name := self.state.labelling.get("known_column")):
            table = self.opened.table
            at = find_column(name, table.names, table.name)
            given |= {key: row[at] for key, row in table.cells(keys).items() if row[at].strip()}
        found = {key: a for key, each in given.items() if (a := as_answer(each)) is not None}
        found = {key: each for key, each in found.items() if not self.reader.is_blank(each)}
        if not found:
            return False
        reader, every = self.reader, [*self.state.answers.values(), *found.values()]
        if (negative := reader.evident_negative(every)) is not None:
            reader = reader._replace(negative=negative)
        meanings = reader.meanings(every)
        if strays := {key: each for key, each in found.items() if each not in meanings}:
            place = ERRORS.say("in_known", key=next(iter(strays)))
            raise InputError(self._unreadable(list(strays.values()), place))
        if sure := {key: each for key, each in found.items() if meanings[each] is not None}:
            self.state.answers |= sure
            self.notices.say("known", lambda: LABELLING.say("known_used", rows=len(sure)))
        return bool(sure)
