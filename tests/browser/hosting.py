"""A copy of the site on a server that a test can damage, upgrade and switch off."""

import shutil
import socket
import threading
from contextlib import suppress
from functools import partial

from perceptron.site.serve import server

PREFIX = "/hosted/"


class Host:
    def __init__(self, site, folder):
        self.folder = shutil.copytree(site, folder)
        self._connections = []
        self._server = server(self.folder, prefix=PREFIX)
        self._server.verify_request = self._accept
        self.asked = []
        """The first line of each request."""
        handler, asked = self._server.RequestHandlerClass, self.asked

        class Noting(handler.func):
            def parse_request(self):
                asked.append(self.raw_requestline.decode())
                return super().parse_request()

        self._server.RequestHandlerClass = partial(Noting, *handler.args)
        self.url = f"http://127.0.0.1:{self._server.server_port}{PREFIX}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def file(self, pattern):
        (file,) = self.folder.glob(pattern)
        return file

    def stop(self):
        """Refuse new connections, and cut those that browsers are keeping open."""
        self._server.shutdown()
        self._server.server_close()
        for connection in self._connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def _accept(self, connection, _address):
        self._connections.append(connection)
        return True


def damage(file, fault):
    """Spoil a hosted file, and return the function that mends it."""
    good = file.read_bytes()
    middle = len(good) // 2
    file.unlink()
    if fault != "missing":
        bad = {
            "cut short": good[:middle],
            "replaced": b"<!doctype html><h1>Blocked by your school</h1>",
            "garbled": good[:middle] + bytes(64) + good[middle + 64 :],
        }
        file.write_bytes(bad[fault])
    return lambda: file.write_bytes(good)


def expect_failed_requests(problems):
    """The console may report the damage itself, but nothing may have been thrown."""
    assert [problem for problem in problems if not problem.startswith("console error")] == []
    problems.clear()
