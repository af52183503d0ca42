"""Runs in Pyodide: replaces each source file under /library with its bytecode."""

import py_compile
import warnings
from pathlib import Path

# Pyodide reads its own docstrings while it starts.
KEEP_DOCSTRINGS = {"pyodide", "_pyodide"}


def compile_library(root: Path) -> None:
    """Compile without docstrings or assertions, which are two fifths of the bytes."""
    warnings.simplefilter("ignore")
    for source in sorted(root.rglob("*.py")):
        name = source.relative_to(root)
        py_compile.compile(
            str(source),
            cfile=f"{source}c",
            dfile=str(name),
            doraise=True,
            optimize=0 if name.parts[0] in KEEP_DOCSTRINGS else 2,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        source.unlink()


if __name__ == "__main__":
    compile_library(Path("/library"))
