"""A real browser on the built site."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from perceptron.site.test_command import installed_chromium
from tests.browser.hosting import Host

NO_BACKGROUND_NETWORKING = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# A page lives a few seconds here, and optimising its WebAssembly would take a third of the time.
QUICK_COMPILER_ONLY = "--js-flags=--no-wasm-tier-up,--no-wasm-dynamic-tiering"
LAPTOP = {"viewport": {"width": 1366, "height": 768}, "service_workers": "block"}
START_TIMEOUT_MS = 90_000


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=installed_chromium(),
            args=[*NO_BACKGROUND_NETWORKING, QUICK_COMPILER_ONLY],
        )
        yield chromium
        chromium.close()


@pytest.fixture
def host(site, tmp_path):
    """A copy of the site on a server of the test's own, to damage or stop."""
    hosted = Host(site, tmp_path / "hosted")
    yield hosted
    hosted.stop()


@pytest.fixture
def problems():
    """Console errors, page errors and requests to other origins. Any that remain fail the test.

    A test that provokes one on purpose asserts what it finds here, then clears the list.
    """
    found = []
    yield found
    if found:
        pytest.fail("The page reported problems:\n" + "\n".join(found), pytrace=False)


@pytest.fixture
def visit(browser, site_url, problems):
    """`visit("data=and&w=1,1")` opens the site in a new context and returns the ready page.

    Other keywords are Playwright's context options, such as `service_workers="allow"`.
    """
    contexts = []

    def on_console(message):
        if message.type == "error":
            problems.append(f"console error: {message.text} ({message.location.get('url')})")

    def on_request(request):
        url = urlsplit(request.url)
        if url.netloc and url[:2] != urlsplit(site_url)[:2]:
            problems.append(f"request to another origin: {request.url}")

    def open_page(fragment="", wait=True, **context_options):
        context = browser.new_context(**(LAPTOP | context_options))
        contexts.append(context)
        context.on("console", on_console)
        context.on("request", on_request)
        context.on("weberror", lambda failure: problems.append(f"page error: {failure.error}"))
        page = context.new_page()
        page.goto(f"{site_url}#{fragment.removeprefix('#')}" if fragment else site_url)
        if wait:
            settled = "body[data-state=ready], body[data-state=error]"
            body = page.wait_for_selector(settled, state="attached", timeout=START_TIMEOUT_MS)
            assert body.get_attribute("data-state") == "ready", body.inner_text()
        return page

    yield open_page
    for context in contexts:
        context.close()
