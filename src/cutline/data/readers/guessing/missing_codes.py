"""Codes such as 999 = "Not measured", which a file labels but does not declare as missing."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from cutline.data.columns import fold
from cutline.data.value_labels import Code

if TYPE_CHECKING:
    import pyarrow as pa

# "None" and "Not detected" are left out, as they are results.
_NO_VALUE = re.compile(
    r"missing( value| data)?|unknown|refused|n/?a|no (answer|response|data)|(don.?t|do not) know"
    r"|not (measured|done|tested|performed|assessed|recorded|available|applicable|known|asked)"
    r"|결측[값치]?|모름|무응답|미상|불명|미 ?(측정|시행|실시|검사)|비해당"
    r"|(측정|검사) ?안 ?함|응답 ?거부"
)


def undeclared_missing(
    pairs: Sequence[tuple[Code, str]], values: "pa.Array"
) -> tuple[tuple[Code, str], ...]:
    """Those beyond all other values. A "Don't know" in the middle of a rating is a grade."""
    named = {code: label for code, label in pairs if _says_no_value(label)}
    if not named:
        return ()
    numbers = np.append(values.drop_null().to_numpy(), [code for code, _ in pairs])
    others = numbers[~np.isin(numbers, list(named))].astype(float)
    low, high = others.min(initial=np.inf), others.max(initial=-np.inf)
    return tuple((code, label) for code, label in named.items() if not low < float(code) < high)


def _says_no_value(label: str) -> bool:
    """Surveys join several reasons, as in 모름/무응답."""
    text = fold(label)
    return bool(_NO_VALUE.fullmatch(text)) or all(
        _NO_VALUE.fullmatch(part.strip()) for part in re.split(r"[/,]| or ", text)
    )
