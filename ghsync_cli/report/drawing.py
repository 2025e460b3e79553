"""Geometry for the charts. Positions are percentages, so a chart fits any width."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Tick: TypeAlias = tuple[float, str]


@dataclass(frozen=True)
class Chart:
    paths: dict[str, str]  # SVG path data by CSS class, from back to front
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    tips: list[tuple[float, float, str]] = field(default_factory=list)  # left, width and text


class Scale:
    """A vertical axis with round ends that holds all the values."""

    def __init__(self, values: Iterable[float]) -> None:
        low, *_, high = sorted([*values] * 2)
        rough = (high - low or 1) / 5
        power = 10 ** math.floor(math.log10(rough))
        self._step: float = next(n * power for n in (1, 2, 5, 10) if n * power >= rough)
        self._low: int = math.floor(low / self._step)
        self._high: int = max(math.ceil(high / self._step), self._low + 1)

    def __call__(self, value: float) -> float:
        return 100 * (self._high - value / self._step) / (self._high - self._low)

    def ticks(self, unit: str = "") -> list[Tick]:
        values = [n * self._step for n in range(self._low, self._high + 1)]
        divisor, unit = (1000, "k") if self._step >= 1000 else (1, unit)
        return [(self(v), f"{v / divisor:g}{unit}" if v else "0") for v in values]


def runs(points: Sequence[Point], longest_step: float) -> list[list[Point]]:
    """Cuts the points wherever x jumps, so that no line is drawn across a gap."""
    found: list[list[Point]] = []
    for point in points:
        if not found or point[0] - found[-1][-1][0] > longest_step + 1e-9:
            found.append([])
        found[-1].append(point)
    return found


def lines(each_run: Iterable[Sequence[Point]]) -> str:
    """A run of one point shows as a dot."""
    return "".join("M" + " ".join(f"{x:.2f},{y:.2f}" for x, y in run) + "h0" for run in each_run)


def dots(points: Iterable[Point]) -> str:
    return lines([point] for point in points)


def box(left: float, top: float, width: float, height: float) -> str:
    return f"M{left:.3f},{top:.2f}h{width:.3f}v{height:.2f}h{-width:.3f}z"
