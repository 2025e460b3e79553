"""Dagster's webserver, closed to other web sites.

It has no login, so any page open in the person's browser could otherwise launch a reset.
"""

from typing import Any

import uvicorn
from dagster_webserver import cli
from starlette.datastructures import URL, Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

LOOPBACK_NAMES = {"127.0.0.1", "::1", "localhost"}


def main() -> None:
    serve = uvicorn.run

    def serve_guarded(app: ASGIApp, *, host: str, **options: Any) -> None:
        serve(own_site_only(app, host), host=host, **options)

    uvicorn.run = serve_guarded  # type: ignore[assignment]  # Dagster has no hook for middleware
    cli.main()  # type: ignore[no-untyped-call]


def own_site_only(app: ASGIApp, host: str) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _is_own(scope, host):
            await app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            refusal = "ghsync answers only its own pages, at the address that it printed."
            await PlainTextResponse(refusal, 403)(scope, receive, send)

    return guarded


def _is_own(scope: Scope, host: str) -> bool:
    headers = Headers(scope=scope)
    asked = URL(f"//{headers.get('host', '')}")
    if host in LOOPBACK_NAMES and asked.hostname not in LOOPBACK_NAMES:
        return False  # another site's name, pointed at this machine
    if origin := headers.get("origin"):
        return URL(origin).netloc == asked.netloc
    # A link may lead to a page, but not to a query.
    from_elsewhere = headers.get("sec-fetch-site") in {"cross-site", "same-site"}
    return not (from_elsewhere and scope["path"].startswith("/graphql"))
