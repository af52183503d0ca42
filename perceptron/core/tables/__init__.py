"""Read a table as people really save it.

`read_table` does everything in one call. The page does it in two steps, so that it can show a
preview and take corrections:

    bytes --read_cells--> Cells --interpret(Choices)--> Table
"""

from perceptron.core.slices import finish
from perceptron.core.tables.cells import Cells
from perceptron.core.tables.files import read_cells
from perceptron.core.tables.library import read_table
from perceptron.core.tables.reading import interpret
from perceptron.core.tables.table import Choices, Column, Table

__all__ = [
    "Cells",
    "Choices",
    "Column",
    "Table",
    "finish",
    "interpret",
    "read_cells",
    "read_table",
]
