"""read_table gives the table that was written, or a message that names the cause."""

import csv
import io
import subprocess
import sys
import zipfile
from datetime import date, datetime, timedelta

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from lsq_helpers.tables import read_table

NAN = np.nan
CLEAN = """\
day,city,price,count
2024-01-15,Lyon,1234.5,12
2024-02-03,Oslo,-0.25,3
2024-12-25,Rome,,40
"""
EXPECTED = pd.DataFrame(
    {
        "day": np.array(["2024-01-15", "2024-02-03", "2024-12-25"], dtype="datetime64[us]"),
        "city": ["Lyon", "Oslo", "Rome"],
        "price": [1234.5, -0.25, NAN],
        "count": [12, 3, 40],
    }
)
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
LONG = 3000  # Rows enough to pass every sample that the reader takes.


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table.csv"

    def read(content, saved_as="utf-8", **keywords):
        path.write_bytes(content.encode(saved_as) if isinstance(content, str) else content)
        return read_table(path, **keywords)

    return read


def lines(rows, delimiter=","):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue()


def column(cells, delimiter=";"):
    """A file whose column x holds these cells, from row 2."""
    return lines([("n", "x"), *enumerate(cells)], delimiter)


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


MESSY = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "full-width commas": CLEAN.replace(",", "，"),
    "decimal commas": SEMICOLONS,
    "thousands points": SEMICOLONS.replace("1234", "1.234"),
    "thousands spaces": SEMICOLONS.replace("1234", "1\xa0234"),
    "thousands commas": CLEAN.replace("1234.5", '"1,234.5"'),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.rstrip(),
    "spaces": CLEAN.replace(",", " , "),
    "title": "Prices, by city\n\n" + CLEAN,
    "padded title": "Prices;;;\n;;;\n" + SEMICOLONS,
    "export details": "Exported,2024-12-31,,\nRows,3,,\n" + CLEAN,
    "comments": "# one, two, three, four\n" + CLEAN,
    "group names": "where,,what,\n" + CLEAN,
    "sep line": "sep=;\n" + SEMICOLONS,
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n  \n,,,\n"),
    "footnotes": CLEAN + "\nSource: a survey\nAll prices in euros,,,\n",
    "a padded footnote with a comma": CLEAN + '"Source: a survey, by post",,,\n',
    "trailing delimiter": CLEAN.replace("\n", ",\n"),
    "trailing delimiter in header": CLEAN.replace("\n", ",\n", 1),
    "trailing delimiter in rows": CLEAN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "empty first column": "," + CLEAN.replace("\n", "\n,") + ",,,\n",
}


@pytest.mark.parametrize("name", MESSY)
def test_a_messy_file_gives_the_clean_table(read, name):
    assert_frame_equal(read(MESSY[name]), EXPECTED)


@pytest.mark.parametrize("late", [0, 20_000])
@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        *[(e, w) for e in ["utf-8", "utf-8-sig", "utf-16"] for w in ["£", "上海", "Größe ✅"]],
        *[("gbk", word) for word in ["价格", "北京", "面积（平方米）", "男", "温度℃"]],
        *[
            ("cp1252", word)
            for word in ["Zürich", "Größe", "café", "m²", "€", "São Paulo", "T (°C)"]
        ],
    ],
)
def test_encodings(read, encoding, word, late):
    table = read("name,x\n" + "plain,1\n" * late + f"{word},2\n", encoding)
    assert list(table) == ["name", "x"]
    assert table.iloc[-1].tolist() == [word, 2]


def test_another_encoding_can_be_named(read):
    assert list(read("цена,x\n1,2\n", "cp1251", encoding="cp1251")) == ["цена", "x"]


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (" <b> ,$ per m²,it's,价格", ["<b>", "$ per m²", "it's", "价格"]),
        ('NA,"a,b","two\nlines",2024', ["NA", "a,b", "two\nlines", "2024"]),
        (",a,,a", ["column 1", "a", "column 3", "a (column 4)"]),
    ],
)
def test_names_stay_text(read, header, names):
    assert list(read(header + "\n1,2,3,4\n5,6,7,8\n")) == names


def test_a_first_row_of_values_needs_a_decision(read):
    years = "country,2019,2020\nPeru,1.5,2.5\n"
    with pytest.raises(ValueError, match=r"Row 1 .*'2019'.*header=0.*header=1"):
        read(years)
    assert list(read(years, header=1)) == ["country", "2019", "2020"]
    assert read("1,2\n3,4\n", header=0).to_dict("list") == {"column 1": [1, 3], "column 2": [2, 4]}


@pytest.mark.parametrize("title", ["", "Rods, by length\n"])
@pytest.mark.parametrize("delimiter", ";\t")
def test_commas_in_both_names_and_numbers(read, title, delimiter):
    table = read(title + "Length, m;Mass, kg\n1,5;2,5\n3,5;4,5\n".replace(";", delimiter))
    assert table.to_dict("list") == {"Length, m": [1.5, 3.5], "Mass, kg": [2.5, 4.5]}


def test_a_single_column(read):
    assert read("A title\n\nx\n1\n2\n").to_dict("list") == {"x": [1, 2]}
    np.testing.assert_array_equal(read("x\n1.234\n\nNA\n2.500\n")["x"], [1.234, NAN, 2.5])
    assert read("city\nNew York\nSan Jose\n")["city"].tolist() == ["New York", "San Jose"]
    assert read("评论\n好，很好\n差，很差\n")["评论"].tolist() == ["好，很好", "差，很差"]
    assert read("mass\n12 kg\n7 kg\n")["mass"].tolist() == [12, 7]
    assert read("x\n1,5\n2,5\n", delimiter=";")["x"].tolist() == [1.5, 2.5]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1,234", "2.5", "1,000.5"], [1234, 2.5, 1000.5]),
        (["1.234", "0.500"], [1.234, 0.5]),
        (["1.234", "1.234.567"], [1234, 1234567]),
        (["1'234.5", "1 000"], [1234.5, 1000]),
        (["−1,5", "１２", "(3)", "1,5E-3"], [-1.5, 12, -3, 0.0015]),
        (["12.5%", "50 %"], [0.125, 0.5]),
        (["$1,200.50", "-$3", "$-4", "($5)"], [1200.5, -3, -4, -5]),
        (["3,5 €", "4 €"], [3.5, 4]),
        (["12 kg", "7.5kg"], [12, 7.5]),
        (["1", "NA", "n/a", " ? ", "-", "#DIV/0!", "None", ""], [1] + [NAN] * 7),
        (["7"] * LONG + ["1.234,5", "1,5"], [7] * LONG + [1234.5, 1.5]),
        (["01", "02", "12"], [1, 2, 12]),
    ],
)
def test_numbers(read, cells, numbers):
    np.testing.assert_array_equal(read(column(cells))["x"], numbers)


@pytest.mark.parametrize(
    ("cell", "delimiter", "before"),
    [("1.234", ";", 0), ("1.234", ";", LONG), ("1,234", ";", LONG), ("1,234", ",", 0)],
)
def test_thousands_or_decimals_is_asked(read, cell, delimiter, before):
    content = column(["7"] * before + [cell], delimiter)
    with pytest.raises(ValueError, match=f"'x' has '{cell}' in row {before + 2}.*decimal="):
        read(content)
    assert read(content, decimal=cell[1])["x"].iloc[-1] == 1.234
    assert read(content, decimal=".,".replace(cell[1], ""))["x"].iloc[-1] == 1234


def test_one_column_settles_another(read):
    assert read("a;b\n1.234;2,5\n")["a"][0] == 1234
    assert read('a,b\n"1,234",2.5\n')["a"][0] == 1234
    assert read('a,b\n1.234,"2,5"\n')["a"][0] == 1234
    assert read("a;b\n1.5;2,5\n").iloc[0].tolist() == [1.5, 2.5]
    assert read("a,b\n01/02/2024,25/02/2024\n")["a"][0] == datetime(2024, 2, 1)


@pytest.mark.parametrize("before", [2, LONG])
@pytest.mark.parametrize("word", ["oops", "<0.5", "1,5", "5%", "3 kg", "10²", "inf", "True"])
def test_a_stray_word_is_named_with_its_row(read, word, before):
    content = "A title\n\n" + column(["2.5"] * before + [word, "3.5"])
    with pytest.raises(ValueError, match=f"'x' has '{word}' in row {before + 4},"):
        read(content)
    assert read(content, missing=word)["x"].isna().sum() == 1
    assert read(content, text="x")["x"][before] == word


def test_a_stray_word_past_the_first_block_that_pandas_parses(read):
    with pytest.raises(ValueError, match="'oops' in row 300002,"):
        read("n,x\n" + "1,2.5\n" * 300_000 + "1,oops\n")


@pytest.mark.parametrize("top", ['"x\n(m)",y\n', '\ufeff"x\n(m)",y\n', 'Title\n"x\n(m)",y\n'])
def test_a_file_large_enough_for_pandas_to_split(read, top):
    row = f"1.5,{'y' * 100}\n"
    table = read(top + row * 60_000 + '2.5,"a\nb"\n\n' + row)
    assert list(table) == ["x\n(m)", "y"]
    assert table["x\n(m)"].tolist() == [1.5] * 60_000 + [2.5, 1.5]


@pytest.mark.parametrize(
    ("delimiter", "end", "encoding"),
    [(",", "\n", "utf-8"), (";", "\r\n", "utf-8"), (" ", "\n", "utf-8"), (",", "\r\n", "utf-16")],
)
@pytest.mark.parametrize("count", [300, 60_000], ids=["whole", "split by pandas"])
def test_blank_lines_at_the_end_take_no_row_with_them(read, delimiter, end, encoding, count):
    rows = ["x,y", *[f"1,{'y' * 100}"] * count, "2,last", "", "", ""]
    table = read(end.join(rows).replace(",", delimiter), encoding)
    assert table["x"].tolist() == [1] * count + [2]


def test_a_number_can_stand_for_missing(read):
    table = read(column(["1.5", "-99.990"]), missing=[-99.99])
    np.testing.assert_array_equal(table["x"], [1.5, NAN])


@pytest.mark.parametrize(
    "cells",
    [
        ["None", "-", "Some"],
        ["None"] * LONG + ["Some"],
        ["TRUE", "FALSE"],
        ["朝南，精装", "朝北，毛坯"],
        ["it's 1;2, isn't it"],
        ["1st", "3rd", "3rd"],
        ["4A", "4B", "4C"],
        ["1A", "2A"],
        ["1Story", "2Story", "1.5Fin", "2fmCon"],
        ["18.00.00", "19.00.00", "10.00.00"],
        ["12k", "15k"],
        ["900", "950", "12k"],
        ["12万", "3.5万"],
        ["12 million", "3 million"],
        ["$12 m", "$3 m"],
        ["02134", "10001"],
        ["10001"] * LONG + ["02134"],
        ["110101199003071234", "110101199003071235"],
        ["007", "two\nlines", 'a "b"; c'],
        [*map(str, range(20)), *(f"PC {n}" for n in range(15))],
    ],
)
def test_text_stays_text(read, cells):
    assert read(column(cells))["x"].tolist() == cells


@settings(derandomize=True, database=None, deadline=None, max_examples=80)
@given(
    late=st.lists(st.sampled_from(["", "", ",", "1,2", "3,", ",4", "NA,", "?,?", "5"]), max_size=6),
    end=st.sampled_from(["\n", "\r\n"]),
    closed=st.booleans(),
)
def test_far_down_a_file_only_blank_rows_go_and_a_short_one_is_named(read, late, end, closed):
    rows = ["a,b", *["1,2"] * 300, *late]
    content = end.join(rows) + end * closed
    if "5" in late:
        with pytest.raises(ValueError, match=f"Row {rows.index('5') + 1} has 1 cell"):
            read(content)
        return
    kept = [row.split(",") for row in rows[1:] if row.strip(",")]
    expected = [[int(cell) if cell.isdigit() else NAN for cell in row] for row in kept]
    np.testing.assert_array_equal(read(content), expected)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n", "\n\r"], ids=ascii)
@pytest.mark.parametrize("top", [[], ["A title", ""]], ids=["bare", "titled"])
@pytest.mark.parametrize("count", [1, 300])
def test_no_kind_of_line_end_drops_a_row_or_shifts_a_cell(read, end, top, count):
    rows = [*top, "a,b", ",2", *["3,4"] * count, "", ",6", "7,8", ""]
    np.testing.assert_array_equal(
        read(end.join(rows)), [[NAN, 2], *[[3, 4]] * count, [NAN, 6], [7, 8]]
    )


def test_mixed_line_ends(read):
    assert read("A title\r\ra,b\r1,2\r3,4\n5,6\n")["a"].tolist() == [1, 3, 5]
    np.testing.assert_array_equal(read("a,b\n1,2\n\r,6\n7,8\n"), [[1, 2], [NAN, 6], [7, 8]])


@pytest.mark.parametrize("junk", ["", ",", "# paused"])
def test_rows_left_out_far_down_still_count_in_a_row_number(read, junk):
    rows = ["a,b", *["1,2"] * 300, junk, '"1",2', junk, "1,oops", "1,2"]
    with pytest.raises(ValueError, match="'oops' in row 305,"):
        read("\n".join(rows))


def test_rows_of_missing_values_are_kept(read):
    table = read("name,x\nAda,1\n\nNA,NA\nBo,\n")
    assert table.isna().to_numpy().tolist() == [[False, False], [True, True], [False, True]]
    assert len(read("A title,\n,\na,b\n1,2\nNA,NA\n3,4\n")) == 3
    assert read("name,x\nAda,1\nBo Li,\n")["name"].tolist() == ["Ada", "Bo Li"]
    assert read("name,x\n\nAda,NA\nBo,1\n")["name"].tolist() == ["Ada", "Bo"]


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        *[
            (cell, "2024-03-25")
            for cell in ["25/03/2024", "3/25/2024", "25.3.2024", "3/25/24", "2024/3/25"]
        ],
        *[(cell, "2024-03-25") for cell in ["2024年3月25日", "25-Mar-24", "March 25th, 2024"]],
        *[(cell, "2024-03-01") for cell in ["2024-03", "2024年3月", "Mar 2024", "03/2024"]],
        ("3/29/58", "1958-03-29"),
        ("1600-01-02", "1600-01-02"),
        ("3/25/2024 12:05 AM", "2024-03-25T00:05"),
        ("25.03.2024 13:05:01.5", "2024-03-25T13:05:01.5"),
        ("2024-03-25T00:30+08:00", "2024-03-25T00:30"),
        ("25 Mar 2024 01:00 -0500", "2024-03-25T01:00"),
    ],
)
def test_dates(read, cell, moment):
    expected = np.array([moment, "NaT"], dtype="datetime64[us]")
    np.testing.assert_array_equal(read(column([cell, "NA"]))["x"], expected)


def test_day_and_month_order_is_asked(read):
    content = column(["01/01/2024", "01/02/2024"])
    with pytest.raises(ValueError, match=r"'01/02/2024' in row 3.*dayfirst="):
        read(content)
    assert read(content, dayfirst=True)["x"][1] == datetime(2024, 2, 1)
    assert read(content, dayfirst=False)["x"][1] == datetime(2024, 1, 2)
    assert read(column(["01/02/2024"] * LONG + ["13/02/2024"]))["x"][0] == datetime(2024, 2, 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("# a\n# b\n# c\n", "empty"),
        ("a,b\n\n", "no rows"),
        ("a,b,c\n1,2,3\n4,5\n6,7,8\n", "Row 3 has 2 cell"),
        ('a,b,c\n"x\ny",2,3\n"p,q",5\n', "Row 3 has 2 cell"),
        ("a,b\n1,2,3\n4,5\n6,7\n", "Row 2 has 3 cell"),
        ("a,b\n" + "1,2\n" * LONG + "1,2,3\n", f"Row {LONG + 2} has 3 cell"),
        ("a,b\n" + "1,2\n" * 2**18 + "1,2,3\n1,2\n", f"Row {2**18 + 2} has 3 cell"),
        ("name,x,y\n\nAda,oops,1\nBo,1,2\nCy,2,3\n", "'oops' in row 3"),
        ("name,x\nAda,oops\nBo,1\nCy,2\n", "header=1 or header=2"),
        ("a,b,c\n1,2\n3,4\n", "Row 2 has 2 cell"),
        ("a,b,c\n" + "1,2,3\n" * LONG + "1,2\n1,2,3,4\n", f"Row {LONG + 2} has 2 cell"),
        (column(["2.512", "2,125", "3.254", "4.75"]), "'2,125' in row 3.*decimal="),
        (column(["950", "1.250"], "\t"), "'1.250' in row 3.*decimal="),
        (column(["12/31/20", "12/31/61", "12/31/63"]), "'12/31/20' in row 2, whose century"),
        (column([f"12/31/{y} 10:00 -0500" for y in (20, 61, 63)]), "row 2, whose century"),
        (b"%PDF-1.7\n1 0 obj\n2 0 obj\n", "not a table"),
        (workbook(s=[["a", "b"], [1, "=A2*2"]]), "Cell B2 holds a formula"),
        ("x\n1,5\n2,5\n", "delimiter="),
        ('a,b\n1,"open\n2,x\n', "quote"),
        ("a,b\n" + "x,1\n" * LONG + "y" * 200_000 + ",1\n\nx,oops\n", "overlong cell"),
        (b"a,b\n" + "é,1\n".encode() * 100_000 + b"\xff,1\n", "known encoding"),
        ("a,b\nx,1\ny,2\nTotal,3\n", "Row 4, 'Total'"),
        (column(["1,5", "2.5"]), "'1,5' in row 2"),
        (column(["1 kg", "2 kg", "500 g"]), "'500 g' in row 4"),
        (column(["2024-01-31", "2024-02-30"]), "'2024-02-30' in row 3"),
        (column(["2024-01-31", "today"]), "'today' in row 3"),
        (column(["13/01/2024", "14/01/2024", "01/15/2024"]), "'01/15/2024' in row 4"),
        (column(["24/01/31"]), "dayfirst="),
        (column(["2024-01-31 10:00Z", "2024-01-31 11:00"]), "row 3, with no time zone"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a table"),
        (workbook(), "empty"),
        (workbook(s=[["a", "b"], [1, 2], [], [3, "oops"]]), "'oops' in row 4"),
        (workbook(s=[["a"], [date(2024, 1, 2)], [date(2024, 1, 3)], [45000]]), "'45000' in row 4"),
        (workbook(s=[["a"], [1]])[:500], "not a"),
    ],
    # A workbook's bytes hold the time it was made, and parallel workers must agree on the names.
    ids=lambda value: "binary" if isinstance(value, bytes) else ascii(value[:24]),
)
def test_a_doubtful_file_is_refused_with_the_cause(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"decimal": ";"}, "decimal must"),
        ({"dayfirst": "yes"}, "dayfirst must"),
        ({"delimiter": ";;"}, "delimiter must"),
        ({"delimiter": 5}, "delimiter must"),
        ({"header": 9}, "row 9"),
        ({"header": 1.5}, "header must be a row number"),
        ({"text": "z"}, "column 'z'"),
        ({"encoding": "z"}, "encoding="),
        ({"encoding": 5}, "encoding must"),
    ],
)
def test_a_bad_keyword_is_named(read, keywords, message):
    with pytest.raises(ValueError, match=message):
        read(CLEAN, **keywords)


@pytest.mark.parametrize("content", ["x\n2\n", workbook(s=[["x"], [2]])], ids=["csv", "xlsx"])
def test_header_true_is_the_first_row(read, content):
    assert read(content, header=True).to_dict("list") == {"x": [2]}


def test_a_text_file_is_not_unpacked_because_of_its_name(tmp_path):
    (path := tmp_path / "table.zip").write_text(CLEAN)
    assert_frame_equal(read_table(path), EXPECTED)


def test_a_date_can_stand_for_missing(read):
    table = read(column(["2024-01-02", "1900-01-01"]), missing=date(1900, 1, 1))
    assert table["x"].isna().tolist() == [False, True]


def test_a_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.csv"):
        read_table(tmp_path / "absent.csv")


def test_a_workbook_gives_the_clean_table(read):
    rows = [
        [],
        ["Prices"],
        [" day", "city", "price", "count"],
        [date(2024, 1, 15), "Lyon", 1234.5, 12],
        [],
        [date(2024, 2, 3), "Oslo", "-0,25", 3],
        ["25/12/2024", "Rome", "#N/A", "40"],
        ["Source: a survey"],
    ]
    assert_frame_equal(read(workbook(notes=[["Read me"]], prices=rows)), EXPECTED)


def test_one_of_several_sheets_is_named(read):
    content = workbook(first=[["x"], [1.234]], second=[["y"], [2]])
    with pytest.raises(ValueError, match=r"'first', 'second'.*sheet="):
        read(content)
    assert read(content, sheet="first").to_dict("list") == {"x": [1.234]}


def test_the_size_limit(tmp_path):
    path = tmp_path / "large.csv"
    with path.open("wb") as file:
        file.truncate(501_000_000)
    with pytest.raises(ValueError, match="501 MB, over the limit of 500"):
        read_table(path)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("sheet.xml", bytes(201_000_000))
    with pytest.raises(ValueError, match="201 MB unpacked, over the limit of 200"):
        read_table(path)


@pytest.mark.parametrize(
    ("line", "count", "message"),
    [
        ("1,", 1_500_000, "bytes in a line"),
        ("1," * 19_999 + "1\n", 3, "20,000 columns"),
        ("1," * 99 + "1\n", 251_000, "25,100,000 cells"),
        ("1,a" + ",a" * 99 + "\n", 51_000, "5,100,000 cells that are not plain numbers"),
    ],
    ids=["line", "columns", "cells", "text"],
)
def test_too_much_text_is_refused_by_a_stated_limit(read, line, count, message):
    with pytest.raises(ValueError, match=f"{message}, over the limit"):
        read(line * count)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_comments_in_a_large_file_do_not_turn_every_number_into_an_object(tmp_path):
    path, rows = tmp_path / "large.csv", np.arange(510_000).reshape(-1, 100)
    block = lines(rows.tolist())
    path.write_text((block + "# paused" + ",a" * 99 + "\n") * 19 + block)
    code = (
        "import sys, lsq_helpers; table = lsq_helpers.read_table(sys.argv[1], quiet=True);"
        "print(table.sum().sum(), open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    total, kilobytes = map(int, subprocess.check_output([sys.executable, "-c", code, path]).split())
    assert total == 20 * rows.sum()
    assert kilobytes < 450_000


@pytest.mark.parametrize("place", ["XFD5000", "Z1048576"])
def test_a_stray_cell_far_away_is_refused(read, place):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["A2"], book.active[place] = "x", 1, "stray"
    book.save(file)
    with pytest.raises(ValueError, match=r"rows by [\d,]+ columns\), over the limit"):
        read(file.getvalue())


def ods(rows):
    """An OpenDocument spreadsheet, from the XML of its rows."""
    file, space = io.BytesIO(), "urn:oasis:names:tc:opendocument:xmlns"
    names = " ".join(f'xmlns:{name}="{space}:{name}:1.0"' for name in ("office", "table", "text"))
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="s">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def test_an_ods_file(read):
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'.format
    gap = '<table:table-cell table:number-columns-repeated="16000"/>'
    row = "<table:table-row>{}</table:table-row>".format
    blanks = f'<table:table-row table:number-rows-repeated="1000000">{gap}</table:table-row>'
    rows = row(cell(1) + cell(2.5) + gap) + row(cell(3) + cell(4) + gap)
    assert read(ods(rows + blanks)).to_numpy().tolist() == [[1, 2.5], [3, 4]]
    with pytest.raises(ValueError, match="1,000,003 rows by 16,001 columns"):
        read(ods(rows + blanks + row(gap + cell(5))))


def test_merged_cells_in_an_ods_file_are_missing_and_reported(read):
    cell = '<table:table-cell office:value-type="float" office:value="{}" {}/>'.format
    top = cell(1, 'table:number-rows-spanned="2"') + cell(2, "")
    below = "<table:covered-table-cell/>" + cell(3, "")
    table = read(ods("".join(f"<table:table-row>{row}</table:table-row>" for row in (top, below))))
    np.testing.assert_array_equal(table, [[1, 2], [NAN, 3]])
    assert "merged cell" in table.attrs["notes"][0]


def test_merged_cells_hidden_sheets_and_durations(read, capsys):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["runner", "time"], ["Ada", timedelta(minutes=3)], [None, timedelta(hours=30)]]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    hidden = book.create_sheet("lists")
    hidden.sheet_state, hidden["A1"] = "hidden", 5
    book.save(file)
    assert read(file.getvalue()).to_dict("list") == {"runner": ["Ada"] * 2, "time": [180, 108_000]}
    assert "Merged cells are filled down. Durations are in seconds." in capsys.readouterr().out


ROWS = "1,2.5\n4,0.5\n2,7\n"
SAID = {
    "spaces": ("t  v\n 1\t2.5\n4   0.5 \n2 7\n", ""),
    "comments between": ("t,v\n1,2.5\n# paused, twice, here\n4,0.5\n# a,b\n2,7\n", "2 line"),
    "a comment as the header": ("# run 2\n# t v\n1 2.5\n# a b\n4 0.5\n2 7\n", "run 2"),
    "a title with commas": ("Pendulum, bench 2, second run\n\nt,v\n" + ROWS, "Pendulum"),
    "a title as wide as the table": ("Pendulum, second run\n\nt,v\n" + ROWS, "Pendulum"),
    "units": ("t,v\ns,m/s\n" + ROWS, "row 2 as units"),
    "units in brackets": ("t,v\n(days),[furlongs]\n" + ROWS, "row 2 as units"),
    "sums with a label": ("t,v\n" + ROWS + "Gesamtsumme,10\n", "row 5, which holds the sums"),
    "sums alone": ("t,v\n" + ROWS + "\n7,10\n", "row 6, which holds the sums"),
    "a unit": ("t,v\n1 kg,2.5\n4 kg,0.5\n2kg,7\n", "The unit of 't' is kg."),
    "a currency": ("t,v\n$1,2.5\n$4,0.5\n$2,7\n", "The unit of 't' is $."),
}


@pytest.mark.parametrize("name", SAID)
def test_what_is_left_out_or_converted_is_said_in_one_line(read, capsys, name):
    content, said = SAID[name]
    assert read(content).to_dict("list") == {"t": [1, 4, 2], "v": [2.5, 0.5, 7]}
    printed = capsys.readouterr().out
    assert said in printed
    assert printed.count("\n") == bool(said)
    read(content, quiet=True)
    assert not capsys.readouterr().out


def test_rounded_sums_beside_an_average_are_left_out(read):
    rows = [(f"shop {k}", 10.4 * k + 3, k % 3 + 1) for k in range(1, 12)]
    last = ("All shops", round(sum(row[1] for row in rows)), 2.1)
    assert len(read(lines([("shop", "sales", "rating"), *rows, last]))) == 11


@pytest.mark.parametrize(
    "rows",
    [
        [(1, 2), (2, 4), (3, 6)],
        [(-1, 5), (1, 3), (-1, 4), (1, 2), (0, 3)],
        [(2**k, "same", 3 + k) for k in range(12)],
    ],
)
def test_a_row_that_only_resembles_sums_is_kept(read, rows):
    assert len(read(lines(rows))) == len(rows)


@pytest.mark.parametrize("first", ["1,NA,NA", "1,,", "1,2,3"])
def test_with_no_header_every_row_is_kept(read, first):
    table = read(first + "\n2,5,1.5\n3,4,2.5\n")
    assert table["column 1"].tolist() == [1, 2, 3]
    assert "columns are numbered" in table.attrs["notes"][0]
    assert read("Title\n\n1 2\n3 4\n").shape == (2, 2)
    assert read("Ada,none\nBo,1\nCy,2\n", header=0).shape == (3, 2)
    assert read("M,0.4,15\nF,0.5,7\n")["column 1"].tolist() == ["M", "F"]


def test_text_in_quotes_between_spaces(read):
    table = read('mpg\tyear name\n18.0   70\t"small red car"\n?  71\t"van"\n3. 72\t"bus"\n')
    assert table["name"].tolist() == ["small red car", "van", "bus"]
    np.testing.assert_array_equal(table["mpg"], [18, NAN, 3])


def test_thousands_between_spaces(read):
    table = read("x y z\n1 23,976.98 70.02\n2 10,096.39 13.37\n")
    assert table["y"].tolist() == [23976.98, 10096.39]


def test_a_column_that_stays_text_is_reported_unless_it_is_all_codes(read):
    notes = read("a,b,c\n1Fam,1A,1\n2fmCon,2A,2\nDuplex,3B,3\n").attrs["notes"]
    assert notes == ["'a' stays text, because of '1Fam'."]


def test_an_infinity_among_whole_numbers_is_named(read):
    with pytest.raises(ValueError, match=f"'-inf' in row {LONG + 2},"):
        read(column(["7"] * LONG + ["-inf"]))


def test_dates_enough_to_be_read_in_parts(read):
    rows = "01/02/2024 10:00+01:00,1\n" * 200_000 + "13/02/2024 10:00Z,1\n"
    times = read("t,x\n" + rows)["t"].iloc[[0, -1]]
    assert times.tolist() == [datetime(2024, 2, 1, 9), datetime(2024, 2, 13, 10)]


def test_plain_decimals_between_tabs(read):
    assert read(column(["1.234", "2.345"], "\t"))["x"].tolist() == [1.234, 2.345]


def test_named_columns_are_read_as_asked(read):
    content = "country,code,x,y\nNA,007,-1,-1\nZA,012,2,2\nZW,none given,2,2\n"
    table = read(content, text="country", numbers="code", missing={"x": [-1]})
    assert table["country"].tolist() == ["NA", "ZA", "ZW"]
    np.testing.assert_array_equal(table.iloc[:, 1:].T, [[7, 12, NAN], [NAN, 2, 2], [-1, 2, 2]])


def test_two_digit_years_make_one_run_in_the_past(read):
    table = read(column([f"12/31/{year}" for year in range(47, 53)]))
    assert table["x"].dt.year.tolist() == list(range(1947, 1953))
    assert table.attrs["notes"] == ["The years of 'x' are 1947 to 1952."]


def test_several_offsets_are_turned_to_utc(read):
    table = read(column(["2024-03-31T01:30+01:00", "2024-03-31T03:30+02:00", "2024-04-01T00:00Z"]))
    assert table["x"].dt.strftime("%H:%M").tolist() == ["00:30", "01:30", "00:00"]
    assert "UTC" in table.attrs["notes"][0]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp1251", "город,цена"), ("shift_jis", "都市,価格"), ("big5", "城市,價格")],
)
def test_other_encodings_are_found_and_reported(read, encoding, names):
    table = read(f"{names}\n1,2\n", encoding)
    assert list(table) == names.split(",")
    assert "The encoding is taken to be" in table.attrs["notes"][0]


def test_importing_does_not_load_pandas():
    code = "import sys, lsq_helpers.tables; assert 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(
    rows=st.lists(
        st.tuples(
            st.integers(-(10**9), 10**9).map(lambda cents: cents / 100),
            st.text("xyz ,;\t|\"'\né价", max_size=6).map(lambda middle: f"x{middle}z"),
            st.dates(date(1900, 1, 1), date(2100, 1, 1)),
        ),
        min_size=1,
        max_size=8,
    ),
    order=st.permutations(range(3)),
    delimiter=st.sampled_from(",;\t"),
    marks=st.sampled_from([("", "."), (",", "."), ("", ","), (".", ","), (" ", ",")]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    title=st.sampled_from(["", "A title\r\n\r\n"]),
)
def test_what_is_written_is_read(read, rows, order, delimiter, marks, encoding, title):
    spell = str.maketrans(dict(zip(",.", marks, strict=True)))
    written = [(f"{x:,.2f}".translate(spell), word, day) for x, word, day in rows]
    shuffled = [[row[i] for i in order] for row in [("x", "word", "day"), *written]]
    table = read(title + lines(shuffled, delimiter), encoding)
    assert list(zip(table["x"], table["word"], table["day"].dt.date, strict=True)) == rows
