"""The size of Python's heap: the WebAssembly memory of the page's worker."""

from perceptron.figures.views import VIEWS

DATA = {"space": "blobs3", "images": "digits"}
EVERY_VIEW = [f"data={DATA.get(view, 'blobs')}&view={view}" for view in VIEWS]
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
        for (let i = 0; i < frames; i++) await set(w1, (window.at = (window.at ?? 0) + 1e-3));
    }
}"""
REMEMBER = """
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...given) => {
  const made = await instantiate(...given);
  const places = [(made.instance ?? made).exports, given[1]?.env ?? {}];
  self.heap ??= places.map((place) => place.memory).find((m) => m instanceof WebAssembly.Memory);
  return made;
};
"""


def watch_heap(context):
    """Call before the page opens. The worker is as built, with a note taken of its memory."""
    context.add_init_script(f"""
        const address = URL.createObjectURL;
        URL.createObjectURL = (blob) => address(
            blob.type === "text/javascript" ? new Blob([{REMEMBER!r}, blob], blob) : blob);
    """)


def lecture(page, changes, frames):
    """Change the view so many times, and move a weight for so many frames in each."""
    page.evaluate(FRAMES, [EVERY_VIEW, changes, frames])


def heap_bytes(page):
    return page.workers[0].evaluate("heap.buffer.byteLength")
