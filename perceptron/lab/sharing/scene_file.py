"""Scene files, and tables too large for a link, which the device keeps in the same form.

A scene file is JSON: `format`, `version`, `link` and, if the link says `stored=`, `table`.
A table's `values` are its rows, label last, as little-endian doubles, deflated, in base 64.
"""

import base64
import json
import zlib
from functools import lru_cache
from typing import Any

import numpy as np

from perceptron.core.arrays import row_blocks
from perceptron.core.data.dataset import Dataset
from perceptron.core.limits import MAX_CELLS, MAX_CLASSES, MAX_COLUMNS, MAX_ROWS
from perceptron.lab.state.setting_types import HUGE, InputError

FORMAT, VERSION = "perceptron-lab", 1
MOST_BYTES = 120 * 2**20
"""Enough for the largest table, however badly it deflates."""


@lru_cache(maxsize=1)
def key_of(data: Dataset) -> str:
    """A name that depends on the table's contents alone."""
    names = json.dumps([data.feature_names, data.class_names, data.label_name]).encode()
    checksum = 0
    for rows in row_blocks(data.X):
        checksum = zlib.crc32(data.X[rows].tobytes(), checksum)
    return f"{checksum:08x}{zlib.crc32(data.y.tobytes(), zlib.crc32(names)):08x}"


def write_file(link: str, data: Dataset | None) -> bytes:
    document: dict[str, Any] = {"format": FORMAT, "version": VERSION, "link": link}
    if data:
        deflater = zlib.compressobj(1)
        blocks = (np.column_stack([data.X[rows], data.y[rows]]) for rows in row_blocks(data.X))
        packed = [deflater.compress(block.astype("<f8").tobytes()) for block in blocks]
        values = b"".join([*packed, deflater.flush()])
        document["table"] = {
            "features": data.feature_names,
            "classes": data.class_names,
            "label": data.label_name,
            "values": base64.b64encode(values).decode(),
        }
    return json.dumps(document, indent=1).encode()


def is_scene_file(contents: bytes) -> bool:
    """Whether a file is meant as one, whatever it is called. It may still be damaged."""
    start = contents[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return start.startswith(b"{") and FORMAT.encode() in contents.replace(b"\0", b"")


def read_file(contents: bytes, name: str = "") -> tuple[str, Dataset | None]:
    if len(contents) > MOST_BYTES:
        raise InputError(f"The scene file is larger than the limit of {MOST_BYTES >> 20} MB.")
    try:
        document = json.loads(contents)
        kind, version = document["format"], document["version"]
        if kind == FORMAT and version == VERSION:
            table = document.get("table")
            return "" + document["link"], None if table is None else _table(table, name)
    except (ValueError, TypeError, KeyError, RecursionError, zlib.error) as error:
        raise InputError("This is not a scene file, or it is damaged or cut short.") from error
    if kind != FORMAT:
        raise InputError("This is not a scene file of Perceptron Lab.")
    raise InputError(f"This scene file is from a newer release: this one reads version {VERSION}.")


def _table(table: dict[str, Any], title: str) -> Dataset:
    features, classes = (tuple("" + name for name in table[key]) for key in ("features", "classes"))
    if not 1 <= len(features) < MAX_COLUMNS or len(classes) == 1 or len(classes) > MAX_CLASSES:
        raise ValueError("the number of features or classes is out of range")
    inflater, width = zlib.decompressobj(), len(features) + 1
    most = min(width * MAX_ROWS, MAX_CELLS + MAX_ROWS)  # The labels may come on top.
    packed = inflater.decompress(base64.b64decode(table["values"]), 8 * most + 8)
    cells = np.frombuffer(packed, "<f8").reshape(-1, width)
    y = cells[:, -1]
    labelled = not classes or ((y == y.round()) & (y >= 0) & (y < len(classes))).all()
    is_bounded = cells.min(initial=0) >= -HUGE and cells.max(initial=0) <= HUGE
    if not (inflater.eof and labelled and is_bounded):
        raise ValueError("the values are out of range")
    return Dataset(cells[:, :-1], y, features, classes, "" + table["label"], title)
