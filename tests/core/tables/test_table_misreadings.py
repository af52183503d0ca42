"""Tables that look like another kind of table, and the ordinary ones that resemble them."""

import pytest


def table_of(row, header="", height=24):
    """`row(i)` is the text of a row, in which each {} becomes a measurement."""
    amounts = ([(i + 3) * step % 101 / 4 + 0.1 for step in (37, 53, 71, 19)] for i in range(height))
    return "\n".join([header, *(row(i).format(*a) for i, a in enumerate(amounts))]).lstrip("\n")


def labelled(labels):
    return table_of(lambda i: "{},{}," + labels[i], "a,b,kind", len(labels))


def one_hot(i, high="1", low="0"):
    return ",".join(high if i % 3 == k else low for k in range(3))


@pytest.mark.parametrize("heading", ["Class {}", "group {}", "Points of class {}", "# class {}"])
@pytest.mark.parametrize("names", ["AB", "12", "123"])
@pytest.mark.parametrize("row", ["{} {}", "{} {} {}", "{},{}"])
def test_a_block_for_each_class(read, heading, names, row):
    text = "\n".join(table_of(lambda _: row, heading.format(name), 3) for name in names)
    with pytest.raises(ValueError, match=r"block for each class.*label="):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\nClass A\n1.5,2\n2,3.1\nClass B\n5,6.4\n6.1,7",
        "Class A\n0 0\n0 1\n1 0\nClass B\n1 1",
        "1st class\n1.5 2\n2 3.1\n2nd class\n5 6.4\n6.1 7",
    ],
)
def test_other_blocks(read, text):
    with pytest.raises(ValueError, match="block for each class"):
        read(text)


@pytest.mark.parametrize(
    ("header", "row", "label"),
    [
        ("age,bought,pay,in_FR,in_DE,in_ES", lambda i: f"{{}},{i % 2},{{}},{one_hot(i)}", "bought"),
        ("area,price,city_A,city_B,city_C", lambda i: "{},{}," + one_hot(i), "price"),
        ("area,price,city_B,city_C", lambda i: "{},{}," + one_hot(i)[2:], "price"),
    ],
)
def test_dummies_are_not_taken_for_the_label(read, header, row, label):
    with pytest.raises(ValueError, match=f"could be .*“{label}”.*label="):
        read(table_of(row, header))


def test_dummies_of_a_label_are_the_label(read):
    table = read(table_of(lambda i: "{},{}," + one_hot(i), "u,v,class_a,class_b,class_c"))
    assert (table.X.shape, len(table.class_names)) == ((24, 2), 3)


@pytest.mark.parametrize(
    ("labels", "slip"),
    [
        (["no", "no", "no", "yes", "yse", "yes", "yse"], "yse"),
        (["setosa", "virginica"] * 12 + ["setoza"] * 3, "setoza"),
        (["0", "1"] * 30 + ["o"] * 2, "o"),
        (["0", "0", "o", "1"], "o"),
        (["0", "1"] * 3 + ["o"] * 2, "o"),
    ],
)
def test_a_slip_in_the_labels_is_asked_about(read, labels, slip):
    with pytest.raises(ValueError, match=f"rows? {labels.index(slip) + 2}[ ,].*“{slip}”.*lone="):
        read(labelled(labels), label="kind")
    assert read(labelled(labels), label="kind", lone=True).y.tolist() == labels
    assert read(labelled(labels), label="kind", lone=False).left_out == labels.count(slip)


@pytest.mark.parametrize(
    "names",
    [
        "AA,Aa,aa",
        "class1,class2,class3",
        "type A,type B,type C",
        "I,II,III",
        "Iris-setosa,Iris-versicolor,Iris-virginica",
        "other,female,male",
    ],
)
def test_similar_names_are_separate_classes(read, names):
    *common, rare = names.split(",")
    assert len(read(labelled(common * 8 + [rare] * 2)).class_names) == 3


def test_a_first_row_of_words_that_come_again_is_data(read):
    rows = ["low,more,big,bad", "high,more,small,good", "low,2,small,good", "high,4,big,bad"]
    table = read("\n".join([*rows, "low,4,big,good", "high,2,big,bad", *rows, rows[2]]), label=-1)
    assert (len(table.X), table.choices.header) == (11, False)


def test_a_count_of_the_rows_does_not_displace_the_words(read):
    def day(i):
        return f"{i + 1},{['sun', 'rain'][i % 2]},{['yes', 'no', 'no'][i % 3]}"

    table = read(table_of(day, "Day,Outlook,PlayTennis", 14))
    assert table.feature_names == ("Outlook",)
    assert "Left out “Day”: it numbers or identifies the rows." in table.notes


@pytest.mark.parametrize("row", [lambda _: "{},{},{},?", lambda i: f"{{}},{i % 2},NA"])
def test_a_last_column_of_unknowns(read, row):
    with pytest.raises(ValueError, match=r"label were blank.*label="):
        read(table_of(row))


@pytest.mark.parametrize("header", ["classA_x,classA_y,classB_x,classB_y", "x1,y1,x2,y2"])
def test_classes_side_by_side(read, header):
    with pytest.raises(ValueError, match=r"side by side.*label="):
        read(table_of(lambda _: "{},{},{},{}", header))


def test_counts_above_whole_numbers(read):
    with pytest.raises(ValueError, match=r"Row 1 may only count.*header="):
        read(table_of(lambda i: f"{i * 7 % 25} {i * 11 % 25} {i % 2 + 1}", "24 2 2"))


def test_softened_targets_are_one_label(read):
    table = read(table_of(lambda i: "{},{}," + one_hot(i, "0.9", "0.1")))
    assert (table.X.shape, table.class_names) == ((24, 2), ("1", "2", "3"))


def test_oranges_one_line_header(read):
    table = read(table_of(lambda i: f"{{}},{{}},{'pq'[i % 2]},n{i % 3}", "C#a,b,cD#kind,mS#name"))
    assert (table.feature_names, table.label_name, len(table.X)) == (("a", "b"), "kind", 24)
