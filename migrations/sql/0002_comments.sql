COMMENT ON SCHEMA health IS 'Views for people: by account name and local date, with nothing counted twice.';

COMMENT ON VIEW health.daily_summary IS
    'One row for each date from the account''s first record to its last. Totals are Google''s rollups, else sums of its reconciled records. NULL means no data.';
COMMENT ON COLUMN health.daily_summary.account IS 'The account''s name';
COMMENT ON COLUMN health.daily_summary.date IS 'The wearer''s local date';
COMMENT ON COLUMN health.daily_summary.steps IS 'Steps taken';
COMMENT ON COLUMN health.daily_summary.distance_meters IS 'Distance covered';
COMMENT ON COLUMN health.daily_summary.floors IS 'Floors climbed';
COMMENT ON COLUMN health.daily_summary.total_energy_kcal IS 'All energy burned, at rest too';
COMMENT ON COLUMN health.daily_summary.active_energy_kcal IS 'Energy burned by activity';
COMMENT ON COLUMN health.daily_summary.active_minutes IS 'Light, moderate and vigorous activity together';
COMMENT ON COLUMN health.daily_summary.moderate_to_vigorous_minutes IS 'The moderate and vigorous part of active_minutes';
COMMENT ON COLUMN health.daily_summary.active_zone_minutes IS 'Active Zone Minutes, in which cardio and peak minutes count double';
COMMENT ON COLUMN health.daily_summary.resting_heart_rate_bpm IS 'Resting heart rate';
COMMENT ON COLUMN health.daily_summary.hrv_milliseconds IS 'The night''s average heart rate variability';
COMMENT ON COLUMN health.daily_summary.spo2_percent IS 'The night''s average blood oxygen';
COMMENT ON COLUMN health.daily_summary.breaths_per_minute IS 'Breathing rate in the main sleep';
COMMENT ON COLUMN health.daily_summary.skin_temperature_celsius IS 'The night''s average skin temperature';
COMMENT ON COLUMN health.daily_summary.skin_temperature_change_celsius IS 'The same, less the wearer''s baseline; NULL until there is one';
COMMENT ON COLUMN health.daily_summary.sleep_minutes IS 'Time asleep in the sleeps that ended on this date, without naps';
COMMENT ON COLUMN health.daily_summary.light_sleep_minutes IS 'The light part of sleep_minutes';
COMMENT ON COLUMN health.daily_summary.deep_sleep_minutes IS 'The deep part of sleep_minutes';
COMMENT ON COLUMN health.daily_summary.rem_sleep_minutes IS 'The REM part of sleep_minutes';
COMMENT ON COLUMN health.daily_summary.nap_minutes IS 'Time asleep in naps';
COMMENT ON COLUMN health.daily_summary.weight_kg IS 'The average of the day''s weighings';

COMMENT ON VIEW health.heart_rate IS
    'One row for each instant with a reading. Where sources share an instant, one of them is shown, always the same.';
COMMENT ON COLUMN health.heart_rate.account IS 'The account''s name';
COMMENT ON COLUMN health.heart_rate.date IS 'The wearer''s local date';
COMMENT ON COLUMN health.heart_rate.time IS 'When it was measured';
COMMENT ON COLUMN health.heart_rate.local_time IS 'When it was measured, on the wearer''s clock';
COMMENT ON COLUMN health.heart_rate.beats_per_minute IS 'Heart rate';
COMMENT ON COLUMN health.heart_rate.source IS 'The device or app that recorded it';

COMMENT ON VIEW health.steps IS
    'Steps, mostly by the minute, as Google merged them from all sources. Safe to sum.';
COMMENT ON COLUMN health.steps.account IS 'The account''s name';
COMMENT ON COLUMN health.steps.date IS 'The wearer''s local date at the start';
COMMENT ON COLUMN health.steps.start_time IS 'When it began';
COMMENT ON COLUMN health.steps.end_time IS 'When it ended';
COMMENT ON COLUMN health.steps.local_start_time IS 'When it began, on the wearer''s clock';
COMMENT ON COLUMN health.steps.steps IS 'Steps taken';

COMMENT ON VIEW health.sleep IS
    'One row for each night or nap. Of sessions that overlap, the reconciled one is shown, else the longest.';
COMMENT ON COLUMN health.sleep.account IS 'The account''s name';
COMMENT ON COLUMN health.sleep.date IS 'The wearer''s local date of waking';
COMMENT ON COLUMN health.sleep.sleep_id IS 'Joins to health.sleep_stages, together with account';
COMMENT ON COLUMN health.sleep.is_nap IS 'True if Google calls it a nap, or if it has no flag and lasts under 3 hours';
COMMENT ON COLUMN health.sleep.start_time IS 'When it began';
COMMENT ON COLUMN health.sleep.end_time IS 'When it ended';
COMMENT ON COLUMN health.sleep.local_start_time IS 'When it began, on the wearer''s clock';
COMMENT ON COLUMN health.sleep.local_end_time IS 'When it ended, on the wearer''s clock';
COMMENT ON COLUMN health.sleep.in_bed_minutes IS 'Elapsed time from start to end, whatever the clocks did';
COMMENT ON COLUMN health.sleep.asleep_minutes IS 'Time asleep';
COMMENT ON COLUMN health.sleep.awake_minutes IS 'Time awake';
COMMENT ON COLUMN health.sleep.light_minutes IS 'Light sleep; NULL without stages';
COMMENT ON COLUMN health.sleep.deep_minutes IS 'Deep sleep; NULL without stages';
COMMENT ON COLUMN health.sleep.rem_minutes IS 'REM sleep; NULL without stages';
COMMENT ON COLUMN health.sleep.source IS 'The device or app that recorded it';

COMMENT ON VIEW health.sleep_stages IS
    'The stages of each row of health.sleep. Short awakenings, which overlap the stages, are left out.';
COMMENT ON COLUMN health.sleep_stages.account IS 'The account''s name';
COMMENT ON COLUMN health.sleep_stages.date IS 'The wearer''s local date of waking';
COMMENT ON COLUMN health.sleep_stages.sleep_id IS 'The row of health.sleep';
COMMENT ON COLUMN health.sleep_stages.is_nap IS 'True if Google calls it a nap, or if it has no flag and lasts under 3 hours';
COMMENT ON COLUMN health.sleep_stages.stage IS 'AWAKE, LIGHT, DEEP or REM; ASLEEP or RESTLESS in a sleep without stages';
COMMENT ON COLUMN health.sleep_stages.start_time IS 'When it began';
COMMENT ON COLUMN health.sleep_stages.end_time IS 'When it ended';
COMMENT ON COLUMN health.sleep_stages.local_start_time IS 'When it began, on the wearer''s clock';
COMMENT ON COLUMN health.sleep_stages.minutes IS 'Its length';

COMMENT ON VIEW health.workouts IS
    'One row for each workout. Of recordings that mostly overlap, the reconciled one is shown, else one with GPS, else the longest.';
COMMENT ON COLUMN health.workouts.account IS 'The account''s name';
COMMENT ON COLUMN health.workouts.date IS 'The wearer''s local date at the start of the workout';
COMMENT ON COLUMN health.workouts.workout_id IS 'Joins to health.route_points, together with account';
COMMENT ON COLUMN health.workouts.type IS 'The kind of exercise, such as RUNNING';
COMMENT ON COLUMN health.workouts.name IS 'Its name in the app';
COMMENT ON COLUMN health.workouts.start_time IS 'When it began';
COMMENT ON COLUMN health.workouts.end_time IS 'When it ended';
COMMENT ON COLUMN health.workouts.local_start_time IS 'When it began, on the wearer''s clock';
COMMENT ON COLUMN health.workouts.active_minutes IS 'Its length without pauses';
COMMENT ON COLUMN health.workouts.distance_meters IS 'Distance covered';
COMMENT ON COLUMN health.workouts.elevation_gain_meters IS 'Height climbed';
COMMENT ON COLUMN health.workouts.steps IS 'Steps taken';
COMMENT ON COLUMN health.workouts.energy_kcal IS 'Energy burned';
COMMENT ON COLUMN health.workouts.average_heart_rate_bpm IS 'Average heart rate';
COMMENT ON COLUMN health.workouts.active_zone_minutes IS 'Active Zone Minutes earned';
COMMENT ON COLUMN health.workouts.has_route IS 'True if health.route_points has its track';
COMMENT ON COLUMN health.workouts.notes IS 'The wearer''s notes';
COMMENT ON COLUMN health.workouts.source IS 'The device or app that recorded it';

COMMENT ON VIEW health.route_points IS
    'The track of each row of health.workouts that has one.';
COMMENT ON COLUMN health.route_points.account IS 'The account''s name';
COMMENT ON COLUMN health.route_points.date IS 'The wearer''s local date at the start of the workout';
COMMENT ON COLUMN health.route_points.workout_id IS 'The row of health.workouts';
COMMENT ON COLUMN health.route_points.point_number IS 'Its place in the track, from 1';
COMMENT ON COLUMN health.route_points.time IS 'When it was measured';
COMMENT ON COLUMN health.route_points.latitude_degrees IS 'North of the equator; NULL without a GPS fix';
COMMENT ON COLUMN health.route_points.longitude_degrees IS 'East of Greenwich; NULL without a GPS fix';
COMMENT ON COLUMN health.route_points.altitude_meters IS 'Altitude';
COMMENT ON COLUMN health.route_points.distance_meters IS 'Distance from the start';
COMMENT ON COLUMN health.route_points.beats_per_minute IS 'Heart rate';

COMMENT ON VIEW health.body IS
    'Weight, body fat and height: one row for each instant at which any was measured.';
COMMENT ON COLUMN health.body.account IS 'The account''s name';
COMMENT ON COLUMN health.body.date IS 'The wearer''s local date';
COMMENT ON COLUMN health.body.time IS 'When it was measured';
COMMENT ON COLUMN health.body.local_time IS 'When it was measured, on the wearer''s clock';
COMMENT ON COLUMN health.body.weight_kg IS 'Weight';
COMMENT ON COLUMN health.body.body_fat_percent IS 'Body fat';
COMMENT ON COLUMN health.body.height_cm IS 'Height';
COMMENT ON COLUMN health.body.source IS 'The device or app that recorded it';

COMMENT ON VIEW health.nutrition IS
    'Google''s totals of logged food and drink: one row for each date with either.';
COMMENT ON COLUMN health.nutrition.account IS 'The account''s name';
COMMENT ON COLUMN health.nutrition.date IS 'The wearer''s local date';
COMMENT ON COLUMN health.nutrition.energy_kcal IS 'Energy eaten';
COMMENT ON COLUMN health.nutrition.carbohydrate_grams IS 'Carbohydrate';
COMMENT ON COLUMN health.nutrition.fat_grams IS 'Fat';
COMMENT ON COLUMN health.nutrition.protein_grams IS 'Protein';
COMMENT ON COLUMN health.nutrition.fiber_grams IS 'Dietary fiber';
COMMENT ON COLUMN health.nutrition.sugar_grams IS 'Sugar';
COMMENT ON COLUMN health.nutrition.sodium_grams IS 'Sodium';
COMMENT ON COLUMN health.nutrition.water_milliliters IS 'The amount drunk';
