-- What the views in `health` are built from. Nothing here is a public name.
--
-- The planner cannot tell that a range between two unknown times is one day. It guesses 0.5% of the
-- table, and for that much it compiles the query (JIT), which takes longer than running it. So:
--   * functions that list accounts and dates are not inlined, and declare few ROWS;
--   * the search for an overlapping session is a function, which counts as cheap;
--   * scans of dense tables add a range on identity_key that every row meets and that the planner
--     cannot see into, which brings its guess down again.
CREATE SCHEMA ghsync_views;
COMMENT ON SCHEMA ghsync_views IS 'The inner parts of the views in health. They may change in any release.';

-- A record without an offset is taken as UTC. The session's time zone plays no part.
CREATE FUNCTION ghsync_views.local_time(instant timestamptz, offset_seconds integer)
RETURNS timestamp IMMUTABLE PARALLEL SAFE
RETURN instant AT TIME ZONE (coalesce(offset_seconds, 0) * interval '1 second');

-- No stored offset is over 24 hours, so these bounds, which an index can use, lose no record.
CREATE FUNCTION ghsync_views.is_near(instant timestamptz, day date)
RETURNS boolean IMMUTABLE PARALLEL SAFE
RETURN instant >= (day - 1)::timestamp AT TIME ZONE interval '0'
   AND instant < (day + 2)::timestamp AT TIME ZONE interval '0';

CREATE FUNCTION ghsync_views.is_on(instant timestamptz, offset_seconds integer, day date)
RETURNS boolean IMMUTABLE PARALLEL SAFE
RETURN ghsync_views.is_near(instant, day)
   AND ghsync_views.local_time(instant, offset_seconds)::date = day;

-- Every local date on which something between the two instants can fall.
CREATE FUNCTION ghsync_views.dates_around(first timestamptz, last timestamptz)
RETURNS SETOF date IMMUTABLE STRICT ROWS 1
BEGIN ATOMIC
    SELECT generate_series(ghsync_views.local_time(first, -86400)::date::timestamp,
                           ghsync_views.local_time(last, 86400), interval '1 day')::date;
END;

CREATE VIEW ghsync_views.source_names AS
SELECT id, connection_id, platform,
       coalesce(device_display_name, application_package_name, platform, recording_method) AS name
  FROM google_health.sources;

CREATE FUNCTION ghsync_views.accounts()
RETURNS TABLE (id integer, name text, source_names jsonb, fitbit_sources integer[],
               least_key bigint, greatest_key bigint) STABLE STRICT ROWS 1
BEGIN ATOMIC
    SELECT c.id, c.name,
           jsonb_object_agg(s.id, s.name) FILTER (WHERE s.id IS NOT NULL),
           array_agg(s.id) FILTER (WHERE s.platform = 'FITBIT'),
           '-9223372036854775808'::bigint, '9223372036854775807'::bigint
      FROM google_health.connections c
      LEFT JOIN ghsync_views.source_names s ON s.connection_id = c.id
     GROUP BY c.id, c.name;
END;

-- Of sessions that overlap, the one with the greatest merit is kept.
CREATE TYPE ghsync_views.merit AS (reconciled boolean, has_route boolean, length interval, tie_break bigint);

-- Sleep.

CREATE VIEW ghsync_views.all_sleep AS
SELECT *, (reconciled, false, end_time - start_time, identity_key)::ghsync_views.merit AS merit
  FROM (SELECT true AS reconciled, * FROM google_health.sleep_reconciled
        UNION ALL
        SELECT false, * FROM google_health.sleep_raw) both_streams;

-- The first entry, since Google can list every stage twice.
CREATE FUNCTION ghsync_views.stage_minutes(summary jsonb, stage jsonb)
RETURNS integer IMMUTABLE PARALLEL SAFE
RETURN (jsonb_path_query_first(summary, '$[*] ? (@.type == $type).minutes', stage) #>> '{}')::integer;

CREATE FUNCTION ghsync_views.has_better_sleep(account integer, began timestamptz, ended timestamptz, own ghsync_views.merit)
RETURNS boolean STABLE
RETURN EXISTS (
    SELECT FROM ghsync_views.all_sleep
     WHERE connection_id = account AND end_time BETWEEN began AND ended + interval '48 hours'
       AND (start_time, end_time) OVERLAPS (began, ended) AND merit > own);

CREATE VIEW ghsync_views.kept_sleep AS
SELECT connection_id, identity_key, start_time, end_time, stages,
       coalesce(start_utc_offset_seconds, end_utc_offset_seconds) AS start_offset,
       coalesce(end_utc_offset_seconds, start_utc_offset_seconds) AS end_offset,
       -- Other apps flag neither naps nor main sleeps.
       coalesce(metadata_nap, metadata_main_sleep IS NOT TRUE
                              AND end_time - start_time < interval '3 hours') AS is_nap,
       summary_minutes_asleep AS asleep_minutes,
       summary_minutes_awake AS awake_minutes,
       ghsync_views.stage_minutes(summary_stages_summary, '{"type": "LIGHT"}') AS light_minutes,
       ghsync_views.stage_minutes(summary_stages_summary, '{"type": "DEEP"}') AS deep_minutes,
       ghsync_views.stage_minutes(summary_stages_summary, '{"type": "REM"}') AS rem_minutes,
       -- Google names no source for a reconciled record, but its raw twin has one.
       coalesce(source_id, (SELECT twin.source_id FROM google_health.sleep_raw twin
                             WHERE (twin.connection_id, twin.identity_key) = (s.connection_id, s.identity_key)
                               AND twin.name IS NOT NULL)) AS source_id
  FROM ghsync_views.all_sleep s
 WHERE NOT ghsync_views.has_better_sleep(connection_id, start_time, end_time, merit);

-- Workouts. One may run a little into the next, so two are the same only if they share more than
-- half of the shorter one.

CREATE VIEW ghsync_views.all_workouts AS
SELECT *, (reconciled, exercise_metadata_has_gps IS TRUE, coalesce(end_time, start_time) - start_time,
           identity_key)::ghsync_views.merit AS merit
  FROM (SELECT true AS reconciled, * FROM google_health.exercise_reconciled
        UNION ALL
        SELECT false, * FROM google_health.exercise_raw) both_streams;

CREATE FUNCTION ghsync_views.recordings(account integer, civil timestamp, began timestamptz, ended timestamptz)
RETURNS SETOF ghsync_views.all_workouts STABLE
BEGIN ATOMIC
    SELECT * FROM ghsync_views.all_workouts
     WHERE connection_id = account
       AND civil_start_time BETWEEN civil - interval '2 days' AND civil + interval '2 days'
       AND (start_time = began
            OR 2 * (least(end_time, ended) - greatest(start_time, began))
               > least(end_time - start_time, ended - began) AND end_time IS NOT NULL AND ended IS NOT NULL);
END;

CREATE FUNCTION ghsync_views.has_better_workout(
    account integer, civil timestamp, began timestamptz, ended timestamptz, own ghsync_views.merit)
RETURNS boolean STABLE
RETURN EXISTS (SELECT FROM ghsync_views.recordings(account, civil, began, ended) WHERE merit > own);

CREATE VIEW ghsync_views.kept_workouts AS
SELECT w.*,
       (SELECT twin.source_id FROM ghsync_views.recordings(w.connection_id, w.civil_start_time, w.start_time, w.end_time) twin
         WHERE twin.identity_key = w.identity_key AND twin.source_id IS NOT NULL LIMIT 1) AS recorded_by,
       -- The route may have come with another device's recording of the same workout.
       (SELECT r.exercise_key
          FROM ghsync_views.recordings(w.connection_id, w.civil_start_time, w.start_time, w.end_time) twin
          JOIN google_health.routes r ON (r.connection_id, r.exercise_key) = (twin.connection_id, twin.identity_key)
         WHERE r.point_count > 0 ORDER BY twin.merit DESC LIMIT 1) AS route_key
  FROM ghsync_views.all_workouts w
 WHERE NOT ghsync_views.has_better_workout(connection_id, civil_start_time, start_time, end_time, merit);

-- Daily totals.

CREATE FUNCTION ghsync_views.minutes_at(levels jsonb, light_too boolean)
RETURNS bigint IMMUTABLE STRICT PARALLEL SAFE
RETURN (SELECT coalesce(sum(coalesce(entry ->> 'activeMinutesSum', entry ->> 'activeMinutes')::bigint), 0)
          FROM jsonb_array_elements(levels) entry
         WHERE light_too OR entry ->> 'activityLevel' IN ('MODERATE', 'VIGOROUS'));

CREATE FUNCTION ghsync_views.nutrient_grams(nutrients jsonb, nutrient jsonb)
RETURNS double precision IMMUTABLE PARALLEL SAFE
RETURN (jsonb_path_query_first(nutrients, '$[*] ? (@.nutrient == $name).quantity.gramsSum', nutrient)
        #>> '{}')::double precision;

CREATE VIEW ghsync_views.reconciled_amounts (measure, connection_id, time, offset_seconds, identity_key, amount) AS
          SELECT text 'steps', connection_id, start_time, start_utc_offset_seconds, identity_key, count::float8
            FROM google_health.steps_reconciled
UNION ALL SELECT text 'millimeters', connection_id, start_time, start_utc_offset_seconds, identity_key, millimeters::float8
            FROM google_health.distance_reconciled
UNION ALL SELECT text 'floors', connection_id, start_time, start_utc_offset_seconds, identity_key, count::float8
            FROM google_health.floors_reconciled
UNION ALL SELECT text 'active kcal', connection_id, start_time, start_utc_offset_seconds, identity_key, kcal
            FROM google_health.active_energy_burned_reconciled
UNION ALL SELECT text 'zone minutes', connection_id, start_time, start_utc_offset_seconds, identity_key, active_zone_minutes::float8
            FROM google_health.active_zone_minutes_reconciled
UNION ALL SELECT text 'active minutes', connection_id, start_time, start_utc_offset_seconds, identity_key,
                 ghsync_views.minutes_at(active_minutes_by_activity_level, true)::float8
            FROM google_health.active_minutes_reconciled
UNION ALL SELECT text 'brisk minutes', connection_id, start_time, start_utc_offset_seconds, identity_key,
                 ghsync_views.minutes_at(active_minutes_by_activity_level, false)::float8
            FROM google_health.active_minutes_reconciled;

CREATE FUNCTION ghsync_views.reconciled_total(wanted text, account integer, day date, least_key bigint, greatest_key bigint)
RETURNS TABLE (total double precision) STABLE
BEGIN ATOMIC
    SELECT sum(amount) FROM ghsync_views.reconciled_amounts
     WHERE measure = wanted AND connection_id = account AND ghsync_views.is_on(time, offset_seconds, day)
       AND identity_key BETWEEN least_key AND greatest_key;
END;

CREATE VIEW ghsync_views.dated_records AS
          SELECT connection_id, date FROM google_health.steps_daily
UNION ALL SELECT connection_id, date FROM google_health.distance_daily
UNION ALL SELECT connection_id, date FROM google_health.floors_daily
UNION ALL SELECT connection_id, date FROM google_health.total_calories_daily
UNION ALL SELECT connection_id, date FROM google_health.active_energy_burned_daily
UNION ALL SELECT connection_id, date FROM google_health.active_minutes_daily
UNION ALL SELECT connection_id, date FROM google_health.active_zone_minutes_daily
UNION ALL SELECT connection_id, date FROM google_health.daily_resting_heart_rate_raw
UNION ALL SELECT connection_id, date FROM google_health.daily_heart_rate_variability_raw
UNION ALL SELECT connection_id, date FROM google_health.daily_oxygen_saturation_raw
UNION ALL SELECT connection_id, date FROM google_health.daily_respiratory_rate_raw
UNION ALL SELECT connection_id, date FROM google_health.daily_sleep_temperature_derivations_raw
UNION ALL SELECT connection_id, date FROM google_health.weight_daily;

CREATE VIEW ghsync_views.timed_records AS
          SELECT connection_id, time, offset_seconds FROM ghsync_views.reconciled_amounts
UNION ALL SELECT connection_id, end_time, coalesce(end_utc_offset_seconds, start_utc_offset_seconds)
            FROM ghsync_views.all_sleep
UNION ALL SELECT connection_id, sample_time, utc_offset_seconds FROM google_health.weight_raw;

-- Every date from the account's first record to its last. After a flight the last instant need not
-- have the last date, so the two days at either end are read.
CREATE FUNCTION ghsync_views.summary_dates(account integer)
RETURNS SETOF date LANGUAGE plpgsql STABLE ROWS 10 SET jit = off SET enable_seqscan = off AS $$
DECLARE
    earliest timestamptz;
    latest timestamptz;
    first date;
    last date;
BEGIN
    SELECT min(time), max(time) INTO earliest, latest FROM ghsync_views.timed_records WHERE connection_id = account;
    SELECT min(date), max(date) INTO first, last FROM ghsync_views.dated_records WHERE connection_id = account;
    SELECT least(first, min(ghsync_views.local_time(time, offset_seconds))::date) INTO first
      FROM ghsync_views.timed_records
     WHERE connection_id = account AND time BETWEEN earliest AND earliest + interval '48 hours';
    SELECT greatest(last, max(ghsync_views.local_time(time, offset_seconds))::date) INTO last
      FROM ghsync_views.timed_records
     WHERE connection_id = account AND time BETWEEN latest - interval '48 hours' AND latest;
    RETURN QUERY SELECT first + n FROM generate_series(0, last - first) n;
END
$$;
