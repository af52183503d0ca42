"""A network's pictures while it trains."""

import re

from tests.benchmarks.rig import go

NETWORK = "data=circles&n=250&hidden=4,2&batch_size=10&passes=100000&speed=90"
STEPS_A_PASS = 25
SCENES = {
    "Plane": NETWORK,
    "Network, with its maps": f"{NETWORK}&view=network",
    "Sheet": f"{NETWORK}&view=sheet",
    "Sheet in 3D, with layers of 4 and 3": f"{NETWORK}&view=sheet&hidden=4,3",
    "Network with the plane beside": f"{NETWORK}&view=network&beside=1",
    "Network, with the Training tab open": f"{NETWORK}&view=network&panel=learn",
}
PLAY = """async () => {
    const figure = document.querySelector("#figure");
    let frames = 0;
    const count = () => frames++;
    figure.addEventListener("frame", count);
    bench.click("play.toggle");
    const { fps } = await bench.rate(() => 0, 3);
    bench.click("play.toggle");
    await bench.pause(1200);
    figure.removeEventListener("frame", count);
    return [fps, frames, location.hash];
}"""


def playing(rig):
    yield "Play with hidden layers of 4 and 2, on 250 points", "frames a second", "passes a frame"
    with rig.page("lab/") as page:
        for name, link in SCENES.items():
            go(page, link)
            fps, frames, reached = page.evaluate(PLAY)
            yield name, fps, int(re.search(r"step=(\d+)", reached)[1]) / STEPS_A_PASS / frames
