import re
from pathlib import Path

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from perceptron import Neuron, Perceptron

CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]


def test_a_fitted_model_shows_its_equation_and_outcome():
    model = Perceptron()
    assert (str(model), model._repr_html_()) == (repr(model), None)
    lines = str(model.fit(CORNERS, [1, 1, 1, 0])).splitlines()
    assert lines[1:] == [
        "z = −3·x₁ − 2·x₂ + 4",
        "It predicts “1” where z ≥ 0, and “0” elsewhere.",
        "Converged after 18 updates in 9 passes. It gets 0 of the 4 training rows wrong.",
    ]
    assert [*BeautifulSoup(model._repr_html_(), "html.parser").strings] == lines


@pytest.mark.parametrize(
    ("model", "y", "words"),
    [
        (Perceptron(pocket=True), [0, 1, 1, 0], "Can never converge"),
        (Perceptron(max_epochs=1, tie="negative"), [0, 0, 0, 1], "limit of 1 pass, after 1 update"),
        (Neuron("identity", rate=9), [0, 0, 0, 1], "Diverged"),
        (Neuron("step"), [0, 0, 0, 1], "no slope"),
        (Neuron(), [0, 1, 1, 0], "Stalled"),
        (Neuron("identity", batch=False), [0, 0, 0, 1], "Settled"),
    ],
)
def test_each_outcome_has_its_words(model, y, words):
    assert words in str(model.fit(CORNERS, y))


def test_the_equation_has_the_digits_that_decide_a_row():
    model = Perceptron().partial_fit([[1], [0]], [1, 0], None, [1.00002], -1.00001)
    assert "z = 1.00002·x₁ − 1.00001\n" in str(model)
    assert "It has made 0 updates in 1 pass." in str(model)


def test_the_manuals_examples_run_and_show_what_it_says():
    manual, names = (Path(__file__).parents[3] / "docs/library.md").read_text("utf-8"), {}
    first, *rest = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    exec(first, names)
    assert str(names["model"]).partition("\n")[2] in manual
    for example in rest:
        if "plot" not in example:
            exec(example, names)


def test_names_stay_text():
    frame = pd.DataFrame(CORNERS, columns=["<script>x()</script>", "a\nb"])
    page = BeautifulSoup(
        Perceptron().fit(frame, ["<b>", "<b>", "<b>", "&lt;"])._repr_html_(), "html.parser"
    )
    assert {tag.name for tag in page()} == {"div", "code"}
    assert "x₁ is “<script>x()</script>”, x₂ is “a b”." in page.text
    assert "“&lt;”" in page.text
