"""The profile, the settings and the paired devices."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from typing import Any, Literal

from psycopg.types.json import Jsonb

from ghsync_core.decode.documents import Device
from ghsync_core.plan.days import ONE_DAY, Calendar, Days
from ghsync_core.store.audit import IS_MARK, SCOPE
from ghsync_core.store.database import Connection, one, to_spans

_FURTHEST_WEST, _FURTHEST_EAST = timedelta(hours=12), timedelta(hours=14)


def save_document(
    tx: Connection,
    account_id: int,
    column: Literal["profile", "settings"],
    document: dict[str, Any],
) -> None:
    tx.execute(
        f"""INSERT INTO profiles AS p (connection_id, {column}) VALUES (%s, %s)
                ON CONFLICT (connection_id) DO UPDATE SET {column} = excluded.{column}
             WHERE p.{column} IS DISTINCT FROM excluded.{column}""",
        [account_id, Jsonb(document)],
    )


def save_devices(
    tx: Connection, account_id: int, devices: Sequence[Device], calendar: Calendar
) -> None:
    """A device that is no longer listed keeps its row: it may come back with old data."""
    query = "SELECT name, last_sync_time FROM devices WHERE connection_id = %s"
    synced_before = dict(tx.execute(query, [account_id]).fetchall())
    for device in devices:
        before, after = synced_before.get(device.name), device.last_sync_time
        if before and after and after > before:
            first, last = (before - _FURTHEST_WEST).date(), (after + _FURTHEST_EAST).date()
            if first < calendar.cutoff:
                _note_late_sync(tx, account_id, first, last + ONE_DAY)
        tx.execute(
            """INSERT INTO devices AS d (connection_id, name, paired, last_sync_time, device)
               VALUES (%s, %s, true, %s, %s) ON CONFLICT (connection_id, name) DO UPDATE
                  SET paired = true, device = excluded.device,
                      last_sync_time = coalesce(excluded.last_sync_time, d.last_sync_time)
                WHERE NOT d.paired OR d.device <> excluded.device""",
            [account_id, device.name, after, Jsonb(device.document)],
        )
    tx.execute(
        "UPDATE devices SET paired = false WHERE connection_id = %s AND paired AND name <> ALL(%s)",
        [account_id, [device.name for device in devices]],
    )
    tx.execute(
        f"DELETE FROM late_syncs l WHERE connection_id = %s AND NOT EXISTS ({_STALE_MARKS})",
        [account_id],
    )


def _note_late_sync(tx: Connection, account_id: int, first: date, end: date) -> None:
    tx.execute(
        """INSERT INTO late_syncs SELECT %(id)s, daterange(%(first)s, %(end)s), coalesce(max(id), 0)
             FROM history_audit WHERE connection_id = %(id)s""",
        {"id": account_id, "first": first, "end": end},
    )


# Marks from before a late upload. Reloading their days replaces them, which ends the warning.
_STALE_MARKS = f"""
    SELECT stream, off_reason, day FROM stream_state s, LATERAL (
        SELECT day, id FROM history_audit
         WHERE ({SCOPE}) =
               (s.connection_id, s.data_type, s.representation, s.calendar_policy, s.key_policy)
           AND {IS_MARK} AND day >= lower(l.days) AND day < upper(l.days) OFFSET 0) marks
     WHERE s.connection_id = l.connection_id AND marks.id <= l.last_audit_id"""


def late_days(connection: Connection, account_id: int, streams: Collection[str]) -> Days:
    """Leaves out the streams that are off, since no reload could clear their warning."""
    (days,) = one(
        connection,
        f"""SELECT range_agg(daterange(day, day + 1))
              FROM late_syncs l, LATERAL ({_STALE_MARKS}) stale
             WHERE l.connection_id = %s AND stream = ANY(%s) AND off_reason IS NULL""",
        account_id,
        list(streams),
    )
    return to_spans(days)
