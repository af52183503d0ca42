"""Runs in Pyodide: compiles the project, plays its tour, and notes what each stage opens."""

import ast
import json
import marshal
import traceback
from collections.abc import Callable
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path

APP = Path("/app")
# The page shows functions from here with inspect.getsource.
KEEP_SOURCE = [APP / "perceptron" / "core", APP / "perceptron" / "lab" / "rules"]


def compile_project() -> None:
    """Compile every module, so that the browser never has to."""
    for source in sorted(APP.rglob("*.py")):
        keep = any(map(source.is_relative_to, KEEP_SOURCE))
        target = Path(cache_from_source(str(source)) if keep else f"{source}c")
        target.parent.mkdir(exist_ok=True)
        target.write_bytes(lean_bytecode(source))
        if not keep:
            source.unlink()


def lean_bytecode(source: Path) -> bytes:
    """A .pyc file without the functions' annotations and docstrings, a fifth of its bytes.

    Classes keep theirs, since a dataclass reads them. Line numbers are those of the source.
    """
    text = source.read_bytes()
    tree = ast.parse(text, str(source))
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        if isinstance(node, ast.FunctionDef | ast.Module) and ast.get_docstring(node):
            node.body[0] = ast.fix_missing_locations(ast.Expr(ast.Constant("")))
        if isinstance(node, ast.ClassDef) and not ast.get_docstring(node):
            # A dataclass would be slow to make one up.
            node.body.insert(0, ast.fix_missing_locations(ast.Expr(ast.Constant(node.name))))
    code = compile(tree, str(source), "exec", dont_inherit=True)
    never_check_the_source = (1).to_bytes(4, "little")
    return MAGIC_NUMBER + never_check_the_source + source_hash(text) + marshal.dumps(code)


def play_tour(opened: Callable[[], list[str]]) -> dict[str, list[str]]:
    """Stage name -> the files opened during it."""
    generated = import_module("_generated")
    generated.FILE.write_bytes(marshal.dumps({}))
    with generated.precompiled() as known:
        handle = import_module("app").handle
    generated.FILE.write_bytes(marshal.dumps(known))
    traceback.format_exception(OSError())  # A failed download must be reported without another.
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
