"""Tables that have a row for each variable and a column for each example."""

import re
from collections.abc import Sequence

from perceptron.core.tables import vocabulary
from perceptron.core.tables.series import Series
from perceptron.core.text.number_grammar import is_number
from perceptron.core.text.phrases import listed, quoted

FEWEST_EXAMPLES = 3
FEWEST_WITHOUT_NAMES = 5  # examples, before a row of two values says anything
INPUT_NAME = re.compile(r"[xX]_?[\d₀-₉]+")


def sideways_questions(columns: Sequence[Series], header: bool) -> list[str]:
    """A question if a wide table has a different name in each row, and they look like variables."""
    first, *examples = (column for column in columns if column.filled or column is columns[0])
    names = first.texts
    if len(names) < 2 or len(examples) < max(FEWEST_EXAMPLES, len(names)):
        return []
    if len(first.words) < len(names) or first.distinct < len(names):
        return []
    if any(vocabulary.is_label_name(column.heading) for column in columns):
        return []
    *inputs, last = zip(*(column.texts for column in examples), strict=True)
    is_yes_or_no = {name.lower() for name in names} == {"y", "n"}
    named = any(map(vocabulary.is_label_name, names)) and not is_yes_or_no
    numbered = all(map(INPUT_NAME.fullmatch, names[:-1])) and not INPUT_NAME.fullmatch(names[-1])
    ends_in_classes = (
        not header
        and len(examples) >= FEWEST_WITHOUT_NAMES
        and len(set(last)) == 2
        and all(len(set(row)) > 3 and all(map(is_number, row)) for row in inputs)
    )
    if not (named or numbered or ends_in_classes):
        return []
    return [
        f"The table looks sideways: {listed([quoted(name) for name in names])} name its rows. "
        "Transpose it, so that each example is a row, or choose the label to read it as it is."
    ]
