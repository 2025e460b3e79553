import shutil
import stat
from contextlib import contextmanager
from statistics import fmean

import pytest
from playwright.sync_api import sync_playwright

from ghsync_cli.report.closeups import route_shape
from ghsync_cli.report.page import write_report
from ghsync_sim import Person, points
from tests.views.helpers import at, march, mirror

HOSTILE = (
    '</h3><script>alert(1)</script><img src=x onerror="alert(2)"> {{ 7 * 7 }} &amp;' + "W" * 90
)


@contextmanager
def visit(path, width=1200, scheme="light"):
    """Opens a report, and fails if it logs anything, asks for anything or is too wide."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    # Not shared between tests: no sync can run while Playwright holds the event loop.
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page(
            viewport={"width": width, "height": 900}, color_scheme=scheme, offline=True
        )
        events = []
        page.on("request", lambda request: events.append(request.url))
        for name in ("console", "pageerror", "dialog"):
            page.on(name, lambda event: events.append(str(event)))
        page.goto(path.as_uri())
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert events == [path.as_uri()]


@pytest.fixture(scope="module")
def synced(new_rig):
    with new_rig() as rig:
        rig.configure("steps_daily", "sleep_raw", "heart_rate_raw", "weight_raw", "exercise_raw")
        run = points.exercise(at(20, 9), at(20, 10), id="1", gps=True, displayName=HOSTILE)
        rig.join().put("exercise_raw", run)
        rig.sync()
        yield rig


def report(rig, path, *days):
    with rig.mirror() as opened:
        write_report(opened, "me", path / "report.html", *days)
    return path / "report.html"


@pytest.mark.parametrize(("width", "scheme"), [(1200, "light"), (340, "dark")])
def test_the_page_shows_every_part_and_html_in_a_name_stays_text(synced, tmp_path, width, scheme):
    with visit(report(synced, tmp_path), width, scheme) as page:
        newest = page.locator("#workouts .card").first
        assert newest.locator("h3").inner_text() == HOSTILE
        assert page.locator("script, img").count() == 0
        assert newest.locator(".route path").bounding_box()["height"] > 20
        for drawing in ("#night .deep", "#heart-rate .line", "[data-measure=steps] .bars"):
            assert page.locator(drawing).bounding_box()["width"] > 50
        brightness = page.evaluate(
            "getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]"
        )
        assert (int(brightness) < 128) == (scheme == "dark")


def test_the_command_writes_a_private_file_about_the_days_asked_for(synced, tmp_path):
    path = tmp_path / "a folder" / "mine.html"

    done = synced.cli("report", "--out", path, "--from", march(5), "--to", march(9))

    assert done.returncode == 0, done.stderr
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    true = [synced.people["me"].truth("steps_daily", march(day)) for day in range(5, 10)]
    steps = fmean(int(bucket["steps"]["countSum"]) for day in true for bucket in day)
    with visit(path) as page:
        assert page.locator(".figure").first.inner_text() == f"{steps:,.0f} a day"
        assert "9 Mar 2026" in page.inner_text("#night")
        assert "9 Mar 2026" in page.inner_text("#heart-rate")
        assert page.locator(".years rect").count() == 5
        assert "<script>" not in page.inner_text("body")


def test_a_folder_in_the_files_place_is_refused(synced, tmp_path):
    done = synced.cli("report", "--out", tmp_path)

    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "not an ordinary file" in done.stderr


def test_a_gap_breaks_the_line_and_the_buttons_change_the_period(rig, tmp_path):
    rig.configure(history_floor=march(1).replace(month=1))
    days = [march(1).replace(month=1), march(3), march(4), march(7), march(8)]
    mirror(rig, steps_daily=[points.rollup("steps", day, countSum="5000") for day in days])

    with visit(report(rig, tmp_path)) as page:

        def pieces(kind):
            return page.locator(f"#trends .pair:visible .{kind}").get_attribute("d").count("M")

        assert (pieces("bars"), pieces("line")) == (5, 3)
        page.click("label:text('30 days')")
        assert (pieces("bars"), pieces("line")) == (4, 2)


def test_the_calendar_tells_data_empty_pending_and_parked_apart(rig, tmp_path):
    person = mirror(rig, steps_raw=[points.interval("steps", at(5, 9), count="1")])
    person.put("weight_raw", {"weight": {"weightGrams": "heavy"}}, at=march(7))
    rig.configure("steps_raw", "weight_raw")
    for _ in range(8):
        rig.history()
        rig.clock.advance(minutes=20)
    rig.configure(history_floor=march(1).replace(month=2, day=27))

    with visit(report(rig, tmp_path)) as page:
        states = dict(text.split(": ") for text in page.locator(".years title").all_text_contents())
        assert "weight_raw 2026-03-07" in page.inner_text(".attention")
    days = ("02-28", "03-04", "03-05", "03-07", "03-15")
    assert [states[f"2026-{day}"] for day in days] == [
        "pending",
        "empty",
        "data",
        "parked",
        "recent",
    ]


def test_an_empty_account_is_told_what_to_do(rig, tmp_path):
    rig.join(Person.blank())

    with visit(report(rig, tmp_path), 340) as page:
        assert "Run ghsync sync" in page.inner_text(".welcome")
        assert page.locator(".plot, .figure").count() == 0


def test_a_route_across_the_date_line_stays_in_one_piece():
    shape = route_shape([(0, 179.99), (0, -180), (0, -179.99)])

    assert [round(x) for x, _ in shape[:3]] == [0, 50, 100]
