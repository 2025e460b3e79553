"""Every mirrored data type, declared once.

A declaration gives the type's filter, validation, columns, Dagster assets and dictionary page.
"""

from ghsync_core.catalogue import activity, body, heart, nutrition, sleep
from ghsync_core.catalogue.model import DataType, Representation, Stream, scope_url

__all__ = ["SCOPES", "STREAMS", "TYPES", "DataType", "Representation", "Stream", "scope_url"]

TYPES: tuple[DataType, ...] = (
    *activity.TYPES,
    *heart.TYPES,
    *sleep.TYPES,
    *body.TYPES,
    *nutrition.TYPES,
)
STREAMS: dict[str, Stream] = {stream.name: stream for each in TYPES for stream in each.streams()}

# Read-only health scopes alone: Google refuses a token that also holds another API's.
SCOPES: tuple[str, ...] = tuple(
    map(scope_url, sorted({each.scope for each in TYPES} | {"location", "profile", "settings"}))
)
