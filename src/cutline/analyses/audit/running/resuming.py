"""A call's options beside those that its folder remembers."""

import json
import os
from collections.abc import Iterable, Set
from contextlib import suppress
from pathlib import Path
from typing import Any

from cutline.analyses.audit.audit_options import AuditOptions
from cutline.analyses.audit.labelling.answer_keeping import CLASS_OPTIONS, reader_for
from cutline.analyses.audit.labelling.audit_state import AuditState
from cutline.analyses.audit.labelling.labelling_options import LabellingOptions
from cutline.analyses.audit.running.running_error_phrases import ERRORS
from cutline.analyses.evaluation.rule_testing import with_rule
from cutline.common.errors import InputError
from cutline.common.types import Record
from cutline.data.labels import plain
from cutline.data.option_values import flag
from cutline.data.readers.paths import find_inputs
from cutline.render.result import strict
from cutline.rules.applying import is_frame
from cutline.rules.rule import Rule
from cutline.rules.rule_columns import refuse_bare_scores

_DIRECTION = ("lower_is_positive", "exclusive")
_GOAL = ("require", "maximize", "minimize")
_OF_COLUMNS = ("scores", "predicted", "predicted_positive", "id", "where", "drop_missing", "memory")
_OF_FORMAT = ("encoding", "header", "sheet", "decimal", "date_order")
_OF_LABELLING = (*CLASS_OPTIONS, "hide", "batch_format")
_FROM_RULE = ("scores", "positive", "one_vs_rest", *_DIRECTION)


def options_for(
    stated: Record, rule: Rule | None, state: AuditState | None, folder: Path | None
) -> tuple[LabellingOptions, Rule | None]:
    """What a call leaves out is as it was, but one that states a goal states the whole aim."""
    given = {name: value for name, value in stated.items() if value is not None}
    if isinstance(require := given.get("require"), Iterable) and not isinstance(require, str):
        given["require"] = sorted(require) if isinstance(require, Set) else list(require)
    if "data" not in given and rule and rule.score and is_frame(given.get("scores")):
        given["data"] = given.pop("scores")
    if state and folder:
        if rule is None and state.rule:
            rule = Rule.from_dict(state.rule)
        is_restated = not given.keys().isdisjoint(_GOAL)
        kept = {n: v for n, v in state.settings.items() if n in _DIRECTION or not is_restated}
        kept |= {n: v for n, v in state.labelling.items() if n in _OF_LABELLING}
        given = kept | _remembered_source(given, state.source, folder) | given
    return LabellingOptions(**(_under_rule(rule, given) if rule else given)), rule


def new_state(options: LabellingOptions, rule: Rule | None) -> AuditState:
    settings = {name: getattr(options, name) for name in (*AuditOptions.declared, *_DIRECTION)}
    labelling = {name: value for name, value in vars(options).items() if name in _OF_LABELLING}
    for name in labelling.keys() & {"positive", "negative"}:
        labelling[name] = plain(labelling[name])
    tested = rule.to_dict() if rule else None
    return AuditState(strict(settings), tested, labelling=strict(labelling))


def difference(state: AuditState, wanted: AuditState) -> str | None:
    """Words for the first thing that makes them two audits, if they are."""
    for name, value in wanted.settings.items():
        if _as_compared(was := state.settings.get(name, value)) != _as_compared(value):
            now, was = (json.dumps(each, ensure_ascii=False) for each in (value, was))
            return ERRORS.say("other_option", option=flag(name), was=was, now=now)
    decisions = ({**(each.rule or {}), "evidence": None} for each in (state, wanted))
    if next(decisions) != next(decisions):
        return ERRORS.say("other_rule")
    answers = state.answers.values()
    before = reader_for(state.labelling).meanings(answers)
    now_read = reader_for(state.labelling | wanted.labelling).meanings(answers)
    for answer in (each for each in before if now_read.get(each, before[each]) != before[each]):
        return ERRORS.say("other_classes", label=answer)
    return None


def source_of(options: LabellingOptions, folder: Path) -> dict[str, Any]:
    """The options that open the pool again. Only files have a place that can be remembered."""
    names = (n for n in (*_OF_COLUMNS, *_OF_FORMAT) if n in vars(options))
    source = {n: v for n in names if isinstance(v := getattr(options, n), str | int | tuple)}
    if isinstance(options.data, str | os.PathLike) and os.fspath(options.data) != "-":
        path = Path(options.data).expanduser().absolute()
        source["data"] = str(path)
        with suppress(ValueError):  # on another drive
            source["data_from_folder"] = os.path.relpath(path, folder)
    return dict(strict(source))


def _remembered_source(given: Record, source: Record, folder: Path) -> dict[str, Any]:
    data, column = given.get("data"), given.get("scores", given.get("predicted"))
    if data is None and not isinstance(column, str | None):
        return {}
    kept = {name: source[name] for name in _OF_COLUMNS if name in source}
    if column is not None:
        kept = {n: v for n, v in kept.items() if n not in ("scores", "predicted")}
    if data is None:
        kept["data"] = data = _pool_path(source, folder)
    if (
        isinstance(data, str | os.PathLike)
        and Path(data).suffix == Path(source.get("data", "")).suffix
    ):
        kept |= {name: source[name] for name in _OF_FORMAT if name in source}
    return kept


def _pool_path(source: Record, folder: Path) -> str:
    """Where it was or, if it was moved with the folder, where it is from there."""
    if "data" not in source:
        raise InputError(ERRORS.say("pool_not_a_file", folder=folder))
    for path in (source["data"], os.path.normpath(folder / source.get("data_from_folder", "\0"))):
        with suppress(InputError):
            find_inputs(path)
            return str(path).removeprefix(f"{Path.cwd()}{os.sep}")  # as results will name it
    raise InputError(ERRORS.say("pool_gone", path=source["data"], folder=folder))


def _under_rule(rule: Rule, given: Record) -> dict[str, Any]:
    if rule.kind != "binary":
        raise InputError(ERRORS.say(f"rule_of.{rule.kind}"))
    if "data" not in given:
        refuse_bare_scores(rule._decider)
    own = with_rule(rule, given)
    options = {**given, **{name: own[name] for name in _FROM_RULE}}
    if "positive" not in given and not options["one_vs_rest"]:
        options.setdefault("negative", rule.negative)
    return options


def _as_compared(value: object) -> object:
    """Requirements in any order, and with any spacing."""
    if not isinstance(value, str | list):
        return value or None
    texts = [value] if isinstance(value, str) else value
    return {"".join(str(each).split()).casefold() for each in texts} or None
