"""The command that lists the metrics."""

from cutline.cli.options import Output
from cutline.cli.printing import show


def metrics(*, output: Output | None = None) -> None:
    """List every metric, with its aliases, range and meaning.

    For example:
        cutline metrics --lang ko
    """
    from cutline.results.catalogue import Catalogue

    show(Catalogue(), output or Output())
