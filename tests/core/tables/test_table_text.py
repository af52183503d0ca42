"""Text files as people save them give the same table as a clean one."""

import pytest

CLEAN = "width,height,kind\n1.5,-2,cat\n3,4.25,dog\n5,6,cat\n"
ROWS = CLEAN.partition("\n")[2]
X = [[1.5, -2], [3, 4.25], [5, 6]]
Y = ["cat", "dog", "cat"]

SAME_TABLE = {
    "clean": CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", "   "),
    "padding": CLEAN.replace(",", " , "),
    "tab after each comma": CLEAN.replace(",", ",\t"),
    "spaces, then a tab": "width height\tkind\n1.5 -2\tcat\n3 4.25\tdog\n5 6\tcat",
    "tabs for alignment": "width\theight\tkind\n1.5\t-2\tcat\n3\t\t4.25\tdog\n5\t6\tcat",
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'width,height,kind\n"1,5",-2,cat\n3,"4,25",dog\n5,6,cat',
    "typographic minus": CLEAN.replace("-", "−"),
    "full-width digits": CLEAN.replace("4.25", "４．２５"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Pets, as measured\n\n" + CLEAN,
    "title with empty cells": "Pets,,\n,,\n" + CLEAN,
    "export details": "Exported,2024-05-01\nRows,3\n\n" + CLEAN,
    "comments": "# one, two, three\n" + CLEAN.replace("3,4", "# checked, twice, 2\n3,4"),
    "long comment block": "# a line of words\n" * 300 + CLEAN,
    "numpy header": "# " + CLEAN,
    "numpy header and spaces": "# " + CLEAN.replace(",", " "),
    "units row": "width,height,kind\ncm,kg,-\n" + ROWS,
    "dashes for units": "width,height,kind\n-,-,-\n" + ROWS,
    "spaces, then a comma": "width height,kind\n1.5 -2,cat\n3 4.25,dog\n5 6,cat",
    "points in brackets": "width height kind\n(1.5, -2): cat\n(3, 4.25): dog\n(5, 6): cat",
    "title with many commas": "By Al, Bo, Cy, Di\n\n" + CLEAN,
    "group row": "Size,,Animal\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n  \n,,\n"),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator in the header": "width,height,kind,\n" + ROWS,
    "totals row": CLEAN + "9.5,8.25,Total\n",
    "footnote": CLEAN + "\nSource: the vet\n",
    "markdown": "```\n|width|height|kind|\n|---|--:|---|\n|1.5|-2|cat|\n|3|4.25|dog|\n|5|6|cat|",
    "whole lines quoted": "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
    "pandas index": ",width,height,kind\n0,1.5,-2,cat\n1,3,4.25,dog\n2,5,6,cat",
    "R's write.table": '"width" "height" "kind"\n"1" 1.5 -2 "cat"\n"2" 3 4.25 "dog"\n"3" 5 6 "cat"',
    "R's named rows": "width\theight\tkind\nTom\t1.5\t-2\tcat\nRex\t3\t4.25\tdog\nKit\t5\t6\tcat",
    "labels in other cases": "width,height,kind\n1.5,-2,cat\n3,4.25,dog\n5,6, CAT. ",
    "utf-8 mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "dos end of file": CLEAN + "\x1a",
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_every_form_gives_the_same_table(read, form):
    table = read(SAME_TABLE[form])
    assert (table.X.tolist(), table.y.tolist()) == (X, Y)
    assert (table.feature_names, table.label_name) == (("width", "height"), "kind")
    assert table.left_out == 0


@pytest.mark.parametrize("above", ["", "My pets\n", "3,2\n"])
def test_without_a_header_the_first_row_is_data(read, above):
    table = read(above + ROWS)
    assert table.X.tolist() == X
    assert table.feature_names == ("column 1", "column 2")


def test_a_column_of_telephone_numbers_does_not_hide_the_separator(read):
    assert read("555 0101;1,5;2;a\n555 0102;3;4,5;b").X.tolist() == [[1.5, 2], [3, 4.5]]


def test_a_column_that_starts_late(read):
    table = read("1.5,2,\n" * 700 + "1.5,2,0\n3,4,1\n" * 700, label=2)
    assert (table.X.shape, table.left_out) == ((1400, 2), 700)


def test_two_files_joined_end_to_end(read):
    assert read(CLEAN + CLEAN).y.tolist() == Y + Y


def test_skipped_rows_are_noted(read):
    notes = " ".join(read("Pets\n\n" + CLEAN + "9.5,8.25,Total\n").notes)
    assert "names from row 3" in notes
    assert "Skipped row 1:" in notes
    assert "Skipped row 7: totals" in notes


def test_a_total_that_does_not_say_so(read):
    table = read("a,b,y\n" + "2,3,1\n4,1,0\n" * 5 + "30,20,5\n")
    assert table.class_names == ("0", "1")
    assert "Left out row 12: it is the total of the rows above." in table.notes


def test_average_can_be_a_class(read):
    assert len(read("a,b,grade\n" + "1,2,good\n3,4,average\n" * 8).y) == 16


@pytest.mark.parametrize(
    ("header", "names"),
    [("0,1,target", ("0", "1")), ("2023,2024,class", ("2023", "2024")), ("Na,K,y", ("Na", "K"))],
)
def test_headers_that_do_not_look_like_words(read, header, names):
    assert read(header + "\n0.5,1.5,0\n2.5,3.5,1\n").feature_names == names


def test_names_with_spaces_in_aligned_text(read):
    table = read("petal length   petal width   kind\n1.4   0.2   a\n4.7   1.4   b\n")
    assert table.feature_names == ("petal length", "petal width")


def test_names_stay_as_typed_and_never_repeat(read):
    table = read("<b>,$$,=A1,x,x,y\n1,2,3,4,5,<i>\n6,7,8,9,0,=1+1\n")
    assert table.feature_names == ("<b>", "$$", "=A1", "x (column 4)", "x (column 5)")
    assert table.class_names == ("<i>", "=1+1")


def test_a_quoted_cell_may_hold_separators_and_line_breaks(read):
    table = read('"petal\nlength",b,y\n1,2,"x, or so"\n3,?,z\n5,6,z\n')
    assert table.feature_names == ("petal length", "b")
    assert table.class_names == ("x, or so", "z")
    assert "Left out row 4: no value in “b”." in table.notes


def test_a_row_with_too_many_cells_is_left_out_and_not_shifted(read):
    table = read(CLEAN + "1,5,2,dog\n")
    assert (table.X.tolist(), table.left_out) == (X, 1)
    assert any("row 5: more cells" in note for note in table.notes)


@pytest.mark.parametrize(
    ("encoding", "names", "classes"),
    [
        ("cp1252", ("Größe", "Gewicht"), ("groß", "klein")),
        ("cp1252", ("élève", "durée"), ("refusé", "reçu")),
        ("cp1251", ("рост", "вес"), ("да", "нет")),
        ("cp932", ("身長", "体重"), ("いぬ", "ねこ")),
        ("gbk", ("花萼长度", "花瓣宽度"), ("变色鸢尾", "山鸢尾")),
        ("cp949", ("키", "몸무게"), ("남자", "여자")),
        ("utf-16", ("x₁", "θ"), ("★", "🐱")),
        ("utf-8", ("x₁", "θ"), ("★", "🐱")),
    ],
)
def test_encodings(read, encoding, names, classes):
    text = f"{names[0]};{names[1]};y\n1;2;{classes[0]}\n3;4;{classes[1]}\n"
    is_known = encoding.startswith(("utf", "cp1252"))
    table = read(text.encode(encoding), encoding=None if is_known else encoding)
    assert (table.feature_names, table.class_names) == (names, classes)


def test_western_symbols_are_read_unaided(read):
    table = read("temp °C,mass µg,price,y\n1,2,£3,0\n4,5,£6,1\n".encode("cp1252"))
    assert table.feature_names == ("temp °C", "mass µg", "price")
    assert table.X.tolist() == [[1, 2, 3], [4, 5, 6]]
    assert any("Windows Western" in note for note in table.notes)


def test_text_in_no_known_encoding_is_asked_about(read):
    data = "身長、;y\n1;0\n2;1\n".encode("cp932")
    with pytest.raises(ValueError, match="Pass encoding="):
        read(data)
    for wrong in ("utf-8", "klingon"):
        with pytest.raises(ValueError, match=f"not in an encoding called '{wrong}'"):
            read(data, encoding=wrong)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("\n ,, \n", "is empty"),
        ("a,b,c\n", "no rows of data"),
        ("1\n2\n3\n", "two columns"),
        ("just\nwords\n", "two columns"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "not a table"),
        ('[{"x": 1, "y": 2},\n{"x": 3, "y": 4}]', "not a table"),
        ('a,b,y\n1,2,"cat\n3,4,dog\n5,6,cat\n', "Row 2 opens a quotation mark"),
        ("a,y\nAl,0\nBo,1\nCy,0\nDi,1\nEd,0\n", "Row 2, column “a”: “Al” is neither a number"),
    ],
)
def test_refusals_name_the_cause(read, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)
