"""Dagster's webserver, as seen from outside."""

import socket
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import httpx

from ghsync_core.errors import UsageError

_LOCATIONS = """{ workspaceOrError { ... on Workspace {
    locationEntries { locationOrLoadError { __typename } } } } }"""
_RUNNING = """{ runsOrError(filter: {statuses: [STARTING, STARTED]}) {
    ... on Runs { results { id } } } }"""
_TERMINATE = "mutation ($ids: [String!]!) { terminateRuns(runIds: $ids) { __typename } }"


@dataclass(frozen=True)
class Ui:
    host: str
    port: int

    @property
    def url(self) -> str:
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return str(httpx.URL(scheme="http", host=host, port=self.port))

    def require_free_port(self) -> None:
        self._try_port(self.port)

    def or_any_free_port(self) -> "Ui":
        try:
            self.require_free_port()
        except UsageError:
            return replace(self, port=self._try_port(0))
        return self

    def ask(self, query: str, **variables: object) -> Any:
        body = {"query": query, "variables": variables}
        reply = httpx.post(f"{self.url}/graphql", json=body, timeout=20, trust_env=False)
        return reply.raise_for_status().json()["data"]

    def shows_definitions(self) -> bool:
        try:
            entries = self.ask(_LOCATIONS)["workspaceOrError"].get("locationEntries")
        except httpx.HTTPError:
            return False
        return bool(entries == [{"locationOrLoadError": {"__typename": "RepositoryLocation"}}])

    def cancel_runs(self) -> None:
        """So that a run cut short by a stop reads as canceled, and not as failed."""
        with suppress(httpx.HTTPError):
            if running := self.ask(_RUNNING)["runsOrError"].get("results"):
                self.ask(_TERMINATE, ids=[run["id"] for run in running])

    def _try_port(self, port: int) -> int:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        if not self.host:
            raise UsageError("--host is empty. Give an address, such as 127.0.0.1.")
        try:
            with socket.socket(family) as probe:
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind((self.host, port))
                return int(probe.getsockname()[1])
        except OSError as error:
            raise UsageError(
                f"Cannot listen on {self.host}, port {port}: {error.strerror}. "
                "Choose another with --port or --host."
            ) from None
