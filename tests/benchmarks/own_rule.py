"""The student's rule: from pressing Run to the frame with its result."""

from statistics import median

from tests.benchmarks.rig import go
from tests.lab.own_rule.written import RIGHT, link

# It has no loop statement, so only Stop or the end of its Python can end it.
ENDLESS = "def update(w, b, x, y):\n    return sum(iter(int, 1))\n"

TIMED = """async ([button, begins]) => {
    const status = document.getElementById("code-status");
    const start = performance.now();
    document.getElementById(button).click();
    do await bench.painted();
    while (!status.textContent.startsWith(begins));
    return performance.now() - start;
}"""
AFTER_STOP = f"""async (text) => {{
    const editor = document.getElementById("editor").shadowRoot.querySelector(".cm-content");
    const start = performance.now();
    const stopped = await ({TIMED})(["stop", "0 steps"]);
    editor.focus();
    document.execCommand("selectAll");
    document.execCommand("insertText", false, text);
    await bench.painted();
    await ({TIMED})(["run", "36 steps"]);
    return [stopped, performance.now() - start];
}}"""
TIMES = 7


def pressed(page, button, begins, times=TIMES):
    def once():
        page.wait_for_timeout(2000)  # Each press has a new sandbox.
        return page.evaluate(TIMED, [button, begins])

    return median(once() for _ in range(times))


def own_rule(rig):
    yield "Your own rule", "ms"
    with rig.page(f"lab/#{link()}") as page:
        page.wait_for_selector("#run:enabled")
        pressed(page, "run", "36 steps", 1)
        yield "Run on AND (36 steps), with a warm sandbox", pressed(page, "run", "36 steps")
        yield "Check, on AND and four small sets", pressed(page, "check", "36 steps")
        stops = []
        for _ in range(TIMES):
            page.locator("#editor .cm-content").fill(ENDLESS)
            page.click("#run")
            page.wait_for_timeout(1000)
            stops.append(page.evaluate(AFTER_STOP, RIGHT))
        yield "Stop, in an endless loop", median(stop for stop, _ in stops)
        yield "From Stop to the next Run's result", median(whole for _, whole in stops)
        go(page, link(scene="data=moons&n=200&passes=100"))
        page.wait_for_timeout(2000)
        yield "Run on moons (20,000 steps)", pressed(page, "run", "20,000 steps", 3)
