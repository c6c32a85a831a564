"""Spell out the declared options in the public functions' signatures."""

import inspect
import re
from pathlib import Path

from cutline.analyses.audit.labelling.labelling_options import LabellingOptions
from cutline.analyses.monitor.monitor_options import MonitorOptions
from cutline.analyses.planning.plan_options import PlanOptions
from cutline.data.options import InputOptions, ReadOptions
from cutline.training.train_options import TableOptions, TrainOptions

SOURCE = Path(__file__).parents[1] / "src" / "cutline"
FILES = (
    "api.py",
    "audit_api.py",
    "monitor_api.py",
    "plan_api.py",
    "data/options.py",
    "training/profile.py",
    "training/run.py",
)
OPTIONS = {each.__name__: each for each in (InputOptions, ReadOptions, TableOptions, TrainOptions)}
OPTIONS |= {each.__name__: each for each in (LabellingOptions, MonitorOptions, PlanOptions)}
# Those that a signature has above its mark, or that would have no effect in it.
LEFT_OUT = {
    "_Keywords": ("labels", "scores", "predicted", "classes", "positive"),
    "evaluate": ("labels", "scores"),
    "compare": ("labels", "scores", "predicted", "predicted_positive", "score_of", "classes"),
    "audit": ("scores",),
    "monitor": ("data",),
    "metric": ("labels", "scores", "by", "fold", "repeat"),
}
MARKED = re.compile(
    r"^((?:def|class) (\w+)\((?:(?!^def |^class ).)*?"
    r"# From here on, written by `make reference` from (\w+)\.\n)(?:    [^\n]*\n)*",
    re.MULTILINE | re.DOTALL,
)


def type_of(options, name):
    """As its declaration writes it, unless a caller may pass more than the checked type."""
    option = options.declared[name]
    if option.choices:
        return f"Literal{list(option.choices)} | None"
    owner = next(each for each in options.__mro__ if name in vars(each))
    return option.accepts or re.search(rf"^    {name}: (.*?) = ", inspect.getsource(owner), re.M)[1]


def spelled_out(match):
    head, owner, options = match[1], match[2], OPTIONS[match[3]]
    names = [name for name in options.declared if name not in LEFT_OUT.get(owner, ())]
    line = "    {}: {}\n" if head.startswith("class") else "    {}: {} = {!r},\n"
    lines = (line.format(n, type_of(options, n), options.declared[n].default) for n in names)
    return head + "".join(lines).replace("'", '"')


def sources():
    """Each file's text as it should be."""
    texts = {SOURCE / name: (SOURCE / name).read_text(encoding="utf-8") for name in FILES}
    return {path: MARKED.sub(spelled_out, text) for path, text in texts.items()}
