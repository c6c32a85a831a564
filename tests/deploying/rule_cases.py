"""Rules with rows whose decisions were worked out by hand. None is a row that `apply` refuses."""

import unicodedata
from datetime import date, datetime
from decimal import Decimal
from math import inf, nan

import numpy as np
import pyarrow as pa

from cutline import Rule
from cutline.rules.cuts import Cut

Y, N, R = "yes", "no", "review"
NFD = unicodedata.normalize("NFD", "한국")
AWKWARD = [
    "it's",
    'a"b',
    "a\\",
    "\\n",
    "a\nb",
    "100%",
    "%s",
    "${env:HOME}",
    "select",
    "한국",
    "a`b",
]
AWKWARD += ["--", "?", ":x", "{x}", "😀", "\x1b[0m", "NULL", "+ve"]


def rule(threshold, comparison=">=", **fields):
    return Rule(threshold, comparison, Y, N, "p", **fields)


def groups(names, values, expected):
    """Each row scores 0.5, which only the named groups flag."""
    per = rule(0.9, per="g", cuts=tuple(Cut(name, 0.1) for name in names))
    return per, {"p": [0.5] * len(values), "g": values}, expected


def where(condition, values, expected):
    filtered = rule(0.1, context={"where": [condition, "date >= 2024-01-01"]})
    return filtered, {"p": [0.5] * len(values), "g": values}, expected


def decimals(*texts, digits=10, places=2):
    return pa.array([t and Decimal(t) for t in texts], pa.decimal128(digits, places))


def float32(*numbers):
    return pa.array(numbers, pa.float32())


def several(kind, *cuts):
    return Rule(inf, ">=", Y, N, kind=kind, cuts=tuple(Cut(n, t, score=f"p{n}") for n, t in cuts))


EDGES = [0.9, 0.2, 0.1, None, nan, inf, -inf]
LONG, STEP = 0.12345678901234568, np.spacing(0.12345678901234568)
BIG = 2**62
COUNTRIES = (Cut("BR", 0.7, 0.3), Cut("KR", inf, 0.7), Cut("US", 0.3), Cut(None, 0.8, -inf))
CASES = {
    "review": (rule(0.9, review_threshold=0.2), {"p": EDGES}, [Y, R, N, None, None, Y, N]),
    "above": (rule(0.9, ">", review_threshold=0.2), {"p": EDGES}, [R, N, N, None, None, Y, N]),
    "lower": (rule(0.1, "<=", review_threshold=0.2), {"p": EDGES}, [N, R, Y, None, None, N, Y]),
    "below": (rule(0.2, "<", review_threshold=0.9), {"p": EDGES}, [N, R, Y, None, None, N, Y]),
    "infinite": (rule(inf, review_threshold=-inf), {"p": EDGES}, [R, R, R, None, None, Y, R]),
    "beyond": (rule(inf, ">", review_threshold=-inf), {"p": EDGES}, [R, R, R, None, None, R, N]),
    "a step apart": (rule(LONG), {"p": [LONG - STEP, LONG, LONG + STEP]}, [N, Y, Y]),
    "extreme": (
        rule(1e300, review_threshold=3e-300),
        {"p": [1e300, np.nextafter(1e300, 0), 3e-300, np.nextafter(3e-300, 0)]},
        [Y, R, R, N],
    ),
    "float32": (rule(0.7, review_threshold=0.1), {"p": float32(0.7, 0.1, nan)}, [Y, R, None]),
    "float32 above": (rule(0.3, ">", review_threshold=0.1), {"p": float32(0.3, 0.1)}, [R, N]),
    "widened": (rule(0.7), {"p": [float(np.float32(0.7)), 0.7]}, [N, Y]),
    "decimal": (
        rule(0.7, review_threshold=0.295),
        {"p": decimals("0.70", "0.30", "0.29", None)},
        [Y, R, N, None],
    ),
    "whole": (rule(2.3, review_threshold=-1), {"p": [3, 2, -1, -2, None]}, [Y, R, R, N, None]),
    "long": (rule(BIG + 1, review_threshold=0.5), {"p": [BIG + 1, BIG, 0, None]}, [Y, R, N, None]),
    "long lower": (rule(BIG + 1, "<", review_threshold=inf), {"p": [BIG + 1, BIG]}, [R, Y]),
    "long as float": (rule(BIG + 1), {"p": [float(BIG), 0.5]}, [Y, N]),
    "numbers and review": (
        Rule(0.9, score="p", review_threshold=0.2),
        {"p": [0.9, 0.5, 0.1]},
        ["1", R, "0"],
    ),
    "booleans": (Rule(0.5, ">=", True, False, "p", per="p"), {"p": [0.9, 0.1]}, [True, False]),
    "groups": (
        rule(0.9, review_threshold=0.5, per="g", cuts=COUNTRIES),
        {
            "p": [0.7, 0.3, 0.99, 0.29, 0.0, 0.7, 0.9, None],
            "g": ["BR\t", "BR", "KR", "US", None, "BR\u2003", "br", "BR"],
        },
        [Y, R, R, N, R, R, Y, None],
    ),
    "float32 groups": (
        rule(0.9, per="g", cuts=COUNTRIES),
        {"p": float32(0.7, 0.7, 0.9, 0.7), "g": ["BR", "KR", "DE", "DE"]},
        [Y, R, Y, N],
    ),
    "whole scores in groups": (
        rule(BIG + 1, per="g", cuts=COUNTRIES),
        {"p": [1, 0, BIG, BIG, BIG + 1], "g": ["BR", "BR", "KR", "DE", "DE"]},
        [Y, N, R, N, Y],
    ),
    "awkward groups": groups(AWKWARD, [*AWKWARD, "'+ve", "a", "/root", None], [Y] * 20 + [N] * 3),
    "spellings": groups(
        [7, "007", "한국", True, "1.10", "+82"],
        [
            "7",
            " 7.0",
            "+7",
            "07",
            "70",
            "007",
            "7.5",
            NFD,
            "\u3000한국 ",
            "TRUE",
            "1",
            "1.10",
            "1.1",
            "82",
        ],
        [Y, Y, Y, N, N, Y, N, Y, Y, Y, Y, Y, N, Y],
    ),
    "missing text": groups([None], [None, "", " ", "NaN", "None"], [Y, Y, Y, N, N]),
    "whole groups": groups(
        ["7", "008", -1, BIG + 1], [7, 8, -1, None, BIG + 1, BIG], [Y, N, Y, N, Y, N]
    ),
    "float groups": groups(
        [7, "1.5", 12_345_678, 0, 2e-5, 10**15, None],
        [7.0, 1.5, 12_345_678.0, -0.0, 2e-5, 1e15, nan, None, 7.5, 70.0],
        [Y] * 8 + [N] * 2,
    ),
    "float32 as groups": groups([0.1, 2], float32(0.1, 2, 0.2), [Y, Y, N]),
    "decimal groups": groups([7, 1.5, 0], decimals("7.00", "1.50", "0.00", "70.00"), [Y, Y, Y, N]),
    "boolean groups": groups(["True"], [True, False, None], [Y, N, N]),
    "date groups": groups(["2024-01-02"], [date(2024, 1, 2), date(2024, 1, 3)], [Y, N]),
    "time groups": groups(["2024-01-02"], [datetime(2024, 1, 2), datetime(2024, 1, 3)], [Y, N]),
    "expected cost": (
        # The savings are 0.5 * 98 - 0.5 * 6 = 46, then 45.5, 0, -6 and 98.
        rule(
            46,
            review_threshold=0,
            rank_by="expected_cost",
            context={"fn_cost": "amount", "tp_cost": 2, "fp_cost": 5, "tn_cost": -1},
        ),
        {
            "p": [0.5, 0.5, 0.5, 0, 1, 1.5, nan, 0.5, 0.5],
            "amount": [100, 99, 8, 1e9, 100, 9, 9, None, inf],
        },
        [Y, R, R, N, Y, None, None, None, None],
    ),
    "expected cost in groups": (
        rule(
            0,
            ">",
            rank_by="expected_cost",
            per="g",
            cuts=(Cut(1, 10),),
            context={"fn_cost": 30, "fp_cost": "fee"},
        ),
        {"p": float32(0.5, 0.5, 0.5, 0.5), "fee": [10, 9, 29, 30], "g": [1, 1, 2, 2]},
        [N, Y, Y, N],
    ),
    "classes": (
        several("classes", ("a", 0.7), ("b", 0.4), ("c", inf)),
        {
            "pa": float32(0.7, 0.6, 0.5, 0.1, 0.1, 0.9),
            "pb": float32(0.2, 0.4, 0.5, 0.45, 0.1, nan),
            "pc": float32(0.1, 0.0, 0.0, 0.45, 0.8, 0.0),
        },
        ["a", R, R, "b", R, None],
    ),
    "labels": (
        several("labels", ("a", 0.7), ("b", inf), ("c", 3)),
        {"pa": float32(0.7, 0.6, None), "pb": [0.9, 1.0, 0.1], "pc": [3, 2, 4]},
        {"a": [Y, N, None], "b": [N, N, N], "c": [Y, N, Y]},
    ),
    "filter": where("g == 한국", ["한국", f" {NFD}", "US", None], [Y, Y, None, None]),
    "filter out": where("g not in (BR, 007)", ["BR", "007", "7", None], [None, None, Y, Y]),
    "filter on gaps": where("g != ''", [1.0, nan, None], [Y, None, None]),
    "filter on text numbers": where(
        "g in (1.5, 2)", ["1.50", "2.0", "02", "20"], [Y, Y, None, None]
    ),
    "filter on booleans": where("g == true", [True, False, None], [Y, None, None]),
    "filter on amounts": where("g >= 0.7", float32(0.7, 0.6, nan, None), [Y, None, None, None]),
    "filter on counts": where("g < 2.5", [2, 3, None], [Y, None, None]),
}
for number, name in enumerate(AWKWARD):
    CASES[f"awkward name {number}"] = (
        Rule(
            0.9, ">=", name, N, f"{name} p", review_threshold=0.2, per=name, cuts=(Cut("x", 0.4),)
        ),
        {f"{name} p": [0.5, 0.5, 0.1], name: ["x", "y", "x"]},
        [name, R, N],
    )
NEED_FLOAT32 = {
    "float32",
    "float32 above",
    "float32 groups",
    "classes",
    "labels",
    "filter on amounts",
}


def case(name):
    """The rule, its rows with a column "id", and each added column's expected values."""
    made, columns, expected = CASES[name]
    table = pa.table(columns)
    if isinstance(expected, dict):
        added = {f"predicted_{label}": values for label, values in expected.items()}
    else:
        added = {"predicted": expected}
    return made, table.append_column("id", pa.array(range(len(table)))), added
