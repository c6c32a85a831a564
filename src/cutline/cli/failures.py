"""The errors of the parser and of the system, in the user's language."""

import errno
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal, get_args, get_origin

from cyclopts import exceptions as parser

from cutline.cli.command_error_phrases import ERRORS


def parsing_failure(error: parser.CycloptsError, commands: Iterable[str]) -> str:
    command = " ".join(["cutline", *(error.command_chain or ())])
    return " ".join([*_parsing_cause(error, list(commands)), ERRORS.say("help", command=command)])


def _parsing_cause(error: parser.CycloptsError, commands: list[str]) -> list[str]:
    match error:
        case parser.UnknownCommandError(unused_tokens=[typed, *_]):
            key = "command_first" if typed.startswith("-") else "unknown_command"
            return [ERRORS.say(key, typed=typed, commands=commands), *_nearest(typed, commands)]
        case parser.UnknownOptionError(token=token):
            typed = token.keyword or token.value
            known = [name for each in error.argument_collection for name in each.names]
            return [ERRORS.say("unknown_option", typed=typed), *_nearest(typed, known)]
        case parser.MissingArgumentError(argument=argument) if argument:
            if error.keyword:
                return [ERRORS.say("no_value", option=error.keyword)]
            return [ERRORS.say("missing", option=argument.name)]
        case parser.CoercionError(token=token, argument=argument) if token and argument:
            return _bad_value(token.keyword or argument.name, token.value, error.target_type)
        case parser.RepeatArgumentError(token=token):
            return [ERRORS.say("repeated", option=token.keyword)]
        case parser.UnusedCliTokensError(unused_tokens=tokens) if tokens:
            return [ERRORS.say("unused", typed=tokens)]
    return [ERRORS.say("unparsed", cause=str(error))]


def _bad_value(option: str, typed: str, kind: object) -> list[str]:
    if get_origin(kind) is Literal:
        choices = get_args(kind)
        cause = ERRORS.say("not_a_choice", option=option, typed=typed, choices=choices)
        return [cause, *_nearest(typed, choices)]
    keys: dict[object, str] = {int: "not_whole", float: "not_a_number", bool: "not_a_switch"}
    return [ERRORS.say(keys.get(kind, "bad_value"), option=option, typed=typed)]


def _nearest(typed: str, known: Iterable[str]) -> list[str]:
    return [ERRORS.say("nearest", name=name) for name in get_close_matches(typed, list(known), 1)]


def system_failure(error: OSError) -> str:
    if error.errno == errno.EBADF:
        return ERRORS.say("output_closed")
    return ERRORS.say("system_at" if error.filename else "system", error=error, path=error.filename)
