"""The parts of a report that differ between results. Each has its place by name."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cutline.common.types import PathLike, Record
from cutline.render.blocks import Block, Section, Text
from cutline.text.term_phrases import KOREAN_TERMS


class PassLine(NamedTuple):
    """How the reported threshold stands to its requirements. The slider restates it elsewhere."""

    requirements: Sequence[str]
    as_reported: Text
    has_capacity: bool = False


class ReportContent(NamedTuple):
    title: str
    subtitle: str
    models: Mapping[str, Record]  # the record of each model's evaluation, by name
    metrics: Sequence[str]  # the headline ones
    findings: Sequence[Record]
    lead: Sequence[Block] = ()  # the verdict, before the sliders' sentences
    pass_line: PassLine | None = None  # after them, for one model
    notes: Sequence[Block] = ()
    only_as_reported: Sequence[Block] = ()  # those of the notes that go when a slider is moved
    evidence: Sequence[Section] = ()  # what the verdict rests on
    beside_metrics: Sequence[Block] = ()
    appendix: Sequence[Section] = ()
    about_data: Sequence[str] = ()  # for the methods: in place of the sentences on the rows
    about_cohorts: Sequence[str] = ()  # in place of all that, where each has rows of its own
    how_set: Sequence[str] = ()  # how the thresholds came about, where they were not just given
    how_tested: Sequence[str] = ()
    meanings: Mapping[str, str] = {}  # of the metrics that mean something else here
    inputs: Sequence[PathLike] = ()  # files that it must not replace, beside the models' own


def source_name(record: Record) -> str | None:
    """Without its folders, which say more about a machine than a reader should learn."""
    return record["source"] and re.split(r"[/\\]", record["source"].rstrip("/\\"))[-1]


def with_source(title: str, record: Record) -> str:
    is_named = record["source"] not in KOREAN_TERMS  # as "the data" is not
    return ": ".join(filter(None, [title, source_name(record) if is_named else None]))
