"""Partitions follow the audit. This only reads it, so it can lag or start over at no cost."""

import time
from collections import defaultdict
from datetime import date
from functools import cache
from uuid import UUID
from zlib import crc32

import dagster as dg
from pydantic import BaseModel, TypeAdapter

from ghsync_assets.names import day_partitions, mark_metadata, stream_key
from ghsync_assets.storage import record_partitions
from ghsync_core.mirror import Mirror
from ghsync_core.store.accounts import Account

MARKS_AT_ONCE = 20_000
MANY_MARKS = 10_000
TICK_SECONDS = 20  # after these, a tick begins no further batch


class Position(BaseModel):
    """How far one account has been projected, and onto which assets."""

    epoch: UUID
    scope: tuple[date, str]  # the floor, and a digest of the streams
    last_id: int = 0
    seen_id: int = 0  # marks up to here may have a partition already
    assets: int = 0  # how many of its streams have had a partition
    uncached: int = 0  # partitions recorded since Dagster's status cache was brought up to date


_POSITIONS = TypeAdapter(dict[str, Position])


def projection_sensor(loaded_accounts: list[str]) -> dg.SensorDefinition:
    @dg.sensor(minimum_interval_seconds=10, default_status=dg.DefaultSensorStatus.RUNNING)
    def show_imported_days(
        context: dg.SensorEvaluationContext, mirror: dg.ResourceParam[Mirror]
    ) -> dg.SkipReason:
        """Turns a partition green for each day that the audit marks as complete."""
        positions = _POSITIONS.validate_json(context.cursor or "{}")
        # An account that is not loaded yet keeps its marks for the definitions that have it.
        behind = [
            Projection(context.instance, mirror, account, positions.get(account.name))
            for account in mirror.accounts()
            if account.name in loaded_accounts
        ]
        projections, deadline = list(behind), time.monotonic() + TICK_SECONDS
        while behind and time.monotonic() < deadline:
            if (projection := behind.pop(0)).advance():
                behind.append(projection)
        shown = sum(each.shown for each in projections)
        stale = [each for each in projections if each.position.uncached >= MANY_MARKS]
        if stale and shown < MANY_MARKS:  # a slow step: one account a tick, once the rush is over
            stale[0].update_status_cache()
        positions |= {each.account.name: each.position for each in projections}
        context.update_cursor(_POSITIONS.dump_json(positions).decode())
        state = "more to come" if behind else "in step with the audit"
        return dg.SkipReason(f"{shown:,} more days shown; {state}")

    return show_imported_days


class Projection:
    def __init__(
        self, instance: dg.DagsterInstance, mirror: Mirror, account: Account, saved: Position | None
    ) -> None:
        self._instance, self._mirror, self.account = instance, mirror, account
        self._floor = mirror.env.settings.history_floor
        self._keys = {name: stream_key(account.name, name) for name in mirror.env.settings.streams}
        self._partitions = cache(instance.get_materialized_partitions)
        self.shown = 0
        known = set(instance.get_asset_keys(prefix=[account.name]))
        digest = f"{crc32(','.join(sorted(self._keys)).encode()):08x}"
        fresh = Position(epoch=account.epoch, scope=(self._floor, digest))
        if saved and saved.epoch != account.epoch:
            instance.wipe_assets(list(known))
            saved, known = None, set()
        self._painted = known & set(self._keys.values())
        if saved and (saved.scope != fresh.scope or saved.assets > len(self._painted)):
            # More is in range, or someone wiped an asset: look at the older marks again.
            fresh.seen_id, saved = max(saved.last_id, saved.seen_id), None
        self.position = saved or fresh

    def advance(self) -> bool:
        """False once it has caught up."""
        position, events = self.position, defaultdict(list)
        marks = self._mirror.marks_after(self.account, position.last_id, MARKS_AT_ONCE)
        for mark in marks:
            key, day = self._keys.get(mark.stream), str(mark.day)
            if key is None or mark.day < self._floor:
                continue
            if mark.id > position.seen_id or day not in self._partitions(key):
                event = dg.AssetMaterialization(key, partition=day, metadata=mark_metadata(mark))
                events[key].append(event)
        for key, batch in events.items():
            record_partitions(self._instance, batch)
            self._painted.add(key)
            self.shown += len(batch)
            position.uncached += len(batch)
        position.last_id = marks[-1].id if marks else position.last_id
        position.assets = len(self._painted)
        return len(marks) == MARKS_AT_ONCE

    def update_status_cache(self) -> None:
        """Else the first person to open the asset list would wait for it."""
        days = day_partitions(self._floor)
        for key in self._painted:
            self._instance.get_status_by_partition(key, [], days)
        self.position.uncached = 0
