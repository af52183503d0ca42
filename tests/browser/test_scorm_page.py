"""A SCORM package on a platform that runs scorm-again, with the lab in a cross-origin frame."""

import shutil
import threading
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from perceptron.lab.exercises import formats
from perceptron.lab.marking.hand_in import read_code
from perceptron.site.cli import main
from perceptron.site.serve import server
from tests.browser.conftest import LAPTOP, START_TIMEOUT_MS
from tests.lab.marking.classroom import EXERCISE, RIGHT, code

HERE = Path(__file__).parent
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
    Object.defineProperty(window, name, {
        get() { throw new DOMException("Access is denied.", "SecurityError"); },
    });
}"""


@pytest.fixture
def platform(site_url, tmp_path):
    """Its address, which has another port than the lab's."""
    exercise, package, folder = tmp_path / "week.json", tmp_path / "week.zip", tmp_path / "platform"
    exercise.write_bytes(formats.write_file(EXERCISE))
    assert main(["scorm", str(exercise), "--out", str(package), "--site", site_url]) == 0
    with zipfile.ZipFile(package) as archive:
        archive.extractall(folder)
    shutil.copy(HERE / "platform.html", folder / "index.html")
    shutil.copy(HERE.parents[1] / "node_modules/scorm-again/dist/scorm12.min.js", folder)
    with server(folder) as running:
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}/"
        running.shutdown()


def test_work_resumes_and_its_score_reaches_the_gradebook(browser, platform, problems):
    with browser.new_context(**LAPTOP) as context:
        context.add_init_script(NO_STORAGE)
        context.on("weberror", lambda failure: problems.append(f"page error: {failure.error}"))
        page = context.new_page()
        page.goto(platform)
        earlier = code("s42", (RIGHT[0], "6"), time=0)
        page.evaluate("launch", {"core": {"student_id": "s42"}, "suspend_data": earlier})
        lab = page.frame_locator("#course").frame_locator("#lab")
        expect(lab.locator("#homework-student")).to_have_value("s42", timeout=START_TIMEOUT_MS)
        lab.get_by_label("Part 2").click()
        expect(lab.locator("#homework-number")).to_have_value("6")
        lab.locator("#homework-number").fill("7")
        lab.locator("#homework-number").press("Enter")
        page.wait_for_function("earlier => API.cmi.suspend_data !== earlier", arg=earlier)
        standing = "[API.cmi.core.lesson_status, API.cmi.core.score.raw]"
        assert page.evaluate(standing) == ["incomplete", ""]

        lab.get_by_role("button", name="Hand in").click()
        page.wait_for_function("API.cmi.core.lesson_status === 'completed'")
        page.evaluate("course.src = 'about:blank'")
        page.wait_for_function("calls.includes('LMSFinish')")
        assert page.evaluate(standing) == ["completed", "83.33"]  # 2 + 3 of 2 + 3 + 1
        assert set(page.evaluate("calls")) == {"LMSCommit", "LMSFinish"}
        kept = read_code(page.evaluate("API.cmi.suspend_data")).work
        assert (kept.student, kept.answers) == ("s42", (RIGHT[0], "7", "", ""))
