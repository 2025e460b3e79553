"""Asks the UI of `ghsync up` whether Dagster's daemon is alive."""

from pathlib import Path

import httpx

from ghsync_cli.diagnosis.finding import Finding
from ghsync_cli.stack.home import dagster_folder, served_at

_QUERY = "{ instance { daemonHealth { allDaemonStatuses { required healthy } } } }"


def check_dagster(home: Path) -> Finding:
    if not (address := served_at(dagster_folder(home))):
        text = "Not running, so nothing syncs by itself. `ghsync up` starts it."
        return Finding("note", "Dagster", text)
    remedy = "Give it a minute if it has just started; else restart `ghsync up`."
    try:
        reply = httpx.post(
            f"{address}/graphql", json={"query": _QUERY}, timeout=10, trust_env=False
        )
        daemons = reply.json()["data"]["instance"]["daemonHealth"]["allDaemonStatuses"]
        alive = all(daemon["healthy"] for daemon in daemons if daemon["required"])
    except (httpx.HTTPError, ValueError, LookupError, TypeError):
        return Finding("warn", "Dagster", f"No working UI answers at {address}. {remedy}")
    if not alive:
        return Finding("FAIL", "Dagster", f"The UI answers, but the daemon is silent. {remedy}")
    return Finding("ok", "Dagster", f"The daemon is alive, and the UI answers at {address}")
