"""Tables at the limits are read, in steps. Those past them are refused."""

import io
import zipfile

import openpyxl
import pytest

from perceptron.core import limits
from perceptron.core.tables import Choices, finish, interpret, read_cells
from perceptron.core.tables.formats.workbook_size import MAX_UNPACKED_BYTES


def test_the_most_rows(read):
    text = "a,b,y\n" + "1,2,0\n3,4,1\n" * (limits.MAX_ROWS // 2)
    assert len(read(text).X) == limits.MAX_ROWS
    with pytest.raises(ValueError, match="100,000 rows"):
        read(text + "5,6,1\n")


def test_far_too_many_rows_are_refused_before_all_are_read():
    progress = []
    with pytest.raises(ValueError, match="100,000 rows"):
        progress.extend(read_cells(b"1,2,0\n" * 1_000_000, "long.csv"))
    assert 0 < max(progress) < 0.2


def test_the_most_columns(read):
    row = ",".join(["1.5"] * (limits.MAX_COLUMNS - 1))
    assert read(f"{row},a,,,\n{row},b,,,\n").X.shape == (2, limits.MAX_COLUMNS - 1)
    with pytest.raises(ValueError, match="1,024 columns"):
        read(f"{row},2,a\n{row},2,b\n")


@pytest.mark.parametrize(
    ("text", "limit"),
    [("1 1:1 1000:1\n" * 10_000, "10,000,000 cells"), ("1 99999999:1\n", "1,024 columns")],
    ids=["cells", "columns"],
)
def test_a_sparse_file_is_measured_before_it_is_filled_in(read, text, limit):
    with pytest.raises(ValueError, match=limit):
        read(text)


def test_words_cannot_become_more_features_than_the_limit(read):
    text = "".join(f"w{i % 40}," * 30 + f"{'ab'[i % 3 > 0]}\n" for i in range(120))
    with pytest.raises(ValueError, match=r"1,024 columns.*features="):
        read(text, label=-1)
    assert read(text, label=-1, features=[0, 1]).X.shape == (120, 80)


def test_the_most_bytes(read):
    with pytest.raises(ValueError, match="20 MB"):
        read(bytes(limits.MAX_BYTES + 1))


def test_an_endless_line(read):
    with pytest.raises(ValueError, match="100,000 characters"):
        read("1," * 100_000)


def test_a_workbook_that_unpacks_to_too_much(read, workbook):
    file = io.BytesIO(workbook("xlsx", Data=[[1, 2], [3, 4]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings2.xml", bytes(MAX_UNPACKED_BYTES))
    with pytest.raises(ValueError, match="Unpacked"):
        read(file.getvalue())


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_one_cell_far_away(read, workbook, kind):
    rows = [[1, 2], *[[]] * 20_000, [None] * 250 + [3]]
    with pytest.raises(ValueError, match="4,000,000 cells"):
        read(workbook(kind, Data=rows))


def test_formatting_far_away_is_harmless(read):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append([1, 2, 0])
    book.active["ZZ50000"].number_format = "0.00"
    book.save(file)
    assert read(file.getvalue()).X.tolist() == [[1, 2]]


def test_repeats_in_ods_count_only_when_they_hold_something(read, workbook):
    def block(value):
        return (
            '<table:table-row table:number-rows-repeated="1000000">'
            f'<table:table-cell table:number-columns-repeated="90" {value}/></table:table-row>'
        )

    assert len(read(workbook("ods", Data=[[1, 2, 0], block("")])).X) == 1
    with pytest.raises(ValueError, match="4,000,000 cells"):
        read(workbook("ods", Data=[block('office:value-type="float" office:value="1"')]))


def test_progress_rises_to_one_in_many_steps():
    data = b"1.5,2,0\n3,4.5,1\n" * 10_000
    cells = finish(read_cells(data, "long.csv"))
    for progress in (list(read_cells(data, "long.csv")), list(interpret(cells, Choices()))):
        assert len(progress) > 5
        assert progress == sorted(progress)
        assert (progress[0] >= 0, progress[-1]) == (True, 1)


def test_an_abandoned_reading_leaves_the_cells_usable():
    cells = finish(read_cells(b"1.5,2,0\n3,4.5,1\n" * 5000, "long.csv"))
    for _ in zip(range(8), interpret(cells, Choices()), strict=False):
        pass
    assert finish(interpret(cells, Choices())).X.sum() == 11 * 5000
