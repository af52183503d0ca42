"""Filling in index.html and the service worker."""

import json
import re
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256

from perceptron.site import cache
from perceptron.site.report import BuildError

STATIC_IMPORT = re.compile(r'(?:\bfrom|\bimport)"\./([^"]+)"')  # As esbuild writes it.
OPENING = '<script type="application/json" id="opening">'


def modules(entry: str, static: Mapping[str, bytes]) -> list[str]:
    """A bundled module and all that it imports before it runs."""
    found = [entry]
    for name in found:
        found += sorted(set(STATIC_IMPORT.findall(static[name].decode())) - set(found))
    return found


def index(template: str, *, static: str, preloads: list[str], opening: str, boot: object) -> str:
    """The page, with its files in the folder `static`, and the data that it needs at once."""
    head = [f'<link rel="modulepreload" href="{static}/{name}">' for name in preloads]
    html = re.sub(r"""(?<==["'])(\./)?static/""", f"{static}/", template)
    return with_data(fill(html, "</head>", "\n".join([*head, "</head>"])), opening, boot)


def with_data(html: str, opening: str, boot: object) -> str:
    """The page with what it shows before Python starts, and its description of the runtime."""
    described = f'<script type="application/json" id="boot">{_inert(json.dumps(boot))}</script>'
    html = fill(html, "</head>", f"{described}\n</head>")
    return fill(html, OPENING, OPENING + _inert(opening))


def service_worker(template: str, files: Mapping[str, bytes]) -> str:
    """The service worker for exactly these files. Its text changes when any of them does."""
    integrity = {
        name: "sha256-" + b64encode(sha256(content).digest()).decode()
        for name, content in sorted(files.items())
    }
    release = json.dumps({"id": cache.digest(template, *integrity.values()), "files": integrity})
    return fill(template, '{ id: "", files: {} }', release)


def _inert(text: str) -> str:
    """JSON that can't end the script element around it."""
    return text.replace("<", "\\u003c")


def fill(template: str, mark: str, replacement: str) -> str:
    """The template with its one `mark` replaced."""
    if template.count(mark) != 1:
        raise BuildError(f"The build looks for one `{mark}` in the page's files, to fill it in.")
    return template.replace(mark, replacement)
