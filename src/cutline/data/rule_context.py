"""The options that a rule remembers of the rows that chose it."""

from typing import Any

from cutline.data.arguments import slice_columns
from cutline.data.grouping import SliceBy
from cutline.data.inputs import Origin
from cutline.data.options import COST_OPTIONS, InputOptions
from cutline.data.periods import PERIODS
from cutline.data.roles import Kind

DESIGN_OPTIONS = ("weights", "counts", "cluster", "time", "strata")


def with_context(origin: Origin, options: InputOptions) -> Origin:
    """Columns are remembered by name. One that came as an array has none, unless it is a cost."""
    context: dict[str, Any] = {}
    for name in ("labels", *DESIGN_OPTIONS, *COST_OPTIONS):
        value, role = getattr(options, name), options.declared[name].role
        if role and role.name in origin.columns:
            context[name] = column = origin.columns[role.name]
            if name == "time" and origin.period in PERIODS:
                context[name] = f"{column}:{origin.period}"
        elif name in COST_OPTIONS and value is not None:
            own = getattr(value, "name", None)
            context[name] = (
                value if isinstance(value, float) else own if isinstance(own, str) and own else name
            )
    if options.where:
        context["where"] = list(origin.where or options.where)
    slicings = map(SliceBy.parse, slice_columns(options))
    ranged = tuple(each.column for each in slicings if each.kind is not Kind.CATEGORY)
    return origin._replace(context=context, ranged=ranged)
