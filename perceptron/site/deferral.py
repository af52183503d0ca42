"""Putting off the heavy imports that the libraries make for features the lab may never use.

Drawing a path should not wait for Pillow, FreeType and a parser generator. Each name listed here
becomes a stand-in (under_node/_later.py) that imports the real thing on first use.
"""

import ast
import shutil
from pathlib import Path

from perceptron.site import under_node
from perceptron.site.report import BuildError

# Module -> the names that it imports too eagerly.
IMPORTS = {
    "latex2mathml/converter.py": "unescape",
    "matplotlib/__init__.py": "parse_version colormaps multivar_colormaps bivar_colormaps",
    "matplotlib/backend_bases.py": "text widgets ConstrainedLayoutEngine TexManager ToolManager",
    "matplotlib/backends/backend_agg.py": "_fontManager get_font LoadFlags MathTextParser",
    "matplotlib/backends/backend_svg.py": "Image fm",
    "matplotlib/colors.py": "Image PngInfo _image",
    "matplotlib/rcsetup.py": "parse_fontconfig_pattern",
    "matplotlib/transforms.py": "inv",
    "numpy/lib/_polynomial_impl.py": "eigvals inv lstsq",
    "numpy/matrixlib/defmatrix.py": "matrix_power",
}
# Module -> (code, replacement), where such a name would otherwise be used straight away.
EDITS = {
    # Starts an event loop. The lab has no use for one, and asyncio is forty modules.
    "../pyodide/__init__.py": (
        "from .webloop import _initialize_event_loop\n\n_initialize_event_loop()\n"
        "del _initialize_event_loop\n",
        "",
    ),
    # Looks its version up in metadata that the site leaves out.
    "latex2mathml/__init__.py": (
        'from importlib import metadata\n\n__version__ = metadata.version("latex2mathml")',
        "",
    ),
    # Imports five packages to compare versions that the lock file has already settled.
    "matplotlib/__init__.py": ("\n_check_versions()\n", "\n"),
    "matplotlib/backend_bases.py": ("text.TextToPath()", "_later.Later(lambda: text.TextToPath())"),
    "matplotlib/backends/backend_agg.py": (
        "MathTextParser('agg')",
        "_later.Later(lambda: MathTextParser('agg'))",
    ),
    # Until something has imported numpy.ma, nothing can be a masked array.
    "matplotlib/colors.py": (
        "    if c is np.ma.masked:\n",
        "    if 'ma' in vars(np) and c is np.ma.masked:\n",
    ),
    "matplotlib/transforms.py": (
        "if isinstance(values, np.ma.MaskedArray):\n",
        "if 'ma' in vars(np) and isinstance(values, np.ma.MaskedArray):\n",
    ),
    # These two only attach docstrings, and the library is compiled without those.
    "numpy/_core/__init__.py": ("    _add_newdocs,\n    _add_newdocs_scalars,\n", "\n\n"),
    # The default settings are known to be valid.
    "matplotlib/rcsetup.py": (
        "    parse_fontconfig_pattern(s)\n",
        "    s in 'cursive monospace sans sans:bold sans:italic sans:italic:bold'.split()"
        " or parse_fontconfig_pattern(s)\n",
    ),
}
STAND_INS = under_node.HERE / "_later.py"


def apply(site_packages: Path) -> None:
    """Rewrite the unpacked sources."""
    shutil.copy(STAND_INS, site_packages)
    (site_packages.parent / "asyncio.py").touch()  # Pyodide imports it, used or not.
    for name, (code, replacement) in EDITS.items():
        source = (site_packages / name).read_text("utf-8")
        if source.count(code) != 1:
            raise BuildError(f"{name} no longer has `{code.strip()}`: update deferral.py.")
        (site_packages / name).write_text(source.replace(code, replacement), "utf-8")
    for name, deferred in IMPORTS.items():
        file = site_packages / name
        file.write_text(defer(file.read_text("utf-8"), set(deferred.split())), "utf-8")


def defer(source: str, names: set[str]) -> str:
    """The source with its top-level `from ... import` of each name put off. No line moves."""
    lines, missing = source.split("\n"), set(names)
    for node in ast.parse(source).body:
        if not isinstance(node, ast.ImportFrom):
            continue
        late = {a.asname or a.name: a for a in node.names if (a.asname or a.name) in names}
        if not late:
            continue
        missing -= set(late)
        node.names = [alias for alias in node.names if alias not in late.values()]
        statements = [
            "import _later",
            *([ast.unparse(node)] if node.names else []),
            *(f"{name} = _later.imported({node.module!r}, {a.name!r})" for name, a in late.items()),
        ]
        first, last = node.lineno - 1, node.end_lineno or node.lineno
        lines[first:last] = ["; ".join(statements)] + [""] * (last - first - 1)
    if missing:
        raise BuildError(f"Nothing imports {', '.join(sorted(missing))} now: update deferral.py.")
    return "\n".join(lines)
