"""The perceptron's relatives, through the library and through the page."""

from urllib.parse import urlencode

from tests.benchmarks import twins
from tests.benchmarks.rig import go
from tests.benchmarks.work import in_both_pythons

TO_THE_END = """async () => {
    const start = performance.now();
    bench.click("play.finish");
    do await bench.painted();
    while (!document.getElementById("outcome").textContent);
    return performance.now() - start;
}"""


def family(rig):
    yield (
        "Rule",
        "points",
        "CPython: scikit-learn, ms",
        "ours, ms",
        "Pyodide: scikit-learn, ms",
        "ours, ms",
        "the page: To the end, ms",
        "Play, frames a second",
    )
    results = in_both_pythons(rig, twins)
    with rig.page("lab/") as page:
        for (rule, n, *here), (_, _, *there) in zip(
            results["CPython"], results["Pyodide"], strict=True
        ):
            link = f"data=blobs&n={n}&{urlencode(twins.NOISY)}&w=0,0&b=0&panel=learn&speed=100"
            link += f"&rule={rule}&{twins.TWINS[rule].link}"
            go(page, link)
            page.click("#play")
            fps = page.evaluate("bench.rate(() => 0, 1)")["fps"]
            page.click("#play")
            go(page, f"{link}&passes={twins.PASSES[n]}")
            yield rule, n, *here, *there, page.evaluate(TO_THE_END), fps
