from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import glyphstudio
from glyphstudio.printing.classroom import answer_pages, handout_pages
from glyphstudio.printing.classroom.example import Example, stacked
from glyphstudio.printing.classroom.kinds import kinds_of
from glyphstudio.printing.page import BOTTOM, LEFT, RIGHT, TOP, Cells, Group, Text
from glyphstudio.printing.pdf import pdf_bytes, pdf_pages
from glyphstudio.printing.svg import svg_bytes
from glyphstudio.translation import ENGLISH, LANGUAGES, Phrases, phrases

DEALS = {
    "pair": {},
    "2 of 3": {"holders": 3, "needed": 2},
    "3 of 3": {"holders": 3, "needed": 3},
    "textbook": {"holders": 4, "needed": 3, "look": "textbook"},
    "lots": {"holders": 20, "needed": 2},
    "few lots": {"holders": 8, "needed": 3},
    "rule": {"rule": "Teacher and 2 of (Ann, Ben, Chen)"},
    "pairs": {"rule": "(A and B) or (C and D) or (E and F)"},
    "master": {"rule": "Teacher or (Ann and Ben)"},
    "disguised": {"scheme": "disguised", "holders": 3, "needed": 2},
    "qr": {"holders": 3, "needed": 2, "qr": "clue"},
    "parts": {"scheme": "parts", "holders": 3},
}


@cache
def dealt(name, message="Hi"):
    options = DEALS[name]
    return glyphstudio.share(*[message] * ("qr" not in options), **options).group()


def document(pages_of, name, say=ENGLISH, message="Hi"):
    return pages_of([dealt(name, message)], DEALS[name].get("scheme", "sealed"), "Letter", say)


def flat(marks):
    for mark in marks:
        yield from flat(mark.marks) if isinstance(mark, Group) else [mark]


def text_of(pages):
    return " ".join(m.text for page in pages for m in flat(page.marks) if isinstance(m, Text))


def assert_within_margins(pages, tmp_path):
    (tmp_path / "pages.pdf").write_bytes(pdf_bytes(pages, ""))
    for page in pdf_pages(tmp_path / "pages.pdf", 2 * 25.4):
        y, x = np.argwhere(page < 200).T / 2
        assert LEFT - 1 <= x.min() < x.max() <= RIGHT + 1
        assert TOP - 1 <= y.min() < y.max() <= BOTTOM + 1


@pytest.mark.parametrize("name", sorted(DEALS.keys() - {"parts"}))
def test_the_table_has_blocks_that_were_dealt_and_that_stack_as_it_says(name):
    slides, scheme = dealt(name), DEALS[name].get("scheme", "sealed")
    example = Example(kinds_of([slides], scheme, ENGLISH)[0].design)
    down, across = example.design.layout.shape
    for slide in example.slides:
        toner = slides.toner(slide)
        tiles = toner.reshape(-1, down, toner.shape[1] // across, across).swapaxes(1, 2)
        for lit, shuffle in np.ndindex(2, 2):
            assert (tiles == example.pixel(lit, shuffle)[slide - 1]).all(axis=(2, 3)).any()
    for shuffle in range(2):
        light, dark = example.pixel(True, shuffle), example.pixel(False, shuffle)
        assert all((light[slide - 1] == dark[slide - 1]).all() for slide in example.too_few)
        for stack in example.enough:
            assert slides.are_enough(stack)
            assert stacked(dark, stack).all()
            assert not stacked(light, stack).all()


@pytest.mark.parametrize(
    ("name", "said", "unsaid", "answer"),
    [
        ("pair", "A coin toss", "Stray light", "2 of 4."),
        ("2 of 3", "Stack any 2 to", "A coin toss", "In 3 ways"),
        ("3 of 3", "Too few", "Stack any", "the last slide decides"),
        ("textbook", "dark pixels on a lighter ground", "rim", "1 of 9."),
        ("lots", "Stray light", "cover picture", "In 190 ways"),
        ("rule", "Teacher and any 2 of (Ann, Ben, Chen)", "lots", "Always needed: Teacher."),
        ("pairs", "shut out the light", "A coin toss", "Nobody is always needed."),
        ("disguised", "cover picture", "A coin toss", "Each spare cell"),
        ("parts", "cut for 3 slides", "block", "A piece gives"),
    ],
)
def test_the_handout_is_of_its_scheme_and_the_key_answers_it(name, said, unsaid, answer):
    handout, key = (text_of(document(pages_of, name)) for pages_of in (handout_pages, answer_pages))
    assert said in handout
    assert unsaid not in handout
    assert answer in key
    asked = handout.partition("Think about it")[2].split("?")
    assert len(asked) > 3
    assert all(question.strip() in key for question in asked)


@pytest.mark.parametrize("name", ["2 of 3", "parts"])
def test_the_handout_is_the_same_for_any_message(name):
    one, other = (document(handout_pages, name, message=m) for m in ("Hi", "明天见"))
    assert [svg_bytes(page, "") for page in one] == [svg_bytes(page, "") for page in other]


def test_groups_of_different_sizes_get_a_handout_each_and_one_key():
    sets = [
        replace(dealt("2 of 3"), title="Owls", names=("Ann", "Ben", "Chen / Dee")),
        replace(dealt("pair"), title="Foxes", names=("Eve", "Fay")),
        dealt("2 of 3", "明天见"),
    ]
    threes, twos = (text_of([page]) for page in handout_pages(sets, "sealed", "A4", ENGLISH))
    assert "Owls, Group 3 A message has been shared among 3" in threes
    assert "Foxes A message has been shared among 2" in twos
    key = answer_pages(sets, "sealed", "A4", ENGLISH)
    for words in (f"Owls Set {sets[0].code} Stack any 2 of 3", "3 Chen / Dee", "2 Fay", "2 of 6."):
        assert words in text_of(key)
    pictures = [mark.toner for mark in flat(key[0].marks) if isinstance(mark, Cells)]
    assert all((p == s.secret()).all() for p, s in zip(pictures, sets, strict=True))


def test_the_handout_lists_those_of_whom_any_one_will_do():
    sets = glyphstudio.share("Hi", rule="(Ann or Ben) and 1 of (Chen, Dara, Eli)").sets
    handout = text_of(handout_pages(sets, "sealed", "A4", ENGLISH))
    assert "(Ann or Ben) and any one of (Chen, Dara, Eli)" in handout


def test_a_hunt_is_explained_as_one_and_only_the_answer_key_names_stations():
    hunt = glyphstudio.share("Oak\n---\nGym", hunt=True, pupil_language="en")
    handout, key = (text_of(hunt.document(name)) for name in ("handout", "answer_key"))
    assert "Lay the key on the clue" in handout
    assert "set code" not in handout and "Station 2" not in handout
    assert f"Station 2 Set {hunt.codes[1]} Key and clue" in key


def test_a_long_list_of_holders_runs_on_to_another_sheet(tmp_path):
    names = [f"Pupil{n}" for n in range(70)]
    sets = glyphstudio.share("Hi", rule=f"Teacher and 1 of ({', '.join(names)})").sets
    key = answer_pages(sets, "sealed", "Letter", ENGLISH)
    assert set(names) <= set(text_of(key).split())
    assert_within_margins(key + handout_pages(sets, "sealed", "Letter", ENGLISH), tmp_path)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_fullest_handouts_fit_one_sheet_in_every_language(language, tmp_path):
    for name in ("lots", "disguised"):
        pages = document(handout_pages, name, phrases(language))
        assert len(pages) == 1
        assert_within_margins(pages, tmp_path)


def test_a_longer_wording_goes_on_to_another_page(tmp_path):
    step = "Look at your slide alone, and write down what you think the message is."
    say = Phrases("th", {step: "ดูแผ่นใสของตัวเอง\n" * 60, "Light pixel": "明るいピクセル" * 5})
    pages = document(handout_pages, "2 of 3", say)
    assert len(pages) > 1
    assert text_of(pages).endswith("if one slide is lost?")
    assert_within_margins(pages, tmp_path)
