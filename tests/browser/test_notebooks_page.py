"""From a notebook to the page by `link`, and back as code and as a trace."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from perceptron import Neuron, Perceptron, link, load
from tests.browser.seeing import open_share, press, settled, weights


def test_a_model_goes_to_the_page_and_comes_back(visit, site_url):
    def expect_model(model, X, y):
        expect(page.locator("#outcome")).to_contain_text(f"{model.n_iter_} passes")
        expect(page.locator("#mistakes")).to_contain_text(f"{np.sum(model.predict(X) != y)} mis")
        ours = np.append(model.coef_, model.intercept_)
        assert weights(page) == pytest.approx(ours, rel=1e-3)  # as printed
        open_share(page)
        expect(page.locator("#script-extent")).to_contain_text(f"step {model.step_:,}")
        with page.expect_download() as download:
            press(page, "Notebook")
        *cells, _ = (
            c for c in json.loads(download.value.path().read_bytes())["cells"] if "outputs" in c
        )
        exec("\n".join(cell["source"] for cell in cells), names := {})
        assert names["PAGE"] == pytest.approx(ours, rel=1e-12)
        return names

    iris = load("iris")
    X, y = iris.X[50:, 2:], iris.y[50:]
    model = Perceptron(rate=0.1, order="shuffle", max_epochs=30).fit(X, y)
    page = visit(link(X, y, model), permissions=["clipboard-read", "clipboard-write"])
    assert len(expect_model(model, X, y)["path"]) - 1 == model.n_updates_

    for kind, start in (("LaTeX", "\\begin{center}"), ("Markdown", "|  step |")):
        press(page, f"Copy as {kind}")
        page.evaluate(
            "async (s) => { while (!(await navigator.clipboard.readText()).startsWith(s)); }",
            start,
        )
        assert page.evaluate("navigator.clipboard.readText()") == page.input_value("#trace-text")
        expect(page.locator("#trace-extent")).to_contain_text(f"of {model.n_updates_} updates")
    press(page, "Close")

    moons = load("moons", n=2000)  # more than the page would put in a link of its own
    X, y = moons.X / 3, moons.y
    model = Neuron("sigmoid", "log", rate=1, max_epochs=12).fit(X, y)
    page.goto(link(X, y, model, site_url))
    settled(page)
    assert expect_model(model, X, y)["X"].tolist() == X.tolist()
