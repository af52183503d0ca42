"""Training and reading tables."""

import json
import shutil
from pathlib import Path

from threadpoolctl import threadpool_limits

from perceptron.site import runtime
from tests.benchmarks import learning as trainers
from tests.benchmarks import many_runs
from tests.benchmarks.frames import WEIGHT, rate
from tests.benchmarks.starts import first_visit
from tests.browser.heap import heap_bytes

ROOT = Path(__file__).parents[2]

OPEN_TABLE = """async ([rows, times, columns = 5, decimals = 3, uneven = false]) => {
    const places = Array.from({ length: columns - 1 }, (_, k) => k + 1);
    const noise = (i, k) => Math.abs(Math.sin(i * k + k));
    const size = (k) => (uneven && k === 1 ? 0.501 : 9);
    const features = (i) => places.map((k) => (size(k) * noise(i, k)).toFixed(decimals));
    const lines = Array.from({ length: rows }, (_, i) => [...features(i), i % 2].join());
    const header = [...places.map((k) => `x${k}`), "label"];
    const text = new Blob([[header, ...lines].join("\\n")]);
    let name;
    const open = () => {
        const transfer = new DataTransfer(), field = document.getElementById("file");
        transfer.items.add(new File([text], (name = `${performance.now()}.csv`)));
        field.files = transfer.files;
        field.dispatchEvent(new Event("change"));
    };
    const shown = async () => {
        do await bench.painted();
        while (document.getElementById("reading-name").textContent !== name);
    };
    if (times) return bench.latency(open, times, shown);
    const start = performance.now();
    open();
    await shown();
    return performance.now() - start;
}"""

TABLES = {
    "10,000 × 5": [10_000, 3],
    "100,000 × 5": [100_000, 3],
    "1,000 × 785": [1000, 0, 785, 1],
    "40,000 × 100, two decimals": [40_000, 0, 100, 2],
    "100,000 × 100 digits": [100_000, 0, 100, 0],
    "the same, standardised": [100_000, 0, 100, 0, True],
}
"""The arguments of OPEN_TABLE. With 0 for `times`, the file is read just once."""


def in_both_pythons(rig, module):
    """A module's `measure()` on the library's source, in CPython and the untouched Pyodide."""
    sources = [ROOT / "perceptron/__init__.py", *(ROOT / "perceptron/core").rglob("*.py")]
    sources += (ROOT / "perceptron/core").rglob("*.csv")
    files = {file.relative_to(ROOT).as_posix(): file.read_text("utf-8") for file in sources}
    files["timed.py"] = Path(module.__file__).read_text("utf-8")
    wheels = runtime.fetch_package("scikit-learn")
    shutil.copytree(wheels, rig.folder / "stock" / "pyodide", dirs_exist_ok=True)
    with rig.page("stock/") as page:
        in_pyodide = page.workers[0].evaluate(
            """async (files) => {
                await pyodide.loadPackage("scikit-learn");
                for (const [name, text] of Object.entries(files)) {
                    const path = `/home/pyodide/${name}`;
                    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
                    pyodide.FS.writeFile(path, text);
                }
                return pyodide.runPython("import json, timed; json.dumps(timed.measure())");
            }""",
            files,
        )
    with threadpool_limits(1):  # as in Pyodide
        return {"Pyodide": json.loads(in_pyodide), "CPython": module.measure()}


def learning(rig):
    results = in_both_pythons(rig, trainers)
    yield (
        "",
        "in",
        "updates",
        "loop, ms",
        "scikit-learn, ms",
        "ours, ms",
        "× loop",
        "× scikit-learn",
    )
    for python, (races, _) in results.items():
        yield from ((name, python, *figures) for name, *figures in races)
    for python, (_, others) in results.items():
        yield from ((name, python, "", "", "", value, "", "") for name, value in others.items())


def trials(rig):
    ours = "in turn, ms", "× scikit-learn", "random mistakes, ms", "× scikit-learn"
    yield "1,000 runs in", "points", "scikit-learn, ms", *ours
    for python, races in in_both_pythons(rig, many_runs).items():
        yield from ((python, *figures) for figures in races)


def tables(rig):
    yield (
        "A CSV file",
        "ms to the first frame",
        "share of the stock start",
        "drag, frames a second",
        "heap, MB",
        "after a Step",
    )
    stock = 1000 * first_visit(rig, "stock/")
    for title, shape in TABLES.items():
        with rig.page("lab/", heap=True) as page:
            page.evaluate(OPEN_TABLE, [10, 1])  # The reader is downloaded.
            ms = page.evaluate(OPEN_TABLE, shape)
            page.wait_for_url("**/#*stored=*")
            page.wait_for_timeout(1500)
            fps, heap = rate(page, WEIGHT)["fps"], heap_bytes(page)
            page.get_by_role("button", name="Step", exact=True).click()
            page.wait_for_url("**/#*step=*")
            page.wait_for_timeout(1500)
            yield title, ms, ms / stock, fps, heap / 1e6, heap_bytes(page) / 1e6
