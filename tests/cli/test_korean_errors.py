"""Bad input, refused in Korean with no English but flags, names and the user's own text."""

import gzip
import json
import re

import numpy as np
import pandas as pd
import pytest

import cutline
from cutline.data.options import InputOptions

# Formats, encodings and names in code, which Korean writes the same way.
NAMES = {
    "CSV",
    "Parquet",
    "JSON",
    "UTF",
    "utf",
    "CP",
    "cp",
    "ZIP",
    "Weka",
    "ARFF",
    "GB",
    "MB",
    "AUC",
}
NAMES |= {"cutline", "compare", "choose", "predict_proba", "str", "dmy", "mdy", "ymd"}
CODE = re.compile(r"""--[a-z-]+|\w+=\S*|'[^']*'|"[^"]*"|[\w.]*\.[a-z_]+(\(\S*\))?""")
GOOD = "정답,점수\n1,0.9\n0,0.2\n1,0.6\n0,0.4\n"
KOREAN = "정답,점수,지역\n1,0.9,서울\n0,0.2,부산\n"
WITH = "정답,점수,값\n1,0.9,{}\n0,0.2,{}\n1,0.6,{}\n".format
FILES = {
    "cp949": (KOREAN.encode("cp949"), "", "--encoding cp949"),
    "utf-16": (KOREAN.encode("utf-16"), "", "--encoding utf-16"),
    "utf-8 as cp949": (KOREAN, "--encoding cp949", "기본값인 UTF-8"),
    "unknown encoding": (GOOD, "--encoding 한글", "알 수 없는 인코딩"),
    "empty": ("", "", "내용이 없습니다"),
    "only a header": ("정답,점수\n", "", "행이 없습니다"),
    "no header": ("1,0.9\n0,0.2\n1,0.6\n", "", "머리글이 없는"),
    "cut gzip": (gzip.compress(GOOD.encode() * 9)[:-12], "", "잘렸거나"),
    "cut Parquet": (b"PAR1\x15" + bytes(40), "", "온전한 Parquet"),
    "not a workbook": (b"PK\x03\x04" + bytes(40), "", "통합 문서로 열지"),
    "arff": ("@relation a\n", "", "ARFF"),
    "broken JSON": ('{"정답": 1, "점수": 0.5}\n{"정답"\n', "", "2번째 줄에 온전한 JSON"),
    "unknown column": (GOOD.replace("점수", "점소"), "", "'점수' 열이 없습니다. 혹시 '점소'"),
    "column twice": ("정답,점수,점수\n1,0.5,0.5\n", "", "2, 3번째 열"),
    "long row": (GOOD + "1,0,3\n", "", "열 2개가 있는데 .*6번째 줄에는 셀 3개"),
    "short row": (GOOD + "1", "", "셀 1개"),
    "open quote": (GOOD + '1,"0.3\n0,0.1\n', "", "닫히지 않은 따옴표"),
    "totals": (GOOD + "합계,2.1\n", "", "6번째 줄에 합계 행"),
    "repeated header": (GOOD * 2, "", "머리글이 되풀이"),
    "word": (GOOD + "1,높음\n", "", "'높음'.*숫자가 아닙니다"),
    "unit": (GOOD + "1,3점\n", "", "단위나 메모"),
    "missing score": (GOOD + "1,\n", "", "점수 열 '점수'에 결측값 1개.*6번째 줄"),
    "missing mark": (GOOD + "NA,0.5\n", "", "'NA' 값이 클래스라면"),
    "nothing complete": ("정답,점수\n1,\n,0.2\n", "--drop-missing", "남는 행이 없어"),
    "three classes": (GOOD + "2,0.5\n", "", "둘이어야 하는데 3개"),
    "unnamed positive": ("정답,점수\n양성,0.1\n악성,0.9\n", "", "어느 클래스가 양성"),
    "absent positive": (GOOD, "--positive 이탈", "'이탈' 클래스가 레이블에 없습니다"),
    "other predictions": (WITH("가", "나", "가"), "--predicted 값", "공통된 클래스가 없습니다"),
    "negative weight": (WITH(1, -1, 1), "--weight 값", "가중치 열 '값'에 음수 값 1개"),
    "fractional count": (WITH(1, 0.5, 1), "--count 값", "정수가 아닌 값"),
    "infinite cost": (WITH(1, "inf", 1), "--fp-cost 값", "위양성 비용 열"),
    "one cluster": (WITH(1, 1, 1), "--cluster 값", "그룹 열 '값'의 값이 하나뿐"),
    "unsure comma": ('정답,점수\n1,"1,234"\n0,"2,345"\n', "", "쉼표가 소수점인지"),
    "unsure date": (WITH(*["01/02/2024"] * 3), "--by 값:month", "일과 월"),
    "not a date": (WITH("2024-01-01", "어제", "2024-01-02"), "--by 값:month", "날짜가 아닙니다"),
    "no condition": (GOOD, "--where 점수", "조건으로 읽을 수 없습니다"),
    "no row kept": (GOOD, "--where 점수>5", "만족하는 행이 없습니다"),
    "sheet": (GOOD, "--sheet 첫째", "시트가 없습니다"),
    "confidence": (GOOD, "--confidence 95", "0.5보다 크고 1보다 작아야"),
    "prevalence": (GOOD, "--prevalence 5", "5%라면 0.05"),
    "memory": (GOOD, "--memory 많이", "크기가 필요합니다"),
    "too large": (
        WITH(1, 2, 3) + "0,0.1,4\n" * 99,
        "--cluster 값 --partly-labelled --memory 1KB",
        "너무 큽니다",
    ),
    "unknown metric": (GOOD, "--metrics 제현율", "혹시 '재현율'"),
    "no costs": (GOOD, "--metrics 비용", "비용을 계산하려면"),
    "no probabilities": (GOOD + "1,7\n", "--metrics brier", "브라이어 점수에는 확률이"),
    "idle point": (GOOD, "--metrics 재현율@위음성률=0.1", "아무것도 재지 못합니다"),
}
LABELS, SCORES, THREE = [0, 1, 1], [0.2, 0.7, 0.6], np.eye(3)
CALLS = {
    "lengths": (lambda: cutline.evaluate(LABELS, [0.1]), "행 3개가 있는데"),
    "name without data": (lambda: cutline.evaluate("정답", SCORES), "data= 값도"),
    "frame": (lambda: cutline.evaluate("가", "나", data={"가": LABELS}), "데이터에 '나' 열이"),
    "one-hot": (lambda: cutline.evaluate(THREE, SCORES), "원-핫"),
    "indexes": (
        lambda: cutline.evaluate(pd.Series(LABELS), pd.Series(SCORES, [2, 1, 0])),
        "인덱스가 달라",
    ),
    "unnamed classes": (lambda: cutline.evaluate([*"가나다"], THREE), "어느 클래스의 것인지"),
    "no average": (lambda: cutline.evaluate([0, 1, 2], THREE)["recall"], "'매크로 재현율'"),
    "no scores": (lambda: cutline.evaluate(LABELS, predicted=LABELS).choose(), "점수가 필요한데"),
    "no threshold": (lambda: cutline.metric("f1", LABELS, [1, 5, 3]), "기본 임계값이 없습니다"),
    "keyword": (lambda: cutline.evaluate(LABELS, SCORES, wieghts=1), "알 수 없는 옵션"),
    "choice": (lambda: cutline.evaluate(LABELS, SCORES, decimal="점"), "알 수 없는 decimal="),
    "header": (lambda: cutline.evaluate(LABELS, SCORES, header=False), "배열에는 효과가"),
    "threads": (lambda: cutline.set_threads(0), "스레드"),
}


def english_in(message, *own):
    message = message.partition("상세:")[0]  # a library's own words may be quoted after this
    for text in own:
        message = message.replace(str(text), "")
    words = re.findall("[A-Za-z_]{2,}", CODE.sub("", message))
    return [each for each in words if each not in NAMES | InputOptions.declared.keys()]


@pytest.fixture(autouse=True)
def _in_korean(_in_english):
    cutline.set_language("ko")


@pytest.mark.parametrize("fault", FILES)
def test_a_bad_file_or_flag(cli, tmp_path, fault):
    content, flags, words = FILES[fault]
    path = tmp_path / "표.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    status, _, error = cli("evaluate", path, "--label", "정답", "--score", "점수", *flags.split())
    assert status == 2
    assert re.search(words, error)
    assert english_in(error, path) == []


@pytest.mark.parametrize("fault", CALLS)
def test_a_bad_call(fault):
    call, words = CALLS[fault]
    with pytest.raises(cutline.InputError, match=words) as raised:
        call()
    assert english_in(str(raised.value)) == []


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("표.csv", "입력이어서"),
        ("결과.png", "보고서의 저장 형식이"),
        ("표.csv/결과.html", "저장하지 못"),
    ],
)
def test_an_output_that_cannot_be_written(cli, tmp_path, name, words):
    (path := tmp_path / "표.csv").write_text(GOOD, encoding="utf-8")
    columns = "--label", "정답", "--score", "점수"
    status, _, error = cli("report", path, *columns, "-o", tmp_path / name)
    assert status == 2
    assert words in error
    assert english_in(error, tmp_path) == []


def test_the_shared_faults(cli, shared):
    cases = json.loads((shared / "faults/cases.json").read_text("utf-8"))
    refused = 0
    for case in cases:
        path = next((shared / "faults").rglob(case["file"]))
        status, _, error = cli(*(each.format(path) for each in case["args"]), "--json")
        assert (status == 2) == ("refuse" in case["expect"]), case["fault"]
        assert english_in(error, path) == [], case["fault"]
        refused += status == 2
    assert refused >= 3
