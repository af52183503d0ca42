"""Fetching wheels: from a CDN on loopback, and from an index that is a local folder."""

import hashlib
import threading
import zipfile

import pytest

from perceptron.site import runtime
from perceptron.site.report import BuildError
from perceptron.site.serve import server

CONTENT = {"first-1-py3-none-any.whl": b"one", "second-2-py3-none-any.whl": b"two"}
WHEELS = {name: hashlib.sha256(content).hexdigest() for name, content in CONTENT.items()}


@pytest.fixture
def mirror(tmp_path):
    folder = tmp_path / "mirror"
    folder.mkdir()
    for name, content in CONTENT.items():
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture
def index(tmp_path, monkeypatch):
    """An empty folder that is pip's only source."""
    folder = tmp_path / "index"
    folder.mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    return folder


@pytest.fixture
def fetch(tmp_path, mirror, index, monkeypatch):
    monkeypatch.delenv("PERCEPTRON_RUNTIME_SOURCE", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    into = tmp_path / "into"
    into.mkdir()

    def fetch_all():
        runtime.fetch_wheels(WHEELS, into, cdn=f"http://127.0.0.1:{cdn.server_port}/")
        return {file.name: file.read_bytes() for file in into.iterdir()}

    with server(mirror) as cdn:
        threading.Thread(target=cdn.serve_forever, args=[0.01], daemon=True).start()
        yield fetch_all
        cdn.shutdown()


def publish_carrier(index):
    name, version = runtime.CARRIER.replace("-", "_").split("==")
    with zipfile.ZipFile(index / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        info = f"{name}-{version}.dist-info"
        wheel.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}"
        )
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any")
        for file, content in CONTENT.items():
            wheel.writestr(runtime.CARRIER_FOLDER + file, content)


def test_wheels_come_from_the_cdn(fetch):
    assert fetch() == CONTENT


def test_a_wrong_hash_stops_the_build(fetch, mirror):
    (mirror / "second-2-py3-none-any.whl").write_bytes(b"<html>Blocked</html>")
    with pytest.raises(BuildError, match=r"second-2-py3-none-any\.whl does not match its pinned"):
        fetch()


def test_the_index_stands_in_for_a_cdn_that_fails(fetch, mirror, index):
    (mirror / "first-1-py3-none-any.whl").unlink()
    publish_carrier(index)
    assert fetch() == CONTENT


def test_the_index_can_be_asked_for_directly(fetch, mirror, index, monkeypatch):
    monkeypatch.setenv("PERCEPTRON_RUNTIME_SOURCE", "index")
    (mirror / "first-1-py3-none-any.whl").write_bytes(b"would fail its hash")
    publish_carrier(index)
    assert fetch() == CONTENT


def test_no_source_at_all_gets_one_line(fetch, mirror):
    (mirror / "first-1-py3-none-any.whl").unlink()
    with pytest.raises(BuildError, match=r"\Apip could not download numpy and matplotlib.*\Z"):
        fetch()


def test_an_unknown_source_is_refused(fetch, monkeypatch):
    monkeypatch.setenv("PERCEPTRON_RUNTIME_SOURCE", "indx")
    with pytest.raises(BuildError, match="must be cdn or index"):
        fetch()


def test_the_stock_runtime_has_every_wheel_that_matplotlib_needs():
    folder = runtime.fetch()
    wheels = runtime.locked_wheels(folder, "matplotlib")
    assert {"matplotlib", "numpy", "six"} <= {name.split("-")[0] for name in wheels}
    assert {file.name for file in folder.glob("*.whl")} == set(wheels)
