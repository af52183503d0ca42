"""The main journey in three engines, through WebDriver.

It needs three browsers and their drivers, so it has its own command: `.ci/browsers`.
"""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.conftest import NO_BACKGROUND_NETWORKING

# No two drivers save downloads alike, so the files are taken as the page hands them over.
WATCH = """
window.problems = [];
window.saved = [];
addEventListener("error", ({ message }) => problems.push(message));
addEventListener("unhandledrejection", ({ reason }) => problems.push(String(reason)));
console.error = console.warn = (...words) => problems.push(words.join(" "));
window.print = () => (window.printed = true);
HTMLAnchorElement.prototype.click = () => {};
URL.createObjectURL = (blob) => (blob.text().then((text) => saved.push(text.slice(0, 60))), "#");
"""


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"The journey needs {names[0]} on the PATH."
    return found


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    for argument in [
        "--headless",
        *NO_BACKGROUND_NETWORKING,
        *["--no-sandbox"] * (os.geteuid() == 0),
    ]:
        options.add_argument(argument)
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's WebKit driver does.
@pytest.mark.parametrize("launch", [chromium, firefox, webkit])
def test_load_drag_train_import_share_export(launch, site_url, tmp_path):
    with launch() as browser:

        def find(selector):
            return browser.find_element(By.CSS_SELECTOR, selector)

        def until(expression):
            script = f"const $ = (s) => document.querySelector(s); return !!({expression});"
            WebDriverWait(browser, 60, 0.05).until(
                lambda _: browser.execute_script(script), expression
            )

        browser.set_window_size(1200, 850)
        browser.get(site_url + "#data=blank&w=1,0&b=0&panel=learn")
        until("document.body.dataset.state === 'ready'")
        browser.execute_script(WATCH)

        # The line is vertical, 24 pixels right of the canvas's middle.
        actions = webdriver.ActionChains(browser).move_to_element_with_offset(
            find("#figure"), 24, -90
        )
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
        until("$('#qr img')?.naturalWidth && $('#link').value === location.href")
        browser.execute_script(
            "for (const d of document.querySelectorAll('details')) d.open = true"
        )
        for count, kind in enumerate(("png", "svg", "data", "gif"), 1):
            find(f"[data-action='files.{kind}']").click()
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
