"""A loopback server that treats a site as GitHub Pages does."""

import gzip
import sys
from functools import lru_cache, partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

# Spelled out because the system's own table, on Windows above all, can be wrong about these.
COMPRESSED_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
TYPES = COMPRESSED_TYPES | {".png": "image/png", ".woff2": "font/woff2"}


def server(folder: Path, port: int = 0, prefix: str = "/") -> ThreadingHTTPServer:
    """A server for the folder under the path `prefix`, not yet started. Port 0 is any free one."""
    prefix = f"/{prefix.strip('/')}/".replace("//", "/")
    return _Server(("127.0.0.1", port), partial(_Handler, folder.resolve(), prefix))


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A closed tab is not an error.
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, folder: Path, prefix: str, *connection: Any) -> None:
        self.folder, self.prefix = folder, prefix
        super().__init__(*connection)

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        if f"{path}/" == self.prefix:
            self._send(HTTPStatus.MOVED_PERMANENTLY, {"Location": self.prefix})
        elif file := self._file(path):
            self._send_file(file)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    do_HEAD = do_GET

    def log_message(self, *_: Any, **__: Any) -> None:
        """Stay quiet."""

    def _file(self, path: str) -> Path | None:
        if not path.startswith(self.prefix) or "\0" in path:
            return None
        name = path.removeprefix(self.prefix) + ("index.html" if path.endswith("/") else "")
        file = (self.folder / name).resolve()
        return file if file.is_relative_to(self.folder) and file.is_file() else None

    def _send_file(self, file: Path) -> None:
        body = file.read_bytes()
        headers = {
            "Content-Type": TYPES.get(file.suffix, "application/octet-stream"),
            # Unlike on Pages, a reload shows a new build at once.
            "Cache-Control": "no-cache" if file.suffix == ".html" else "max-age=600",
        }
        if file.suffix in COMPRESSED_TYPES and "gzip" in self.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = _gzipped(body), "gzip"
        self._send(HTTPStatus.OK, headers, body)

    def _send(self, status: HTTPStatus, headers: dict[str, str], body: bytes = b"") -> None:
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)


@lru_cache(maxsize=128)
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6)
