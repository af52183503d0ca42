"""The editor and the real sandbox."""

from playwright.sync_api import expect

from tests.browser.seeing import go, settled
from tests.lab.own_rule.written import AND, RIGHT, at_visit, link

STARTED = {"timeout": 60_000}
"""A sandbox may have to start first."""

WATCH = """
window.runs = 0;
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
    if (window.doomed && message.request?.includes('"code.run"')) {
        window.doomed = false;
        this.terminate();
        return setTimeout(() => this.dispatchEvent(new ErrorEvent("error")));
    }
    if (/"code\\.(run|check|heard)"/.test(message.request)) runs += 1;
    return post.call(this, message, ...rest);
};
"""
"""Counts what the lab hears of running code, and can crash its Python as Run is pressed."""
PASTE = """(editor, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def test_writing_running_stopping_and_checking(visit):
    page = visit(f"{AND}&rule=own")
    editor, status = page.locator("#editor .cm-content"), page.locator("#code-status")
    editor.fill("")
    page.keyboard.type("def update(w, b, x, y):\nprint('<b>', y)\nreturn w, bb")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#code-results")).to_contain_text("Line 3. Nothing is called", **STARTED)
    expect(page.locator("#code-results pre")).to_have_text("<b> -1")
    expect(page.locator("#editor .cm-lintRange-error").last).to_contain_text("bb")
    for key in ("Escape", "Tab"):
        page.keyboard.press(key)
    expect(page.locator("#run")).to_be_focused()

    # What this does to numpy must not reach the later runs. Its report is far down the page.
    editor.fill("np.matmul = np.add\n" + "\n" * 40 + RIGHT.replace("<=", "<"))
    page.click("#check")
    expect(page.locator("#code-verdict")).to_contain_text("< where it needs <=", **STARTED)
    expect(page.locator("#code-verdict")).to_be_in_viewport(ratio=1)
    editor.fill("")
    editor.evaluate(PASTE, RIGHT.replace("w @ x", "np.matmul(w,\u00a0x)").replace("    ", "\t", 3))
    page.click("#run")
    expect(status).to_have_text("36 steps, 18 updates.", **STARTED)

    # Steps this slow are reported one at a time.
    slow = at_visit(5, "sum(iter(int, 1))").replace("calls += 1", "calls += 1; time.sleep(0.07)")
    editor.fill(f"import time\n{slow}")
    page.click("#run")
    expect(status).to_have_text("Running: step 4", **STARTED)
    page.click("#stop")
    expect(status).to_have_text("4 steps, 2 updates. You stopped it.")
    editor.fill(RIGHT)
    page.click("#run")
    expect(page.locator("#w1")).to_have_value("3", **STARTED)
    expect(page.locator("#mistakes")).to_contain_text("0")


def test_a_links_code_waits_for_run_even_after_back_undo_a_crash_and_a_reload(visit):
    page = visit(link(scene=f"{AND}&step=4"))
    page.evaluate(f"() => {{{WATCH}}}")
    page.add_init_script(WATCH)
    editor = page.locator("#editor .cm-content")

    def assert_waits():
        page.wait_for_selector("body[data-state=ready] #run:enabled", **STARTED)
        settled(page)
        expect(page.locator("#unrun")).to_be_visible()
        assert (page.evaluate("runs"), page.input_value("#w1")) == (0, "0")

    assert_waits()
    page.click("#run")
    expect(page.locator("#position")).to_contain_text("example 4 of 4", **STARTED)
    assert page.evaluate("runs") >= 2
    page.evaluate("runs = 0")
    go(page, link(RIGHT + "# another", "data=or&w=0,0&b=0"))
    go(page, "data=xor")
    page.go_back()
    expect(editor).to_contain_text("# another")
    for action in ("undo", "redo"):
        page.click(f"[data-action='edit.{action}']")
    assert_waits()

    editor.fill(RIGHT + "# typed")
    page.evaluate("window.doomed = true")
    page.click("#run")
    page.wait_for_function("() => !window.doomed")
    assert_waits()
    expect(editor).to_contain_text("# typed")

    editor.fill(RIGHT + "# last words")
    with page.expect_event("load"):
        page.evaluate("() => { document.getElementById('run').click(); location.reload() }")
    assert_waits()
    expect(editor).to_contain_text("# last words")
