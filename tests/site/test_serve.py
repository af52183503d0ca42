"""The loopback server."""

import gzip
import threading
from contextlib import closing
from http.client import HTTPConnection

import pytest

from perceptron.site.serve import server


@pytest.fixture
def get(tmp_path):
    folder = tmp_path / "site"
    folder.mkdir()
    for name in ("index.html", "a.wasm", "a.mjs", "a.pack", "../private.txt"):
        (folder / name).write_text(name)

    def request(path, **headers):
        with closing(HTTPConnection(*running.server_address)) as connection:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            return response.status, response.headers, response.read()

    with server(folder, prefix="/lab") as running:
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield request
        running.shutdown()


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("/lab/?a=1", "text/html"),
        ("/lab/a.wasm", "application/wasm"),
        ("/lab/a.mjs", "text/javascript"),
    ],
)
def test_types(get, path, kind):
    status, headers, _ = get(path)
    assert (status, headers.get_content_type()) == (200, kind)


def test_only_what_is_not_yet_compressed_is_gzipped(get):
    accept = {"Accept-Encoding": "gzip, br"}
    assert gzip.decompress(get("/lab/a.wasm", **accept)[2]) == b"a.wasm"
    assert get("/lab/a.pack", **accept)[2] == b"a.pack"
    assert get("/lab/a.wasm")[2] == b"a.wasm"


def test_the_prefix_gains_its_slash(get):
    status, headers, _ = get("/lab")
    assert (status, headers["Location"]) == (301, "/lab/")


@pytest.mark.parametrize("path", ["/a.mjs", "/lab/b.mjs", "/lab/../private.txt", "/lab/%00"])
def test_nothing_else_is_served(get, path):
    assert get(path)[0] == 404
