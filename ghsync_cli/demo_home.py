"""The demo's own home. Of the person's settings, only the place of their home applies to it."""

import json
from datetime import UTC, datetime, timedelta

from ghsync_core.files import write_whole
from ghsync_core.settings import Settings, home_folder

HISTORY_DAYS = 120
STATE_FILE = "demo.json"
NO_SIMULATOR = "http://127.0.0.1:1"  # so that no demo command falls back on Google


def demo_settings() -> Settings:
    home = home_folder() / "demo"
    values = {
        "history_floor": datetime.now(UTC).date() - timedelta(HISTORY_DAYS),
        "api_url": NO_SIMULATOR,
        "requests_per_second": 200,
    }
    if (home / STATE_FILE).exists():
        values |= json.loads((home / STATE_FILE).read_bytes())
    return Settings.model_validate(values | {"home": home})


def remember_demo(settings: Settings) -> None:
    """So that other commands find the simulator, and a later start keeps the same history."""
    state = settings.model_dump_json(include={"history_floor", "api_url"})
    write_whole(settings.home / STATE_FILE, state.encode())
