"""The pure steps of the build: packs, deferred imports and the page."""

import json
import marshal
import re
import sys
from collections import namedtuple
from dataclasses import make_dataclass

import pytest

from perceptron.site import deferral, packs, templates
from perceptron.site.report import BuildError
from perceptron.site.under_node import _generated, _later

RE, CSV, WAVE = (f"/lib/python3.14/{name}.pyc" for name in ("re", "csv", "wave"))
NUMPY = "/lib/python3.14/site-packages/numpy/__init__.pyc"


def test_a_file_goes_with_the_first_stage_that_opens_it():
    stages = {"start": [RE, NUMPY, "/app/app.pyc", "/dev/stdin"], "tables": [RE, CSV]}
    assert packs.plan([RE, CSV, WAVE, NUMPY, "/app/app.pyc"], stages) == {
        "start-lab": ["/app/app.pyc"],
        "start-numpy": [NUMPY],
        "start-python": [RE],
        "tables-python": [CSV],
        "rest-python": [WAVE],
    }


def test_a_deferred_import_happens_on_first_use(tmp_path, monkeypatch):
    (tmp_path / "heavy.py").write_text("class Thing: size = 3")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "_later", _later)
    source = "from math import (\n  pi,\n  sqrt)\nfrom heavy import Thing as T\nlast = 1"
    deferred = deferral.defer(source, {"sqrt", "T"})
    names = {}
    exec(deferred, names)

    assert deferred.split("\n")[4] == "last = 1"
    assert (names["sqrt"](4), type(names["pi"])) == (2, float)
    assert "heavy" not in sys.modules
    assert names["T"].size == 3
    assert isinstance(names["T"](), names["T"])
    del sys.modules["heavy"]


def test_a_whole_module_can_be_deferred_in_source_of_a_later_python(tmp_path, monkeypatch):
    (tmp_path / "heavy.py").write_text("size = 3")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "_later", _later)
    source, later_syntax = "try:\n    import math, heavy\nexcept ImportError:\n    pass\n", "t'a'"
    names = {}
    exec(deferral.defer(source + later_syntax, {"heavy"}).removesuffix(later_syntax), names)

    assert "math" in names
    assert "heavy" not in sys.modules
    assert names["heavy"].size == 3
    del sys.modules["heavy"]


def test_a_deferral_that_no_longer_applies_stops_the_build():
    with pytest.raises(BuildError, match="Nothing imports Image"):
        deferral.defer("from math import pi", {"Image"})


def test_generated_code_is_compiled_once_and_works_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr(_generated, "FILE", tmp_path / "generated")
    _generated.FILE.write_bytes(marshal.dumps({}))
    with _generated.precompiled() as known:
        make_dataclass("Point", ["x", "y"], frozen=True), namedtuple("Pair", "a b")
    _generated.FILE.write_bytes(marshal.dumps(known))

    monkeypatch.setattr(_generated, "compile", None, raising=False)
    with _generated.precompiled():
        point = make_dataclass("Point", ["x", ("y", int)], frozen=True)
        pair = namedtuple("Other", "a b")
    assert (repr(point(1, 2)), repr(pair(3, b=4))) == ("Point(x=1, y=2)", "Other(a=3, b=4)")
    assert namedtuple("Later", "c")(5).c == 5


def test_only_static_imports_are_preloaded():
    static = {
        "main.js": b'import{a}from"./a.js";import"./b.js";import("./late.js");',
        "a.js": b'export{b}from"./b.js";export const c="./not-a-module.js";',
        "b.js": b"",
    }
    assert templates.modules("main.js", static) == ["main.js", "a.js", "b.js"]


def test_the_opening_cannot_end_its_element():
    opening = {"title": "</script><!--"}
    template = f'<head></head><img src="static/a.svg">{templates.OPENING}</script>'
    html = templates.index(template, static="s1", preloads=[], opening=json.dumps(opening), boot={})
    assert json.loads(re.search('id="opening">(.*?)</script>', html)[1]) == opening
    assert 'src="s1/a.svg"' in html
