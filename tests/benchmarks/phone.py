"""Dragging on a phone: 390×844 at three times the density, with the processor slowed fourfold."""

from tests.benchmarks.frames import SCENES, TIP, WEIGHT, hold_tip, rate
from tests.benchmarks.paths import SLOWDOWN
from tests.benchmarks.rig import go

PHONE = {"width": 390, "height": 844}
# Keeps the width of the last pixels that Python sent.
WATCH_WIDTH = """() => {
    const put = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (image, ...place) {
        window.drawnWidth = image.width;
        put.call(this, image, ...place);
    };
}"""


def phone(rig):
    with rig.page("lab/", density=3, window=PHONE) as page:
        page.evaluate(WATCH_WIDTH)
        page.evaluate("bench.mayCoarsen = true")
        hold_tip(page, 200)
        size = page.evaluate("figure.width + '×' + figure.height")
        yield f"200 points, {size}", "frames a second", "density in the drag", "density at rest"

        def density():
            return page.evaluate("drawnWidth / figure.clientWidth")

        def measure(act):
            with rig.slowed(SLOWDOWN):
                fps, moving = rate(page, act)["fps"], density()
            page.evaluate("bench.pointer('pointerup', 0, 0), bench.pause(400)")
            return fps, round(moving, 1), round(density(), 1)

        yield "`plane`, the arrow's tip dragged", *measure(TIP)
        assert page.input_value("#w1") != "0.01", "the drag missed the arrow"
        for name, link in SCENES.items():
            go(page, link)
            yield f"`{name}`, a weight dragged", *measure(WEIGHT)
        go(page, SCENES["space"])
        page.evaluate("bench.pointer('pointerdown', 0.05, 0.1)")
        yield "`space`, orbiting", *measure(TIP)
