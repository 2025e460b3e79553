"""Sets of days or seconds, held as sorted half-open ranges."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Generic, TypeVar

T = TypeVar("T", int, date)


class Spans(Generic[T]):
    """Immutable. The edges alternate between a range's start and its end."""

    __slots__ = ("_edges",)

    def __init__(self, ranges: Iterable[tuple[T, T]] = ()) -> None:
        edges: list[T] = []
        for start, end in sorted(ranges):
            if start >= end:
                continue
            if edges and start <= edges[-1]:
                edges[-1] = max(edges[-1], end)
            else:
                edges += start, end
        self._edges: list[T] = edges

    @classmethod
    def of(cls, start: T, end: T) -> "Spans[T]":
        return cls([(start, end)])

    def __iter__(self) -> Iterator[tuple[T, T]]:
        return zip(self._edges[::2], self._edges[1::2], strict=True)

    def __bool__(self) -> bool:
        return bool(self._edges)

    def __contains__(self, point: T) -> bool:
        return bisect_right(self._edges, point) % 2 == 1

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spans) and self._edges == other._edges

    def __repr__(self) -> str:
        return f"Spans({list(self)})"

    def __or__(self, other: "Spans[T]") -> "Spans[T]":
        return Spans([*self, *other])

    def __sub__(self, other: "Spans[T]") -> "Spans[T]":
        edges = list(self._edges)
        for start, end in other:
            low, high = bisect_left(edges, start), bisect_right(edges, end)
            edges[low:high] = [start] * (low % 2) + [end] * (high % 2)
        result: Spans[T] = Spans()
        result._edges = edges
        return result

    def __and__(self, other: "Spans[T]") -> "Spans[T]":
        few, many = sorted((self, other), key=lambda spans: len(spans._edges))
        if not few:
            return few
        low, high = few._edges[0], few._edges[-1]
        first, end = bisect_right(many._edges, low), bisect_left(many._edges, high)
        near: Spans[T] = Spans()
        near._edges = many._edges[first - first % 2 : end + end % 2]
        return few - (few - near)

    def last(self) -> tuple[T, T]:
        return self._edges[-2], self._edges[-1]

    def around(self, point: T) -> tuple[T, T] | None:
        index = bisect_right(self._edges, point)
        return (self._edges[index - 1], self._edges[index]) if index % 2 else None
