"""Running this folder's scripts inside the pinned Pyodide, whose bytecode the browser needs."""

import json
from collections.abc import Mapping
from pathlib import Path

from perceptron.site import cache, runtime, tools

HERE = Path(__file__).parent
# Python's environment, the same here and in the browser.
ENVIRONMENT = {"PYTHONPATH": "/app", "MPLCONFIGDIR": "/tmp"}


def fingerprint(script: str) -> str:
    """Changes whenever running the script could give another result."""
    code = [(HERE / name).read_bytes() for name in (script, "run.mjs", "__init__.py")]
    return cache.digest(runtime.VERSION, *code)


def run(script: str, mounts: Mapping[str, Path], failure: str, stdlib: Path | None = None) -> None:
    """Run a script with folders mounted at the given paths. `stdlib` replaces the stock archive."""
    pyodide = runtime.fetch()
    job = {
        "pyodide": str(pyodide),
        "stdlib": str(stdlib or pyodide / "python_stdlib.zip"),
        "env": {**ENVIRONMENT, "PYTHONHASHSEED": "0"},
        "mounts": {inside: str(folder) for inside, folder in mounts.items()},
        "script": str(HERE / script),
    }
    tools.run([*tools.node(), str(HERE / "run.mjs"), json.dumps(job)], failure, whole=True)
