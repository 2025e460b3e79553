"""The ways in which Google is awkward, or may be. All can be changed while the server runs."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal, Self


@dataclass(kw_only=True, slots=True)
class Quirks:
    page_cap: int = 5000
    seam_skipping: bool = True  # records tied with a page's last one are left out of the next
    seed: int = 0
    empty_page_rate: float = 0.01
    short_page_rate: float = 0.01
    oversized_page_rate: float = 0.01
    trailing_page_rate: float = 0.01
    reconcile_order: Literal["newest_first", "oldest_first"] = "newest_first"
    rollup_order: Literal["newest_first", "oldest_first"] = "newest_first"
    rollup_end: Literal["next_midnight", "last_second", "date_only"] = "next_midnight"
    page_token_lifetime: timedelta | None = None
    latency: float = 0.0  # real seconds that each API request takes
    access_token_lifetime: timedelta = timedelta(seconds=3599)
    seven_day_tokens: bool = False
    rotate_refresh_tokens: bool = False  # using a replaced token then revokes the whole grant

    @classmethod
    def none(cls, **others: Any) -> Self:
        """No page is empty, short, oversized or trailing by chance."""
        rates = ("empty_page_rate", "short_page_rate", "oversized_page_rate", "trailing_page_rate")
        fields: dict[str, Any] = dict.fromkeys(rates, 0.0) | others
        return cls(**fields)
