"""Several students at one browser, and one student with a slip in their identifier."""

from tests.lab.exercises.test_doing import PARTS, Exercise, Student

ALL, NONE = [1, 1, 1, None], [0, 0, 0, 0]


def being(student, identifier):
    return student.do("homework.identify", value=identifier)


def ada():
    return being(Student(Exercise("T", PARTS)).do_all(), "ada").go(1)


def test_each_identifier_has_its_own_work_even_after_a_reload():
    student = being(ada(), "bo")
    assert (student.shares, student.weights) == (NONE, [0, 1, 0])
    assert student.do("edit.undo").shares == NONE
    student.do("homework.claim", value="no").go(3).answer("2")
    again = Student(student.link, student.storage)
    assert again.shares == [0, 0, 1, 0]
    assert being(again, " A da").shares == ALL
    assert "Was that you?" not in again.text("homework-foot")
    assert being(again, "bo").shares == [0, 0, 1, 0]


def test_a_mended_identifier_gets_its_work_back_with_one_press():
    student = being(being(being(ada(), ""), "adaa"), "ada1")
    student = Student(student.link, student.storage)
    assert "4 answers given as “ada”" in student.text("homework-foot")
    assert "First say" in student.do("handing_in.begin").message
    assert student.do("homework.claim", value="yes").shares == ALL
    assert being(student, "ada").shares == NONE


def test_answers_given_under_no_identifier_never_replace_saved_ones():
    student = ada().do("homework.put_away")
    assert (student.shares, student.lab.sitting.work.student) == (NONE, "")
    assert being(student.go(3).answer("1"), "ada").shares == ALL
    assert student.do("homework.claim", value="yes").shares == ALL


def test_erasing_takes_only_ones_own_work():
    student = being(ada(), "bo").go(2).answer("777").do("homework.erase")
    assert "777" not in str(student.storage)
    assert being(student, "ada").shares == ALL


def test_a_host_that_names_another_student_does_not_write_over_the_last():
    student = ada().do("handing_in.resume", student="bo", work="")
    assert student.shares == NONE
    assert being(Student(student.link, student.storage), "ada").shares == ALL


def test_a_host_brings_back_what_its_student_put_away():
    student = ada().do("homework.put_away")
    assert student.do("handing_in.resume", student="ada", work="").shares == ALL


def test_a_number_is_saved_at_each_key_and_judged_once_entered():
    student = Student(Exercise("T", PARTS)).go(2).do("homework.write", value="4")
    assert Student(student.link, student.storage).shares[1] == 1
    assert "✓" not in student.text("homework-head") + student.text("homework-feedback")
    assert "Right" in student.do("homework.enter").text("homework-feedback")
