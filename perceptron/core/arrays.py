"""Short names for the kinds of array that the project passes around, and a few helpers."""

import numpy as np

Floats = np.ndarray[tuple[int, ...], np.dtype[np.float64]]
Ints = np.ndarray[tuple[int, ...], np.dtype[np.intp]]
Mask = np.ndarray[tuple[int, ...], np.dtype[np.bool_]]
Counts = np.ndarray[tuple[int, ...], np.dtype[np.int64]]  # intp has only 32 bits in a browser


def row_blocks(X: Floats, numbers: int = 2**16) -> list[slice]:
    """The rows of X in blocks of about so many numbers, to keep temporaries and pauses small."""
    rows = max(1, numbers * len(X) // max(1, X.size))
    return [slice(start, start + rows) for start in range(0, len(X), rows)]


def with_constant(X: Floats, fit_intercept: bool) -> Floats:
    """X with one more column, the input that the bias multiplies: 1, or 0 if there is no bias."""
    inputs = np.empty((len(X), X.shape[1] + 1))
    inputs[:, :-1] = X
    inputs[:, -1] = fit_intercept
    return inputs


def column_sizes(X: Floats) -> Floats:
    """The largest size in each column."""
    sizes = np.zeros(X.shape[1])
    for rows in row_blocks(X):
        narrow = X.shape[1] < 32  # numpy is slow to reduce short rows, so lay them out by column
        sizes = np.maximum(sizes, np.abs(X[rows], order="F" if narrow else "K").max(axis=0))
    return sizes
