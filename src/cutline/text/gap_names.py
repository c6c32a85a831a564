"""What to call the rows of a partly labelled table that lie where none has a label."""

from collections.abc import Iterable, Mapping
from typing import Any

from cutline.text.formats import exact, listing
from cutline.text.names import key_label
from cutline.text.rest_name import class_label

_MOST_NAMED = 4
_OR = {"en": " or ", "ko": " 또는 "}
_SCORE, _PREDICTION = {"en": "score", "ko": "점수"}, {"en": "prediction", "ko": "예측값"}


def gaps_label(gaps: Iterable[Mapping[str, Any]], lang: str) -> str:
    """Such as `score < 0.8` or `0.2 <= score < 0.5 (country=KR)`, the largest first."""
    largest = sorted(gaps, key=lambda each: -each["rows"])
    names = [_gap_label(each, lang) for each in largest]
    if len(names) > _MOST_NAMED:
        return listing(names, _MOST_NAMED, lang)
    return _OR[lang].join(names)


def _gap_label(gap: Mapping[str, Any], lang: str) -> str:
    among = [key_label(gap["stratum"], lang)] if gap["stratum"] else []
    if gap["prediction"] is not None:
        among.append(f"{_PREDICTION[lang]}={class_label(gap['prediction'], lang)}")
    score, start, stop = _SCORE[lang], gap["from"], gap["below"]
    if start is stop is None:
        return " & ".join(among) or f"{exact(gap['low'])} <= {score} <= {exact(gap['high'])}"
    if stop is None:
        scores = f"{score} >= {exact(start)}"
    else:
        scores = ("" if start is None else f"{exact(start)} <= ") + f"{score} < {exact(stop)}"
    return f"{scores} ({' & '.join(among)})" if among else scores
