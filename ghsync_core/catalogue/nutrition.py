"""Food and drink."""

from functools import partial

from ghsync_core.catalogue.fields import Shape, double, listed, text
from ghsync_core.catalogue.model import DataType
from ghsync_core.catalogue.timing import SESSION

_log = partial(
    DataType, group="nutrition", scope="nutrition", timing=SESSION, gettable=True, typical_per_day=5
)


def _quantity(unit: str, doc: str, *, summed: bool) -> Shape:
    if summed:
        return {f"{unit}Sum": double(doc), "userProvidedUnitLast": text("The last unit entered")}
    return {unit: double(doc), "userProvidedUnit": text("The unit in which it was entered")}


def _nutrients(*, summed: bool) -> Shape:
    quantity = partial(_quantity, summed=summed)
    return {
        "energy": quantity("kcal", "Energy"),
        "energyFromFat": quantity("kcal", "Energy from fat"),
        "totalCarbohydrate": quantity("grams", "Carbohydrate"),
        "totalFat": quantity("grams", "Fat"),
        "nutrients": listed(
            {"nutrient": text(), "quantity": quantity("grams", "")}, "Other nutrients, in grams"
        ),
    }


TYPES = (
    _log(
        "nutrition-log",
        "Logged food.",
        fields={
            "foodDisplayName": text("The food's name"),
            "food": text("Its entry in Google's food catalogue"),
            "mealType": text("The meal, such as BREAKFAST"),
            "serving": {
                "amount": double("The number of servings"),
                "foodMeasurementUnit": text("The serving's unit in Google's catalogue"),
                "foodMeasurementUnitDisplayName": text("The unit's name"),
            },
            **_nutrients(summed=False),
        },
        rollup=_nutrients(summed=True),
    ),
    _log(
        "hydration-log",
        "Logged drinks.",
        fields={"amountConsumed": _quantity("milliliters", "The amount drunk", summed=False)},
        rollup={"amountConsumed": _quantity("milliliters", "The amount drunk", summed=True)},
    ),
)
