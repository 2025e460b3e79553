"""The limiter's arithmetic. It assumes no quota: it measures what Google lets through.

A run of 429s with no success between is an episode. The requests served from the end of one
episode to the end of the next, over the time that they took, estimate the quota. The pace drops
just under that, stays there for about as many requests again, and then climbs ever faster until
the next episode.

Times are seconds since 1970.
"""

from dataclasses import dataclass, replace
from math import sqrt

MARGIN = 0.9
FEWEST_MEASURED = 8  # fewer requests than this say too little about a quota
LONGEST_HOLD = 200  # requests
IDLE_SECONDS = 5  # a longer gap that no limit imposed is left out of a measurement
SLOWEST_PACE = 1 / 86_400
CATCH_UP = 0.05  # the part of an interval by which a late request may be made up for


@dataclass(frozen=True, slots=True)
class Pacing:
    cooldown_until: float | None = None  # Google asked for this
    outage_until: float | None = None  # we chose this
    reason: str | None = None  # stays until a request succeeds
    stopped: bool = False  # the reason needs a person
    last_slot: float = -1e18
    requests: int = 0  # a request's number in this count is its ticket
    throttled: int = 0
    troubled_at: int = 0  # replies to tickets up to this one are old news
    strikes: int = 0  # 429s in this episode
    outages: int = 0
    lowered_pace: float | None = None
    served: int = 0  # since the last measurement
    elapsed: float = 0.0  # the same, without idle time
    needed: int = FEWEST_MEASURED  # served requests, for the next one
    hold: int = FEWEST_MEASURED  # served requests, before the pace begins to climb
    measured: float = 0.0  # the last estimate of the quota
    proven: float = 0.0  # the best one that still stands
    allowed_pace: float = 0.0
    allowed_until: float = 0.0

    @property
    def paused_until(self) -> float:
        return max(self.cooldown_until or 0.0, self.outage_until or 0.0)

    def pace(self, limit: float, now: float) -> float:
        if self.lowered_pace is not None:
            way_back = self.served / (3 * self.hold)
            limit = min(limit, self.lowered_pace * 2 ** min(way_back**3, 60))
        if now < self.allowed_until:
            limit = min(limit, self.allowed_pace)
        return max(limit, SLOWEST_PACE)

    def slot(self, limit: float, now: float) -> float:
        """When the pace allows the next request. A raised setting takes effect at once."""
        if self.last_slot > now + 60:  # the clock was set back
            return now
        return self.last_slot + 1 / self.pace(limit, now)

    def after_request(self, limit: float, now: float) -> "Pacing":
        slot = self.slot(limit, now)
        taken = max(slot, now - CATCH_UP / self.pace(limit, now))
        busy_until = min(taken, max(slot, self.cooldown_until or slot) + IDLE_SECONDS)
        return replace(
            self,
            last_slot=taken,
            requests=self.requests + 1,
            served=self.served + 1,
            elapsed=self.elapsed + max(busy_until - self.last_slot, 0) * bool(self.requests),
        )

    def after_success(self, ticket: int, limit: float, now: float) -> "Pacing":
        if ticket <= self.troubled_at or self.reason is None:
            return self
        state = self._slowed(self.pace(limit, now)) if self.strikes else self
        cleared = replace(state, cooldown_until=None, outage_until=None, reason=None)
        return replace(cleared, strikes=0, outages=0, stopped=False)

    def after_429(self, ticket: int) -> "Pacing":
        return replace(
            self,
            throttled=self.throttled + 1,
            served=max(self.served - 1, 0),
            strikes=self.strikes + (ticket > self.troubled_at),
        )

    def _slowed(self, pace: float) -> "Pacing":
        anew = replace(self, served=0, elapsed=0.0, needed=FEWEST_MEASURED)
        if self.lowered_pace is None:  # we came in somewhere within the quota's window
            return replace(anew, lowered_pace=pace / 2)
        if self.served < self.needed:
            return self
        measured = self.served / max(self.elapsed, 1e-6)
        # It takes two measurements to believe a low one: a storm spoils only one.
        quota = max(measured, self.measured or pace / 2)
        proven = quota if quota < pace / 2 else max(measured, self.proven)
        lowered = MARGIN * min(quota, pace)
        if self.measured and self.served > 2 * self.hold and lowered > pace / 3:
            # A long climb's mean is far below its end, and the quota lies between the two.
            lowered = MARGIN * sqrt(min(quota, pace) * pace)
        hold = min(self.served, LONGEST_HOLD) if self.measured else FEWEST_MEASURED
        anew = replace(anew, lowered_pace=lowered, hold=hold, measured=measured, proven=proven)
        if lowered < proven / 2:  # slowing down has not helped: these 429s are not about our pace
            return replace(anew, lowered_pace=2 * proven, needed=20 * hold)
        return anew

    def cooled(self, until: float, reason: str) -> "Pacing":
        until = max(until, self.cooldown_until or until)
        return replace(self, cooldown_until=until, reason=reason, troubled_at=self.requests)

    def in_outage(self, until: float, reason: str) -> "Pacing":
        paused = replace(self, outage_until=until, outages=self.outages + 1)
        return replace(paused, reason=reason, troubled_at=self.requests)

    def stopped_by(self, reason: str) -> "Pacing":
        return replace(self, stopped=True, reason=reason, troubled_at=self.requests)

    def allowed(self, remaining: float, seconds: float, now: float) -> "Pacing":
        return replace(self, allowed_pace=max(remaining, 1) / seconds, allowed_until=now + seconds)
