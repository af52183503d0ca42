"""Orange's headers: the columns' names, types and roles, on three lines or as in `cD#kind`."""

import re
from dataclasses import replace
from itertools import zip_longest

from perceptron.core.tables.formats.cells import Cells, Declaration, Kind

KINDS: dict[str, Kind] = {"": "", "continuous": "number", "discrete": "category"}
KINDS |= {"string": "ignored", "time": "ignored"}
KINDS |= {name[:1]: kind for name, kind in KINDS.items()}
ROLES = {"", "class", "c", "meta", "m", "ignore", "i", "weight", "w"}
FLAGGED = re.compile(r"(?:(?=\w)([cmi]?)([CDST]?)([cmi]?)#(?=\S))?(.*)", re.DOTALL)


def with_declarations(cells: Cells) -> Cells:
    """The cells as they are, unless they start with such a header."""
    top = dict(zip(cells.row_numbers[:3], cells.rows, strict=False))
    names, types, roles = (top.get(number, []) for number in (1, 2, 3))
    roles = [role.partition(" ")[0] for role in roles]
    says_so = {"class", "meta"} & set(roles) or {"continuous", "discrete"} & set(types)
    has_initials = KINDS.keys() >= set(types) and "" in roles and "c" in roles
    has_three_lines = ROLES.issuperset(roles) and names and (says_so or has_initials)
    if not has_three_lines:
        flags = [FLAGGED.findall(name)[0] for name in names]
        names, types = [each[3] for each in flags], [each[1].lower() for each in flags]
        roles = [each[0] or each[2] for each in flags]
    if cells.declared or not (has_three_lines or any(roles) or (types and all(types))):
        return cells
    declared = []
    for name, type_, role in zip_longest(names, types, roles, fillvalue=""):
        is_label = role in ("class", "c")
        kind = KINDS.get(type_, "category") if is_label or not role else "ignored"
        declared.append(Declaration(name, kind, is_label))
    start = sum(number <= (3 if has_three_lines else 1) for number in top)
    rows, numbers = cells.rows[start:], cells.row_numbers[start:]
    return replace(cells, rows=rows, row_numbers=numbers, declared=tuple(declared))
