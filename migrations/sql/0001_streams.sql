-- Each stream's *_time index keys nameless records and serves every lookup by time.
-- Its *_name index keys named records, which may move in time.
-- There are no foreign keys here: they would cost a lookup for each row written.

CREATE TABLE google_health.sources (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    connection_id integer NOT NULL REFERENCES google_health.connections,
    identity_key bigint NOT NULL,
    recording_method text,
    platform text,
    device_display_name text,
    device_form_factor text,
    device_manufacturer text,
    application_package_name text,
    application_web_client_id text,
    application_google_web_client_id text,
    extra jsonb,
    UNIQUE (connection_id, identity_key)
);
COMMENT ON TABLE google_health.sources IS 'The devices and apps that recorded each account''s data.';
COMMENT ON COLUMN google_health.sources.recording_method IS 'How the value was recorded, such as MANUAL or PASSIVELY_MEASURED';
COMMENT ON COLUMN google_health.sources.platform IS 'The platform that sent it to Google, such as FITBIT or HEALTH_CONNECT';
COMMENT ON COLUMN google_health.sources.device_display_name IS 'The device''s name';
COMMENT ON COLUMN google_health.sources.device_form_factor IS 'The kind of device, such as WATCH or PHONE';
COMMENT ON COLUMN google_health.sources.device_manufacturer IS 'The device''s maker';
COMMENT ON COLUMN google_health.sources.application_package_name IS 'The app''s package name';
COMMENT ON COLUMN google_health.sources.application_web_client_id IS 'The app''s Fitbit web client id';
COMMENT ON COLUMN google_health.sources.application_google_web_client_id IS 'The app''s Google OAuth client id';
COMMENT ON COLUMN google_health.sources.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.steps_raw (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    count bigint,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX steps_raw_time ON google_health.steps_raw (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX steps_raw_name ON google_health.steps_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.steps_raw IS 'Steps, mostly by the minute. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.steps_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.steps_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.steps_raw.start_time IS 'When it began';
COMMENT ON COLUMN google_health.steps_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.steps_raw.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.steps_raw.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.steps_raw.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.steps_raw.count IS 'Steps taken';
COMMENT ON COLUMN google_health.steps_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.steps_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.steps_reconciled (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    count bigint,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX steps_reconciled_time ON google_health.steps_reconciled (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX steps_reconciled_name ON google_health.steps_reconciled (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.steps_reconciled IS 'Steps, mostly by the minute. Merged by Google: one record wins each overlap.';
COMMENT ON COLUMN google_health.steps_reconciled.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.steps_reconciled.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.steps_reconciled.start_time IS 'When it began';
COMMENT ON COLUMN google_health.steps_reconciled.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.steps_reconciled.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.steps_reconciled.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.steps_reconciled.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.steps_reconciled.count IS 'Steps taken';
COMMENT ON COLUMN google_health.steps_reconciled.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.steps_reconciled.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.steps_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    count_sum bigint,
    extra jsonb
);
CREATE UNIQUE INDEX steps_daily_time ON google_health.steps_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.steps_daily IS 'Steps, mostly by the minute. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.steps_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.steps_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.steps_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.steps_daily.count_sum IS 'Steps taken';
COMMENT ON COLUMN google_health.steps_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.distance_raw (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    millimeters bigint,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX distance_raw_time ON google_health.distance_raw (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX distance_raw_name ON google_health.distance_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.distance_raw IS 'Distance, mostly by the minute. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.distance_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.distance_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.distance_raw.start_time IS 'When it began';
COMMENT ON COLUMN google_health.distance_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.distance_raw.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.distance_raw.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.distance_raw.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.distance_raw.millimeters IS 'Distance covered';
COMMENT ON COLUMN google_health.distance_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.distance_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.distance_reconciled (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    millimeters bigint,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX distance_reconciled_time ON google_health.distance_reconciled (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX distance_reconciled_name ON google_health.distance_reconciled (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.distance_reconciled IS 'Distance, mostly by the minute. Merged by Google: one record wins each overlap.';
COMMENT ON COLUMN google_health.distance_reconciled.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.distance_reconciled.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.distance_reconciled.start_time IS 'When it began';
COMMENT ON COLUMN google_health.distance_reconciled.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.distance_reconciled.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.distance_reconciled.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.distance_reconciled.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.distance_reconciled.millimeters IS 'Distance covered';
COMMENT ON COLUMN google_health.distance_reconciled.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.distance_reconciled.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.distance_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    millimeters_sum bigint,
    extra jsonb
);
CREATE UNIQUE INDEX distance_daily_time ON google_health.distance_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.distance_daily IS 'Distance, mostly by the minute. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.distance_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.distance_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.distance_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.distance_daily.millimeters_sum IS 'Distance covered';
COMMENT ON COLUMN google_health.distance_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.floors_reconciled (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    count bigint,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX floors_reconciled_time ON google_health.floors_reconciled (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX floors_reconciled_name ON google_health.floors_reconciled (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.floors_reconciled IS 'Floors climbed. Merged by Google: one record wins each overlap.';
COMMENT ON COLUMN google_health.floors_reconciled.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.floors_reconciled.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.floors_reconciled.start_time IS 'When it began';
COMMENT ON COLUMN google_health.floors_reconciled.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.floors_reconciled.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.floors_reconciled.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.floors_reconciled.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.floors_reconciled.count IS 'Floors climbed';
COMMENT ON COLUMN google_health.floors_reconciled.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.floors_reconciled.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.floors_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    count_sum bigint,
    extra jsonb
);
CREATE UNIQUE INDEX floors_daily_time ON google_health.floors_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.floors_daily IS 'Floors climbed. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.floors_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.floors_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.floors_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.floors_daily.count_sum IS 'Floors climbed';
COMMENT ON COLUMN google_health.floors_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.altitude_raw (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    gain_millimeters bigint,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX altitude_raw_time ON google_health.altitude_raw (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX altitude_raw_name ON google_health.altitude_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.altitude_raw IS 'Height climbed. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.altitude_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.altitude_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.altitude_raw.start_time IS 'When it began';
COMMENT ON COLUMN google_health.altitude_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.altitude_raw.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.altitude_raw.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.altitude_raw.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.altitude_raw.gain_millimeters IS 'Height climbed';
COMMENT ON COLUMN google_health.altitude_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.altitude_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.altitude_reconciled (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    gain_millimeters bigint,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX altitude_reconciled_time ON google_health.altitude_reconciled (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX altitude_reconciled_name ON google_health.altitude_reconciled (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.altitude_reconciled IS 'Height climbed. Merged by Google: one record wins each overlap.';
COMMENT ON COLUMN google_health.altitude_reconciled.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.altitude_reconciled.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.altitude_reconciled.start_time IS 'When it began';
COMMENT ON COLUMN google_health.altitude_reconciled.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.altitude_reconciled.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.altitude_reconciled.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.altitude_reconciled.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.altitude_reconciled.gain_millimeters IS 'Height climbed';
COMMENT ON COLUMN google_health.altitude_reconciled.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.altitude_reconciled.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.altitude_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    gain_millimeters_sum bigint,
    extra jsonb
);
CREATE UNIQUE INDEX altitude_daily_time ON google_health.altitude_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.altitude_daily IS 'Height climbed. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.altitude_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.altitude_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.altitude_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.altitude_daily.gain_millimeters_sum IS 'Height climbed';
COMMENT ON COLUMN google_health.altitude_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.active_energy_burned_raw (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    kcal double precision,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX active_energy_burned_raw_time ON google_health.active_energy_burned_raw (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX active_energy_burned_raw_name ON google_health.active_energy_burned_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.active_energy_burned_raw IS 'Energy burned by activity, without the basal rate. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.active_energy_burned_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.active_energy_burned_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.active_energy_burned_raw.start_time IS 'When it began';
COMMENT ON COLUMN google_health.active_energy_burned_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.active_energy_burned_raw.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.active_energy_burned_raw.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.active_energy_burned_raw.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.active_energy_burned_raw.kcal IS 'Energy burned';
COMMENT ON COLUMN google_health.active_energy_burned_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.active_energy_burned_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.active_energy_burned_reconciled (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    kcal double precision,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX active_energy_burned_reconciled_time ON google_health.active_energy_burned_reconciled (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX active_energy_burned_reconciled_name ON google_health.active_energy_burned_reconciled (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.active_energy_burned_reconciled IS 'Energy burned by activity, without the basal rate. Merged by Google: one record wins each overlap.';
COMMENT ON COLUMN google_health.active_energy_burned_reconciled.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.active_energy_burned_reconciled.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.active_energy_burned_reconciled.start_time IS 'When it began';
COMMENT ON COLUMN google_health.active_energy_burned_reconciled.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.active_energy_burned_reconciled.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.active_energy_burned_reconciled.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.active_energy_burned_reconciled.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.active_energy_burned_reconciled.kcal IS 'Energy burned';
COMMENT ON COLUMN google_health.active_energy_burned_reconciled.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.active_energy_burned_reconciled.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.active_energy_burned_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    kcal_sum double precision,
    extra jsonb
);
CREATE UNIQUE INDEX active_energy_burned_daily_time ON google_health.active_energy_burned_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.active_energy_burned_daily IS 'Energy burned by activity, without the basal rate. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.active_energy_burned_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.active_energy_burned_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.active_energy_burned_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.active_energy_burned_daily.kcal_sum IS 'Energy burned';
COMMENT ON COLUMN google_health.active_energy_burned_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.basal_energy_burned_raw (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    kcal double precision,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX basal_energy_burned_raw_time ON google_health.basal_energy_burned_raw (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX basal_energy_burned_raw_name ON google_health.basal_energy_burned_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.basal_energy_burned_raw IS 'Energy burned at rest; empty on many Fitbit accounts. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.basal_energy_burned_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.basal_energy_burned_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.basal_energy_burned_raw.start_time IS 'When it began';
COMMENT ON COLUMN google_health.basal_energy_burned_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.basal_energy_burned_raw.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.basal_energy_burned_raw.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.basal_energy_burned_raw.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.basal_energy_burned_raw.kcal IS 'Energy burned';
COMMENT ON COLUMN google_health.basal_energy_burned_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.basal_energy_burned_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.basal_energy_burned_reconciled (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    kcal double precision,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX basal_energy_burned_reconciled_time ON google_health.basal_energy_burned_reconciled (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX basal_energy_burned_reconciled_name ON google_health.basal_energy_burned_reconciled (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.basal_energy_burned_reconciled IS 'Energy burned at rest; empty on many Fitbit accounts. Merged by Google: one record wins each overlap.';
COMMENT ON COLUMN google_health.basal_energy_burned_reconciled.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.basal_energy_burned_reconciled.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.basal_energy_burned_reconciled.start_time IS 'When it began';
COMMENT ON COLUMN google_health.basal_energy_burned_reconciled.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.basal_energy_burned_reconciled.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.basal_energy_burned_reconciled.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.basal_energy_burned_reconciled.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.basal_energy_burned_reconciled.kcal IS 'Energy burned';
COMMENT ON COLUMN google_health.basal_energy_burned_reconciled.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.basal_energy_burned_reconciled.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.total_calories_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    kcal_sum double precision,
    extra jsonb
);
CREATE UNIQUE INDEX total_calories_daily_time ON google_health.total_calories_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.total_calories_daily IS 'All energy burned, basal and active. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.total_calories_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.total_calories_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.total_calories_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.total_calories_daily.kcal_sum IS 'Energy burned';
COMMENT ON COLUMN google_health.total_calories_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.active_minutes_raw (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    active_minutes_by_activity_level jsonb,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX active_minutes_raw_time ON google_health.active_minutes_raw (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX active_minutes_raw_name ON google_health.active_minutes_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.active_minutes_raw IS 'Minutes of light, moderate and vigorous activity. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.active_minutes_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.active_minutes_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.active_minutes_raw.start_time IS 'When it began';
COMMENT ON COLUMN google_health.active_minutes_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.active_minutes_raw.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.active_minutes_raw.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.active_minutes_raw.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.active_minutes_raw.active_minutes_by_activity_level IS 'Minutes at each level';
COMMENT ON COLUMN google_health.active_minutes_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.active_minutes_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.active_minutes_reconciled (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    active_minutes_by_activity_level jsonb,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX active_minutes_reconciled_time ON google_health.active_minutes_reconciled (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX active_minutes_reconciled_name ON google_health.active_minutes_reconciled (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.active_minutes_reconciled IS 'Minutes of light, moderate and vigorous activity. Merged by Google: one record wins each overlap.';
COMMENT ON COLUMN google_health.active_minutes_reconciled.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.active_minutes_reconciled.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.active_minutes_reconciled.start_time IS 'When it began';
COMMENT ON COLUMN google_health.active_minutes_reconciled.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.active_minutes_reconciled.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.active_minutes_reconciled.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.active_minutes_reconciled.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.active_minutes_reconciled.active_minutes_by_activity_level IS 'Minutes at each level';
COMMENT ON COLUMN google_health.active_minutes_reconciled.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.active_minutes_reconciled.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.active_minutes_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    active_minutes_rollup_by_activity_level jsonb,
    extra jsonb
);
CREATE UNIQUE INDEX active_minutes_daily_time ON google_health.active_minutes_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.active_minutes_daily IS 'Minutes of light, moderate and vigorous activity. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.active_minutes_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.active_minutes_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.active_minutes_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.active_minutes_daily.active_minutes_rollup_by_activity_level IS 'Minutes at each level';
COMMENT ON COLUMN google_health.active_minutes_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.active_zone_minutes_raw (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    heart_rate_zone text,
    active_zone_minutes bigint,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX active_zone_minutes_raw_time ON google_health.active_zone_minutes_raw (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX active_zone_minutes_raw_name ON google_health.active_zone_minutes_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.active_zone_minutes_raw IS 'Active Zone Minutes; cardio and peak minutes come already doubled. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.active_zone_minutes_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.active_zone_minutes_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.active_zone_minutes_raw.start_time IS 'When it began';
COMMENT ON COLUMN google_health.active_zone_minutes_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.active_zone_minutes_raw.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.active_zone_minutes_raw.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.active_zone_minutes_raw.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.active_zone_minutes_raw.heart_rate_zone IS 'FAT_BURN, CARDIO or PEAK';
COMMENT ON COLUMN google_health.active_zone_minutes_raw.active_zone_minutes IS 'Minutes earned';
COMMENT ON COLUMN google_health.active_zone_minutes_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.active_zone_minutes_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.active_zone_minutes_reconciled (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    heart_rate_zone text,
    active_zone_minutes bigint,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX active_zone_minutes_reconciled_time ON google_health.active_zone_minutes_reconciled (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX active_zone_minutes_reconciled_name ON google_health.active_zone_minutes_reconciled (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.active_zone_minutes_reconciled IS 'Active Zone Minutes; cardio and peak minutes come already doubled. Merged by Google: one record wins each overlap.';
COMMENT ON COLUMN google_health.active_zone_minutes_reconciled.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.active_zone_minutes_reconciled.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.active_zone_minutes_reconciled.start_time IS 'When it began';
COMMENT ON COLUMN google_health.active_zone_minutes_reconciled.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.active_zone_minutes_reconciled.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.active_zone_minutes_reconciled.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.active_zone_minutes_reconciled.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.active_zone_minutes_reconciled.heart_rate_zone IS 'FAT_BURN, CARDIO or PEAK';
COMMENT ON COLUMN google_health.active_zone_minutes_reconciled.active_zone_minutes IS 'Minutes earned';
COMMENT ON COLUMN google_health.active_zone_minutes_reconciled.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.active_zone_minutes_reconciled.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.active_zone_minutes_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    sum_in_fat_burn_heart_zone bigint,
    sum_in_cardio_heart_zone bigint,
    sum_in_peak_heart_zone bigint,
    extra jsonb
);
CREATE UNIQUE INDEX active_zone_minutes_daily_time ON google_health.active_zone_minutes_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.active_zone_minutes_daily IS 'Active Zone Minutes; cardio and peak minutes come already doubled. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.active_zone_minutes_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.active_zone_minutes_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.active_zone_minutes_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.active_zone_minutes_daily.sum_in_fat_burn_heart_zone IS 'Minutes earned in the fat burn zone';
COMMENT ON COLUMN google_health.active_zone_minutes_daily.sum_in_cardio_heart_zone IS 'Minutes earned in the cardio zone';
COMMENT ON COLUMN google_health.active_zone_minutes_daily.sum_in_peak_heart_zone IS 'Minutes earned in the peak zone';
COMMENT ON COLUMN google_health.active_zone_minutes_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.activity_level_raw (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    activity_level_type text,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX activity_level_raw_time ON google_health.activity_level_raw (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX activity_level_raw_name ON google_health.activity_level_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.activity_level_raw IS 'How active each stretch of the day was. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.activity_level_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.activity_level_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.activity_level_raw.start_time IS 'When it began';
COMMENT ON COLUMN google_health.activity_level_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.activity_level_raw.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.activity_level_raw.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.activity_level_raw.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.activity_level_raw.activity_level_type IS 'From SEDENTARY to VERY_ACTIVE';
COMMENT ON COLUMN google_health.activity_level_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.activity_level_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.activity_level_reconciled (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    activity_level_type text,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX activity_level_reconciled_time ON google_health.activity_level_reconciled (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX activity_level_reconciled_name ON google_health.activity_level_reconciled (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.activity_level_reconciled IS 'How active each stretch of the day was. Merged by Google: one record wins each overlap.';
COMMENT ON COLUMN google_health.activity_level_reconciled.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.activity_level_reconciled.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.activity_level_reconciled.start_time IS 'When it began';
COMMENT ON COLUMN google_health.activity_level_reconciled.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.activity_level_reconciled.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.activity_level_reconciled.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.activity_level_reconciled.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.activity_level_reconciled.activity_level_type IS 'From SEDENTARY to VERY_ACTIVE';
COMMENT ON COLUMN google_health.activity_level_reconciled.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.activity_level_reconciled.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.time_in_heart_rate_zone_raw (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    heart_rate_zone_type text,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX time_in_heart_rate_zone_raw_time ON google_health.time_in_heart_rate_zone_raw (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX time_in_heart_rate_zone_raw_name ON google_health.time_in_heart_rate_zone_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.time_in_heart_rate_zone_raw IS 'Time in each heart rate zone; an interval''s length is the measurement. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_raw.start_time IS 'When it began';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_raw.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_raw.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_raw.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_raw.heart_rate_zone_type IS 'LIGHT, MODERATE, VIGOROUS or PEAK';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.time_in_heart_rate_zone_reconciled (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    heart_rate_zone_type text,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX time_in_heart_rate_zone_reconciled_time ON google_health.time_in_heart_rate_zone_reconciled (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX time_in_heart_rate_zone_reconciled_name ON google_health.time_in_heart_rate_zone_reconciled (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.time_in_heart_rate_zone_reconciled IS 'Time in each heart rate zone; an interval''s length is the measurement. Merged by Google: one record wins each overlap.';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_reconciled.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_reconciled.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_reconciled.start_time IS 'When it began';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_reconciled.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_reconciled.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_reconciled.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_reconciled.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_reconciled.heart_rate_zone_type IS 'LIGHT, MODERATE, VIGOROUS or PEAK';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_reconciled.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_reconciled.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.time_in_heart_rate_zone_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    time_in_heart_rate_zones jsonb,
    extra jsonb
);
CREATE UNIQUE INDEX time_in_heart_rate_zone_daily_time ON google_health.time_in_heart_rate_zone_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.time_in_heart_rate_zone_daily IS 'Time in each heart rate zone; an interval''s length is the measurement. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_daily.time_in_heart_rate_zones IS 'Time in each zone';
COMMENT ON COLUMN google_health.time_in_heart_rate_zone_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.calories_in_heart_rate_zone_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    calories_in_heart_rate_zones jsonb,
    extra jsonb
);
CREATE UNIQUE INDEX calories_in_heart_rate_zone_daily_time ON google_health.calories_in_heart_rate_zone_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.calories_in_heart_rate_zone_daily IS 'Energy burned in each heart rate zone. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.calories_in_heart_rate_zone_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.calories_in_heart_rate_zone_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.calories_in_heart_rate_zone_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.calories_in_heart_rate_zone_daily.calories_in_heart_rate_zones IS 'Energy burned in each zone';
COMMENT ON COLUMN google_health.calories_in_heart_rate_zone_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.sedentary_period_raw (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX sedentary_period_raw_time ON google_health.sedentary_period_raw (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX sedentary_period_raw_name ON google_health.sedentary_period_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.sedentary_period_raw IS 'Stretches without movement; an interval''s length is the measurement. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.sedentary_period_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.sedentary_period_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.sedentary_period_raw.start_time IS 'When it began';
COMMENT ON COLUMN google_health.sedentary_period_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.sedentary_period_raw.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.sedentary_period_raw.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.sedentary_period_raw.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.sedentary_period_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.sedentary_period_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.sedentary_period_reconciled (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX sedentary_period_reconciled_time ON google_health.sedentary_period_reconciled (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX sedentary_period_reconciled_name ON google_health.sedentary_period_reconciled (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.sedentary_period_reconciled IS 'Stretches without movement; an interval''s length is the measurement. Merged by Google: one record wins each overlap.';
COMMENT ON COLUMN google_health.sedentary_period_reconciled.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.sedentary_period_reconciled.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.sedentary_period_reconciled.start_time IS 'When it began';
COMMENT ON COLUMN google_health.sedentary_period_reconciled.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.sedentary_period_reconciled.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.sedentary_period_reconciled.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.sedentary_period_reconciled.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.sedentary_period_reconciled.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.sedentary_period_reconciled.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.sedentary_period_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    duration_sum interval,
    extra jsonb
);
CREATE UNIQUE INDEX sedentary_period_daily_time ON google_health.sedentary_period_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.sedentary_period_daily IS 'Stretches without movement; an interval''s length is the measurement. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.sedentary_period_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.sedentary_period_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.sedentary_period_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.sedentary_period_daily.duration_sum IS 'Time spent sedentary';
COMMENT ON COLUMN google_health.sedentary_period_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.swim_lengths_data_raw (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    swim_stroke_type text,
    stroke_count bigint,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX swim_lengths_data_raw_time ON google_health.swim_lengths_data_raw (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX swim_lengths_data_raw_name ON google_health.swim_lengths_data_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.swim_lengths_data_raw IS 'Pool lengths. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.swim_lengths_data_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.swim_lengths_data_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.swim_lengths_data_raw.start_time IS 'When it began';
COMMENT ON COLUMN google_health.swim_lengths_data_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.swim_lengths_data_raw.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.swim_lengths_data_raw.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.swim_lengths_data_raw.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.swim_lengths_data_raw.swim_stroke_type IS 'The stroke';
COMMENT ON COLUMN google_health.swim_lengths_data_raw.stroke_count IS 'Strokes taken';
COMMENT ON COLUMN google_health.swim_lengths_data_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.swim_lengths_data_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.swim_lengths_data_reconciled (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    swim_stroke_type text,
    stroke_count bigint,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX swim_lengths_data_reconciled_time ON google_health.swim_lengths_data_reconciled (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX swim_lengths_data_reconciled_name ON google_health.swim_lengths_data_reconciled (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.swim_lengths_data_reconciled IS 'Pool lengths. Merged by Google: one record wins each overlap.';
COMMENT ON COLUMN google_health.swim_lengths_data_reconciled.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.swim_lengths_data_reconciled.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.swim_lengths_data_reconciled.start_time IS 'When it began';
COMMENT ON COLUMN google_health.swim_lengths_data_reconciled.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.swim_lengths_data_reconciled.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.swim_lengths_data_reconciled.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.swim_lengths_data_reconciled.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.swim_lengths_data_reconciled.swim_stroke_type IS 'The stroke';
COMMENT ON COLUMN google_health.swim_lengths_data_reconciled.stroke_count IS 'Strokes taken';
COMMENT ON COLUMN google_health.swim_lengths_data_reconciled.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.swim_lengths_data_reconciled.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.swim_lengths_data_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    stroke_count_sum bigint,
    extra jsonb
);
CREATE UNIQUE INDEX swim_lengths_data_daily_time ON google_health.swim_lengths_data_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.swim_lengths_data_daily IS 'Pool lengths. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.swim_lengths_data_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.swim_lengths_data_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.swim_lengths_data_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.swim_lengths_data_daily.stroke_count_sum IS 'Strokes taken';
COMMENT ON COLUMN google_health.swim_lengths_data_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.exercise_raw (
    connection_id integer NOT NULL,
    source_id integer,
    civil_start_time timestamp NOT NULL,
    identity_key bigint NOT NULL,
    start_time timestamptz,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    exercise_type text,
    display_name text,
    active_duration interval,
    notes text,
    metrics_summary_calories_kcal double precision,
    metrics_summary_distance_millimeters double precision,
    metrics_summary_steps bigint,
    metrics_summary_average_speed_millimeters_per_second double precision,
    metrics_summary_average_pace_seconds_per_meter double precision,
    metrics_summary_average_heart_rate_beats_per_minute bigint,
    metrics_summary_elevation_gain_millimeters double precision,
    metrics_summary_active_zone_minutes bigint,
    metrics_summary_run_vo2_max double precision,
    metrics_summary_total_swim_lengths double precision,
    metrics_summary_heart_rate_zone_durations_light_time interval,
    metrics_summary_heart_rate_zone_durations_moderate_time interval,
    metrics_summary_heart_rate_zone_durations_vigorous_time interval,
    metrics_summary_heart_rate_zone_durations_peak_time interval,
    metrics_summary_mobility_metrics_avg_cadence_steps_per_minute double precision,
    metrics_summary_mobility_metrics_avg_stride_length_millimeters bigint,
    metrics_summary_avg_vertical_oscillation_millimeters bigint,
    metrics_summary_mobility_metrics_avg_vertical_ratio double precision,
    metrics_summary_avg_ground_contact_time_duration interval,
    exercise_metadata_has_gps boolean,
    exercise_metadata_pool_length_millimeters bigint,
    exercise_events jsonb,
    splits jsonb,
    split_summaries jsonb,
    create_time timestamptz,
    update_time timestamptz,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX exercise_raw_time ON google_health.exercise_raw (connection_id, civil_start_time, identity_key);
CREATE UNIQUE INDEX exercise_raw_name ON google_health.exercise_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.exercise_raw IS 'Workouts. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.exercise_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.exercise_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.exercise_raw.civil_start_time IS 'When it began, on the wearer''s clock';
COMMENT ON COLUMN google_health.exercise_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.exercise_raw.start_time IS 'When it began';
COMMENT ON COLUMN google_health.exercise_raw.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.exercise_raw.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.exercise_raw.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.exercise_raw.exercise_type IS 'The kind of workout, such as RUNNING';
COMMENT ON COLUMN google_health.exercise_raw.display_name IS 'The workout''s name, in the wearer''s language';
COMMENT ON COLUMN google_health.exercise_raw.active_duration IS 'Time spent moving, without pauses';
COMMENT ON COLUMN google_health.exercise_raw.notes IS 'The wearer''s notes';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_calories_kcal IS 'Energy burned';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_distance_millimeters IS 'Distance covered';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_steps IS 'Steps taken';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_average_speed_millimeters_per_second IS 'Average speed';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_average_pace_seconds_per_meter IS 'Average pace';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_average_heart_rate_beats_per_minute IS 'Average heart rate';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_elevation_gain_millimeters IS 'Height climbed';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_active_zone_minutes IS 'Active Zone Minutes earned';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_run_vo2_max IS 'VO2 max estimated from the run, in ml/kg/min';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_total_swim_lengths IS 'Pool lengths swum';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_heart_rate_zone_durations_light_time IS 'Time in the light heart rate zone';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_heart_rate_zone_durations_moderate_time IS 'Time in the moderate heart rate zone';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_heart_rate_zone_durations_vigorous_time IS 'Time in the vigorous heart rate zone';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_heart_rate_zone_durations_peak_time IS 'Time in the peak heart rate zone';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_mobility_metrics_avg_cadence_steps_per_minute IS 'Average cadence';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_mobility_metrics_avg_stride_length_millimeters IS 'Average stride length';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_avg_vertical_oscillation_millimeters IS 'Average bounce';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_mobility_metrics_avg_vertical_ratio IS 'Average bounce, as a percentage of the stride length';
COMMENT ON COLUMN google_health.exercise_raw.metrics_summary_avg_ground_contact_time_duration IS 'Average ground contact time';
COMMENT ON COLUMN google_health.exercise_raw.exercise_metadata_has_gps IS 'True if a route was recorded';
COMMENT ON COLUMN google_health.exercise_raw.exercise_metadata_pool_length_millimeters IS 'The pool''s length';
COMMENT ON COLUMN google_health.exercise_raw.exercise_events IS 'Starts, pauses and stops';
COMMENT ON COLUMN google_health.exercise_raw.splits IS 'Automatic splits, by the kilometre or mile';
COMMENT ON COLUMN google_health.exercise_raw.split_summaries IS 'Laps';
COMMENT ON COLUMN google_health.exercise_raw.create_time IS 'When Google first stored it';
COMMENT ON COLUMN google_health.exercise_raw.update_time IS 'When Google last changed it';
COMMENT ON COLUMN google_health.exercise_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.exercise_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.exercise_reconciled (
    connection_id integer NOT NULL,
    source_id integer,
    civil_start_time timestamp NOT NULL,
    identity_key bigint NOT NULL,
    start_time timestamptz,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    exercise_type text,
    display_name text,
    active_duration interval,
    notes text,
    metrics_summary_calories_kcal double precision,
    metrics_summary_distance_millimeters double precision,
    metrics_summary_steps bigint,
    metrics_summary_average_speed_millimeters_per_second double precision,
    metrics_summary_average_pace_seconds_per_meter double precision,
    metrics_summary_average_heart_rate_beats_per_minute bigint,
    metrics_summary_elevation_gain_millimeters double precision,
    metrics_summary_active_zone_minutes bigint,
    metrics_summary_run_vo2_max double precision,
    metrics_summary_total_swim_lengths double precision,
    metrics_summary_heart_rate_zone_durations_light_time interval,
    metrics_summary_heart_rate_zone_durations_moderate_time interval,
    metrics_summary_heart_rate_zone_durations_vigorous_time interval,
    metrics_summary_heart_rate_zone_durations_peak_time interval,
    metrics_summary_mobility_metrics_avg_cadence_steps_per_minute double precision,
    metrics_summary_mobility_metrics_avg_stride_length_millimeters bigint,
    metrics_summary_avg_vertical_oscillation_millimeters bigint,
    metrics_summary_mobility_metrics_avg_vertical_ratio double precision,
    metrics_summary_avg_ground_contact_time_duration interval,
    exercise_metadata_has_gps boolean,
    exercise_metadata_pool_length_millimeters bigint,
    exercise_events jsonb,
    splits jsonb,
    split_summaries jsonb,
    create_time timestamptz,
    update_time timestamptz,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX exercise_reconciled_time ON google_health.exercise_reconciled (connection_id, civil_start_time, identity_key);
CREATE UNIQUE INDEX exercise_reconciled_name ON google_health.exercise_reconciled (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.exercise_reconciled IS 'Workouts. Merged by Google: one record wins each overlap.';
COMMENT ON COLUMN google_health.exercise_reconciled.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.exercise_reconciled.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.exercise_reconciled.civil_start_time IS 'When it began, on the wearer''s clock';
COMMENT ON COLUMN google_health.exercise_reconciled.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.exercise_reconciled.start_time IS 'When it began';
COMMENT ON COLUMN google_health.exercise_reconciled.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.exercise_reconciled.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.exercise_reconciled.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.exercise_reconciled.exercise_type IS 'The kind of workout, such as RUNNING';
COMMENT ON COLUMN google_health.exercise_reconciled.display_name IS 'The workout''s name, in the wearer''s language';
COMMENT ON COLUMN google_health.exercise_reconciled.active_duration IS 'Time spent moving, without pauses';
COMMENT ON COLUMN google_health.exercise_reconciled.notes IS 'The wearer''s notes';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_calories_kcal IS 'Energy burned';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_distance_millimeters IS 'Distance covered';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_steps IS 'Steps taken';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_average_speed_millimeters_per_second IS 'Average speed';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_average_pace_seconds_per_meter IS 'Average pace';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_average_heart_rate_beats_per_minute IS 'Average heart rate';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_elevation_gain_millimeters IS 'Height climbed';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_active_zone_minutes IS 'Active Zone Minutes earned';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_run_vo2_max IS 'VO2 max estimated from the run, in ml/kg/min';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_total_swim_lengths IS 'Pool lengths swum';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_heart_rate_zone_durations_light_time IS 'Time in the light heart rate zone';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_heart_rate_zone_durations_moderate_time IS 'Time in the moderate heart rate zone';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_heart_rate_zone_durations_vigorous_time IS 'Time in the vigorous heart rate zone';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_heart_rate_zone_durations_peak_time IS 'Time in the peak heart rate zone';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_mobility_metrics_avg_cadence_steps_per_minute IS 'Average cadence';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_mobility_metrics_avg_stride_length_millimeters IS 'Average stride length';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_avg_vertical_oscillation_millimeters IS 'Average bounce';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_mobility_metrics_avg_vertical_ratio IS 'Average bounce, as a percentage of the stride length';
COMMENT ON COLUMN google_health.exercise_reconciled.metrics_summary_avg_ground_contact_time_duration IS 'Average ground contact time';
COMMENT ON COLUMN google_health.exercise_reconciled.exercise_metadata_has_gps IS 'True if a route was recorded';
COMMENT ON COLUMN google_health.exercise_reconciled.exercise_metadata_pool_length_millimeters IS 'The pool''s length';
COMMENT ON COLUMN google_health.exercise_reconciled.exercise_events IS 'Starts, pauses and stops';
COMMENT ON COLUMN google_health.exercise_reconciled.splits IS 'Automatic splits, by the kilometre or mile';
COMMENT ON COLUMN google_health.exercise_reconciled.split_summaries IS 'Laps';
COMMENT ON COLUMN google_health.exercise_reconciled.create_time IS 'When Google first stored it';
COMMENT ON COLUMN google_health.exercise_reconciled.update_time IS 'When Google last changed it';
COMMENT ON COLUMN google_health.exercise_reconciled.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.exercise_reconciled.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.vo2_max_raw (
    connection_id integer NOT NULL,
    source_id integer,
    sample_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    utc_offset_seconds integer,
    vo2_max double precision,
    measurement_method text,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX vo2_max_raw_time ON google_health.vo2_max_raw (connection_id, sample_time, identity_key);
CREATE UNIQUE INDEX vo2_max_raw_name ON google_health.vo2_max_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.vo2_max_raw IS 'VO2 max measurements. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.vo2_max_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.vo2_max_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.vo2_max_raw.sample_time IS 'When it was measured';
COMMENT ON COLUMN google_health.vo2_max_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.vo2_max_raw.utc_offset_seconds IS 'The wearer''s UTC offset at that time';
COMMENT ON COLUMN google_health.vo2_max_raw.vo2_max IS 'In ml/kg/min';
COMMENT ON COLUMN google_health.vo2_max_raw.measurement_method IS 'How it was found';
COMMENT ON COLUMN google_health.vo2_max_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.vo2_max_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.run_vo2_max_raw (
    connection_id integer NOT NULL,
    source_id integer,
    sample_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    utc_offset_seconds integer,
    run_vo2_max double precision,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX run_vo2_max_raw_time ON google_health.run_vo2_max_raw (connection_id, sample_time, identity_key);
CREATE UNIQUE INDEX run_vo2_max_raw_name ON google_health.run_vo2_max_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.run_vo2_max_raw IS 'VO2 max estimated from runs. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.run_vo2_max_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.run_vo2_max_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.run_vo2_max_raw.sample_time IS 'When it was measured';
COMMENT ON COLUMN google_health.run_vo2_max_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.run_vo2_max_raw.utc_offset_seconds IS 'The wearer''s UTC offset at that time';
COMMENT ON COLUMN google_health.run_vo2_max_raw.run_vo2_max IS 'In ml/kg/min';
COMMENT ON COLUMN google_health.run_vo2_max_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.run_vo2_max_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.run_vo2_max_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    rate_min double precision,
    rate_avg double precision,
    rate_max double precision,
    extra jsonb
);
CREATE UNIQUE INDEX run_vo2_max_daily_time ON google_health.run_vo2_max_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.run_vo2_max_daily IS 'VO2 max estimated from runs. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.run_vo2_max_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.run_vo2_max_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.run_vo2_max_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.run_vo2_max_daily.rate_min IS 'Lowest, in ml/kg/min';
COMMENT ON COLUMN google_health.run_vo2_max_daily.rate_avg IS 'Average, in ml/kg/min';
COMMENT ON COLUMN google_health.run_vo2_max_daily.rate_max IS 'Highest, in ml/kg/min';
COMMENT ON COLUMN google_health.run_vo2_max_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.daily_vo2_max_raw (
    connection_id integer NOT NULL,
    source_id integer,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    vo2_max double precision,
    vo2_max_covariance double precision,
    estimated boolean,
    cardio_fitness_level text,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX daily_vo2_max_raw_time ON google_health.daily_vo2_max_raw (connection_id, date, identity_key);
CREATE UNIQUE INDEX daily_vo2_max_raw_name ON google_health.daily_vo2_max_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.daily_vo2_max_raw IS 'The day''s VO2 max. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.daily_vo2_max_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.daily_vo2_max_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.daily_vo2_max_raw.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.daily_vo2_max_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.daily_vo2_max_raw.vo2_max IS 'In ml/kg/min';
COMMENT ON COLUMN google_health.daily_vo2_max_raw.vo2_max_covariance IS 'The estimate''s covariance';
COMMENT ON COLUMN google_health.daily_vo2_max_raw.estimated IS 'True if confidence in the value is low';
COMMENT ON COLUMN google_health.daily_vo2_max_raw.cardio_fitness_level IS 'From POOR to EXCELLENT';
COMMENT ON COLUMN google_health.daily_vo2_max_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.daily_vo2_max_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.heart_rate_raw (
    connection_id integer NOT NULL,
    source_id integer,
    sample_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    utc_offset_seconds integer,
    beats_per_minute integer,
    metadata_motion_context text,
    metadata_sensor_location text,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX heart_rate_raw_time ON google_health.heart_rate_raw (connection_id, sample_time, identity_key);
CREATE UNIQUE INDEX heart_rate_raw_name ON google_health.heart_rate_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.heart_rate_raw IS 'Heart rate, every few seconds. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.heart_rate_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.heart_rate_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.heart_rate_raw.sample_time IS 'When it was measured';
COMMENT ON COLUMN google_health.heart_rate_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.heart_rate_raw.utc_offset_seconds IS 'The wearer''s UTC offset at that time';
COMMENT ON COLUMN google_health.heart_rate_raw.beats_per_minute IS 'Heart rate';
COMMENT ON COLUMN google_health.heart_rate_raw.metadata_motion_context IS 'ACTIVE or SEDENTARY';
COMMENT ON COLUMN google_health.heart_rate_raw.metadata_sensor_location IS 'Where the sensor was worn';
COMMENT ON COLUMN google_health.heart_rate_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.heart_rate_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.heart_rate_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    beats_per_minute_min double precision,
    beats_per_minute_avg double precision,
    beats_per_minute_max double precision,
    extra jsonb
);
CREATE UNIQUE INDEX heart_rate_daily_time ON google_health.heart_rate_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.heart_rate_daily IS 'Heart rate, every few seconds. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.heart_rate_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.heart_rate_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.heart_rate_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.heart_rate_daily.beats_per_minute_min IS 'Lowest heart rate';
COMMENT ON COLUMN google_health.heart_rate_daily.beats_per_minute_avg IS 'Average heart rate';
COMMENT ON COLUMN google_health.heart_rate_daily.beats_per_minute_max IS 'Highest heart rate';
COMMENT ON COLUMN google_health.heart_rate_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.heart_rate_variability_raw (
    connection_id integer NOT NULL,
    source_id integer,
    sample_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    utc_offset_seconds integer,
    root_mean_square_of_successive_differences_milliseconds double precision,
    standard_deviation_milliseconds double precision,
    metadata_low_frequency_power double precision,
    metadata_high_frequency_power double precision,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX heart_rate_variability_raw_time ON google_health.heart_rate_variability_raw (connection_id, sample_time, identity_key);
CREATE UNIQUE INDEX heart_rate_variability_raw_name ON google_health.heart_rate_variability_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.heart_rate_variability_raw IS 'Heart rate variability, mostly during sleep. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.heart_rate_variability_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.heart_rate_variability_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.heart_rate_variability_raw.sample_time IS 'When it was measured';
COMMENT ON COLUMN google_health.heart_rate_variability_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.heart_rate_variability_raw.utc_offset_seconds IS 'The wearer''s UTC offset at that time';
COMMENT ON COLUMN google_health.heart_rate_variability_raw.root_mean_square_of_successive_differences_milliseconds IS 'RMSSD';
COMMENT ON COLUMN google_health.heart_rate_variability_raw.standard_deviation_milliseconds IS 'SDNN';
COMMENT ON COLUMN google_health.heart_rate_variability_raw.metadata_low_frequency_power IS 'Power in the low frequency band';
COMMENT ON COLUMN google_health.heart_rate_variability_raw.metadata_high_frequency_power IS 'Power in the high frequency band';
COMMENT ON COLUMN google_health.heart_rate_variability_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.heart_rate_variability_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.daily_resting_heart_rate_raw (
    connection_id integer NOT NULL,
    source_id integer,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    beats_per_minute bigint,
    daily_resting_heart_rate_metadata_calculation_method text,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX daily_resting_heart_rate_raw_time ON google_health.daily_resting_heart_rate_raw (connection_id, date, identity_key);
CREATE UNIQUE INDEX daily_resting_heart_rate_raw_name ON google_health.daily_resting_heart_rate_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.daily_resting_heart_rate_raw IS 'The day''s resting heart rate. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.daily_resting_heart_rate_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.daily_resting_heart_rate_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.daily_resting_heart_rate_raw.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.daily_resting_heart_rate_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.daily_resting_heart_rate_raw.beats_per_minute IS 'Resting heart rate';
COMMENT ON COLUMN google_health.daily_resting_heart_rate_raw.daily_resting_heart_rate_metadata_calculation_method IS 'WITH_SLEEP or ONLY_WITH_AWAKE_DATA';
COMMENT ON COLUMN google_health.daily_resting_heart_rate_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.daily_resting_heart_rate_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.daily_heart_rate_variability_raw (
    connection_id integer NOT NULL,
    source_id integer,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    average_heart_rate_variability_milliseconds double precision,
    deep_sleep_rmssd_milliseconds double precision,
    non_rem_heart_rate_beats_per_minute bigint,
    entropy double precision,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX daily_heart_rate_variability_raw_time ON google_health.daily_heart_rate_variability_raw (connection_id, date, identity_key);
CREATE UNIQUE INDEX daily_heart_rate_variability_raw_name ON google_health.daily_heart_rate_variability_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.daily_heart_rate_variability_raw IS 'The night''s heart rate variability. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.daily_heart_rate_variability_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.daily_heart_rate_variability_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.daily_heart_rate_variability_raw.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.daily_heart_rate_variability_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.daily_heart_rate_variability_raw.average_heart_rate_variability_milliseconds IS 'Average RMSSD';
COMMENT ON COLUMN google_health.daily_heart_rate_variability_raw.deep_sleep_rmssd_milliseconds IS 'RMSSD in deep sleep';
COMMENT ON COLUMN google_health.daily_heart_rate_variability_raw.non_rem_heart_rate_beats_per_minute IS 'Heart rate in non-REM sleep';
COMMENT ON COLUMN google_health.daily_heart_rate_variability_raw.entropy IS 'The randomness of the intervals between beats';
COMMENT ON COLUMN google_health.daily_heart_rate_variability_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.daily_heart_rate_variability_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.daily_heart_rate_zones_raw (
    connection_id integer NOT NULL,
    source_id integer,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    heart_rate_zones jsonb,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX daily_heart_rate_zones_raw_time ON google_health.daily_heart_rate_zones_raw (connection_id, date, identity_key);
CREATE UNIQUE INDEX daily_heart_rate_zones_raw_name ON google_health.daily_heart_rate_zones_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.daily_heart_rate_zones_raw IS 'The bounds of the wearer''s heart rate zones. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.daily_heart_rate_zones_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.daily_heart_rate_zones_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.daily_heart_rate_zones_raw.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.daily_heart_rate_zones_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.daily_heart_rate_zones_raw.heart_rate_zones IS 'Each zone with its bounds';
COMMENT ON COLUMN google_health.daily_heart_rate_zones_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.daily_heart_rate_zones_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.daily_heart_rate_zones_reconciled (
    connection_id integer NOT NULL,
    source_id integer,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    heart_rate_zones jsonb,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX daily_heart_rate_zones_reconciled_time ON google_health.daily_heart_rate_zones_reconciled (connection_id, date, identity_key);
CREATE UNIQUE INDEX daily_heart_rate_zones_reconciled_name ON google_health.daily_heart_rate_zones_reconciled (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.daily_heart_rate_zones_reconciled IS 'The bounds of the wearer''s heart rate zones. Merged by Google: one record wins each overlap.';
COMMENT ON COLUMN google_health.daily_heart_rate_zones_reconciled.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.daily_heart_rate_zones_reconciled.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.daily_heart_rate_zones_reconciled.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.daily_heart_rate_zones_reconciled.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.daily_heart_rate_zones_reconciled.heart_rate_zones IS 'Each zone with its bounds';
COMMENT ON COLUMN google_health.daily_heart_rate_zones_reconciled.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.daily_heart_rate_zones_reconciled.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.electrocardiogram_raw (
    connection_id integer NOT NULL,
    source_id integer,
    start_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    beats_per_minute_avg bigint,
    result_classification text,
    waveform_samples jsonb,
    sampling_frequency_hertz integer,
    millivolts_scaling_factor integer,
    lead_number integer,
    medical_device_info_device_model text,
    medical_device_info_firmware_version text,
    medical_device_info_feature_version text,
    medical_device_info_algorithm_version text,
    medical_device_info_service_version text,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX electrocardiogram_raw_time ON google_health.electrocardiogram_raw (connection_id, start_time, identity_key);
CREATE UNIQUE INDEX electrocardiogram_raw_name ON google_health.electrocardiogram_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.electrocardiogram_raw IS 'ECG readings, with their waveform. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.electrocardiogram_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.electrocardiogram_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.electrocardiogram_raw.start_time IS 'When it began';
COMMENT ON COLUMN google_health.electrocardiogram_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.electrocardiogram_raw.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.electrocardiogram_raw.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.electrocardiogram_raw.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.electrocardiogram_raw.beats_per_minute_avg IS 'Average heart rate';
COMMENT ON COLUMN google_health.electrocardiogram_raw.result_classification IS 'The device''s finding';
COMMENT ON COLUMN google_health.electrocardiogram_raw.waveform_samples IS 'The waveform, in order';
COMMENT ON COLUMN google_health.electrocardiogram_raw.sampling_frequency_hertz IS 'Samples a second';
COMMENT ON COLUMN google_health.electrocardiogram_raw.millivolts_scaling_factor IS 'Divide a sample by this to get millivolts';
COMMENT ON COLUMN google_health.electrocardiogram_raw.lead_number IS 'The number of leads';
COMMENT ON COLUMN google_health.electrocardiogram_raw.medical_device_info_device_model IS 'The device''s model';
COMMENT ON COLUMN google_health.electrocardiogram_raw.medical_device_info_firmware_version IS 'The device''s firmware version';
COMMENT ON COLUMN google_health.electrocardiogram_raw.medical_device_info_feature_version IS 'The feature''s version';
COMMENT ON COLUMN google_health.electrocardiogram_raw.medical_device_info_algorithm_version IS 'The algorithm''s version';
COMMENT ON COLUMN google_health.electrocardiogram_raw.medical_device_info_service_version IS 'The service''s version';
COMMENT ON COLUMN google_health.electrocardiogram_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.electrocardiogram_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.irregular_rhythm_notification_raw (
    connection_id integer NOT NULL,
    source_id integer,
    civil_start_time timestamp NOT NULL,
    identity_key bigint NOT NULL,
    start_time timestamptz,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    alert_windows jsonb,
    medical_device_info_device_model text,
    medical_device_info_firmware_version text,
    medical_device_info_feature_version text,
    medical_device_info_algorithm_version text,
    medical_device_info_service_version text,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX irregular_rhythm_notification_raw_time ON google_health.irregular_rhythm_notification_raw (connection_id, civil_start_time, identity_key);
CREATE UNIQUE INDEX irregular_rhythm_notification_raw_name ON google_health.irregular_rhythm_notification_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.irregular_rhythm_notification_raw IS 'Notifications of an irregular heart rhythm. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.irregular_rhythm_notification_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.irregular_rhythm_notification_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.irregular_rhythm_notification_raw.civil_start_time IS 'When it began, on the wearer''s clock';
COMMENT ON COLUMN google_health.irregular_rhythm_notification_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.irregular_rhythm_notification_raw.start_time IS 'When it began';
COMMENT ON COLUMN google_health.irregular_rhythm_notification_raw.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.irregular_rhythm_notification_raw.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.irregular_rhythm_notification_raw.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.irregular_rhythm_notification_raw.alert_windows IS 'The stretches that were analysed, with their beats';
COMMENT ON COLUMN google_health.irregular_rhythm_notification_raw.medical_device_info_device_model IS 'The device''s model';
COMMENT ON COLUMN google_health.irregular_rhythm_notification_raw.medical_device_info_firmware_version IS 'The device''s firmware version';
COMMENT ON COLUMN google_health.irregular_rhythm_notification_raw.medical_device_info_feature_version IS 'The feature''s version';
COMMENT ON COLUMN google_health.irregular_rhythm_notification_raw.medical_device_info_algorithm_version IS 'The algorithm''s version';
COMMENT ON COLUMN google_health.irregular_rhythm_notification_raw.medical_device_info_service_version IS 'The service''s version';
COMMENT ON COLUMN google_health.irregular_rhythm_notification_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.irregular_rhythm_notification_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.sleep_raw (
    connection_id integer NOT NULL,
    source_id integer,
    end_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    start_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    type text,
    stages jsonb,
    short_awakenings jsonb,
    out_of_bed_segments jsonb,
    metadata_main_sleep boolean,
    metadata_nap boolean,
    metadata_processed boolean,
    metadata_stages_status text,
    metadata_manually_edited boolean,
    metadata_external_id text,
    summary_minutes_in_sleep_period bigint,
    summary_minutes_asleep bigint,
    summary_minutes_awake bigint,
    summary_minutes_to_fall_asleep bigint,
    summary_minutes_after_wake_up bigint,
    summary_stages_summary jsonb,
    create_time timestamptz,
    update_time timestamptz,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX sleep_raw_time ON google_health.sleep_raw (connection_id, end_time, identity_key);
CREATE UNIQUE INDEX sleep_raw_name ON google_health.sleep_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.sleep_raw IS 'Nights and naps, with their stages. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.sleep_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.sleep_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.sleep_raw.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.sleep_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.sleep_raw.start_time IS 'When it began';
COMMENT ON COLUMN google_health.sleep_raw.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.sleep_raw.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.sleep_raw.type IS 'STAGES, or CLASSIC for a sleep without them';
COMMENT ON COLUMN google_health.sleep_raw.stages IS 'The stages, in order';
COMMENT ON COLUMN google_health.sleep_raw.short_awakenings IS 'Brief awakenings; they overlap the stages';
COMMENT ON COLUMN google_health.sleep_raw.out_of_bed_segments IS 'Stretches out of bed';
COMMENT ON COLUMN google_health.sleep_raw.metadata_main_sleep IS 'True for the day''s main sleep';
COMMENT ON COLUMN google_health.sleep_raw.metadata_nap IS 'True for a nap';
COMMENT ON COLUMN google_health.sleep_raw.metadata_processed IS 'True once Google has finished staging it';
COMMENT ON COLUMN google_health.sleep_raw.metadata_stages_status IS 'SUCCEEDED, or why there are no stages';
COMMENT ON COLUMN google_health.sleep_raw.metadata_manually_edited IS 'True if the wearer changed it';
COMMENT ON COLUMN google_health.sleep_raw.metadata_external_id IS 'Its id in the app that recorded it';
COMMENT ON COLUMN google_health.sleep_raw.summary_minutes_in_sleep_period IS 'From going to bed to getting up';
COMMENT ON COLUMN google_health.sleep_raw.summary_minutes_asleep IS 'Time asleep';
COMMENT ON COLUMN google_health.sleep_raw.summary_minutes_awake IS 'Time awake';
COMMENT ON COLUMN google_health.sleep_raw.summary_minutes_to_fall_asleep IS 'Time before falling asleep';
COMMENT ON COLUMN google_health.sleep_raw.summary_minutes_after_wake_up IS 'Time in bed after waking';
COMMENT ON COLUMN google_health.sleep_raw.summary_stages_summary IS 'Minutes and count for each stage';
COMMENT ON COLUMN google_health.sleep_raw.create_time IS 'When Google first stored it';
COMMENT ON COLUMN google_health.sleep_raw.update_time IS 'When Google last changed it';
COMMENT ON COLUMN google_health.sleep_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.sleep_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.sleep_reconciled (
    connection_id integer NOT NULL,
    source_id integer,
    end_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    start_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    type text,
    stages jsonb,
    short_awakenings jsonb,
    out_of_bed_segments jsonb,
    metadata_main_sleep boolean,
    metadata_nap boolean,
    metadata_processed boolean,
    metadata_stages_status text,
    metadata_manually_edited boolean,
    metadata_external_id text,
    summary_minutes_in_sleep_period bigint,
    summary_minutes_asleep bigint,
    summary_minutes_awake bigint,
    summary_minutes_to_fall_asleep bigint,
    summary_minutes_after_wake_up bigint,
    summary_stages_summary jsonb,
    create_time timestamptz,
    update_time timestamptz,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX sleep_reconciled_time ON google_health.sleep_reconciled (connection_id, end_time, identity_key);
CREATE UNIQUE INDEX sleep_reconciled_name ON google_health.sleep_reconciled (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.sleep_reconciled IS 'Nights and naps, with their stages. Merged by Google: one record wins each overlap.';
COMMENT ON COLUMN google_health.sleep_reconciled.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.sleep_reconciled.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.sleep_reconciled.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.sleep_reconciled.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.sleep_reconciled.start_time IS 'When it began';
COMMENT ON COLUMN google_health.sleep_reconciled.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.sleep_reconciled.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.sleep_reconciled.type IS 'STAGES, or CLASSIC for a sleep without them';
COMMENT ON COLUMN google_health.sleep_reconciled.stages IS 'The stages, in order';
COMMENT ON COLUMN google_health.sleep_reconciled.short_awakenings IS 'Brief awakenings; they overlap the stages';
COMMENT ON COLUMN google_health.sleep_reconciled.out_of_bed_segments IS 'Stretches out of bed';
COMMENT ON COLUMN google_health.sleep_reconciled.metadata_main_sleep IS 'True for the day''s main sleep';
COMMENT ON COLUMN google_health.sleep_reconciled.metadata_nap IS 'True for a nap';
COMMENT ON COLUMN google_health.sleep_reconciled.metadata_processed IS 'True once Google has finished staging it';
COMMENT ON COLUMN google_health.sleep_reconciled.metadata_stages_status IS 'SUCCEEDED, or why there are no stages';
COMMENT ON COLUMN google_health.sleep_reconciled.metadata_manually_edited IS 'True if the wearer changed it';
COMMENT ON COLUMN google_health.sleep_reconciled.metadata_external_id IS 'Its id in the app that recorded it';
COMMENT ON COLUMN google_health.sleep_reconciled.summary_minutes_in_sleep_period IS 'From going to bed to getting up';
COMMENT ON COLUMN google_health.sleep_reconciled.summary_minutes_asleep IS 'Time asleep';
COMMENT ON COLUMN google_health.sleep_reconciled.summary_minutes_awake IS 'Time awake';
COMMENT ON COLUMN google_health.sleep_reconciled.summary_minutes_to_fall_asleep IS 'Time before falling asleep';
COMMENT ON COLUMN google_health.sleep_reconciled.summary_minutes_after_wake_up IS 'Time in bed after waking';
COMMENT ON COLUMN google_health.sleep_reconciled.summary_stages_summary IS 'Minutes and count for each stage';
COMMENT ON COLUMN google_health.sleep_reconciled.create_time IS 'When Google first stored it';
COMMENT ON COLUMN google_health.sleep_reconciled.update_time IS 'When Google last changed it';
COMMENT ON COLUMN google_health.sleep_reconciled.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.sleep_reconciled.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.respiratory_rate_sleep_summary_raw (
    connection_id integer NOT NULL,
    source_id integer,
    sample_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    utc_offset_seconds integer,
    full_sleep_stats_breaths_per_minute double precision,
    full_sleep_stats_standard_deviation double precision,
    full_sleep_stats_signal_to_noise double precision,
    light_sleep_stats_breaths_per_minute double precision,
    light_sleep_stats_standard_deviation double precision,
    light_sleep_stats_signal_to_noise double precision,
    deep_sleep_stats_breaths_per_minute double precision,
    deep_sleep_stats_standard_deviation double precision,
    deep_sleep_stats_signal_to_noise double precision,
    rem_sleep_stats_breaths_per_minute double precision,
    rem_sleep_stats_standard_deviation double precision,
    rem_sleep_stats_signal_to_noise double precision,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX respiratory_rate_sleep_summary_raw_time ON google_health.respiratory_rate_sleep_summary_raw (connection_id, sample_time, identity_key);
CREATE UNIQUE INDEX respiratory_rate_sleep_summary_raw_name ON google_health.respiratory_rate_sleep_summary_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.respiratory_rate_sleep_summary_raw IS 'Breathing rate for a sleep, by stage. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.sample_time IS 'When it was measured';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.utc_offset_seconds IS 'The wearer''s UTC offset at that time';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.full_sleep_stats_breaths_per_minute IS 'Average breathing rate in the whole sleep';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.full_sleep_stats_standard_deviation IS 'Its standard deviation in the whole sleep';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.full_sleep_stats_signal_to_noise IS 'The signal to noise ratio in the whole sleep';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.light_sleep_stats_breaths_per_minute IS 'Average breathing rate in light sleep';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.light_sleep_stats_standard_deviation IS 'Its standard deviation in light sleep';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.light_sleep_stats_signal_to_noise IS 'The signal to noise ratio in light sleep';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.deep_sleep_stats_breaths_per_minute IS 'Average breathing rate in deep sleep';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.deep_sleep_stats_standard_deviation IS 'Its standard deviation in deep sleep';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.deep_sleep_stats_signal_to_noise IS 'The signal to noise ratio in deep sleep';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.rem_sleep_stats_breaths_per_minute IS 'Average breathing rate in REM sleep';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.rem_sleep_stats_standard_deviation IS 'Its standard deviation in REM sleep';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.rem_sleep_stats_signal_to_noise IS 'The signal to noise ratio in REM sleep';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.respiratory_rate_sleep_summary_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.daily_respiratory_rate_raw (
    connection_id integer NOT NULL,
    source_id integer,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    breaths_per_minute double precision,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX daily_respiratory_rate_raw_time ON google_health.daily_respiratory_rate_raw (connection_id, date, identity_key);
CREATE UNIQUE INDEX daily_respiratory_rate_raw_name ON google_health.daily_respiratory_rate_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.daily_respiratory_rate_raw IS 'Breathing rate in the main sleep. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.daily_respiratory_rate_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.daily_respiratory_rate_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.daily_respiratory_rate_raw.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.daily_respiratory_rate_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.daily_respiratory_rate_raw.breaths_per_minute IS 'Average breathing rate';
COMMENT ON COLUMN google_health.daily_respiratory_rate_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.daily_respiratory_rate_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.daily_sleep_temperature_derivations_raw (
    connection_id integer NOT NULL,
    source_id integer,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    nightly_temperature_celsius double precision,
    baseline_temperature_celsius double precision,
    relative_nightly_stddev30d_celsius double precision,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX daily_sleep_temperature_derivations_raw_time ON google_health.daily_sleep_temperature_derivations_raw (connection_id, date, identity_key);
CREATE UNIQUE INDEX daily_sleep_temperature_derivations_raw_name ON google_health.daily_sleep_temperature_derivations_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.daily_sleep_temperature_derivations_raw IS 'Skin temperature during the night. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.daily_sleep_temperature_derivations_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.daily_sleep_temperature_derivations_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.daily_sleep_temperature_derivations_raw.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.daily_sleep_temperature_derivations_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.daily_sleep_temperature_derivations_raw.nightly_temperature_celsius IS 'The night''s average';
COMMENT ON COLUMN google_health.daily_sleep_temperature_derivations_raw.baseline_temperature_celsius IS 'The wearer''s baseline; NULL until there is one';
COMMENT ON COLUMN google_health.daily_sleep_temperature_derivations_raw.relative_nightly_stddev30d_celsius IS 'Standard deviation from the baseline over 30 days';
COMMENT ON COLUMN google_health.daily_sleep_temperature_derivations_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.daily_sleep_temperature_derivations_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.weight_raw (
    connection_id integer NOT NULL,
    source_id integer,
    sample_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    utc_offset_seconds integer,
    weight_grams double precision,
    notes text,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX weight_raw_time ON google_health.weight_raw (connection_id, sample_time, identity_key);
CREATE UNIQUE INDEX weight_raw_name ON google_health.weight_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.weight_raw IS 'Weight. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.weight_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.weight_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.weight_raw.sample_time IS 'When it was measured';
COMMENT ON COLUMN google_health.weight_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.weight_raw.utc_offset_seconds IS 'The wearer''s UTC offset at that time';
COMMENT ON COLUMN google_health.weight_raw.weight_grams IS 'Weight';
COMMENT ON COLUMN google_health.weight_raw.notes IS 'The wearer''s notes';
COMMENT ON COLUMN google_health.weight_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.weight_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.weight_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    weight_grams_avg double precision,
    extra jsonb
);
CREATE UNIQUE INDEX weight_daily_time ON google_health.weight_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.weight_daily IS 'Weight. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.weight_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.weight_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.weight_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.weight_daily.weight_grams_avg IS 'Average weight';
COMMENT ON COLUMN google_health.weight_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.body_fat_raw (
    connection_id integer NOT NULL,
    source_id integer,
    sample_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    utc_offset_seconds integer,
    percentage double precision,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX body_fat_raw_time ON google_health.body_fat_raw (connection_id, sample_time, identity_key);
CREATE UNIQUE INDEX body_fat_raw_name ON google_health.body_fat_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.body_fat_raw IS 'Body fat. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.body_fat_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.body_fat_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.body_fat_raw.sample_time IS 'When it was measured';
COMMENT ON COLUMN google_health.body_fat_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.body_fat_raw.utc_offset_seconds IS 'The wearer''s UTC offset at that time';
COMMENT ON COLUMN google_health.body_fat_raw.percentage IS 'Body fat';
COMMENT ON COLUMN google_health.body_fat_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.body_fat_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.body_fat_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    body_fat_percentage_avg double precision,
    extra jsonb
);
CREATE UNIQUE INDEX body_fat_daily_time ON google_health.body_fat_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.body_fat_daily IS 'Body fat. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.body_fat_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.body_fat_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.body_fat_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.body_fat_daily.body_fat_percentage_avg IS 'Average body fat';
COMMENT ON COLUMN google_health.body_fat_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.height_raw (
    connection_id integer NOT NULL,
    source_id integer,
    sample_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    utc_offset_seconds integer,
    height_millimeters bigint,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX height_raw_time ON google_health.height_raw (connection_id, sample_time, identity_key);
CREATE UNIQUE INDEX height_raw_name ON google_health.height_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.height_raw IS 'Height. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.height_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.height_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.height_raw.sample_time IS 'When it was measured';
COMMENT ON COLUMN google_health.height_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.height_raw.utc_offset_seconds IS 'The wearer''s UTC offset at that time';
COMMENT ON COLUMN google_health.height_raw.height_millimeters IS 'Height';
COMMENT ON COLUMN google_health.height_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.height_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.blood_glucose_raw (
    connection_id integer NOT NULL,
    source_id integer,
    sample_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    utc_offset_seconds integer,
    blood_glucose_milligrams_per_deciliter double precision,
    measurement_source text,
    measurement_timing text,
    meal_type text,
    specimen text,
    notes text,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX blood_glucose_raw_time ON google_health.blood_glucose_raw (connection_id, sample_time, identity_key);
CREATE UNIQUE INDEX blood_glucose_raw_name ON google_health.blood_glucose_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.blood_glucose_raw IS 'Blood glucose. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.blood_glucose_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.blood_glucose_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.blood_glucose_raw.sample_time IS 'When it was measured';
COMMENT ON COLUMN google_health.blood_glucose_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.blood_glucose_raw.utc_offset_seconds IS 'The wearer''s UTC offset at that time';
COMMENT ON COLUMN google_health.blood_glucose_raw.blood_glucose_milligrams_per_deciliter IS 'Blood glucose';
COMMENT ON COLUMN google_health.blood_glucose_raw.measurement_source IS 'A meter, a continuous monitor or a laboratory';
COMMENT ON COLUMN google_health.blood_glucose_raw.measurement_timing IS 'Such as FASTING or AFTER_MEAL';
COMMENT ON COLUMN google_health.blood_glucose_raw.meal_type IS 'The nearest meal';
COMMENT ON COLUMN google_health.blood_glucose_raw.specimen IS 'The fluid that was measured';
COMMENT ON COLUMN google_health.blood_glucose_raw.notes IS 'The wearer''s notes';
COMMENT ON COLUMN google_health.blood_glucose_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.blood_glucose_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.blood_glucose_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    blood_glucose_milligrams_per_deciliter_avg double precision,
    extra jsonb
);
CREATE UNIQUE INDEX blood_glucose_daily_time ON google_health.blood_glucose_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.blood_glucose_daily IS 'Blood glucose. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.blood_glucose_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.blood_glucose_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.blood_glucose_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.blood_glucose_daily.blood_glucose_milligrams_per_deciliter_avg IS 'Average blood glucose';
COMMENT ON COLUMN google_health.blood_glucose_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.core_body_temperature_raw (
    connection_id integer NOT NULL,
    source_id integer,
    sample_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    utc_offset_seconds integer,
    temperature_celsius double precision,
    measurement_location text,
    id text,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX core_body_temperature_raw_time ON google_health.core_body_temperature_raw (connection_id, sample_time, identity_key);
CREATE UNIQUE INDEX core_body_temperature_raw_name ON google_health.core_body_temperature_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.core_body_temperature_raw IS 'Body temperature. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.core_body_temperature_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.core_body_temperature_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.core_body_temperature_raw.sample_time IS 'When it was measured';
COMMENT ON COLUMN google_health.core_body_temperature_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.core_body_temperature_raw.utc_offset_seconds IS 'The wearer''s UTC offset at that time';
COMMENT ON COLUMN google_health.core_body_temperature_raw.temperature_celsius IS 'Body temperature';
COMMENT ON COLUMN google_health.core_body_temperature_raw.measurement_location IS 'Where on the body it was taken';
COMMENT ON COLUMN google_health.core_body_temperature_raw.id IS 'The reading''s own id, which survives an edit';
COMMENT ON COLUMN google_health.core_body_temperature_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.core_body_temperature_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.core_body_temperature_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    temperature_celsius_min double precision,
    temperature_celsius_avg double precision,
    temperature_celsius_max double precision,
    extra jsonb
);
CREATE UNIQUE INDEX core_body_temperature_daily_time ON google_health.core_body_temperature_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.core_body_temperature_daily IS 'Body temperature. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.core_body_temperature_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.core_body_temperature_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.core_body_temperature_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.core_body_temperature_daily.temperature_celsius_min IS 'Lowest temperature';
COMMENT ON COLUMN google_health.core_body_temperature_daily.temperature_celsius_avg IS 'Average temperature';
COMMENT ON COLUMN google_health.core_body_temperature_daily.temperature_celsius_max IS 'Highest temperature';
COMMENT ON COLUMN google_health.core_body_temperature_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.oxygen_saturation_raw (
    connection_id integer NOT NULL,
    source_id integer,
    sample_time timestamptz NOT NULL,
    identity_key bigint NOT NULL,
    utc_offset_seconds integer,
    percentage double precision,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX oxygen_saturation_raw_time ON google_health.oxygen_saturation_raw (connection_id, sample_time, identity_key);
CREATE UNIQUE INDEX oxygen_saturation_raw_name ON google_health.oxygen_saturation_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.oxygen_saturation_raw IS 'Blood oxygen (SpO2), by the minute during sleep. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.oxygen_saturation_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.oxygen_saturation_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.oxygen_saturation_raw.sample_time IS 'When it was measured';
COMMENT ON COLUMN google_health.oxygen_saturation_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.oxygen_saturation_raw.utc_offset_seconds IS 'The wearer''s UTC offset at that time';
COMMENT ON COLUMN google_health.oxygen_saturation_raw.percentage IS 'SpO2';
COMMENT ON COLUMN google_health.oxygen_saturation_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.oxygen_saturation_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.daily_oxygen_saturation_raw (
    connection_id integer NOT NULL,
    source_id integer,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    average_percentage double precision,
    lower_bound_percentage double precision,
    upper_bound_percentage double precision,
    standard_deviation_percentage double precision,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX daily_oxygen_saturation_raw_time ON google_health.daily_oxygen_saturation_raw (connection_id, date, identity_key);
CREATE UNIQUE INDEX daily_oxygen_saturation_raw_name ON google_health.daily_oxygen_saturation_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.daily_oxygen_saturation_raw IS 'The night''s blood oxygen (SpO2). Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.daily_oxygen_saturation_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.daily_oxygen_saturation_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.daily_oxygen_saturation_raw.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.daily_oxygen_saturation_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.daily_oxygen_saturation_raw.average_percentage IS 'Average SpO2';
COMMENT ON COLUMN google_health.daily_oxygen_saturation_raw.lower_bound_percentage IS 'The lower end of the confidence interval';
COMMENT ON COLUMN google_health.daily_oxygen_saturation_raw.upper_bound_percentage IS 'The upper end of the confidence interval';
COMMENT ON COLUMN google_health.daily_oxygen_saturation_raw.standard_deviation_percentage IS 'Standard deviation of recent nights';
COMMENT ON COLUMN google_health.daily_oxygen_saturation_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.daily_oxygen_saturation_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.nutrition_log_raw (
    connection_id integer NOT NULL,
    source_id integer,
    civil_start_time timestamp NOT NULL,
    identity_key bigint NOT NULL,
    start_time timestamptz,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    food_display_name text,
    food text,
    meal_type text,
    serving_amount double precision,
    serving_food_measurement_unit text,
    serving_food_measurement_unit_display_name text,
    energy_kcal double precision,
    energy_user_provided_unit text,
    energy_from_fat_kcal double precision,
    energy_from_fat_user_provided_unit text,
    total_carbohydrate_grams double precision,
    total_carbohydrate_user_provided_unit text,
    total_fat_grams double precision,
    total_fat_user_provided_unit text,
    nutrients jsonb,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX nutrition_log_raw_time ON google_health.nutrition_log_raw (connection_id, civil_start_time, identity_key);
CREATE UNIQUE INDEX nutrition_log_raw_name ON google_health.nutrition_log_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.nutrition_log_raw IS 'Logged food. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.nutrition_log_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.nutrition_log_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.nutrition_log_raw.civil_start_time IS 'When it began, on the wearer''s clock';
COMMENT ON COLUMN google_health.nutrition_log_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.nutrition_log_raw.start_time IS 'When it began';
COMMENT ON COLUMN google_health.nutrition_log_raw.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.nutrition_log_raw.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.nutrition_log_raw.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.nutrition_log_raw.food_display_name IS 'The food''s name';
COMMENT ON COLUMN google_health.nutrition_log_raw.food IS 'Its entry in Google''s food catalogue';
COMMENT ON COLUMN google_health.nutrition_log_raw.meal_type IS 'The meal, such as BREAKFAST';
COMMENT ON COLUMN google_health.nutrition_log_raw.serving_amount IS 'The number of servings';
COMMENT ON COLUMN google_health.nutrition_log_raw.serving_food_measurement_unit IS 'The serving''s unit in Google''s catalogue';
COMMENT ON COLUMN google_health.nutrition_log_raw.serving_food_measurement_unit_display_name IS 'The unit''s name';
COMMENT ON COLUMN google_health.nutrition_log_raw.energy_kcal IS 'Energy';
COMMENT ON COLUMN google_health.nutrition_log_raw.energy_user_provided_unit IS 'The unit in which it was entered';
COMMENT ON COLUMN google_health.nutrition_log_raw.energy_from_fat_kcal IS 'Energy from fat';
COMMENT ON COLUMN google_health.nutrition_log_raw.energy_from_fat_user_provided_unit IS 'The unit in which it was entered';
COMMENT ON COLUMN google_health.nutrition_log_raw.total_carbohydrate_grams IS 'Carbohydrate';
COMMENT ON COLUMN google_health.nutrition_log_raw.total_carbohydrate_user_provided_unit IS 'The unit in which it was entered';
COMMENT ON COLUMN google_health.nutrition_log_raw.total_fat_grams IS 'Fat';
COMMENT ON COLUMN google_health.nutrition_log_raw.total_fat_user_provided_unit IS 'The unit in which it was entered';
COMMENT ON COLUMN google_health.nutrition_log_raw.nutrients IS 'Other nutrients, in grams';
COMMENT ON COLUMN google_health.nutrition_log_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.nutrition_log_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.nutrition_log_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    energy_kcal_sum double precision,
    energy_user_provided_unit_last text,
    energy_from_fat_kcal_sum double precision,
    energy_from_fat_user_provided_unit_last text,
    total_carbohydrate_grams_sum double precision,
    total_carbohydrate_user_provided_unit_last text,
    total_fat_grams_sum double precision,
    total_fat_user_provided_unit_last text,
    nutrients jsonb,
    extra jsonb
);
CREATE UNIQUE INDEX nutrition_log_daily_time ON google_health.nutrition_log_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.nutrition_log_daily IS 'Logged food. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.nutrition_log_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.nutrition_log_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.nutrition_log_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.nutrition_log_daily.energy_kcal_sum IS 'Energy';
COMMENT ON COLUMN google_health.nutrition_log_daily.energy_user_provided_unit_last IS 'The last unit entered';
COMMENT ON COLUMN google_health.nutrition_log_daily.energy_from_fat_kcal_sum IS 'Energy from fat';
COMMENT ON COLUMN google_health.nutrition_log_daily.energy_from_fat_user_provided_unit_last IS 'The last unit entered';
COMMENT ON COLUMN google_health.nutrition_log_daily.total_carbohydrate_grams_sum IS 'Carbohydrate';
COMMENT ON COLUMN google_health.nutrition_log_daily.total_carbohydrate_user_provided_unit_last IS 'The last unit entered';
COMMENT ON COLUMN google_health.nutrition_log_daily.total_fat_grams_sum IS 'Fat';
COMMENT ON COLUMN google_health.nutrition_log_daily.total_fat_user_provided_unit_last IS 'The last unit entered';
COMMENT ON COLUMN google_health.nutrition_log_daily.nutrients IS 'Other nutrients, in grams';
COMMENT ON COLUMN google_health.nutrition_log_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.hydration_log_raw (
    connection_id integer NOT NULL,
    source_id integer,
    civil_start_time timestamp NOT NULL,
    identity_key bigint NOT NULL,
    start_time timestamptz,
    end_time timestamptz,
    start_utc_offset_seconds integer,
    end_utc_offset_seconds integer,
    amount_consumed_milliliters double precision,
    amount_consumed_user_provided_unit text,
    name text,
    extra jsonb
);
CREATE UNIQUE INDEX hydration_log_raw_time ON google_health.hydration_log_raw (connection_id, civil_start_time, identity_key);
CREATE UNIQUE INDEX hydration_log_raw_name ON google_health.hydration_log_raw (connection_id, identity_key) WHERE name IS NOT NULL;
COMMENT ON TABLE google_health.hydration_log_raw IS 'Logged drinks. Every source''s records, overlaps included.';
COMMENT ON COLUMN google_health.hydration_log_raw.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.hydration_log_raw.source_id IS 'The row of google_health.sources that recorded it';
COMMENT ON COLUMN google_health.hydration_log_raw.civil_start_time IS 'When it began, on the wearer''s clock';
COMMENT ON COLUMN google_health.hydration_log_raw.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.hydration_log_raw.start_time IS 'When it began';
COMMENT ON COLUMN google_health.hydration_log_raw.end_time IS 'When it ended';
COMMENT ON COLUMN google_health.hydration_log_raw.start_utc_offset_seconds IS 'The wearer''s UTC offset at the start';
COMMENT ON COLUMN google_health.hydration_log_raw.end_utc_offset_seconds IS 'The wearer''s UTC offset at the end';
COMMENT ON COLUMN google_health.hydration_log_raw.amount_consumed_milliliters IS 'The amount drunk';
COMMENT ON COLUMN google_health.hydration_log_raw.amount_consumed_user_provided_unit IS 'The unit in which it was entered';
COMMENT ON COLUMN google_health.hydration_log_raw.name IS 'Google''s name for the record, if it has one';
COMMENT ON COLUMN google_health.hydration_log_raw.extra IS 'Fields that ghsync does not know, as they came; else NULL';

CREATE TABLE google_health.hydration_log_daily (
    connection_id integer NOT NULL,
    date date NOT NULL,
    identity_key bigint NOT NULL,
    amount_consumed_milliliters_sum double precision,
    amount_consumed_user_provided_unit_last text,
    extra jsonb
);
CREATE UNIQUE INDEX hydration_log_daily_time ON google_health.hydration_log_daily (connection_id, date, identity_key);
COMMENT ON TABLE google_health.hydration_log_daily IS 'Logged drinks. Google''s rollup for each local date.';
COMMENT ON COLUMN google_health.hydration_log_daily.connection_id IS 'The account, in google_health.connections';
COMMENT ON COLUMN google_health.hydration_log_daily.date IS 'The wearer''s local date';
COMMENT ON COLUMN google_health.hydration_log_daily.identity_key IS 'A hash of what identifies the record';
COMMENT ON COLUMN google_health.hydration_log_daily.amount_consumed_milliliters_sum IS 'The amount drunk';
COMMENT ON COLUMN google_health.hydration_log_daily.amount_consumed_user_provided_unit_last IS 'The last unit entered';
COMMENT ON COLUMN google_health.hydration_log_daily.extra IS 'Fields that ghsync does not know, as they came; else NULL';
