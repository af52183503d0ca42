"""Whatever goes wrong, the page says so in plain words, and recovers where it can."""

import pytest
from hosting import damage, expect_failed_requests
from playwright.sync_api import expect
from reaching import check_what_workers_reach

PATIENCE = {"timeout": 60_000}


@pytest.fixture
def site_url(host):
    return host.url


def expect_state(page, state):
    expect(page.locator("body")).to_have_attribute("data-state", state, **PATIENCE)


def expect_error(page, words, retry):
    expect_state(page, "error")
    expect(page.locator("#status-message")).to_contain_text(words)
    expect(page.locator("#status-message")).to_be_visible()
    expect(page.locator("#retry")).to_be_visible(visible=retry)


def retry(page):
    page.click("#retry")
    expect_state(page, "ready")


def next_frame(page, action):
    """Do something, and wait until the figure has been painted again."""
    page.evaluate("""() => {
        window.painted = new Promise((resolve) => {
            document.querySelector("#figure").addEventListener("frame", resolve, { once: true });
            setTimeout(() => resolve(false), 60000);
        });
    }""")
    action()
    assert page.evaluate("painted.then(Boolean)")


@pytest.fixture
def blank(visit, host):
    """A page that has not yet been to the site, so that a test can prepare it."""
    page = visit(wait=False)
    page.goto("about:blank")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    return page


@pytest.mark.parametrize(
    ("pattern", "fault"),
    [
        ("pyodide-*/*.wasm", "cut short"),
        ("packs/start-python-*", "missing"),
        ("packs/start-numpy-*", "garbled"),
        ("static-*/worker.js", "replaced"),
        ("static-*/main.js", "replaced"),
    ],
)
def test_retry_gets_past_a_bad_file_that_the_browser_has_cached(
    visit, host, problems, pattern, fault
):
    mend = damage(host.file(pattern), fault)
    page = visit(wait=False)
    expect_error(page, "Check your connection", retry=True)
    mend()
    retry(page)
    problems[:] = [problem for problem in problems if "Unexpected token" not in problem]
    expect_failed_requests(problems)


def test_a_stalled_download_is_given_up(blank, host):
    held = []
    blank.route("**/*.wasm", lambda route: held.append(route))
    blank.clock.install()
    blank.goto(host.url)
    for _ in range(100):
        blank.wait_for_timeout(100)
        if held:
            blank.clock.run_for(10_000)
        if blank.get_attribute("body", "data-state") == "error":
            break
    expect_error(blank, "stalled", retry=True)
    held[0].abort()
    blank.unroute("**/*.wasm")
    retry(blank)


def test_without_webassembly(blank, host):
    blank.add_init_script("delete globalThis.WebAssembly")
    blank.goto(host.url)
    expect_error(blank, "needs WebAssembly", retry=False)


def test_without_javascript(visit):
    page = visit(wait=False, java_script_enabled=False)
    assert "JavaScript" in page.inner_text("body")
    expect(page.get_by_role("progressbar")).to_be_hidden()


def test_opened_as_a_file(blank, host, problems):
    blank.goto(host.file("index.html").as_uri())
    expect_error(blank, "can't run from a file", retry=False)
    expect_failed_requests(problems)


def test_a_worker_that_dies_in_mid_run_is_replaced_with_the_work_intact(visit, problems):
    page = visit("data=xor&w=1,1&b=-1.5&panel=learn")
    page.fill("#w1", "2.5")
    page.wait_for_url(lambda url: "w=2.5,1" in url)
    page.click("#play")
    page.wait_for_url(lambda url: "step=" in url)

    with page.expect_worker():
        page.workers[0].evaluate("self.onmessage = () => { throw new Error('out of memory') }; 0")
    expect_state(page, "loading")
    expect_state(page, "ready")
    assert all(part in page.url for part in ("data=xor", "w=2.5,1", "step="))
    with page.expect_worker():
        page.workers[0].evaluate("self.onmessage = () => { throw new Error('out of memory') }; 0")
        page.fill("#w2", "7")  # This is what the worker dies on.
    page.wait_for_url(lambda url: ",7&" in url)
    assert all("out of memory" in problem for problem in problems)
    problems.clear()


def test_a_python_exception_leaves_the_lab_usable(visit, problems):
    page = visit("data=and&w=1,1&b=-1.5")
    (worker,) = page.workers
    page.evaluate("""() => {
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message, transfer) {
            Worker.prototype.postMessage = post;
            post.call(this, { ...message, request: null }, transfer);
        };
    }""")
    page.fill("#b", "-1")
    expect(page.get_by_text("Something went wrong").first).to_be_visible()
    next_frame(page, lambda: page.fill("#w2", "3"))
    page.wait_for_url(lambda url: "w=1,3" in url)
    assert page.workers == [worker]
    expect_failed_requests(problems)


def test_the_page_may_not_contact_another_origin(visit, host, problems):
    page = visit(wait=False)
    same_server = host.url.replace("127.0.0.1", "localhost")
    directive = page.evaluate(
        """(url) => new Promise((resolve) => {
            addEventListener("securitypolicyviolation", (e) => resolve(e.effectiveDirective));
            fetch(url, { mode: "no-cors" }).then(() => resolve("allowed"), () => {});
        })""",
        same_server,
    )
    assert directive == "connect-src"
    expect_failed_requests(problems)


def test_what_workers_can_reach(visit, host, problems, tmp_path):
    check_what_workers_reach(visit().evaluate, host, tmp_path)
    problems.clear()  # The browser reports each refusal.
