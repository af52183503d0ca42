"""Chromium, Firefox and WebKit, through WebDriver."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.conftest import NO_BACKGROUND_NETWORKING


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


in_each_engine = [
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's WebKit does.
    pytest.mark.parametrize("engine", [chromium, firefox, webkit], indirect=True),
]


class Engine:
    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(1200, 850)
        driver.set_script_timeout(60)

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(address)
        self.until("document.body.dataset.state === 'ready'")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def evaluate(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def until(self, expression):
        """Wait for an expression, in which `$` finds an element. It may give a promise."""
        script = f"""const $ = (s) => document.querySelector(s);
            return Promise.resolve({expression}).then(Boolean);"""
        WebDriverWait(self.driver, 60, 0.05).until(
            lambda _: self.driver.execute_script(script), expression
        )


@pytest.fixture
def engine(request):
    with request.param() as driver:
        yield Engine(driver)
