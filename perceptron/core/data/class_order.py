"""The order of classes, for files, links and the library alike. The last is the positive one."""

import math

from perceptron.core.text.number_grammar import to_number

NUMBER, WORD, PLUS = range(3)


def class_key(label: str | float) -> tuple[int, float, str, str]:
    """Sort labels by this: numbers ascending, then words whatever their case, then "+".

    Text that is a number, such as "+1", counts as that number.

    >>> sorted(["+", "Yes", "no", "+1", "-1"], key=class_key)
    ['-1', '+1', 'no', 'Yes', '+']
    """
    if not isinstance(label, str):
        return NUMBER, label, "", ""
    text = label.strip()
    if not math.isnan(number := to_number(text)):
        return NUMBER, number, "", label
    return PLUS if text == "+" else WORD, 0.0, text.casefold(), label
