"""Files with a tempting wrong reading: each is read rightly with a note, or asked about."""

import pytest


def noted(table, words):
    return any(words in note for note in table.notes)


def with_first(name, values):
    rows = (f"{value},{i * 37 % 101 / 4},{i % 2}" for i, value in enumerate(values))
    return "\n".join([f"{name},score,pass", *rows])


@pytest.mark.parametrize("header", ["", "a b result\n", "exam 1  exam 2  result\n"])
@pytest.mark.parametrize("repeats", [1, 300])
def test_trailing_words_are_one_label(read, header, repeats):
    table = read(header + "0.36 4.64 not admitted\n" * repeats + "0.5 1.2 admitted\n" * repeats)
    assert table.class_names == ("admitted", "not admitted")
    assert table.X.shape == (2 * repeats, 2)
    assert table.choices.header == bool(header)
    assert noted(table, "“not admitted”")


@pytest.mark.parametrize("header", ["", "a b colour result\n"])
def test_two_columns_of_words_stay_apart(read, header):
    table = read(header + "1 2 red yes\n3 4 blue no\n5 7 red no\n", label=-1)
    assert table.class_names == ("no", "yes")


def test_na_is_a_class_beside_one_other_word(preview):
    table = preview("a,b,region\n1.5,2.5,NA\n2.5,3.1,EU\n0.5,4.2,NA\n3.5,1.7,EU\n4.5,0.3,NA")
    assert (table.class_names, table.left_out) == (("EU", "NA"), 0)
    assert table.label_candidates == (2, 1)
    assert noted(table, "“NA” is read as a class")


def test_a_students_number_is_known_by_its_name(read):
    table = read(with_first("Matrikelnummer", (4100003 + i * 7919 % 5003 for i in range(12))))
    assert table.feature_names == ("score",)


@pytest.mark.parametrize(
    ("name", "start"), [("weight", 120347), ("time", 1700000003), ("timestamp", 1700000003)]
)
def test_long_numbers_under_any_other_name_are_a_feature(read, name, start):
    table = read(with_first(name, range(start, start + 12 * 7919, 7919)))
    assert table.feature_names == (name, "score")


def test_unix_times_need_no_name(read):
    text = with_first("time", range(1700000003, 1700090000, 7919))
    assert read(text.partition("\n")[2]).X.shape == (12, 2)


def test_a_named_column_that_counts_up_is_kept_with_a_note(read):
    table = read(with_first("hours", range(1, 31)))
    assert (table.feature_names, table.label_candidates) == (("hours", "score"), (2,))
    assert noted(table, "take it out of the features")


@pytest.mark.parametrize("name", ["", "X", "...1", "Nummer"])
def test_other_counting_columns_stay_out(read, name):
    assert read(with_first(name, range(1, 31))).feature_names == ("score",)


def test_a_code_for_a_gap_is_kept_with_a_note(read):
    table = read(with_first("a", [3, -999, 5, -9999, 8]))
    assert table.X[:, 0].tolist() == [3, -999, 5, -9999, 8]
    assert noted(table, "kept -999 and -9999")
    assert not noted(read(with_first("a", [300, -999, -800, 20])), "-999")


def test_merged_spellings_are_noted(read):
    table = read("a,y\n1,<=50K\n2,>50K\n3,<=50K.\n4,>50K")
    assert noted(table, "“<=50K.” as “<=50K”")


@pytest.mark.parametrize("header", ["", "a,b,y\n"])
def test_fractions_among_numbers(read, header):
    table = read(header + "1/2,2,no\n1,3,yes\n-3/4,5,no\n0.25,1,yes\n2,4,no")
    assert table.X[:, 0].tolist() == [0.5, 1, -0.75, 0.25, 2]
    assert noted(table, "“1/2” is 0.5")


def test_amounts_are_numbers_if_they_share_their_unit(read):
    assert read(with_first("a", ["1.5 kg", "NA", "2kg", "7 kg"])).X[:, 0].tolist() == [1.5, 2, 7]
    assert read(with_first("a", ["1.5 kg", "200 g", "7 kg"])).feature_names == ("score",)


def test_fractions_alone_could_be_dates(read):
    assert read(with_first("when", ["1/2", "3/4", "5/6"])).feature_names == ("score",)


def test_the_apostrophe_of_an_export_is_removed(read):
    table = read("'=1+1,'-x,'tis,y\n1,2,3,'@a\n4,5,6,'+b\n")
    assert (table.feature_names, table.class_names) == (("=1+1", "-x", "'tis"), ("+b", "@a"))


@pytest.mark.parametrize(
    "text",
    [
        "x1,0,0,1,1\nx2,0,1,0,1\ny,0,0,0,1",
        ",A,B,C,D\nx1,0,0,1,1\nx2,0,1,0,1\nt,0,0,0,1",
        "height,1,5,3,4\nweight,7,2,9,1\nclass,a,b,a,b",
        "hours,1,5,3,4,8\nscore,7,2,9,1,6\npass,0,1,0,1,1",
    ],
)
def test_a_sideways_table_is_asked_about(read, preview, text):
    with pytest.raises(ValueError, match="sideways"):
        read(text)
    assert not preview(text, label=0).questions


def test_a_short_wide_table_is_not_sideways(read):
    assert read("cat,1,0,0,1,1\ndog,0,1,1,0,1\nhen,1,1,0,0,0", features=[1, 2]).X.shape == (3, 2)
