"""Short terms that the code passes around in English, such as a column's role, in Korean.

`{role:term}` words one. Anything that is not listed, such as a file's name, stays as it is.
"""

KOREAN_TERMS = {
    # What a column is for
    "label": "레이블",
    "prediction": "예측",
    "score": "점수",
    "target": "타깃",
    "weight": "가중치",
    "count": "건수",
    "cluster": "그룹",
    "time": "시간",
    "strata": "층",
    "id": "식별자",
    "tp_cost": "진양성 비용",
    "fp_cost": "위양성 비용",
    "fn_cost": "위음성 비용",
    "tn_cost": "진음성 비용",
    # What is named or counted
    "binning strategy": "구간 분할 방식",
    "calibration figure": "보정 지표",
    "cell": "셀",
    "class": "클래스",
    "column": "열",
    "interval method": "신뢰구간 계산법",
    "kind of plot": "그래프 종류",
    "metric": "지표",
    "style": "양식",
    "model": "모델",
    "multiclass metric": "다중 클래스 지표",
    "multilabel metric": "다중 레이블 지표",
    "option": "옵션",
    "row": "행",
    "sheet": "시트",
    "slice": "집단",
    "missing value": "결측값",
    "non-finite value": "무한대 값",
    "negative value": "음수 값",
    "fractional value": "정수가 아닌 값",
    # Where rows come from
    "a relation": "릴레이션",
    "a table in memory": "메모리에 있는 표",
    "arrays": "배열",
    "standard input": "표준 입력",
    "the data": "데이터",
    "the relation": "릴레이션",
    "the Spark DataFrame": "Spark 데이터프레임",
    # What is written
    "an audit": "감사",
    "a plot": "그래프",
    "a report": "보고서",
    "a rule": "규칙",
    "an unedited Word file from Cutline": "Cutline이 저장한 뒤 고치지 않은 Word 문서",
    "an unedited workbook from Cutline": "Cutline이 저장한 뒤 고치지 않은 Excel 문서",
    "the four counts": "네 건수",
    "a sweep": "임계값별 표",
    # What needs scores, or a number
    "A gains table": "이득표",
    "A table of both classes": "클래스별 표",
    "A review zone": "검토 구간",
    "A prediction": "예측",
    "A sweep": "임계값별 표",
    "A threshold": "임계값",
    "An average of curves": "곡선 지표의 평균",
    "An operating point": "운영점",
    "Calibration": "확률 보정 평가",
    "Choosing a threshold": "임계값 선택",
    "Matching": "운영점 맞추기",
    "Net benefit": "순편익",
    "The rule's threshold": "규칙의 임계값",
    "The threshold": "임계값",
    "The value to match": "맞출 값",
    "This": "이 계산",
    "Top-k accuracy": "상위 k개 정확도",
}


def term_in(term: object, lang: str) -> str:
    return str(term) if lang == "en" else KOREAN_TERMS.get(str(term), str(term))
