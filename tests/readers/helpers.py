"""Reading a small file into plain Python values."""

from cutline.data.options import ReadOptions
from cutline.data.readers.opening import open_source
from cutline.data.roles import Kind

LABEL_AND_SCORE = (("label", Kind.CATEGORY), ("score", Kind.NUMBER))


def plain(column):
    """A column's values as a list, with None for each missing one."""
    values = column.values.tolist()
    if column.levels is not None:
        return [column.levels[code] if code >= 0 else None for code in values]
    missing = column.missing()
    if missing is None:
        return values
    return [None if gap else value for value, gap in zip(values, missing, strict=True)]


def columns(source, requests=LABEL_AND_SCORE, **options):
    with open_source(source, ReadOptions(**options), [name for name, _ in requests]) as table:
        return table.read(requests)


def read(source, requests=LABEL_AND_SCORE, **options):
    return [plain(each) for each in columns(source, requests, **options)]


def read_all(source, **options):
    with open_source(source, ReadOptions(**options)) as table:
        return {each.name: plain(each) for each in table.read_all()}
