"""The grid loses no typing, and lets no slip through in silence."""

import pytest

from tests.lab.driver import Driver


def reopened(lab):
    return lab.do("page.dialog", name="typing", address="").do("grid.begin")


def typed(text):
    return reopened(Driver()).do("grid.clear").do("grid.paste", row=1, column=0, value=text)


def labelled(labels):
    return typed("".join(f"{i},{i % 3},{y}\n" for i, y in enumerate(labels.split())))


def test_an_unfinished_table_says_so_and_gives_way_to_the_one_on_show():
    lab = reopened(Driver("data=and")).do("grid.cell", row=1, column=0, value="77")
    assert "resumed" not in lab.flags
    reopened(lab.open("a,b,y\n5,6,0\n7,8,1\n"))
    assert ("resumed" in lab.flags, lab.lab.draft.cells[1][0]) == (True, "77")
    lab.do("grid.start_over")
    assert ("resumed" in lab.flags, lab.lab.draft.cells[1]) == (False, ["5", "6", "0"])
    assert lab.do("grid.clear").do("grid.bring_back").lab.draft.cells[1][0] == "77"


def test_a_table_too_large_for_the_grid_leaves_the_typing_alone():
    lab = reopened(typed("1,2,0\n").visit("data=blobs&n=500")).do("grid.start_over")
    assert ("too large" in lab.message, lab.lab.draft.cells[1]) == (True, ["1", "2", "0"])


def test_clear_can_be_taken_back_until_something_is_typed():
    lab = reopened(typed("1,2,0\n").do("grid.clear").do("grid.clear"))
    assert "replaced" in lab.flags
    assert lab.do("grid.bring_back").lab.draft.cells[1] == ["1", "2", "0"]
    assert "replaced" not in lab.flags
    assert "replaced" not in lab.do("grid.clear").do("grid.cell", row=1, column=0, value="3").flags


def test_a_slip_that_would_make_classes_a_number_to_predict_is_queried():
    lab = labelled("0 1 0 1 0. 0.1").do("grid.use")
    assert (list(lab.lab.draft.marked), lab.scene.own) == ([(6, 2)], None)
    assert "number to predict" in lab.message
    assert lab.do("grid.use").lab.subject.problem.kind == "numeric"


@pytest.mark.parametrize("labels", ["0.5 1.5 2.5", "0 0 0 1.5 2.5", "1 1 2 2 3.5 4.5 6"])
def test_numbers_to_predict_are_taken_at_once(labels):
    assert labelled(labels).do("grid.use").lab.subject.problem.kind == "numeric"


def test_a_column_of_words_is_told_the_way_forward():
    assert "CSV file" in typed("sunny\t1\t0\nrain\t2\t1\n").do("grid.use").message
    assert "CSV file" not in typed("sunny\t1\t0\n3\t2\t1\n").do("grid.use").message
