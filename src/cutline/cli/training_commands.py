"""The command that takes a raw table to a model."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeAlias

from cyclopts import Parameter

import cutline
from cutline.cli.parameters import (
    GROUPS,
    OUTPUT,
    PLAIN,
    File,
    PlainOutput,
    Typed,
    also_writing,
    described,
    flags_for,
    keywords_of,
)
from cutline.cli.printing import explaining_refusal, show, tell
from cutline.common.errors import InputError
from cutline.training.model_file_error_phrases import FILE_ERRORS
from cutline.training.train_options import TrainOptions
from cutline.training.training_phrases import TRAINING

if TYPE_CHECKING:
    Fitting: TypeAlias = Typed
    FolderOutput: TypeAlias = PlainOutput
else:
    FolderOutput = also_writing("The folder for the model and report.", PlainOutput)
    Fitting = flags_for(TrainOptions.declared)


def train(
    file: File,
    /,
    *,
    target: Annotated[str, described("The column of classes to predict.", GROUPS["Columns"])],
    fitting: Fitting | None = None,
    count: Annotated[str | None, Parameter(show=False)] = None,
    encoded: Annotated[
        bool, described("Add the encoded training and test rows to the folder.", OUTPUT)
    ] = False,
    output: FolderOutput = PLAIN,
) -> None:
    """Fit models to a raw table, choose one and its threshold, and test both on untouched rows.

    For example:
        cutline train customers.csv --target churned --maximize f1 -o run/
    """
    from cutline.training.folder import REPORT_FILE, check_destination

    keywords, save = keywords_of(fitting), output.own_path
    if count:
        raise TrainOptions.unknown("counts", ())
    if save is not None:
        check_destination(save, [file, keywords.get("test", file)])
    elif encoded:
        raise InputError(FILE_ERRORS.say("encoded_needs_folder"))
    with explaining_refusal(output.json):
        training = cutline.train(file, target, **keywords)
    if save is not None:
        training.save(save, lang=output.lang, encoded=encoded)
    show(training, output)
    if save is not None:
        tell(TRAINING.say("saved", output.lang, path=save, report=Path(save, REPORT_FILE)))
    elif not output.json:
        tell(TRAINING.say("not_saved", output.lang))
