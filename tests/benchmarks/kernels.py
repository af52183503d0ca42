"""The kernel rule, in the page and in the library."""

from tests.benchmarks import svc
from tests.benchmarks.frames import rate
from tests.benchmarks.rig import go
from tests.benchmarks.work import in_both_pythons

NOISY = "data=moons&noise=0.6&rule=kernel&speed=100"
SCENES = {
    "200 points, bumps": NOISY,
    "the same, with the Training tab open": f"{NOISY}&panel=learn",
    "200 points, cubic kernel, the tab open": f"{NOISY}&kernel=poly&degree=3&panel=learn",
    "2,000 points, bumps, the tab open": f"{NOISY}&n=2000&step=10000&panel=learn",
    "200 points, cubic features, tab open": f"{NOISY}&rule=perceptron&derived=poly3&panel=learn",
    "200 points, the plain rule, the tab open": f"{NOISY}&rule=perceptron&panel=learn",
}


def playing(rig):
    yield "Play on noisy moons, at 100 updates a second", "frames a second"
    with rig.page("lab/") as page:
        for name, link in SCENES.items():
            go(page, link)
            page.click("#play")
            yield name, max(rate(page, "() => 0")["fps"] for _ in range(2))
            page.click("#play")


def fitting(rig):
    times = "fit: `SVC`, ms", "ours, ms", "predict: `SVC`, ms", "ours, ms"
    yield "", "in", "updates", *times, "right: `SVC` / ours"
    for python, rows in in_both_pythons(rig, svc).items():
        for name, *figures in rows:
            yield name, python, *figures
