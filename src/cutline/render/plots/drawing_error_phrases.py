"""Errors in drawing or saving a plot."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "not_axes": (
        "ax= must be one matplotlib Axes, not a {kind}.",
        "ax= 옵션에는 matplotlib Axes 하나를 넣어야 합니다. 받은 자료형: {kind}.",
    ),
    "size": (
        "size= (--size) takes a width, or a width and a height, such as 85mm, 17x10cm or 3.5x3in, and not {size!r}. A number with no unit is inches, and each side is from {least} to {most} inches.",
        "size= (--size) 옵션에는 85mm, 17x10cm, 3.5x3in처럼 너비만 적거나 너비와 높이를 적습니다. 받은 값: {size!r}. 단위가 없으면 인치이고, 한 변은 {least}~{most}인치여야 합니다.",
    ),
    "dpi": (
        "dpi= (--dpi) takes a whole number from {least} to {most}, such as 600, and not {dpi!r}.",
        "dpi= (--dpi) 옵션에는 600처럼 {least}~{most} 사이의 정수를 적습니다. 받은 값: {dpi!r}.",
    ),
    "no_pixels": (
        "--dpi has no effect on {path}, which is drawn in outlines and is sharp at any size. Leave it out, or save a .tiff or .png file.",
        "{path} 파일은 벡터 형식이라 크기와 상관없이 선명하며 --dpi 옵션은 효과가 없습니다. 옵션을 빼거나 .tiff 또는 .png 파일로 저장하세요.",
    ),
    "too_many_pixels": (
        "The picture would be {across} by {down} pixels, which is too many. Lower dpi= (--dpi) or size= (--size).",
        "그림이 가로 {across}, 세로 {down} 픽셀이 되어 너무 큽니다. dpi= (--dpi) 또는 size= (--size) 값을 줄이세요.",
    ),
    "size_of_axes": (
        "size= and dpi= are for a new figure. With ax=, set them on your own figure.",
        "size= 및 dpi= 옵션은 새 그림에만 씁니다. ax= 옵션을 줄 때는 직접 만든 그림에 지정하세요.",
    ),
    "too_small": (
        "This plot's text does not fit that size while staying legible. Give a larger size= (--size), or only a width, so that the height follows from the plot.",
        "이 크기에는 그래프의 글자를 읽을 수 있게 넣을 수 없습니다. size= (--size) 값을 키우거나, 너비만 적어 높이가 그래프에 맞춰지게 하세요.",
    ),
    "too_narrow": (
        "This plot's text does not fit that width while staying legible. Give a larger size= (--size).",
        "이 너비에는 그래프의 글자를 읽을 수 있게 넣을 수 없습니다. size= (--size) 값을 키우세요.",
    ),
    "unknown_ending": (
        "A plot is saved as PNG, TIFF, SVG, PDF or EPS. End {path} with .png, .tiff, .svg, .pdf or .eps.",
        "그래프는 PNG, TIFF, SVG, PDF, EPS로 저장합니다. 파일 이름({path})의 확장자를 .png, .tiff, .svg, .pdf, .eps 중 하나로 하세요.",
    ),
}
DRAWING_ERRORS = Phrasebook(_PHRASES)
