"""Body measurements."""

from functools import partial

from ghsync_core.catalogue.fields import double, int64, text
from ghsync_core.catalogue.model import DataType
from ghsync_core.catalogue.timing import DAILY, SAMPLE

_body = partial(DataType, group="body", scope="health_metrics_and_measurements", timing=SAMPLE)

TYPES = (
    _body(
        "weight",
        "Weight.",
        fields={"weightGrams": double("Weight"), "notes": text("The wearer's notes")},
        rollup={"weightGramsAvg": double("Average weight")},
        gettable=True,
    ),
    _body(
        "body-fat",
        "Body fat.",
        fields={"percentage": double("Body fat")},
        rollup={"bodyFatPercentageAvg": double("Average body fat")},
        gettable=True,
    ),
    _body("height", "Height.", fields={"heightMillimeters": int64("Height")}, gettable=True),
    _body(
        "blood-glucose",
        "Blood glucose.",
        fields={
            "bloodGlucoseMilligramsPerDeciliter": double("Blood glucose"),
            "measurementSource": text("A meter, a continuous monitor or a laboratory"),
            "measurementTiming": text("Such as FASTING or AFTER_MEAL"),
            "mealType": text("The nearest meal"),
            "specimen": text("The fluid that was measured"),
            "notes": text("The wearer's notes"),
        },
        rollup={"bloodGlucoseMilligramsPerDeciliterAvg": double("Average blood glucose")},
        gettable=True,
    ),
    _body(
        "core-body-temperature",
        "Body temperature.",
        fields={
            "temperatureCelsius": double("Body temperature"),
            "measurementLocation": text("Where on the body it was taken"),
            "id": text("The reading's own id, which survives an edit"),
        },
        rollup={
            "temperatureCelsiusMin": double("Lowest temperature"),
            "temperatureCelsiusAvg": double("Average temperature"),
            "temperatureCelsiusMax": double("Highest temperature"),
        },
        gettable=True,
    ),
    _body(
        "oxygen-saturation",
        "Blood oxygen (SpO2), by the minute during sleep.",
        fields={"percentage": double("SpO2")},
        typical_per_day=470,
    ),
    _body(
        "daily-oxygen-saturation",
        "The night's blood oxygen (SpO2).",
        timing=DAILY,
        fields={
            "averagePercentage": double("Average SpO2"),
            "lowerBoundPercentage": double("The lower end of the confidence interval"),
            "upperBoundPercentage": double("The upper end of the confidence interval"),
            "standardDeviationPercentage": double("Standard deviation of recent nights"),
        },
    ),
)
