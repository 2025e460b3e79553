"""What one walk through a window's pages must remember. It holds hashes, never contents."""

import struct

from xxhash import xxh3_64_digest

from ghsync_core.catalogue import Stream
from ghsync_core.decode.identity import Rows, conflict, fingerprints, is_keyed_by_content
from ghsync_core.errors import Failure, Kind

MAX_PAGES = 1000
MAX_REMEMBERED = 400_000

_PAIR = struct.Struct("<qq")


def note_token(tokens_seen: bytes, token: str) -> bytes:
    digest = xxh3_64_digest(token.encode())
    if digest in tokens_seen:
        raise Failure(Kind.STALE_TOKEN, "REPEATED_PAGE_TOKEN", "Google's pages go in a circle")
    if len(tokens_seen) >= MAX_PAGES * len(digest):
        raise Failure(Kind.STALE_TOKEN, "TOO_MANY_PAGES", f"over {MAX_PAGES} in one query")
    return tokens_seen + digest


def note_records(stream: Stream, records_seen: bytes, rows: Rows) -> tuple[bytes, set[int]]:
    """Holds a page against the earlier ones. Gives the new state, and the keys seen before.

    A record that is keyed by its content cannot conflict, so it is not remembered.
    """
    keyed = {key: row for key, row in rows.items() if not is_keyed_by_content(stream, row)}
    contents = dict(zip(keyed, fingerprints(keyed.values()), strict=True))
    earlier = dict(_PAIR.iter_unpack(records_seen))
    repeated = contents.keys() & earlier.keys()
    if any(contents[key] != earlier[key] for key in repeated):
        raise conflict(stream)
    if len(earlier) + len(contents) > MAX_REMEMBERED:
        raise Failure(Kind.STALE_TOKEN, "TOO_MANY_RECORDS", f"over {MAX_REMEMBERED} in one query")
    new = b"".join(_PAIR.pack(*pair) for pair in contents.items() if pair[0] not in repeated)
    return records_seen + new, repeated
