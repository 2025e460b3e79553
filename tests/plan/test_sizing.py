from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from ghsync_core.catalogue import STREAMS
from ghsync_core.plan.rhythm import Rhythm
from ghsync_core.plan.sizing import Sizing
from ghsync_core.plan.spans import Spans
from ghsync_core.plan.window import Window

HEART = STREAMS["heart_rate_raw"]
DAY = Window.of_days(date(2026, 3, 8), date(2026, 3, 9))
MOMENTS = st.integers(DAY.start - 10, DAY.end + 10)


@given(
    hourly=st.lists(st.floats(1e-6, 10_000), min_size=24, max_size=24),
    capacity=st.integers(1, 5000),
    ceiling=st.none() | st.integers(900, 200_000),
    silent=st.lists(st.integers(0, 9), min_size=24, max_size=24),
    gaps=st.lists(st.tuples(MOMENTS, MOMENTS), max_size=3),
    now=MOMENTS,
)
def test_a_days_pieces_cover_it_with_no_gap_and_no_overlap(
    hourly, capacity, ceiling, silent, gaps, now
):
    rhythm = Rhythm(hourly, silent, Spans(gaps))
    sizing, end = Sizing(HEART, sum(hourly), rhythm, capacity, ceiling), DAY.end
    while end > DAY.start:
        piece = sizing.piece(Window(DAY.start, end), now=now)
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


def test_short_pages_do_not_lower_the_capacity_below_what_was_just_served():
    sizing = Sizing.load(HEART)
    for size in (5000, 1, 1, 2, 2):
        sizing.learn_page(size, cut=True)

    assert sizing.capacity > 4500


def test_a_capacity_that_google_lowered_is_followed():
    sizing = Sizing.load(HEART)
    for size in [5000] + [1000] * 200:
        sizing.learn_page(size, cut=True)

    assert sizing.capacity == 1000


def test_one_thin_piece_corrects_a_density_that_was_guessed_far_too_high():
    sizing = Sizing.load(HEART)
    sizing.rhythm.scale_to(300_000)
    piece = sizing.piece(DAY)

    sizing.learn(piece, [HEART.timing.axis.bound(at) for at in range(piece.start, piece.end, 60)])

    assert sizing.piece(Window(DAY.start, piece.start)).start == DAY.start


def read_a_day(sizing, number, worn_hours):
    """Gives the size of each piece, at 1,200 records in each hour that the band is worn."""
    day = Window(DAY.start - number * DAY.seconds, DAY.end - number * DAY.seconds)
    sizes, end = [], day.end
    while end > day.start:
        piece = sizing.piece(Window(day.start, end))
        moments = [at for at in range(piece.start, end, 3) if at // 3600 % 24 in worn_hours]
        sizing.learn(piece, [HEART.timing.axis.bound(at) for at in moments])
        sizes, end = [*sizes, len(moments)], piece.start
    return sizes


def test_a_band_worn_only_at_night_soon_takes_the_fewest_pieces():
    sizing = Sizing.load(HEART)
    for number in range(7):
        read_a_day(sizing, number, range(6, 13))

    sizes = read_a_day(Sizing.load(HEART, sizing.saved()), 7, range(6, 13))

    assert len(sizes) == 2
    assert max(sizes) < 5000


def test_a_few_days_off_the_wrist_make_no_later_piece_overflow():
    sizing = Sizing.load(HEART)
    for number in range(4):
        read_a_day(sizing, number, range(3))

    assert max(read_a_day(sizing, 4, range(24))) < 5000
