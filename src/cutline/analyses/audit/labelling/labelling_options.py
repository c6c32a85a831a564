"""The arguments of `audit`: the method's, the pool's, and those about labels and batches."""

from collections.abc import Iterable
from typing import Any

from cutline.analyses.audit.audit_options import LABELS, AuditOptions
from cutline.analyses.audit.labelling.labelling_error_phrases import ERRORS
from cutline.analyses.audit.pools.pool_options import PoolOptions
from cutline.common.errors import InputError
from cutline.common.types import Label, PathLike
from cutline.data.declaring import option
from cutline.data.option_values import as_encoding, as_names, split_commas
from cutline.data.options import COLUMNS


def _as_name_list(value: Any, name: str) -> tuple[str, ...]:
    if not isinstance(value, Iterable):
        raise InputError(ERRORS.say("not_names", value=value))
    return tuple(map(str, as_names(value)))


class LabellingOptions(AuditOptions, PoolOptions):
    negative: Label | None = option(
        None, COLUMNS, "The negative class, where labels call it by a name of its own.", signed=True
    )
    known: object = option(
        None,
        LABELS,
        "Labels to use before asking: an earlier audit's labels, or a partly filled column.",
    )
    give_up: bool = option(
        False, LABELS, "Count this round's blank labels against the claim, and do not ask again."
    )
    any_scale: bool = option(
        False, LABELS, "Test the rule even on scores that seem to be on another scale than its own."
    )
    hide: tuple[str, ...] = option(
        (),
        LABELS,
        "Columns to keep out of the batches, as the score is, such as rank or 'p_*'.",
        check=_as_name_list,
        accepts="Names",
        repeats=True,
        from_text=split_commas,
    )
    batch_format: str | None = option(
        None, LABELS, "The batches' format; csv by default.", choices=("csv", "xlsx"), flag="format"
    )
    batch_encoding: str | None = option(
        None,
        LABELS,
        "The encoding of batches that come back, such as cp949. The folder remembers it.",
        check=as_encoding,
    )
    labelled_pool: PathLike | None = option(
        None,
        LABELS,
        "A file for the whole pool with these labels, to evaluate as partly labelled.",
    )

    def check_together(self) -> None:
        AuditOptions.check_together(self)
        PoolOptions.check_together(self)
        if self.positive is not None and self.negative is not None:
            from cutline.data.labels import class_matcher  # it loads NumPy

            key = class_matcher([self.positive, self.negative])
            if key(self.positive) == key(self.negative):
                raise InputError(ERRORS.say("same_classes", name=self.positive))
