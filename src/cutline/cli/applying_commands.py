"""The commands that put a rule to work."""

import sys
import warnings
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

import cutline
from cutline.cli.parameters import (
    File,
    Lang,
    Typed,
    described,
    flags_for,
    keywords_of,
    saved_as,
)
from cutline.cli.printing import tell
from cutline.common.errors import InputError, ScoreShiftWarning
from cutline.data.options import ReadOptions
from cutline.render.terminal import printable
from cutline.rules.reference.scale_phrases import SCALE
from cutline.rules.rule_error_phrases import ERRORS
from cutline.rules.rule_phrases import RULE

if TYPE_CHECKING:
    Reading: TypeAlias = Typed
else:
    Reading = flags_for(ReadOptions.declared)

AllRows = Annotated[
    bool, described("Also decide rows outside the filter that the rule was chosen with.")
]


def apply(
    rule: Annotated[
        str, described("A rule from choose, a file from recalibrate, or a folder from train.")
    ],
    file: File,
    /,
    *,
    score: Annotated[
        str | None,
        described("The score column or columns, where not the rule's; for a model, its name."),
    ] = None,
    column: Annotated[
        str | None, described("The column to add; by default, predicted or recalibrated.")
    ] = None,
    all_rows: AllRows = False,
    any_scale: Annotated[
        bool,
        described("Go on even if the scores are on another scale than those that chose the rule."),
    ] = False,
    save: Annotated[
        str | None,
        saved_as("The file to write; by default, CSV on standard output."),
    ] = None,
    reading: Reading | None = None,
    lang: Lang = None,
) -> None:
    """Add a rule's or a model's decisions, or corrected risks, to a file, and change no other cell.

    For example:
        cutline apply rule.json new.csv -o decided.csv
    """
    from cutline.analyses.recalibration.recalibration_format import is_recalibration

    options = keywords_of(reading)
    is_map = is_recalibration(rule)
    if column is None:
        column = "recalibrated" if is_map else "predicted"
    if is_map:
        rows = cutline.Recalibration.load(rule).apply_to_file(
            file,
            save,
            score=score,
            column=column,
            any_scale=any_scale,
            all_rows=all_rows,
            **options,
        )
    elif Path(rule).is_dir():
        if all_rows:
            raise InputError(ERRORS.say("no_filter"))
        if any_scale:
            raise InputError(SCALE.say("own_scores"))
        model, once = cutline.Model.load(rule), cache(tell)  # each batch may say the same thing
        rows = model.apply_to_file(file, save, score=score, column=column, notify=once, **options)
    else:
        loaded = replace(_loaded(rule, all_rows), inputs=(rule,))
        # In a pipe, one threshold has nothing to say that its output does not.
        notify = tell if save or not loaded._is_plain or loaded.binding_conditions else None
        with warnings.catch_warnings(
            record=True, category=ScoreShiftWarning, action="always"
        ) as said:
            rows = loaded.apply_to_file(
                file,
                save,
                score=score,
                column=column,
                any_scale=any_scale,
                notify=notify,
                **options,
            )
        for each in said:
            tell(str(each.message))
    if save:
        tell(RULE.say("wrote.one" if rows == 1 else "wrote", lang, rows=rows, path=save))


def sql(
    rule: Annotated[str, described("A rule from choose.")],
    /,
    *,
    dialect: Annotated[
        Literal["duckdb", "sqlite", "postgres", "spark"],
        described("The database that will run it; duckdb by default."),
    ] = "duckdb",
    score: Annotated[
        str | None, described("The score column or columns, where not the rule's.")
    ] = None,
    label: Annotated[
        str | None, described("The one label to give. By default each is given, with its name.")
    ] = None,
    all_rows: AllRows = False,
    lang: Lang = None,
) -> None:
    """Print a rule as a CASE expression that decides as apply does.

    For example:
        cutline sql rule.json --dialect postgres
    """
    from cutline.rules.sql_dialects import DIALECTS

    if Path(rule).is_dir():
        raise InputError(ERRORS.say("model_as_sql", path=Path(rule) / "rule.json"))
    loaded = _loaded(rule, all_rows)
    text = loaded.to_sql(dialect, score=score, label=label)
    if isinstance(text, dict):
        names = map(DIALECTS[dialect].identifier, loaded._decider.outputs())
        text = ",\n".join(
            f"{case} AS {name}" for case, name in zip(text.values(), names, strict=True)
        )
    if sys.stdout.isatty():
        print(*map(printable, text.split("\n")), sep="\n")
    else:  # in another encoding, a name could be replaced and match nothing
        sys.stdout.buffer.write(f"{text}\n".encode(errors="replace"))
    if conditions := loaded.binding_conditions:
        tell(RULE.say("sql_filtered", lang, conditions=conditions))


def _loaded(path: str, all_rows: bool) -> "cutline.Rule":
    rule = cutline.Rule.load(path)
    if all_rows and not rule.binding_conditions:
        raise InputError(ERRORS.say("no_filter"))
    return rule.without("where") if all_rows else rule
