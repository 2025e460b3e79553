"""Runs the simulator in a process of its own, and prints one JSON line that says where it is."""

import argparse
import signal
import threading
from dataclasses import fields
from datetime import date, datetime, timedelta
from typing import Any

import orjson

from ghsync_sim import Person, Quirks, Quota, Simulator, Trip
from ghsync_sim.messages import Reply, Request, json_reply, refuse
from ghsync_sim.times import Json, system_now


def _person(text: str) -> Person:
    options = {"seed": 1, "since": str(system_now().date() - timedelta(30)), **orjson.loads(text)}
    day = date.fromisoformat
    for name in ("since", "until"):
        options[name] = day(options[name]) if options.get(name) else None
    if options.get("trips"):
        options["trips"] = [
            Trip(day(first), day(last), zone) for first, last, zone in options["trips"]
        ]
    if jumps := options.get("heart_rate_from"):
        options["heart_rate_from"] = {day(first): count for first, count in jumps.items()}
    return Person(**options)


def _quirks(text: str) -> Quirks:
    if text == "none":
        return Quirks.none()
    options: dict[str, Any] = {
        name: timedelta(seconds=value) if name.endswith("_lifetime") else value
        for name, value in orjson.loads(text).items()
    }
    return Quirks(**options)


def _quota(text: str) -> Quota:
    return Quota(**orjson.loads(text))


def _instant(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None:
        raise argparse.ArgumentTypeError("give a zone, as in 2026-03-10T12:00:00Z")
    return moment


def _logged(request: Request) -> Json:
    return {
        f.name: getattr(request, f.name)
        for f in fields(request)
        if f.name not in ("body", "headers")
    }


def _add_controls(sim: Simulator) -> None:
    def clear(_: dict[str, str]) -> Reply:
        sim.requests.clear()
        return json_reply({})

    def warm(query: dict[str, str]) -> Reply:
        try:
            return json_reply(
                {"records": sum(p.warm(query.get("stream", "")) for p in sim.people.values())}
            )
        except ValueError as error:
            raise refuse(400, str(error)) from None

    sim.controls["GET", "/control/requests"] = lambda _: json_reply(
        [_logged(r) for r in sim.requests]
    )
    sim.controls["DELETE", "/control/requests"] = clear
    sim.controls["POST", "/control/warm"] = warm


def main() -> None:
    parser = argparse.ArgumentParser("python -m ghsync_sim", description=__doc__)
    parser.add_argument("--port", type=int, default=0, help="default: any free port")
    parser.add_argument(
        "--person",
        type=_person,
        action="append",
        metavar="JSON",
        help="Person's arguments; may be repeated",
    )
    parser.add_argument("--quirks", type=_quirks, metavar="JSON", help="Quirks' fields, or 'none'")
    parser.add_argument("--quota", type=_quota, metavar="JSON", help="Quota's arguments")
    parser.add_argument("--now", type=_instant, help="stop the clock at this instant")
    options = parser.parse_args()

    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    with Simulator(
        lambda: options.now or system_now(), options.port, options.quirks, options.quota
    ) as sim:
        _add_controls(sim)
        people = options.person or [_person("{}")]
        address = {
            "url": sim.url,
            "credentials": [sim.credentials(person) for person in people],
            "users": [person.user_id for person in people],
            "client_secret": sim.client_secret(),
        }
        print(orjson.dumps(address).decode(), flush=True)
        stop.wait()


if __name__ == "__main__":
    main()
