"""Asks the UI of `ghsync up` whether Dagster's daemon is alive."""

import httpx

from ghsync_cli.diagnosis.finding import Finding

_QUERY = "{ instance { daemonHealth { allDaemonStatuses { required healthy } } } }"


def check_dagster(port: int) -> Finding:
    address = f"http://127.0.0.1:{port}"
    try:
        reply = httpx.post(
            f"{address}/graphql", json={"query": _QUERY}, timeout=10, trust_env=False
        )
        daemons = reply.json()["data"]["instance"]["daemonHealth"]["allDaemonStatuses"]
        alive = all(daemon["healthy"] for daemon in daemons if daemon["required"])
    except httpx.ConnectError:
        text = "Not running, so nothing syncs by itself. `ghsync up` starts it."
        return Finding("note", "Dagster", text)
    except (httpx.HTTPError, ValueError, LookupError, TypeError):
        remedy = "If that is `ghsync up`, restart it; else set GHSYNC_UI_PORT to a free port."
        return Finding("warn", "Dagster", f"What listens at {address} is no working UI. {remedy}")
    if not alive:
        remedy = "Give it a minute if it has just started; else restart `ghsync up`."
        return Finding("FAIL", "Dagster", f"The UI answers, but the daemon is silent. {remedy}")
    return Finding("ok", "Dagster", f"The daemon is alive, and the UI answers at {address}")
