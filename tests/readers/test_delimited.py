"""The layouts in which people save CSV."""

import bz2
import csv
import gzip
from pathlib import Path

import pytest
from readers.helpers import columns, read, read_all

from cutline.common.errors import InputError
from cutline.data.readers.limits import MOST_COLUMNS, MOST_LINE_BYTES
from cutline.data.roles import Kind

CLEAN = "label,score\nyes,0.9\nno,0.25\nno,0.5\n"
EXPECTED = [["yes", "no", "no"], [0.9, 0.25, 0.5]]
SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": 'label,score\nyes,"0,9"\nno,"0,25"\nno,"0,5"\n',
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "cr cr lf": CLEAN.replace("\n", "\r\r\n"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "title with another line end": "Results\r\n" + CLEAN,
    "sep line and crlf": ("sep=,\n" + CLEAN).replace("\n", "\r\n"),
    "wrapped header cell": CLEAN.replace("\n", "\r\n").replace("label", '"label\n"'),
    "no last line end": CLEAN.strip(),
    "byte-order mark": "\ufeff" + CLEAN,
    "mark and quotes": '\ufeff"label","score"\n"yes","0.9"\n"no","0.25"\n"no","0.5"\n',
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Results, first quarter; final\n\n" + CLEAN,
    "padded title": "Results,\n,\n" + CLEAN,
    "quoted title": '"Q1" results\n' + CLEAN,
    "details": "Exported,Monday\nTarget,label\n\n" + CLEAN,
    "comments": "# model 7\n# seed 0\n" + CLEAN,
    "empty rows": "\n\n" + CLEAN.replace("\nno", "\n\n,\nno") + ",\n\n",
    "line of spaces": CLEAN.replace("\nno", "\n  \nno"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separator in the header": CLEAN.replace("\n", ",\n", 1),
    "trailing separator in the rows": "label,score\nyes,0.9,\nno,0.25,\nno,0.5,\n",
    "spaces": ' label , score\n yes\u00a0, 0.9 \nno, "0.25"\nno\0,0.5\n',
    "pandas index": ",label,score\n0,yes,0.9\n1,no,0.25\n2,no,0.5\n",
    "pandas index saved twice": ",Unnamed: 0,label,score\n0,0,yes,.9\n1,1,no,.25\n2,2,no,.5\n",
    "R write.csv": '"","label","score"\n"1","yes",0.9\n"2","no",0.25\n"3","no",0.5\n',
    "R write.table": '"label" "score"\n"1" "yes" 0.9\n"2" "no" 0.25\n"3" "no" 0.5\n',
    "R with tabs": "label\tscore\n1\tyes\t0.9\n2\tno\t0.25\n3\tno\t0.5\n",
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
}
REFUSED = {
    "empty": ("", "is empty"),
    "only spaces": (" \n\n", "is empty"),
    "header only": ("label,score\n", "no rows"),
    "header and blank rows": ("label,score\n,\n,\n", "no rows"),
    "no header": ("1,0.9\n0,0.2\n", "--no-header"),
    "long row": (CLEAN + "no,0,3\n", "line 5 of .* has 3 cells"),
    "short row": (CLEAN + "no", "line 5 of .* has 1 cell.*cut short"),
    "every row long": ("label,score\n1,0,9\n0,0,25\n", "line 2 of .* has 3 cells"),
    "open quote": (CLEAN + 'no,"0.3\nyes,0.1\n', "quotation mark in line 5"),
    "two columns with one name": ("label,score,score\nyes,1,2\n", "columns 2 and 3"),
    "missing column": ("label,scores\nyes,1\n", "Did you mean 'scores'.*'label' and 'scores'"),
    "totals": ("id,label,score\n1,1,0.5\n2,0,0.25\nTotal,1,0.75\n", "totals in line 4"),
    "Korean totals": ("id,label,score\n1,1,0.5\n2,0,0.25\n합계,1,0.75\n", "totals in line 4"),
    "units": (CLEAN.replace("\n", "\n,%\n", 1), "units.*line 2"),
    "repeated header": (CLEAN + CLEAN, "line 5 .*header is repeated"),
    "cp949": ("label,score,지역\nyes,1,서울\n".encode("cp949"), "--encoding.*cp949.*cp1252"),
    "late cp1252": (CLEAN.encode() + b"no,1\n" * 5000 + b"n\xe9,1\n", "--encoding"),
    "utf-16": (CLEAN.encode("utf-16"), "--encoding.*utf-16"),
    "utf-16 with no mark": (CLEAN.encode("utf-16-le"), "--encoding.*utf-16"),
    "cut gzip": (gzip.compress(CLEAN.encode() * 9)[:-12], "cut short"),
    "long line": (CLEAN + "x" * MOST_LINE_BYTES + ",1\n", "line 5 .*limit"),
    "many columns": ("label,score" + ",x" * MOST_COLUMNS + "\n", "limit is 20,000"),
}


@pytest.mark.parametrize("layout", SAME)
def test_a_layout_gives_the_same_rows_with_or_without_named_columns(write, layout):
    path = write(SAME[layout])
    assert read(path) == EXPECTED
    assert read_all(path) == dict(zip(("label", "score"), EXPECTED, strict=True))


@pytest.mark.parametrize("fault", REFUSED)
def test_a_fault_is_named(write, fault):
    content, words = REFUSED[fault]
    with pytest.raises(InputError, match=words):
        read(write(content))


@pytest.mark.parametrize("fault", ["totals", "units", "repeated header", "no header"])
def test_a_row_that_is_not_data_does_not_turn_numbers_into_categories(write, fault):
    content, words = REFUSED[fault]
    with pytest.raises(InputError, match=words):
        read_all(write(content))


def test_a_repeated_header_is_not_a_class(write):
    with pytest.raises(InputError, match=r"line 3 .*header is repeated"):
        read_all(write("label,guess\na,b\n" * 2))


def test_a_totals_row_can_be_filtered_out_and_a_recurring_total_is_a_group(write):
    assert read(write(REFUSED["totals"][0]), where="id != Total") == [[1, 0], [0.5, 0.25]]
    assert read(write("kind,label,score\nTotal,1,1\npart,0,2\nTotal,1,3\n"))[1] == [1, 2, 3]


@pytest.mark.parametrize("encoding", ["cp949", "utf-16", "utf-8-sig"])
def test_a_named_encoding_is_used(write, encoding):
    path = write("label,score\r\n이탈,0.5\r\n".encode(encoding))
    assert read(path, encoding=encoding) == [["이탈"], [0.5]]
    assert columns(path, encoding=encoding)[0].locate(0) == f"line 2 of {path}"


def test_names_match_in_any_case_and_unicode_form_but_an_exact_name_goes_first(write):
    path = write("Cafe\u0301 ,Score,SCORE\na,1,2\n")
    found = columns(path, [("CAF\u00c9", Kind.CATEGORY), ("SCORE", Kind.NUMBER)])
    assert [(each.name, len(each)) for each in found] == [("Caf\u00e9", 1), ("SCORE", 1)]
    assert found[1].values[0] == 2
    with pytest.raises(InputError, match="2 columns"):
        read(path, [("score", Kind.NUMBER)])


def test_a_class_named_by_mistake_does_not_make_its_row_the_header(write):
    with pytest.raises(InputError, match=r"no column 'yes'.*'label' and 'score'"):
        read(write(CLEAN), [("yes", Kind.CATEGORY)])


def test_a_gap_in_the_rows_does_not_hide_those_above_it(write):
    path = write("name,size\na,1\nb,2\n\nc,big\nd,4\ne,5\n")
    assert read_all(path)["name"] == list("abcde")


def test_one_column_may_hold_spaces_and_semicolons(write):
    assert read_all(write("full name\nAda King\n\nA; B\n")) == {"full name": ["Ada King", "A; B"]}


def test_a_row_is_located_past_titles_gaps_and_line_breaks_in_cells(write):
    path = write('Title\n\nlabel,score\n"a\nb",1\n\n,\nc,2\nd,\n')
    _, score = columns(path, where="label != c")
    assert [score.locate(index) for index in (0, 1)] == [f"line {n} of {path}" for n in (4, 9)]


def test_a_row_with_other_values_is_missing_and_not_blank(write):
    assert read(write("id,label,score\n1,a,1\n2,,\n,,\n")) == [["a", None], [1, None]]


def test_names_and_values_are_never_run(write):
    text = "x'); DROP TABLE t; --"
    path = write(f'"a""b",{text}\n{text},1\nother,2\n')
    assert read(path, [('a"b', Kind.CATEGORY), (text, Kind.NUMBER)], where=f'a"b == {text}') == [
        [text],
        [1],
    ]


def test_the_shared_tables_read_as_the_csv_module_reads_them():
    paths = sorted((Path(__file__).parents[3] / "shared" / "data").glob("*.csv"))
    if not paths:
        pytest.skip("../shared/data is not here")
    for path in paths:
        with path.open(newline="") as file:
            rows = list(csv.DictReader(file))
        for name, values in read_all(path).items():
            for value, row in zip(values, rows, strict=True):
                cell = row[name].strip()
                if value is None:
                    assert cell in ("", "NA")
                else:
                    assert value == (cell if isinstance(value, str) else float(cell))
