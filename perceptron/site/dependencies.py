"""The third-party code that the site can load: the standard library and wheels, as bytecode."""

import zipfile
from fnmatch import fnmatchcase
from pathlib import Path

from perceptron.site import cache, deferral, runtime, under_node
from perceptron.site.report import progress

MOUNT = "/lib/python3.14"
# Left out of the site altogether. Everything else can be imported.
OMITTED_WHEELS = ["fonttools", "pytz"]  # For PDF and PostScript output, and for nothing.
OMITTED_FILES = [
    # Not for running
    *("*.pyi", "*.pxd", "*.h", "*.c", "*.a", "*.ini", "*.pc", "*/py.typed", "*/tests/*"),
    *("*.data/*", "*.dist-info/*", "numpy/_core/include/*", "numpy/random/_examples/*"),
    *("numpy/f2py/*", "numpy/_pyinstaller/*", "matplotlib/sphinxext/*", "matplotlib/testing/*"),
    # For an event loop, which the lab never runs
    *("asyncio/*", "pyodide/webloop.py", "pyodide/console.py"),
    # For text, which the browser draws
    *("matplotlib/mpl-data/fonts/*", "PIL/_imagingft.*"),
    # For windows, terminals and formats that the page does not have
    *("matplotlib/mpl-data/images/*", "matplotlib/mpl-data/sample_data/*", "_pyrepl/*"),
    *("matplotlib/backends/*qt*", "matplotlib/backends/*gtk*", "matplotlib/backends/*tk*"),
    *("matplotlib/backends/*wx*", "matplotlib/backends/*web*", "PIL/_webp.*"),
]


def compiled() -> Path:
    """A folder with the library as `lib/`, and each wheel's licence texts under `licenses/`."""
    pyodide, extras = runtime.fetch(), runtime.fetch_extras()

    def make(into: Path) -> None:
        progress("Compiling the libraries (once; this takes up to a minute)...")
        _unpack(pyodide / "python_stdlib.zip", into / "lib")
        for wheel in sorted([*pyodide.glob("*.whl"), *extras.glob("*.whl")]):
            if wheel.name.split("-")[0] not in OMITTED_WHEELS:
                _unpack(wheel, into / "lib" / "site-packages")
                _gather_licences(wheel, into / "licenses")
        deferral.apply(into / "lib" / "site-packages")
        under_node.run("compile_library.py", {"/library": into / "lib"}, "Compiling failed")

    files = [Path(__file__), Path(deferral.__file__), *deferral.SHIPPED]
    code = [file.read_bytes() for file in files]
    key = cache.digest(*code, under_node.fingerprint("compile_library.py"), extras.name)
    return cache.folder(f"library-{key}", make)


def _unpack(file: Path, into: Path) -> None:
    with zipfile.ZipFile(file) as archive:
        for name in archive.namelist():
            if not any(fnmatchcase(name, pattern) for pattern in OMITTED_FILES):
                archive.extract(name, into)


def _gather_licences(wheel: Path, into: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        texts = [
            f"===== {name} =====\n\n".encode() + archive.read(name)
            for name in archive.namelist()
            if fnmatchcase(name, "*.dist-info/[Ll][Ii][Cc][Ee][Nn]*[!/]")
        ]
    into.mkdir(exist_ok=True)
    (into / f"{wheel.name.split('-')[0]}.txt").write_bytes(b"\n\n".join(texts))
