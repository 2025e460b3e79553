"""One stream's points for one UTC day, newest first, kept ready to send.

Points lie in separately deflated blocks. Whole blocks go into a gzip body as they are, so a page
costs little more than its checksum, and a day of heart rate takes under a megabyte.
"""

import struct
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import neg
from typing import Any, NamedTuple

import orjson

from ghsync_sim.times import FOREVER, SECOND

_BLOCK_POINTS = 200
_SEPARATOR = b",\n"  # compact JSON holds no line break, so this splits a block into its points
_ALL_BITS = 0xFFFFFFFF


class Block(NamedTuple):
    deflated: bytes
    size: int
    crc: int

    @classmethod
    def of(cls, text: bytes) -> "Block":
        packer = zlib.compressobj(1, wbits=-15)
        return cls(
            packer.compress(text) + packer.flush(zlib.Z_SYNC_FLUSH), len(text), zlib.crc32(text)
        )

    @classmethod
    def of_points(cls, points: list[bytes]) -> "Block":
        return cls.of(_SEPARATOR.join([*points, b""]))

    def text(self) -> bytes:
        return zlib.decompressobj(-15).decompress(self.deflated)


def gzip_of(blocks: Sequence[Block]) -> bytes:
    crc = 0
    zeros = memoryview(bytes(max(block.size for block in blocks)))
    for block in blocks:
        # A CRC is linear: running it over zeros shifts it past a block without the block's text.
        crc = zlib.crc32(zeros[: block.size], crc ^ _ALL_BITS) ^ _ALL_BITS ^ block.crc
    trailer = struct.pack("<II", crc, sum(block.size for block in blocks) & _ALL_BITS)
    header, last_block = b"\x1f\x8b\x08\0\0\0\0\0\0\xff", b"\x03\0"
    return b"".join([header, *(block.deflated for block in blocks), last_block, trailer])


class Window(NamedTuple):
    """Half-open bounds, on the physical clock or on each point's own wall clock."""

    start: int = -FOREVER
    end: int = FOREVER
    civil: bool = False


class Shelf:
    def __init__(
        self,
        times: Sequence[int],
        offset_seconds: Sequence[int],
        ready: Sequence[int],
        render: Callable[[range], list[bytes]],
        numbers: Sequence[int] | None = None,
    ) -> None:
        """`ready` is when each point can first be seen; `numbers` spares a rollup the JSON."""
        self.times, self.numbers = times, numbers
        self._ready, self._render = ready, render
        self._all_ready = max(ready, default=-FOREVER)
        self._one_offset = len(set(offset_seconds)) <= 1
        self._offsets = offset_seconds[:1] if self._one_offset else offset_seconds
        self._blocks: dict[int, Block] = {}

    @classmethod
    def of(cls, rows: Sequence[tuple[int, int, int, bytes]]) -> "Shelf":
        """From (time, offset in seconds, ready, JSON) rows. Only the deflated text is kept."""
        times, offsets, ready, texts = (list(column) for column in zip(*rows, strict=True))
        shelf = cls(times, offsets, ready, lambda indexes: texts[indexes.start : indexes.stop])
        shelf.warm()
        texts.clear()
        return shelf

    def __len__(self) -> int:
        return len(self.times)

    def warm(self) -> None:
        for first in range(0, len(self), _BLOCK_POINTS):
            self._block(first // _BLOCK_POINTS)

    def between(self, start: int, end: int) -> range:
        return range(
            bisect_right(self.times, -end, key=neg), bisect_right(self.times, -start, key=neg)
        )

    def select(self, window: Window, synced: int) -> Sequence[int]:
        """The indexes of the points in the window that had been uploaded by `synced`."""
        chosen: Sequence[int]
        if window.civil and not self._one_offset:
            readings = (
                at + shift * SECOND for at, shift in zip(self.times, self._offsets, strict=True)
            )
            chosen = [
                i for i, reading in enumerate(readings) if window.start <= reading < window.end
            ]
        else:
            shift = self._offsets[0] * SECOND if window.civil and self._offsets else 0
            chosen = self.between(window.start - shift, window.end - shift)
        if synced >= self._all_ready:
            return chosen
        return [i for i in chosen if self._ready[i] <= synced]

    def texts(self, indexes: Iterable[int]) -> list[bytes]:
        texts, opened, lines = [], -1, [b""]
        for index in indexes:
            number, position = divmod(index, _BLOCK_POINTS)
            if number != opened:
                opened, lines = number, self._block(number).text().split(_SEPARATOR)
            texts.append(lines[position])
        return texts

    def points(self, indexes: Iterable[int]) -> list[Any]:
        return [orjson.loads(text) for text in self.texts(indexes)]

    def blocks(self, indexes: Sequence[int]) -> Iterator[Block]:
        """These points as deflated text, each followed by a comma."""
        if not isinstance(indexes, range) or indexes.step != 1:
            yield Block.of_points(self.texts(indexes))
            return
        for number in range(indexes.start // _BLOCK_POINTS, -(-indexes.stop // _BLOCK_POINTS)):
            held = self._indexes(number)
            wanted = range(max(held.start, indexes.start), min(held.stop, indexes.stop))
            yield self._block(number) if wanted == held else Block.of_points(self.texts(wanted))

    def _indexes(self, number: int) -> range:
        return range(len(self))[number * _BLOCK_POINTS : (number + 1) * _BLOCK_POINTS]

    def _block(self, number: int) -> Block:
        if number not in self._blocks:
            self._blocks[number] = Block.of_points(self._render(self._indexes(number)))
        return self._blocks[number]


EMPTY = Shelf((), (), (), lambda _: [])
