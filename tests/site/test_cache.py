"""Cached folders appear whole or not at all."""

import os

import pytest

from perceptron.site import cache


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def writing(text):
    return lambda folder: (folder / "file").write_text(text)


def test_a_folder_is_made_once():
    cache.folder("a", writing("first"))
    assert (cache.folder("a", writing("second")) / "file").read_text() == "first"


def test_an_interruption_leaves_nothing():
    def interrupted(folder):
        writing("half")(folder)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.folder("a", interrupted)
    assert list(cache.home().iterdir()) == []


def test_the_loser_of_a_race_uses_the_winners_folder():
    def overtaken(folder):
        writing("loser")(folder)
        cache.folder("a", writing("winner"))

    assert (cache.folder("a", overtaken) / "file").read_text() == "winner"
    assert [entry.name for entry in cache.home().iterdir()] == ["a"]


def test_only_long_unused_folders_are_pruned():
    for name in ("forgotten", "used"):
        os.utime(cache.folder(name, writing(name)), (0, 0))
    cache.folder("used", writing("again"))
    cache.prune()
    assert [entry.name for entry in cache.home().iterdir()] == ["used"]


def test_a_digest_tells_names_from_contents():
    assert cache.digest({"a": b"bc"}) != cache.digest({"ab": b"c"})
    assert cache.digest({"a": b"1", "b": b"2"}) == cache.digest({"b": b"2", "a": b"1"})
