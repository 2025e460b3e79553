from datetime import UTC, date, datetime

import httpx
import pytest

from ghsync_sim import STREAMS, Person, Quirks, Simulator


class Caller:
    """Calls the API by hand, as one person."""

    def __init__(self, sim, http, person, scopes=None):
        self.sim, self.http, self.person = sim, http, sim.add(person)
        self.headers = {"Authorization": f"Bearer {sim.access_token(person, scopes)}"}

    def get(self, path, **params):
        return self.http.get(f"/v4/users/me/{path}", params=params, headers=self.headers)

    def page(self, stream, **params):
        datatype, view = STREAMS[stream]
        method = ":reconcile" if view == "reconciled" else ""
        return self.get(f"dataTypes/{datatype.id}/dataPoints{method}", **params)

    def pages(self, stream, **params):
        pages = [self.page(stream, **params).raise_for_status().json()]
        while token := pages[-1].get("nextPageToken"):
            pages.append(self.page(stream, **params, pageToken=token).raise_for_status().json())
        return pages

    def walk(self, stream, **params):
        pages = self.pages(stream, **params)
        return [point for page in pages for point in page.get("dataPoints", [])]

    def rollup(self, type_id, start, end, **fields):
        limits = {
            side: {"date": {"year": day.year, "month": day.month, "day": day.day}}
            for side, day in (("start", start), ("end", end))
        }
        return self.http.post(
            f"/v4/users/me/dataTypes/{type_id}/dataPoints:dailyRollUp",
            json={"range": limits, "windowSizeDays": 1, **fields},
            headers=self.headers,
        )


class Clock:
    def __init__(self):
        self.time = datetime(2026, 3, 12, 20, tzinfo=UTC)

    def __call__(self):
        return self.time


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def sim(clock):
    with Simulator(now=clock, quirks=Quirks.none()) as simulator:
        yield simulator


@pytest.fixture
def http(sim):
    # Plain HTTP on loopback has no use for the certificate store, which is slow to load.
    with httpx.Client(base_url=sim.url, trust_env=False, verify=False) as client:
        yield client


@pytest.fixture
def call_as(sim, http):
    return lambda person, scopes=None: Caller(sim, http, person, scopes)


@pytest.fixture
def api(call_as):
    """Eleven and a half days of data, with a clock change on 8 March."""
    return call_as(Person(1, date(2026, 3, 1), heart_rate_per_day=600, scale=0.02))


@pytest.fixture
def blank(call_as):
    return call_as(Person.blank())
