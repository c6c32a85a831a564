"""How an option is declared. Python, the command line, help and the reference all read this."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import wraps
from typing import Any, ClassVar, NamedTuple, ParamSpec, Self, TypeVar

from cutline.common.errors import InputError, unknown_name
from cutline.common.types import Record
from cutline.data.option_error_phrases import ERRORS
from cutline.data.option_values import as_switch, flag
from cutline.data.roles import Role


class Option(NamedTuple):
    default: object
    group: str  # its heading in --help
    help: str
    check: Callable[[Any, str], object] | None = None  # gives the value to use, or raises
    choices: tuple[str, ...] = ()
    role: Role | None = None  # where it names a column
    accepts: str = ""  # the type that a caller may pass, where that is not the checked one
    flag: str | None = ""  # on the command line, if not its name; None where it has none
    repeats: bool = False  # the flag may be given several times
    required: bool = False
    negatable: bool = (
        False  # a switch that is neither on nor off until its flag, or --no-, is given
    )
    signed: bool = False  # what is typed may begin with a minus
    from_text: Callable[[Any], object] | None = None  # turns what was typed into a Python value

    def checked(self, value: object, name: str) -> object:
        if self.choices and not (isinstance(value, str) and value in self.choices):
            raise unknown_name(ERRORS.say("choice_of", option=flag(name)), value, self.choices)
        check = as_switch if self.negatable or isinstance(self.default, bool) else self.check
        return check(value, name) if check else value


def option(default: object, group: str, text: str, **more: Any) -> Any:
    """An `Option`, which type checkers take for a value of the attribute's own type."""
    return Option(default, group, text, **more)


class Options:
    """Checked values of the options that a subclass declares. None stands for the default."""

    declared: ClassVar[dict[str, Option]] = {}

    _defaults: ClassVar[dict[str, object]]

    def __init_subclass__(cls) -> None:
        own = {name: each for name, each in vars(cls).items() if isinstance(each, Option)}
        bases = (base for base in cls.__bases__ if issubclass(base, Options))
        cls.declared = own | {n: o for b in bases for n, o in b.declared.items() if n not in own}
        cls._defaults = {name: each.default for name, each in cls.declared.items()}
        for name, each in own.items():
            setattr(cls, name, each.default)

    def __init__(self, **given: object) -> None:
        self._set(given)
        self.check_together()

    @classmethod
    def like(cls, name: str, **changes: Any) -> Any:
        """One of these declarations, for another set of options."""
        return cls.declared[name]._replace(**changes)

    @classmethod
    def stated(cls, arguments: Record) -> dict[str, Any]:
        """Of a public function's `locals()`, the options that its caller gave."""
        default = cls._defaults.get
        return {
            name: value for name, value in arguments.items() if value is not default(name, value)
        }

    @classmethod
    def unknown(cls, name: str, known: Iterable[str]) -> InputError:
        return unknown_name("option", name, known)

    def changed(self, **changes: object) -> Self:
        other = copy(self)
        for name in changes:
            vars(other).pop(name, None)
        other._set(changes)
        return other

    def _set(self, given: Mapping[str, object]) -> None:
        for name, value in given.items():
            if name not in self.declared:
                raise self.unknown(name, self.declared)
            if value is not None:
                vars(self)[name] = self.declared[name].checked(value, name)

    def check_together(self) -> None:
        """Refuse options that contradict each other, or that need another."""


Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")


def takes(
    options: type[Options],
) -> Callable[[Callable[Parameters, Returned]], Callable[Parameters, Returned]]:
    """For a public function: `{options}` in its docstring becomes their help.

    A misspelt keyword gets an `InputError` that suggests the nearest name.
    """

    def decorate(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
        code = function.__code__
        names = dict.fromkeys(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])
        entries = (
            f"{n}\n        {options.declared[n].help}" for n in names if n in options.declared
        )
        if keywords := function.__kwdefaults__:  # the very objects, which `stated` can then tell
            keywords.update(
                {name: options._defaults[name] for name in keywords.keys() & options.declared}
            )
        function.__doc__ = (function.__doc__ or "").replace("{options}", "\n    ".join(entries))

        @wraps(function)
        def call(*values: Parameters.args, **keywords: Parameters.kwargs) -> Returned:
            for name in keywords:
                if name not in names:
                    raise options.unknown(name, [each for each in names if each != "self"])
            return function(*values, **keywords)

        return call

    return decorate
