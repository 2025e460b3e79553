from hypothesis import given
from hypothesis import strategies as st

from ghsync_core.plan.spans import Spans

spans = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), max_size=6).map(Spans)


def members(each):
    return {n for n in range(-1, 32) if n in each}


def from_members(numbers):
    return Spans((n, n + 1) for n in numbers)


@given(spans, spans)
def test_spans_behave_as_sets_and_have_one_form(a, b):
    assert a | b == from_members(members(a) | members(b))
    assert a - b == from_members(members(a) - members(b))
    assert a & b == from_members(members(a) & members(b))
