"""Turns a declared shape into a pydantic validator."""

import math
from datetime import UTC, datetime
from decimal import Decimal
from functools import cache, lru_cache
from operator import methodcaller
from typing import Any

from pydantic_core import SchemaValidator
from pydantic_core import core_schema as cs

from ghsync_core.catalogue import Stream
from ghsync_core.catalogue.fields import CIVIL_TIME, SOURCE, Field, Shape, Value, text

MAX_OFFSET_SECONDS = 18 * 3600


def point_shape(stream: Stream) -> Shape:
    key = stream.type.json_key
    if stream.is_rollup:
        return {"civilStartTime": CIVIL_TIME, "civilEndTime": CIVIL_TIME, key: stream.fields}
    payload = {**stream.timing.shape, **stream.fields}
    return {"name": text(), "dataPointName": text(), "dataSource": SOURCE, key: payload}


def points_key(stream: Stream) -> str:
    return "rollupDataPoints" if stream.is_rollup else "dataPoints"


@cache
def page_validator(stream: Stream, *, keep_unknown: bool) -> SchemaValidator:
    """Hands each valid point to the validation's context, a function.

    Without `keep_unknown` an unknown field is an error, which is the quick way to spot one.
    """
    always = {"civilStartTime"} if stream.is_rollup else {stream.type.json_key}
    point = _object(point_shape(stream), keep_unknown, always)
    handed_on = cs.with_info_after_validator_function(
        lambda valid, info: info.context(valid), point
    )
    points = cs.list_schema(handed_on, fail_fast=True)
    members = {points_key(stream): points, "nextPageToken": cs.str_schema(max_length=8192)}
    fields = {
        key: cs.typed_dict_field(cs.nullable_schema(schema), required=False)
        for key, schema in members.items()
    }
    return SchemaValidator(cs.typed_dict_schema(fields, extra_behavior="allow"))


def _object(shape: Shape, keep_unknown: bool, always: set[str] | None = None) -> cs.CoreSchema:
    fields = {}
    for key, member in shape.items():
        required = key in always if always else _is_required(key, member)
        schema = _member(member, keep_unknown)
        spellings: list[list[str | int]] | None = None
        if isinstance(member, Field) and member.alias:
            spellings = [[key], [member.alias]]
        fields[key] = cs.typed_dict_field(
            schema if required else cs.nullable_schema(schema),
            required=required,
            validation_alias=spellings,
        )
    if keep_unknown:
        unknown = cs.no_info_after_validator_function(_one_spelling, cs.any_schema())
        return cs.typed_dict_schema(fields, extra_behavior="allow", extras_schema=unknown)
    return cs.typed_dict_schema(fields, extra_behavior="forbid")


def _is_required(key: str, member: Field | Shape) -> bool:
    if isinstance(member, Field):
        return member.required
    return key in {"sampleTime", "interval", "date"}


def _member(member: Field | Shape, keep_unknown: bool) -> cs.CoreSchema:
    if not isinstance(member, Field):
        return _object(member, keep_unknown)
    if member.value is Value.CALENDAR:
        return cs.int_schema(ge=0, le=member.highest)
    if member.item is None:
        return _SCALARS[member.value]
    # A list is stored whole, so unknown fields stay in place inside its items.
    items = cs.list_schema(_member(member.item, keep_unknown=True), fail_fast=True)
    return cs.no_info_after_validator_function(_distinct, items) if member.distinct else items


def _distinct(items: list[Any]) -> list[Any]:
    return list({repr(item): item for item in items}.values())


def _one_spelling(value: Any) -> Any:
    """Makes 2 and 2.0 the same in a value whose type we do not know."""
    if isinstance(value, dict):
        return {key: _one_spelling(member) for key, member in value.items()}
    if isinstance(value, list):
        return [_one_spelling(member) for member in value]
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        return str(value)  # as Google spells large integers
    return value


def _finite(number: float) -> float | None:
    """PostgreSQL would accept NaN and spread it through every average."""
    return number + 0.0 if math.isfinite(number) else None


def _duration(seconds: str) -> str:
    return f"{round(Decimal(seconds[:-1]), 6).normalize():f}s"


@lru_cache(maxsize=256)
def _offset(seconds: str) -> int:
    offset = int(float(seconds[:-1]))
    if abs(offset) > MAX_OFFSET_SECONDS:
        raise ValueError("not a UTC offset")
    return offset


def _number(number: cs.CoreSchema, *spellings: cs.CoreSchema) -> cs.CoreSchema:
    """A number may come as a string, but unlike in pydantic's lax mode not as a boolean.

    The usual spelling goes first, since each one that does not match costs time.
    """
    return cs.union_schema(
        [cs.chain_schema([spelling, number]) for spelling in spellings],
        mode="left_to_right",
        custom_error_type="number",
        custom_error_message="Input should be a number of the field's type",
    )


def _integer(bits: int) -> cs.CoreSchema:
    within = cs.int_schema(ge=-(2 ** (bits - 1)), lt=2 ** (bits - 1))
    return _number(within, _STRING, cs.int_schema(strict=True), _FLOAT)


_STRING, _FLOAT = cs.str_schema(strict=True), cs.float_schema(strict=True)
_after = cs.no_info_after_validator_function
_SECONDS = cs.str_schema(pattern=r"^-?[0-9]{1,9}(\.[0-9]{1,9})?s$")
_RFC_3339 = cs.str_schema(pattern=r"^[0-9-]{10}T[0-9:]{8}(\.[0-9]+)?(Z|[+-][0-9:]{5})$")
_SCALARS: dict[Value, cs.CoreSchema] = {
    Value.INT64: _integer(64),
    Value.INT32: _integer(32),
    Value.DOUBLE: _after(_finite, _number(cs.float_schema(), _FLOAT, _STRING)),
    Value.TEXT: cs.str_schema(),
    Value.BOOL: cs.bool_schema(strict=True),
    # Not pydantic's datetime, which also takes "1773025200" for a time.
    Value.INSTANT: _after(
        methodcaller("astimezone", UTC), _after(datetime.fromisoformat, _RFC_3339)
    ),
    Value.DURATION: _after(_duration, _SECONDS),
    Value.OFFSET: _after(_offset, _SECONDS),
}
