"""Mistakes in asking for a sweep."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "constant": (
        "{metric:metric_name} is the same at every threshold, so a sweep has no column for it. Read it from evaluate.",
        "{metric:metric_name+은} 임계값과 무관하므로 임계값별 표에 넣을 수 없습니다. evaluate에서 확인하세요.",
    ),
    "too_long": (
        "This sweep has {rows:count} thresholds, and a document takes up to {most:count}. Name some with thresholds= (--thresholds), or write them all to a .csv file.",
        "임계값이 {rows:count}개인데 문서에는 {most:count}개까지만 담을 수 있습니다. thresholds= (--thresholds) 옵션으로 일부만 지정하거나 .csv 파일로 저장하세요.",
    ),
    "no_thresholds": (
        "The list of thresholds is empty. Leave it out to sweep every score.",
        "임계값 목록이 비어 있습니다. 모든 점수에서 계산하려면 목록을 생략하세요.",
    ),
}
ERRORS = Phrasebook(_PHRASES)
