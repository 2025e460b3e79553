"""Settings: from the environment, then from `config.toml` in the home folder."""

import logging
import os
import re
import tomllib
from collections.abc import Iterable
from datetime import date
from difflib import get_close_matches
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
)

from ghsync_core.catalogue import STREAMS
from ghsync_core.errors import UsageError

PREFIX = "GHSYNC_"
CONFIG_FILE = "config.toml"

log = logging.getLogger(__name__)


def require_safe_url(url: str, what: str) -> str:
    """Return `url` if a secret may be sent there. The error names `what`, never the address."""
    if not _is_safe_url(url):
        raise UsageError(f"{what} {_SAFE_URL_RULE}.")
    return url


_SAFE_URL_RULE = (
    "must be an https:// address with no password in it (plain http:// only on loopback)"
)


def _is_safe_url(url: str) -> bool:
    # URL parsers disagree on where the host ends when they meet these characters.
    if re.search(r"[^!-~]|\\", url):
        return False
    try:
        parts = urlsplit(url)
        if not parts.hostname or parts.port == 0 or "@" in parts.netloc:
            return False
        if parts.scheme == "http":
            return parts.hostname == "localhost" or ip_address(parts.hostname).is_loopback
    except ValueError:
        return False
    return parts.scheme == "https"


def _refuse_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number, not true or false")
    return value


_Whole = Annotated[int, BeforeValidator(_refuse_boolean)]
_Positive = Annotated[float, Field(gt=0, allow_inf_nan=False), BeforeValidator(_refuse_boolean)]


class Settings(BaseModel):
    """Checked values. Building one reads nothing: `load_settings` does the reading."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    home: Path
    database_url: str | None = Field(default=None, repr=False)
    api_url: str = "https://health.googleapis.com"
    streams: tuple[str, ...] = tuple(STREAMS)
    history_floor: date = date(2010, 1, 1)
    recent_days: _Whole = Field(default=7, ge=2, le=36_500)
    fast_hours: _Positive = Field(default=24.0, le=1_000_000)
    full_pass_hours: _Positive = Field(default=24.0, le=1_000_000)
    cycle_minutes: _Positive = Field(default=30.0, le=1_000_000)
    requests_per_second: _Positive = 2.0
    request_timeout: _Positive = Field(default=60.0, le=1_000_000)
    max_in_flight: _Whole = Field(default=16, ge=1)
    notify_url: SecretStr | None = None
    secret_key: SecretStr | None = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "WARNING"
    ui_port: _Whole = Field(default=3000, ge=1, le=65_535)

    @field_validator("home")
    @classmethod
    def _absolute_home(cls, home: Path) -> Path:
        return _absolute(home)

    @field_validator("database_url")
    @classmethod
    def _postgresql_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        scheme = re.match(r"postgres(ql)?(\+\w+)?://", url, re.IGNORECASE)
        if not scheme:
            raise ValueError("must start with postgresql://")
        return "postgresql://" + url[scheme.end() :]

    @field_validator("api_url")
    @classmethod
    def _safe_base_url(cls, url: str) -> str:
        if not _is_safe_url(url):
            raise ValueError(_SAFE_URL_RULE)
        if "?" in url or "#" in url:
            raise ValueError("must have no ? or # part")
        return url.rstrip("/")

    @field_validator("streams", mode="before")
    @classmethod
    def _known_streams(cls, value: object) -> tuple[str, ...]:
        listed = value.split(",") if isinstance(value, str) else value
        if not isinstance(listed, Iterable):
            raise ValueError("must be a list of stream names")
        names = tuple(dict.fromkeys(filter(None, (str(name).strip().lower() for name in listed))))
        if names == ("all",):
            return tuple(STREAMS)
        if not names:
            raise ValueError("names no stream; leave it out to get them all")
        if unknown := [name for name in names if name not in STREAMS]:
            raise ValueError(
                "; ".join(f"no stream is called {name!r}{_hint(name, STREAMS)}" for name in unknown)
            )
        return names

    @field_validator("history_floor", mode="before")
    @classmethod
    def _unambiguous_date(cls, value: object) -> object:
        # Left to itself, pydantic would read a number as seconds since 1970.
        if not re.match(r"\d{4}-\d\d-\d\d", str(value)):
            raise ValueError(f"write {str(value)!r} as YYYY-MM-DD, such as 2019-03-31")
        return value

    @field_validator("secret_key")
    @classmethod
    def _fernet_key(cls, key: SecretStr | None) -> SecretStr | None:
        if key is not None and not re.fullmatch(r"[A-Za-z0-9_+/-]{43}=", key.get_secret_value()):
            raise ValueError("must be a Fernet key: 32 bytes in base64, 44 characters")
        return key

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: object) -> str:
        return str(level).upper()


def home_folder() -> Path:
    return _absolute(Path(os.environ.get(f"{PREFIX}HOME", "").strip() or user_data_path("ghsync")))


def load_settings() -> Settings:
    """Read and check the settings. One `UsageError` names every wrong value and its source."""
    environment = _read_environment()
    home = home_folder()
    config = home / CONFIG_FILE
    try:
        return Settings.model_validate({**_read_config(config), **environment, "home": home})
    except ValidationError as error:
        faults = []
        for fault in error.errors():
            name = str(fault["loc"][0])
            source = PREFIX + name.upper() if name in environment else f"{name} in {config}"
            faults.append(f"{source}: {fault['msg'].removeprefix('Value error, ')}")
        raise UsageError("\n".join(faults)) from None


def _read_environment() -> dict[str, str]:
    variables = {PREFIX + name.upper(): name for name in Settings.model_fields}
    values = {}
    for variable, value in os.environ.items():
        if not variable.upper().startswith(PREFIX) or not value.strip():
            continue
        if variable in variables:
            values[variables[variable]] = value.strip()
        elif near := get_close_matches(_field_name(variable), Settings.model_fields, cutoff=0.8):
            raise UsageError(
                f"{variable} is not a setting. Did you mean {PREFIX}{near[0].upper()}?"
            )
        else:
            # Not an error: container platforms invent variables such as GHSYNC_SERVICE_HOST.
            log.warning("%s is not a setting, and is ignored.", variable)
    return values


def _read_config(path: Path) -> dict[str, object]:
    values: dict[str, object] = {}
    for key, value in _parse_toml(path).items():
        name = _field_name(key)
        if isinstance(value, dict):
            raise UsageError(f"{path} has a section [{key}]. Write settings with no section.")
        if name == "home":
            raise UsageError(f"{path} cannot move the home folder. Set {PREFIX}HOME instead.")
        if name not in Settings.model_fields:
            raise UsageError(f"{key!r} in {path} is no setting{_hint(name, Settings.model_fields)}")
        if name in values:
            raise UsageError(f"{name} is set twice in {path}. Keep one.")
        values[name] = value.strip() if isinstance(value, str) else value
    return {name: value for name, value in values.items() if value != ""}


def _parse_toml(path: Path) -> dict[str, object]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise UsageError(
            f"{path} is not valid TOML: {error}. Set each key once, as key = value, with plain "
            "spaces, text in straight quotes, decimals with a point and dates as YYYY-MM-DD."
        ) from None


def _field_name(key: str) -> str:
    return key.strip().upper().replace("-", "_").removeprefix(PREFIX).lower()


def _hint(name: str, known: Iterable[str]) -> str:
    near = get_close_matches(name, list(known))
    return f" (did you mean {' or '.join(near)}?)" if near else ""


def _absolute(path: Path) -> Path:
    try:
        return path.expanduser().absolute()
    except RuntimeError as error:
        raise UsageError(f"{PREFIX}HOME: cannot tell whose home {path.parts[0]} is.") from error
