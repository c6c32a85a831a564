"""Errors about finding and opening a file, and about how its table is laid out."""

from cutline.text.phrases import Phrasebook

ERRORS = Phrasebook(
    {
        "wrong_encoding": (
            "{name:term} is not {encoding} text. {fix}",
            "{name:term}의 인코딩이 {encoding} 형식이 아닙니다. {fix}",
        ),
        "seems_cp949": (
            "It looks like CP949, which Korean Excel saves: read that way, it has {word}. Add "
            '--encoding cp949 (in Python, encoding="cp949"), or in Excel choose Save As and '
            '"CSV UTF-8". If that word is garbled, name another encoding, such as cp1252 for '
            "Western Excel.",
            "한국어 엑셀이 저장하는 CP949 형식으로 보입니다. 그렇게 읽으면 {word} 같은 글자가 "
            '나옵니다. --encoding cp949 옵션(파이썬에서는 encoding="cp949")을 더하거나, 엑셀의 '
            '[다른 이름으로 저장]에서 "CSV UTF-8" 형식으로 다시 저장하세요. 이 글자가 깨져 '
            "보인다면 cp1252(서유럽어 엑셀) 등 다른 인코딩을 지정하세요.",
        ),
        "seems_utf16": (
            'It looks like UTF-16, which Excel saves as "Unicode Text". Add --encoding utf-16 '
            '(in Python, encoding="utf-16").',
            '엑셀이 "유니코드 텍스트"로 저장하는 UTF-16 형식으로 보입니다. --encoding utf-16 '
            '옵션(파이썬에서는 encoding="utf-16")을 더하세요.',
        ),
        "seems_utf8": (
            "It looks like UTF-8, which is the default. Leave out encoding= (--encoding).",
            "기본값인 UTF-8 형식으로 보입니다. encoding= (--encoding) 옵션을 빼세요.",
        ),
        "name_the_encoding": (
            "Name its encoding with --encoding (in Python, encoding=): usually cp949 for Korean "
            "Excel, cp1252 for Western Excel, or utf-16. If it was joined from several files, "
            "save them all as UTF-8.",
            "--encoding 옵션(파이썬에서는 encoding=)으로 인코딩을 지정하세요. 한국어 엑셀은 대개 "
            "cp949, 서유럽어 엑셀은 cp1252이고, utf-16일 수도 있습니다. 여러 파일을 이어 붙인 "
            "것이라면 모두 UTF-8로 저장하세요.",
        ),
        "web_address": (
            "{source} is a web address. Download the file and give its path.",
            "웹 주소는 읽을 수 없습니다: {source}. 파일을 내려받은 뒤 그 경로를 지정하세요.",
        ),
        "not_a_path": (
            "{source!r} is not a path. Give a file, a folder or a pattern.",
            "경로가 아닙니다: {source!r}. 파일, 폴더 또는 패턴을 지정하세요.",
        ),
        "empty_folder": (
            "The folder {source} holds no CSV, Parquet, JSON Lines, xlsx, SPSS, Stata or SAS files.",
            "{source} 폴더에 CSV, Parquet, JSON Lines, xlsx, SPSS, Stata, SAS 파일이 없습니다.",
        ),
        "no_file": (
            "There is no file {source}. Check the name and the folder.",
            "{source} 파일이 없습니다. 이름과 폴더를 확인하세요.",
        ),
        "nothing_piped": (
            "Nothing is piped to standard input. Give the name of a file.",
            "표준 입력으로 들어오는 것이 없습니다. 파일 이름을 지정하세요.",
        ),
        "empty_file": (
            "{name:term} is empty. Check the export that made it.",
            "{name:term}에 내용이 없습니다. 파일을 내보낸 과정을 확인하세요.",
        ),
        "damaged": (
            "{name:term} is cut short or damaged ({cause}). Copy or export it again.",
            "{name:term}의 내용이 중간에 잘렸거나 손상되었습니다. 다시 복사하거나 내보내세요. "
            "상세: {cause}",
        ),
        "not_whole_parquet": ("it is not a whole Parquet file", "온전한 Parquet 파일이 아닙니다."),
        "line_of": ("line {number:count} of {name:term}", "{name:term}의 {number:count}번째 줄"),
        "row_of": ("row {number:count} of {name:term}", "{name:term}의 {number:count}번째 행"),
        "record_of": (
            "record {number:count} of {name:term}",
            "{name:term}의 {number:count}번째 레코드",
        ),
        "other_ending": (
            "is not named as a CSV, Parquet, JSON Lines, xlsx, SPSS, Stata or SAS file",
            "이름이 CSV, Parquet, JSON Lines, xlsx, SPSS, Stata, SAS 파일 같지 않습니다",
        ),
        "underscored": (
            "starts with _, which marks a file that is not data",
            "이름이 데이터가 아닌 파일을 뜻하는 밑줄(_)로 시작합니다",
        ),
        "unsure_part": (
            "{file} may be part of the table, but it {why}. Rename or move it, or give a pattern "
            "that matches only the table's parts.",
            "{file} 파일은 표의 일부일 수 있지만 {why}. 이름을 바꾸거나 옮기세요. 또는 표의 "
            "파일만 고르는 패턴을 지정하세요.",
        ),
        "link_loop": (
            "{folder} is a link to a folder that holds it. Remove the link.",
            "{folder} 링크가 자신을 담은 폴더를 가리킵니다. 링크를 지우세요.",
        ),
        "broken_link": (
            "{link} is a link to nothing. Restore its target, or remove it.",
            "{link} 링크가 가리키는 파일이 없습니다. 그 파일을 되살리거나 링크를 지우세요.",
        ),
        "same_file_twice": (
            "{first} and {second} are one file, whose rows would count twice. Remove the link, or "
            "give a pattern that matches only one of them.",
            "{first}, {second} 두 경로가 같은 파일이어서 행이 두 번 세어집니다. 링크를 지우거나 "
            "하나만 고르는 패턴을 지정하세요.",
        ),
        "delta_table": (
            "{folder} is a Delta table, whose files also hold deleted and replaced rows. Read it "
            "with DeltaTable(path).to_pyarrow_table() or DuckDB's delta_scan and pass that as "
            "data=, or export it to plain Parquet.",
            "{folder} 폴더는 Delta 테이블이어서 삭제되거나 바뀐 행도 파일에 남아 있습니다. "
            "DeltaTable(path).to_pyarrow_table() 또는 DuckDB의 delta_scan 호출로 읽어 data= "
            "값으로 주거나, 일반 Parquet 파일로 내보내세요.",
        ),
        "iceberg_table": (
            "{folder} is an Iceberg table, whose files also hold deleted and replaced rows. Read "
            "it with table.scan().to_arrow() or iceberg_scan and pass that as data=, or export it "
            "to plain Parquet.",
            "{folder} 폴더는 Iceberg 테이블이어서 삭제되거나 바뀐 행도 파일에 남아 있습니다. "
            "table.scan().to_arrow() 또는 iceberg_scan 호출로 읽어 data= 값으로 주거나, 일반 "
            "Parquet 파일로 내보내세요.",
        ),
        "hudi_table": (
            "{folder} is a Hudi table, whose files also hold deleted and replaced rows. Read it "
            "with spark.read.format('hudi').load(path) and pass that as data=, or export it to "
            "plain Parquet.",
            "{folder} 폴더는 Hudi 테이블이어서 삭제되거나 바뀐 행도 파일에 남아 있습니다. "
            "spark.read.format('hudi').load(path) 호출로 읽어 data= 값으로 주거나, 일반 Parquet "
            "파일로 내보내세요.",
        ),
        "out_of_memory": (
            "There was not enough memory or temporary disk space to read {name:term}. Raise "
            "--memory, or point TMPDIR at a larger disk.",
            "{name:term}의 내용을 읽기에 메모리나 임시 디스크 공간이 부족합니다. --memory 값을 "
            "늘리거나 TMPDIR 환경 변수를 더 큰 디스크로 지정하세요.",
        ),
        "query_failed": (
            "Could not work through {name:term}: {cause}",
            "{name:term}의 내용을 처리하지 못했습니다. 데이터가 온전한지, 열의 타입이 맞는지 "
            "확인하세요. 상세: {cause}",
        ),
        "unreadable": (
            "Could not read {name:term}: {error:system_cause}.",
            "{name:term}의 내용을 읽지 못했습니다: {error:system_cause}.",
        ),
        "no_sheets": (
            "{name:term} is not a workbook, so it has no sheets. Leave out --sheet.",
            "{name:term}의 내용은 통합 문서가 아니어서 시트가 없습니다. --sheet 옵션을 빼세요.",
        ),
        "parquet_file": ("the Parquet file {name:term}", "Parquet 파일({name:term})"),
        "json_file": ("the JSON file {name:term}", "JSON 파일({name:term})"),
        "unlike_parts": (
            "{first} and {other} do not have the same columns: only one has {columns}. Give a "
            "pattern that matches only the parts of one table.",
            "{first}, {other} 두 파일의 열이 다릅니다. 한쪽에만 있는 열: {columns}. 한 표의 "
            "파일만 고르는 패턴을 지정하세요.",
        ),
        "columns_share_name": (
            "Two columns of {name:term} have one name. Rename one of them.",
            "{name:term}에 이름이 같은 열이 둘 있습니다. 하나의 이름을 바꾸세요.",
        ),
        "data_row_of": (
            "data row {number:count} of {names}",
            "{names}의 {number:count}번째 데이터 행",
        ),
        "open_quote": (
            "A quotation mark in {place} is not closed at the end of its cell. Write a mark "
            'inside a cell as "", and check that the file is whole.',
            '{place}에 셀 끝에서 닫히지 않은 따옴표가 있습니다. 셀 안의 따옴표는 ""처럼 두 번 '
            "쓰고, 파일이 잘리지 않았는지 확인하세요.",
        ),
        "quote_swallows_rows": (
            "A quotation mark in {place} opens a cell that runs on to line {last:count}, though "
            "each of those lines is a whole row. Remove the mark, or export the table again as "
            'Parquet or with quoting, so that a mark in a cell is "".',
            "{place}의 따옴표로 시작한 셀이 {last:count}번째 줄까지 이어지는데, 그 줄들은 각각 "
            "온전한 행입니다. 따옴표를 지우거나 표를 다시 내보내세요. Parquet 형식을 쓰거나, 셀 "
            '안의 따옴표가 ""처럼 두 번 적히게 하면 됩니다.',
        ),
        "quote_the_cells": (
            "Put quotes around cells that contain {separator!r}.",
            "{separator!r} 문자가 든 셀은 따옴표로 감싸세요.",
        ),
        "complete_the_line": (
            "Complete or delete that line, and check that the file is not cut short.",
            "그 줄을 채우거나 지우고, 파일이 잘리지 않았는지 확인하세요.",
        ),
        "ragged_row": (
            "The table has {columns}, but {place} has {cells}: {line}. {fix}",
            "표에는 {columns}가 있는데 {place}에는 {cells}가 있습니다: {line}. {fix}",
        ),
        "not_a_workbook": (
            "{name:term} could not be opened as a workbook ({error}). Save it again without a "
            "password, or unpack it first if it is a zip archive.",
            "{name:term}의 내용을 통합 문서로 열지 못했습니다. 암호 없이 다시 저장하세요. ZIP "
            "압축 파일이라면 먼저 압축을 푸세요. 상세: {error}",
        ),
        "sheet_row_of": (
            "row {number:count} of sheet {sheet!r} in {name:term}",
            "{name:term}의 {sheet!r} 시트 {number:count}번째 행",
        ),
        "no_objects": (
            "{name:term} is empty: it has no objects with named values.",
            "{name:term}에 내용이 없습니다. 이름 붙은 값을 가진 객체가 하나도 없습니다.",
        ),
        "too_many_keys": (
            "{name:term} has more than {most:count} different keys. Give one object for each row.",
            "{name:term}에 서로 다른 키가 {most:count}개보다 많습니다. 행마다 객체를 하나씩 "
            "쓰세요.",
        ),
        "broken_object": (
            "There is no whole JSON object in {place}: {line}. Each line must hold one object, "
            "with no comment and no comma after it.",
            "{place}에 온전한 JSON 객체가 없습니다: {line}. 줄마다 객체가 하나씩 있어야 하고, "
            "뒤에 주석이나 쉼표가 없어야 합니다.",
        ),
        "package_file": ("the {package} file {name:term}", "{package} 파일({name:term})"),
        "misnamed": (
            "{name:term} is named as a data file of {package}, but does not start like one. If it is another kind of table, give it that ending, such as .csv. Otherwise save it again from {package}.",
            "{name:term}의 확장자는 {package} 데이터 파일이지만 내용은 그 형식이 아닙니다. 다른 형식의 표라면 .csv 같은 알맞은 확장자로 바꾸고, 아니라면 {package}에서 다시 저장하세요.",
        ),
        "r_data": (
            '{name:term} is in R\'s own format, which Cutline does not read. In R, load it and save the table with write.csv(x, "x.csv", row.names = FALSE, na = "") or haven::write_sav(x, "x.sav").',
            '{name:term}의 내용은 R 전용 형식이어서 읽을 수 없습니다. R에서 불러온 뒤 write.csv(x, "x.csv", row.names = FALSE, na = "") 또는 haven::write_sav(x, "x.sav") 명령으로 저장하세요.',
        ),
        "sas_catalogue": (
            "{name:term} is a SAS catalogue, which holds value labels and no rows. Give the .sas7bdat file. A catalogue beside it with the same name, or named formats.sas7bcat, is read too.",
            "{name:term}의 내용은 값 레이블만 있고 행은 없는 SAS 카탈로그입니다. .sas7bdat 파일을 주세요. 같은 폴더에 이름이 같은 카탈로그나 formats.sas7bcat 파일이 있으면 함께 읽습니다.",
        ),
        "sas_cport": (
            "{name:term} was written by PROC CPORT, and only SAS can read it. Open it with PROC CIMPORT, and give the .sas7bdat file.",
            "{name:term}의 내용은 PROC CPORT 형식이어서 SAS에서만 읽을 수 있습니다. PROC CIMPORT 명령으로 푼 뒤 .sas7bdat 파일을 주세요.",
        ),
        "encrypted_sav": (
            "{name:term} is encrypted. In SPSS, save a copy with no password.",
            "{name:term}의 내용이 암호화되어 있습니다. SPSS에서 암호 없이 사본을 저장하세요.",
        ),
        "several_members": (
            "{name:term} is a transport file of several data sets. In SAS, export only the one to read.",
            "{name:term}의 내용은 데이터 세트가 여러 개인 전송 파일입니다. SAS에서 읽을 것 하나만 내보내세요.",
        ),
        "no_proper_end": (
            "it does not end as this format must",
            "파일의 끝이 형식에 맞지 않습니다",
        ),
        "bad_catalogue": (
            "The value labels in {name} cannot be read ({cause}). Name their encoding with --encoding, or move that file away to use the codes alone.",
            "{name} 파일의 값 레이블을 읽을 수 없습니다({cause}). --encoding 옵션으로 인코딩을 지정하거나, 코드만 쓰려면 그 파일을 다른 곳으로 옮기세요.",
        ),
        "portable_encoding": (
            "{name:term} is an SPSS portable file, which has its own table of letters. Leave out encoding= (--encoding), and for other letters save it as .sav.",
            "{name:term}의 내용은 자체 문자표를 쓰는 SPSS 포터블 형식입니다. encoding= (--encoding) 옵션을 빼세요. 한글이 있다면 .sav 파일로 저장하세요.",
        ),
        "package_encoding": (
            "The text in {name:term} is not in the encoding that was expected. {fix}",
            "{name:term}의 글자가 예상한 인코딩과 다릅니다. {fix}",
        ),
        "package_text_seems": (
            'Read as {encoding}, it has {word}. Give --encoding {encoding} (in Python, encoding="{encoding}"). If that word is garbled, name another encoding, such as cp1252.',
            '{encoding} 인코딩으로 읽으면 {word} 같은 글자가 나옵니다. --encoding {encoding} 옵션(파이썬에서는 encoding="{encoding}")을 주세요. 그 글자가 깨져 보이면 cp1252 같은 다른 인코딩을 지정하세요.',
        ),
        "name_package_encoding": (
            "Name it with --encoding (in Python, encoding=): usually cp949 for Korean, cp1252 for Western languages, or utf-8.",
            "--encoding 옵션(파이썬에서는 encoding=)으로 지정하세요. 한국어는 대개 cp949, 서유럽어는 cp1252, 그 밖에는 utf-8입니다.",
        ),
        "arff": (
            "{name:term} is a Weka ARFF file, which Cutline does not read. Save it as CSV in "
            "Weka, or load it with scipy.io.arff and pass a data frame.",
            "{name:term}의 내용은 Weka ARFF 형식이어서 읽을 수 없습니다. Weka에서 CSV 파일로 "
            "저장하거나, scipy.io.arff 모듈로 읽어 데이터프레임으로 주세요.",
        ),
        "row_of_units": (
            "There is a row of units or a second header in {place}: it has {cell}.",
            "{place}에 단위 행이나 둘째 머리글이 있습니다({cell}).",
        ),
        "row_of_totals": (
            "There is a row of totals in {place}: it has {cell}.",
            "{place}에 합계 행이 있습니다({cell}).",
        ),
        "delete_row": ("Delete that row.", "그 행을 지우세요."),
        "delete_or_filter_row": (
            "Delete that row, or pass --where {condition}.",
            "그 행을 지우거나 --where {condition} 조건을 주세요.",
        ),
        "too_many_columns": (
            "{name:term} has {columns:count} columns, and the limit is {most:count}. Give one row "
            "for each case and one column for each variable.",
            "{name:term}의 열이 {columns:count}개로, 한도인 {most:count}개를 넘습니다. 사례마다 "
            "한 행, 변수마다 한 열이 되게 하세요.",
        ),
        "no_header": (
            "{name:term} seems to have no header: its first row ({line}) is like the others. Pass "
            "--no-header (header=False) to name the columns 1, 2 and so on, or add a first line "
            "that names them. If those are the names, pass --header (header=True).",
            "{name:term}에 머리글이 없는 것 같습니다. 첫 행({line})이 다른 행과 비슷합니다. "
            "--no-header (header=False) 옵션으로 열 이름을 1, 2, ... 순으로 붙이거나, 첫 줄에 열 "
            "이름을 넣으세요. 첫 행이 열 이름이 맞다면 --header (header=True) 옵션을 주세요.",
        ),
        "several_sheets": (
            "The table could be in more than one sheet of {name:term}: {sheets}. Choose one with "
            "--sheet.",
            "{name:term}에서 표가 있을 만한 시트가 여럿입니다: {sheets}. --sheet 옵션으로 하나를 "
            "고르세요.",
        ),
        "line_too_long": (
            "The row in {place} is longer than the limit of {most:count} bytes. Check that the "
            "file is a table and that its quotation marks are closed.",
            "{place}에 있는 행이 한도인 {most:count}바이트보다 깁니다. 파일이 표가 맞는지, "
            "따옴표가 모두 닫혔는지 확인하세요.",
        ),
        "too_many_levels": (
            "Column {name!r} has more than {most:count} different values, too many for labels or "
            "groups. Check that it is not a column of scores or identifiers.",
            "{name!r} 열에 서로 다른 값이 {most:count}개보다 많아 레이블이나 집단으로 쓸 수 "
            "없습니다. 점수나 식별자 열이 아닌지 확인하세요.",
        ),
        "header_has_no_effect": (
            "header= (--header, --no-header) is for text files and workbooks, and has no effect "
            "on {name:term}. Leave it out.",
            "header= (--header, --no-header) 옵션은 텍스트 파일과 통합 문서에 쓰는 것이어서 "
            "{name:term}에는 효과가 없습니다. 이 옵션을 빼세요.",
        ),
        "no_named_columns": (
            "There are no named columns in {name:term}.",
            "{name:term}에 이름이 있는 열이 없습니다.",
        ),
        "weighted_file": (
            "SPSS weights the cases of {name} by the column {column!r}. Name it with counts= (--counts) if each row stands for that many cases, as SPSS takes it, or with weights= (--weights) if they are sampling weights. To ignore it, save the file after WEIGHT OFF.",
            "{name} 파일은 SPSS에서 {column!r} 열로 가중 케이스가 설정되어 있습니다. SPSS처럼 한 행이 그만큼의 케이스를 뜻한다면 counts= (--counts) 옵션으로, 표본 가중치라면 weights= (--weights) 옵션으로 그 열을 지정하세요. 무시하려면 WEIGHT OFF 명령을 실행한 뒤 파일을 저장하세요.",
        ),
        "only_a_header": (
            "There are column names but no rows in {name:term}.",
            "{name:term}에 열 이름만 있고 행이 없습니다.",
        ),
        "no_row_meets": (
            "No row of {name:term} meets {conditions}. Check the values in --where: their letter "
            "case matters.",
            "{name:term}에 {conditions} 조건을 만족하는 행이 없습니다. --where 조건의 값을 "
            "확인하세요. 대소문자를 구분합니다.",
        ),
    }
)
