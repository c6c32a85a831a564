"""Errors in drawing or saving a plot."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "not_axes": (
        "ax= must be one matplotlib Axes, not a {kind}.",
        "ax= 옵션에는 matplotlib Axes 하나를 넣어야 합니다. 받은 자료형: {kind}.",
    ),
    "unknown_ending": (
        "A plot is saved as PNG, SVG or PDF. End {path} with .png, .svg or .pdf.",
        "그래프는 PNG, SVG, PDF로 저장합니다. 파일 이름({path})의 확장자를 .png, .svg, .pdf 중 하나로 하세요.",
    ),
}
DRAWING_ERRORS = Phrasebook(_PHRASES)
