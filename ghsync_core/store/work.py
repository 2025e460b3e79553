"""Unfinished days: their checkpoints and their failures."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from ghsync_core.catalogue import Stream
from ghsync_core.plan.days import Days
from ghsync_core.plan.work import State, Work
from ghsync_core.progress import LaneName
from ghsync_core.store.database import Connection, to_multirange, to_spans

_COLUMNS = ", ".join(Work.__slots__)
_SAVE = f"""
    INSERT INTO work (connection_id, stream, {_COLUMNS})
    VALUES (%s, %s{", %s" * len(Work.__slots__)})
        ON CONFLICT (connection_id, stream, day) DO UPDATE
       SET ({_COLUMNS}) = ({", ".join(f"excluded.{column}" for column in Work.__slots__)})"""


@dataclass(frozen=True)
class WorkGroup:
    """A stream's days that stand alike."""

    lane: LaneName
    state: State
    reason: str | None
    days: Days
    attempts: int
    retry_at: datetime | None
    failing_since: datetime | None


def load(connection: Connection, account_id: int, lane: LaneName) -> dict[str, dict[date, Work]]:
    query = f"SELECT stream, {_COLUMNS} FROM work WHERE connection_id = %s AND lane = %s"
    by_stream: dict[str, dict[date, Work]] = defaultdict(dict)
    for stream, *values in connection.execute(query, [account_id, lane.value]):
        work = Work(*values)
        by_stream[stream][work.day] = work
    return by_stream


def groups(connection: Connection, account_id: int, now: datetime) -> dict[str, list[WorkGroup]]:
    rows = connection.execute(
        """SELECT stream, lane, state, reason, range_agg(daterange(day, day + 1)) AS days,
                  max(attempts) AS attempts, min(retry_at) AS retry_at, min(failing_since) AS since
             FROM work WHERE connection_id = %s
            GROUP BY stream, lane, state, reason, retry_at > %s""",
        [account_id, now],
    )
    by_stream: dict[str, list[WorkGroup]] = defaultdict(list)
    for stream, lane, state, reason, days, *rest in rows:
        by_stream[stream].append(
            WorkGroup(LaneName(lane), State(state), reason, to_spans(days), *rest)
        )
    return by_stream


def save(tx: Connection, account_id: int, stream: Stream, works: Sequence[Work]) -> None:
    rows = [
        (account_id, stream.name, *map(work.__getattribute__, Work.__slots__)) for work in works
    ]
    tx.cursor().executemany(_SAVE, rows)


def close(
    tx: Connection, account_id: int, stream: Stream, days: Days, *, but: LaneName | None = None
) -> None:
    tx.execute(
        """DELETE FROM work WHERE connection_id = %s AND stream = %s
              AND day <@ %s::datemultirange AND lane IS DISTINCT FROM %s""",
        [account_id, stream.name, to_multirange(days), but and but.value],
    )


def make_due(tx: Connection, account_id: int, names: Collection[str], now: datetime) -> int:
    """Attempts are kept, so a fault that is still there parks its day again at once."""
    return tx.execute(
        """UPDATE work SET state = 'WAITING', retry_at = %s
            WHERE connection_id = %s AND stream = ANY(%s) AND state IN ('WAITING', 'PARKED')""",
        [now, account_id, list(names)],
    ).rowcount
