"""The short names of the ways to make an interval. In English, each is its code."""

# Of a resampled interval, as its description says. They leave an error of about 2% of its width.
DRAWS = 1000

KOREAN_INTERVAL_METHODS = {
    "wilson": "윌슨 구간",
    "worst case": "최악의 경우",
    "wilson-type": "윌슨형 구간",
    "exact": "정확 구간",
    "exact-type": "정확 구간의 근사",
    "gamma": "감마 근사",
    "delta": "델타 방법",
    "log-scale": "로그 척도 델타 방법",
    "delong": "들롱 방법",
    "delong-logit": "로짓 척도 들롱 방법",
    "newcombe": "뉴컴 구간",
    "bootstrap": "부트스트랩",
    "resampled counts": "빈도 재표집",
    "resampled threshold": "임계값 재표집",
    "sandwich": "샌드위치 분산",
    "wald": "왈드 구간",
    "mcnemar": "맥니마 검정",
    "paired delong": "대응 들롱 검정",
    "unpaired delong": "독립 표본 들롱 검정",
    "cochran": "코크런 Q 검정",
    "pearson": "피어슨 카이제곱 검정",
    "simulated pearson": "피어슨 검정(모의 분포)",
    "paired jackknife": "대응 잭나이프",
    "paired resampling": "대응 재표집",
    "paired rematching": "대응 재표집(임계값 재조정)",
    "combined labels": "레이블별 구간 결합",
    "pooled labels": "레이블 통합 구간",
    "less optimism": "낙관 편향 제거",
    "given": "지정한 값",
    "infinite": "무한대",
    "undefined": "정의 안 됨",
}
