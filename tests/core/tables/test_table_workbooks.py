"""xlsx, xls and ods."""

import datetime

import pytest

from perceptron.core.tables import finish, read_cells

ROWS = [["width", "height", "kind"], [1.234, -2, "cat"], [3, 4.25, "dog"], [5, 6, "cat"]]
X = [[1.234, -2], [3, 4.25], [5, 6]]
NOTES = [["About this file"], ["Version", 2]]

each_kind = pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])


@each_kind
def test_a_plain_sheet(read, workbook, kind):
    table = read(workbook(kind, Data=ROWS))
    assert (table.X.tolist(), table.y.tolist()) == (X, ["cat", "dog", "cat"])
    assert table.sample[1] == ("3", "4.25", "dog")


@each_kind
def test_a_table_away_from_the_corner_keeps_the_sheets_row_numbers(read, workbook, kind):
    rows = [[], [], [None, "Pets"], [], *([None, *row] for row in [*ROWS, [7, None, "dog"]])]
    table = read(workbook(kind, Data=rows))
    assert (table.X.tolist(), table.feature_names) == (X, ("width", "height"))
    assert "Left out row 9: no value in “height”." in table.notes


@each_kind
def test_the_first_sheet_with_a_table_is_read_unless_another_is_named(read, workbook, kind):
    data = workbook(kind, Empty=[], Notes=NOTES, Train=ROWS, Test=ROWS[:3])
    cells = finish(read_cells(data, "pets"))
    assert (cells.sheets, cells.sheet) == (("Empty", "Notes", "Train", "Test"), "Train")
    assert "Read the sheet “Train”, one of 4." in read(data).notes
    assert len(read(data, sheet="Test").X) == 2
    with pytest.raises(ValueError, match=r"no sheet “Other”.*“Train”"):
        read(data, sheet="Other")
    with pytest.raises(ValueError, match="“Empty” is empty"):
        read(data, sheet="Empty")


def test_a_stored_number_is_never_taken_for_thousands(read, workbook):
    rows = [["a", "b", "y"], [1.234, "2,5", 0], [5.678, "3,5", 1]]
    assert read(workbook("xlsx", Data=rows)).X.tolist() == [[1.234, 2.5], [5.678, 3.5]]


def test_dates_booleans_and_errors(read, workbook):
    sizes = [1.5, "#DIV/0!", 2.5, 3.5]
    rows = [[datetime.date(2024, 5, i + 1), size, i > 1] for i, size in enumerate(sizes)]
    table = read(workbook("xlsx", Data=[["day", "size", "ok"], *rows]))
    assert table.X.tolist() == [[1.5], [2.5], [3.5]]
    assert table.class_names == ("False", "True")


def test_a_note_beside_the_table(read, workbook):
    rows = [ROWS[0], [*ROWS[1], None, "check this"], *ROWS[2:]]
    table = read(workbook("xlsx", Data=rows))
    assert (table.X.tolist(), table.label_name) == (X, "kind")


def test_csv_lines_in_a_single_column(read, workbook):
    rows = [[",".join(map(str, row))] for row in ROWS]
    assert read(workbook("xlsx", Data=rows)).X.tolist() == X


@each_kind
def test_a_damaged_workbook(read, workbook, kind):
    with pytest.raises(ValueError, match="can't be opened"):
        read(workbook(kind, Data=ROWS)[:700])
