"""Which column is the label, which are features, and what the classes are."""

import pytest

from perceptron.core.tables import Choices, finish, interpret, read_cells
from perceptron.core.tables.inference import parsing


def table_of(header, row, count=24):
    return "\n".join([header, *(",".join(map(str, row(i))) for i in range(count))])


def measure(i):
    return (i * 37 % 101) / 4 + 0.1


@pytest.mark.parametrize("name", ["target", "Class", "y", "Outcome", "diagnosis", "Survived"])
def test_a_label_is_found_by_name_anywhere(read, name):
    table = read(table_of(f"a,{name},b", lambda i: (measure(i), i % 3, i % 2)))
    assert (table.label_name, table.feature_names) == (name, ("a", "b"))
    assert table.label_candidates == (1,)


def test_the_library_asks_about_two_possible_labels(read, preview):
    text = table_of("won,a,tier", lambda i: (i % 2, measure(i), i % 5 + 1))
    assert preview(text).label_candidates == (0, 2)
    with pytest.raises(ValueError, match=r"could be “won” or “tier”. Pass label="):
        read(text)
    assert read(text, label="won").feature_names == ("a", "tier")


def test_numbered_classes_in_the_first_column_are_proposed(preview):
    table = preview(table_of("", lambda i: (i % 3 + 1, measure(i), 500 + i * i)))
    assert table.class_names == ("1", "2", "3")


def test_beside_x_a_column_y_is_a_coordinate(read):
    assert read("x,y,c\n1,0,1\n2,1,1\n3,0,0\n").label_name == "c"


def test_a_number_to_predict(read):
    text = table_of("hours,score", lambda i: (i + 1, measure(i)))
    table = read(text)
    assert (table.feature_names, table.class_names) == (("hours",), ())
    assert table.codes.tolist() == table.y.tolist() == [measure(i) for i in range(24)]
    assert len(read(text, numeric=False).class_names) == 24


def test_a_kaggle_file(read):
    def row(i):
        ticket = f"PC {i}" if i % 4 == 0 else 1000 + i
        return (
            892 + i,
            i % 2,
            f'"Doe{i}, Mr. J"',
            "mf"[i % 3 > 0],
            measure(i),
            ticket,
            "2020-01-02",
            "",
        )

    table = read(table_of("PassengerId,Survived,Name,Sex,Age,Ticket,Date,", row))
    assert (table.label_name, table.feature_names, table.left_out) == ("Survived", ("Age",), 0)
    assert [each.name for each in table.columns if not each.why] == ["Survived", "Age"]
    assert [each.name for each in table.columns if not each.usable] == ["Name", "Date"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("Id", lambda i: 7 * i + 3),
        ("patient_id", lambda i: 900 - i),
        ("Serial No.", lambda i: i + 50),
        ("Unnamed: 0", lambda i: i * 5 % 24),
        ("#", lambda i: i + 1),
        ("", lambda i: i * 5 % 24),
        ("Row label", lambda i: i + 1 + (i > 9)),
    ],
)
def test_identifiers_are_not_features(read, name, value):
    table = read(table_of(f"{name},a,y", lambda i: (value(i), measure(i), i // 12)))
    assert table.feature_names == ("a",)
    assert "identifies" in table.columns[0].why


def test_long_numbers_without_a_name_are_asked_about(read):
    text = table_of("", lambda i: (842302 + i * 977, measure(i), "MB"[i % 2]))
    with pytest.raises(ValueError, match=r"only identify rows. Pass features="):
        read(text)
    assert read(text, features=[1]).X.shape == (24, 1)


@pytest.mark.parametrize("name", ["acid", "index", "number of rooms"])
def test_features_with_names_like_identifiers(read, name):
    table = read(table_of(f"{name},a,y", lambda i: (i % 7, measure(i), i % 2)))
    assert table.feature_names == (name, "a")


def test_four_rows_may_count_to_four(read):
    assert read("1,0,0\n2,1,0\n3,0,1\n4,1,1").X[:, 0].tolist() == [1, 2, 3, 4]


def test_a_typed_column_is_never_row_numbers(preview):
    text = table_of("n,b,y", lambda i: (i + 1, measure(i), i % 2))
    assert preview(text).feature_names == ("b",)
    assert preview(text, typed=True).feature_names == ("n", "b")


@pytest.mark.parametrize(
    "rows", ["0,0,0\n0,1,0\n1,0,0\n1,1,1", "0 1 1\n1 0 1", "3,3,1\n4,3,1", "1,2,1"]
)
def test_an_exercise_has_its_label_last(read, rows):
    table = read(rows)
    assert table.label_candidates == (2,)
    assert table.X.shape == (rows.count("\n") + 1, 2)


def test_dates_as_serial_numbers_are_not_a_feature(read):
    table = read(table_of("Start date,a,y", lambda i: (45000 + 3 * i, measure(i), i % 2)))
    assert table.feature_names == ("a",)


def test_a_single_class_is_proposed(preview):
    assert preview(table_of("", lambda i: (measure(i), i / 3, "cat"))).class_names == ("cat",)


@pytest.mark.parametrize(
    ("labels", "names", "codes"),
    [
        (["10", "9", "10.0", "9"], ("9", "10"), [1, 0, 1, 0]),
        (["+1", "−1", "1", "-1"], ("−1", "+1"), [1, 0, 1, 0]),
        (["Yes", "no", "YES", "No"], ("no", "Yes"), [1, 0, 1, 0]),
        (["+", "-", "−", "+"], ("-", "+"), [1, 0, 0, 1]),
        (["+", "o", "o", "+"], ("o", "+"), [1, 0, 0, 1]),
        (["None", "Mild", "None", "NA"], ("Mild", "None"), [1, 0, 1]),
        (["caf\u00e9", "tea", "cafe\u0301", "tea"], ("café", "tea"), [0, 1, 0, 1]),
    ],
)
def test_classes_are_sorted_with_the_positive_one_last(read, labels, names, codes):
    table = read(table_of("a,label", lambda i: (measure(i), labels[i]), count=4))
    assert (table.class_names, table.codes.tolist()) == (names, codes)


def test_two_words_are_a_feature_only_when_chosen(read):
    text = "age,smokes,y\n30,yes,1\n40,no,0\n50,Yes,0\n"
    assert read(text).feature_names == ("age",)
    table = read(text, features=["smokes", "age"])
    assert table.X.tolist() == [[1, 30], [0, 40], [1, 50]]
    assert "In “smokes”, “no” is read as 0 and “yes” as 1." in table.notes


def test_a_truth_table_in_words(read):
    table = read(
        "p,q,p and q\nFALSE,FALSE,FALSE\nFALSE,TRUE,FALSE\nTRUE,FALSE,FALSE\nTRUE,TRUE,TRUE"
    )
    assert table.X.tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert (table.codes.tolist(), table.label_candidates) == ([0, 0, 0, 1], (2,))


SMALL = "a,b,c,name\n1,2,0,Al\n3,4,1,Bo\n5,6,1,Cy\n7,8,0,Di\n9,9,0,Ed\n"


def test_columns_by_name_or_index(read):
    table = read(SMALL, label="A", features=[-2, "b"])
    assert (table.label_name, table.feature_names) == ("a", ("c", "b"))
    assert read(SMALL, features=["b", "c"]).label_name == "a"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"label": "z"}, "no column 'z'.*“a”, “b”"),
        ({"features": [4]}, "no column 4"),
        ({"label": "a", "features": ["a"]}, "both the label and a feature"),
        ({"features": ["name"]}, "Row 2, column “name”"),
        ({"features": []}, "at least one feature"),
        ({"sheet": "Data"}, "not a workbook"),
    ],
)
def test_options_that_cannot_be_met(read, options, cause):
    with pytest.raises(ValueError, match=cause):
        read(SMALL, **options)


def test_the_header_can_be_overruled(preview):
    assert preview("1,2,3\n4,5,0\n6,7,1", header=True).feature_names == ("1", "2")
    assert preview(SMALL, header=False).sample[0] == ("a", "b", "c", "name")


def test_the_resolved_choices_give_the_same_table_again(preview):
    first = preview(SMALL)
    assert first.choices == Choices(True, 2, (0, 1), False, ".")
    assert preview(SMALL, **vars(first.choices)).X.tolist() == first.X.tolist()


def test_a_changed_label_converts_no_text_again(monkeypatch):
    cells = finish(read_cells(SMALL.encode(), "small.csv"))
    finish(interpret(cells, Choices()))
    monkeypatch.delattr(parsing, "to_numbers")
    changed = finish(interpret(cells, Choices(label=0)))
    assert changed.X[:, 0].tolist() == [2, 4, 6, 8, 9]
