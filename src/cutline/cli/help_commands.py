"""The commands that describe Cutline itself."""

from typing import Annotated, Literal

from cutline.cli.command_error_phrases import ERRORS
from cutline.cli.parameters import PLAIN, Lang, PlainOutput, described
from cutline.cli.printing import show
from cutline.common.errors import InputError


def metrics(*, output: PlainOutput = PLAIN) -> None:
    """List every metric, with its aliases, range and meaning.

    For example:
        cutline metrics --lang ko
    """
    from cutline.analyses.metric_list.metric_list import MetricList

    if output.digits is not None:
        subject, fix = ERRORS.say("on.metric_list"), ERRORS.say("fix.leave_out")
        raise InputError(ERRORS.say("no_effect", flag="digits", subject=subject, fix=fix))
    show(MetricList(), output)


def completion(
    shell: Annotated[Literal["bash", "zsh", "fish"], described("The shell.")],
    /,
    *,
    lang: Lang = None,
) -> None:
    """Print the script that completes commands and options. --install-completion installs it.

    For example:
        source <(cutline completion bash)
    """
    from cutline.cli.main import build_app

    print(build_app().generate_completion(shell=shell))
