"""The size of Python's heap: the WebAssembly memory of the page's worker."""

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

    def prefix(route):
        response = route.fetch()
        route.fulfill(response=response, body=REMEMBER + response.text())

    context.route("**/worker.js", prefix)


def heap_bytes(page):
    return page.workers[0].evaluate("heap.buffer.byteLength")
