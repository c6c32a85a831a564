"""The error for a wrong encoding names the likely one, and only where the bytes bear that out."""

import pytest

import cutline

ROWS = "label,score,place\n" + "1,0.5,x\n0,0.2,y\n"
MANY = ROWS + "1,0.5,x\n" * 20_000
GENERAL = "Name its encoding with --encoding"
CASES = {
    "Korean": (
        (ROWS + "1,0.5,서울\n").encode("cp949"),
        "utf-8",
        "has '서울'. Add --encoding cp949",
    ),
    "Korean far down": ((MANY + "1,0.5,부산\n").encode("cp949"), "utf-8", "has '부산'"),
    "long Korean": ((ROWS + "1,0.5,대구시\n" * 30_000).encode("cp949"), "utf-8", "has '대구시'"),
    "beyond EUC-KR": ((ROWS + "1,0.5,똠방각하입니다\n").encode("cp949"), "euc-kr", "like CP949"),
    "Unicode Text": (ROWS.encode("utf-16"), "utf-8", "Add --encoding utf-16"),
    "already UTF-8": ((ROWS + "1,0.5,서울\n").encode(), "cp949", "Leave out encoding="),
    "German": ((ROWS + "1,0.5,Äpfel\n").encode("cp1252"), "utf-8", GENERAL),
    "Japanese": ((ROWS + "1,0.5,東京都\n").encode("shift_jis"), "utf-8", GENERAL),
    "Chinese": ((ROWS + "1,0.5,北京市上海市天津市重庆市\n").encode("gbk"), "utf-8", GENERAL),
    "joined": ((ROWS + "1,0.5,서울\n").encode() + "0,0,부산\n".encode("cp949"), "utf-8", GENERAL),
}


@pytest.mark.parametrize("case", CASES)
def test_the_advice_fits_the_bytes(write, case):
    content, encoding, advice = CASES[case]
    with pytest.raises(cutline.InputError, match=advice):
        cutline.evaluate("label", "score", data=write(content), encoding=encoding, by="place")
