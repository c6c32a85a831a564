"""Errors about a column's name, its cells, and the conditions on it."""

from cutline.text.phrases import Phrasebook

ERRORS = Phrasebook(
    {
        "unknown_column": (
            "There is no column {name!r} in {table:term}.",
            "{table:term}에 {name!r} 열이 없습니다.",
        ),
        "after_colon": (
            "After {column!r} and a colon comes one of these periods: {periods:listing}. For any other, give a "
            "column that numbers them. --by also takes bands, such as q4 or 50,65.",
            "{column!r} 열 이름과 콜론 뒤에는 기간 단위({periods:listing})를 씁니다. 다른 단위는 기간 "
            "번호를 담은 열로 지정하세요. --by에는 q4나 50,65 같은 구간도 쓸 수 있습니다.",
        ),
        "ambiguous_column": (
            "{columns} columns of {table:term} are named {name!r}: columns {places}. Rename or "
            "remove all but one.",
            "{table:term}에 이름이 {name!r}인 열이 {columns}개 있습니다({places}번째 열). 하나만 "
            "남기고 이름을 바꾸거나 지우세요.",
        ),
        "unlike_indexes": (
            "{first} and {other} have different indexes, so their rows may not belong together. "
            "Align them with .reindex(), or pass .to_numpy() to pair by position.",
            "{first}, {other} 두 값의 인덱스가 달라 행이 서로 맞지 않을 수 있습니다. .reindex()로 "
            "맞추거나, 위치대로 짝지으려면 .to_numpy() 결과를 주세요.",
        ),
        "wrong_shape": (
            "{name} has the shape {shape}. Give one value for each row.",
            "{name}의 모양이 {shape}입니다. 행마다 값을 하나씩 주세요.",
        ),
        "wrong_type": (
            "{name} holds values of type {dtype}. Give numbers or text.",
            "{name}에 {dtype} 타입의 값이 있습니다. 숫자나 문자열을 주세요.",
        ),
        "durations": (
            "{name} holds durations. Give them as numbers, as .dt.total_seconds() does, or take "
            "the column out of the table.",
            "{name}에 기간 값이 있습니다. .dt.total_seconds()처럼 숫자로 바꾸거나 표에서 그 열을 빼세요.",
        ),
        "several_labels": (
            "For several labels a row, give a column of labels and one of predictions for each",
            "한 행에 레이블이 여럿이라면 레이블마다 레이블 열과 예측 열을 하나씩 지정하세요",
        ),
        "one_hot": (
            "For these one-hot rows, that is .argmax(axis=1)",
            "이런 원-핫 행은 .argmax(axis=1) 호출로 한 열이 됩니다",
        ),
        "several_columns": (
            "{name} has {columns} columns, but needs one. {fix}.",
            "{name}의 열은 하나여야 하는데 {columns}개입니다. {fix}.",
        ),
        "dates_for_numbers": (
            "{name} holds dates, where numbers are needed.",
            "{name}에는 숫자가 필요한데 날짜가 들어 있습니다.",
        ),
        "not_an_array": (
            "{name} must be a list, array or series with one value for each row, not {type}.",
            "{name}에는 행마다 값이 하나씩 든 리스트, 배열 또는 시리즈가 필요한데 {type} "
            "타입입니다.",
        ),
        "pass_data": (
            "To name a column, also pass data=.",
            "열 이름으로 지정하려면 data= 값도 주세요.",
        ),
        "not_one_value_a_row": (
            "{name} could not be read as one value for each row: {error}",
            "{name}의 값을 행마다 하나씩으로 읽지 못했습니다. 행마다 길이가 다르지 않은지 "
            "확인하세요. 상세: {error}",
        ),
        "holds_containers": (
            "{name} holds lists or other containers. Give one value for each row.",
            "{name}에 리스트 같은 컨테이너가 들어 있습니다. 행마다 값을 하나씩 주세요.",
        ),
        "not_a_condition": (
            "--where {text} is not a condition. Write a column, a comparison and a value, such as "
            "'country == KR', 'amount >= 100' or 'country in KR, JP'.",
            "--where {text}: 조건으로 읽을 수 없습니다. 'country == KR', 'amount >= 100', "
            "'country in KR, JP'처럼 열, 비교 연산자, 값 순으로 쓰세요.",
        ),
        "joined_conditions": (
            "--where {text} joins conditions. Repeat --where for 'and', and write 'country in KR, "
            "JP' for 'or'.",
            "--where {text}: 여러 조건을 이어 쓸 수 없습니다. '그리고'는 --where 옵션을 "
            "되풀이해서, '또는'은 'country in KR, JP'처럼 쓰세요.",
        ),
        "no_values": (
            "--where {text} lists no values. Write 'country in KR, JP'.",
            "--where {text}: 값이 없습니다. 'country in KR, JP'처럼 쓰세요.",
        ),
        "not_comparable": (
            "--where {text} needs a number such as 0.5 or a date such as 2024-01-31 after "
            "{operator}.",
            "--where {text}: {operator} 뒤에는 0.5 같은 숫자나 2024-01-31 같은 날짜가 와야 합니다.",
        ),
        "zoned_condition": (
            "--where {text} has a time zone, but dates are compared as the column's own clock "
            "shows them. Write the time on that clock, with no zone.",
            "--where {text}: 시간대가 붙어 있지만, 날짜는 열에 적힌 시각 그대로 비교합니다. "
            "시간대를 빼고 그 시각으로 쓰세요.",
        ),
        "several_zones": (
            "Column {name!r} has the time zones {zones} in different files. Save them all in the "
            "zone whose days are meant.",
            "{name!r} 열의 시간대가 파일마다 다릅니다({zones}). 날짜의 기준으로 삼을 시간대로 "
            "모두 저장하세요.",
        ),
        "unlike_codebooks": (
            "The files give the codes of {name!r} different value labels: one has {first}, and another {second}. Recode them alike, or read them one at a time.",
            "파일마다 {name!r} 열의 값 레이블이 다릅니다. 한 파일은 {first}, 다른 파일은 {second}입니다. 같은 코드로 맞추거나 파일을 하나씩 읽으세요.",
        ),
        "no_such_label": (
            "{value} is not a code or a value label of {name!r}, which has {labels}.",
            "{name!r} 열에 {value} 코드나 값 레이블이 없습니다. 있는 값: {labels}.",
        ),
        "labelled_as_missing": (
            "{found}, which the file labels {label!r} but does not declare as missing. To count it as missing, add drop_missing=True (--drop-missing). If it is a real value, remove that label.",
            "{found}에는 {label!r} 레이블이 붙어 있지만 결측값으로 선언되어 있지는 않습니다. 결측값으로 처리하려면 drop_missing=True (--drop-missing) 옵션을 쓰세요. 실제 값이라면 그 레이블을 지우세요.",
        ),
        "filter_on_missing": (
            "The file declares {value} as a missing value of {name!r}, so those cells are empty. Write '' in the condition for every missing value.",
            "파일에서 {name!r} 열의 {value} 값을 결측값으로 선언했으므로 그 칸은 비어 있습니다. 조건에서 결측값 전체는 '' 기호로 나타내세요.",
        ),
        "long_decimals": (
            "Column {name!r} has decimals of more than 38 digits, which cannot be read exactly "
            "from a file. Save it as text, or pass an Arrow table as data=.",
            "{name!r} 열에 38자리가 넘는 십진수가 있어 파일에서 정확히 읽을 수 없습니다. 문자열로 "
            "저장하거나 Arrow 테이블을 data= 값으로 주세요.",
        ),
        "bad_cell": (
            "Column {name!r} has {cell} in {place}",
            "{place}에 있는 {name!r} 열의 값({cell})",
        ),
        "not_a_number": (
            "{found}, which is not a number. {fix}",
            "{found}은 숫자가 아닙니다. {fix}",
        ),
        "repeated_header": (
            "{found}: the header is repeated there. Delete that row.",
            "{found}은 머리글이 되풀이된 것입니다. 그 행을 지우세요.",
        ),
        "stands_for_missing": (
            "It stands for a missing value in {rows}. Fill in the values, or pass --drop-missing "
            "to go on without them.",
            "{rows}에서 결측값을 뜻합니다. 값을 채우거나 --drop-missing 옵션으로 그 값 없이 진행하세요.",
        ),
        "one_currency": (
            "Use one currency throughout, or leave only the number in each cell.",
            "통화를 하나로 통일하거나 셀에 숫자만 남기세요.",
        ),
        "one_decimal_mark": (
            "The decimal mark is taken to be {mark!r}. Use one throughout, and see --decimal.",
            "소수점을 {mark!r} 기호로 보고 읽었습니다. 소수점을 하나로 통일하고 --decimal 옵션을 "
            "확인하세요.",
        ),
        "only_the_number": (
            "Leave only the number in the cell, with no unit or remark.",
            "셀에서 단위나 메모를 지우고 숫자만 남기세요.",
        ),
        "check_the_column": (
            "Check that this is the right column, then correct the cell, or delete the row if it "
            "holds units or totals.",
            "열을 맞게 지정했는지 확인한 뒤 셀을 고치세요. 단위나 합계가 든 행이라면 지우세요.",
        ),
        "own_name": (
            "Column {name!r} has its own name in {place}",
            "{place}에 있는 {name!r} 열의 값",
        ),
        "unsure_comma": (
            "{found}, where the comma could mark decimals or thousands. Pass --decimal ',' for "
            "decimals or --decimal '.' for thousands.",
            "{found}에서 쉼표가 소수점인지 천 단위 구분 기호인지 알 수 없습니다. 소수점이면 "
            "--decimal ',' 옵션을, 천 단위면 --decimal '.' 옵션을 주세요.",
        ),
        "unsure_point": (
            "{found}, where the point could mark decimals or thousands. Pass --decimal '.' for "
            "decimals or --decimal ',' for thousands.",
            "{found}에서 마침표가 소수점인지 천 단위 구분 기호인지 알 수 없습니다. 소수점이면 "
            "--decimal '.' 옵션을, 천 단위면 --decimal ',' 옵션을 주세요.",
        ),
        "write_iso_date": ("Write it as 2024-01-31", "2024-01-31처럼 쓰세요"),
        "day_number": (
            "If it is a spreadsheet's day number, format the column as dates and save again",
            "스프레드시트의 날짜 일련번호라면 열의 서식을 날짜로 바꾸어 다시 저장하세요",
        ),
        "not_a_date": ("{found}, which is not a date. {fix}.", "{found}은 날짜가 아닙니다. {fix}."),
        "list_as_one_value": (
            "No row has {value} in column {name!r}. For several values, write 'in' or 'not in' in "
            "--where.",
            "{name!r} 열에 {value} 값을 가진 행이 없습니다. 값이 여럿이면 --where 조건에 'in' "
            "또는 'not in' 연산자를 쓰세요.",
        ),
        "other_case": (
            "No row has {value} in column {name!r}, but some have {cell}. Write that in --where: "
            "letter case matters.",
            "{name!r} 열에 {value} 값은 없고 {cell} 값은 있습니다. 대소문자를 구분하므로 --where "
            "조건에 그대로 쓰세요.",
        ),
        "on_a_device": (
            "{name} is on the device {device}. Pass tensor.cpu().",
            "{name}의 텐서가 {device} 장치에 있습니다. tensor.cpu() 결과를 주세요.",
        ),
        "unequal_columns": (
            "Column {first!r} has {rows:count} rows but {other!r} has {other_rows:count}. Give "
            "columns of the same length.",
            "{first!r} 열은 {rows:count}행인데 {other!r} 열은 {other_rows:count}행입니다. 길이가 "
            "같은 열을 주세요.",
        ),
        "not_a_table": (
            "data must be a path, a data frame, a mapping of names to columns or a DuckDB "
            "relation, not {type}.",
            "data 값은 경로, 데이터프레임, 이름과 열의 매핑, DuckDB 릴레이션 중 하나여야 하는데 "
            "{type} 타입입니다.",
        ),
        "several_values": (
            "Column {name!r} has several values in each row. Give one.",
            "{name!r} 열에 행마다 값이 여러 개 있습니다. 하나씩만 주세요.",
        ),
        "unsure_date_order": (
            "{found}, where day and month cannot be told apart. Pass --date-order dmy, mdy or "
            "ymd, or write dates as 2024-01-31.",
            "{found}에서 일과 월을 구분할 수 없습니다. --date-order 옵션에 dmy, mdy, ymd 중 "
            "하나를 주거나 날짜를 2024-01-31처럼 쓰세요.",
        ),
    }
)
