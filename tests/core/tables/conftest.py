"""Ways to write a small file and read it back."""

import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import pytest
import xlwt

from perceptron.core.tables import Choices, finish, interpret, read_cells, read_table

ODS_NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


@pytest.fixture
def read(tmp_path):
    """`read_table` on a file with this content. Its name says nothing about its format."""

    def read(content, **options):
        path = tmp_path / "table.dat"
        path.write_bytes(as_bytes(content))
        return read_table(path, **options)

    return read


@pytest.fixture
def preview():
    """What the page gets for this content and these choices."""

    def preview(content, **choices):
        cells = finish(read_cells(as_bytes(content), "table.dat"))
        return finish(interpret(cells, Choices(**choices)))

    return preview


def write_xlsx(file, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)


def write_xls(file, sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for i, row in enumerate(rows):
            for j, value in enumerate(row):
                if value is not None:
                    sheet.write(i, j, value)
    book.save(file)


def write_ods(file, sheets):
    """A row may be given as ready-made XML."""

    def cell(value):
        if value is None:
            return "<table:table-cell/>"
        if isinstance(value, str):
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    def row(values):
        if isinstance(values, str):
            return values
        return f"<table:table-row>{''.join(map(cell, values or [None]))}</table:table-row>"

    tables = "".join(
        f'<table:table table:name="{name}">{"".join(map(row, rows))}</table:table>'
        for name, rows in sheets.items()
    )
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {ODS_NAMESPACES}><office:body><office:spreadsheet>{tables}"
            "</office:spreadsheet></office:body></office:document-content>",
        )


@pytest.fixture
def workbook():
    """`workbook("xlsx", Data=rows, Notes=rows)` is the file's bytes."""

    def workbook(kind, **sheets):
        file = io.BytesIO()
        {"xlsx": write_xlsx, "xls": write_xls, "ods": write_ods}[kind](file, sheets)
        return file.getvalue()

    return workbook
