"""Errors about a call of `audit`, and about going on with an earlier one."""

from cutline.text.phrases import Phrasebook

ERRORS = Phrasebook(
    {
        "no_way_to_label": (
            "Give label=, a function that returns the labels of the rows that it is asked about, or folder=, where batches are written for people to label.",
            "물은 행의 레이블을 반환하는 함수를 label= 옵션으로 주거나, 사람이 레이블을 달 배치를 저장할 폴더를 folder= 옵션으로 지정하세요.",
        ),
        "not_a_function": (
            "label= must be a function of row numbers, such as lambda rows: y[rows], not {type}. Labels that you have already go in known=.",
            "label= 옵션은 lambda rows: y[rows]처럼 행 번호를 받는 함수여야 하는데 {type} 타입입니다. 이미 있는 레이블은 known= 옵션으로 전달하세요.",
        ),
        "any_scale_without_rule": (
            "any_scale= (--any-scale) is for testing a saved rule. Give rule= (--rule), or leave it out.",
            "any_scale= (--any-scale) 옵션은 저장된 규칙을 검사할 때만 씁니다. rule= (--rule) 옵션을 지정하거나 이 옵션을 빼세요.",
        ),
        "not_a_rule": (
            "rule= must be a Rule, not {type}. Open a saved one with cutline.Rule.load.",
            "rule= 옵션은 Rule 객체여야 하는데 {type} 타입입니다. 저장한 규칙은 cutline.Rule.load로 여세요.",
        ),
        "needs_folder": (
            "{option}= is about batch files, which are written only with folder=.",
            "{option}= 옵션은 배치 파일에 쓰는 것인데, 배치 파일은 folder= 옵션이 있어야 만들어집니다.",
        ),
        "rule_of.labels": (
            "An audit asks one yes-or-no question of each row, and this rule has a threshold for each of several labels. Audit one label at a time, with its own scores and cutline.Rule(threshold).",
            "감사는 행마다 예/아니오 하나만 묻는데, 이 규칙은 여러 레이블마다 임계값이 있습니다. 레이블마다 그 점수와 cutline.Rule(threshold)로 따로 검증하세요.",
        ),
        "rule_of.classes": (
            "An audit asks one yes-or-no question of each row, and this rule chooses among several classes. Audit its top score, with a label that says whether the predicted class is right.",
            "감사는 행마다 예/아니오 하나만 묻는데, 이 규칙은 여러 클래스 중 하나를 고릅니다. 예측 클래스가 맞는지를 레이블로 삼아 최고 점수를 검증하세요.",
        ),
        "other_option": (
            "This audit began with {option} as {was}, and now it is {now}.",
            "이 감사는 {option} 값이 {was}인 상태로 시작했는데 지금은 {now}입니다.",
        ),
        "other_rule": (
            "This audit did not begin with that rule.",
            "이 감사는 그 규칙으로 시작하지 않았습니다.",
        ),
        "other_classes": (
            "With these classes, the label {label!r} would no longer mean what it did.",
            "클래스를 이렇게 바꾸면 이미 받은 레이블({label!r})의 뜻이 달라집니다.",
        ),
        "other_audit": (
            "A guarantee holds only for the aim that was set before the first label. Leave the options as they were to go on in {folder}, or start in a new folder, where known= (--known) can reuse its labels.",
            "보장은 첫 레이블을 받기 전에 정한 목표에만 성립합니다. {folder} 폴더에서 이어 하려면 옵션을 원래대로 두고, 아니면 새 폴더에서 시작하세요. 기존 레이블은 known= (--known) 옵션으로 다시 쓸 수 있습니다.",
        ),
        "pool_changed": (
            "The pool has changed since the audit in {folder} began: its rows, their order or their scores differ, or where= (--where) keeps others. Put the first pool back, or start an audit in a new folder.",
            "{folder} 폴더의 감사를 시작한 뒤 풀이 바뀌었습니다. 행이나 행의 순서, 점수, 또는 where= (--where) 조건에 맞는 행이 다릅니다. 원래 풀로 되돌리거나 새 폴더에서 다시 시작하세요.",
        ),
        "pool_gone": (
            "The pool is no longer at {path}. Say where it is now: cutline audit POOL -o {folder} (in Python, data=).",
            "풀이 {path} 위치에 없습니다. 지금 위치를 알려 주세요: cutline audit POOL -o {folder} (파이썬에서는 data=).",
        ),
        "pool_not_a_file": (
            "The pool of the audit in {folder} was not a file, so it must be given again: in Python as before, or saved as a file with cutline audit POOL -o {folder}.",
            "{folder} 폴더의 감사는 파일이 아닌 풀로 시작했으므로 풀을 다시 지정해야 합니다. 파이썬에서 전처럼 전달하거나, 파일로 저장한 뒤 다음을 실행하세요: cutline audit POOL -o {folder}",
        ),
        "row": ("row {key!r}", "{key!r} 행"),
        "asked_again": (
            "On the next call, only those that still cannot be read are asked about.",
            "다시 호출하면 그때도 읽을 수 없는 행만 다시 묻습니다.",
        ),
        "all_blank": (
            "label= gave no label for any of this round's {rows:count} rows. They will be asked about on the next call.",
            "label= 함수가 이번 회차의 {rows:count}개 행 어디에도 레이블을 주지 않았습니다. 다시 호출하면 이 행들을 다시 묻습니다.",
        ),
        "nothing_labelled": (
            "No row of this round has a label yet, so give_up= (--give-up) would spend the whole round on nothing. Check that the batch was saved in this folder.",
            "이번 회차에는 아직 레이블이 하나도 없어 give_up= (--give-up) 옵션을 쓰면 회차 전체를 버리게 됩니다. 배치를 이 폴더에 저장했는지 확인하세요.",
        ),
    }
)
