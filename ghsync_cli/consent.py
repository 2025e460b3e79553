"""Gets Google's answer from the person's browser: on a loopback port, or pasted."""

import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Empty, SimpleQueue
from typing import Any

from ghsync_cli.context import err, out
from ghsync_core.errors import SignInNeeded, UsageError
from ghsync_core.signin.consent import Consent
from ghsync_core.signin.files import OAuthClient

WAIT_SECONDS = 600


def ask_for_consent(client: OAuthClient, *, browser: bool) -> tuple[Consent, str]:
    """The request, and the address to which Google sent the browser in answer."""
    # The port is held for a pasted address too, so that no other program can receive the code.
    with _listening(client, takes_answers=browser) as listener:
        consent = listener.consent
        out.print("Open this address, choose your account and tick every box:\n")
        out.print(consent.url, soft_wrap=True)
        return consent, _from_browser(listener) if browser else _pasted(consent)


def _from_browser(listener: "_Listener") -> str:
    out.print("\nWaiting for Google. If this machine has no browser, use --no-browser.")
    # In a thread, because some browsers return only when they are closed.
    threading.Thread(target=webbrowser.open, args=[listener.consent.url], daemon=True).start()
    try:
        return listener.answers.get(timeout=WAIT_SECONDS)
    except Empty:
        raise SignInNeeded(
            "CONSENT_TIMEOUT",
            "Google's answer did not arrive in time. Run the command again; if your browser is "
            "on another machine, add --no-browser",
        ) from None


def _pasted(consent: Consent) -> str:
    out.print(
        "\nGoogle then sends you to a page that may fail to load. Copy that page's whole address "
        "from the address bar."
    )
    mistake = UsageError("No address was pasted, so nothing was changed.")
    while True:
        try:
            address = out.input("\nPaste it here: ")
        except EOFError:
            raise mistake from None
        try:
            consent.check(address)
        except UsageError as error:
            err.print(str(error), style="yellow")
        else:
            return address


class _Listener(ThreadingHTTPServer):
    def __init__(self, client: OAuthClient, takes_answers: bool) -> None:
        super().__init__(("127.0.0.1", 0), _Redirect)
        self.consent = Consent(client, f"http://127.0.0.1:{self.server_port}/")
        self.answers = SimpleQueue[str]()
        self.next_step = (
            "You can close this tab and go back to the terminal."
            if takes_answers
            else "Copy this page's address and paste it into the terminal."
        )

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A stray connection that breaks is no concern of the person signing in."""


class _Redirect(BaseHTTPRequestHandler):
    server: _Listener
    timeout = 10

    def do_GET(self) -> None:
        try:
            self.server.consent.check(self.path)
        except UsageError:
            self._reply(HTTPStatus.BAD_REQUEST, "This is not the answer that ghsync waits for.")
            return
        with suppress(OSError):  # the answer counts even if the tab was closed
            self._reply(HTTPStatus.OK, f"ghsync has Google's answer. {self.server.next_step}")
        self.server.answers.put(self.path)

    def _reply(self, status: HTTPStatus, text: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        self.send_header("Content-Length", str(len(text.encode())))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, format: str, *args: Any) -> None:
        """The request line holds the code."""


@contextmanager
def _listening(client: OAuthClient, *, takes_answers: bool) -> Iterator[_Listener]:
    with _Listener(client, takes_answers) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield listener
        finally:
            listener.shutdown()
