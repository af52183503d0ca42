"""The built site, for every test that needs it."""

import os
import threading
from pathlib import Path

import pytest
from filelock import FileLock

SUB_PATH = "/some/path/"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The site's folder: built once for all workers, or the one that PERCEPTRON_SITE names."""
    if ready_made := os.environ.get("PERCEPTRON_SITE"):
        return Path(ready_made).resolve()

    from perceptron.site.build import build

    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    folder, built = shared / "built-site", shared / "built-site.done"
    with FileLock(shared / "built-site.lock"):
        if not built.exists():
            build(folder)
            built.touch()
    return folder


@pytest.fixture(scope="session")
def site_url(site):
    """The site's address, under a sub-path as on GitHub Pages. It ends in a slash."""
    from perceptron.site.serve import server

    with server(site, port=0, prefix=SUB_PATH) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}{SUB_PATH}"
        running.shutdown()
