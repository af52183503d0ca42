"""Seeded random tables come back unchanged, and damaged files are read or refused."""

import csv
import io
import random

import numpy as np
import pytest

NAMES = ["width", "petal length", "Größe", "x₁", "рост", "身長", "a,b", 'the "size"', "<b>", "=A1"]
CLASSES = [["no", "yes"], ["Iris setosa", "Iris virginica"], ["да", "нет"], [-1, 1], [0, 1, 2]]


def random_table(rng):
    """Names, features, labels."""
    names = rng.sample(NAMES, rng.randint(1, 5))
    classes = rng.choice(CLASSES)
    labels = classes * 2 + rng.choices(classes, k=rng.randint(0, 30))
    scales = [10 ** rng.randint(0, 4) for _ in names]
    X = [[round(rng.uniform(-scale, scale), 4) for scale in scales] for _ in labels]
    return names, X, labels


def in_a_random_dialect(rng, header, X, labels):
    separator, decimal = rng.choice(",;\t| "), rng.choice(".,")
    minus = rng.choice("-−")

    def written(x):
        return f"{x:.4f}".replace(".", decimal).replace("-", minus)

    rows = [[*map(written, row), label] for row, label in zip(X, labels, strict=True)]
    if header:
        rows.insert(0, [*header, "class"])
        if rng.random() < 0.3:
            rows = [[row[-1], *row[:-1]] for row in rows]
        if rng.random() < 0.3:
            rows = [[i or "Id", *row] for i, row in enumerate(rows)]
    if rng.random() < 0.3:
        rows.insert(rng.randrange(len(rows)), [])
    if rng.random() < 0.3:
        rows.insert(0, ["Measurements"])
    file = io.StringIO()
    csv.writer(
        file,
        delimiter=separator,
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        lineterminator=rng.choice(["\n", "\r\n", "\r"]),
    ).writerows(rows)
    return file.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def test_tables_round_trip_through_the_dialects(preview):
    for seed in range(400):
        rng = random.Random(seed)
        names, X, labels = random_table(rng)
        header = rng.choice([names, None])
        table = preview(in_a_random_dialect(rng, header, X, labels))
        assert (table.X.tolist(), table.y.tolist(), table.questions) == (X, labels, ()), seed
        assert header is None or table.feature_names == tuple(names), seed


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_tables_round_trip_through_workbooks(preview, workbook, kind):
    for seed in range(15):
        names, X, labels = random_table(random.Random(seed))
        names = [name.removeprefix("=") for name in names]  # or it would be saved as a formula
        rows = [[*row, label] for row, label in zip(X, labels, strict=True)]
        table = preview(workbook(kind, Data=[[*names, "class"], *rows]))
        assert (table.X.tolist(), table.y.tolist()) == (X, labels), seed
        assert table.feature_names == tuple(names), seed


def damaged(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 8)):
        at = rng.randrange(len(data) + 1)
        junk = rng.choice(
            [rng.randbytes(1), *(bytes([c]) for c in b'",;\t\n #e-.9'), b"1e400", b""]
        )
        data[at : at + rng.choice([0, 1, len(junk), len(junk), 40])] = junk
    return bytes(data)


@pytest.mark.parametrize(("kind", "count"), [("text", 600), ("xlsx", 60), ("xls", 60), ("ods", 60)])
def test_a_damaged_file_gives_a_sound_table_or_a_value_error(preview, workbook, kind, count):
    refusals = 0
    for seed in range(count):
        rng = random.Random(seed)
        names, X, labels = random_table(rng)
        if kind == "text":
            data = in_a_random_dialect(rng, names, X, labels)
        else:
            data = workbook(kind, Data=[names, *X])
        try:
            table = preview(damaged(rng, data), header=rng.choice([None, True, False]))
        except ValueError:
            refusals += 1
            continue
        assert np.isfinite(table.X).all(), seed
        assert np.isfinite(table.codes).all(), seed
        assert table.X.shape == (len(table.y), len(table.feature_names)), seed
        assert table.X.size or table.questions, seed
    assert refusals > 0
