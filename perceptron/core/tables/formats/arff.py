"""Weka's ARFF: a line for each attribute, then the data. The class is the last attribute."""

import re
from dataclasses import replace

from perceptron.core.slices import Steps
from perceptron.core.tables.formats.cells import Cells, Declaration, Kind, Row, check_size, gather

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*" """.strip()
ATTRIBUTE = re.compile(rf"\s*@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
VALUE = re.compile(rf"{QUOTED}|%.*|[^\s,{{}}]+")


def recognises(lines: list[str]) -> bool:
    first = next((line for line in map(str.strip, lines) if line and line[0] != "%"), "")
    return first.lower().startswith(("@relation", "@attribute"))


def read(lines: list[str]) -> Steps[Cells]:
    start = next((i for i, line in enumerate(lines) if line.lstrip()[:5].lower() == "@data"), 0)
    attributes = [match.groups() for match in map(ATTRIBUTE.match, lines[:start]) if match]
    if not attributes:
        raise ValueError("An ARFF file needs @attribute lines, and then a line that says @data.")
    check_size(0, len(attributes))
    declared = [Declaration(_unquoted(name), _kind(type_)) for name, type_ in attributes]
    label = next((j for j, each in enumerate(declared) if each.name.lower() == "class"), -1)
    declared[label] = declared[label]._replace(is_label=True)
    # A sparse row leaves out its zeros, and each category's first value.
    zeros = [[*_values(type_), ""][0] if type_[:1] == "{" else "0" for _, type_ in attributes]
    numbered = enumerate(lines[start + 1 :], start + 2)
    cells = yield from gather(((n, _row(line, zeros)) for n, line in numbered), len(lines))
    return replace(cells, declared=tuple(declared))


def _kind(type_: str) -> Kind:
    if type_.lower().startswith(("numeric", "real", "integer")):
        return "number"
    return "category" if type_.startswith("{") else "ignored"


def _row(line: str, zeros: Row) -> Row:
    values = _values(line)
    if not line.lstrip().startswith("{"):
        return values
    given = dict(zip(values[::2], values[1::2], strict=False))
    return [given.get(str(j), zero) for j, zero in enumerate(zeros)]


def _values(text: str) -> Row:
    return [_unquoted(value) for value in VALUE.findall(text) if value[0] != "%"]


def _unquoted(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text[1:-1]) if text[0] in "'\"" else text
