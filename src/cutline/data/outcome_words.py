"""Whether the value labels of 0 and 1 bear out that 1 is the positive class."""

import re
from collections.abc import Sequence
from typing import Any

from cutline.data.columns import fold
from cutline.data.value_labels import code_of, codebook_of

_NEGATED = re.compile(r"\b(no|not|non\w*|never|without|free)\b|없|아니|아님|^(비|무|미)")
_ABSENT = re.compile(
    r"\b(negative|neg|absent|false|controls?|healthy|normal|benign|alive|surviv\w+|censored|good"
    r"|unaffected)\b|음성|정상|대조|생존|양호"
)
# 양성 is left out, as it means both positive and benign.
_PRESENT = re.compile(
    r"\b(yes|positive|pos|present|true|cases?|diseased?|abnormal|malignant|cancer|dead|died|death"
    r"|deceased|event|poor|affected)\b|있음|환자|질환|악성|사망|발생|불량|^예$"
)


def labelled_one(values: Sequence[Any]) -> Any:
    """The class coded 1, if the other is coded 0 and their labels say the same as those codes.

    Codes alone are not trusted, since 0 is "yes" or "died" in some studies.
    """
    codebook = codebook_of(values)
    if codebook is None or not {code_of(each) for each in values} <= {0, 1}:
        return None
    one, zero = (_leaning(codebook.name_of(code)) for code in (1, 0))
    return codebook.name_of(1) if one >= 0 >= zero and one != zero else None


def belies_codes(positive: Any, negative: Any) -> bool:
    """Whether the labels of a positive class coded 1 and a negative one coded 0 say the reverse."""
    is_one_zero = (code_of(positive), code_of(negative)) == (1, 0)
    return is_one_zero and _leaning(positive) < _leaning(negative)


def _leaning(label: object) -> int:
    """1 for words of an event, -1 for words of its absence, and 0 for any others."""
    words = fold(str(label)).replace("_", " ")
    if _ABSENT.search(words):
        return 0 if _NEGATED.search(words) else -1
    return -1 if _NEGATED.search(words) else int(bool(_PRESENT.search(words)))
