"""Movement, energy and workouts."""

from functools import partial

from ghsync_core.catalogue.fields import (
    SEGMENT,
    Shape,
    double,
    duration,
    flag,
    instant,
    int64,
    listed,
    text,
)
from ghsync_core.catalogue.model import DataType
from ghsync_core.catalogue.timing import DAILY, INTERVAL, SAMPLE, SESSION

_activity = partial(DataType, group="activity", scope="activity_and_fitness")
_interval = partial(_activity, timing=INTERVAL, reconciled=True, typical_per_day=600)

_METRICS: Shape = {
    "caloriesKcal": double("Energy burned"),
    "distanceMillimeters": double("Distance covered"),
    "steps": int64("Steps taken"),
    "averageSpeedMillimetersPerSecond": double("Average speed"),
    "averagePaceSecondsPerMeter": double("Average pace"),
    "averageHeartRateBeatsPerMinute": int64("Average heart rate"),
    "elevationGainMillimeters": double("Height climbed"),
    "activeZoneMinutes": int64("Active Zone Minutes earned"),
    "runVo2Max": double("VO2 max estimated from the run, in ml/kg/min"),
    "totalSwimLengths": double("Pool lengths swum"),
    "heartRateZoneDurations": {
        f"{zone}Time": duration(f"Time in the {zone} heart rate zone")
        for zone in ("light", "moderate", "vigorous", "peak")
    },
    "mobilityMetrics": {
        "avgCadenceStepsPerMinute": double("Average cadence"),
        "avgStrideLengthMillimeters": int64("Average stride length"),
        "avgVerticalOscillationMillimeters": int64(
            "Average bounce", column="metrics_summary_avg_vertical_oscillation_millimeters"
        ),
        "avgVerticalRatio": double("Average bounce, as a percentage of the stride length"),
        "avgGroundContactTimeDuration": duration(
            "Average ground contact time", column="metrics_summary_avg_ground_contact_time_duration"
        ),
    },
}
_SPLIT: Shape = {
    **SEGMENT,
    "activeDuration": duration(),
    "metricsSummary": _METRICS,
    "splitType": text(),
}

TYPES = (
    _interval(
        "steps",
        "Steps, mostly by the minute.",
        fields={"count": int64("Steps taken", true_zero=True)},
        rollup={"countSum": int64("Steps taken", true_zero=True)},
    ),
    _interval(
        "distance",
        "Distance, mostly by the minute.",
        fields={"millimeters": int64("Distance covered", true_zero=True)},
        rollup={"millimetersSum": int64("Distance covered", true_zero=True)},
    ),
    _interval(
        "floors",
        "Floors climbed.",
        fields={"count": int64("Floors climbed", true_zero=True)},
        rollup={"countSum": int64("Floors climbed", true_zero=True)},
        raw=False,
        typical_per_day=10,
    ),
    _interval(
        "altitude",
        "Height climbed.",
        fields={"gainMillimeters": int64("Height climbed", true_zero=True)},
        rollup={"gainMillimetersSum": int64("Height climbed", true_zero=True)},
        typical_per_day=10,
    ),
    _interval(
        "active-energy-burned",
        "Energy burned by activity, without the basal rate.",
        fields={"kcal": double("Energy burned")},
        rollup={"kcalSum": double("Energy burned")},
    ),
    _interval(
        "basal-energy-burned",
        "Energy burned at rest; empty on many Fitbit accounts.",
        fields={"kcal": double("Energy burned")},
        typical_per_day=10,
    ),
    _interval(
        "total-calories",
        "All energy burned, basal and active.",
        fields={},
        raw=False,
        reconciled=False,
        rollup={"kcalSum": double("Energy burned", true_zero=True)},
        rollup_days=14,
    ),
    _interval(
        "active-minutes",
        "Minutes of light, moderate and vigorous activity.",
        fields={
            "activeMinutesByActivityLevel": listed(
                {"activityLevel": text(), "activeMinutes": int64()}, "Minutes at each level"
            )
        },
        rollup={
            "activeMinutesRollupByActivityLevel": listed(
                {"activityLevel": text(), "activeMinutesSum": int64()}, "Minutes at each level"
            )
        },
        rollup_days=14,
        zone=("activeMinutesByActivityLevel", "activityLevel"),
        typical_per_day=250,
    ),
    _interval(
        "active-zone-minutes",
        "Active Zone Minutes; cardio and peak minutes come already doubled.",
        fields={
            "heartRateZone": text("FAT_BURN, CARDIO or PEAK"),
            "activeZoneMinutes": int64("Minutes earned"),
        },
        rollup={
            "sumInFatBurnHeartZone": int64("Minutes earned in the fat burn zone"),
            "sumInCardioHeartZone": int64("Minutes earned in the cardio zone"),
            "sumInPeakHeartZone": int64("Minutes earned in the peak zone"),
        },
        zone=("heartRateZone",),
        typical_per_day=40,
    ),
    _interval(
        "activity-level",
        "How active each stretch of the day was.",
        fields={"activityLevelType": text("From SEDENTARY to VERY_ACTIVE")},
        zone=("activityLevelType",),
        typical_per_day=1440,
    ),
    _interval(
        "time-in-heart-rate-zone",
        "Time in each heart rate zone; an interval's length is the measurement.",
        group="heart",
        fields={"heartRateZoneType": text("LIGHT, MODERATE, VIGOROUS or PEAK")},
        rollup={
            "timeInHeartRateZones": listed(
                {"heartRateZone": text(), "duration": duration()}, "Time in each zone"
            )
        },
        zone=("heartRateZoneType",),
        typical_per_day=1440,
    ),
    _interval(
        "calories-in-heart-rate-zone",
        "Energy burned in each heart rate zone.",
        group="heart",
        fields={},
        raw=False,
        reconciled=False,
        rollup={
            "caloriesInHeartRateZones": listed(
                {"heartRateZone": text(), "kcal": double()}, "Energy burned in each zone"
            )
        },
        rollup_days=14,
    ),
    _interval(
        "sedentary-period",
        "Stretches without movement; an interval's length is the measurement.",
        fields={},
        rollup={"durationSum": duration("Time spent sedentary")},
        typical_per_day=10,
    ),
    _interval(
        "swim-lengths-data",
        "Pool lengths.",
        fields={"swimStrokeType": text("The stroke"), "strokeCount": int64("Strokes taken")},
        rollup={"strokeCountSum": int64("Strokes taken")},
        typical_per_day=10,
    ),
    _activity(
        "exercise",
        "Workouts.",
        timing=SESSION,
        fields={
            "exerciseType": text("The kind of workout, such as RUNNING"),
            "displayName": text("The workout's name, in the wearer's language"),
            "activeDuration": duration("Time spent moving, without pauses"),
            "notes": text("The wearer's notes"),
            "metricsSummary": _METRICS,
            "exerciseMetadata": {
                "hasGps": flag("True if a route was recorded"),
                "poolLengthMillimeters": int64("The pool's length"),
            },
            "exerciseEvents": listed(
                {"eventTime": instant(), "eventUtcOffset": duration(), "exerciseEventType": text()},
                "Starts, pauses and stops",
            ),
            "splits": listed(_SPLIT, "Automatic splits, by the kilometre or mile"),
            "splitSummaries": listed(_SPLIT, "Laps"),
            "createTime": instant("When Google first stored it"),
            "updateTime": instant("When Google last changed it"),
        },
        reconciled=True,
        gettable=True,
        page_size=25,
    ),
    _activity(
        "vo2-max",
        "VO2 max measurements.",
        timing=SAMPLE,
        fields={"vo2Max": double("In ml/kg/min"), "measurementMethod": text("How it was found")},
    ),
    _activity(
        "run-vo2-max",
        "VO2 max estimated from runs.",
        timing=SAMPLE,
        fields={"runVo2Max": double("In ml/kg/min")},
        rollup={
            "rateMin": double("Lowest, in ml/kg/min"),
            "rateAvg": double("Average, in ml/kg/min"),
            "rateMax": double("Highest, in ml/kg/min"),
        },
    ),
    _activity(
        "daily-vo2-max",
        "The day's VO2 max.",
        timing=DAILY,
        fields={
            "vo2Max": double("In ml/kg/min"),
            "vo2MaxCovariance": double("The estimate's covariance"),
            "estimated": flag("True if confidence in the value is low"),
            "cardioFitnessLevel": text("From POOR to EXCELLENT"),
        },
    ),
)
