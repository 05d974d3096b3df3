import itertools
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glyphstudio.compute.sharing import sealed
from glyphstudio.compute.sharing.contrast import best_contrast
from glyphstudio.compute.sharing.pieces import deal_atoms, deal_pieces
from glyphstudio.compute.sharing.sealed import choose_design, deal
from glyphstudio.errors import UserError

SEALED = [
    *((2, n) for n in range(2, 31)),
    *((3, n) for n in range(3, 9)),
    *[(4, 4), (4, 5), (5, 5)],
]
DISGUISED = [(2, 2), (2, 3), (2, 4), (2, 5), (3, 3), (3, 4)]
EVERY = [(*choice, False) for choice in SEALED] + [(*choice, True) for choice in DISGUISED]


def test_the_linear_program_gives_the_published_contrasts():
    published = {"2/2": "1/2", "2/3": "1/3", "2/4": "1/3", "2/5": "3/10", "2/8": "2/7"}
    published |= {"3/3": "1/4", "3/4": "1/6", "3/5": "1/8", "4/4": "1/8"}
    assert {c: str(best_contrast(*map(int, c.split("/")))) for c in published} == published


def test_every_sealed_choice_has_the_best_contrast():
    for needed, holders in SEALED:
        assert choose_design(needed, holders).contrast == best_contrast(needed, holders)


def seen_by(design, ink, count):
    """The exact distribution of what `count` slides hold of a block, up to the order of its cells,
    which a uniform shuffle hides. The shuffle of rows makes every choice of slides alike."""
    rows = design.matrices[int(ink)].tolist()
    return Counter(
        tuple(sorted(zip(*some, strict=True))) for some in itertools.permutations(rows, count)
    )


@pytest.mark.parametrize(("needed", "holders", "disguised"), EVERY)
def test_too_few_slides_have_exactly_the_same_distribution_for_ink_and_paper(
    needed, holders, disguised
):
    design = choose_design(needed, holders, disguised)
    assert seen_by(design, True, needed - 1) == seen_by(design, False, needed - 1)
    assert seen_by(design, True, needed) != seen_by(design, False, needed)


@pytest.mark.parametrize(
    "choice", [(2, 2), (2, 3), (2, 5), (3, 3), (3, 4), (2, 2, True), (3, 3, True)]
)
def test_the_same_holds_cell_by_cell_over_every_outcome_of_the_dealer(choice):
    design = choose_design(*choice)
    orders = sealed._QUARTER_TURNS if design.turned else itertools.permutations(range(design.cells))
    outcomes = list(itertools.product(itertools.permutations(range(design.holders)), orders))
    slides, cells = (np.array(column) for column in zip(*outcomes, strict=True))
    covers = np.tile(np.arange(design.holders) % 2 == 0, (len(outcomes), 1))
    paper, ink = (
        design.blocks(np.full(len(outcomes), i), covers, slides, cells) for i in (False, True)
    )
    for few in itertools.combinations(range(design.holders), design.needed - 1):
        assert Counter(map(bytes, paper[:, few].copy())) == Counter(map(bytes, ink[:, few].copy()))


@pytest.mark.parametrize("holders", [3, 4])
def test_on_a_rota_ink_is_even_and_one_slide_is_still_a_coin_toss(holders):
    design = choose_design(2, holders)
    flips, covers = np.array([[0, 1], [1, 0]]), np.zeros((2, holders), bool)
    for order, ink in itertools.product(design.rota, (False, True)):
        outcomes = design.blocks(np.full(2, ink), covers, np.array([order, order]), flips)
        assert (outcomes.sum(axis=0) == 1).all()
        assert (outcomes.sum(axis=2) == 1).all()
    for one, other in itertools.combinations(deal(design, np.ones((12, 12), bool)), 2):
        assert ((~one & ~other).reshape(12, 2, 4, 3).sum(axis=(1, 3)) == 1).all()


def test_the_shuffles_are_uniform_and_come_from_the_operating_system(monkeypatch):
    counts = Counter(map(tuple, sealed._shuffles(60_000, 3).tolist()))
    assert len(counts) == 6
    assert all(abs(count - 10_000) < 600 for count in counts.values())

    secret, design = np.eye(20, dtype=bool), choose_design(3, 4)

    def twice():
        for _ in range(2):
            yield deal(design, secret)

    assert (np.diff(list(twice()), axis=0)).any()
    monkeypatch.setattr("os.urandom", lambda count: np.random.default_rng(0).bytes(count))
    assert not (np.diff(list(twice()), axis=0)).any()


@pytest.mark.parametrize(
    ("needed", "holders", "disguised"), [c for c in EVERY if c[1] in (2, 3, 4, 5, 7, 8, 30)]
)
def test_any_enough_slides_show_the_secret_and_no_cover(needed, holders, disguised):
    design, random = choose_design(needed, holders, disguised), np.random.default_rng(1)
    secret, *covers = random.random((holders + 1, 90, 90)) < 0.5
    toner = deal(design, secret, np.array(covers) if disguised else None)

    def tone(slides, picture):
        clear = ~toner[slides].any(axis=0)
        blocks = clear.reshape(90, design.block[0], 90, -1).mean(axis=(1, 3))
        return blocks[~picture].mean() - blocks[picture].mean()

    chosen = random.permutation(holders)[:needed]
    assert tone(chosen, secret) == pytest.approx(design.contrast, abs=0.025)
    assert tone(chosen[1:], secret) == pytest.approx(0, abs=0.025)
    if disguised:
        assert tone(chosen[:1], covers[chosen[0]]) == pytest.approx(design.cover_contrast)
        assert tone(chosen, covers[chosen[0]]) == pytest.approx(0, abs=0.025)


@pytest.mark.parametrize(
    ("choice", "nearest"),
    [((4, 8), "3 of 8"), ((6, 6), "5 of 5"), ((3, 30), "2 of 30"), ((2, 30, True), "2 of 5")],
)
def test_a_faint_choice_is_refused_with_the_nearest_that_works(choice, nearest):
    with pytest.raises(UserError, match=f"too faint.*nearest that works is {nearest}"):
        choose_design(*choice)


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
