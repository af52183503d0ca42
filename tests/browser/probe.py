"""A build of the real site whose app.py will also run any Python that a test sends it."""

import shutil

from perceptron.site.build import build
from perceptron.site.project import Project

BACK_DOOR = """
_handle = handle

def handle(request, payload=None):
    if not request.startswith("#!"):
        return _handle(request, payload)
    names = {"payload": payload, "reply": "", "buffers": []}
    exec(request, names)
    return str(names["reply"]), names["buffers"]
"""


def build_probe(scratch, out):
    project = Project.here()
    shutil.copytree(project.page / "static", scratch / "static")
    for name in (
        "index.html",
        "app.py",
        "LICENSE",
        "NOTICES.md",
        "package.json",
        "package-lock.json",
    ):
        shutil.copy(project.page / name, scratch)
    with (scratch / "app.py").open("a") as app:
        app.write(BACK_DOOR)
    build(out, Project(scratch, project.package))
    return out


def start_python(page, role="undefined"):
    """Start a Python of the test's own, as `window.python`."""
    page.evaluate(
        """async () => {
        const main = document.querySelector("script[type=module]").src;
        const { startPython } = await import(new URL("python.js", main));
        window.fetching = [];
        window.python = await startPython({ onFetching: (is) => fetching.push(is) }, ROLE);
    }""".replace("ROLE", role)
    )


def run(page, code):
    """The code's `reply`, or the failure's kind, message and cause."""
    return page.evaluate(
        """(code) => python.call("#!\\n" + code).then(
            ({ reply }) => reply,
            ({ kind, message, cause }) => ({ kind, message, cause }))""",
        code,
    )
