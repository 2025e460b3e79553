"""Heart rate, its variability and its rhythm."""

from functools import partial

from ghsync_core.catalogue.fields import (
    CIVIL_TIME,
    SEGMENT,
    Shape,
    double,
    duration,
    flag,
    instant,
    int32,
    int64,
    listed,
    text,
)
from ghsync_core.catalogue.model import DataType
from ghsync_core.catalogue.timing import DAILY, ECG, SAMPLE, SESSION

_heart = partial(DataType, group="heart", scope="health_metrics_and_measurements")

_MEDICAL_DEVICE: Shape = {
    "deviceModel": text("The device's model"),
    "firmwareVersion": text("The device's firmware version"),
    "featureVersion": text("The feature's version"),
    "algorithmVersion": text("The algorithm's version"),
    "serviceVersion": text("The service's version"),
}
_HEART_BEAT: Shape = {
    "physicalTime": instant(),
    "utcOffset": duration(),
    "civilTime": CIVIL_TIME,
    "beatsPerMinute": int32(),
}

TYPES = (
    _heart(
        "heart-rate",
        "Heart rate, every few seconds.",
        timing=SAMPLE,
        fields={
            # Google says int64; four bytes hold any pulse, and save eight on each of these rows.
            "beatsPerMinute": int32("Heart rate"),
            "metadata": {
                "motionContext": text("ACTIVE or SEDENTARY"),
                "sensorLocation": text("Where the sensor was worn"),
            },
        },
        rollup={
            "beatsPerMinuteMin": double("Lowest heart rate"),
            "beatsPerMinuteAvg": double("Average heart rate"),
            "beatsPerMinuteMax": double("Highest heart rate"),
        },
        rollup_days=14,
        typical_per_day=32_000,
    ),
    _heart(
        "heart-rate-variability",
        "Heart rate variability, mostly during sleep.",
        timing=SAMPLE,
        fields={
            "rootMeanSquareOfSuccessiveDifferencesMilliseconds": double("RMSSD"),
            "standardDeviationMilliseconds": double("SDNN"),
            "metadata": {
                "lowFrequencyPower": double("Power in the low frequency band"),
                "highFrequencyPower": double("Power in the high frequency band"),
            },
        },
        typical_per_day=100,
    ),
    _heart(
        "daily-resting-heart-rate",
        "The day's resting heart rate.",
        timing=DAILY,
        fields={
            "beatsPerMinute": int64("Resting heart rate"),
            "dailyRestingHeartRateMetadata": {
                "calculationMethod": text("WITH_SLEEP or ONLY_WITH_AWAKE_DATA")
            },
        },
    ),
    _heart(
        "daily-heart-rate-variability",
        "The night's heart rate variability.",
        timing=DAILY,
        fields={
            "averageHeartRateVariabilityMilliseconds": double("Average RMSSD"),
            "deepSleepRootMeanSquareOfSuccessiveDifferencesMilliseconds": double(
                "RMSSD in deep sleep", column="deep_sleep_rmssd_milliseconds"
            ),
            "nonRemHeartRateBeatsPerMinute": int64("Heart rate in non-REM sleep"),
            "entropy": double("The randomness of the intervals between beats"),
        },
    ),
    _heart(
        "daily-heart-rate-zones",
        "The bounds of the wearer's heart rate zones.",
        timing=DAILY,
        fields={
            "heartRateZones": listed(
                {
                    "heartRateZoneType": text(),
                    "minBeatsPerMinute": int64(),
                    "maxBeatsPerMinute": int64(),
                },
                "Each zone with its bounds",
            )
        },
        reconciled=True,
    ),
    _heart(
        "electrocardiogram",
        "ECG readings, with their waveform.",
        scope="ecg",
        timing=ECG,
        fields={
            "beatsPerMinuteAvg": int64("Average heart rate"),
            "resultClassification": text("The device's finding"),
            "waveformSamples": listed(int32(), "The waveform, in order"),
            "samplingFrequencyHertz": int32("Samples a second"),
            "millivoltsScalingFactor": int32("Divide a sample by this to get millivolts"),
            "leadNumber": int32("The number of leads"),
            "medicalDeviceInfo": _MEDICAL_DEVICE,
        },
        page_size=100,  # a reading is about 40 KB
    ),
    _heart(
        "irregular-rhythm-notification",
        "Notifications of an irregular heart rhythm.",
        scope="irn",
        timing=SESSION,
        fields={
            "alertWindows": listed(
                {
                    **SEGMENT,
                    "civilStartTime": CIVIL_TIME,
                    "civilEndTime": CIVIL_TIME,
                    "positive": flag(),
                    "heartBeats": listed(_HEART_BEAT),
                },
                "The stretches that were analysed, with their beats",
            ),
            "medicalDeviceInfo": _MEDICAL_DEVICE,
        },
    ),
)
