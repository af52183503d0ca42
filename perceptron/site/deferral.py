"""Putting off the heavy imports that the libraries make for features the lab may never use.

Drawing a path should not wait for Pillow, FreeType and a parser generator. Each name listed here
becomes a stand-in (under_node/_later.py) that imports the real thing on first use.
"""

import ast
import re
import shutil
from pathlib import Path
from typing import cast

from perceptron.site import under_node
from perceptron.site.report import BuildError

# Module -> the names that it imports too eagerly.
IMPORTS = {
    "../pyodide/_package_loader.py": "shutil NamedTemporaryFile ZipFile",
    "../pyodide/common.py": "shutil",
    "../traceback.py": "_colorize",
    "latex2mathml/converter.py": "unescape",
    "matplotlib/__init__.py": "locale pprint shutil subprocess tempfile parse_version"
    " colormaps multivar_colormaps bivar_colormaps",
    "matplotlib/backend_bases.py": "signal socket text tools widgets _tight_bbox"
    " ConstrainedLayoutEngine TexManager ToolManager",
    "matplotlib/backends/backend_agg.py": "_fontManager get_font LoadFlags MathTextParser",
    "matplotlib/backends/backend_svg.py": "Image fm",
    "matplotlib/cbook.py": "gzip shlex subprocess",
    "matplotlib/colors.py": "base64 Image PngInfo _image",
    "matplotlib/rcsetup.py": "parse_fontconfig_pattern",
    "matplotlib/scale.py": "NullFormatter ScalarFormatter LogFormatterSciNotation LogitFormatter"
    " NullLocator LogLocator AutoLocator AutoMinorLocator SymmetricalLogLocator AsinhLocator"
    " LogitLocator",
    "matplotlib/transforms.py": "inv",
    "numpy/_core/_internal.py": "ctypes",
    "numpy/_core/_methods.py": "pickle",
    "numpy/lib/_format_impl.py": "pickle",
    "numpy/lib/_npyio_impl.py": "pickle",
    "numpy/lib/_polynomial_impl.py": "eigvals inv lstsq",
    "numpy/lib/_utils_impl.py": "platform",
    "numpy/matrixlib/defmatrix.py": "matrix_power",
}
# Module, code and replacement, where the work would otherwise be done straight away.
EDITS = [
    # Starts an event loop. The lab has no use for one, and asyncio is forty modules.
    (
        "../pyodide/__init__.py",
        "from .webloop import _initialize_event_loop\n\n_initialize_event_loop()\n"
        "del _initialize_event_loop\n",
        "",
    ),
    # Prepares to install wheels.
    ("../pyodide/_package_loader.py", "if IN_PYODIDE:\n    shutil.", "if False:\n    shutil."),
    # Looks its version up in metadata that the site leaves out.
    (
        "latex2mathml/__init__.py",
        'from importlib import metadata\n\n__version__ = metadata.version("latex2mathml")',
        "",
    ),
    # Imports five packages to compare versions that the lock file has already settled.
    ("matplotlib/__init__.py", "\n_check_versions()\n", "\n"),
    # Reads the user's own settings, and there are none.
    ("matplotlib/__init__.py", "rcParams._update_raw(_rc_params_in_file(matplotlib_fname()))", ""),
    ("matplotlib/backend_bases.py", "text.TextToPath()", "_later.Later(lambda: text.TextToPath())"),
    ("matplotlib/backend_bases.py", "= tools.cursors", "= _later.Later(lambda: tools.cursors)"),
    (
        "matplotlib/backends/backend_agg.py",
        "MathTextParser('agg')",
        "_later.Later(lambda: MathTextParser('agg'))",
    ),
    # Until something has imported numpy.ma, nothing can be a masked array.
    (
        "matplotlib/colors.py",
        "    if c is np.ma.masked:\n",
        "    if 'ma' in vars(np) and c is np.ma.masked:\n",
    ),
    (
        "matplotlib/transforms.py",
        "if isinstance(values, np.ma.MaskedArray):\n",
        "if 'ma' in vars(np) and isinstance(values, np.ma.MaskedArray):\n",
    ),
    # These two only attach docstrings, and the library is compiled without those.
    ("numpy/_core/__init__.py", "    _add_newdocs,\n    _add_newdocs_scalars,\n", "\n\n"),
    # numpy's check of its own signatures, and the signatures that it keeps for help().
    ("numpy/_core/overrides.py", "        if verify:\n", "        if False:\n"),
    ("numpy/_core/overrides.py", "if not verify and not", "if False and not"),
    # The default settings are known to be valid.
    (
        "matplotlib/rcsetup.py",
        "    parse_fontconfig_pattern(s)\n",
        "    s in 'cursive monospace sans sans:bold sans:italic sans:italic:bold'.split()"
        " or parse_fontconfig_pattern(s)\n",
    ),
]
# Each of matplotlib's defaults is a line "#name: value" here. The rest is for people.
DEFAULTS = "matplotlib/mpl-data/matplotlibrc"
# Found by pattern, since the build's Python may be too old to parse the library's whole source.
IMPORT = re.compile(r"(?m)(?:^|(?<=^try:\n    ))(?:from \S+ )?import (?:\([^)]*\)|.*)")
SHIPPED = [under_node.HERE / "_later.py", under_node.HERE / "_generated.py"]


def apply(site_packages: Path) -> None:
    """Rewrite the unpacked sources."""
    for file in SHIPPED:
        shutil.copy(file, site_packages.parent)
    (site_packages.parent / "asyncio.py").touch()  # Pyodide imports it, used or not.
    for name, code, replacement in EDITS:
        source = (site_packages / name).read_text("utf-8")
        if source.count(code) != 1:
            raise BuildError(f"{name} no longer has `{code.strip()}`: update deferral.py.")
        (site_packages / name).write_text(source.replace(code, replacement), "utf-8")
    for name, deferred in IMPORTS.items():
        file = site_packages / name
        file.write_text(defer(file.read_text("utf-8"), set(deferred.split())), "utf-8")
    defaults = re.findall(r"(?m)^#\w.*\n", (site_packages / DEFAULTS).read_text("utf-8"))
    (site_packages / DEFAULTS).write_text("".join(defaults), "utf-8")


def defer(source: str, names: set[str]) -> str:
    """The source with its top-level import of each name put off. No line moves."""
    missing = set(names)

    def put_off(statement: re.Match[str]) -> str:
        if names.isdisjoint(re.findall(r"\w+", statement[0])):
            return statement[0]
        node = cast(ast.Import | ast.ImportFrom, ast.parse(statement[0]).body[0])
        late = {a.asname or a.name: a for a in node.names if (a.asname or a.name) in names}
        missing.difference_update(late)
        node.names = [alias for alias in node.names if alias not in late.values()]
        module = getattr(node, "module", None)
        statements = [
            *([ast.unparse(node)] if node.names else []),
            "import _later",
            *(f"{name} = _later.imported({module!r}, {a.name!r})" for name, a in late.items()),
        ]
        return "; ".join(statements) + "\n" * statement[0].count("\n")

    deferred = IMPORT.sub(put_off, source)
    if missing:
        raise BuildError(f"Nothing imports {', '.join(sorted(missing))} now: update deferral.py.")
    return deferred
