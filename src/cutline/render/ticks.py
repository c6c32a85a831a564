"""Round numbers for axes."""

import math

from cutline.render.chart import Axis

_ROUND = (1, 2, 2.5, 5, 10)


def round_up(value: float, steps: tuple[float, ...] = (1, 1.5, 2, 3, 4, 5, 6, 8, 10)) -> float:
    """The next round number, for a value above zero."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in steps if step * power >= value * (1 - 1e-9))


def ticks(axis: Axis) -> list[tuple[float, str]]:
    """The places to mark, with their labels."""
    if axis.marks:
        return list(axis.marks)
    if axis.names:
        return list(enumerate(axis.names))
    if axis.is_logit:
        return _logit(axis.low)
    values = (_logarithmic if axis.is_log else _linear)(axis.low, axis.high)
    return [(value, tick_label(value)) for value in values]


def tick_label(value: float) -> str:
    is_plain = value == 0 or 1e-4 <= abs(value) < 1e9
    return f"{value + 0.0:,.10g}" if is_plain else f"{value:.10g}".replace("e-0", "e-")


def _linear(low: float, high: float) -> list[float]:
    step = round_up((high - low) / 6, _ROUND)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [place * step for place in range(first, last + 1)]


def _logit(low: float) -> list[tuple[float, str]]:
    """One half, and up to two powers of ten on each side. Long labels leave room for one."""
    most = max(math.floor(-math.log10(low) + 1e-9), 1)
    powers = {most // 2 or 1, most} if most <= 4 else {round(most * 0.7)}
    marks = [(0.5, "0.5")]
    for small in (float(f"1e-{power}") for power in powers):
        near_one = tick_label(1 - small) if small >= 1e-4 else f"1 - {tick_label(small)}"
        marks += [(small, tick_label(small)), (1 - small, near_one)]
    return sorted(marks)


def _logarithmic(low: float, high: float) -> list[float]:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for steps in ((1, 2, 5), (1, 3), (1,)):
        values = [float(f"{step}e{power}") for power in powers for step in steps]
        values = [value for value in values if low * 0.999 <= value <= high * 1.001]
        if len(values) <= 5:
            break
    return values[:: -math.ceil(len(values) / 5)][::-1] if values else [low, high]
