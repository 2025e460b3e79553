CREATE SCHEMA health;

CREATE VIEW health.daily_summary AS
SELECT a.name AS account,
       day AS date,
       -- Google's rollup, else the sum of its reconciled records.
       coalesce((SELECT count_sum FROM google_health.steps_daily
                  WHERE (connection_id, date) = (a.id, day)),
                (SELECT total FROM ghsync_views.reconciled_total('steps', a.id, day, a.least_key, a.greatest_key))
       )::bigint AS steps,
       coalesce((SELECT millimeters_sum FROM google_health.distance_daily
                  WHERE (connection_id, date) = (a.id, day)),
                (SELECT total FROM ghsync_views.reconciled_total('millimeters', a.id, day, a.least_key, a.greatest_key))
       ) / 1000 AS distance_meters,
       coalesce((SELECT count_sum FROM google_health.floors_daily
                  WHERE (connection_id, date) = (a.id, day)),
                (SELECT total FROM ghsync_views.reconciled_total('floors', a.id, day, a.least_key, a.greatest_key))
       )::bigint AS floors,
       (SELECT kcal_sum FROM google_health.total_calories_daily
         WHERE (connection_id, date) = (a.id, day)) AS total_energy_kcal,
       coalesce((SELECT kcal_sum FROM google_health.active_energy_burned_daily
                  WHERE (connection_id, date) = (a.id, day)),
                (SELECT total FROM ghsync_views.reconciled_total('active kcal', a.id, day, a.least_key, a.greatest_key))
       ) AS active_energy_kcal,
       coalesce((SELECT ghsync_views.minutes_at(active_minutes_rollup_by_activity_level, true)
                   FROM google_health.active_minutes_daily
                  WHERE (connection_id, date) = (a.id, day)),
                (SELECT total FROM ghsync_views.reconciled_total('active minutes', a.id, day, a.least_key, a.greatest_key))
       )::bigint AS active_minutes,
       coalesce((SELECT ghsync_views.minutes_at(active_minutes_rollup_by_activity_level, false)
                   FROM google_health.active_minutes_daily
                  WHERE (connection_id, date) = (a.id, day)),
                (SELECT total FROM ghsync_views.reconciled_total('brisk minutes', a.id, day, a.least_key, a.greatest_key))
       )::bigint AS moderate_to_vigorous_minutes,
       coalesce((SELECT coalesce(sum_in_fat_burn_heart_zone, 0) + coalesce(sum_in_cardio_heart_zone, 0)
                        + coalesce(sum_in_peak_heart_zone, 0)
                   FROM google_health.active_zone_minutes_daily
                  WHERE (connection_id, date) = (a.id, day)),
                (SELECT total FROM ghsync_views.reconciled_total('zone minutes', a.id, day, a.least_key, a.greatest_key))
       )::bigint AS active_zone_minutes,
       -- These come once for each source. Fitbit's own is the one that its app shows.
       (SELECT beats_per_minute FROM google_health.daily_resting_heart_rate_raw
         WHERE (connection_id, date) = (a.id, day) AND beats_per_minute IS NOT NULL
         ORDER BY source_id = ANY (a.fitbit_sources) IS NOT TRUE, identity_key LIMIT 1) AS resting_heart_rate_bpm,
       (SELECT average_heart_rate_variability_milliseconds FROM google_health.daily_heart_rate_variability_raw
         WHERE (connection_id, date) = (a.id, day) AND average_heart_rate_variability_milliseconds IS NOT NULL
         ORDER BY source_id = ANY (a.fitbit_sources) IS NOT TRUE, identity_key LIMIT 1) AS hrv_milliseconds,
       (SELECT average_percentage FROM google_health.daily_oxygen_saturation_raw
         WHERE (connection_id, date) = (a.id, day) AND average_percentage IS NOT NULL
         ORDER BY source_id = ANY (a.fitbit_sources) IS NOT TRUE, identity_key LIMIT 1) AS spo2_percent,
       (SELECT breaths_per_minute FROM google_health.daily_respiratory_rate_raw
         WHERE (connection_id, date) = (a.id, day) AND breaths_per_minute IS NOT NULL
         ORDER BY source_id = ANY (a.fitbit_sources) IS NOT TRUE, identity_key LIMIT 1) AS breaths_per_minute,
       (SELECT nightly_temperature_celsius FROM google_health.daily_sleep_temperature_derivations_raw
         WHERE (connection_id, date) = (a.id, day) AND nightly_temperature_celsius IS NOT NULL
         ORDER BY source_id = ANY (a.fitbit_sources) IS NOT TRUE, identity_key LIMIT 1) AS skin_temperature_celsius,
       (SELECT nightly_temperature_celsius - baseline_temperature_celsius
          FROM google_health.daily_sleep_temperature_derivations_raw
         WHERE (connection_id, date) = (a.id, day) AND nightly_temperature_celsius IS NOT NULL
         ORDER BY source_id = ANY (a.fitbit_sources) IS NOT TRUE, identity_key LIMIT 1) AS skin_temperature_change_celsius,
       slept.sleep_minutes,
       slept.light_sleep_minutes,
       slept.deep_sleep_minutes,
       slept.rem_sleep_minutes,
       slept.nap_minutes,
       coalesce((SELECT weight_grams_avg FROM google_health.weight_daily
                  WHERE (connection_id, date) = (a.id, day)),
                (SELECT avg(weight_grams) FROM google_health.weight_raw
                  WHERE connection_id = a.id AND ghsync_views.is_on(sample_time, utc_offset_seconds, day))
       ) / 1000 AS weight_kg
  FROM ghsync_views.accounts() a
 CROSS JOIN ghsync_views.summary_dates(a.id) day
  LEFT JOIN LATERAL (
       SELECT sum(asleep_minutes) FILTER (WHERE NOT is_nap)::bigint AS sleep_minutes,
              sum(light_minutes) FILTER (WHERE NOT is_nap) AS light_sleep_minutes,
              sum(deep_minutes) FILTER (WHERE NOT is_nap) AS deep_sleep_minutes,
              sum(rem_minutes) FILTER (WHERE NOT is_nap) AS rem_sleep_minutes,
              sum(asleep_minutes) FILTER (WHERE is_nap)::bigint AS nap_minutes
         FROM ghsync_views.kept_sleep
        WHERE connection_id = a.id AND ghsync_views.is_on(end_time, end_offset, day)) slept ON true;

-- The dense views list the dates first and read the index for each, so that a filter on `date`
-- skips the other days. A filter on the time reaches the same index scan.
CREATE VIEW health.heart_rate AS
SELECT a.name AS account,
       day AS date,
       h.sample_time AS time,
       ghsync_views.local_time(h.sample_time, h.utc_offset_seconds) AS local_time,
       h.beats_per_minute,
       a.source_names ->> h.source_id::text AS source
  FROM ghsync_views.accounts() a
 CROSS JOIN ghsync_views.dates_around(
       (SELECT min(sample_time) FROM google_health.heart_rate_raw WHERE connection_id = a.id),
       (SELECT max(sample_time) FROM google_health.heart_rate_raw WHERE connection_id = a.id)) day
 CROSS JOIN LATERAL (
       SELECT DISTINCT ON (sample_time) sample_time, utc_offset_seconds, beats_per_minute, source_id
         FROM google_health.heart_rate_raw
        WHERE connection_id = a.id AND ghsync_views.is_near(sample_time, day)
          AND identity_key BETWEEN a.least_key AND a.greatest_key
        ORDER BY sample_time, identity_key) h
 WHERE ghsync_views.local_time(h.sample_time, h.utc_offset_seconds)::date = day;

CREATE VIEW health.steps AS
SELECT a.name AS account,
       day AS date,
       s.start_time,
       s.end_time,
       ghsync_views.local_time(s.start_time, s.start_utc_offset_seconds) AS local_start_time,
       s.count AS steps
  FROM ghsync_views.accounts() a
 CROSS JOIN ghsync_views.dates_around(
       (SELECT min(start_time) FROM google_health.steps_reconciled WHERE connection_id = a.id),
       (SELECT max(start_time) FROM google_health.steps_reconciled WHERE connection_id = a.id)) day
 CROSS JOIN LATERAL (
       SELECT DISTINCT ON (start_time, identity_key) *  -- drops nothing; keeps this a scan for each date
         FROM google_health.steps_reconciled
        WHERE connection_id = a.id AND ghsync_views.is_on(start_time, start_utc_offset_seconds, day)
          AND identity_key BETWEEN a.least_key AND a.greatest_key) s;

CREATE VIEW health.sleep AS
SELECT c.name AS account,
       ghsync_views.local_time(s.end_time, s.end_offset)::date AS date,
       s.identity_key AS sleep_id,
       s.is_nap,
       s.start_time,
       s.end_time,
       ghsync_views.local_time(s.start_time, s.start_offset) AS local_start_time,
       ghsync_views.local_time(s.end_time, s.end_offset) AS local_end_time,
       extract(epoch FROM s.end_time - s.start_time)::float8 / 60 AS in_bed_minutes,
       s.asleep_minutes,
       s.awake_minutes,
       s.light_minutes,
       s.deep_minutes,
       s.rem_minutes,
       (SELECT name FROM ghsync_views.source_names WHERE id = s.source_id) AS source
  FROM ghsync_views.kept_sleep s
  JOIN google_health.connections c ON c.id = s.connection_id;

CREATE VIEW health.sleep_stages AS
SELECT c.name AS account,
       ghsync_views.local_time(s.end_time, s.end_offset)::date AS date,
       s.identity_key AS sleep_id,
       s.is_nap,
       stage.type AS stage,
       stage."startTime" AS start_time,
       stage."endTime" AS end_time,
       stage."startTime" AT TIME ZONE coalesce(stage."startUtcOffset", s.start_offset * interval '1 second', '0')
           AS local_start_time,
       extract(epoch FROM stage."endTime" - stage."startTime")::float8 / 60 AS minutes
  FROM ghsync_views.kept_sleep s
  JOIN google_health.connections c ON c.id = s.connection_id
 CROSS JOIN jsonb_to_recordset(s.stages)
       AS stage (type text, "startTime" timestamptz, "endTime" timestamptz, "startUtcOffset" interval);

CREATE VIEW health.workouts AS
SELECT c.name AS account,
       w.civil_start_time::date AS date,
       w.identity_key AS workout_id,
       w.exercise_type AS type,
       w.display_name AS name,
       w.start_time,
       w.end_time,
       w.civil_start_time AS local_start_time,
       extract(epoch FROM coalesce(w.active_duration, w.end_time - w.start_time))::float8 / 60 AS active_minutes,
       w.metrics_summary_distance_millimeters / 1000 AS distance_meters,
       w.metrics_summary_elevation_gain_millimeters / 1000 AS elevation_gain_meters,
       w.metrics_summary_steps AS steps,
       w.metrics_summary_calories_kcal AS energy_kcal,
       w.metrics_summary_average_heart_rate_beats_per_minute AS average_heart_rate_bpm,
       w.metrics_summary_active_zone_minutes AS active_zone_minutes,
       w.route_key IS NOT NULL AS has_route,
       w.notes,
       (SELECT name FROM ghsync_views.source_names WHERE id = w.recorded_by) AS source
  FROM ghsync_views.kept_workouts w
  JOIN google_health.connections c ON c.id = w.connection_id;

CREATE VIEW health.route_points AS
SELECT c.name AS account,
       w.civil_start_time::date AS date,
       w.identity_key AS workout_id,
       p.point_number,
       p.time,
       p.latitude AS latitude_degrees,
       p.longitude AS longitude_degrees,
       p.altitude_meters,
       p.distance_meters,
       p.beats_per_minute
  FROM ghsync_views.kept_workouts w
  JOIN google_health.connections c ON c.id = w.connection_id
 CROSS JOIN LATERAL (
       SELECT * FROM google_health.route_points
        WHERE (connection_id, exercise_key) = (w.connection_id, w.route_key)
       OFFSET 0) p;

CREATE VIEW health.body AS
SELECT c.name AS account,
       ghsync_views.local_time(m.sample_time, max(m.utc_offset_seconds))::date AS date,
       m.sample_time AS time,
       ghsync_views.local_time(m.sample_time, max(m.utc_offset_seconds)) AS local_time,
       avg(m.weight_grams) / 1000 AS weight_kg,
       avg(m.fat) AS body_fat_percent,
       avg(m.height)::float8 / 10 AS height_cm,
       min(s.name) AS source
  FROM (          SELECT connection_id, source_id, sample_time, utc_offset_seconds,
                         weight_grams, NULL::float8 AS fat, NULL::bigint AS height
                    FROM google_health.weight_raw
        UNION ALL SELECT connection_id, source_id, sample_time, utc_offset_seconds, NULL, percentage, NULL
                    FROM google_health.body_fat_raw
        UNION ALL SELECT connection_id, source_id, sample_time, utc_offset_seconds, NULL, NULL, height_millimeters
                    FROM google_health.height_raw) m
  JOIN google_health.connections c ON c.id = m.connection_id
  LEFT JOIN ghsync_views.source_names s ON s.id = m.source_id
 GROUP BY c.name, m.sample_time;

CREATE VIEW health.nutrition AS
SELECT c.name AS account,
       date,
       food.energy_kcal_sum AS energy_kcal,
       food.total_carbohydrate_grams_sum AS carbohydrate_grams,
       food.total_fat_grams_sum AS fat_grams,
       ghsync_views.nutrient_grams(food.nutrients, '{"name": "PROTEIN"}') AS protein_grams,
       ghsync_views.nutrient_grams(food.nutrients, '{"name": "DIETARY_FIBER"}') AS fiber_grams,
       ghsync_views.nutrient_grams(food.nutrients, '{"name": "SUGAR"}') AS sugar_grams,
       ghsync_views.nutrient_grams(food.nutrients, '{"name": "SODIUM"}') AS sodium_grams,
       drink.amount_consumed_milliliters_sum AS water_milliliters
  FROM google_health.nutrition_log_daily food
  FULL JOIN google_health.hydration_log_daily drink USING (connection_id, date)
  JOIN google_health.connections c ON c.id = connection_id;
