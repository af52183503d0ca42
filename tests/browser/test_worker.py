"""static/python.js and its worker, with real Python on the trimmed runtime."""

import pytest
from hosting import Host, damage
from probe import build_probe, run, start_python


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("probe")
    hosted = Host(build_probe(folder / "page", folder / "site"), folder / "hosted")
    hosted.file("static-*/main.js").write_text("")
    yield hosted
    hosted.stop()


@pytest.fixture(scope="module")
def page(browser, host):
    """One Python for the whole module. Each test uses packs of its own."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(host.url)
        start_python(page)
        yield page


def test_bytes_cross_in_both_directions(page):
    code = "#!\nreply = repr(payload); buffers = [memoryview(payload)[1:], memoryview(b'')]"
    assert page.evaluate(
        """async (code) => {
            const payload = new Uint8Array([1, 2, 3]).buffer;
            const { reply, buffers } = await python.call(code, payload);
            return [reply, buffers.map((b) => [...new Uint8Array(b)]), payload.byteLength];
        }""",
        code,
    ) == [r"b'\x01\x02\x03'", [[2, 3], []], 3]


def test_frames_are_recycled_and_nothing_holds_on_to_python_memory(page):
    run(page, "import app; app.frame = bytearray(4_000_000)")
    code = "#!\nimport app; app.frame[-1] += 1; buffers = [memoryview(app.frame)]"
    assert page.evaluate(
        """async (code) => {
            const first = await python.call(code);
            python.recycle(first.buffers);
            const { buffers: [second] } = await python.call(code);
            return [first.buffers[0].byteLength, second.byteLength, new Uint8Array(second).at(-1)];
        }""",
        code,
    ) == [0, 4_000_000, 2]
    # A bytearray can't be resized while any view of it is alive.
    assert run(page, "import app; app.frame.clear(); reply = len(app.frame)") == "0"


def test_an_exception_fails_only_its_own_call(page):
    failure = run(page, "1 / 0")
    assert failure["kind"] == "action"
    assert "ZeroDivisionError" in failure["cause"]
    assert run(page, "reply = 6 * 7") == "42"


def test_a_pack_that_fails_can_be_tried_again(page, host):
    code = "import numpy.random as r; reply = r.default_rng(0).integers(1)"
    for fault in ("missing", "garbled", "replaced"):
        mend = damage(host.file("packs/rest-numpy-*"), fault)
        failure = run(page, code)
        assert (failure["kind"], "didn't download" in failure["message"]) == ("action", True)
        mend()
    assert run(page, code) == "0"
    assert page.evaluate("fetching.slice(-2)") == [True, False]


@pytest.mark.parametrize(
    ("code", "reply"),
    [
        ("reply = b'\\x82\\xa0'.decode('shift_jis')", "あ"),
        ("import statistics; reply = statistics.median([1, 2, 9])", "2"),
        ("import python_calamine as c; reply = c.CalamineError.__name__", "CalamineError"),
        ("import bs4; reply = bs4.UnicodeDammit(b'abc').unicode_markup", "abc"),
        ("import segno; reply = segno.make_qr('a').version", "1"),
        # The deferred imports
        ("import numpy as np; reply = np.roots([1, -2])", "[2.]"),
        ("import matplotlib as m; reply = m.colormaps['gray']._repr_png_()[1:4]", "b'PNG'"),
        ("import matplotlib as m; reply = m.__version_info__.major", "3"),
    ],
)
def test_what_the_start_leaves_out_still_works(page, code, reply):
    assert run(page, code) == reply


def test_every_module_of_the_project_imports_and_the_core_has_its_source(page):
    code = """
import importlib, inspect, pkgutil, perceptron
names = [module.name for module in pkgutil.walk_packages(perceptron.__path__, "perceptron.")]
modules = [importlib.import_module(name) for name in names]
reply = "def " in inspect.getsource(importlib.import_module("perceptron.core.rule"))
"""
    assert run(page, code) == "True"


def test_the_worker_leaves_its_globals_as_it_found_them(page):
    native = "() => [fetch, WebAssembly.instantiateStreaming].map(String).join().match(/native/g)"
    assert page.workers[-1].evaluate(native) == ["native", "native"]


def test_a_sandbox_has_numpy_and_limits(page):
    page.evaluate("window.lab = python")
    start_python(page, "{ entry: 'app', confinedTo: /-(python|numpy|lab)-/ }")
    assert (
        run(page, "import numpy.random as r, fractions; reply = r.default_rng(0).integers(1)")
        == "0"
    )
    for code, error in [
        ("bytearray(600_000_000)", "MemoryError"),
        ("open('/tmp/notes', 'w')", "PermissionError"),
        ("import pyodide_js", "ModuleNotFoundError"),
        ("import segno", "ModuleNotFoundError"),
    ]:
        assert error in run(page, code)["cause"]
    assert run(page, "reply = len(bytearray(100_000_000))") == "100000000"
    page.evaluate("python.stop(); window.python = lab")


def test_a_fatal_error_ends_that_python_and_another_can_start(page):
    assert run(page, "import os; os._exit(1)")["kind"] == "crashed"
    assert run(page, "reply = 1")["kind"] == "crashed"
    start_python(page)
    assert run(page, "reply = 1") == "1"


def test_a_call_that_never_ends_is_given_up(browser, host):
    with browser.new_context() as context:
        page = context.new_page()
        page.clock.install()
        page.goto(host.url)
        start_python(page)
        page.evaluate("() => { window.end = python.call('#!\\nwhile True: pass').catch((e) => e) }")
        page.clock.run_for(61_000)
        assert page.evaluate("end.then((error) => error.kind)") == "crashed"


def test_a_python_can_be_stopped_while_it_starts(page):
    outcome = page.evaluate(
        """async () => {
            const main = document.querySelector("script[type=module]").src;
            const { startPython } = await import(new URL("python.js", main));
            const ending = new AbortController();
            const listeners = { onProgress: () => ending.abort() };
            const starting = startPython(listeners, undefined, ending.signal);
            return starting.then(() => "started", ({ cause }) => cause);
        }"""
    )
    assert outcome == "stopped by the page"
