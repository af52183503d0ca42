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
    templates,
    under_node,
)
from perceptron.site.project import Project, read_all
from perceptron.site.rehearsal import rehearse

INTERPRETER = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]
Files = dict[str, bytes]


def build(out: Path, project: Project | None = None) -> None:
    """Write the site to a folder that is new, empty, or made by an earlier build."""
    output.check(out)
    output.write(out, site(project or Project.here()))
    cache.prune()


def site(project: Project) -> Files:
    """Address -> content. Each file comes before those that refer to it."""
    libraries = dependencies.compiled()
    rehearsal = rehearse(project.python(), libraries)
    python, boot = _python(packs.make(libraries, rehearsal))

    opening = dict(rehearsal.opening)
    opening_json = opening.pop("opening.json")
    static = project.static() | {name: text.encode() for name, text in opening.items()}
    worker_template = static.pop("sw.js").decode()
    static |= {
        name: bundles.bundle(name, static, project)
        for name in static
        if name.startswith("bundled/")
    }
    folder = f"static-{cache.digest(static)}"
    worker_modules = templates.modules("worker.js", static)
    html = templates.index(
        (project.page / "index.html").read_text("utf-8"),
        static=folder,
        preloads=templates.modules("main.js", static) + worker_modules,
        opening=opening_json,
        boot=boot | {"scripts": [f"{folder}/{name}" for name in worker_modules]},
    )

    files = python | {f"{folder}/{name}": content for name, content in static.items()}
    files |= _notices(project, libraries) | {"index.html": html.encode()}
    return files | {
        "sw.js": templates.service_worker(worker_template, files).encode(),
        ".nojekyll": b"",
    }


def _python(all_packs: list[packs.Pack]) -> tuple[Files, dict[str, object]]:
    """The interpreter and the packs, and the description of them that static/boot.js reads."""
    files: Files = {}

    def publish(address: str, content: bytes) -> dict[str, object]:
        files[address] = content
        return {"url": address, "size": len(content)}

    def publish_pack(name: str, content: bytes) -> dict[str, object]:
        return publish(f"packs/{name}-{cache.digest(content)}.pack", content)

    pyodide = runtime.fetch()
    loader, glue, wasm = (
        publish(f"pyodide-{runtime.VERSION}/{name}", (pyodide / name).read_bytes())
        for name in INTERPRETER
    )
    downloads = {pack.name: publish_pack(pack.name, pack.content) for pack in all_packs}
    index = [downloads[pack.name] | {"files": pack.sizes} for pack in all_packs]
    return files, {
        "loader": loader,
        "glue": glue,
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
    return {f"licenses/{name}": text for name, text in texts.items()} | {
        "LICENSE.txt": (project.page / "LICENSE").read_bytes(),
        "NOTICES.txt": (project.page / "NOTICES.md").read_bytes(),
    }
