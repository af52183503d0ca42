"""From an input event to the painted frame."""

from statistics import median

from tests.benchmarks.rig import go

WEIGHT = "(i) => bench.set('w1', (1 + Math.sin(i / 9)).toFixed(4))"
TIP = "(i) => bench.pointer('pointermove', ...[0, 11].map((k) => 0.5 + 0.3 * Math.cos(i / 25 + k)))"
# The axes' margins put their middle a little to the right of the figure's, and above it.
PRESS_MIDDLE = """bench.pointer(
    "pointerdown", 0.5 + 22 / figure.clientWidth, 0.5 - 5 / figure.clientHeight
)"""
PAUSE = """async () => {
    const times = [], paused = document.querySelector("#play span");
    for (let i = 0; i < 9; i++) {
        bench.click("play.finish");
        await bench.pause(300 + 7 * i);
        const start = performance.now();
        bench.click("play.toggle");
        await new Promise((end) => new MutationObserver(end).observe(paused, { attributes: true }));
        times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b)[4];
}"""
SCENES = {
    "plane": "data=blobs",
    "space": "data=blobs3",
    "lift": "data=blobs&view=lift",
    "weights": "data=blobs&view=weights",
    "sheet": "data=blobs&view=sheet&morph=2.5",
    "network": "data=blobs&view=network",
}


def latency(page, act, count=90):
    return page.evaluate(f"bench.latency({act}, {count})")


def rate(page, act):
    return page.evaluate(f"bench.rate({act})")


def hold_tip(page, n):
    """A very short w has its tip at the middle of this window."""
    go(page, f"data=blobs&n={n}&w=0.01,0&b=0&window=0,0,4,4")
    page.evaluate(PRESS_MIDDLE)


def frame(rig):
    """The stock recipe takes turns with each case, so that both see the same machine."""
    yield (
        "Dragging the arrow's tip",
        "ms",
        "stock, ms",
        "ratio",
        "frames a second",
        "longest task, ms",
    )
    with rig.page("stock/") as baseline:
        for density in (1, 2):
            with rig.page("lab/", density) as page:
                for n in (200, 10_000, 100_000):
                    hold_tip(page, n)
                    steady = rate(page, TIP)
                    assert page.input_value("#w1") != "0.01", "the drag missed the arrow"
                    rounds = [(latency(page, TIP), latency(baseline, WEIGHT, 12)) for _ in range(3)]
                    ms, stock = map(median, zip(*rounds, strict=True))
                    size = page.evaluate("figure.width + '×' + figure.height")
                    longest = steady["longest"] or "under 50"
                    yield f"{n:,} points, {size}", ms, stock, stock / ms, steady["fps"], longest


def views(rig):
    yield (
        "200 points",
        "ms a frame",
        "frames a second",
        "ms at twice the density",
        "frames a second",
    )
    with rig.page("lab/") as page, rig.page("lab/", 2) as dense:

        def measure(link, act, before="0"):
            for each in (page, dense):
                go(each, link)
                each.evaluate(before)
                yield latency(each, act, 45)
                yield rate(each, act)["fps"]
                go(each, "data=and")

        for name, link in SCENES.items():
            yield f"`{name}`, a weight dragged", *measure(link, WEIGHT)
        yield "`weights`, the bias dragged", *measure(SCENES["weights"], WEIGHT.replace("w1", "b"))
        yield "`network`, Iris's layer", *measure("data=species&step=100", WEIGHT)
        yield "`weights` with loss contours", *measure(SCENES["weights"] + "&rule=gradient", WEIGHT)
        yield "`plane` beside `space`", *measure("data=blobs3&beside=1", WEIGHT)
        orbit = [*measure(SCENES["space"], TIP, "bench.pointer('pointerdown', 0.05, 0.1)")]
        yield "`space`, orbiting", *orbit
        playing = []
        for each in (page, dense):
            go(each, "data=moons&panel=learn&speed=100")
            each.click("#play")
            playing += ["", rate(each, "() => 0")["fps"]]
            each.click("#play")
        yield "Play at 100 updates a second", *playing
        go(page, "data=moons&n=100000&panel=learn")
        yield "Pause, while running to the end on 100,000 rows", page.evaluate(PAUSE), "", "", ""
    with rig.page("stock/") as page:
        plain = page.workers[0].evaluate("pyodide.runPython('orbit_ms()')")
    yield f"Plain mplot3d, redrawn ({plain / orbit[0]:.1f} times our orbit)", plain, "", "", ""
