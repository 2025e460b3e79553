CREATE TABLE google_health.routes (
    connection_id    integer NOT NULL REFERENCES google_health.connections,
    exercise_key     bigint NOT NULL,
    exercise_name    text NOT NULL,
    civil_start_time timestamp NOT NULL,
    revision         integer NOT NULL DEFAULT 1,
    state            text NOT NULL DEFAULT 'PENDING' CHECK (state IN ('PENDING', 'WAITING', 'PARKED', 'DONE')),
    attempts         integer NOT NULL DEFAULT 0,
    reason           text,
    retry_at         timestamptz,
    failing_since    timestamptz,
    file_name        text,
    published        boolean NOT NULL DEFAULT false,
    point_count      integer,
    tcx              bytea,
    PRIMARY KEY (connection_id, exercise_key)
);
-- Serves the export queue and status.
CREATE INDEX routes_unfinished ON google_health.routes (connection_id) WHERE state <> 'DONE';
COMMENT ON TABLE google_health.routes IS 'One row for each workout with GPS. It outlives the workout.';
COMMENT ON COLUMN google_health.routes.exercise_key IS 'The identity_key of the workout, raw or reconciled.';

CREATE TABLE google_health.route_points (
    connection_id    integer NOT NULL,
    point_number     integer NOT NULL,
    exercise_key     bigint NOT NULL,
    time             timestamptz,
    latitude         double precision,
    longitude        double precision,
    altitude_meters  double precision,
    distance_meters  double precision,
    beats_per_minute integer,
    PRIMARY KEY (connection_id, exercise_key, point_number)
);
COMMENT ON TABLE google_health.route_points IS 'The parsed track of each route, in order.';

-- A trigger, so that the route is queued with its workout whichever lane writes that.
CREATE FUNCTION google_health.queue_route() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO google_health.routes AS r (connection_id, exercise_key, exercise_name, civil_start_time)
    VALUES (NEW.connection_id, NEW.identity_key, NEW.name, NEW.civil_start_time)
        ON CONFLICT (connection_id, exercise_key) DO UPDATE
       SET civil_start_time = excluded.civil_start_time, revision = r.revision + 1, state = 'PENDING',
           attempts = 0, reason = NULL, retry_at = NULL, failing_since = NULL;
    RETURN NULL;
END
$$;
CREATE TRIGGER queue_route AFTER INSERT OR UPDATE ON google_health.exercise_raw
    FOR EACH ROW WHEN (NEW.exercise_metadata_has_gps AND NEW.name IS NOT NULL)
    EXECUTE FUNCTION google_health.queue_route();
