"""The whole site, assembled."""

import gzip
import json
from pathlib import Path

from perceptron.site import (
    bundles,
    cache,
    dependencies,
    output,
    packs,
    runtime,
    single_file,
    templates,
    under_node,
)
from perceptron.site.project import Project, read_all
from perceptron.site.rehearsal import rehearse

WASM = "pyodide.asm.wasm"
# The page's own, and python.js, with which a test or a console can start another Python.
PAGE_ENTRIES = ["main.js", "python.js", "page.css", "print.css"]
Files = dict[str, bytes]


def build(out: Path, project: Project | None = None) -> None:
    """Write the site to a folder that is new, empty, or made by an earlier build."""
    output.check(out)
    output.write(out, site(project or Project.here()))
    cache.prune()


def build_single_file(file: Path, hosted_at: str | None = None) -> None:
    """Write the lab as one HTML file. Given a hosted copy's address, it shares links to that."""
    output.check_single_file(file)
    content = site(Project.here())[single_file.NAME]
    output.replace(file, content + (single_file.hosted_at(hosted_at) if hosted_at else "").encode())
    cache.prune()


def site(project: Project) -> Files:
    """Address -> content. Each file comes before those that refer to it."""
    libraries = dependencies.compiled()
    rehearsal = rehearse(project.python(), libraries)
    python, boot = _python(packs.make(libraries, rehearsal))
    notices = _notices(project, libraries)
    template = (project.page / "index.html").read_text("utf-8")

    drawn = dict(rehearsal.opening)
    opening = drawn.pop("opening.json")
    sources = project.static() | {name: text.encode() for name, text in drawn.items()}
    service_worker = sources.pop("sw.js").decode()
    static = _bundled(sources, project)
    folder = f"static-{cache.digest(static)}"
    worker = f"{folder}/worker.js"
    boot["release"] = cache.digest(static["worker.js"], json.dumps(boot))
    boot["worker"] = {"url": worker, "size": len(static["worker.js"])}

    preloads = templates.modules("main.js", static)
    index = templates.index(template, static=folder, preloads=preloads, opening=opening, boot=boot)
    files = python | {f"{folder}/{name}": content for name, content in static.items()}
    files |= notices | {"index.html": index.encode()}
    whole = single_file.page(
        template,
        script=bundles.bundle(["main.js"], sources, project)["main.js"],
        static=static,
        runtime=python | {worker: files[worker]},
        notices=notices,
        opening=opening,
        boot=boot,
    )
    # The single file is not among those that every visitor's browser saves.
    service_worker = templates.service_worker(service_worker, files)
    return (
        {single_file.NAME: whole.encode()}
        | files
        | {"sw.js": service_worker.encode(), ".nojekyll": b""}
    )


def _bundled(sources: Files, project: Project) -> Files:
    """The static files, with the scripts and styles joined into few, since each request is slow."""
    as_they_are = {
        name: content
        for name, content in sources.items()
        if name == "guard.js" or not name.endswith((".js", ".css"))
    }
    # The worker is made from its bytes, so it can import nothing.
    worker = bundles.bundle(["worker.js"], sources, project)
    return as_they_are | worker | bundles.bundle(PAGE_ENTRIES, sources, project)


def _python(all_packs: list[packs.Pack]) -> tuple[Files, dict[str, object]]:
    """The interpreter and the packs, and the description of them that static/python.js reads."""
    files: Files = {}

    def publish(address: str, content: bytes) -> dict[str, object]:
        files[address] = content
        return {"url": address, "size": len(content)}

    def publish_pack(name: str, content: bytes) -> dict[str, object]:
        return publish(f"packs/{name}-{cache.digest(content)}.pack", content)

    pyodide = runtime.fetch()
    wasm = publish(f"pyodide-{runtime.VERSION}/{WASM}", (pyodide / WASM).read_bytes())
    downloads = {pack.name: publish_pack(pack.name, pack.content) for pack in all_packs}
    index = [downloads[pack.name] | {"files": pack.sizes} for pack in all_packs]
    return files, {
        "wasm": wasm,
        "index": publish_pack("index", gzip.compress(json.dumps(index).encode(), mtime=0)),
        "stdlib": downloads.pop("start-python"),
        "packs": [download for name, download in downloads.items() if name.startswith("start-")],
        "lock": json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}},
        "env": under_node.ENVIRONMENT,
    }


def _notices(project: Project, libraries: Path) -> Files:
    texts = read_all(libraries / "licenses") | read_all(Path(__file__).with_name("licenses"))
    texts["codemirror.txt"] = bundles.licences(project)
    return {
        "NOTICES.txt": (project.page / "NOTICES.md").read_bytes(),
        "LICENSE.txt": (project.page / "LICENSE").read_bytes(),
    } | {f"licenses/{name}": text for name, text in texts.items()}
