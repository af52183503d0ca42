"""The whole lab as one HTML file, which needs no server and no network."""

import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from html import escape

from perceptron.site import cache, serve, templates

NAME = "perceptron-lab.html"
# Its files are `data:` addresses, so nothing at all may come from outside.
POLICY = (
    "default-src data:; script-src blob: 'sha256-{script}' 'wasm-unsafe-eval'; "
    "img-src blob: data:; worker-src data:; base-uri 'none'; form-action 'none'; object-src 'none'"
)


def page(
    template: str,
    *,
    script: bytes,
    static: Mapping[str, bytes],
    runtime: Mapping[str, bytes],
    notices: Mapping[str, bytes],
    opening: str,
    boot: object,
) -> str:
    """index.html with the page's one `script`, and all that either refers to, inside it."""

    def inline(name: str) -> str:
        content = static[name]
        if name.endswith(".css"):
            text = re.sub(r"(?<=url\()[^)]+", lambda url: inline(url[0]), content.decode())
            content = text.encode()
        return _address(content, serve.TYPES[posixpath.splitext(name)[1]])

    html = re.sub(r"<script [^>]*src=.*</script>\n", "", template)
    html = re.sub(r'(?<==")static/([^"]+)', lambda name: inline(name[1]), html)
    policy = POLICY.format(script=b64encode(sha256(script).digest()).decode())
    html = re.sub(r'(?<=Content-Security-Policy" content=")[^"]+', policy, html)
    licences = b"\n\n".join(f"{name}\n\n".encode() + text for name, text in notices.items())
    link = f'href="{_address(licences, serve.TYPES[".txt"])}" download="NOTICES.txt"'
    html = templates.fill(html, 'href="NOTICES.txt"', link)
    html = templates.fill(html, 'id="single-file"', 'id="single-file" hidden')
    html = templates.with_data(html, opening=opening, boot=boot)

    # Last, so that the page shows while the browser reads on.
    files = [
        f'<script type="text/plain" id={json.dumps(url)}>'
        f"{_address(content if url.endswith('.pack') else cache.gzipped(content))}</script>"
        for url, content in runtime.items()
    ]
    end = [*files, f'<script type="module">{script.decode()}</script>', "</body>"]
    return templates.fill(html, "</body>", "\n".join(end))


def hosted_at(site: str) -> str:
    """What to add to the file's end so that it shares links to a hosted copy of the lab."""
    return f'<meta id="hosted-at" content="{escape(site)}">\n'


def _address(content: bytes, kind: str = "application/octet-stream") -> str:
    return f"data:{kind.replace(' ', '')};base64,{b64encode(content).decode()}"
