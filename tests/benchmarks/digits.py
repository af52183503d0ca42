"""The multiclass rule and the digits, through the page and through the library."""

from tests.benchmarks import many_classes
from tests.benchmarks.frames import rate
from tests.benchmarks.rig import go
from tests.benchmarks.work import in_both_pythons

PLAYED = {
    "digits, 100 updates a second": "data=digits&speed=100",
    "the same, with the Training tab open": "data=digits&speed=100&panel=learn",
    "Iris's three regions, 100 a second": "data=iris&rule=multiclass&order=shuffle&speed=100",
}
# The pad is in the upper right of a square figure.
SCRIBBLE = """(i) => bench.pointer(
    "pointermove", 0.75 + 0.08 * Math.cos(i / 5), 0.17 + 0.08 * Math.sin(i / 7)
)"""
TO_THE_END = """async () => {
    const start = performance.now(), outcome = document.getElementById("outcome");
    bench.click("play.finish");
    while (!outcome.textContent) await bench.pause(4);
    return performance.now() - start;
}"""


def page(rig):
    yield "In the page", "frames a second", "at twice the density"
    rates = {}
    for density in (1, 2):
        with rig.page("lab/", density) as lab:
            go(lab, "data=digits&step=1")  # They are downloaded.
            for title, link in PLAYED.items():
                go(lab, link)
                lab.click("#play")
                rates.setdefault(f"Play: {title}", []).append(rate(lab, "() => 0")["fps"])
                lab.click("#play")
            go(lab, "data=digits&step=5000")
            lab.evaluate("bench.pointer('pointerdown', 0.75, 0.17)")
            rates.setdefault("Drawing on the pad", []).append(rate(lab, SCRIBBLE)["fps"])
            lab.evaluate("bench.pointer('pointerup', 0.75, 0.17)")
            lab.wait_for_url("**/#*sketch=*", timeout=5000)
            go(lab, "data=digits&test=0")
            rates.setdefault("To the end on all the digits, ms", []).append(
                lab.evaluate(TO_THE_END)
            )
    yield from ((title, *figures) for title, figures in rates.items())


def library(rig):
    yield "", "in", "updates", "loop, ms", "scikit-learn, ms", "ours, ms", "× scikit-learn", "right"
    for python, races in in_both_pythons(rig, many_classes).items():
        yield from ((name, python, *figures) for name, *figures in races)
