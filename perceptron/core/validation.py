"""Turn what a caller passed into clean arrays, or say what is wrong with it."""

import math
import sys
from collections.abc import Collection
from datetime import date, timedelta
from typing import Any

import numpy as np

from perceptron.core.arrays import Floats
from perceptron.core.data.class_order import class_key
from perceptron.core.text.phrases import listed

Labels = np.ndarray[tuple[int, ...], np.dtype[Any]]

# A score multiplies two numbers of the data's size, and floats end at about 10^±308.
SMALLEST, LARGEST = 1e-150, 1e150


def numbers(name: str, values: object) -> Floats:
    """`values` as a new array of finite floats."""
    unequal = f"{name} must hold real numbers, in rows of equal length"
    _refuse_masked(name, values)
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is a sparse matrix: pass {name}.toarray()")
    try:
        given = np.asarray(values)
    except ValueError as error:
        raise ValueError(unequal) from error
    _refuse_times(name, given)
    try:
        if given.dtype.kind == "c":
            raise TypeError("complex numbers have no order")
        array = given.astype(np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(_text_column(name, values, given) or unequal) from error
    if not np.isfinite(array).all():
        bad = ~np.isfinite(array)
        what = "NaN" if np.isnan(array[bad][0]) else "infinity"
        where = f" at index {np.argwhere(bad)[0].tolist()}" if array.ndim else ""
        raise ValueError(f"{name} contains {what}{where}")
    return array


def number(name: str, value: object) -> float:
    """`value` as one finite float. An array of one, like scikit-learn's intercept_, will do."""
    array = numbers(name, value)
    if array.size != 1:
        raise ValueError(f"{name} must be one number, but has shape {array.shape}")
    return float(array.item())


def vector(name: str, values: object) -> Floats:
    """`values` with shape (d,). One row, like scikit-learn's coef_, will do."""
    array = numbers(name, values)
    if not array.size or array.shape not in ((array.size,), (1, array.size)):
        raise ValueError(f"{name} must hold one number a feature, but has shape {array.shape}")
    return array.ravel()


def table(X: object) -> Floats:
    """X with shape (n, d), a row a point."""
    array = numbers("X", X)
    if array.ndim != 2:
        raise ValueError(
            f"X must be 2-D, a row a point, but has shape {array.shape}."
            " Reshape your data: one point is [[1, 2]], and one feature is [[1], [2]]."
        )
    if not array.size:
        raise ValueError(f"X is empty: it has shape {array.shape}")
    return array


def trainable(X: Floats, rate: float) -> None:
    """Refuse data whose size would make the scores of a run overflow or vanish."""
    size = float(max(X.max(), -X.min()))
    if size and not SMALLEST <= size <= LARGEST:
        raise ValueError(
            f"X is too {'large' if size > 1 else 'small'} to train on: its largest value has the "
            f"size {size:g}, outside the range {SMALLEST:g} to {LARGEST:g}. Rescale X."
        )
    if size and rate * size < SMALLEST**2:
        raise ValueError(f"rate is too small for X: at {rate:g}, an update would round to nothing")


def labels(y: object, rows: int) -> Labels:
    """y with shape (rows,) and no label missing."""
    if y is None:
        raise ValueError("this requires y to be passed, but the target y is None")
    _refuse_masked("y", y)
    array = np.asarray(y)
    _refuse_times("y", array)
    if array.ndim != 1:
        raise ValueError(f"y must be 1-D, a label a point, but has shape {array.shape}")
    if len(array) != rows:
        raise ValueError(f"X has {rows} rows but y has {len(array)} labels")
    if array.dtype.kind in "biu":
        return array
    if array.dtype.kind == "f":
        missing = np.flatnonzero(~np.isfinite(array)).tolist()
    else:  # Among text, numpy would turn NaN into the label "nan", so look at what was given.
        given = np.asarray(y, dtype=object).tolist()
        missing = [row for row, label in enumerate(given) if _is_missing(label)]
    if missing:
        raise ValueError(f"y contains NaN, infinity or None at index {missing[0]}")
    return array


def two_classes(y: object, rows: int) -> tuple[Labels, Floats]:
    """The two labels in order, and y as -1 for the first and +1 for the second."""
    return classes_of(y, rows, 2)


def classes_of(y: object, rows: int, most: int, why: str = "") -> tuple[Labels, Floats]:
    """From 2 to `most` labels in order, and y as ±1 for two, or as each one's place among more.

    `why` is what limits them to two, for the refusal to name.
    """
    array = labels(y, rows)
    distinct = array
    if array.dtype.kind in "biuf" and rows > 100:  # Two numbers are found more quickly than a set.
        low, high = array.min(), array.max()
        distinct = np.concatenate([[low, high], array[(low < array) & (array < high)]])
    try:
        # The inner sort refuses a mixture of numbers and text.
        classes = sorted(sorted(set(distinct.tolist())), key=class_key)
    except TypeError as error:
        raise ValueError("the labels in y must be all numbers or all text") from error
    if len(classes) == 1:
        raise ValueError(f"y has a single class, {classes[0]!r}, and one class is not enough")
    if len(classes) > 2 and is_continuous(array):
        raise ValueError("y holds continuous numbers, but a classifier needs labels")
    if len(classes) > most > 2:
        raise ValueError(f"y has {len(classes):,} classes; the limit is {most}")
    if len(classes) > most:
        raise ValueError(
            f"y has {len(classes)} classes. Only binary classification is supported{why}."
            " Choose two, or set one against the rest, as OneVsRestClassifier does."
        )
    known = np.array(classes, dtype=array.dtype)
    return known, _coded(array, known)


def _coded(y: Labels, classes: Labels) -> Floats:
    if len(classes) == 2:
        return np.where(y == classes[1], 1.0, -1.0)
    places = np.zeros(len(y))
    for place, label in enumerate(classes):
        places[y == label] = place
    return places


def same_kind(y: Labels, classes: Labels) -> Labels:
    """y, unless just one of y and the classes is text, so that no label could match."""
    (label,), known = plain(y[:1]), plain(classes)
    if isinstance(label, str) != isinstance(known[0], str):
        raise ValueError(f"y contains {label!r}, but the classes are {known}")
    return y


def plain(labels: Labels) -> list[Any]:
    """As Python's own values, for a message. An array of objects may hold numpy's."""
    return [label.item() if isinstance(label, np.generic) else label for label in labels.tolist()]


def is_continuous(y: Labels) -> bool:
    """Whether y holds numbers that are not whole."""
    return y.dtype.kind == "f" and bool((y != np.rint(y)).any())


def some_of_classes(
    y: object, rows: int, classes: object, known: Labels | None, most: int
) -> tuple[Labels, Floats]:
    """As `classes_of`, for a y that may lack some: `classes` names them, or they are `known`."""
    array = labels(y, rows)
    if classes is not None:
        given = np.asarray(list(classes) if isinstance(classes, set) else classes)
        try:
            named, _ = classes_of(given, given.size, most)
        except ValueError:
            wanted = "two labels" if most == 2 else f"two labels, or up to {most}"
            raise ValueError(f"classes must list {wanted}, not {classes!r}") from None
        if known is not None and named.tolist() != known.tolist():
            raise ValueError(f"classes is {named.tolist()}, but it was {known.tolist()} before")
        known = named
    if known is None:
        if (array == array[0]).all():
            raise ValueError("y has a single class, so name both, as in classes=[0, 1]")
        return classes_of(array, rows, most)
    if strangers := array[np.all([array != label for label in known], axis=0)].tolist():
        raise ValueError(f"y contains {strangers[0]!r}, but the classes are {known.tolist()}")
    return known, _coded(array, known)


def columns(X: object) -> list[Any]:
    """The headings of a data frame. An array has none."""
    return list(getattr(X, "columns", ()))


def are_names(headings: list[Any]) -> bool:
    """Whether these headings are text, and not the numbers that pandas gives by default."""
    return bool(headings) and all(isinstance(heading, str) for heading in headings)


def same_columns(X: object, fitted: list[Any]) -> None:
    """Refuse a data frame whose columns are not those that a model was fitted on, in order."""
    given = columns(X)
    if given == fitted or not (given and fitted):
        return
    missing = [repr(name) for name in fitted if name not in given]
    unknown = [repr(name) for name in given if name not in fitted]
    if not (missing or unknown):
        order = listed([repr(name) for name in fitted])
        raise ValueError(
            f"X has its columns in another order than fit was given, which was {order}"
        )
    if are_names(given) and are_names(fitted):
        lacks = [f"lacks {listed(missing)}"] if missing else []
        adds = [f"adds {listed(unknown)}"] if unknown else []
        raise ValueError(f"X has other columns than fit was given: it {listed(lacks + adds)}")


def choice(name: str, value: object, options: Collection[str]) -> None:
    """Refuse a value that is not one of the options."""
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}")


def positive(name: str, value: object) -> float:
    """`value` as a finite float above zero."""
    if not isinstance(value, int | float | np.integer | np.floating) or not 0 < value < math.inf:
        raise ValueError(f"{name} must be a positive number, not {value!r}")
    return float(value)


def whole(name: str, value: object, least: int | None = None) -> int:
    """`value` as an int, no smaller than `least`."""
    if not isinstance(value, int | np.integer):
        raise ValueError(f"{name} must be a whole number, not {value!r}")
    if least is not None and value < least:
        raise ValueError(f"{name} must be at least {least}, not {value!r}")
    return int(value)


def switch(name: str, value: object) -> bool:
    """`value` as a bool."""
    if value not in (True, False):
        raise ValueError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def _text_column(name: str, values: object, given: Labels) -> str:
    """What is wrong with a data frame that has a column of words, such as its labels."""
    if given.dtype != object or given.ndim != 2:
        return ""
    for heading, column in zip(columns(values), given.T, strict=False):
        try:
            column.astype(np.float64)
        except (TypeError, ValueError, OverflowError):
            return f"{name}'s column {heading!r} holds more than numbers: drop it, or encode it"
    return ""


def _is_missing(label: object) -> bool:
    if isinstance(label, float | np.floating):
        return not math.isfinite(label)
    return label is None or type(label).__name__ == "NAType"  # pandas' NA


def _refuse_masked(name: str, values: object) -> None:
    """numpy would use the values under a mask as though they were there."""
    masked = sys.modules.get("numpy.ma")  # It is slow to import, and no mask exists without it.
    if masked and _has_mask(values, masked.MaskedArray):
        raise ValueError(f"{name} contains masked values: drop those rows or fill them in")


def _has_mask(values: Any, masked_array: Any) -> bool:
    if isinstance(values, list | tuple):
        nested = (item for item in values if not isinstance(item, float | int | str))
        return any(_has_mask(item, masked_array) for item in nested)
    return isinstance(values, masked_array) and bool(values.mask.any())


def _refuse_times(name: str, array: Labels) -> None:
    """numpy would count dates from 1970 in a unit of its own choice, and NaT as -9.2e18."""
    if array.dtype.kind in "biuf":
        return
    kinds = set(map(type, array.flat)) if array.dtype == object else {array.dtype.type}
    if any(issubclass(kind, np.datetime64 | np.timedelta64 | date | timedelta) for kind in kinds):
        raise ValueError(f"{name} contains dates, durations or NaT: convert them to numbers first")
