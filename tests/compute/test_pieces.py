import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from glyphstudio.compute.sharing.pieces import deal_atoms, deal_pieces


@given(
    st.lists(st.tuples(st.integers(60, 400), st.integers(1, 4)), min_size=1, max_size=5),
    st.integers(2, 8),
)
def test_pieces_are_even_and_nobody_holds_most_of_a_character(characters, holders):
    points = [np.column_stack(np.divmod(np.arange(size), 9)) for size, _ in characters]
    parts = [np.minimum(np.arange(size) // 5, count - 1) for size, count in characters]
    dealt = deal_pieces(points, parts, holders)
    held = np.array([np.bincount(each, minlength=holders) for each in dealt])
    assert held.sum(axis=1).tolist() == [size for size, _ in characters]
    assert (held.max(axis=1) <= 0.8 * held.sum(axis=1)).all()
    assert np.ptp(held.sum(axis=0)) <= max(0.15 * held.sum() / holders, 1)


def test_atoms_that_meet_go_to_different_holders():
    holder_of = deal_atoms([[(0, 5), (1, 9)], [(0, 5), (2, 9)], [(3, 6), (1, 9)]], 2)
    assert holder_of[1] != holder_of[0] != holder_of[2]
    assert holder_of[3] != holder_of[1]


def test_a_halving_leaves_no_hairline_of_a_stroke():
    ink = np.zeros((106, 61), bool)
    ink[:, 26:35] = ink[47:51] = True
    points = np.argwhere(ink)
    (holders,) = deal_pieces([points], [np.zeros(len(points), np.intp)], 2, even=False)
    on_the_bar = (points[:, 0] >= 47) & (points[:, 0] < 51)
    assert len(set(holders[on_the_bar])) == 1
