"""From asking for the page to the first live figure."""

import gzip
from functools import cache
from statistics import median
from urllib.parse import urlsplit

from tests.browser.restarting import HAS_SNAPSHOT

SLOW_WIFI = {
    "offline": False,
    "latency": 20,
    "downloadThroughput": 20e6 / 8,
    "uploadThroughput": -1,
}


@cache
def first_visits(rig):
    """Each site's median of seven, in seconds. They take turns, since a machine's speed drifts."""
    times = {"stock/": [], "lab/": []}
    for _ in range(8):
        for path, seconds in times.items():
            with rig.page(path) as page:
                seconds.append(page.evaluate("readyAt") / 1000)
    return {path: median(seconds[1:]) for path, seconds in times.items()}  # One warmed the server.


def first_visit(rig, path):
    return first_visits(rig)[path]


def gzipped(rig, path):
    """Bytes of every file asked for before the first frame, and of those for the first picture."""
    with rig.context() as context:
        asked = set()
        context.on("request", lambda request: asked.add(request.url))
        rig.load(context.new_page(), path)
    files = [rig.folder / urlsplit(url).path[1:] for url in asked if url.startswith(rig.address)]
    files = {file / "index.html" if file.is_dir() else file for file in files}
    sizes = {
        file: min(len(gzip.compress(file.read_bytes(), 6)), file.stat().st_size) for file in files
    }
    picture = sum(n for file, n in sizes.items() if file.suffix in (".html", ".css", ".svg"))
    return sum(sizes.values()), picture


def throttled(rig, path):
    with rig.context() as context:
        page = context.new_page()
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", SLOW_WIFI)
        return rig.load(page, path).evaluate("readyAt") / 1000


def repeat_visit(rig, path):
    with rig.context(service_workers="allow") as context:
        page = rig.load(context.new_page(), path)
        if page.locator("#offline").count():
            page.wait_for_selector("#offline")
            page.evaluate(f"async () => {{ while (!await {HAS_SNAPSHOT}); }}")
        times = []
        for _ in range(5):
            page.goto("about:blank")
            times.append(rig.load(page, path).evaluate("readyAt") / 1000)
        return median(times)


def start(rig):
    yield "", "stock recipe", "Perceptron Lab", "ratio"
    (stock_bytes, _), (our_bytes, picture) = gzipped(rig, "stock/"), gzipped(rig, "lab/")
    yield "Download, MB gzipped", stock_bytes / 1e6, our_bytes / 1e6, stock_bytes / our_bytes
    yield "Page, styles and first picture, KB gzipped", "", picture / 1e3, ""
    for name, measure in (
        ("First visit on loopback, s", first_visit),
        ("First visit at 20 Mbit/s, s", throttled),
        ("Repeat visit, s", repeat_visit),
    ):
        stock, ours = measure(rig, "stock/"), measure(rig, "lab/")
        yield name, stock, ours, stock / ours
