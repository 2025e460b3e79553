from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from ghsync_core.catalogue import STREAMS
from ghsync_core.plan.sizing import Sizing
from ghsync_core.plan.window import Window

HEART = STREAMS["heart_rate_raw"]
DAY = Window.of_days(date(2026, 3, 8), date(2026, 3, 9))


@given(
    hourly=st.lists(st.floats(1e-6, 10_000), min_size=24, max_size=24),
    capacity=st.integers(1, 5000),
    ceiling=st.none() | st.integers(900, 200_000),
    found=st.none() | st.integers(0, 50_000),
    now=st.integers(DAY.start - 10, DAY.end + 10),
)
def test_a_days_pieces_cover_it_with_no_gap_and_no_overlap(hourly, capacity, ceiling, found, now):
    sizing, end = Sizing(HEART, sum(hourly), hourly, capacity, ceiling), DAY.end
    while end > DAY.start:
        piece = sizing.piece(Window(DAY.start, end), found=found, now=now)
        assert DAY.start <= piece.start < piece.end == end
        assert piece.seconds <= (ceiling or DAY.seconds)
        end = piece.start


def test_a_capacity_that_chance_lowered_comes_back():
    sizing = Sizing.load(HEART)
    sizing.learn_page(1, cut=True)
    assert sizing.capacity == 5000
    sizing.learn_page(1, cut=True)
    assert sizing.capacity == 625

    for _ in range(48):
        sizing.learn_page(400, cut=False)

    assert sizing.capacity == 5000
