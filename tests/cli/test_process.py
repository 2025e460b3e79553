import subprocess
import sys
from importlib.metadata import version

from ghsync_cli.main import COMMANDS

CRASH = """
import logging, sys
from ghsync_cli import main
from ghsync_core import settings

def crash():
    weight = "7" + "1.5kg"
    logging.getLogger("psycopg.pool").error(weight)
    raise ValueError(weight) from KeyError(weight)

settings.load_settings = crash
sys.argv = ["ghsync", "status"]
main.main()
"""


def test_a_crash_shows_where_but_no_data():
    ran = subprocess.run([sys.executable, "-c", CRASH], capture_output=True, text=True)
    assert ran.returncode == 1
    assert "in crash" in ran.stderr
    assert "ValueError" in ran.stderr
    assert "71.5kg" not in ran.stdout + ran.stderr


def test_version_and_help_work_under_wrong_settings(ghsync):
    wrong = {"GHSYNC_RECENT_DAYS": "x"}
    assert ghsync("--version", **wrong).out == f"ghsync {version('ghsync')}\n"
    for command in (each for group in COMMANDS.values() for each in group):
        assert ghsync(command.__name__, "--help", **wrong).status == 0
    ran = ghsync("status", **wrong)
    assert ran.status == 2
    assert ran.err.startswith("GHSYNC_RECENT_DAYS: ")


def test_the_shell_completes_commands(live):
    asking = {"_GHSYNC_COMPLETE": "complete_bash", "COMP_WORDS": "ghsync lo", "COMP_CWORD": "1"}
    with live.start(env=live.environment() | asking) as process:
        assert process.communicate()[0].split() == ["login", "logout"]
