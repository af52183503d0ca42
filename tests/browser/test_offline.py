"""After one visit the site works with its server stopped, and a new release arrives whole."""

import pytest
from hosting import damage, expect_failed_requests
from playwright.sync_api import expect
from probe import build_probe, run, start_python

from tests.lab.own_rule.written import link

PATIENCE = {"timeout": 60_000}


@pytest.fixture
def site_url(host):
    return host.url


def expect_saved(page):
    expect(page.locator("body")).to_have_attribute("data-state", "ready", **PATIENCE)
    expect(page.locator("#offline")).not_to_have_attribute("hidden", "", **PATIENCE)


def forget_http_cache(page):
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def release_of(page):
    return page.text_content("#boot")


def look_for_update(page):
    """The state in which the new release's installation ends."""
    return page.evaluate("""async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        return new Promise((end) => { installing.onstatechange = () => end(installing.state) });
    }""")


def test_everything_works_with_the_server_stopped(visit, host):
    page = visit(service_workers="allow")
    expect_saved(page)
    host.stop()
    forget_http_cache(page)

    # The worker that was already running gets its packs from the saved copy too.
    (worker,) = page.workers
    pack = host.file("packs/rest-python-*")
    assert pack.stat().st_size == worker.evaluate(
        """(url) => {
            const request = new XMLHttpRequest();
            request.open("GET", url, false);
            request.responseType = "arraybuffer";
            request.send();
            return request.response.byteLength;
        }""",
        f"{host.url}packs/{pack.name}",
    )

    page.evaluate("(link) => { location.hash = link }", link())
    page.click("#run")
    expect(page.locator("#code-status")).to_have_text("36 steps, 18 updates.", **PATIENCE)

    page.goto(f"{host.url}?from=course#{link(scene='data=xor&derived=product&panel=learn')}")
    expect_saved(page)
    page.click("#run")
    expect(page.locator("#mistakes")).to_have_text("0 mistakes", **PATIENCE)


def test_an_emptied_cache_is_refilled(visit, host):
    page = visit(service_workers="allow")
    expect_saved(page)
    page.evaluate(
        "async () => { for (const name of await caches.keys()) await caches.delete(name) }"
    )
    page.reload()
    expect_saved(page)
    assert page.evaluate("(url) => caches.match(url).then(Boolean)", f"{host.url}NOTICES.txt")


def test_a_new_release_arrives_whole_on_the_users_say(visit, host, tmp_path, problems):
    page = visit(service_workers="allow")
    expect_saved(page)
    page.evaluate("caches.open('a neighbour')")
    other = page.context.new_page()
    other.goto(host.url)
    expect_saved(other)
    first = release_of(page)
    old_start = f"{host.url}packs/{host.file('packs/start-lab-*').name}"

    # Whatever the releases share is taken off the server, so it can't be downloaded again.
    shared = [*host.folder.glob("pyodide-*/*"), *host.folder.glob("packs/*")]
    build_probe(tmp_path / "page", host.folder)
    for file in shared:
        file.unlink(missing_ok=True)
    (new_pack,) = host.folder.glob("packs/start-*")
    assert new_pack.name.startswith("start-lab-")
    forget_http_cache(page)

    mend = damage(new_pack, "cut short")
    assert look_for_update(page) == "redundant"
    expect(page.locator("#update")).to_be_hidden()
    mend()
    assert look_for_update(page) == "installed"

    page.reload()
    expect(page.locator("#update")).to_be_visible(**PATIENCE)
    assert release_of(page) == first

    host.stop()
    with page.expect_event("load"):
        page.click("#update")
    expect_saved(page)
    assert release_of(page) != first
    start_python(page)
    assert run(page, "import segno; reply = segno.__name__") == "segno"

    # The tab that is still on the first release can go on loading its parts.
    assert release_of(other) == first
    other.get_by_role("radio", name="Sheet").check()
    expect(other.locator("#figure-words")).to_contain_text("rubber sheet")
    assert other.evaluate("(url) => fetch(url).then((response) => response.ok)", old_start)
    other.close()
    page.reload()
    expect_saved(page)
    caches = page.evaluate("caches.keys()")
    assert (sum(f"{host.url} " in name for name in caches), "a neighbour" in caches) == (1, True)
    expect_failed_requests(problems)


def test_the_lab_works_where_storage_is_refused(visit):
    page = visit(wait=False)
    page.add_init_script("""
        const refuse = { get() { throw new DOMException("Refused", "SecurityError"); } };
        Object.defineProperty(navigator, "serviceWorker", refuse);
        for (const name of ["caches", "localStorage", "sessionStorage", "indexedDB"]) {
            Object.defineProperty(window, name, refuse);
        }
    """)
    page.reload()
    expect(page.locator("body")).to_have_attribute("data-state", "ready", **PATIENCE)
    page.fill("#w1", "2.5")
    page.wait_for_url(lambda url: "w=2.5," in url)
    expect(page.locator("#offline")).to_be_hidden()
