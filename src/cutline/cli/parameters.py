"""The commands' parameters. Those that the library has too are made from its declarations."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, make_dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, TypeAlias

from cyclopts import Group, Parameter

import cutline
from cutline.cli.command_error_phrases import ERRORS
from cutline.common.errors import InputError
from cutline.common.language_setting import check_language
from cutline.data.declaring import Option
from cutline.data.option_values import split_commas
from cutline.data.options import PER_CLASS, RULE, THRESHOLD, InputOptions, RuleOptions
from cutline.data.writers.safe_files import FileKind, check_output
from cutline.render.documents.document_files import document_kind
from cutline.render.presenting import asked_presentation
from cutline.text.language import Language
from cutline.text.presentation import Presentation, Style

_GROUPS = (
    "Columns",
    "Models",
    "Cohorts",
    "Threshold",
    RULE,
    "Labels",
    "Monitoring",
    "Expected",
    "Wanted",
    "Sampling",
    "Costs",
    "Reading",
    "Output",
)
GROUPS = {name: Group(name, sort_key=place) for place, name in enumerate(_GROUPS, 1)}
OUTPUT = GROUPS["Output"]


def described(text: str, group: Group | None = None, **more: Any) -> Parameter:
    return Parameter(help=text, **(more | {"group": group} if group else more))


def saved_as(text: str) -> Parameter:
    return described(text, OUTPUT, name=("--output", "-o"))


File = Annotated[
    str,
    described(
        "A CSV, TSV, Parquet, JSON Lines, xlsx, SPSS, Stata or SAS file; a glob or folder; or - "
        "for standard input.",
        allow_leading_hyphen=True,
    ),
]
Metrics = Annotated[
    list[str] | None, described("The metrics to show, such as f1,recall. See cutline metrics.")
]
Match = Annotated[
    str | None,
    described(
        "Compare at the first model's value of a metric (flag_rate), or at a value (recall=0.8)."
    ),
]
SavedRule = Annotated[str | None, described("A saved rule to test on these rows.")]
Forget = Annotated[
    list[str] | None,
    described("Test the rule without its where, costs, weights, counts, cluster, time or strata."),
]
# `run` sets the language before it parses, so that every error comes in it.
Lang = Annotated[
    Language | None,
    described("English or Korean; by default, CUTLINE_LANG.", OUTPUT, name="--lang"),
]


class Typed:
    """What was typed for some of the library's options."""

    declared: ClassVar[Mapping[str, Option]]

    def keywords(self) -> dict[str, Any]:
        """The library's keywords for those that were given."""
        found = {}
        for name, each in self.declared.items():
            value = getattr(self, name)
            if value is not None and (value is not False or each.negatable):
                value = each.from_text(value) if each.from_text else value
                found[name] = False if each.default is True else value
        return found


def flags_for(declared: Mapping[str, Option], base: type[Typed] = Typed) -> Any:
    """A dataclass with a parameter for each option, which cyclopts fills in."""
    declared = {name: each for name, each in declared.items() if each.flag is not None}
    fields = [_field(name, each) for name, each in declared.items()]
    made = make_dataclass(
        "Flags",
        fields,
        bases=(base,),
        namespace={"declared": declared},
        kw_only=True,
        eq=False,
        repr=False,
    )
    made.__module__ = __name__  # cyclopts does not look inside a class of the standard library
    return Parameter(name="*")(made)


def _field(name: str, option: Option) -> Any:
    text, spelling = option.help, option.flag or name
    kind: Any = (
        list[str]
        if option.repeats
        else type(option.default)
        if isinstance(option.default, int)
        else str
    )
    if option.choices:
        kind = Literal[option.choices]
    if option.default is True:
        text, spelling = f"Do not {text[0].lower()}{text[1:]}", f"no_{spelling}"
    flag = f"--{spelling.replace('_', '-')}"
    parameter = described(text, GROUPS[option.group], name=flag, allow_leading_hyphen=option.signed)
    if option.negatable:
        return name, Annotated[bool | None, parameter, Parameter(negative=f"--no-{flag[2:]}")], None
    if option.required:
        return name, Annotated[kind, parameter]
    return (
        (name, Annotated[bool, parameter], False)
        if kind is bool
        else (name, Annotated[kind | None, parameter], None)
    )


class InputFlags(Typed):
    def arguments(self, file: str, scores: list[str] | None = None) -> dict[str, Any]:
        """Those of `cutline.evaluate` and `cutline.compare`. `scores` replace the typed ones."""
        given: dict[str, Any] = {"scores": None} | self.keywords() | {"data": file}
        given["scores"] = scores or given["scores"]
        if "lower" in given and "lower_is_positive" in given:
            raise InputError(ERRORS.say("two_lowers"))
        if "lower" in given:
            given["lower_is_positive"] = given.pop("lower")
        if texts := given.get("threshold"):
            scores = given["scores"] or [""]
            is_several = len(scores) > 1 or not {"*", "?", ","}.isdisjoint(scores[0])
            given["threshold"] = _thresholds(split_commas(texts) if is_several else texts)
        return given

    def refuse(self, names: Iterable[str], subject: str, fix: str = "leave_out") -> None:
        """These options would change nothing in what is being made."""
        for name in filter(self.keywords().__contains__, names):
            typed = (self.declared[name].flag or name).replace("_", "-")
            advice = ERRORS.say(f"fix.{fix}")
            raise InputError(ERRORS.say("no_effect", flag=typed, subject=subject, fix=advice))

    def refuse_predictions(self, subject: str) -> None:
        """For what is made from scores alone, unless the predictions say what those mean."""
        self.refuse(() if "score_of" in self.keywords() else ["predicted"], subject)


# These change no value.
FOR_INTERVALS = ("cluster", "time", "strata", "fold", "repeat", "confidence", "seed")
_LOWER = Option(
    None, THRESHOLD, "Of several models, one whose low scores are positive.", repeats=True
)
if TYPE_CHECKING:
    Input: TypeAlias = InputFlags
    GoalFlags: TypeAlias = Typed
else:
    Input = flags_for(InputOptions.declared | {"lower": _LOWER}, InputFlags)
    GoalFlags = flags_for(RuleOptions.declared)
NO_INPUT = Input()  # a saved rule may name every column


def _thresholds(texts: list[str]) -> object:
    if all("=" in each for each in texts):
        return dict(each.rsplit("=", 1) for each in texts)
    return texts if len(texts) > 1 else texts[0]


Styled = Annotated[
    Style | None,
    described("clinical says sensitivity and predictive values, as in a paper.", OUTPUT),
]
Digits = Annotated[int | None, described("The number of decimals in each figure.", OUTPUT)]
Intervals = Annotated[
    list[str] | None,
    described(
        "exact or wilson for proportions, delong for the AUC, bootstrap for the rest.", OUTPUT
    ),
]
_TO_DOCUMENT = "Write the tables to this .docx or .xlsx file."


@Parameter(name="*")
@dataclass(kw_only=True, frozen=True)
class PlainOutput:
    """How a result is printed and written."""

    json: Annotated[bool, described("Print the whole result as JSON.", OUTPUT)] = False
    markdown: Annotated[
        bool, described("Print Markdown, for a pull request or a notebook.", OUTPUT)
    ] = False
    paths: Annotated[list[str] | None, saved_as(_TO_DOCUMENT)] = None
    digits: Digits = None
    typed_lang: Lang = None
    has_own_file: ClassVar[bool] = False  # which any other name after -o is for

    @property
    def lang(self) -> Language:
        return check_language(self.typed_lang)

    @property
    def presentation(self) -> Presentation:
        return asked_presentation(digits=self.digits)

    @property
    def documents(self) -> dict[str, FileKind]:
        return {path: kind for path in self.paths or () if (kind := document_kind(path))}

    @property
    def own_path(self) -> str | None:
        """The command's own file or folder."""
        return next((path for path in self.paths or () if not document_kind(path)), None)

    def check(self, inputs: Sequence[str]) -> None:
        """Refuse a mistake before any work is done."""
        if self.json and self.markdown:
            raise InputError(ERRORS.say("two_formats"))
        if self.json and self.digits is not None and not self.documents:
            raise InputError(ERRORS.say("digits_in_json"))
        others = [path for path in self.paths or () if not document_kind(path)]
        for path in others[self.has_own_file :]:
            raise InputError(ERRORS.say("not_a_document", path=path))
        for path, kind in self.documents.items():
            check_output(path, kind, inputs)


@Parameter(name="*")
@dataclass(kw_only=True, frozen=True)
class StyledOutput(PlainOutput):
    """For a result that a paper might quote."""

    style: Styled = None

    @property
    def presentation(self) -> Presentation:
        return asked_presentation(self.style, self.digits)


@Parameter(name="*")
@dataclass(kw_only=True, frozen=True)
class Output(StyledOutput):
    """For one whose intervals can be made by other methods too."""

    interval: Intervals = None

    @property
    def presentation(self) -> Presentation:
        return asked_presentation(self.style, self.digits, self.interval)


def also_writing(text: str, base: type[PlainOutput] = Output) -> Any:
    """The output of a command whose -o also names a file of its own, which `text` describes."""
    parameter = saved_as(f"{text} A .docx or .xlsx file gets the tables. It can be repeated.")
    fields: Any = [("paths", Annotated[list[str] | None, parameter], None)]
    made = make_dataclass(
        "Output", fields, bases=(base,), namespace={"has_own_file": True}, kw_only=True, frozen=True
    )
    made.__module__ = __name__
    return Parameter(name="*")(made)


PLAIN = Output()


def keywords_of(typed: Typed | None) -> dict[str, Any]:
    return typed.keywords() if typed else {}


def goal_of(typed: Typed | None) -> dict[str, Any]:
    goal = keywords_of(typed)
    if "guarantee" in goal and goal.keys().isdisjoint({"require", "capacity"}):
        raise InputError(ERRORS.say("guarantee_alone"))
    return goal


def saved_rule(path: str | None, forget: list[str] | None) -> "cutline.Rule | None":
    if forget and not path:
        raise InputError(ERRORS.say("forget_without_rule"))
    if path and Path(path).is_dir():  # a model's folder
        path = str(Path(path) / "rule.json")
    return cutline.Rule.load(path).without(*split(forget) or ()) if path else None


def with_groups(arguments: dict[str, Any], goal: Mapping[str, Any]) -> dict[str, Any]:
    """--per slices by its column too."""
    per, by = goal.get("per"), arguments.get("by") or []
    if per is None or any(each.casefold() == per.casefold() for each in by):
        return arguments
    scores = arguments.get("scores") or []
    has_one_score = len(split_commas([scores] if isinstance(scores, str) else scores)) == 1
    if per.casefold() in PER_CLASS and not has_one_score and arguments.get("positive") is None:
        return arguments  # with several classes, it is the predicted one
    return arguments | {"by": [per, *by]}


def split(values: list[str] | None) -> Any:
    """Values that were repeated, joined by commas, or both."""
    return split_commas(values) if values else None
