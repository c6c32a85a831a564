"""A chosen threshold, and a saved rule."""

from cutline.analyses.evaluation.evaluation_view import confusion_grid, rows_sentence
from cutline.analyses.slices.slices_view import slice_blocks
from cutline.render.blocks import Block, Grid, Heading, Record, Text
from cutline.render.tables import condition, finding_blocks, interval_heading, number, signed, span
from cutline.text import formats
from cutline.text.names import column_label, metric_label
from cutline.text.phrases import say, topic

_USUAL = ("precision", "recall", "specificity", "npv", "f1", "accuracy", "flag_rate", "cost")


def goal_sentence(goal: Record, lang: str) -> str:
    if goal["metric"] in topic("choice"):
        return say(f"choice.{goal['metric']}", lang)
    return say(f"choice.{goal['direction']}", lang, metric=goal["metric"])


def promise_sentence(record: Record, lang: str) -> str | None:
    if not record["requirements"]:
        return None
    requirements, guarantee = ", ".join(record["requirements"]), record["guarantee"]
    if guarantee is None:
        return say("choice.not_guaranteed", lang, requirements=requirements)
    key = "guaranteed" if guarantee["exact"] else "roughly_guaranteed"
    return say(f"choice.{key}", lang, requirements=requirements, **guarantee)


def expected_grid(record: Record, lang: str) -> Grid:
    observed, expected, before = record["observed"], record["expected"], record["before"]
    named = [record["goal"]["metric"], *(text.split()[0] for text in record["requirements"])]
    header = [say(key, lang) for key in ("summary.metric", "choice.observed", "choice.expected")]
    header.append(interval_heading(observed["confidence"], lang))
    if before:
        at = before["threshold"]
        header += [
            say("choice.at" if at is not None else "choice.as_predicted", lang, threshold=at)
        ]
        header += [say("choice.change", lang)]
    rows = []
    for name in dict.fromkeys([*named, *_USUAL]):
        if name in expected:
            value = observed["metrics"][name]["value"]
            row = [
                metric_label(name, lang),
                number(value, lang),
                number(expected[name]["value"], lang),
            ]
            row.append(span(expected[name]))
            if before:
                earlier = before["values"].get(name)
                row += (
                    ["", ""]
                    if earlier is None
                    else [number(earlier, lang), signed(value - earlier, lang)]
                )
            rows.append(row)
    return Grid(header, rows, "lrrlrr")


def trade_off_grid(steps: list[Record], lang: str) -> Grid:
    names = list(steps[0]["values"])
    rows = [
        [
            say("choice.with_guarantee", lang)
            if step["guaranteed"]
            else ", ".join(step["requirements"]) or say("choice.unconstrained", lang),
            formats.exact(step["threshold"]),
            *(number(step["values"][name], lang) for name in names),
            signed(step["change"], lang) if step["requirements"] else "",
        ]
        for step in steps
    ]
    labels = [column_label(name, lang) for name in ("threshold", *names)]
    return Grid(["", *labels, say("choice.change_in", lang, metric=labels[1])], rows)


def choice_blocks(record: Record, lang: str) -> list[Block]:
    observed = record["observed"]
    blocks: list[Block] = [
        Text(say("choice.title", lang, condition=condition(observed, lang), **observed), "strong"),
        Text(goal_sentence(record["goal"], lang)),
    ]
    if promise := promise_sentence(record, lang):
        blocks.append(Text(promise, "good" if record["guarantee"] else "caution"))
    blocks += [
        Text(rows_sentence(observed, lang)),
        confusion_grid(observed, lang),
        expected_grid(record, lang),
    ]
    if record["threshold_range"]:
        low, high = record["threshold_range"]
        blocks.append(Text(say("choice.range", lang, low=low, high=high, **observed), "quiet"))
    if record["guarantee"]:
        blocks.append(Text(say("choice.one_sided", lang), "quiet"))
    if record["found_in_resamples"] < 0.8:
        blocks.append(
            Text(say("choice.fragile", lang, share=record["found_in_resamples"]), "quiet")
        )
    if record["trade_offs"]:
        blocks += [
            Heading(say("choice.trade_offs", lang)),
            trade_off_grid(record["trade_offs"], lang),
        ]
    if "slices" in observed:
        blocks += slice_blocks(observed, lang)
    # A threshold that was chosen for another goal may well lose to the majority guess on accuracy.
    is_for_accuracy = record["goal"]["metric"] in ("accuracy", "error_rate")
    findings = [
        f for f in observed["findings"] if is_for_accuracy or f["code"] != "no_better_than_majority"
    ]
    return blocks + finding_blocks(findings, lang)


def rule_blocks(rule: Record, lang: str) -> list[Block]:
    shown = condition({**rule, "columns": {"score": rule["score"]}}, lang)
    blocks: list[Block] = [Text(say("choice.title", lang, condition=shown, **rule), "strong")]
    if rule["requirements"]:
        blocks.append(
            Text(say("choice.chosen_under", lang, requirements=", ".join(rule["requirements"])))
        )
    return blocks
