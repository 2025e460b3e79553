"""The code location. It loads with no database and no secret."""

from ghsync_assets.wiring import build_definitions
from ghsync_core import roster
from ghsync_core.settings import load_settings

_settings = load_settings()
defs = build_definitions(_settings, roster.read(_settings.home))
