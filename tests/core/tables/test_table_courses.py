"""Tables as courses hand them out. Each is read rightly, or the option to settle it is named."""

import pytest

POINTS = ["1.0,2.1", "1.2,1.9", "4.0,0.5", "4.2,0.7", "7.1,3.0", "7.3,3.2"]


def labelled(labels, header=""):
    return header + "".join(f"{i * 37 % 101 / 4 + 0.1},{y}\n" for i, y in enumerate(labels))


@pytest.mark.parametrize(("low", "high"), [("0", "1"), ("-1", "+1"), ("False", "True")])
@pytest.mark.parametrize(("header", "names"), [("", "123"), ("u,v,a,b,c\n", "abc")])
def test_one_target_column_a_class(read, low, high, header, names):
    targets = [",".join(high if k == i // 2 else low for k in range(3)) for i in range(6)]
    table = read(header + "\n".join(map(",".join, zip(POINTS, targets, strict=True))))
    assert (table.X.shape, table.class_names) == ((6, 2), tuple(names))
    assert table.codes.tolist() == [0, 0, 1, 1, 2, 2]


def test_such_columns_may_be_features_instead(read):
    rows = [f"{i % 2},{int(i % 3 == 0)},{int(i % 3 == 1)},{int(i % 3 == 2)}" for i in range(36)]
    text = labelled(rows, "gpa,won,r,g,b\n")
    with pytest.raises(ValueError, match="could be “r to b” or “won”"):
        read(text)
    assert read(text, label="r to b").feature_names == ("gpa", "won")
    assert read(text, label=-1).label_name == "b"
    assert read(text.replace("won", "label")).feature_names == ("gpa", "r", "g", "b")


def test_a_truth_table_keeps_its_last_column_as_the_likeliest_label(preview):
    assert preview("0,0,1\n0,1,0\n1,0,1\n1,1,0\n").label_candidates == (2, 3)


@pytest.mark.parametrize("counts", ["2 2 6", "6 2 2", "6 3", "6", "6 2 cat dog"])
def test_a_first_line_of_counts(read, counts):
    rows = [f"{point} {1 + i // 3}".replace(",", " ") for i, point in enumerate(POINTS)]
    table = read("\n".join([counts, *rows]))
    assert (table.X.shape, table.class_names) == ((6, 2), ("1", "2"))
    assert table.feature_names == ("column 1", "column 2")


def test_counts_that_could_be_a_point_are_asked_about(read):
    text = "5 2 1\n1 2 1\n3 4 0\n2 2 1\n4 3 0\n9 1 0\n"
    with pytest.raises(ValueError, match=r"Row 1 may only count.*header="):
        read(text)
    assert [len(read(text, header=header).X) for header in (True, False)] == [5, 6]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("+,x1,x2,,-,x1,x2\n,5,4,,,0,1\n,6,2,,,1,3", "side by side"),
        ("a,b,y,a,b,y\n1,2,0,3,4,1\n5,6,1,7,8,0", "side by side"),
        ("5,4,,0,1\n6,2,,1,3\n7,3,,2,2", "side by side"),
        ("Class A\n1.5,2\n1.7,3.1\nClass B\n4,0.5\n5,0.7", "row 4 divides"),
        ("0.5 1.5\n1\n2.5 0.5\n0\n3.5 0.1\n0\n0.2 1.1\n1\n", "several rows"),
    ],
)
def test_a_layout_that_is_not_one_row_a_point(read, text, cause):
    with pytest.raises(ValueError, match=f"{cause}.*label="):
        read(text)


def test_a_misspelt_label_is_asked_about_by_row(read):
    text = labelled(["no", "no", "no", "yes", "yse", "yes"], "a,label\n")
    with pytest.raises(ValueError, match=r"row 6 has the class “yse”.*lone="):
        read(text)
    assert read(text, lone=True).class_names == ("no", "yes", "yse")
    assert read(text, lone=False).y.tolist() == ["no", "no", "no", "yes", "yes"]


def test_case_can_be_all_that_tells_classes_apart(read):
    text = labelled(["AA", "Aa", "aa"] * 5)
    assert read(text).class_names == ("AA", "Aa", "aa")
    assert read(text, merge=True).class_names == ("AA",)


def test_common_spellings_among_other_classes_are_asked_about(read):
    text = labelled(["Yes", "yes", "no"] * 5)
    with pytest.raises(ValueError, match=r"“Yes” and “yes”.*merge="):
        read(text)
    assert read(text, merge=True).class_names == ("no", "Yes")
    assert read(text, merge=False).class_names == ("no", "Yes", "yes")


@pytest.mark.parametrize("name", ["Species", "kind"])
def test_an_empty_label_column(read, name):
    text = f"length,width,{name}\n" + ",\n".join(POINTS) + ",\n"
    with pytest.raises(ValueError, match=f"“{name}” looks like the label.*label="):
        read(text)
    assert read(text, label="width").X.shape == (6, 1)


def test_an_empty_label_column_without_a_header(read):
    with pytest.raises(ValueError, match=r"label were blank.*label="):
        read(",\n".join(POINTS) + ",\n")


@pytest.mark.parametrize("constant", ["1", "-1", "1.0"])
def test_a_constant_first_column_is_offered_as_the_bias_input(read, constant):
    text = "".join(f"{constant},{point},{i // 3}\n" for i, point in enumerate(POINTS))
    with pytest.raises(ValueError, match=r"bias input.*bias=True"):
        read(text)
    assert [read(text, bias=bias).X.shape for bias in (True, False)] == [(6, 2), (6, 3)]


def test_a_second_copy_of_the_label_is_asked_about(read):
    text = labelled(["0,cat", "1,dog", "2,hen"] * 6, "size,code,species\n")
    with pytest.raises(ValueError, match=r"“code” determines “species”.*features="):
        read(text)
    assert read(text, features=["size"]).X.shape == (18, 1)


@pytest.mark.parametrize("repeats", [1, 20])
def test_without_numbers_each_word_is_a_feature(read, repeats):
    table = read("x,o,b,win\no,x,x,lose\nb,b,o,win\nx,x,b,lose\nb,x,x,win\no,o,b,lose\n" * repeats)
    assert table.feature_names[:3] == ("column 1 = b", "column 1 = o", "column 1 = x")
    assert table.X[0].tolist() == [0, 0, 1, 0, 1, 0, 1, 0, 0]
    assert table.class_names == ("lose", "win")


def test_beside_numbers_words_are_features_when_chosen(read):
    text = "outlook,heat,play\nsunny,30,no\nrain,18,yes\n?,21,yes\nfog,9,no\nsunny,25,yes\n"
    assert read(text).feature_names == ("heat",)
    table = read(text, features=["outlook", "heat"])
    assert table.feature_names == ("outlook = fog", "outlook = rain", "outlook = sunny", "heat")
    assert table.X[:3].tolist() == [[0, 0, 1, 30], [0, 1, 0, 18], [0, 0, 0, 21]]


def test_numbers_among_words_are_categories_too(read):
    text = "doors,class\n" + "2,bad\n3,bad\n4,good\n5more,good\n" * 5
    assert read(text).feature_names == ("doors = 2", "doors = 3", "doors = 4", "doors = 5more")


def test_the_numbered_labels_of_an_export_keep_their_order(read):
    table = read(labelled(["1: admitted", "0: refused"] * 3, "a,label\n"))
    assert table.class_names == ("0: refused", "1: admitted")
