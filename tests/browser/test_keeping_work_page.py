"""Back, reload, storage and the clipboard, at the moments when they could lose work."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.seeing import choose_data, expect_data, go, open_share, press, settled, weights

READY = "body[data-state=ready]"
PASTE = """() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "a,b,c\\n1,2,x\\n2,1,y");
    const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true });
    document.activeElement.dispatchEvent(paste);
}"""
TYPE = """(field, text) => {
    field.focus();
    field.select();
    document.execCommand("insertText", false, text);
}"""
SLOW_STORAGE = """
    const match = Cache.prototype.match;
    Cache.prototype.match = async function (...request) {
        await new Promise((done) => setTimeout(done, window.delay ?? 0));
        return match.apply(this, request);
    };
"""


def open_big(page, name, rows=3000):
    text = "".join(f"{i % 89 / 7:.4f},{i % 31 / 3:.4f},{i % 11},{i % 2}\n" for i in range(rows))
    page.set_input_files("#file", {"name": name, "mimeType": "", "buffer": text.encode()})
    expect(page.locator("#accuracy")).to_have_text(f"of {rows:,} points")


def stored(page):
    return page.evaluate(
        "async () => (await (await caches.open('perceptron-lab-tables')).keys()).length"
    )


def reload(page):
    page.reload()
    page.wait_for_selector(READY, state="attached")


def test_back_and_forward_at_key_repeat_speed_leave_every_entry_as_it_was(visit):
    page, names = visit("data=and"), ["and", "or", "nand", "xor", "iris", "moons"]
    for number, name in enumerate(names):
        choose_data(page, name)
        # No waiting, so the address has no time to catch up. In one go, so no reply comes between.
        page.locator("#w1").evaluate(TYPE, f"{number}.5")
    settled(page)
    for pause in (0, 10, 30, 60, 120, 300):
        page.evaluate(
            """async (pause) => {
                for (const way of [-1, -1, -1, -1, -1, 1, 1, 1, 1, 1]) {
                    history.go(way);
                    await new Promise((done) => addEventListener("popstate", done, { once: true }));
                    await new Promise((done) => setTimeout(done, pause));
                }
            }""",
            pause,
        )
    for number, name in reversed(list(enumerate(names))):
        expect_data(page, name)
        expect(page).to_have_url(re.compile(rf"data={name}&(.*&)?w={number}\.5,"))
        assert weights(page)[0] == number + 0.5
        if number:
            page.go_back()


@pytest.mark.parametrize("wait", [0, 60])
def test_a_reload_straight_after_a_change_keeps_it(visit, wait):
    """With a wait, Python has answered and the address lags. With none, Python never hears."""
    page = visit("data=and")
    page.evaluate(
        """async (wait) => {
            if (!wait) Worker.prototype.postMessage = () => {};
            for (const value of ["2", "3", "4.5"]) {
                w1.value = value;
                w1.dispatchEvent(new Event("input", { bubbles: true }));
                if (wait) await new Promise((done) => setTimeout(done, wait));
            }
            window.left = true;
            location.reload();
        }""",
        wait,
    )
    page.wait_for_function("() => !window.left && document.body?.dataset.state === 'ready'")
    assert weights(page) == [4.5, 0.8, -0.55]


def test_a_slow_stored_link_does_not_win_over_a_later_one(visit):
    page = visit()
    open_big(page, "a.csv")
    page.wait_for_url("**/#*stored=*")
    link = page.url.partition("#")[2]
    go(page, "data=and")
    page.evaluate(SLOW_STORAGE + "window.delay = 700;")
    page.evaluate(
        "(link) => { location.hash = link; setTimeout(() => (location.hash = 'data=xor'), 50) }",
        link,
    )
    page.wait_for_timeout(1500)
    expect_data(page, "xor")
    expect(page).to_have_url(re.compile("data=xor"))
    page.go_back()
    expect(page.locator("#accuracy")).to_have_text("of 3,000 points")


def test_tables_are_stored_once_listed_reopened_and_deleted(visit):
    page = visit()
    open_big(page, "first.csv")
    page.locator("#reading-features input").last.uncheck()
    expect(page.locator("#reading-summary")).to_contain_text("2 features")
    page.fill("#w1", "7")
    page.wait_for_timeout(500)
    open_big(page, "second.csv", 4000)
    press(page, "Data")
    entries = page.locator("#stored-tables li span")
    expect(entries).to_have_text([re.compile("first.csv .*2 features"), re.compile("second.csv")])
    page.go_back()
    assert (weights(page)[0], stored(page)) == (7, 2)

    go(page, "data=xor&panel=setup")
    reload(page)
    page.get_by_role("button", name="Open second.csv").click()
    expect(page.locator("#accuracy")).to_have_text("of 4,000 points")
    page.get_by_role("button", name="Delete first.csv").dblclick()
    settled(page)
    assert stored(page) == 2
    if not page.get_by_role("button", name="Delete for good").count():
        page.get_by_role("button", name="Delete first.csv").click()
    press(page, "Delete for good")
    expect(entries).to_have_text([re.compile("second.csv")])
    assert stored(page) == 1


def test_a_full_device_says_so_and_asks_before_the_table_is_lost(visit, site_url):
    page = visit()
    quota = {"origin": re.match("http://[^/]+", site_url)[0], "quotaSize": 1000}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    open_big(page, "a.csv")
    expect(page.locator("#message-text")).to_contain_text("storage is full")
    choose_data(page, "xor")
    page.wait_for_url("**/#*data=xor*")
    page.go_back()
    expect(page.locator("#accuracy")).to_have_text("of 3,000 points")
    page.click("h1")
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()


def test_pasting_with_a_dialog_open_does_nothing(visit):
    page = visit("data=xor")
    open_share(page)
    page.evaluate(PASTE)
    settled(page)
    expect(page.get_by_role("dialog")).to_be_visible()
    expect(page.locator("#reading")).to_be_hidden()


def test_an_author_who_hides_share_gets_back_in(visit):
    page = visit("data=and")
    open_share(page)
    page.get_by_role("dialog").get_by_label("Share and export").check()
    page.wait_for_url("**/#*hide=share*")
    student = visit(page.url.partition("#")[2])
    expect(student.get_by_role("button", name=re.compile("Share|Edit exercise"))).to_have_count(0)

    reload(page)
    open_share(page, "Edit exercise")
    press(page, "Try it as a student")
    expect(page.get_by_role("button", name=re.compile("Share|Edit exercise"))).to_have_count(0)
    page.fill("#w1", "9")
    press(page, "Back to editing")
    expect(page.get_by_role("button", name="Edit exercise")).to_be_visible()
    assert weights(page)[0] == 0.3


def test_only_a_link_that_is_whole_and_fresh_is_copied(visit):
    page = visit(wait=False, permissions=["clipboard-read", "clipboard-write"])
    held = []
    page.context.route("**/*.wasm*", lambda route: held.append(route))
    page.reload()
    open_share(page)
    copy = page.locator("[data-copies=link]")
    copy.click(force=True)
    expect(copy).to_have_text("Copy link")
    while not held:
        page.wait_for_timeout(50)
    held[-1].continue_()
    page.wait_for_selector(READY)

    page.fill("#instructions", "x" * 2100)
    page.fill("#title", "T")
    expect(page.locator("#unshareable")).to_contain_text("100 characters over")
    expect(page.locator("#instructions")).to_have_value("x" * 2100)
    expect(copy).to_be_disabled()
    page.fill("#instructions", "short")
    expect(copy).to_be_enabled()
    page.evaluate("""() => {
        title.value = "Last";
        title.dispatchEvent(new Event("input", { bubbles: true }));
        document.querySelector("[data-copies=link]").click();
    }""")
    expect(copy).to_have_text("Copied")
    assert "title=Last&instructions=short" in page.evaluate("navigator.clipboard.readText()")


def test_fields_are_patient_while_typing_and_truthful_afterwards(visit):
    page = visit("data=nand&w=0,0&panel=learn")
    page.fill("#w1", "-")
    settled(page)
    expect(page.locator("#message-text")).to_be_empty()
    page.keyboard.press("Enter")
    expect(page.locator("#message-text")).to_contain_text("“-” is not a number")
    page.fill("#w1", "0")
    for _ in range(2):
        page.fill("#step", "999")
        page.keyboard.press("Enter")
        expect(page.locator("#step")).to_have_value("36")
