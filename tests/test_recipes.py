"""Each recipe in docs/architecture.md, followed to the letter in a copy of the project."""

import ast
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# A rule whose model has no flat boundary: the product of its score and the first input.
BENT_RULE = """
from dataclasses import dataclass

from perceptron.core.model import LinearModel, Model
from perceptron.core.rule import perceptron
from perceptron.lab.rules.mistake_driven import MistakeDrivenRule


@dataclass(frozen=True, eq=False)
class Bent(Model):
    line: LinearModel

    def scores(self, X):
        return self.line.scores(X) * (X[..., :1] - 0.5)


class BentRule(MistakeDrivenRule):
    plain = perceptron

    def model(self, scene, theta, run, step):
        return Bent(LinearModel(theta))


RULE = BentRule()
"""


def follow_recipes(folder):
    """Copy the project to a folder, and add what each example in the manual says to add."""
    unwanted = shutil.ignore_patterns("__pycache__")
    for name in ("perceptron", "static", "tests"):
        shutil.copytree(ROOT / name, folder / name, ignore=unwanted)
    for name in (
        "index.html",
        "app.py",
        "LICENSE",
        "NOTICES.md",
        "package.json",
        "package-lock.json",
    ):
        shutil.copy(ROOT / name, folder)
    manual = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    recipes = re.findall(
        r"```\w+\n# (?:At the end of (\w+) in )?(\S+)\n(.*?)```", manual, re.DOTALL
    )
    assert len(recipes) == 8
    for name, path, text in recipes:
        file = folder / path
        file.write_text(with_ending(file.read_text("utf-8"), name, text) if name else text, "utf-8")
    (folder / "perceptron/lab/rules/bent_line.py").write_text(BENT_RULE, "utf-8")
    rules, row = folder / "perceptron/lab/rules/catalogue.py", '"bent-line": Entry("bent"),\n'
    rules.write_text(with_ending(rules.read_text("utf-8"), "CATALOGUE", row), "utf-8")
    return folder


def with_ending(source, name, text):
    """The source with more lines at the end of the class or the dictionary of this name."""
    lines = source.splitlines(keepends=True)
    for node in ast.parse(source).body:
        if re.match(rf"(class )?{name}\b", lines[node.lineno - 1]):
            last = node.end_lineno - (not isinstance(node, ast.ClassDef))
            return "".join([*lines[:last], textwrap.indent(text, "    "), *lines[last:]])
    raise LookupError(name)


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    """Run some assertions in the copy, where `Lab(link)` opens a lab."""
    folder = follow_recipes(tmp_path_factory.mktemp("recipes"))

    def run(code):
        start = "import numpy as np\nfrom tests.lab.driver import Driver as Lab\n"
        command = [sys.executable, "-W", "error", "-c", start + textwrap.dedent(code)]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_a_rule_in_one_file_steps_rewinds_links_traces_and_exports(check):
    printed = check("""
        lab = Lab("points=3,3,1;4,3,1;1,1,-1&panel=learn&code=1").set("rule", "relaxation")
        assert "clearance" in lab.text("rule-options") and "def update" in lab.text("source")
        first = lab.set("clearance", 19).do("play.step").weights
        assert first == [3, 3, 1], first
        assert np.allclose(lab.do("play.step").weights, np.array([3, 3, 1]) - 26 / 3)
        assert "(3, 3) + (−8.667, −8.667)" in lab.text("arithmetic"), lab.text("arithmetic")
        assert lab.do("play.back").weights == first
        assert "rule=relaxation" in lab.link and "clearance=19" in lab.link
        assert Lab(lab.link).weights == first
        assert "Converged" in lab.do("play.finish").text("outcome")
        assert lab.saved("trace").decode().splitlines()[2] == "1,1,1,0,1,1,3,3,1"
        assert "(3, 3); 1" in lab.do("play.seek", value="1").text("trace")
        end = lab.do("play.finish").weights
        exec(lab.saved("script").decode().partition("import matplotlib")[0], script := {})
        assert [*script["w"], script["b"]] == end
    """).splitlines()
    assert printed[-1] == "The page has the same weights."


def test_a_new_rule_is_kept_to_the_problems_that_it_suits(check):
    check("""
        for data in ("species", "five"):
            lab = Lab(f"data={data}&rule=relaxation&panel=learn")
            assert lab.scene.rule == "gradient" and "rule: “relaxation”" in lab.message
            assert "gradient descent" in lab.text("rule") and "relaxation" not in lab.text("rule")
    """)


def test_a_rule_with_no_flat_boundary_needs_no_other_file_either(check):
    check("""
        lab = Lab("data=xor&rule=bent-line&w=0,-1&b=0.5&selected=1&panel=learn")
        assert (lab.text("mistakes"), "linear" in lab.flags) == ("0 mistakes", False)
        assert "z = 0.25" in lab.text("point-numbers")
        other = Lab(Lab(lab.link).do("compare.pin").set("rule", "relaxation").link)
        assert not other.message and b"A: bent" in other.saved("svg"), other.text("pinned")
        assert "flat boundary" in lab.set("view", "lift").text("unsuited-why")
        assert lab.do("edit.offer").scene.view == "plane"
        exec(lab.saved("script").decode().partition("import matplotlib")[0], {})
    """)


def test_a_view_a_data_set_a_setting_and_a_lesson(check):
    check("""
        lab = Lab("data=nor&view=scores&minutes=5")
        assert not lab.message and lab.lab.subject.problem.y.tolist() == [1, -1, -1, -1]
        assert "Scores" in lab.text("view") and "NOR" in lab.text("data-name")
        assert b"the score z" in lab.saved("svg")
        assert "between 1 and 60" in lab.set("minutes", 99).message
        assert lab.readouts["limits:minutes"] == [1, 60, 1]
        assert {"data=nor", "view=scores", "minutes=5"} <= set(lab.link.split("&"))

        lab = Lab("lesson=12")
        assert lab.text("lesson-missing") == "Not yet. b is 0, so the origin still fires."
        assert "That is OR." in lab.set("b", -0.5).text("lesson-result")
    """)


def test_the_random_walk_holds_with_all_of_them_in_it(check):
    check("""
        from tests.lab import walk
        walk.LINKS += ["data=moons&rule=bent-line&panel=learn", "rule=relaxation&panel=learn"] * 4
        assert walk.walk(600, 1) > 100
    """)


def test_only_a_rules_own_record_asks_which_rule_it_is():
    files = [ROOT / "index.html", *(ROOT / "static").rglob("*.js")]
    files += [
        file for part in ("lab", "figures") for file in (ROOT / "perceptron" / part).rglob("*.py")
    ]
    asks = re.compile(
        r"""\brule("\))? (==|!=|in) [("]|data-(if|needs)="[^"]*\b(perceptron|gradient)\b"""
    )
    found = [
        (file.name, hit[0]) for file in files for hit in asks.finditer(file.read_text("utf-8"))
    ]
    assert found == []


COUNTS = {"indent", "inputs", "levels", "more", "neurons", "size", "width"}
"""The names by which text or a list is repeated. Any other might be a flag."""


def is_count(node):
    match node:
        case ast.BinOp(left=left, right=right):
            return is_count(left) or is_count(right)
        case ast.UnaryOp(ast.USub(), inner) | ast.Call(func=inner):
            return is_count(inner)
        case ast.Name(name) | ast.Attribute(attr=name):
            return name in COUNTS | {"len", "count"}
    return isinstance(node, ast.Constant)


def is_switched_by_multiplying(node):
    match node:
        case ast.BinOp(_, ast.Mult(), ast.UnaryOp(ast.Not()) | ast.Call(ast.Name("bool"))):
            return True
        case ast.BinOp(
            ast.Constant(str()) | ast.JoinedStr() | ast.List() | ast.Tuple(), ast.Mult()
        ):
            return not is_count(node.right)
    return False


def test_nothing_is_left_out_by_multiplying_it_by_a_flag():
    """Write `"text" if flag else ""`, or better, two whole sentences."""
    found = [
        f"{file.name}:{node.lineno}: {ast.unparse(node)}"
        for file in (ROOT / "perceptron").rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if is_switched_by_multiplying(node)
    ]
    assert found == []
