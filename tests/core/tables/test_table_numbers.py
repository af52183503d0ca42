"""Numbers as people write them, and cells that only look like numbers."""

import pytest


def with_cell(cell):
    return f"a\tb\ty\n1\t2\t0\n{cell}\t4\t1\n5\t6\t1\n7\t8\t0\n"


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("+3", 3),
        (".5", 0.5),
        ("2.", 2),
        ("1E-3", 0.001),
        ("1,5e2", 150),
        ("–7", -7),
        ("0,125", 0.125),
        ("1.234", 1.234),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1,234,567", 1234567),
        ("1.234.567", 1234567),
        ("12,34,567", 1234567),
        ("1 234,5", 1234.5),
        ("1\u202f234", 1234),
        ("1'234.5", 1234.5),
        ("-$1,200.50", -1200.5),
        ("12,50 €", 12.5),
        ("(1,200.50)", -1200.5),
        ("7-", -7),
        ("25%", 0.25),
    ],
)
def test_ways_to_write_a_number(read, cell, value):
    assert read(with_cell(cell)).X[:, 0].tolist() == [1, value, 5, 7]


@pytest.mark.parametrize("cell", ["", "NA", "n/a", "NaN", "?", "-", "null", "#DIV/0!", "."])
def test_a_missing_value_leaves_its_row_out(read, cell):
    table = read(with_cell(cell))
    assert (table.X[:, 0].tolist(), table.left_out) == ([1, 5, 7], 1)
    assert "Left out row 3: no value in “a”." in table.notes


@pytest.mark.parametrize("cell", ["inf", "1e999", "-1e101", "about 3", "1_000", "2²", "1.2.2024"])
def test_anything_else_is_named_and_never_reaches_the_matrix(read, cell):
    table = read(with_cell(cell))
    assert table.X[:, 0].tolist() == [1, 5, 7]
    assert f"Left out row 3: “{cell}” in “a” is not a usable number." in table.notes


def test_a_gap_in_an_unused_column_costs_no_row(read):
    assert len(read(with_cell("NA"), features=["b"]).X) == 4


def test_a_number_with_two_readings_is_refused_until_settled(read):
    with pytest.raises(ValueError, match=r"Row 3, column “a”: “1,234”.*decimal="):
        read(with_cell("1,234"))
    assert read(with_cell("1,234"), decimal=".").X[1, 0] == 1234
    assert read(with_cell("1,234"), decimal=",").X[1, 0] == 1.234


def test_the_page_is_asked_and_the_question_stays_open(preview):
    table = preview(with_cell("1,234"))
    assert len(table.questions) == 1
    assert table.choices.decimal is None
    assert preview(with_cell("1,234"), decimal=",").questions == ()
    assert preview(with_cell("1,234"), features=(1,)).questions == ()


def test_semicolons_put_a_point_in_doubt(read):
    with pytest.raises(ValueError, match=r"1\.234 or 1234"):
        read("a;b;y\n1.234;2;0\n12.500;4;1\n")


@pytest.mark.parametrize(
    ("rows", "first"),
    [
        ("1,234;2;0\n0,5;4;1", 1.234),
        ("1,234;2,5;0\n7;4;1", 1.234),
        ("1,234;2.5;0\n7;4;1", 1234),
        ("1.234;2,5;0\n7;4;1", 1234),
        ("1.234;2,5;0\n0.5;4;1", 1.234),
    ],
)
def test_other_numbers_settle_it_those_of_its_own_column_first(read, rows, first):
    assert read("a;b;y\n" + rows).X[0, 0] == first


def test_an_unknown_decimal_mark(read):
    with pytest.raises(ValueError, match="decimal must be"):
        read(with_cell("1"), decimal=";")
