"""`read_table`: the whole reader in one call, for notebooks and scripts."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from perceptron.core import limits
from perceptron.core.slices import finish
from perceptron.core.tables.files import read_cells
from perceptron.core.tables.reading import interpret
from perceptron.core.tables.table import Choices, Table
from perceptron.core.text.phrases import listed, quoted


def read_table(
    path: str | PathLike[str],
    *,
    label: str | int | None = None,
    features: Sequence[str | int] | None = None,
    header: bool | None = None,
    numeric: bool | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Read a CSV, TSV, white-space separated, xlsx, xls or ods file.

    Every option is worked out unless given, and the result's `notes` say what was guessed.

    label, features: columns, by name or by index (from 0; negative counts from the end).
    header: whether the first row of the table names the columns.
    numeric: whether the label is a number to predict, rather than classes.
    decimal: "." or ",", for numbers such as 1,234 that can be read in two ways.
    sheet: the name of a workbook's sheet.

    Raises ValueError, naming the cause, if the file can't be read or is ambiguous.
    """
    choices = Choices(header=header, numeric=numeric, decimal=decimal)
    with Path(path).open("rb") as file:
        data = file.read(limits.MAX_BYTES + 1)
    cells = finish(read_cells(data, Path(path).name, sheet))
    table = finish(interpret(cells, choices))
    if label is not None or features is not None:
        names = [column.name for column in table.columns]
        choices = _with_columns(choices, names, label, features)
        table = finish(interpret(cells, choices))
    if table.questions:
        option = ' Pass decimal="." or decimal=",".' if table.choices.decimal is None else ""
        raise ValueError(table.questions[0] + option)
    return table


def _with_columns(
    choices: Choices,
    names: list[str],
    label: str | int | None,
    features: Sequence[str | int] | None,
) -> Choices:
    if label is not None:
        choices = replace(choices, label=_index(label, names))
    if features is not None:
        several = [features] if isinstance(features, str) else features
        indices = tuple(_index(feature, names) for feature in several)
        if choices.label in indices:
            raise ValueError(f"The column {label!r} can't be both the label and a feature.")
        choices = replace(choices, features=indices)
    return choices


def _index(column: str | int, names: list[str]) -> int:
    if not isinstance(column, str):
        if -len(names) <= column < len(names):
            return column % len(names)
    elif column in names:
        return names.index(column)
    elif column.casefold() in (folded := [name.casefold() for name in names]):
        return folded.index(column.casefold())
    known = listed([quoted(name) for name in names])
    raise ValueError(f"There is no column {column!r}. The {len(names)} columns are {known}.")
