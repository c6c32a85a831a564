"""Mistakes in fitting, loading and applying a recalibration."""

from cutline.text.phrases import Phrasebook

_PHRASES = {
    "in_engine": (
        "Recalibration needs the rows in memory, to hold some out. Raise --memory, or give it a part of them, such as the latest, with --where.",
        "재보정은 일부 행을 떼어 두어야 하므로 데이터가 메모리에 있어야 합니다. --memory 값을 늘리거나 --where로 최근 데이터 등 일부만 주세요.",
    ),
    "one_class": (
        "Recalibration needs rows of both classes.",
        "재보정에는 두 클래스의 행이 모두 필요합니다.",
    ),
    "intercept_needs_probabilities": (
        "The intercept form shifts probabilities, and these scores do not all lie in [0, 1]: they run from {low:amount} to {high:amount}. Divide percentages by 100. The logistic and isotonic forms take any scores, log-odds too.",
        "절편 재보정은 확률을 옮기는 방법인데, 0과 1 사이를 벗어난 점수가 있습니다(범위 {low:amount}~{high:amount}). 백분율이라면 100으로 나누세요. logistic과 isotonic 방법은 로그 오즈를 포함해 어떤 점수에도 쓸 수 있습니다.",
    ),
    "one_score": (
        "Every row has the same score, so there is no slope to fit. Use the intercept form.",
        "모든 행의 점수가 같아 기울기를 적합할 수 없습니다. intercept 방법을 쓰세요.",
    ),
    "separated": (
        "The scores part the classes completely, so the fit has no finite value. Label more rows, or use the isotonic form.",
        "점수가 두 클래스를 완전히 갈라서 유한한 적합값이 없습니다. 레이블을 더 모으거나 isotonic 방법을 쓰세요.",
    ),
    "backwards": (
        "On these rows the risk does not rise with the score, so no rising map fits. Check --positive and --lower-is-positive.",
        "이 데이터에서는 점수가 높아져도 위험도가 오르지 않아 증가하는 보정을 적합할 수 없습니다. --positive와 --lower-is-positive를 확인하세요.",
    ),
    "too_few": (
        "The rows are too few to judge a recalibration: with some held out, the rest lack a class or give no fit. Label more rows, clusters or periods.",
        "재보정을 평가하기에는 데이터가 너무 적습니다. 일부를 떼어 두면 나머지에 한 클래스가 없거나 적합이 되지 않습니다. 행, 군집 또는 기간을 더 모으세요.",
    ),
    "several": (
        "Recalibration is for one score of two classes. Take one class, label or model: name one --score, with --positive and --one-vs-rest for a class, or use binary() in Python.",
        "재보정은 클래스가 둘인 점수 하나에만 쓸 수 있습니다. --score를 하나만 지정하고, 클래스가 여럿이면 --positive와 --one-vs-rest를 함께 쓰세요. Python에서는 binary()를 쓰세요.",
    ),
    "not_one": (
        "{name} is not a recalibration. Make one with cutline recalibrate.",
        "{name}: 재보정 파일이 아닙니다. cutline recalibrate로 만드세요.",
    ),
    "newer_format": (
        "{name} has format version {found}, which this release does not know. Upgrade Cutline.",
        "{name}의 형식 버전({found})은 이 릴리스가 알지 못합니다. Cutline을 업그레이드하세요.",
    ),
    "damaged": (
        '{name} is damaged: "{key}" is missing or wrong. Run cutline recalibrate again.',
        '{name}: 파일이 손상되었습니다. "{key}" 항목이 없거나 잘못되었습니다. cutline recalibrate를 다시 실행하세요.',
    ),
    "no_score_column": (
        "This recalibration was fitted to arrays, and names no column. Give --score.",
        "이 재보정은 배열로 적합해서 열 이름을 모릅니다. --score를 지정하세요.",
    ),
    "twice": (
        '"{name}" is recalibrated already, and this map was fitted to the scores before that. Give it those.',
        '"{name}" 열은 이미 재보정한 값인데, 이 보정은 그 전의 점수로 적합했습니다. 원래 점수를 주세요.',
    ),
    "one_column": (
        "A recalibration takes one score for each row. Of predict_proba, pass the positive class's column.",
        "재보정에는 행마다 점수가 하나만 있어야 합니다. predict_proba의 결과라면 양성 클래스의 열만 넘기세요.",
    ),
    "missing": (
        "A score is missing ({place}). With drop_missing=True (--drop-missing), such rows are kept and get no risk.",
        "점수가 없는 행이 있습니다({place}). drop_missing=True (--drop-missing) 옵션을 주면 그런 행은 위험도 없이 남깁니다.",
    ),
    "not_probability": (
        "This recalibration was fitted to probabilities, and the score {score:amount} ({place}) is not in [0, 1]. Turn percentages or log-odds into probabilities first.",
        "이 재보정은 확률로 적합했는데, 0과 1 사이를 벗어난 점수가 있습니다({score:amount}, {place}). 백분율이나 로그 오즈는 먼저 확률로 바꾸세요.",
    ),
    "other_scale": (
        "These scores seem to be on another scale than those that fitted this recalibration, which ran from {low:figure} to {high:figure}. Check the column, or give any_scale=True (--any-scale) to go on.",
        "점수의 척도가 이 재보정을 적합한 점수({low:figure}~{high:figure})와 다른 것 같습니다. 열을 확인하고, 그래도 진행하려면 any_scale=True (--any-scale) 옵션을 주세요.",
    ),
    "outside": (
        "This recalibration was fitted to rows where {conditions:listing}, and says nothing about others, such as {place}. Keep only the rows that meet that (--where), or correct them all with all_rows=True (--all-rows).",
        "이 재보정은 조건({conditions:listing})을 만족하는 행으로 적합했으므로 그 밖의 행({place})에 대해서는 근거가 없습니다. 조건을 만족하는 행만 남기거나(--where), 모든 행을 보정하려면 all_rows=True (--all-rows) 옵션을 주세요.",
    ),
    "lazy_frame": (
        "A recalibration checks every score, so it takes no lazy frame. Collect it first, or use apply_to_file.",
        "재보정은 모든 점수를 확인하므로 지연 프레임에는 쓸 수 없습니다. 먼저 collect하거나 apply_to_file을 쓰세요.",
    ),
}
ERRORS = Phrasebook(_PHRASES)
