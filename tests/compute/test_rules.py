import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glyphstudio.compute.sharing.rules import combine, parse_rule
from glyphstudio.errors import UserError


def rules(names):
    def lists(parts):
        listed = st.lists(parts, min_size=2, max_size=4, unique=True)
        return st.builds(lambda own, n: combine(n % len(own) + 1, own), listed, st.integers(0, 3))

    return lists(st.recursive(names, lists, max_leaves=3)).filter(
        lambda rule: not all(rule.allows([name]) for name in rule.names)
    )


def allowed(rule):
    groups = itertools.chain(*(itertools.combinations(sorted(rule.names), n) for n in range(7)))
    return {group for group in groups if rule.allows(group)}


def test_and_binds_before_or_and_slides_are_numbered_by_first_mention():
    rule = parse_rule("Teacher and 2 of (Ann, Ben, Chen) or Head and Ann")
    assert rule.names == ("Teacher", "Ann", "Ben", "Chen", "Head")
    assert rule.allows({"Teacher", "Ben", "Chen"}) and rule.allows({"Head", "Ann"})
    assert not rule.allows({"Ann", "Ben", "Chen"}) and not rule.allows({"Teacher", "Head", "Ben"})


@pytest.mark.parametrize(
    "typed",
    [
        "Ms Li AND two of(Ann,Ben,Chen)",
        "  Ms  Li\n& any 2 of (Ann; Ben; Chen)",
        "“Ms Li” and ２ of（Ann，Ben、Chen）",
        "Ms Li + 2 of (\nAnn\r\nBen\nChen\n)",
        "(Ms Li and ms li) and (2 of (Ann, Ben, Chen))",
    ],
)
def test_a_rule_as_people_type_it(typed):
    assert str(parse_rule(typed)) == "Ms Li and 2 of (Ann, Ben, Chen)"


@given(rules(st.sampled_from(["Ann", "Mary Jo", "and", "Li, Wei", "小明", "one of us"])))
def test_a_rule_reads_back_as_it_is_written(rule):
    assert allowed(parse_rule(str(rule))) == allowed(rule)


@given(st.lists(st.sampled_from([*'AB(),"2', " and ", " or ", " of "]), max_size=12).map("".join))
def test_any_text_is_a_rule_or_a_clear_error(text):
    try:
        assert len(parse_rule(text).names) > 1
    except UserError as error:
        assert any(word in str(error) for word in ("position", "alone", "one name"))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("A and", "position 6, its end: a name is missing"),
        ("A and (B", "position 9, its end"),
        ("A and 2 of B, C", "position 7: list the names after “of” in brackets"),
        ("A and 4 of (B, C, D)", "position 7: the number should be from 1 to 3"),
        ("2 of (A, B, a)", "position 13: A is in the list twice"),
        ("A, B", "position 2"),
        ('A and "B', "position 7: a quote is not closed"),
        ("(" * 500, "over 20 deep"),
        ("T and one of A or B", "position 7: list the names"),
        ("T and any one of 30", "position 7: list the names"),
        ("T and either A or B", "position 7: use brackets in place of “either”"),
        ("T and 2 of (A, B, C and D)", "position 19: part the last names with a comma"),
        ("Prof (Smith) and Ann", "position 6: “and” or “or” should come next"),
        ("A or B", "alone"),
    ],
)
def test_a_malformed_rule_gets_its_position_named(text, complaint):
    with pytest.raises(UserError, match=complaint):
        parse_rule(text)
