"""Dragging on a phone: 390×844 at three times the density, with the processor slowed."""

from tests.benchmarks.frames import SCENES, TIP, hold_tip, rate
from tests.benchmarks.paths import SLOWDOWN
from tests.benchmarks.rig import go

PHONE = {"width": 390, "height": 844}
SLOWDOWNS = 2, SLOWDOWN
SLIDER = "(i) => bench.slide('w1', 1 + Math.sin(i / 9))"


def phone(rig):
    with rig.page("lab/", density=3, window=PHONE) as page:
        page.evaluate("bench.mayCoarsen = true")
        hold_tip(page, 200)
        size = page.evaluate("figure.width + '×' + figure.height")
        yield (
            f"200 points, {size}",
            *(f"frames a second, slowed {times}×" for times in SLOWDOWNS),
            "density in the drag",
            "at rest",
        )

        def density():
            return round(page.evaluate("figure.width / figure.clientWidth"), 1)

        def measure(act):
            rates = []
            for times in SLOWDOWNS:
                with rig.slowed(times):
                    rates.append(rate(page, act)["fps"])
                    moving = density()
            page.evaluate("bench.pointer('pointerup', 0, 0), bench.pause(400)")
            return *rates, moving, density()

        yield "`plane`, the arrow's tip dragged", *measure(TIP)
        assert page.input_value("#w1") != "0.01", "the drag missed the arrow"
        for name, link in SCENES.items():
            go(page, link)
            yield f"`{name}`, a weight dragged", *measure(SLIDER)
        go(page, SCENES["space"])
        page.evaluate("bench.pointer('pointerdown', 0.05, 0.1)")
        yield "`space`, orbiting", *measure(TIP)
