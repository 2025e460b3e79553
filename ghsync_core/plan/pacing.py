"""The limiter's arithmetic. It assumes no quota: it measures what Google lets through.

A run of 429s with no success between is an episode. The requests served between two episodes,
over the time that they took, estimate the quota. The pace drops just under that, stays there for
about as many requests again, and then climbs ever faster until the next episode.

Times are seconds since 1970.
"""

from dataclasses import dataclass, replace

MARGIN = 0.9
STEEPEST_DROP = 8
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
    strikes: int = 0
    outages: int = 0
    lowered_pace: float | None = None
    served: int = 0  # since the last episode began
    elapsed: float = 0.0  # the same, without idle time
    served_before: int = 0
    allowed_pace: float = 0.0
    allowed_until: float = 0.0

    @property
    def paused_until(self) -> float:
        return max(self.cooldown_until or 0.0, self.outage_until or 0.0)

    def pace(self, limit: float, now: float) -> float:
        if self.lowered_pace is not None:
            way_back = self.served / (3 * min(max(self.served_before, 4), 500))
            limit = min(limit, self.lowered_pace * 2 ** min(way_back**3, 60))
        return min(limit, self.allowed_pace) if now < self.allowed_until else limit

    def slot(self, limit: float, now: float) -> float:
        """When the pace allows the next request. A raised setting takes effect at once."""
        if self.last_slot > now + 60:  # the clock was set back
            return now
        return self.last_slot + 1 / self.pace(limit, now)

    def after_request(self, limit: float, now: float) -> "Pacing":
        interval = 1 / self.pace(limit, now)
        return replace(
            self,
            last_slot=max(self.slot(limit, now), now - CATCH_UP * interval),
            requests=self.requests + 1,
            served=self.served + 1,
            elapsed=self.elapsed + interval,
        )

    def after_success(self, ticket: int) -> "Pacing":
        if ticket <= self.troubled_at or self.reason is None:
            return self
        cleared = replace(self, cooldown_until=None, outage_until=None, reason=None)
        return replace(cleared, strikes=0, outages=0, stopped=False)

    def after_429(self, ticket: int, limit: float, now: float) -> "Pacing":
        state = replace(self, throttled=self.throttled + 1, served=max(self.served - 1, 0))
        if ticket <= self.troubled_at:
            return state
        if self.strikes == 0:
            state = state._slowed(self.pace(limit, now))
        return replace(state, strikes=self.strikes + 1)

    def _slowed(self, pace: float) -> "Pacing":
        if self.lowered_pace is None:
            return replace(self, lowered_pace=pace / 2, served_before=8, served=0, elapsed=0.0)
        measured = self.served / max(self.elapsed, 1e-9)
        # If slowing down bought no longer run, these 429s are not about our pace.
        if self.served > self.served_before or measured < pace / 2:
            pace = max(MARGIN * min(measured, pace), pace / STEEPEST_DROP)
        return replace(self, lowered_pace=pace, served_before=self.served, served=0, elapsed=0.0)

    def cooled(self, until: float, reason: str, now: float) -> "Pacing":
        already = max(self.cooldown_until or now, now)
        return replace(
            self,
            cooldown_until=max(until, already),
            reason=reason,
            troubled_at=self.requests,
            elapsed=self.elapsed + max(until - already, 0.0),
        )

    def in_outage(self, until: float, reason: str) -> "Pacing":
        paused = replace(self, outage_until=until, outages=self.outages + 1)
        return replace(paused, reason=reason, troubled_at=self.requests)

    def stopped_by(self, reason: str) -> "Pacing":
        return replace(self, stopped=True, reason=reason, troubled_at=self.requests)

    def allowed(self, remaining: float, seconds: float, now: float) -> "Pacing":
        return replace(self, allowed_pace=max(remaining, 1) / seconds, allowed_until=now + seconds)
