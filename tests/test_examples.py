"""The example notebook, in a real kernel, and the README's example."""

import re
from pathlib import Path

import nbformat
import numpy as np
from matplotlib import pyplot
from nbclient import NotebookClient
from sklearn.datasets import load_iris

ROOT = Path(__file__).parents[1]


def test_the_iris_notebook_runs_and_shows_what_its_text_says(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = nbformat.read(ROOT / "examples" / "iris.ipynb", 4)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    shown = [output.data for output in outputs if "data" in output]
    assert sum("image/png" in data for data in shown) == 3
    (player,) = (data["text/html"] for data in shown if "text/html" in data)

    X, y = load_iris(return_X_y=True)
    X, y = np.column_stack([X[:100, [0, 2]], np.ones(100)]), 2 * y[:100] - 1
    printed = "".join(output.get("text", "") for output in outputs)
    theta, errors = np.zeros(3), []
    while not errors or errors[-1]:
        errors.append(0)
        for row in X * y[:, None]:
            if row @ theta <= 0:
                theta, errors[-1] = theta + row, errors[-1] + 1
    assert f"Updates in each pass: {errors}" in printed
    assert player.count("data:image/png") == sum(errors) + 2

    theta = np.zeros(3)
    for _ in range(15):
        theta -= 0.0001 * (X @ theta - y) @ X / 100
    fast, slow = np.array(re.findall(r"from (\S+) to (\S+)\.\n", printed), dtype=float)
    assert fast[1] > 1000 * fast[0]
    assert slow[1] == round(np.mean((X @ theta - y) ** 2) / 2, 3)
    assert "accuracy 100%" in printed


def test_the_example_in_the_readme_draws():
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)
    pyplot.switch_backend("agg")
    exec(code, {})
    legend = pyplot.gca().get_legend()
    pyplot.close()
    assert [text.get_text() for text in legend.get_texts()] == ["setosa", "versicolor"]
