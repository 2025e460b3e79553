"""The code location. It loads with no database and no secret."""

import logging

from ghsync_assets.wiring import build_definitions
from ghsync_core import roster
from ghsync_core.settings import load_settings

_settings = load_settings()
defs = build_definitions(_settings, roster.read(_settings.home))

# Libraries log addresses and exception texts, even as warnings, so only the core is heard.
logging.getLogger().addHandler(logging.NullHandler())
logging.getLogger("ghsync_core").addHandler(logging.StreamHandler())
logging.getLogger("ghsync_core").setLevel(_settings.log_level)
