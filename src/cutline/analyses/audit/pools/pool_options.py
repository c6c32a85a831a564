"""The options that say where a pool's rows are, and what their scores mean."""

import os

from cutline.analyses.audit.pools.pool_error_phrases import ERRORS
from cutline.common.errors import InputError
from cutline.common.types import Label, Values
from cutline.data.declaring import option
from cutline.data.option_error_phrases import ERRORS as OPTION_ERRORS
from cutline.data.option_values import flag
from cutline.data.options import COLUMNS, ClassOptions, InputOptions, ReadOptions


class PoolOptions(ClassOptions, ReadOptions):
    scores: Values | None = option(None, COLUMNS, "The column of scores.", flag="score")
    data: object = InputOptions.like("data")
    predicted: Values | None = option(
        None, COLUMNS, "The column of hard predictions, in place of scores."
    )
    predicted_positive: Label | None = InputOptions.like("predicted_positive")
    id: Values | None = option(
        None, COLUMNS, "A column that identifies each row, in place of its number. Spark needs one."
    )
    exclusive: bool = InputOptions.like("exclusive")
    lower_is_positive: bool = InputOptions.like("lower_is_positive", accepts="")

    def check_pool(self) -> None:
        """Once a rule or a folder has supplied what the call left out."""
        if (self.scores is None) == (self.predicted is None):
            raise InputError(ERRORS.say("scores_or_predictions"))
        for name in ("exclusive", "lower_is_positive"):
            if self.scores is None and getattr(self, name):
                raise InputError(OPTION_ERRORS.say("about_scores", option=flag(name)))
        if self.predicted_positive is not None and self.predicted is None:
            raise InputError(OPTION_ERRORS.say("predicted_positive_alone"))
        for name in vars(self).keys() & {"encoding", "sheet"}:
            if not isinstance(self.data, str | os.PathLike):
                raise InputError(OPTION_ERRORS.say("not_a_file", option=flag(name)))
