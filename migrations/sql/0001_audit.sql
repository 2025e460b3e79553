CREATE TABLE google_health.history_audit (
    id              bigint GENERATED ALWAYS AS IDENTITY,
    connection_id   integer NOT NULL REFERENCES google_health.connections,
    data_type       text NOT NULL,
    representation  text NOT NULL CHECK (representation IN ('raw', 'reconciled', 'daily')),
    calendar_policy smallint NOT NULL DEFAULT 1,
    key_policy      smallint NOT NULL DEFAULT 1,
    day             date NOT NULL,
    through_day     date,
    outcome         text NOT NULL CHECK (
        outcome IN ('DATA', 'EMPTY', 'FAILED', 'RELOAD_REQUESTED', 'SUPERSEDED_BY_RELOAD')),
    fetched_records integer,
    stored_changes  integer,
    reason          text,
    started_at      timestamptz,
    recorded_at     timestamptz NOT NULL DEFAULT now(),
    -- Serves a cursor: within one account, marks take their ids in commit order.
    PRIMARY KEY (connection_id, id)
);
-- The rule itself: one active mark for each scoped day.
CREATE UNIQUE INDEX history_audit_mark ON google_health.history_audit
    (connection_id, data_type, representation, calendar_policy, key_policy, day)
    WHERE outcome IN ('DATA', 'EMPTY');
COMMENT ON TABLE google_health.history_audit IS
    'The authority on completion: a day is complete if, and only if, it has a DATA or EMPTY row.';
COMMENT ON COLUMN google_health.history_audit.through_day IS 'The last day, in a row about a range.';
COMMENT ON COLUMN google_health.history_audit.fetched_records IS 'Distinct records that Google gave for the day.';
COMMENT ON COLUMN google_health.history_audit.stored_changes IS 'Rows inserted, updated or deleted; NULL if unknown.';

CREATE TABLE google_health.coverage (
    connection_id   integer NOT NULL REFERENCES google_health.connections,
    data_type       text NOT NULL,
    representation  text NOT NULL,
    calendar_policy smallint NOT NULL,
    key_policy      smallint NOT NULL,
    marked          datemultirange NOT NULL,
    with_data       datemultirange NOT NULL,
    fetched_records bigint NOT NULL,
    stored_changes  bigint NOT NULL,
    PRIMARY KEY (connection_id, data_type, representation, calendar_policy, key_policy)
);
COMMENT ON TABLE google_health.coverage IS
    'A cache of the marks as ranges. Triggers keep it equal to history_audit, whoever writes there.';

CREATE FUNCTION google_health.follow_marks() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'TRUNCATE' THEN
        DELETE FROM google_health.coverage;
    END IF;
    IF TG_OP IN ('UPDATE', 'DELETE') THEN
        UPDATE google_health.coverage c
           SET marked = c.marked - gone.marked,
               with_data = c.with_data - gone.with_data,
               fetched_records = c.fetched_records - gone.fetched_records,
               stored_changes = c.stored_changes - gone.stored_changes
          FROM (SELECT connection_id, data_type, representation, calendar_policy, key_policy,
                       range_agg(daterange(day, day + 1)) AS marked,
                       coalesce(range_agg(daterange(day, day + 1)) FILTER (WHERE outcome = 'DATA'), '{}') AS with_data,
                       coalesce(sum(fetched_records), 0) AS fetched_records,
                       coalesce(sum(stored_changes), 0) AS stored_changes
                  FROM old_rows WHERE outcome IN ('DATA', 'EMPTY') GROUP BY 1, 2, 3, 4, 5) gone
         WHERE (c.connection_id, c.data_type, c.representation, c.calendar_policy, c.key_policy) =
               (gone.connection_id, gone.data_type, gone.representation, gone.calendar_policy, gone.key_policy);
    END IF;
    IF TG_OP IN ('INSERT', 'UPDATE') THEN
        INSERT INTO google_health.coverage AS c
        SELECT connection_id, data_type, representation, calendar_policy, key_policy,
               range_agg(daterange(day, day + 1)),
               coalesce(range_agg(daterange(day, day + 1)) FILTER (WHERE outcome = 'DATA'), '{}'),
               coalesce(sum(fetched_records), 0), coalesce(sum(stored_changes), 0)
          FROM new_rows WHERE outcome IN ('DATA', 'EMPTY') GROUP BY 1, 2, 3, 4, 5
            ON CONFLICT ON CONSTRAINT coverage_pkey DO UPDATE
           SET marked = c.marked + excluded.marked,
               with_data = c.with_data + excluded.with_data,
               fetched_records = c.fetched_records + excluded.fetched_records,
               stored_changes = c.stored_changes + excluded.stored_changes;
    END IF;
    RETURN NULL;
END
$$;
CREATE TRIGGER follow_inserts AFTER INSERT ON google_health.history_audit
    REFERENCING NEW TABLE AS new_rows EXECUTE FUNCTION google_health.follow_marks();
CREATE TRIGGER follow_updates AFTER UPDATE ON google_health.history_audit
    REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows EXECUTE FUNCTION google_health.follow_marks();
CREATE TRIGGER follow_deletes AFTER DELETE ON google_health.history_audit
    REFERENCING OLD TABLE AS old_rows EXECUTE FUNCTION google_health.follow_marks();
CREATE TRIGGER follow_truncates AFTER TRUNCATE ON google_health.history_audit
    EXECUTE FUNCTION google_health.follow_marks();

CREATE SEQUENCE google_health.turns;
CREATE TABLE google_health.stream_state (
    connection_id      integer NOT NULL REFERENCES google_health.connections ON DELETE CASCADE,
    stream             text NOT NULL,
    data_type          text NOT NULL,
    representation     text NOT NULL,
    calendar_policy    smallint NOT NULL,
    key_policy         smallint NOT NULL,
    enabled            boolean NOT NULL,
    off_reason         text,
    paused_until       timestamptz,
    pause_reason       text,
    pause_count        integer NOT NULL DEFAULT 0,
    held_days          datemultirange NOT NULL DEFAULT '{}',
    reload_days        datemultirange NOT NULL DEFAULT '{}',
    reload_asked_at    timestamptz,
    full_pass          int8multirange NOT NULL DEFAULT '{}',
    full_pass_attempts integer NOT NULL DEFAULT 0,
    recent_error       text,
    history_turn       bigint NOT NULL DEFAULT 0,
    recent_turn        bigint NOT NULL DEFAULT 0,
    sizing             jsonb,
    PRIMARY KEY (connection_id, stream)
);
COMMENT ON TABLE google_health.stream_state IS 'Where each lane stands, for each account and stream.';
COMMENT ON COLUMN google_health.stream_state.paused_until IS 'NULL with a pause_reason: paused until a retry.';
COMMENT ON COLUMN google_health.stream_state.held_days IS 'Days that the recent lane has written to and must settle.';
COMMENT ON COLUMN google_health.stream_state.full_pass IS 'What the open full pass has yet to read, in seconds since 1970.';

CREATE TABLE google_health.work (
    connection_id  integer NOT NULL REFERENCES google_health.connections,
    stream         text NOT NULL,
    day            date NOT NULL,
    lane           text NOT NULL CHECK (lane IN ('history', 'settle', 'reload')),
    state          text NOT NULL CHECK (state IN ('PENDING', 'ACTIVE', 'WAITING', 'PARKED')),
    max_days       integer NOT NULL,
    attempts       integer NOT NULL,
    reason         text,
    retry_at       timestamptz,
    failing_since  timestamptz,
    started_at     timestamptz,
    cursor         bigint,
    window_start   bigint,
    page_token     text,
    tokens_seen    bytea NOT NULL,
    records_seen   bytea NOT NULL,
    seam           bigint,
    window_records integer NOT NULL,
    records        integer NOT NULL,
    changes        integer NOT NULL,
    PRIMARY KEY (connection_id, stream, day)
);
COMMENT ON TABLE google_health.work IS 'Unfinished days that have a checkpoint or have failed.';
COMMENT ON COLUMN google_health.work.cursor IS 'The day is stored from this second to its end.';

CREATE FUNCTION google_health.today() RETURNS date LANGUAGE sql STABLE AS $$
    SELECT (now() AT TIME ZONE 'UTC')::date
$$;

CREATE VIEW google_health.day_status AS
SELECT c.name AS account,
       s.stream,
       d.day,
       CASE WHEN a.outcome IS NOT NULL THEN a.outcome
            WHEN w.state IN ('WAITING', 'PARKED') THEN w.state
            WHEN d.recent THEN 'RECENT'
            WHEN w.state = 'ACTIVE' AND google_health.is_owned(c.id) THEN 'ACTIVE'
            ELSE 'PENDING' END AS state,
       CASE WHEN a.outcome IS NULL THEN coalesce(
            w.reason, s.off_reason, i.problem, s.pause_reason, p.reason,
            CASE WHEN d.day <@ s.reload_days THEN 'RELOAD_REQUESTED'
                 WHEN d.recent THEN s.recent_error END) END AS reason,
       CASE WHEN a.outcome IS NULL AND w.state IS DISTINCT FROM 'PARKED' THEN greatest(
            w.retry_at, s.paused_until, p.cooldown_until, p.outage_until) END AS retry_at
  FROM google_health.connections c
  JOIN google_health.stream_state s ON s.connection_id = c.id AND s.enabled
  LEFT JOIN google_health.sign_ins i ON i.connection_id = c.id
  LEFT JOIN google_health.pacing p ON p.connection_id = c.id
 CROSS JOIN LATERAL (
       SELECT c.history_floor + n AS day,
              c.history_floor + n >= google_health.today() - c.recent_days
                  OR c.history_floor + n <@ s.held_days AS recent
         FROM generate_series(0, google_health.today() - c.history_floor) n) d
  LEFT JOIN google_health.history_audit a
         ON (a.connection_id, a.data_type, a.representation, a.calendar_policy, a.key_policy, a.day) =
            (c.id, s.data_type, s.representation, s.calendar_policy, s.key_policy, d.day)
        AND a.outcome IN ('DATA', 'EMPTY')
  LEFT JOIN google_health.work w ON (w.connection_id, w.stream, w.day) = (c.id, s.stream, d.day);
COMMENT ON VIEW google_health.day_status IS
    'The state of every account, enabled stream and day, from the floor to today.';
