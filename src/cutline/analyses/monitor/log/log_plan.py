"""Which columns of a log are read, given what is stated and what the rule remembers."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from cutline.analyses.evaluation.evaluation_error_phrases import EVALUATION_ERRORS
from cutline.analyses.evaluation.recalling import Recalled
from cutline.analyses.monitor.log.log_error_phrases import LOG_ERRORS
from cutline.analyses.multilabel.label_rule import cuts_for, with_label_rule
from cutline.common.errors import InputError, UnknownColumnError
from cutline.common.types import Record
from cutline.data.arguments import columns_to_slice
from cutline.data.columns import fold
from cutline.data.grouping import SliceBy
from cutline.data.label_columns import label_columns, with_columns_apart
from cutline.data.option_values import flag
from cutline.data.options import COST_OPTIONS, InputOptions, ReadOptions, kind_of
from cutline.data.periods import split_period
from cutline.data.readers.arrays import to_column
from cutline.data.readers.column_names import (
    find_column,
    find_columns,
    fits_pattern,
    listed_columns,
    names_columns,
)
from cutline.data.readers.conditions import Condition, parse_condition
from cutline.data.readers.foreign import frame_columns
from cutline.data.roles import SLICE_ROLE, Kind
from cutline.rules.rule import Rule
from cutline.rules.rule_error_phrases import ERRORS
from cutline.rules.rule_filter import kind_tested

TIME, GROUP = "time", "group"
PREDICTION = "prediction"  # read where a model does not give the class with the highest score
_NAMING_COLUMNS = ("scores", "labels", "time", "weights", "counts", *COST_OPTIONS)
_OF_A_LOG = ("data", "by", "positive", "one_vs_rest", *_NAMING_COLUMNS)
_OF_THE_SAMPLE = ("cluster", "strata")  # a rule may remember these, but a log is not a sample


class LogOptions(InputOptions):
    def check_together(self) -> None:
        """Labels may be absent, and the rule may name the scores."""
        required = {"labels": (), "scores": ()}
        InputOptions.check_together(self.changed(**required))


def log_options(stated: Record) -> LogOptions:
    known = [*_OF_A_LOG, *ReadOptions.declared]
    for name, value in stated.items():
        if name not in known and value is not None:
            raise LogOptions.unknown(name, sorted(known))
    return LogOptions(**stated)


class LogPlan(NamedTuple):
    rule: Rule
    options: LogOptions  # with what the rule remembers
    recalled: Recalled
    # By role: a column's name or its values, and how it is read. The roles of scores, labels,
    # slices and conditions are numbered, as in "score:0".
    wanted: Mapping[str, tuple[Any, Kind]]
    slicings: Sequence[SliceBy]
    conditions: Sequence[Condition]  # of the remembered filter
    period: str  # what dates are grouped by, unless they stand for longer periods
    is_period_stated: bool
    absent_labels: Sequence[str]  # the rule's label columns that the table lacks

    def roles(self, role: str) -> list[str]:
        return [each for each in self.wanted if each.startswith(f"{role}:")]

    def role_of(self, name: str, kind: Kind) -> str:
        """Of a column that the rule reads besides its scores."""
        if kind is Kind.CATEGORY:
            return GROUP
        return COST_OPTIONS[self.rule._costs.index(name)]

    @property
    def outputs(self) -> int:
        return len(self.rule._decider.outputs())


def plan_of(
    rule: Rule,
    stated: Record,
    names: Sequence[str],
    table: str,
    needs_time: bool,
    has_scores: bool = True,
) -> LogPlan:
    """`names` are the columns of the table, if there is one. A model may add the scores later."""
    recalled = _recalled(rule, stated, names)
    remembered = {name: each for name, each in recalled.used.items() if name != "where"}
    options = log_options({**stated, **remembered})
    wanted = {} if options.labels is None else {"label:0": (options.labels, Kind.CATEGORY)}
    if has_scores:
        wanted = _scores_and_labels(rule, options, names, table)
    period = split_period((rule.context or {}).get("time", ""))[1] or "day"
    named = None
    if (time := options.time) is not None:
        if isinstance(time, str) and time not in names:
            time, named = split_period(time)
        wanted[TIME], period = (time, Kind.DATE if named else Kind.TIME), named or period
    elif needs_time:
        raise InputError(LOG_ERRORS.say("no_time"))
    for name in ("weights", "counts", *COST_OPTIONS):
        value, role = getattr(options, name), options.declared[name].role
        if role and value is not None and not isinstance(value, float):
            wanted[role.name] = value, kind_of(role.name)
    _require_own_costs(rule, options)
    by = dict(columns_to_slice(options.by, bool(names)))
    slicings = [SliceBy.parse(text, names) for text in by]
    for place, (spec, values) in enumerate(zip(slicings, by.values(), strict=True)):
        wanted[f"{SLICE_ROLE}:{place}"] = (
            spec.column if isinstance(values, str) else values,
            spec.kind,
        )
    if rule.per is not None:
        wanted[GROUP] = _groups(rule.per, by, names, table), Kind.CATEGORY
    conditions = list(map(parse_condition, recalled.used.get("where", ())))
    for place, each in enumerate(conditions):
        wanted[f"condition:{place}"] = each.column, kind_tested(each)
    is_stated = named is not None and "time" not in remembered
    absent = _absent_labels(rule, wanted) if names else []
    return LogPlan(rule, options, recalled, wanted, slicings, conditions, period, is_stated, absent)


def label_names(rule: Rule) -> list[str]:
    """The columns that held the labels when the rule was chosen, if it knows them."""
    if rule.kind == "labels":
        return [str(cut.name) for cut in rule.cuts]
    return [name] if (name := (rule.context or {}).get("labels")) else []


def _absent_labels(rule: Rule, wanted: Mapping[str, object]) -> list[str]:
    return [name for at, name in enumerate(label_names(rule)) if f"label:{at}" not in wanted]


def has_column(name: str, names: Sequence[str]) -> bool:
    with suppress(UnknownColumnError):
        find_column(name, names, "")
        return True
    return False


def without_absent(stated: Record, names: Sequence[str]) -> dict[str, Any]:
    """Less the options and conditions that name a column which this table lacks."""

    def is_present(name: str, value: object) -> bool:
        if name not in _NAMING_COLUMNS or isinstance(value, int | float):
            return True
        listed = listed_columns(value, names)
        texts = [listed] if isinstance(listed, str) else listed
        first = str(texts[0]) if name != "time" else split_period(texts[0])[0]
        return has_column(first, names) or any(fits_pattern(each, first) for each in names)

    kept = {name: value for name, value in stated.items() if is_present(name, value)}
    if any(name in stated and name not in kept for name in COST_OPTIONS):
        kept = {name: value for name, value in kept.items() if name not in COST_OPTIONS}
    where = [c for c in kept.pop("where", ()) if has_column(parse_condition(c).column, names)]
    return kept | ({"where": where} if where else {})


def _recalled(rule: Rule, stated: Record, names: Sequence[str]) -> Recalled:
    context = {n: v for n, v in (rule.context or {}).items() if n not in _OF_THE_SAMPLE}
    recalled = Recalled.of(replace(rule, context=context), stated)
    for column in recalled._columns():
        if not has_column(column, names):
            recalled = recalled.without(column)
    return recalled


def _require_own_costs(rule: Rule, options: LogOptions) -> None:
    """The decisions of a rule by expected cost follow from them."""
    for name, own in zip(COST_OPTIONS, rule._costs, strict=False):
        given = getattr(options, name)
        if isinstance(own, str) and given is None:
            raise InputError(LOG_ERRORS.say("no_cost", name=own, option=flag(name)))
    for name, own in zip(COST_OPTIONS, rule._costs, strict=False):
        given = getattr(options, name)
        is_number = given is None or isinstance(given, float)
        if is_number == isinstance(own, str) or (is_number and given not in (None, own)):
            raise InputError(EVALUATION_ERRORS.say("contradicts_rule", option=flag(name)))


def _groups(per: str, by: Mapping[str, Any], names: Sequence[str], table: str) -> Any:
    for name, values in by.items():
        is_unnamed = not names and list(by) == ["group"]
        if not isinstance(values, str) and (is_unnamed or fold(name) == fold(per)):
            return values
    if not names:
        raise InputError(EVALUATION_ERRORS.say("rule_needs_groups", per=per))
    try:
        return names[find_column(per, names, table)]
    except UnknownColumnError as error:
        raise UnknownColumnError(f"{ERRORS.say('needs.group', name=per)} {error}") from None


def _scores_and_labels(
    rule: Rule, options: LogOptions, names: Sequence[str], table: str
) -> dict[str, tuple[Any, Kind]]:
    labels: list[Any] = [] if options.labels is None else [options.labels]
    if rule.kind == "labels" and (some := _own_labels(rule, options.labels, names)) is not None:
        labels = some
        scores = _scores(rule, options.scores, names, table)
    elif rule.kind == "labels":
        paired = LogOptions(**with_label_rule(rule, vars(options)))
        found = label_columns(with_columns_apart(paired), names)
        if len(found) != len(rule.cuts) > 1:
            raise InputError(LOG_ERRORS.say("label_columns", labels=len(rule.cuts)))
        if any("score" not in each.by_role for each in found):
            raise InputError(ERRORS.say("score_columns", names=[cut.name for cut in rule.cuts]))
        cuts = cuts_for(rule, found) if found else []
        found = [found[cuts.index(cut)] for cut in rule.cuts if found]
        labels = [each.by_role["label"] for each in found] or labels
        scores = [e.by_role["score"] for e in found] or _scores(rule, options.scores, names, table)
    else:
        scores = _scores(rule, options.scores, names, table)
    return {
        **{f"score:{place}": (each, Kind.NUMBER) for place, each in enumerate(scores)},
        **{
            f"label:{place}": (each, Kind.CATEGORY)
            for place, each in enumerate(labels)
            if each is not None
        },
    }


def _own_labels(rule: Rule, given: Any, names: Sequence[str]) -> list[str | None] | None:
    """The rule's own columns, with None for each that is absent, unless all or others are given."""
    own = label_names(rule)
    if given is None:
        return [each if has_column(each, names) else None for each in own]
    texts = listed_columns([given] if isinstance(given, str) else given, names)
    if not (names and names_columns(texts)):
        return None
    meant = [[fold(each) for each in names if fits_pattern(each, text)] for text in texts]
    found = {each for matches in meant for each in matches}
    if not (all(meant) and found < set(map(fold, own))):
        return None
    return [each if fold(each) in found else None for each in own]


def _scores(rule: Rule, given: Any, names: Sequence[str], table: str) -> list[Any]:
    """One column, or one for each label or class in the rule's order."""
    if given is None and not names:
        raise InputError(LOG_ERRORS.say("no_scores"))
    given = listed_columns(rule._score_columns(None) if given is None else given, names)
    for each in given if isinstance(given, list | tuple) and len(given) == 1 else [given]:
        rule._refuse_recalibrated(each)
    parts: Sequence[tuple[Any, Any]] | None
    if names and (isinstance(given, str) or names_columns(given)):
        texts = [given] if isinstance(given, str) else given
        parts = [(names[at],) * 2 for text in texts for at in find_columns(text, names, table)]
    elif not (parts := list(given.items()) if isinstance(given, Mapping) else frame_columns(given)):
        if rule.kind == "binary":
            return [given]
        matrix = to_column(given, "scores", Kind.NUMBER).values
        parts = [(None, each) for each in matrix.reshape(len(matrix), -1).T]
    if rule.kind == "binary" and len(parts) > 1:
        raise InputError(ERRORS.say("one_score"))
    if rule.kind != "binary" and len(parts) != len(rule.cuts):
        raise InputError(
            ERRORS.say("score_count", names=[c.name for c in rule.cuts], found=len(parts))
        )
    by_name = {fold(str(name)): values for name, values in parts}
    for field in ("score", "name") if rule.kind != "binary" else ():
        own = [fold(str(getattr(cut, field))) for cut in rule.cuts]
        if sorted(own) == sorted(by_name):
            return [by_name[each] for each in own]
    return [values for _, values in parts]
