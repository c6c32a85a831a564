"""The matrix that a model is fitted to, as a table with named columns."""

from collections.abc import Sequence
from typing import NamedTuple

from cutline.analyses.shared.table import Table
from cutline.common.types import Array
from cutline.data.columns import Column
from cutline.data.labels import class_array
from cutline.training.features import Feature, encode, named_matrix
from cutline.training.model import unused_name
from cutline.training.training_rows import TrainingRows

PARTS = ("training", "resampled", "test")


class Encoder(NamedTuple):
    """Encodes a run's rows again when they are asked for, as the matrix may be large."""

    training: TrainingRows
    features: Sequence[Feature]  # as fitted to all the training rows
    test_positions: Array
    test_columns: Sequence[Column]

    @property
    def parts(self) -> list[str]:
        is_resampled = bool(self.training.data.settings.resample)
        return [part for part in PARTS if part != "resampled" or is_resampled]

    def table(self, part: str) -> Table:
        """The row's number, unless the rows are resampled, then the matrix, then the target."""
        training, data = self.training, self.training.data
        if part == "resampled":
            matrix, labels, *_ = training.training_set(self.features, training.every_row)
            numbers = None
        else:
            is_test = part == "test"
            positions = self.test_positions if is_test else training.positions
            matrix = encode(self.features, self.test_columns if is_test else training.columns)
            labels, numbers = data.labels[positions], data.rows[positions] + 1
        columns = named_matrix(self.features, matrix)
        columns[unused_name(str(data.target), list(columns))] = class_array(data.classes)[labels]
        if numbers is not None:
            columns = {unused_name("row", list(columns)): numbers, **columns}
        return Table(columns)
