"""How large a table may be, and what to say when it is larger."""

MAX_ROWS = 100_000
MAX_COLUMNS = 100
MAX_BYTES = 20 * 2**20

# A workbook is compressed, and its reader keeps a place for every empty cell between filled ones.
MAX_UNPACKED_BYTES = 100 * 2**20
MAX_SHEET_CELLS = 4_000_000

# Titles, headers and footers don't count as rows of the table. This many of them are allowed for.
SPARE_ROWS = 500

TOO_MANY_ROWS = f"The table has more than {MAX_ROWS:,} rows, which is the limit."
TOO_MANY_COLUMNS = f"The table has more than {MAX_COLUMNS} columns, which is the limit."
TOO_MANY_BYTES = f"The file is larger than {MAX_BYTES >> 20} MB, which is the limit."
TOO_LARGE_UNPACKED = (
    f"Unpacked, the workbook is larger than {MAX_UNPACKED_BYTES >> 20} MB, which is the limit. "
    "Save the table as CSV."
)
TOO_MANY_CELLS = (
    f"The workbook spans more than {MAX_SHEET_CELLS:,} cells, which is the limit. "
    "Delete any stray cells far from the table, or save it as CSV."
)
