"""The stock recipe and the product, served side by side to one browser."""

import os
import shutil
import signal
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from perceptron.site import runtime
from perceptron.site.build import build
from perceptron.site.serve import server
from perceptron.site.test_command import installed_chromium
from tests.browser.conftest import NO_BACKGROUND_NETWORKING
from tests.browser.heap import watch_heap

HERE = Path(__file__).parent
WINDOW = {"width": 1184, "height": 964}  # The figure comes out at about 800 by 800.


class Rig:
    def __init__(self, browser, folder, address):
        self.browser, self.folder, self.address = browser, folder, address

    def context(self, density=1, service_workers="block", window=WINDOW):
        context = self.browser.new_context(
            viewport=window, device_scale_factor=density, service_workers=service_workers
        )
        context.set_default_timeout(300_000)
        context.add_init_script(path=HERE / "harness.js")
        return context

    def load(self, page, path):
        page.goto(self.address + path)
        page.wait_for_function("() => window.readyAt")
        return page

    @contextmanager
    def page(self, path, density=1, heap=False, window=WINDOW):
        with self.context(density, window=window) as context:
            if heap:
                watch_heap(context)
            yield self.load(context.new_page(), path)

    @contextmanager
    def slowed(self, times):
        """Run the page's process, worker included, for one millisecond in every `times`.

        DevTools' own CPU throttling doesn't reach workers.
        """
        found = self.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        renderers = [p["id"] for p in found["processInfo"] if p["type"] == "renderer"]
        done = threading.Event()

        def throttle():
            while times > 1 and not done.is_set():
                for sign, milliseconds in ((signal.SIGSTOP, times - 1), (signal.SIGCONT, 1)):
                    for renderer in renderers:
                        with suppress(ProcessLookupError):
                            os.kill(renderer, sign)
                    time.sleep(milliseconds / 1000)

        thread = threading.Thread(target=throttle)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()


def go(page, link):
    """Open another scene in a running page."""
    page.evaluate(
        """async (link) => {
            const done = bench.painted();
            location.hash = link;
            await Promise.race([done, bench.pause(30000)]);
            await bench.pause(600);
        }""",
        link,
    )


@contextmanager
def rig():
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = Path(temporary)
        build(folder / "lab")
        shutil.copytree(runtime.fetch(), folder / "stock" / "pyodide")
        shutil.copy(HERE / "stock.html", folder / "stock" / "index.html")
        shutil.copy(HERE / "stock.py", folder / "stock")
        browser = playwright.chromium.launch(
            executable_path=installed_chromium(), args=NO_BACKGROUND_NETWORKING
        )
        with server(folder) as running:
            threading.Thread(target=running.serve_forever, daemon=True).start()
            yield Rig(browser, folder, f"http://127.0.0.1:{running.server_port}/")
            running.shutdown()
