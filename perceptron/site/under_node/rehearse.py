"""Runs in Pyodide: compiles the project, plays its tour, and notes what each stage opens."""

import json
import py_compile
from collections.abc import Callable
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path

APP = Path("/app")
# The page shows functions from here with inspect.getsource.
KEEP_SOURCE = [APP / "perceptron" / "core", APP / "perceptron" / "lab" / "rules"]


def compile_project() -> None:
    """Compile every module, so that the browser never has to."""
    for source in sorted(APP.rglob("*.py")):
        keep = any(map(source.is_relative_to, KEEP_SOURCE))
        py_compile.compile(
            str(source),
            cfile=cache_from_source(str(source)) if keep else f"{source}c",
            doraise=True,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        if not keep:
            source.unlink()


def play_tour(opened: Callable[[], list[str]]) -> dict[str, list[str]]:
    """Stage name -> the files opened during it."""
    handle = import_module("app").handle
    stages: dict[str, list[str]] = {}
    for name, requests in import_module("perceptron.site.tour").stages():
        for request, payload in requests:
            handle(request, payload)
        stages.setdefault(name, []).extend(opened())
    return stages


if __name__ == "__main__":
    opened = import_module("under_node").opened
    compile_project()
    at_boot = [path for path in opened() if not path.startswith("/app/")]
    stages = play_tour(opened)
    stages["start"] = at_boot + stages["start"]
    opening = import_module("perceptron.site.poster").files()
    Path("/out/report.json").write_text(json.dumps({"stages": stages, "opening": opening}))
