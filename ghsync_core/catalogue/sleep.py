"""Sleep, and what is measured during it."""

from functools import partial

from ghsync_core.catalogue.fields import SEGMENT, Shape, double, flag, instant, int64, listed, text
from ghsync_core.catalogue.model import DataType
from ghsync_core.catalogue.timing import DAILY, SAMPLE, SLEEP

_night = partial(DataType, group="sleep", scope="health_metrics_and_measurements")

_STAGE: Shape = {**SEGMENT, "type": text(), "createTime": instant(), "updateTime": instant()}

TYPES = (
    _night(
        "sleep",
        "Nights and naps, with their stages.",
        scope="sleep",
        timing=SLEEP,
        fields={
            "type": text("STAGES, or CLASSIC for a sleep without them"),
            "stages": listed(_STAGE, "The stages, in order"),
            "shortAwakenings": listed(_STAGE, "Brief awakenings; they overlap the stages"),
            "outOfBedSegments": listed(SEGMENT, "Stretches out of bed"),
            "metadata": {
                "mainSleep": flag("True for the day's main sleep", alias="main"),
                "nap": flag("True for a nap"),
                "processed": flag("True once Google has finished staging it"),
                "stagesStatus": text("SUCCEEDED, or why there are no stages"),
                "manuallyEdited": flag("True if the wearer changed it"),
                "externalId": text("Its id in the app that recorded it"),
            },
            "summary": {
                "minutesInSleepPeriod": int64("From going to bed to getting up"),
                "minutesAsleep": int64("Time asleep"),
                "minutesAwake": int64("Time awake"),
                "minutesToFallAsleep": int64("Time before falling asleep"),
                "minutesAfterWakeUp": int64("Time in bed after waking"),
                "stagesSummary": listed(
                    {"type": text(), "minutes": int64(), "count": int64()},
                    "Minutes and count for each stage",
                    distinct=True,
                ),
            },
            "createTime": instant("When Google first stored it"),
            "updateTime": instant("When Google last changed it"),
        },
        reconciled=True,
        gettable=True,
        page_size=25,
        typical_per_day=1.3,
    ),
    _night(
        "respiratory-rate-sleep-summary",
        "Breathing rate for a sleep, by stage.",
        timing=SAMPLE,
        fields={
            f"{stage}SleepStats": {
                "breathsPerMinute": double(f"Average breathing rate in {words}"),
                "standardDeviation": double(f"Its standard deviation in {words}"),
                "signalToNoise": double(f"The signal to noise ratio in {words}"),
            }
            for stage, words in (
                ("full", "the whole sleep"),
                ("light", "light sleep"),
                ("deep", "deep sleep"),
                ("rem", "REM sleep"),
            )
        },
    ),
    _night(
        "daily-respiratory-rate",
        "Breathing rate in the main sleep.",
        timing=DAILY,
        fields={"breathsPerMinute": double("Average breathing rate")},
    ),
    _night(
        "daily-sleep-temperature-derivations",
        "Skin temperature during the night.",
        timing=DAILY,
        fields={
            "nightlyTemperatureCelsius": double("The night's average"),
            "baselineTemperatureCelsius": double("The wearer's baseline; NULL until there is one"),
            "relativeNightlyStddev30dCelsius": double(
                "Standard deviation from the baseline over 30 days"
            ),
        },
    ),
)
