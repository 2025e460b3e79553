"""Installs ghsync into a clean environment outside the checkout, and runs `sync` and `demo` there.

python .ci/try_install.py [SOURCE]

SOURCE is anything that pip takes, such as git+file:///path. The default is a wheel built here.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def build_wheel(folder):
    """From a copy, so that nothing left by an earlier build gets in."""
    skipped = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")
    source = shutil.copytree(ROOT, folder / "source", ignore=skipped)
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, source], check=True)
    shutil.rmtree(source)
    return next(folder.glob("*.whl"))


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def main(folder, source=None):
    programs = folder / "venv" / "bin"
    venv.create(programs.parent, symlinks=True)
    install = ["install", "--no-compile", "--constraint", ROOT / "constraints.txt"]
    source = source or build_wheel(folder)
    subprocess.run([*PIP, "--python", programs / "python", *install, source], check=True)

    os.chdir(folder)
    for name in [name for name in os.environ if name.startswith(("GHSYNC_", "PYTHON"))]:
        del os.environ[name]
    os.environ["GHSYNC_HOME"] = str(folder / "home")
    # Where ./run puts PostgreSQL on a machine that has none.
    os.environ["PATH"] += os.pathsep + str(ROOT / ".venv" / "postgresql" / "bin")

    def ghsync(*arguments):
        return subprocess.check_output([programs / "ghsync", *arguments], text=True)

    def count(*flags, rows):
        return int(ghsync(*flags, "sql", "--csv", f"SELECT count(*) FROM {rows}").split()[1])

    with running(programs / "python", "-m", "ghsync_sim") as simulator:
        google = json.loads(simulator.stdout.readline())
        Path("grant.json").write_text(json.dumps(google["credentials"][0]))
        os.environ["GHSYNC_API_URL"] = google["url"]
        os.environ["GHSYNC_STREAMS"] = "steps_daily,sleep_reconciled"
        os.environ["GHSYNC_HISTORY_FLOOR"] = str(date.today() - timedelta(20))
        os.environ["GHSYNC_REQUESTS_PER_SECOND"] = "100"
        ghsync("login", "--credentials", "grant.json")
        ghsync("sync")
        ghsync("report", "--out", "report.html")
        assert count(rows="health.daily_summary WHERE steps > 0") > 10

    with running(programs / "ghsync", "demo") as demo:
        assert any("Dagster is at" in line for line in demo.stdout), "the demo did not start"
        deadline = time.monotonic() + 240
        while not count("--demo", rows="google_health.heart_rate_raw"):
            assert time.monotonic() < deadline, "the demo imported nothing"
            time.sleep(2)
    assert demo.returncode == 0
    print(f"{ghsync('--version').strip()}: sync, report and demo work from a clean install")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="ghsync-install-") as scratch:
        main(Path(scratch), *sys.argv[1:])
