"""The HTTP server: loopback only, and able to stop listening and start again on the same port."""

import gzip
import socket
import struct
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from http.client import responses
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from ghsync_sim.messages import Reply

HOST = "127.0.0.1"
_SMALLEST_GZIPPED = 1024

Respond = Callable[[str, str, dict[str, str], bytes], Reply]


def head(status: int, headers: Mapping[str, object]) -> bytes:
    lines = [f"HTTP/1.1 {status} {responses.get(status, 'Unknown')}"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    return "\r\n".join([*lines, "", ""]).encode()


class Wire(BaseHTTPRequestHandler):
    """One connection."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "_Server"

    def do_GET(self) -> None:
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        reply = self.server.respond(self.command, self.path, headers, body)
        if reply.transfer:
            self.close_connection = True
            reply.transfer(self)
        else:
            self._send(reply, gzip_accepted="gzip" in headers.get("accept-encoding", ""))

    do_POST = do_PUT = do_PATCH = do_DELETE = do_GET

    def write(self, data: bytes) -> None:
        self.connection.sendall(data)

    def reset(self) -> None:
        self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.rfile.close()
        self.connection.close()

    def log_message(self, format: str, *args: Any) -> None:
        """The simulator keeps a log of its own."""

    def _send(self, reply: Reply, *, gzip_accepted: bool) -> None:
        headers: dict[str, object] = {"Content-Type": reply.content_type}
        compress = gzip_accepted and (reply.gzipped or len(reply.body) >= _SMALLEST_GZIPPED)
        if compress and "Content-Encoding" not in reply.headers:
            body = reply.body if reply.gzipped else gzip.compress(reply.body, 1)
            headers["Content-Encoding"] = "gzip"
        else:
            body = reply.text()
        self.write(
            head(reply.status or 200, {**headers, "Content-Length": len(body), **reply.headers})
            + body
        )


class _Server(ThreadingHTTPServer):
    request_queue_size = 1024

    def __init__(self, port: int, respond: Respond) -> None:
        self.respond = respond
        self.connections: set[socket.socket] = set()
        super().__init__((HOST, port), Wire, bind_and_activate=False)
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            self.socket.bind((HOST, port))
        except OSError:
            self.socket.close()
            raise

    def process_request(self, request: Any, client_address: Any) -> None:
        self.connections.add(request)
        super().process_request(request, client_address)

    def close_request(self, request: Any) -> None:
        self.connections.discard(request)
        super().close_request(request)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)


class Listener:
    """Keeps its port bound, so that nothing else takes it while connections are refused."""

    def __init__(self, port: int, respond: Respond) -> None:
        self._server = _Server(port, respond)
        self.port: int = self._server.socket.getsockname()[1]
        self._lock = threading.RLock()
        self._accepting: threading.Thread | None = None
        self._pausing = self._closed = False

    def open(self) -> None:
        with self._lock:
            if self._accepting is None and not self._closed:
                self._pausing = False
                self._server.server_activate()
                self._accepting = threading.Thread(target=self._accept, daemon=True)
                self._accepting.start()

    def pause(self) -> None:
        """Refuse new connections and drop the open ones."""
        with self._lock:
            if self._accepting is None:
                return
            self._pausing = True
            with socket.create_connection((HOST, self.port)):  # wakes the accepting thread
                self._accepting.join()
            self._accepting = None
            stopped = self._server
            stopped.server_close()
            self._server = _Server(self.port, stopped.respond)
            for connection in list(stopped.connections):
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        with self._lock:
            self.pause()
            self._closed = True
            self._server.server_close()

    def _accept(self) -> None:
        while not self._pausing:
            self._server.handle_request()
