"""Heart rate. It outnumbers all other types together, so it is written as text, never as dicts."""

from array import array
from functools import cache
from random import Random

import orjson

from ghsync_sim.minutes import MINUTES_A_DAY, OFF, STRAPPED, TRAINING, Minutes
from ghsync_sim.points import BAND, CHEST_STRAP
from ghsync_sim.shelf import Shelf
from ghsync_sim.times import MINUTE, SECOND, sample_time

_WORKOUT_DENSITY = 2.5
_OPENINGS = [b'{"dataSource":' + orjson.dumps(source) + b"," for source in (BAND, CHEST_STRAP)]
_SECONDS = [b"%02d" % second for second in range(60)]
_CLOSINGS = [b'}}},"beatsPerMinute":"%d"}}' % bpm for bpm in range(256)]
_CIVIL_SECONDS = [
    [b"", *(comma + b'"seconds":%d' % second for second in range(1, 60))] for comma in (b"", b",")
]


@cache
def _beat(count: int, variant: int) -> tuple[list[int], list[int]]:
    """For a minute with `count` samples: their times, newest first, and their wobble in bpm."""
    rng = Random(count * 16 + variant)
    seconds = sorted(rng.sample(range(60), count), reverse=True)
    return [second * SECOND for second in seconds], [rng.randint(-2, 2) for _ in seconds]


def _template(at: int, offset: int) -> tuple[bytes, bytes, list[bytes]]:
    """The text that a minute's points share, cut where the seconds go."""
    time = orjson.dumps(sample_time(at, offset)).removesuffix(b"}}}")
    before, _, after = time.partition(b"00Z")
    return b'"heartRate":{"sampleTime":' + before, b"Z" + after, _CIVIL_SECONDS[after[-1:] != b"{"]


def heart_rate_shelf(day: Minutes, per_day: int, rng: Random, *, raw: bool) -> Shelf:
    """A chest strap shares the band's instants on long runs, and loses them in reconciling."""
    times, offsets, rates, sources = array("q"), array("i"), bytearray(), bytearray()
    owed = rng.random()
    for minute in reversed(range(MINUTES_A_DAY)):
        state = day.states[minute]
        if state == OFF:
            continue
        owed += per_day / MINUTES_A_DAY * (_WORKOUT_DENSITY if state >= TRAINING else 1)
        count, owed = min(60, int(owed)), owed % 1
        if not count:
            continue
        moments, wobbles = _beat(count, rng.getrandbits(4))
        start, bpm = day.start + minute * MINUTE, day.bpm[minute]
        if state == STRAPPED and raw:
            moments = [moment for moment in moments for _ in _OPENINGS]
            wobbles = [wobble + bias for wobble in wobbles for bias in (0, 2)]
            sources += b"\0\1" * count
        else:
            sources += bytes(count)
        times.fromlist([start + moment for moment in moments])
        rates.extend([bpm + wobble for wobble in wobbles])
        offsets += array("i", [day.offsets[minute] // SECOND]) * len(moments)
    openings = _OPENINGS if raw else [b"{"]

    def render(indexes: range) -> list[bytes]:
        part = slice(indexes.start, indexes.stop)
        texts, start, join = [], None, b"".join
        for at, bpm, source in zip(times[part], rates[part], sources[part], strict=True):
            if start is None or at < start:
                start = at - at % MINUTE
                head, middle, civil = _template(start, day.offsets[(at - day.start) // MINUTE])
            second = (at - start) // SECOND
            texts.append(
                join(
                    (
                        openings[source],
                        head,
                        _SECONDS[second],
                        middle,
                        civil[second],
                        _CLOSINGS[bpm],
                    )
                )
            )
        return texts

    return Shelf(times, offsets, times, render, numbers=rates)
