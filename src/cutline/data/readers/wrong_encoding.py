"""The error for text in another encoding. It says which one that seems to be, but never uses it."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cutline.common.errors import InputError
from cutline.data.readers.column_names import shown
from cutline.data.readers.file_error_phrases import ERRORS

_BLOCK_BYTES = 1 << 16
# Chinese text can be read as CP949 too, but a good part of it then comes out as Hanja.
_LEAST_SHARE_OF_HANGUL = 0.8


@contextmanager
def decoding(path: Path, name: str, encoding: str = "UTF-8") -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        raise wrong_encoding(path, name, encoding) from error


def wrong_encoding(path: Path, name: str, encoding: str = "UTF-8") -> InputError:
    tried, sample = codecs.lookup(encoding).name, _first_beyond_ascii(path)
    fix = ERRORS.say("name_the_encoding")
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        fix = fix if tried == "utf-16" else ERRORS.say("seems_utf16")
    elif _decoded(sample, "utf-8"):
        fix = fix if tried == "utf-8" else ERRORS.say("seems_utf8")
    elif tried != "cp949" and (word := _korean_word(_decoded(sample, "cp949"))):
        fix = ERRORS.say("seems_cp949", word=shown(word))
    return InputError(ERRORS.say("wrong_encoding", name=name, encoding=encoding, fix=fix))


def evident_encoding(sample: bytes) -> tuple[str, str] | None:
    """The encoding that some text seems to have, with a word of it as a message quotes it."""
    if not (text := _decoded(sample, "utf-8")).isascii():
        return "utf-8", shown(next(each for each in text.split(" ") if not each.isascii()))
    word = _korean_word(_decoded(sample, "cp949"))
    return ("cp949", shown(word)) if word else None


def _first_beyond_ascii(path: Path) -> bytes:
    """Some bytes, from the first that is not ASCII. Only those tell encodings apart."""
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            if not block.isascii():
                return block.lstrip(bytes(range(128))) + file.read(_BLOCK_BYTES)
    return b""


def _decoded(sample: bytes, encoding: str) -> str:
    """Empty unless the bytes are valid, but for a letter that is cut off at their end."""
    try:
        return codecs.getincrementaldecoder(encoding)().decode(sample)
    except UnicodeError:
        return ""


def _korean_word(text: str) -> str | None:
    """The first one, if the text is Korean and not an accident of another encoding's bytes."""
    letters = [each for each in text if each.isalpha() and not each.isascii()]
    # The 2,350 everyday syllables are those that EUC-KR writes in two bytes.
    usual = sum("가" <= each <= "힣" and len(each.encode("euc-kr")) == 2 for each in letters)
    word = re.search("[가-힣]+", text)
    return word[0] if word and usual >= _LEAST_SHARE_OF_HANGUL * len(letters) else None
