"""Tables too large for a link: storing, listing, reopening, and links that miss theirs."""

import pytest

from tests.lab.driver import Driver


def big(seed):
    rows = (f"{i % 89 / 7:.3f},{i * seed % 31 / 3:.3f},{i % 11},{i % 2}\n" for i in range(2000))
    return "a,b,c,label\n" + "".join(rows)


class Device(Driver):
    """A lab whose page stores what it is handed, as static/stored_tables.js does."""

    def __init__(self, link="panel=setup"):
        self.files, self.abouts, self.writes = {}, {}, 0
        super().__init__(link)

    def send(self, kind, payload=None, **arguments):
        super().send(kind, payload, **arguments)
        if keep := self.news.get("keep"):
            self.files.pop(keep["replaces"], None)
            self.files[keep["key"]], self.writes = bytes(self.buffers[-1]), self.writes + 1
            self.abouts[keep["key"]] = keep["about"]
        elif self.files.pop(self.news.get("forget"), None) is None:
            return self
        tables = {key: (self.abouts[key], True) for key in self.files}
        return self.send("stored.listed", tables=tables, persistent=False)

    def rest(self):
        return self.do("page.rest")


def test_a_table_is_stored_once_however_it_is_read():
    lab = Device().open(big(1)).rest().set("w1", 2).rest()
    assert lab.writes == 1
    for on in (False, True, False):
        lab.do("tables.choose", name="features", value="2", on=on).rest()
    (key,) = lab.files
    assert f"stored={key}" in lab.link
    assert lab.abouts[key] == "t.csv (2,000 rows, 2 features)"


def test_no_table_makes_way_for_another_and_each_can_be_reopened():
    lab = Device()
    for seed in range(1, 24):
        lab.open(big(seed), name=f"{seed}.csv").set("w1", seed).rest()
    first = next(iter(lab.files))
    assert (len(lab.files), "1.csv (2,000" in lab.set("panel", "setup").text("stored-tables")) == (
        23,
        True,
    )
    assert f"stored={first}" in lab.do("stored.reopen", lab.files[first], value=first).link
    assert lab.weights[0] == 1


def test_tables_that_are_left_before_any_rest_are_stored_for_back_to_find():
    lab = Device().open(big(1), name="1.csv").open(big(2), name="2.csv")
    lab.do("opening.address", link="data=xor", visit=1)
    assert not lab.reply["saved"]
    assert lab.rest().rest().reply["saved"]
    assert [lab.abouts[key][:5] for key in lab.files] == ["1.csv", "2.csv"]
    assert lab.rest().writes == 2


def test_a_table_that_was_stored_before_is_not_replaced_by_a_reading_of_it():
    lab = Device().open(big(1)).rest().do("tables.confirm").set("data", "xor").open(big(1)).rest()
    assert len(lab.do("tables.choose", name="features", value="2", on=False).rest().files) == 2


def test_deleting_asks_first():
    lab = Device().open(big(1)).rest().set("data", "xor")
    (key,) = lab.files
    assert "Delete for good" in lab.set("panel", "setup").do(
        "stored.ask_to_delete", value=key
    ).text("stored-tables")
    assert lab.do("stored.ask_to_delete").do("stored.delete").files
    assert not lab.do("stored.ask_to_delete", value=key).do("stored.delete").files
    assert list(lab.do("edit.undo").rest().files) == [key]


@pytest.mark.parametrize(("refusal", "said"), [("full", "is full"), ("refused", "won't store")])
def test_a_refusal_is_named_truly(lab, refusal, said):
    lab = lab().open(big(1)).do("page.rest")
    tables = {lab.news["keep"]["key"]: ("t", False)}
    assert said in lab.do("stored.listed", tables=tables, persistent=False, refusal=refusal).message
    assert ("unstored" in lab.flags, "keep" in lab.do("page.rest").news) == (True, False)


def test_a_link_whose_table_is_missing_stays_and_opens_with_the_scene_file(lab):
    teacher = lab().open(big(1)).set("title", "Week 1")
    file = teacher.saved("scene")
    link = teacher.set("title", "Week 2").set("w1", 3).link
    student = lab(link)
    assert ("unopened" in student.flags, student.text("unopened-title")) == (True, "Week 2")
    assert (student.link, student.scene.title) == (link, "")
    student.open(file, how="dropped")
    assert ("unopened" in student.flags, student.entries) == (False, [link])
    assert (student.scene.title, student.weights[0]) == ("Week 2", 3)


def test_going_on_without_a_table_leaves_its_link_in_the_history(lab):
    lab = lab("stored=00&title=T").do("opening.something_else")
    assert ("unopened" in lab.flags, lab.entries[0], len(lab.entries)) == (
        False,
        "stored=00&title=T",
        2,
    )
