"""The order of classes, for files, links and the library alike. The last is the positive one."""

import math

from perceptron.core.text.number_grammar import to_number

SIGNS = {"-": -1.0, "−": -1.0, "–": -1.0, "+": 1.0}


def class_key(label: str | float) -> tuple[bool, float, str, str]:
    """Sort labels by this: numbers ascending, then words alphabetically whatever their case.

    Text that is a number, such as "+1", counts as that number, and so do "-" and "+".

    >>> sorted(["Yes", "no", "+1", "-1"], key=class_key)
    ['-1', '+1', 'no', 'Yes']
    """
    if not isinstance(label, str):
        return False, label, "", ""
    number = SIGNS.get(label.strip()) or to_number(label.strip())
    if math.isnan(number):
        return True, 0.0, label.strip().casefold(), label
    return False, number, "", label
