"""A long lecture: memory stays flat, and no action can trip the trimmed build."""

import base64
import json
import random

from perceptron.figures.views import VIEWS
from tests.browser.heap import heap_bytes, watch_heap
from tests.browser.probe import start_python
from tests.lab.driver import Driver
from tests.lab.walk import act

FRAMES = """async ([views, changes, frames]) => {
    const set = (control, value) => new Promise((done) => {
        addEventListener("frame", done, { once: true });
        control.value = value;
        control.dispatchEvent(new Event("input", { bubbles: true }));
    });
    for (let change = 0; change < changes; change++) {
        await new Promise((done) => {
            addEventListener("frame", done, { once: true });
            location.hash = views[change % views.length];
        });
        for (let i = 0; i < frames; i++) await set(w1, (window.turn = (window.turn ?? 0) + 1e-3));
    }
}"""


def test_the_heap_stays_flat_over_20000_frames_and_200_changes_of_view(visit):
    page = visit(wait=False, viewport={"width": 390, "height": 560})
    watch_heap(page.context)
    page.reload()
    page.wait_for_selector("body[data-state=ready]")
    views = [f"data=blobs{'3' * (view == 'space')}&view={view}" for view in VIEWS]
    page.evaluate(FRAMES, [views, 24, 20])
    warm = heap_bytes(page)
    page.evaluate(FRAMES, [views, 200, 100])
    assert heap_bytes(page) < min(1.05 * warm, 200e6)


def test_a_random_walk_raises_nothing_in_the_browser(visit):
    rng, twin = random.Random(7), Driver(size=(500, 400))
    calls = [
        (
            {"type": "page.display", "sizes": {"figure": [500, 400]}, "ratio": 1, "theme": "light"},
            "",
        )
    ]
    for _ in range(800):
        kind, arguments = act(twin, rng)
        twin.send(kind, **arguments)
        payload = arguments.pop("payload", b"")
        action = {"type": kind, "payload": bool(payload)} | arguments
        calls.append((action, base64.b64encode(payload).decode()))
    page = visit()
    start_python(page)
    failures = page.evaluate(
        """async (calls) => {
            const failures = [];
            for (const [request, text] of calls) {
                const payload = Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer;
                await python.call(request, payload).then(
                    ({ reply }) => JSON.parse(reply),
                    ({ cause }) => failures.push(request + cause));
            }
            return failures;
        }""",
        [(json.dumps([action]), payload) for action, payload in calls],
    )
    assert failures == []
