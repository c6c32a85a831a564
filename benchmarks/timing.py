"""Timing and printing, shared by the benchmarks."""

import os
import time

import numpy as np

WITHOUT_AVX512 = {"NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR"}  # NumPy 2.4's names

# A timed process starts from compiled bytecode, as an installed package does.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def fastest(*works, seconds=1.0, at_least=2):
    """Each work's shortest time and its result. They take turns, so that noise hits them alike."""
    best, results, spent = [float("inf")] * len(works), [None] * len(works), [0.0] * len(works)
    rounds = 0
    while rounds < at_least or min(spent) < seconds:
        for place, work in enumerate(works):
            if rounds < at_least or spent[place] < seconds:
                results[place] = None
                start = time.perf_counter()
                results[place] = work()
                taken = time.perf_counter() - start
                best[place], spent[place] = min(best[place], taken), spent[place] + taken
        rounds += 1
    return best, results


def against_peers(ours, peers, tolerance=1e-7):
    """Our time, the fastest peer's, and its name. One that differs is timed, but one must agree."""
    fastest(ours, seconds=0)  # the first calls load libraries, and are given fresh memory
    (mine, *times), (value, *values) = fastest(ours, *peers.values(), seconds=1.5, at_least=1)
    agrees = [np.allclose(value, each, rtol=tolerance, atol=0) for each in values]
    assert any(agrees), (value, values)
    best = int(np.argmin(times))
    return mine, times[best], list(peers)[best] + ("" if agrees[best] else " (inexact)")


def duration(seconds):
    if seconds >= 0.9995:
        return f"{seconds:.1f} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.0f} µs"


def print_table(header, rows):
    """As Markdown, each row as soon as it is ready."""
    print(f"| {' | '.join(header)} |\n|{' --- |' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
