"""Signs that a table is not laid out with one row a point."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from perceptron.core.tables.inference.body import Body
from perceptron.core.tables.inference.series import Series
from perceptron.core.tables.inference.vocabulary import is_label_name, words_of
from perceptron.core.text.number_grammar import is_number
from perceptron.core.text.phrases import listed, quoted, rows

INPUT_NAME = re.compile(r"[xX]_?[\d₀-₉]+")


def other_arrangement(body: Body, columns: Sequence[Series], label: Series) -> str:
    """A sentence on how the table seems to be laid out instead, or ""."""
    repeated = [quoted(name) for name, n in Counter(body.headings).items() if name and n > 1]
    if len(repeated) > 1:
        return f"{listed(repeated)} each head several columns, as if tables stood side by side."
    is_named = is_label_name(label.heading)
    is_plain = label.distinct <= 2 or (
        is_named and label.looks_like_classes and label is columns[-1]
    )
    if label.numeric and body.titles and (body.has_blocks or not is_plain):
        return f"Text in {rows(body.titles)} divides the table, as if into a block for each class."
    if is_named:
        return ""
    if _is_sideways(columns, body):
        names = listed([quoted(name) for name in columns[0].texts])
        return f"The table looks sideways: {names} name its rows."
    blocks = [len(list(run)) for filled, run in groupby(columns, _is_filled) if filled]
    if label.numeric and len(blocks) > 1 and min(blocks) == max(blocks) > 1:
        return "Empty columns divide the table, as if several stood side by side."
    if not label.looks_like_classes and _come_in_sets([name for name in body.headings if name]):
        return "The columns' names come in matching sets, as if tables stood side by side."
    uneven = sorted(body.overlong + (body.short if columns[-1].numeric else []))
    if len(uneven) > max(1, len(body.rows) / 3):
        return f"The number of cells differs in {rows(uneven)}, as if a point took several rows."
    return ""


def _is_filled(column: Series) -> bool:
    return column.filled > 0


def _come_in_sets(names: list[str]) -> bool:
    """Whether the names pair every beginning with every ending, as `A_x, A_y, B_x, B_y` do."""
    pieces = [re.findall(r"\d+|[^\d ]+", " ".join(words_of(name))) for name in names]
    pieces = [each if len(each) > 1 else list("".join(each)) for each in pieces]
    for cut in (1, -1):
        starts, ends = {tuple(p[:cut]) for p in pieces}, {tuple(p[cut:]) for p in pieces}
        if min(len(starts), len(ends)) > 1 and len(starts) * len(ends) == len(names):
            return True
    return False


def _is_sideways(columns: Sequence[Series], body: Body) -> bool:
    """Wider than long, with a different name in each row, and the rows look like variables."""
    names, examples = columns[0].texts, [j for j, c in enumerate(columns) if j and c.filled]
    if not 2 <= len(body.rows) == len(columns[0].words) <= len(examples) or len(examples) < 3:
        return False
    *inputs, last = ([columns[j].text(i) for j in examples] for i in range(len(names)))
    named = any(map(is_label_name, names)) and {name.lower() for name in names} != {"y", "n"}
    numbered = all(map(INPUT_NAME.fullmatch, names[:-1])) and not INPUT_NAME.fullmatch(names[-1])
    are_amounts = all(len(set(row)) > 3 and all(map(is_number, row)) for row in inputs)
    ends_in_classes = not body.has_header and len(last) > 4 and len(set(last)) == 2
    return named or numbered or (are_amounts and ends_in_classes)
