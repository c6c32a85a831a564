"""The reference's tables of options, and its entry for each public function and class."""

import inspect
import re

import cutline
from cutline.analyses.audit.labelling.labelling_options import LabellingOptions
from cutline.analyses.evaluated import Evaluated
from cutline.analyses.planning.plan_options import PlanOptions
from cutline.analyses.report.illustrated import Illustrated
from cutline.common.lazy import lazy
from cutline.data.options import InputOptions, RuleOptions
from cutline.render.result import Result
from cutline.training.train_options import TableOptions, TrainOptions

TABLES = {
    "Input options": InputOptions.declared,
    "Goal options": RuleOptions.declared,
    "Audit options": {
        name: option
        for name, option in LabellingOptions.declared.items()
        if option not in (*InputOptions.declared.values(), *RuleOptions.declared.values())
    },
    "Planning options": PlanOptions.declared,
    "Training options": {
        name: option
        for name, option in (TableOptions.declared | TrainOptions.declared).items()
        if option not in (*InputOptions.declared.values(), *RuleOptions.declared.values())
    },
}
SHARED = {Result: "every result", Illustrated: "results with plots", Evaluated: "every evaluation"}
DECLARED = InputOptions.declared | TrainOptions.declared


def table(header, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def options_table(declared):
    def row(name, option):
        flag = option.flag or f"{'no_' * (option.default is True)}{name}"
        typed = "" if option.flag is None else f"`--{flag.replace('_', '-')}`"
        typed += f", `--no-{flag}`" * option.negatable
        choices = (
            f" One of {', '.join(f'`{each}`' for each in option.choices)}."
            if option.choices
            else ""
        )
        return [f"`{name}`", typed, option.help + choices]

    return table(["Python", "Command line", "Meaning"], [row(*each) for each in declared.items()])


def call(name, function):
    """Without types, which `help` and editors show."""
    signature = inspect.signature(function)
    parameters = [
        each.replace(annotation=each.empty)
        for each in signature.parameters.values()
        if each.name != "self"
    ]
    return name + str(inspect.Signature(parameters))


def function_entry(name, function):
    text, _, rest = inspect.getdoc(function).partition("\n\nParameters\n----------\n")
    parameters, _, example = rest.partition("\n\nExamples\n--------\n")
    own = re.findall(r"^(\w+)\n    (.*)", parameters, re.MULTILINE)
    declared = LabellingOptions.declared if name == "audit" else DECLARED
    listed = "".join(f"- `{each}`: {meaning}\n" for each, meaning in own if each not in declared)
    returned = re.sub(r"(\w+\.)+", "", inspect.formatannotation(function.__annotations__["return"]))
    returned = returned.strip("'")  # a name that is imported for type checkers alone
    parts = [
        f"### `{name}`",
        f"`{call(name, function)} -> {returned}`",
        text,
        listed.strip(),
        f"```pycon\n{example}\n```",
    ]
    return "\n\n".join(filter(None, parts))


def members(kind, owners):
    """Those that these classes define: the plain attributes, then a table of the others."""
    plain, rows = [], []
    for owner in owners:
        for member in dict.fromkeys([*vars(owner).get("__annotations__", ()), *vars(owner)]):
            found = vars(owner).get(member)
            if member.startswith(("_", "set_")):
                continue
            is_called = inspect.isfunction(found) or isinstance(found, classmethod)
            shown = f"`{call(member, getattr(kind, member)) if is_called else member}`"
            if (is_called or isinstance(found, property | lazy)) and found.__doc__:
                meaning = re.split(r"\s+Parameters\n", found.__doc__)[0]
                rows.append([shown, " ".join(meaning.split())])
            else:
                plain.append(shown)
    return [plain and f"It has {', '.join(plain)}.", rows and table(["Member", "Meaning"], rows)]


def class_entry(name, kind):
    own = [
        each
        for each in kind.__mro__
        if each.__module__.startswith("cutline") and each not in SHARED
    ]
    links = [
        f"[{title}](#{title.replace(' ', '-')})"
        for each, title in SHARED.items()
        if issubclass(kind, each)
    ]
    text = inspect.getdoc(kind).partition("\n\nExamples")[0]
    parts = [f"### `{name}`", text, *members(kind, own), links and f"See also {', '.join(links)}."]
    return "\n\n".join(filter(None, parts))


def entries():
    public = {name: getattr(cutline, name) for name in cutline.__all__}
    parts = [f"## {title}\n\n{options_table(declared)}" for title, declared in TABLES.items()]
    parts += [
        "## Functions",
        *(function_entry(n, f) for n, f in public.items() if inspect.isfunction(f)),
    ]
    parts += ["## Classes", *(class_entry(n, c) for n, c in public.items() if inspect.isclass(c))]
    for kind, title in SHARED.items():
        parts += [f"### {title.capitalize()}", *filter(None, members(kind, [kind]))]
    return "\n\n".join(parts) + "\n"
