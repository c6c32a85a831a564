"""Reading a metric's Korean name, which is whatever Cutline prints for it, or a usual synonym."""

import re
import unicodedata
from functools import cache, lru_cache
from string import Formatter

from cutline.text.column_phrases import COLUMN_NAMES
from cutline.text.metric_phrases import METRIC_NAMES

# Names that textbooks and papers use, and that Cutline does not print.
_SYNONYMS = {
    "accuracy": ("정분류율",),
    "error_rate": ("오류율", "오차율"),
    "precision": ("양성 예측치", "양성 예측값", "양성 예측률"),
    "recall": ("진양성률", "참 양성률", "참 양성 비율", "검출률"),
    "specificity": ("진음성률", "참 음성률", "참 음성 비율"),
    "fpr": ("거짓 양성률", "거짓 양성 비율", "가양성률"),
    "fnr": ("거짓 음성률", "거짓 음성 비율", "가음성률", "미탐률"),
    "npv": ("음성 예측치", "음성 예측값", "음성 예측률"),
    "fdr": ("위발견율", "오발견율"),
    "f1": ("F1 스코어",),
    "mcc": ("매튜 상관계수",),
    "kappa": ("카파", "카파 계수", "코헨 카파"),
    "lr_positive": ("양성 가능도비",),
    "lr_negative": ("음성 가능도비",),
    "lift": ("향상도",),
    "cost": ("비용",),
    "roc_auc": ("곡선 아래 면적", "곡선하 면적", "ROC 곡선 아래 면적"),
    "partial_auc": ("부분 AUC",),
    "partial_auc_standardized": ("표준화 부분 AUC",),
    "log_loss": ("교차 엔트로피",),
    "tp": ("진양성", "참 양성"),
    "fp": ("위양성", "거짓 양성"),
    "fn": ("위음성", "거짓 음성"),
    "tn": ("진음성", "참 음성"),
}
_AVERAGES = {"매크로": "macro", "마이크로": "micro", "가중": "weighted"}
_HOW = rf"(?P<how>{'|'.join([*_AVERAGES, *_AVERAGES.values()])})(?: ?평균)?"
_NUMBER = r"[0-9.]+(?:e[-+]?[0-9]+)?"
_LONGEST = 200  # no name comes near this, and the patterns would be slow on a long text


def has_hangul(text: str) -> bool:
    return not text.isascii() and bool(re.search("[가-힣]", unicodedata.normalize("NFC", text)))


def english_name(name: str) -> str:
    """`recall` for 재현율, `f1_macro` for 매크로 F1. Any other name comes back as it is."""
    return _translated(name) if isinstance(name, str) and len(name) <= _LONGEST else name


@lru_cache(512)
def _translated(name: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", name).lower().replace("_", " ").split())
    if found := _plain_names().get(_squeezed(text)):
        return found
    if not has_hangul(text):
        return name
    if point := re.fullmatch(r"(.+)@(.+)=(.+)", name):
        return f"{english_name(point[1].strip())}@{english_name(point[2].strip())}={point[3]}"
    if point := _read("at_point", text, constraint=".+?", level=f"{_NUMBER}%?", measured=".+"):
        measured, constraint = english_name(point["measured"]), english_name(point["constraint"])
        return f"{measured}@{constraint}={point['level']}"
    if averaged := (
        re.fullmatch(rf"{_HOW}[ -]?(?P<metric>.+)", text)
        or re.fullmatch(rf"(?P<metric>.+?),?[ -]?\(?{_HOW}\)?", text)
    ):
        base = english_name(averaged["metric"]).replace(" ", "_")
        return f"{base}_{_AVERAGES.get(averaged['how'], averaged['how'])}"
    return _with_parameter(text) or name


def _with_parameter(text: str) -> str | None:
    if found := _read("f_beta", text, detail=_NUMBER):
        return f"f{found['detail']}"
    if found := _read("top_k", text, detail="[0-9]+"):
        return f"top_{found['detail']}_accuracy"
    span = rf"(?P<axis>.+?)[ =]*(?P<low>{_NUMBER}?) ?(?:-|~|\.\.) ?(?P<high>{_NUMBER})"
    for family in ("partial_auc", "partial_auc_standardized"):
        if found := _read(family, text, detail=span):
            axis = english_name(found["axis"]).replace("recall", "sensitivity")
            return f"{family}({axis}={found['low']}..{found['high']})"
    return None


def _read(phrase: str, text: str, **fields: str) -> re.Match[str] | None:
    """Match a Korean template with any spacing. `fields` has a pattern for each placeholder."""
    parts: list[str] = []
    for literal, field, _, _ in Formatter().parse(METRIC_NAMES[phrase][1]):
        parts += map(re.escape, literal.lower().replace(" ", ""))
        parts += [f"(?P<{field}>{fields[field]})"] if field else []
    return re.fullmatch(" ?".join(parts), text)


@cache
def _plain_names() -> dict[str, str]:
    """Each name with no parameter. 재현율(민감도) counts whole, and as each of its two parts."""
    names = {_squeezed(each): key for key, synonyms in _SYNONYMS.items() for each in synonyms}
    for entry, (_, label) in (COLUMN_NAMES | METRIC_NAMES).items():
        key = entry.removesuffix(".short")
        if "." not in key and "{" not in label:
            parts = re.fullmatch(r"([^(]+)\((.+)\)", label) if has_hangul(label) else None
            names |= {_squeezed(each): key for each in (label, *(parts.groups() if parts else ()))}
    # 민감도 is also listed under the alias, for the axis of a partial AUC.
    return {name: key.replace("sensitivity", "recall") for name, key in names.items()}


def _squeezed(text: str) -> str:
    """Korean spacing varies from writer to writer, as does 율 against 률."""
    return re.sub(r"[\s_-]", "", text.lower()).replace("률", "율")
