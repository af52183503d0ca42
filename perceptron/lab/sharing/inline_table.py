"""The user's own table as part of a link: `points`, and with it `names`, `classes`, `target`."""

import re
from functools import lru_cache
from urllib.parse import unquote

import numpy as np

from perceptron.core.data.catalogue import CLASSES
from perceptron.core.data.class_order import class_key
from perceptron.core.data.dataset import Dataset
from perceptron.core.limits import MAX_CLASSES, MAX_COLUMNS, MAX_ROWS
from perceptron.core.text.numerals import sub
from perceptron.core.text.phrases import count
from perceptron.lab.state.setting_types import InputError, escape, read_number, write_number

KEYS = ("points", "names", "classes", "target")
MOST_CHARACTERS = 16_000
"""A table that takes more characters than this stays out of the link."""


@lru_cache(maxsize=1)
def write_table(data: Dataset, most: int = MOST_CHARACTERS) -> str | None:
    """The table as fields of a link, or None if it is too large for one."""
    if 2 * (data.X.size + len(data.y)) > most:
        return None
    rows = np.column_stack([data.X, data.y]).tolist()
    text = "points=" + ";".join(",".join(map(write_number, row)) for row in rows)
    names = (*data.feature_names, data.label_name)
    if names != _plain_names(data.width) or not rows:
        text += "&names=" + ",".join(map(escape, names))
    if not data.class_names:
        text += "&target=number"
    elif data.class_names != CLASSES or len(set(data.y.tolist())) < 2:
        text += "&classes=" + ",".join(map(escape, data.class_names))
    return text if len(text) <= most else None


def overflow(data: Dataset | None) -> Dataset | None:
    """The table if it is too large for a link, and so must be stored; otherwise None."""
    return data if data and not write_table(data) else None


def read_table(fields: dict[str, str], problems: list[str]) -> Dataset:
    """The table in a link's escaped fields. What can't be used is named in `problems`."""
    names, classes = (_names(fields.get(key)) for key in ("names", "classes"))
    rows = [row.split(",") for row in unquote(fields["points"]).split(";") if row.strip()]
    if len(rows) > MAX_ROWS:
        raise InputError(f"there are more than the limit of {MAX_ROWS:,} of them")
    sizes = [len(row) for row in rows] or [max(len(names), 3 if len(names) < 2 else 0)]
    width = max(dict.fromkeys(sizes), key=sizes.count) - 1
    if not 1 <= width < MAX_COLUMNS:
        raise InputError(f"each point needs from 1 to {MAX_COLUMNS - 1:,} features, then its label")
    numeric = fields.get("target") == "number"
    X, labels, faults = [], [], []
    for number, row in enumerate(rows, 1):
        try:
            x, label = _point(row, width, numeric, len(classes))
        except InputError as error:
            faults.append(f"point {number}: {error}")
        else:
            X.append(x)
            labels.append(label)
    if faults and not X:
        raise InputError(faults[0])
    if faults:
        problems.append(f"{count(len(faults), 'point')} left out ({'; '.join(faults[:3])})")
    if len(names) != width + 1:
        if names:
            problems.append(f"names: it needs {width + 1}, the label's last")
        names = _plain_names(width)
    y, classes = (labels, ()) if numeric else (labels, classes) if classes else _classes(labels)
    if len(classes) > MAX_CLASSES:
        raise InputError(f"there are over {MAX_CLASSES} labels; for numbers, add target=number")
    X_array, y_array = np.array(X).reshape(-1, width), np.array(y, dtype=float)
    return Dataset(X_array, y_array, names[:-1], at_least_two(classes), names[-1])


def at_least_two(classes: tuple[str, ...]) -> tuple[str, ...]:
    """A lone class gets an empty opposite, so that points can be added to it."""
    return (*classes, "other") if len(classes) == 1 else classes


def _names(text: str | None) -> tuple[str, ...]:
    return tuple(map(unquote, text.split(","))) if text else ()


def _plain_names(width: int) -> tuple[str, ...]:
    return *(sub("x", index) for index in range(width)), "label"


def _point(
    row: list[str], width: int, numeric: bool, classes: int
) -> tuple[list[float], float | str]:
    if len(row) != width + 1:
        raise InputError(f"it has {count(len(row), 'value')}, not {width + 1}")
    x, text = [read_number(cell) for cell in row[:-1]], row[-1].strip()
    text = {"+": "1", "-": "-1", "−": "-1"}.get(text, text)
    if not (numeric or classes) and re.search(r"[^\W\d]", text):
        return x, text
    label = read_number(text)
    if classes and not numeric and label not in range(classes):
        raise InputError(f"its label is not one of the {classes} classes, counted from 0")
    return x, label


def _classes(labels: list[float | str]) -> tuple[list[float | str], tuple[str, ...]]:
    """Number the labels in order, so that the larger or alphabetically later one is positive."""
    keys = [label.casefold() if isinstance(label, str) else label for label in labels]
    spelling = dict(reversed(list(zip(keys, labels, strict=True))))
    for usual in ((0.0, 1.0), (-1.0, 1.0)):
        if set(spelling) <= set(usual):
            spelling = {label: label for label in usual}
            break
    index = {key: float(place) for place, key in enumerate(sorted(spelling, key=class_key))}
    values = [spelling[key] for key in index]
    names = [
        v if isinstance(v, str) else f"class {write_number(v)}".replace("-", "−") for v in values
    ]
    return [index[key] for key in keys], tuple(names)
