"""Decodes the replies that are not pages of records: the identity and the paired devices."""

from datetime import UTC, datetime
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from ghsync_core.decode.page import broken, decode_document

Model = TypeVar("Model", bound=BaseModel)

_Plausible = Annotated[
    AwareDatetime, Field(ge=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]


class Identity(BaseModel, coerce_numbers_to_str=True):
    user_id: str = Field(alias="healthUserId", min_length=1, repr=False)
    legacy_id: str | None = Field(None, alias="legacyUserId", repr=False)


class Device(NamedTuple):
    name: str
    last_sync_time: datetime | None
    document: dict[str, Any]


class _Device(BaseModel):
    name: str
    last_sync_time: _Plausible | None = Field(None, alias="lastSyncTime")


class _DevicePage(BaseModel):
    devices: list[dict[str, Any]] = Field([], alias="pairedDevices")
    token: str | None = Field(None, alias="nextPageToken")


def decode_identity(body: bytes) -> Identity:
    return _validated(Identity, decode_document(body))


def decode_devices(body: bytes) -> tuple[list[Device], str | None]:
    page = _validated(_DevicePage, decode_document(body))
    devices = []
    for document in page.devices:
        device = _validated(_Device, document)
        synced = device.last_sync_time and device.last_sync_time.astimezone(UTC)
        devices.append(Device(device.name, synced, document))
    return devices, page.token or None


def _validated(model: type[Model], document: dict[str, Any]) -> Model:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        raise broken(f"field {error.errors()[0]['loc'][0]} is not valid") from None
