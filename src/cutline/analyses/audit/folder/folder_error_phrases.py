"""Errors about an audit's folder, and the files that come back to it."""

from cutline.text.phrases import Phrasebook

ERRORS = Phrasebook(
    {
        "not_a_folder": (
            "{path} is a file, and an audit needs a folder of its own, such as audit/.",
            "{path} 경로는 파일입니다. 감사에는 audit/ 같은 전용 폴더가 필요합니다.",
        ),
        "unwritable": (
            "The folder {path} cannot be written to. Check its permissions, or name another.",
            "{path} 폴더에 쓸 수 없습니다. 권한을 확인하거나 다른 폴더를 지정하세요.",
        ),
        "busy": (
            "Another run is working in {path}. Try again when it has ended.",
            "다른 실행이 {path} 폴더에서 작업 중입니다. 끝난 뒤 다시 실행하세요.",
        ),
        "batch_encoding": (
            "For a file of labels, the option is --batch-encoding (batch_encoding=), or --encoding when only the folder is named. It then holds for the later batches too.",
            "레이블 파일에는 --batch-encoding (batch_encoding=) 옵션을 쓰세요. 폴더만 지정해 실행할 때는 --encoding 옵션도 됩니다. 한 번 지정하면 이후 배치에도 적용됩니다.",
        ),
        "not_in_encoding": (
            '{path} is not {encoding} text, which is the encoding that was named for this audit. Save it as "CSV UTF-8" or xlsx, or name its own, as in --batch-encoding utf-8 (batch_encoding=).',
            '{path} 파일의 인코딩이 이 감사에 지정한 {encoding} 형식이 아닙니다. "CSV UTF-8"이나 xlsx 형식으로 다시 저장하거나, --batch-encoding utf-8 (batch_encoding=)처럼 이 파일의 인코딩을 지정하세요.',
        ),
        "known_by_id": (
            "The labels in known= are by identifier, and this audit goes by row number. Give the same id= as before.",
            "known= 옵션의 레이블은 식별자 기준인데 이 감사는 행 번호 기준입니다. 전과 같은 id= 옵션을 지정하세요.",
        ),
        "known_by_row": (
            "The labels in known= are by row number, and this audit goes by identifier. Leave out id=, or pass a dict of labels by identifier.",
            "known= 옵션의 레이블은 행 번호 기준인데 이 감사는 식별자 기준입니다. id= 옵션을 빼거나, 식별자를 키로 하는 딕셔너리를 전달하세요.",
        ),
        "pool_is_no_file": (
            "labelled_pool= (--labelled-pool) copies the pool's file, and this pool has none. Join the result's labels to it by their column \"row\".",
            'labelled_pool= (--labelled-pool) 옵션은 풀 파일을 복사하는데 이 풀은 파일이 아닙니다. 결과의 labels 표를 "row" 열 기준으로 풀에 조인하세요.',
        ),
        "other_cells": (
            "The pool has changed since this audit began: in {table:term}, the rows that were drawn now have other values of {name!r}. Put the first pool back, or start an audit in a new folder.",
            "감사를 시작한 뒤 풀이 바뀌었습니다. {table:term}에서 뽑힌 행들의 {name!r} 값이 달라졌습니다. 원래 풀로 되돌리거나 새 폴더에서 다시 시작하세요.",
        ),
        "other_audit": (
            "{path} is a batch of another audit: this one has no row {id}. Move it out of the folder. To use an earlier audit's labels, pass its labels.csv as known= (--known).",
            "{path} 파일은 다른 감사의 배치입니다. 이 감사에는 {id} 행이 없습니다. 파일을 폴더 밖으로 옮기세요. 이전 감사의 레이블을 쓰려면 그 labels.csv 파일을 known= (--known) 옵션으로 지정하세요.",
        ),
        "unknown_id": (
            "The audit_id {id} at {place} is not one of this audit's. Put back the one that the row had, or delete the row.",
            "{place}의 audit_id 값({id})은 이 감사의 것이 아닙니다. 원래 값으로 되돌리거나 그 행을 지우세요.",
        ),
        "no_id": (
            "There is a label but no audit_id at {place}. Put it back, or delete the row.",
            "{place}에 레이블은 있는데 audit_id 값이 없습니다. 값을 되돌리거나 그 행을 지우세요.",
        ),
        "two_labels": (
            "The row {id} has two labels: {first} at {at}, and {second} at {also}. Make them agree, or delete the wrong one.",
            "{id} 행의 레이블이 둘입니다. {at}에는 {first}, {also}에는 {second}입니다. 같게 맞추거나 틀린 쪽을 지우세요.",
        ),
        "cells_moved": (
            "The column {name!r} no longer lines up with audit_id, first at {place}. Some columns were sorted or shifted without the others, so the labels may be beside the wrong rows. Undo that, and sort only whole rows.",
            "{name!r} 열이 audit_id 열과 어긋나 있습니다(첫 위치: {place}). 일부 열만 정렬되거나 밀려서 레이블이 다른 행 옆에 있을 수 있습니다. 되돌린 뒤 행 전체를 함께 정렬하세요.",
        ),
        "labels_sorted": (
            "In {path}, the labels are sorted but the rows are still in their random order, so the label column seems to have been sorted alone. Undo that. If the labels are right, sort the whole rows by any other column and save.",
            "{path} 파일에서 행은 무작위 순서 그대로인데 레이블만 정렬되어 있습니다. label 열만 따로 정렬된 것 같으니 되돌리세요. 레이블이 맞다면 다른 열을 기준으로 행 전체를 정렬해 저장하세요.",
        ),
        "unknown_known": (
            "known= (--known) is {name!r}, which is neither a file nor a column of the pool.",
            "known= (--known) 옵션의 값({name!r})은 파일도 아니고 풀의 열도 아닙니다.",
        ),
        "known_array": (
            "As an array, known= needs an entry for each row of a pool in memory that has no id=. Pass a dict of labels by row, a table with the columns row and label, or a column's name.",
            "known= 옵션에 배열을 주려면 id= 옵션이 없는 메모리상의 풀에서 행마다 값이 하나씩 있어야 합니다. 행을 키로 하는 딕셔너리, row 열과 label 열이 있는 표, 또는 열 이름을 전달하세요.",
        ),
        "known_twice": (
            "The row {key!r} has a second, different label at {place}. Delete the wrong one.",
            "{key!r} 행의 레이블이 {place}에 다른 값으로 또 있습니다. 틀린 쪽을 지우세요.",
        ),
        "known_of_other_scores": (
            "The audit in known= was of other rows or other scores, and its labels go by row number. If these are the same rows in the same order, pass its .labels instead. Otherwise name a column that identifies them with id= in both audits.",
            "known= 옵션의 감사는 행이나 점수가 다른 풀의 것이고, 그 레이블은 행 번호 기준입니다. 같은 행이 같은 순서로 있다면 그 결과의 .labels 속성을 대신 전달하세요. 아니라면 두 감사 모두에서 행을 식별하는 열을 id= 옵션으로 지정하세요.",
        ),
        "known_of_other_pool": (
            "{path} holds the labels of another pool: its column {name!r} does not match these rows. If the rows are the same but in another order, name a column that identifies them with id= (--id).",
            "{path} 파일은 다른 풀의 레이블입니다. {name!r} 열이 이 풀의 행과 맞지 않습니다. 같은 행인데 순서만 다르다면 행을 식별하는 열을 id= (--id) 옵션으로 지정하세요.",
        ),
    }
)
