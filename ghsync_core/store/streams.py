"""Where each lane stands on each stream."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Literal

from psycopg.types.json import Jsonb

from ghsync_core.catalogue import STREAMS, Stream, scope_url
from ghsync_core.catalogue.model import CALENDAR_POLICY, KEY_POLICY
from ghsync_core.plan.days import Calendar, Days
from ghsync_core.plan.sizing import Sizing
from ghsync_core.plan.spans import Spans
from ghsync_core.plan.window import seconds_of
from ghsync_core.progress import LaneName
from ghsync_core.settings import Settings
from ghsync_core.store import accounts
from ghsync_core.store.accounts import Account
from ghsync_core.store.database import Connection, to_multirange, to_spans

NOT_IN_GRANT = "SCOPE_NOT_GRANTED: the sign-in left its scope out; sign in again and tick every box"

_ONE = "connection_id = %s AND stream = %s"


@dataclass(eq=False)
class StreamState:
    stream: Stream
    off_reason: str | None
    paused_until: datetime | None
    pause_reason: str | None
    pause_count: int
    unmarked: Days  # over all time
    fetched_records: int
    stored_changes: int
    held: Days
    reload: Days
    reload_asked_at: datetime | None
    full_pass: Spans[int]
    full_pass_attempts: int
    recent_error: str | None
    history_turn: int
    recent_turn: int
    saved_sizings: dict[str, Any]
    # Days whose history work was deleted in this run, and which that lane has yet to forget.
    work_dropped: Days = field(default_factory=Spans)
    _sizings: dict[str, Sizing] = field(default_factory=dict)

    def sizing(self, purpose: str) -> Sizing:
        """Each purpose learns apart: years ago a stream may have been far thinner than today."""
        if purpose not in self._sizings:
            self._sizings[purpose] = Sizing.load(self.stream, self.saved_sizings.get(purpose))
        return self._sizings[purpose]

    def hold(self, days: Days) -> None:
        self.held, self.work_dropped = self.held | days, self.work_dropped | days

    @property
    def is_parked(self) -> bool:
        return self.pause_reason is not None and self.paused_until is None

    @property
    def is_on(self) -> bool:
        return self.off_reason is None and not self.is_parked

    def is_paused(self, now: datetime) -> bool:
        return self.paused_until is not None and self.paused_until > now

    def days_of(self, lane: LaneName, calendar: Calendar) -> Days:
        """The days that the lane has yet to do, or in a pass may write to."""
        if lane is LaneName.RELOAD:
            return self.reload & calendar.wanted
        if lane is LaneName.SETTLE:
            return (self.held & calendar.history & self.unmarked) - self.reload
        if lane is LaneName.HISTORY:
            return self.unmarked - calendar.outside_history - self.held - self.reload
        return calendar.recent(self.stream.timing.axis) & self.unmarked


def publish(tx: Connection, account: Account, settings: Settings) -> None:
    """Writes the settings that `day_status` needs, and turns off what the grant leaves out."""
    accounts.update(
        tx, account.id, history_floor=settings.history_floor, recent_days=settings.recent_days
    )
    streams = STREAMS.values()
    tx.execute(
        """INSERT INTO stream_state AS s (connection_id, calendar_policy, key_policy, stream,
                                          data_type, representation, enabled, off_reason)
           SELECT %s, %s, %s, *
             FROM unnest(%s::text[], %s::text[], %s::text[], %s::boolean[], %s::text[])
               ON CONFLICT (connection_id, stream) DO UPDATE
              SET (calendar_policy, key_policy, enabled)
                      = (excluded.calendar_policy, excluded.key_policy, excluded.enabled),
                  off_reason = coalesce(excluded.off_reason, nullif(s.off_reason, %s))""",
        [
            *(account.id, CALENDAR_POLICY, KEY_POLICY),
            [stream.name for stream in streams],
            [stream.type.id for stream in streams],
            [stream.representation.value for stream in streams],
            [stream.name in settings.streams for stream in streams],
            [
                None if is_granted(account, stream.type.scope) else NOT_IN_GRANT
                for stream in streams
            ],
            NOT_IN_GRANT,
        ],
    )


def is_granted(account: Account, scope: str) -> bool:
    return account.scopes is None or scope_url(scope) in account.scopes


def load(connection: Connection, account_id: int, names: Collection[str]) -> list[StreamState]:
    rows = connection.execute(
        """SELECT s.*, c.fetched_records, c.stored_changes,
                  '{[0001-01-01,9999-12-31)}' - coalesce(c.marked, '{}') AS unmarked
             FROM stream_state s LEFT JOIN coverage c
                  USING (connection_id, data_type, representation, calendar_policy, key_policy)
            WHERE connection_id = %s AND stream = ANY(%s)""",
        [account_id, list(names)],
        binary=True,
    )
    found = {row.stream: _state(row) for row in rows}
    return [found[name] for name in STREAMS if name in found]


def count_empty_days(connection: Connection, account_id: int, within: Days) -> dict[str, int]:
    counts = connection.execute(
        """SELECT stream, (SELECT coalesce(sum(upper(days) - lower(days)), 0)
                             FROM unnest((c.marked - c.with_data) * %s::datemultirange) days)
             FROM stream_state LEFT JOIN coverage c
                  USING (connection_id, data_type, representation, calendar_policy, key_policy)
            WHERE connection_id = %s""",
        [to_multirange(within), account_id],
    )
    return dict(counts.fetchall())


def _state(row: Any) -> StreamState:
    return StreamState(
        STREAMS[row.stream],
        row.off_reason,
        row.paused_until,
        row.pause_reason,
        row.pause_count,
        to_spans(row.unmarked),
        row.fetched_records or 0,
        row.stored_changes or 0,
        to_spans(row.held_days),
        to_spans(row.reload_days),
        row.reload_asked_at,
        to_spans(row.full_pass),
        row.full_pass_attempts,
        row.recent_error,
        row.history_turn,
        row.recent_turn,
        row.sizing or {},
    )


def update(tx: Connection, account_id: int, stream: Stream, **values: object) -> None:
    settings = ", ".join(f"{column} = %s" for column in values)
    spelled = [to_multirange(each) if isinstance(each, Spans) else each for each in values.values()]
    tx.execute(
        f"UPDATE stream_state SET {settings} WHERE {_ONE}", [*spelled, account_id, stream.name]
    )


def change_spans(
    tx: Connection,
    account_id: int,
    stream: Stream,
    column: Literal["held_days", "reload_days", "full_pass"],
    sign: Literal["+", "-"],
    spans: Spans[date] | Spans[int],
) -> None:
    if spans:
        tx.execute(
            f"UPDATE stream_state SET {column} = {column} {sign} %s WHERE {_ONE}",
            [to_multirange(spans), account_id, stream.name],
        )


def restart_full_pass(
    tx: Connection, account_id: int, streams: Iterable[Stream], calendar: Calendar
) -> None:
    tx.cursor().executemany(
        f"UPDATE stream_state SET full_pass = %s, full_pass_attempts = 0 WHERE {_ONE}",
        [
            (to_multirange(seconds_of(calendar.recent(each.timing.axis))), account_id, each.name)
            for each in streams
        ],
    )


def queue_up(tx: Connection, account_id: int, stream: Stream) -> None:
    """Waits for the stream's other transactions that have queued up."""
    tx.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, %s))", [stream.name, account_id])


def take_turn(
    tx: Connection,
    account_id: int,
    stream: Stream,
    turn: Literal["history_turn", "recent_turn"],
    sizing: dict[str, Any],
) -> None:
    """Moves the stream to the back of its lane's rotation, and keeps what was learnt of it."""
    tx.execute(
        f"""UPDATE stream_state SET {turn} = nextval('turns'),
                                    sizing = coalesce(sizing, '{{}}') || %s
             WHERE {_ONE}""",
        [Jsonb(sizing), account_id, stream.name],
    )


def end_pauses(tx: Connection, account_id: int, names: Collection[str]) -> None:
    tx.execute(
        """UPDATE stream_state SET paused_until = NULL, pause_reason = NULL, pause_count = 0,
                                   off_reason = CASE off_reason WHEN %s THEN off_reason END
            WHERE connection_id = %s AND stream = ANY(%s)""",
        [NOT_IN_GRANT, account_id, list(names)],
    )
