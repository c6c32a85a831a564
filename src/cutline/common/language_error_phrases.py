"""A language that Cutline does not speak."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "unknown": (
        "There is no language {name!r}. The choices are 'en' and 'ko'.",
        "지원하지 않는 언어입니다: {name!r}. 'en' 또는 'ko'를 지정하세요.",
    ),
    "in_variable": (
        "The environment variable CUTLINE_LANG is {name!r}, which Cutline does not speak. Set it to en or ko, or unset it.",
        "환경 변수 CUTLINE_LANG의 값({name!r})은 지원하지 않는 언어입니다. en 또는 ko로 바꾸거나 변수를 지우세요.",
    ),
}
ERRORS = Phrasebook(_PHRASES)
