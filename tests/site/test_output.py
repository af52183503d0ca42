"""The build removes only what it wrote."""

import pytest

from perceptron.site import output
from perceptron.site.project import read_all
from perceptron.site.report import BuildError

OLD = {"old/a.js": b"a", "index.html": b"old"}
NEW = {"new/deep/a.js": b"b", "index.html": b"new"}


def test_a_new_site_replaces_the_old_one(tmp_path):
    output.write(tmp_path, OLD)
    output.write(tmp_path, NEW)
    assert read_all(tmp_path) == NEW
    assert not (tmp_path / "old").exists()


@pytest.mark.parametrize("target", [".", "thesis.tex"])
def test_someone_elses_folder_or_file_is_refused(tmp_path, target):
    (tmp_path / "thesis.tex").write_bytes(b"years of work")
    with pytest.raises(BuildError, match="left alone"):
        output.write(tmp_path / target, NEW)
    assert [file.name for file in tmp_path.iterdir()] == ["thesis.tex"]


def test_files_added_to_a_site_survive_a_rebuild(tmp_path):
    output.write(tmp_path, OLD)
    (tmp_path / "old" / "mine.txt").write_bytes(b"mine")
    output.write(tmp_path, NEW)
    assert read_all(tmp_path) == NEW | {"old/mine.txt": b"mine"}


def test_a_damaged_ledger_cannot_reach_outside_the_site(tmp_path):
    (tmp_path / "outside").touch()
    output.write(tmp_path / "site", OLD)
    (tmp_path / "site" / output.LEDGER).write_text("../outside\n\n")
    output.write(tmp_path / "site", NEW)
    assert (tmp_path / "outside").exists()


def test_an_interruption_keeps_the_old_site_and_is_tidied_later(tmp_path):
    class Interrupted(dict):
        def items(self):
            yield "new/deep/a.js", b"b"
            raise KeyboardInterrupt

    output.write(tmp_path, OLD)
    with pytest.raises(KeyboardInterrupt):
        output.write(tmp_path, Interrupted(NEW))
    assert OLD.items() <= read_all(tmp_path).items()
    output.write(tmp_path, OLD)
    assert read_all(tmp_path) == OLD
