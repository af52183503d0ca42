"""Read a table as people really save it: in one call, or in two steps, as the page does.

bytes --read_cells (formats/)--> Cells --interpret (inference/)--> Table
"""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from perceptron.core.limits import MAX_BYTES
from perceptron.core.slices import finish
from perceptron.core.tables.choices import HOW_TO_ANSWER, Choices
from perceptron.core.tables.formats import read_cells
from perceptron.core.tables.formats.cells import Cells
from perceptron.core.tables.inference.interpreter import interpret
from perceptron.core.tables.result import Table
from perceptron.core.text.phrases import listed, quoted

__all__ = ["Cells", "Choices", "Table", "finish", "interpret", "read_cells", "read_table"]


def read_table(
    path: str | PathLike[str],
    *,
    label: str | int | None = None,
    features: Sequence[str | int] | None = None,
    header: bool | None = None,
    numeric: bool | None = None,
    decimal: str | None = None,
    bias: bool | None = None,
    merge: bool | None = None,
    lone: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read a CSV, TSV, white-space separated, ARFF, Orange, libsvm, xlsx, xls or ods file.

    `label` and `features` are columns, by name or by index (from 0; negative counts from the end).
    `sheet` names a workbook's sheet, and `encoding` a text's, such as "cp1251". `Choices` describes
    the other options. Each is worked out unless given, and the result's `notes` say how.

    Raises a ValueError that names the cause, or the option that settles a doubt.
    """
    choices = Choices(header, numeric=numeric, decimal=decimal, bias=bias, merge=merge, lone=lone)
    with Path(path).open("rb") as file:
        cells = finish(read_cells(file.read(MAX_BYTES + 1), Path(path).name, sheet, encoding))
    table = finish(interpret(cells, choices))
    if label is not None:
        choices = replace(choices, label=_index(label, table))
    if features is not None:
        several = [features] if isinstance(features, str) else features
        indices = tuple(_index(feature, table) for feature in several)
        if choices.label in indices:
            raise ValueError(f"The column {label!r} can't be both the label and a feature.")
        choices = replace(choices, features=indices)
    if label is not None or features is not None:
        table = finish(interpret(cells, choices))
    if table.doubts:
        raise ValueError(" ".join(f"{q.text} {HOW_TO_ANSWER[q.option]}" for q in table.doubts))
    return table


def _index(column: str | int, table: Table) -> int:
    names = [each.name for each in table.columns]
    width = sum(not each.parts for each in table.columns)
    if not isinstance(column, str):
        if -width <= column < width:
            return column % width
    elif column in names:
        return names.index(column)
    elif column.casefold() in (folded := [name.casefold() for name in names]):
        return folded.index(column.casefold())
    known = listed([quoted(name) for name in names[:width]])
    raise ValueError(f"There is no column {column!r}. The {width} columns are {known}.")
