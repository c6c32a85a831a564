"""The arguments of `monitor`. After a change, run `make reference`."""

from functools import partial

from cutline.common.types import Values
from cutline.data.declaring import option
from cutline.data.option_values import as_whole, whole_or_text
from cutline.data.options import COLUMNS, ClassOptions, CostOptions, InputOptions, ReadOptions

WATCHING = "Monitoring"
_like = InputOptions.like
_OWN = ("reference", "label_delay", "horizon", "acknowledged", "confidence", "seed")


class MonitorOptions(ClassOptions, CostOptions, ReadOptions):
    data: object = _like("data")
    scores: Values | None = _like(
        "scores", help="The score column, or one for each label or class, where not the rule's."
    )
    labels: Values | None = _like(
        "labels", help="The column of true labels, blank where one has not come. It is optional."
    )
    time: Values | None = _like(
        "time",
        group=COLUMNS,
        help="Each row's date, with a period such as date:week, or its period's number.",
    )
    by: Values | None = _like("by", help="Also watch each slice of these columns, to say where.")
    reference: object = option(
        None, WATCHING, "A table of scored rows to compare with, in place of the rule's summary."
    )
    label_delay: int | None = option(
        None,
        WATCHING,
        "How many of the last periods are still getting labels. Those of the others are final.",
        check=partial(as_whole, low=0),
        from_text=whole_or_text,
    )
    horizon: int | None = option(
        None,
        WATCHING,
        "The periods that the risk of a false alarm is for: a year of them, or 100 if numbered.",
        check=partial(as_whole, low=1),
        from_text=whole_or_text,
    )
    acknowledged: str | int | None = option(
        None, WATCHING, "A period. Alarms that had ended by it are shown, but set no status."
    )
    confidence: float = _like(
        "confidence",
        group=WATCHING,
        help="The chance that a sound rule raises no alarm, and the intervals' level; 0.95.",
    )
    seed: int = _like("seed", group=WATCHING)
    weights: Values | None = _like("weights")
    counts: Values | None = _like("counts")
    prevalence: float | None = _like(
        "prevalence",
        help="The positive rate in real use, where the reference table is downsampled.",
    )

    @classmethod
    def of_log(cls, stated: dict[str, object]) -> dict[str, object]:
        """The stated options that say how the log is read."""
        return {name: each for name, each in stated.items() if name not in _OWN}
