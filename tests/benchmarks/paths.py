"""Every feature at four sizes, at twice the pixel density, with the processor slowed fourfold."""

from tests.benchmarks.frames import SCENES, TIP, WEIGHT, latency
from tests.benchmarks.rig import go
from tests.benchmarks.work import OPEN_TABLE

SIZES = (4, 200, 10_000, 100_000)
SLOWDOWN = 4

TAP = (
    "(i) => ['pointerdown', 'pointerup'].forEach((type) => bench.pointer(type, 0.2 + i / 50, 0.2))"
)
THEME = """(i) => {
    const theme = document.getElementById("theme");
    theme.value = theme.value === "dark" ? "light" : "dark";
    theme.dispatchEvent(new Event("change"));
}"""
RESIZE = "(i) => { document.querySelector('.stage').style.marginRight = 3 * i + 'px'; }"
SAVED = """() => new Promise((done) => {
    URL.createObjectURL = () => { done(); return "#"; };
    HTMLAnchorElement.prototype.click = () => {};
})"""
LEARN = "data=moons&panel=learn&passes=100000"
LINK = "(i) => { location.hash = 'data=blobs&n=N&seed=' + (i + 1); }"
CORNER = "bench.pointer('pointerdown', 0.12, 0.9)"
MIDDLE = "bench.pointer('pointerdown', 0.53, 0.492)"
NUDGE = "(i) => bench.pointer('pointermove', 0.54 + i / 200, 0.492)"

# Each: the scene, what to do once, and the action to time.
PATHS = {
    **{f"`{name}`, a weight dragged": (link, "0", WEIGHT) for name, link in SCENES.items()},
    "Orbit": ("data=blobs3", "bench.pointer('pointerdown', 0.05, 0.1)", TIP),
    "Play, one frame": (LEARN + "&speed=100", "bench.click('play.toggle')", "() => 0"),
    "Scrub": (LEARN + "&step=4000", "0", "(i) => bench.set('timeline', 1 + ((i * 7) % 11))"),
    "Add a point": ("data=blobs&tool=add1", "0", TAP),
    "Move a point": ("data=blobs&edits=0:0,0,1&window=0,0,4,4&b=9", MIDDLE, NUDGE),
    "Pan": (
        "data=blobs&w=1,1&b=0",
        CORNER,
        "(i) => bench.pointer('pointermove', 0.13 + i / 200, 0.9)",
    ),
    "Resize": ("data=blobs", "0", RESIZE),
    "Theme": ("data=blobs", "0", THEME),
    "Open a link": ("data=blobs", "0", LINK),
}
PRINTED = "() => new Promise((done) => { window.print = done; })"
RUN = "data=moons&passes=3&step=200"
# Each: the scene, its button, and what ends it.
EXPORTS = {
    "Export PNG": ("data=blobs", "[data-action='files.png']", SAVED),
    "Export SVG": ("data=blobs", "[data-action='files.svg']", SAVED),
    "Export data": ("data=blobs", "[data-action='files.data']", SAVED),
    "Export GIF": (RUN, "[data-action='files.gif']", SAVED),
    "Print a handout": (RUN, "#printing [value=handout]", PRINTED),
    "Print a worksheet": (RUN, "#printing [value=worksheet]", PRINTED),
    "Print the steps": (RUN, "#printing [value=steps]", PRINTED),
}


def paths(rig):
    yield "ms", *(f"{n:,} points" for n in SIZES)
    with rig.page("lab/", density=2) as page:

        def timed(link, measure, before="0"):
            for n in SIZES:
                # Four points of the moons are separable, which would end the run.
                go(page, f"{link}&n={n}".replace("moons", "xor" if n == 4 else "moons"))
                page.evaluate(before)
                with rig.slowed(SLOWDOWN):
                    ms = measure(n)
                page.evaluate("bench.pointer('pointerup', 0, 0)")
                page.evaluate("document.querySelector('.stage').style.margin = 0")
                yield ms

        for name, (link, before, act) in PATHS.items():

            def measure(n, act=act):
                return latency(page, act.replace("n=N", f"n={n}"), 9)

            yield name, *timed(link, measure, before)
        yield "Import a CSV file", *timed("data=blobs", lambda n: page.evaluate(OPEN_TABLE, [n, 1]))
        page.evaluate("document.querySelector('[data-opens=share]').click()")
        page.wait_for_selector("#printing button", state="attached")
        for name, (link, button, done) in EXPORTS.items():
            script = f'bench.latency(() => document.querySelector("{button}").click(), 1, {done})'
            yield name, *timed(link, lambda _, script=script: page.evaluate(script))
