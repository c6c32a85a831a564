"""What a long query is doing."""

from cutline.text.phrases import Phrasebook

PROGRESS = Phrasebook(
    {
        "line": ("{doing} ({seconds} s)", "{doing} ({seconds}초)"),
        "reading": ("Reading the columns", "열을 읽는 중"),
        "checking": ("Checking the rows", "행을 검사하는 중"),
        "slicing": ("Finding the slices", "집단을 찾는 중"),
        "counting": ("Counting by score range", "점수 구간별로 세는 중"),
        "refining": ("Refining score ranges", "점수 구간을 좁히는 중"),
        "ranking": ("Ranking the scores", "점수의 순위를 매기는 중"),
        "summing": ("Summing over the rows", "행을 합산하는 중"),
    }
)
