"""The main journey, the snapshot and the sandbox in three engines, through WebDriver.

It needs three browsers and their drivers, so it has its own command: `.ci/browsers`.
"""

from urllib.parse import quote

import pytest
from engines import engine, in_each_engine  # noqa: F401
from reaching import check_what_workers_reach
from restarting import HAS_SNAPSHOT, TAKES_SNAPSHOT
from selenium import webdriver
from selenium.webdriver import Keys

from perceptron.site import single_file
from tests.lab.own_rule.written import link

pytestmark = in_each_engine

PROBLEMS = """
window.problems = [];
addEventListener("error", ({ message }) => problems.push(message));
addEventListener("unhandledrejection", ({ reason }) => problems.push(String(reason)));
console.error = console.warn = (...words) => problems.push(words.join(" "));
"""
# No two drivers save downloads alike, so the files are taken as the page hands them over.
SAVES = """
window.saved = [];
window.print = () => (window.printed = true);
HTMLAnchorElement.prototype.click = () => {};
URL.createObjectURL = (blob) => (blob.text().then((text) => saved.push(text.slice(0, 60))), "#");
"""


@pytest.mark.parametrize("source", ["hosted", "one file"])
def test_load_drag_train_import_share_export(engine, source, site, site_url, tmp_path):  # noqa: F811
    browser, find, until = engine.driver, engine.find, engine.until
    address = site_url if source == "hosted" else (site / single_file.NAME).as_uri()
    if source == "hosted":  # The rest of the journey is then made in a restored Python.
        engine.open(address)
        until(HAS_SNAPSHOT)
        assert not engine.evaluate(TAKES_SNAPSHOT)
    engine.open(address + "#data=blank&w=1,0&b=0&panel=learn")
    browser.execute_script(PROBLEMS + SAVES)

    # The line is vertical, 24 pixels right of the canvas's middle.
    actions = webdriver.ActionChains(browser).move_to_element_with_offset(find("#figure"), 24, -90)
    actions.click_and_hold().move_by_offset(40, 0).move_by_offset(40, 0).release().perform()
    until("$('#b').value < -0.5 && $('#w1').value == 1 && $('#w2').value == 0")

    (tmp_path / "nand.csv").write_text("p;q;out\n0;0;1\n0;1;1\n1;0;1\n1;1;0\n")
    find("[value=setup]").click()
    until("$('#file').offsetParent")
    find("#file").send_keys(str(tmp_path / "nand.csv"))
    until("$('#reading-summary').textContent.startsWith('4 rows, 2 features')")
    find("#reading-confirm").click()
    until("$('#reading').hidden && $('#play').offsetParent")
    find("[data-action='play.finish']").click()
    until("$('#outcome').textContent.startsWith('Converged after 18 updates')")

    find("[data-opens=share]").click()
    if address.startswith("file:"):
        until("$('#printing button') && !$('#link').offsetParent && !$('#link').value")
    else:
        until("$('#qr img')?.naturalWidth && $('#link').value === location.href")
    browser.execute_script("for (const d of document.querySelectorAll('details')) d.open = true")
    for count, kind in enumerate(("png", "svg", "data", "gif"), 1):
        find(f"details [data-action='files.{kind}']").click()
        until(f"saved.length === {count}")
    png, svg, data, gif = browser.execute_script("return saved")
    assert (png[1:4], svg[:5], data[:14]) == ("PNG", "<?xml", "p,q,out\r\n0,0,1")
    assert gif.startswith("GIF89a")
    find("#printing [value=handout]").click()
    until("window.printed && $('#paper svg use') && $('#paper .trace')")
    assert browser.execute_script("return problems") == []

    browser.refresh()
    until("$('#equation-line').textContent === 'z = −3·x₁ − 2·x₂ + 4'")
    browser.save_screenshot(str(tmp_path / "end.png"))


@pytest.mark.parametrize("source", ["hosted", "one file"])
def test_write_run_stop_and_run_again(engine, source, site, site_url):  # noqa: F811
    browser, find, until = engine.driver, engine.find, engine.until
    address = site_url if source == "hosted" else (site / single_file.NAME).as_uri()
    code = (
        "def update(w, b, x, y):\n  print(y)\n  return w + 1, b if w[0] < 3 else sum(iter(int, 1))"
    )
    engine.open(f"{address}#data=and&w=0,0&b=0&passes=1&rule=own&source={quote(code)}")
    browser.execute_script(PROBLEMS)
    until("!$('#run').disabled && $('#unrun').offsetParent")
    find("#run").click()
    until("$('#code-results').textContent.includes('no answer for') && $('#w1').value == 3")
    find("#run").click()
    until("$('#code-status').textContent.startsWith('Running')")
    find("#stop").click()
    until("$('#code-status').textContent.endsWith('You stopped it.')")

    def run(line):
        find("#editor").click()
        keys = webdriver.ActionChains(browser).key_down(Keys.CONTROL).send_keys("a")
        keys.key_up(Keys.CONTROL).send_keys(
            "def update(w, b, x, y):", Keys.ENTER, " ", line
        ).perform()
        find("#run").click()

    run("return np.ones(10**8), b")
    until("$('#code-results').textContent.includes('more memory')")
    run("while True: print(99 * str(b))")
    until("/Can it end.*cut at the limit/s.test($('#code-results').textContent)")
    run("np.ones = np.zeros; return w + 1, b")
    until("$('#w1').value == 4")
    run("return w + 2 * np.ones(2), b")
    until("$('#w1').value == 8")
    assert browser.execute_script("return problems") == []


def test_code_runs_with_the_server_stopped(engine, host):  # noqa: F811
    engine.open(host.url)
    engine.until("!$('#offline').hidden")
    host.stop()
    for arrive in (engine.driver.get, engine.open):  # On the first visit, and on a later one.
        arrive(f"{host.url}#{link()}")
        engine.until("!$('#run').disabled && $('#unrun').offsetParent")
        engine.find("#run").click()
        engine.until("$('#code-status').textContent === '36 steps, 18 updates.'")


def test_what_workers_can_reach(engine, host, tmp_path):  # noqa: F811
    engine.open(host.url)
    check_what_workers_reach(engine.evaluate, host, tmp_path)
