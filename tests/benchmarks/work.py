"""Training and reading tables."""

import json
from pathlib import Path

from tests.benchmarks.frames import WEIGHT, rate
from tests.benchmarks.starts import first_visit
from tests.browser.heap import heap_bytes

ROOT = Path(__file__).parents[2]

OPEN_TABLE = """async ([rows, times]) => {
    const features = (i) => [1, 2, 3, 4].map((k) => (5 * Math.sin(i * k + k)).toFixed(3));
    const lines = Array.from({ length: rows }, (_, i) => [...features(i), i % 2]);
    const text = new Blob([["a,b,c,d,label", ...lines].join("\\n")]);
    let name;
    const open = () => {
        const transfer = new DataTransfer(), field = document.getElementById("file");
        transfer.items.add(new File([text], (name = `${performance.now()}.csv`)));
        field.files = transfer.files;
        field.dispatchEvent(new Event("change"));
    };
    return bench.latency(open, times, async () => {
        do await bench.painted();
        while (document.getElementById("reading-name").textContent !== name);
    });
}"""


def learning(rig):
    """The library's own source, inside the untouched Pyodide."""
    sources = [ROOT / "perceptron/__init__.py", *(ROOT / "perceptron/core").glob("*.py")]
    files = {str(file.relative_to(ROOT)): file.read_text() for file in sources}
    files["learning.py"] = (ROOT / "tests/benchmarks/learning.py").read_text()
    with rig.page("stock/") as page:
        figures = page.workers[0].evaluate(
            """(files) => {
                pyodide.FS.mkdirTree("/home/pyodide/perceptron/core");
                for (const [name, text] of Object.entries(files)) pyodide.FS.writeFile(name, text);
                return pyodide.runPython("import json, learning; json.dumps(learning.measure())");
            }""",
            files,
        )
    yield "Inside Pyodide", ""
    yield from json.loads(figures).items()


def tables(rig):
    yield (
        "A CSV file of 5 columns",
        "ms to the first frame",
        "share of the stock start",
        "heap, MB",
        "drag, frames a second",
    )
    stock = 1000 * first_visit(rig, "stock/")
    with rig.page("lab/", heap=True) as page:
        for rows in (10_000, 100_000):
            ms = page.evaluate(OPEN_TABLE, [rows, 3])
            page.wait_for_timeout(1500)
            fps = rate(page, WEIGHT)["fps"]
            yield f"{rows:,} rows", ms, ms / stock, heap_bytes(page) / 1e6, fps
