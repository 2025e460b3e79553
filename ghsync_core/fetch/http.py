"""One HTTP exchange, bounded in time and in size."""

import asyncio
import logging
import ssl
import zlib
from dataclasses import dataclass
from functools import cache
from typing import Any

import httpx

from ghsync_core.decode.page import broken
from ghsync_core.errors import Failure, Kind

MAX_BODY_BYTES = 24 * 2**20
CONNECT_SECONDS = 10


class NotSent(Failure):
    """No connection was made, so the server cannot have acted."""


@dataclass(frozen=True, repr=False)
class Reply:
    status: int
    headers: httpx.Headers
    raw: bytes

    def body(self) -> bytes:
        """Inflated on demand, so that only one reply at a time can be large."""
        if self.headers.get("content-encoding", "identity").lower() == "identity":
            return self.raw
        # httpx would inflate a bomb whole, and would not notice a stream that is cut short.
        inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
        try:
            body = inflater.decompress(self.raw, MAX_BODY_BYTES + 1)
        except zlib.error:
            raise broken("the reply is not valid gzip") from None
        if len(body) > MAX_BODY_BYTES:
            raise _too_large()
        if not inflater.eof or inflater.unused_data:
            raise broken("the reply is cut short")
        return body


def new_client(api_url: str, transport: httpx.AsyncBaseTransport | None) -> httpx.AsyncClient:
    # These log URLs and headers, which hold page tokens and Google's ids.
    for library in ("httpx", "httpcore"):
        logging.getLogger(library).setLevel(logging.WARNING)
    return httpx.AsyncClient(
        transport=transport,
        headers={"Accept-Encoding": "gzip", "User-Agent": "ghsync (gzip)"},
        timeout=httpx.Timeout(None, connect=CONNECT_SECONDS),
        verify=_tls(),
        trust_env=api_url.startswith("https:"),  # plain HTTP must not leave by a proxy
    )


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


async def exchange(
    client: httpx.AsyncClient, method: str, url: str, seconds: float, **options: Any
) -> Reply:
    """Redirects are not followed. Causes are not chained, as their texts can quote the reply."""
    try:
        async with asyncio.timeout(seconds), client.stream(method, url, **options) as response:
            raw = bytearray()
            async for chunk in response.aiter_raw():
                raw += chunk
                if len(raw) > MAX_BODY_BYTES:
                    raise _too_large()
            return Reply(response.status_code, response.headers, bytes(raw))
    except TimeoutError:
        raise Failure(Kind.OVERSIZED, "TIMEOUT", f"no whole reply in {seconds:.3g} s") from None
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError):
        raise NotSent(Kind.PASSING, "UNREACHABLE", "cannot connect to Google") from None
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        detail = f"the connection broke ({type(error).__name__})"
        raise Failure(Kind.PASSING, "CONNECTION_LOST", detail) from None


def _too_large() -> Failure:
    return Failure(Kind.OVERSIZED, "REPLY_TOO_LARGE", f"over {MAX_BODY_BYTES >> 20} MiB")
