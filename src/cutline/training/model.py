"""A trained model: raw rows in, scores and classes out."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeGuard, Unpack, cast

import numpy as np

from cutline.common.errors import ColumnExistsError, InputError, UnknownColumnError
from cutline.common.lazy import lazy
from cutline.common.parallel import blocks
from cutline.common.types import AnyFrame, Array, PathLike
from cutline.data.columns import Column, fold
from cutline.data.labels import class_array
from cutline.data.options import ReadKeywords, ReadOptions
from cutline.data.readers.column_names import clean
from cutline.data.readers.opening import open_source
from cutline.data.readers.source import ColumnRequest, Source
from cutline.render.blocks import Block
from cutline.render.result import Result
from cutline.rules.applying import is_one_value
from cutline.rules.decider import PREDICTED, plain_values
from cutline.rules.reference.model_inputs import InputFault
from cutline.rules.reference.scale_check import BatchCheck, ScaleCheck
from cutline.rules.rule import Rule
from cutline.text.formats import listing
from cutline.training import storage
from cutline.training.coverage import Coverage, input_faults
from cutline.training.features import count_missing, encode, named_matrix
from cutline.training.folder import ALL_FILES, run_folder
from cutline.training.model_reference import answering_rule
from cutline.training.new_row_error_phrases import ROW_ERRORS
from cutline.training.storage import ModelParts
from cutline.training.time_zones import stored_zone, with_zone
from cutline.training.train_option_error_phrases import OPTION_ERRORS
from cutline.training.training_view import model_blocks

if TYPE_CHECKING:
    import pandas as pd

_BATCH_CELLS = 1 << 22


class Scored(NamedTuple):
    probs: Array
    chosen: Array  # the index in `classes` of each row's predicted class


@dataclass(frozen=True, repr=False, eq=False)
class Model(ModelParts, Result):
    """Made by `cutline.train`, or by `Model.load`. The files are described in docs/training.md.

    `data` is a data frame, a mapping of columns or a file, with the training table's columns in
    any order. A dict of one row's values gets that row's answer, not an array of one.
    `reading` are the options for a file, such as `encoding=` and `sheet=`. Unseen levels
    give a warning, and a column that is mostly unseen or wholly empty is refused. Where its
    scores are far from those of training, its predictions come with a `ScoreShiftWarning`.
    """

    inputs: tuple[PathLike, ...] = ()  # files never to overwrite

    @classmethod
    def load(cls, path: PathLike) -> "Model":
        """Read a folder that any release saved. It runs no code from it."""
        folder = Path(path).expanduser()
        return cls(**storage.read_model(folder), inputs=tuple(folder / name for name in ALL_FILES))

    def save(self, path: PathLike) -> None:
        """Write the model alone. `Training.save` adds the report and the predictions."""
        if not storage.is_storable(self):
            raise InputError(OPTION_ERRORS.say("own_estimator", name=self.name))
        with run_folder(path) as draft:
            storage.write_model(self, draft)

    @property
    def threshold(self) -> float | None:
        return self.rule.threshold if self.rule else None

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns that new rows must have."""
        return tuple(each.name for each in self.features)

    def probabilities(self, data: object, **reading: Unpack[ReadKeywords]) -> Array:
        """Each row's probabilities, with one column for each of `classes`."""
        probs = self._scored(data, ReadOptions(**reading)).probs
        return probs[0] if _is_one_row(data) else probs

    def scores(self, data: object, **reading: Unpack[ReadKeywords]) -> Any:
        """The positive class's probability or, with more than two classes, `probabilities`."""
        probs = self._scored(data, ReadOptions(**reading)).probs
        return _shaped(probs[:, 1] if len(self.classes) == 2 else probs, data)

    def predict(self, data: object, **reading: Unpack[ReadKeywords]) -> Any:
        """Each row's class: by the threshold or, with more than two, the most probable.

        Where those were balanced in training, it is the most probable before calibration.
        """
        scored = self._scored(data, ReadOptions(**reading))
        self._check_scale(scored)
        return _shaped(class_array(self.classes)[scored.chosen], data)

    def encode(self, data: object, **reading: Unpack[ReadKeywords]) -> "pd.DataFrame":
        """The numbers that the model sees, as a pandas data frame with named columns."""
        import pandas as pd

        matrix = encode(self.features, self._checked_columns(data, ReadOptions(**reading)))
        return pd.DataFrame(named_matrix(self.features, matrix))

    def apply(
        self, frame: AnyFrame, *, score: str | None = None, column: str = PREDICTED
    ) -> AnyFrame:
        """The same kind of data frame, with the scores and the column "predicted" added."""
        import narwhals as nw

        from cutline.rules.frame_applying import with_columns

        if not nw.dependencies.is_into_dataframe(frame):
            raise InputError(ROW_ERRORS.say("needs_frame"))
        scored = self._scored(frame, ReadOptions())
        self._check_scale(scored)
        added = self._outputs(scored, score, column)
        columns = {name: plain_values(each) for name, each in added.items()}
        return cast(AnyFrame, with_columns(nw.from_native(frame), columns))

    def apply_to_file(
        self,
        source: PathLike,
        output: PathLike | None,
        *,
        score: str | None = None,
        column: str = PREDICTED,
        notify: Callable[[str], object] | None = None,
        **reading: Unpack[ReadKeywords],
    ) -> int:
        """Stream a file's rows to `output` with scores and classes added, and return how many.

        With `drop_missing=True`, a row with a gap is kept and gets neither. `notify` is given a
        sentence about any unseen levels, and about rows that have no value at all, in place of
        a warning.
        """
        from cutline.data.writers.rewrite import add_columns

        asked = ReadOptions(**reading)
        options = asked.changed(drop_missing=True)  # NA is a gap, as it was in training
        coverage, scale = Coverage(self.features), BatchCheck(self._scale_check, may_refuse=False)
        zones = self._zones_in_file(source, options)

        def compute(batch: list[Column]) -> dict[str, Column]:
            batch = [with_zone(each, zones.get(fold(each.name), "")) for each in batch]
            columns = self._read(batch, options)
            coverage.add(batch, columns)
            scored = self._score_columns(columns)
            scale.add(self._ruled_on(scored))
            added = self._outputs(scored, score, column)
            if asked.drop_missing:
                gaps = count_missing(columns) > 0
                for each in added.values():
                    each.values[gaps] = np.nan if each.levels is None else -1
            return added

        try:
            rows = add_columns(
                source, output, options, self._requests(), compute, self.inputs, coverage.check
            )
        except ColumnExistsError as error:
            raise InputError(f"{error} {ROW_ERRORS.say('name_the_outputs')}") from error
        except UnknownColumnError:
            if source != "-":  # that names only the first
                with open_source(source, options, self.columns) as table:
                    self._require_columns(table)
            raise
        for caution in coverage.cautions():
            if notify:
                notify(caution)
            else:
                warnings.warn(caution, stacklevel=2)
        scale.approve()
        scale.tell(notify)
        return rows

    @lazy
    def _deployed_rule(self) -> Rule:
        """The rule that its scores are held to. With over two classes, it answers every row."""
        if self.rule:
            rule = replace(self.rule, score=self.rule.score or self.score_name)
        else:
            rule = answering_rule(self.classes, self.score_name)
        context = {"labels": self.target, **(rule.context or {})}
        reference = rule.reference or self.reference
        return replace(rule, context=context, reference=reference, inputs=self.inputs)

    @lazy
    def _scale_check(self) -> ScaleCheck | None:
        has_reference = self.rule.reference if self.rule else self.reference
        return self._deployed_rule._scale_check if has_reference else None

    def _check_scale(self, scored: Scored) -> None:
        """Its scores are probabilities whatever the rows are, so they are never refused."""
        if self._scale_check:
            self._scale_check.enforce(self._ruled_on(scored), may_refuse=False, level=4)

    def _ruled_on(self, scored: Scored) -> list[Column]:
        return [Column(self.score_name, scored.probs[:, 1] if self.rule else scored.probs)]

    def _added_to(
        self, table: Source, may_refuse: bool
    ) -> tuple[dict[str, Column], list[InputFault]]:
        """The columns that `apply` would add, and the rows in which it could not use an input."""
        raw, columns = self._read_checked(table, may_refuse)
        by_feature = map(input_faults, self.features, raw, columns)
        faults = [fault for each in by_feature for fault in each]
        return self._outputs(self._score_columns(columns)), faults

    def _zones_in_file(self, source: PathLike, options: ReadOptions) -> dict[str, str]:
        """Those of the date columns' types, by folded name. Standard input is read only once."""
        dated = [each.name for each in self.features if each.dates]
        if not dated or source == "-":
            return {}
        with open_source(source, options, self.columns) as table:
            self._require_columns(table)
            return {fold(name): stored_zone(table, name) for name in dated}

    def _scored(self, data: object, asked: ReadOptions) -> Scored:
        return self._score_columns(self._checked_columns(data, asked))

    def _checked_columns(self, data: object, asked: ReadOptions) -> list[Column]:
        options = asked.changed(drop_missing=True)
        if _is_one_row(data):
            data = {name: [value] for name, value in data.items()}
        with open_source(data, options, self.columns) as table:
            return self._read_checked(table)[1]

    def _read_checked(
        self, table: Source, may_refuse: bool = True
    ) -> tuple[list[Column], list[Column]]:
        """As they are stored, and as the features read them."""
        self._require_columns(table)
        # With no kind, a column may have any number of different values.
        requests = [(f.name, None if f.dates else f.kind) for f in self.features]
        raw = [with_zone(c, stored_zone(table, c.name)) for c in table.read(requests)]
        coverage = Coverage(self.features)
        coverage.add(raw, columns := self._read(raw, table.options))
        if may_refuse:
            coverage.check()
        for caution in coverage.cautions():
            warnings.warn(caution, stacklevel=5)
        return raw, columns

    def _score_columns(self, columns: Sequence[Column]) -> Scored:
        """For rows that the features have already read."""
        size, width = len(columns[0]), sum(each.width for each in self.features)
        probs = np.empty((size, len(self.classes)))
        for block in blocks(size, _BATCH_CELLS // max(width, 1) + 1):
            rows = np.arange(*block.indices(size))
            matrix = encode(self.features, [each.take(rows) for each in columns])
            probs[block] = self.predictor.probabilities(matrix)
        return self._decide(probs, self.calibrator(probs) if self.calibrator else probs)

    def _decide(self, raw: Array, calibrated: Array) -> Scored:
        if self.rule:
            return Scored(
                calibrated, self.rule.flags(calibrated[:, 1], any_scale=True).astype(np.intp)
            )
        return Scored(calibrated, (raw if self.balances_decisions else calibrated).argmax(1))

    def _outputs(
        self, scored: Scored, score: str | None = None, column: str = PREDICTED
    ) -> dict[str, Column]:
        """The columns that are added to scored rows."""
        score = score or self.score_name
        names = [score] if self.rule else [f"{score}_{label}" for label in self.classes]
        if column in names:
            raise InputError(ROW_ERRORS.say("same_output_names"))
        pairs = zip(names, scored.probs.T[-len(names) :], strict=True)
        scores = {name: Column(name, values.copy()) for name, values in pairs}
        return scores | {column: Column(column, scored.chosen, self.classes)}

    def _requests(self) -> list[ColumnRequest]:
        return [(each.name, each.kind) for each in self.features]

    def _read(self, raw: Sequence[Column], options: ReadOptions) -> list[Column]:
        return [each.read(column, options) for each, column in zip(self.features, raw, strict=True)]

    def _require_columns(self, table: Source) -> None:
        present = {fold(name) for name in table.names}
        missing = [name for name in self.columns if fold(clean(name)) not in present]
        if len(missing) > 1:  # for one, the table's own message suggests the nearest name
            lists = {"missing": missing, "present": table.columns}
            shown = {key: listing(map(repr, names), 30) for key, names in lists.items()}
            raise InputError(ROW_ERRORS.say("missing_columns", table=table.name, **shown))

    def _record(self, lang: str = "en") -> dict[str, Any]:
        rule = replace(self.rule, reference=None)._record() if self.rule else None
        return storage.model_record(self) | {"rule": rule}

    def _has_clinical_form(self) -> bool:
        return False

    def _blocks(self, lang: str = "en") -> list[Block]:
        return model_blocks(self._record(), lang)


def _is_one_row(data: object) -> TypeGuard[Mapping[Any, Any]]:
    return isinstance(data, Mapping) and all(map(is_one_value, data.values()))


def _shaped(answers: Array, data: object) -> Any:
    if not _is_one_row(data):
        return answers
    return answers[0] if answers.ndim > 1 else answers.item(0)


def unused_name(name: str, taken: Sequence[str]) -> str:
    """The name, with "model_" put before it until no column has it."""
    while fold(name) in map(fold, taken):
        name = f"model_{name}"
    return name
