"""Files that declare their columns: ARFF, Orange's header, and libsvm."""

import pytest

ARFF = """% Notes, draft
@RELATION toy
@attribute 'petal width' numeric
@attribute note string
@attribute grade {1, 2, 3}
@attribute kind {a, 'b, c'}

@data
1.5,'it\\'s, odd',1,a % checked
% 9,x,1,a
?,x,2,a
3.5, "y", 3, 'b, c'
{1 z, 2 2}
"""


def test_arff_gives_its_names_types_and_label(read):
    table = read(ARFF)
    assert (table.feature_names, table.label_name) == (("petal width",), "kind")
    assert (table.X.tolist(), table.y.tolist()) == ([[1.5], [3.5], [0]], ["a", "b, c", "a"])
    assert "Left out row 11: no value in “petal width”." in table.notes
    assert read(ARFF, features=["grade"]).feature_names == ("grade = 1", "grade = 2", "grade = 3")


def test_in_arff_a_numeric_label_is_a_number_and_one_called_class_may_be_first(read):
    rows = "@data\n" + "".join(f"{i % 3},{i % 4}\n" for i in range(24))
    assert read("@relation r\n@attribute a real\n@attribute b integer\n" + rows).class_names == ()
    table = read("@relation r\n@attribute class {0,1,2}\n@attribute b integer\n" + rows)
    assert (table.class_names, table.feature_names) == (("0", "1", "2"), ("b",))


@pytest.mark.parametrize(
    "header",
    [
        "discrete\tcontinuous\tcontinuous\tdiscrete\nclass\t\tignore\tmeta",
        "d\tc\tc\ts\nc\t\ti\tm",
        "a b\tc\tc\td\nclass\t\tmeta\tmeta",
        "\t\t\t\nclass\t\tmeta\tmeta",
    ],
)
def test_oranges_header_gives_the_roles(read, header):
    table = read(f"kind\twidth\tyear\tlabel\n{header}\na\t1.5\t1999\tx\nb\t2.5\t2004\ty\n")
    assert (table.feature_names, table.label_name) == (("width",), "kind")
    assert (table.X.tolist(), table.y.tolist()) == ([[1.5], [2.5]], ["a", "b"])


def test_letters_that_orange_uses_can_be_data(read):
    assert len(read("a,b,y\nc,d,s\nm,i,c\nc,d,c\nm,d,s\n").y) == 4


@pytest.mark.parametrize("end", ["\n", " \r\n", " # a remark: 7\n"])
def test_libsvm_fills_in_zeros(read, end):
    table = read(end.join(["1 1:0.5 2:1.5", "-1 1:2.5 2:0.2", "+1 qid:3 2:1.9", "-1 1:3.0", "1"]))
    assert table.X.tolist() == [[0.5, 1.5], [2.5, 0.2], [0, 1.9], [3, 0], [0, 0]]
    assert table.y.tolist() == [1, -1, 1, -1, 1]


def test_libsvm_may_count_from_zero(read):
    assert read("0 0:1 2:3\n1 1:2\n").X.tolist() == [[1, 0, 3], [0, 2, 0]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1 1:2\n0 1:3\n1 4 5\n", "Row 3 is not a label"), ("@relation r\n1,2\n", "@attribute")],
)
def test_a_broken_file_names_its_fault(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)
