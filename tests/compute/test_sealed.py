import itertools
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glyphstudio.compute.sharing import sealed
from glyphstudio.compute.sharing.designs import choose_design
from glyphstudio.compute.sharing.rules import Rule, parse_rule
from glyphstudio.compute.sharing.sealed import deal
from glyphstudio.errors import UserError
from tests.compute.test_rules import rules


def some(letter, count):
    return ", ".join(f"{letter}{n}" for n in range(count))


SEALED = [*((2, n) for n in range(2, 31)), *((3, n) for n in range(3, 9)), (4, 4), (4, 5), (5, 5)]
DISGUISED = [(2, 2), (2, 3), (2, 4), (2, 5), (3, 3), (3, 4)]
NAMED = [
    "Teacher and 2 of (Ann, Ben, Chen)",
    "Teacher or 2 of (Ann, Ben, Chen)",
    "(A and B) or (B and C) or (C and D)",
    "(A and B) or (C and D) or (E and F)",
    "2 of (A and B, C, D or E)",
    f"Teacher and 1 of ({some('P', 30)})",
    f"Teacher and 2 of ({some('P', 14)})",
    f"(T and 1 of ({some('P', 11)})) or (U and 1 of ({some('P', 11)}))",
    " and ".join(f"1 of ({some(team, 3)})" for team in "ABCD"),
]
EVERY = [
    *((Rule.threshold(*choice), False) for choice in SEALED),
    *((Rule.threshold(*choice), True) for choice in DISGUISED),
    *((parse_rule(text), False) for text in NAMED),
    (parse_rule(NAMED[0]), True),
    (parse_rule(NAMED[5]), True),
]
every_design = pytest.mark.parametrize(
    ("rule", "disguised"), EVERY, ids=[f"{str(rule)[:30]} {worn}" for rule, worn in EVERY]
)


def largest_that_are_too_few(rule, chosen=(), rest=None):
    """Any other group that is too few holds a part of what one of these holds."""
    rest = rule.names if rest is None else rest
    if not rule.allows([*chosen, *rest]):
        yield *chosen, *rest
    elif not rule.allows(chosen):
        yield from largest_that_are_too_few(rule, (*chosen, rest[0]), rest[1:])
        yield from largest_that_are_too_few(rule, chosen, rest[1:])


def seatings(design, group):
    """Every way in which the group can hold as many different rows as its lots allow."""
    first, choices = 0, []
    for seats in design.seats:
        most = min(len({*seats.names} & {*group}), seats.rows)
        choices.append(itertools.combinations(range(first, first + seats.rows), most))
        first += seats.rows
    return [sum(rows, ()) for rows in itertools.product(*choices)]


def assert_exactly_secret(design):
    """Up to the order of the columns, which a uniform shuffle hides."""
    for group in largest_that_are_too_few(design.rule):
        for rows in seatings(design, group):
            dark, lit = (sorted(matrix[list(rows)].T.tolist()) for matrix in design.clear)
            assert dark == lit


@every_design
def test_too_few_slides_have_exactly_the_same_distribution_for_ink_and_paper(rule, disguised):
    assert_exactly_secret(choose_design(rule, disguised))


@given(rules(st.sampled_from("ABCDEF")), st.booleans())
def test_any_rule_is_refused_or_shown_to_just_those_whom_it_allows(rule, disguised):
    with suppress(UserError):
        design = choose_design(rule, disguised)
        assert_exactly_secret(design)
        covers = np.zeros((len(rule.names), 30, 2), bool)
        toner = deal(design, np.tile([False, True], (30, 1)), covers)
        stack = toner[[rule.names.index(name) for name in rule.least_group()]].any(axis=0)
        dark, lit = np.hsplit(~stack, 2)
        assert lit.any()
        assert design.speckle or not dark.any()


@pytest.mark.parametrize(
    "design",
    [
        *(choose_design(Rule.threshold(*choice)) for choice in [(2, 2), (2, 3), (2, 4), (3, 3)]),
        *(choose_design(Rule.threshold(n, n), disguised=True) for n in (2, 3)),
        *(choose_design(parse_rule(text)) for text in NAMED[:4]),
        replace(choose_design(Rule.threshold(2, 4)), is_even=True),
    ],
)
def test_the_same_holds_cell_by_cell_over_every_outcome_of_the_dealer(design):
    names, orders = design.rule.names, list(itertools.permutations(range(design.clear.shape[2])))
    rows = np.tile([seatings(design, [name]).pop()[0] for name in names], (len(orders), 1))
    dark, lit = (
        sealed.blocks(design, np.full(len(orders), is_lit), rows % 2 == 0, rows, np.array(orders))
        for is_lit in (False, True)
    )
    for size in range(1, len(names) + 1):
        for group in itertools.combinations(range(len(names)), size):
            seen = [Counter(map(bytes, toner[:, group].copy())) for toner in (dark, lit)]
            is_enough = design.rule.allows([names[n] for n in group])
            if not (is_enough and design.one_group_at_a_time and size > 2):
                assert (seen[0] != seen[1]) == is_enough


@pytest.mark.parametrize("choice", [(2, 2), (2, 3), (2, 4), (3, 3)])
def test_light_stays_centred_in_its_block(choice):
    layout = choose_design(Rule.threshold(*choice)).layout
    for column in range(layout.max() + 1):
        assert (np.argwhere(layout == column).mean(axis=0) * 2 + 1 == layout.shape).all()


def test_the_shuffles_are_uniform_and_come_from_the_operating_system(monkeypatch):
    counts = Counter(map(tuple, sealed._shuffles(60_000, 3).tolist()))
    assert len(counts) == 6
    assert all(abs(count - 10_000) < 600 for count in counts.values())

    secret, design = np.eye(20, dtype=bool), choose_design(Rule.threshold(3, 4))
    assert (deal(design, secret) != deal(design, secret)).any()
    monkeypatch.setattr("os.urandom", lambda count: np.random.default_rng(0).bytes(count))
    assert (deal(design, secret) == deal(design, secret)).all()


@every_design
def test_enough_slides_show_the_secret_and_no_cover(rule, disguised):
    design, random = choose_design(rule, disguised), np.random.default_rng(1)
    lit, *covers = random.random((len(rule.names) + 1, 70, 70)) < 0.5
    toner = deal(design, lit, np.array(covers) if disguised else None)

    def tone(slides, light):
        clear = ~toner[slides].any(axis=0)
        blocks = clear.reshape(70, len(design.layout), 70, -1).mean(axis=(1, 3))
        return blocks[light].mean() - blocks[~light].mean()

    chosen = [rule.names.index(name) for name in rule.least_group()]
    assert tone(chosen, lit) == pytest.approx(design.contrast, abs=0.015)
    assert tone(chosen[1:], lit) == pytest.approx(0, abs=0.025)
    if disguised:
        assert tone(chosen[:1], ~covers[chosen[0]]) == pytest.approx(1 / design.layout.size)
        assert tone(chosen, covers[chosen[0]]) == pytest.approx(0, abs=0.025)


@pytest.mark.parametrize(
    ("rule", "disguised", "nearest"),
    [
        (Rule.threshold(4, 8), False, "3 of 8"),
        (Rule.threshold(6, 6), False, "5 of 5"),
        (Rule.threshold(3, 30), False, "2 of 30"),
        (Rule.threshold(2, 30), True, "2 of 6"),
        (parse_rule(f"T and 3 of ({some('P', 30)})"), False, f"T and 2 of ({some('P', 30)})"),
    ],
)
def test_a_faint_rule_is_refused_with_the_nearest_that_works(rule, disguised, nearest):
    with pytest.raises(UserError, match="too faint") as error:
        choose_design(rule, disguised)
    assert str(error.value).endswith(f"nearest that works is {nearest}.")
