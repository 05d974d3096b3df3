import itertools
import shlex
import zipfile
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scipy.stats import chisquare

import glyphstudio
from glyphstudio.errors import UserError
from glyphstudio.glyphs.pdf import read_pdf_text
from glyphstudio.printing.pdf import pdf_pages
from glyphstudio.project.stages.shares import SHARES
from glyphstudio.project.storage import open_project
from glyphstudio.sharing.class_files import pasted_class_list, read_class_list
from glyphstudio.sharing.class_list import Group, updated
from glyphstudio.sharing.dealing import deal_shares
from glyphstudio.sharing.settings import ShareParams

CLEAN = 'group,holder,message\nRed,Ann,"Hi, 你好"\nRed,Ben,\nRed,陈明,\n2,Dee,007\n2,Eli,007\n'
GROUPS = (
    Group(name="Red", holders=("Ann", "Ben", "陈明"), message="Hi, 你好"),
    Group(name="2", holders=("Dee", "Eli"), message="007"),
)


@pytest.fixture
def run(command):
    Path("class.csv").write_text(CLEAN, "utf-8")
    return lambda words, status=0: command(*shlex.split(words), status=status)


def sets_of(path):
    return open_project(path).result(SHARES).sets


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        "Class 7b;;\r\r Message ;Pupil name;GROUP\r"
        "Hi, 你好;Ann;Red\r;Ben;\r;陈明;ｒｅｄ.\r;;\r007;Dee;2\r;Eli;".encode(),
        "Red\tAnn, Ben，陈明\tHi, 你好\n2\tDee; Eli\t007".encode(),
        "小组|姓名|notes|消息\nRed|Ann|x|Hi, 你好\n2|Dee||007\nRed|Ben\nRed|陈明\n2|Eli".encode(),
    ],
)
def test_a_list_as_teachers_save_it(tmp_path, data):
    (tmp_path / "list.csv").write_bytes(data)
    assert read_class_list(tmp_path / "list.csv") == GROUPS


@pytest.mark.parametrize(
    "text",
    [
        'Groups\tFirst name\tSurname\tSecret message\nA\tAnn\tLee\t"Hi" said Tom\n\tBo\tWu',
        'Team;Student 1;Student 2;Student 3;Message\nA;Ann Lee;Bo Wu;;"""Hi"" said Tom"',
    ],
)
def test_names_in_several_columns(text):
    expected = Group(name="A", holders=("Ann Lee", "Bo Wu"), message='"Hi" said Tom')
    assert pasted_class_list(text) == (expected,)


@pytest.mark.parametrize(
    ("rows", "seats"),
    [
        ('red,"Anne, Benjamin, 陈明"', ("Anne", "Benjamin", "陈明")),
        ("RED,Zed", ("Ann", "Ben", "陈明 / Zed")),
        ('Red,"陈明, ann"', ("ann", "-", "陈明")),
    ],
)
def test_a_newer_list_keeps_the_seats_the_message_and_the_other_groups(rows, seats):
    newer = pasted_class_list(f"group,holder\n{rows}")
    assert updated(GROUPS, newer, GROUPS) == (GROUPS[0].replace(holders=seats), GROUPS[1])


def test_a_spreadsheet_with_numbers_and_merged_cells(tmp_path):
    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        text = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    rows = [["Group", "Holder", "Message"], [1, "Ann", 1234], ["", "Ben", ""]]
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(tmp_path / "list.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="a">{body}</table:table>')
    expected = Group(name="1", holders=("Ann", "Ben"), message="1234")
    assert read_class_list(tmp_path / "list.ods") == (expected,)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Owls\tAnn, Ben, Cat", "needs a row of headings"),
        ("group,child,message\nA,Ann,x", "If that is child, rename it"),
        ("班,组,姓名\n1,2,x", "could be 班 or 组"),
        ("Ann\nBen", "needs a row of headings"),
        ("group,holder,message\n", "no groups"),
        ("group,holder,message\n,Ann,x", "row 2: there is no group"),
        ("group,holder,message\nA,Ann,x\nA,Ben,y", "row 3: group A already has another message"),
        ("group,holder,message\nA,Ann,Hi, you", "row 2 has more cells"),
    ],
)
def test_an_ambiguous_list_names_the_cause(text, complaint):
    with pytest.raises(UserError, match=complaint):
        pasted_class_list(text)


def test_each_group_gets_its_own_size_names_and_secret(run):
    Image.fromarray(np.tri(40, dtype=bool)).save("map.png")
    Path("class.csv").write_text(f"{CLEAN}Blue,Fay,map.png\nBlue,Gus,\n", "utf-8")
    assert "Any 2 of a group" in run("share --class class.csv --save p.gstudio --handout --out s")
    assert [(s.title, s.names) for s in sets_of("p.gstudio")] == [
        *((group.name, group.holders) for group in GROUPS),
        ("Blue", ("Fay", "Gus")),
    ]
    assert sets_of("p.gstudio")[2].secret().mean() > 0.3
    assert [len(list(pdf_pages(f"s/slide-{n}.pdf", 20))) for n in (1, 2, 3)] == [3, 3, 1]
    Path("map.png").unlink()
    run("share --project p.gstudio --class class.csv --holder ' eli' --out again")
    run("share --project p.gstudio --format html --holder Fay --out web")
    assert Path("web/group-3-slide-1-Fay.html").exists()
    assert "Slide 2 Eli" in read_pdf_text("again/group-2-slide-2.pdf", 0)
    assert "No holder is called Zed" in run("share --project p.gstudio --holder Zed --out x", 2)
    assert not open_project("p.gstudio").without_secrets().recipe[SHARES].class_list


def test_latecomers_and_new_groups_change_no_other_slide(run):
    run("share --class class.csv --save p.gstudio --out s")
    head, *rows = CLEAN.splitlines()
    later = [head, "New,Gus,007", "New,Hal,", "2,Fay,", *reversed(rows)]
    Path("class.csv").write_text("\n".join(later), "utf-8")
    said = run("share --project p.gstudio --class class.csv --holder Fay --save q.gstudio --out f")
    assert "Group New: the slides are new" in said
    assert "Add --save" in run("share --project p.gstudio --class class.csv --out g", 2)
    assert "Eli and Fay have copies of one slide" in said
    (red, two), (red_now, two_now, new) = sets_of("p.gstudio"), sets_of("q.gstudio")
    assert two_now.names == ("Dee", "Eli / Fay")
    assert new.code not in (red.code, two.code)
    for then, now in [(red, red_now), (two, two_now)]:
        assert then.code == now.code
        assert (then.toner_bits == now.toner_bits).all()


@given(*[st.lists(st.sampled_from("ABCDEF"), min_size=2, unique=True)] * 2)
def test_after_printing_everyone_has_one_seat_and_nobody_moves(before, after):
    seats = Group(holders=before).after_printing(Group(holders=after)).holders
    assert len(seats) == len(before)
    assert sorted(n for seat in seats for n in seat.split(" / ") if n != "-") == sorted(after)
    assert all(name in seat for name, seat in zip(before, seats, strict=True) if name in after)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("--class class.csv --groups 3", "--groups has no effect with --class"),
        ("a --class class.csv", "not both"),
        ("a --hunt --scheme parts", "--scheme has no effect with --hunt"),
        ("--class alone.csv", "Group Red: It needs 2 to 30 holders"),
        ("a --hunt --groups 9", "One key holds up to 8"),
    ],
)
def test_a_mistake_gets_one_line(run, words, complaint):
    Path("alone.csv").write_text("group,holder,message\nRed,Ann,Hi")
    assert complaint in run(f"share {words} --out s", 2)


def test_one_key_opens_every_clue_by_a_part_of_its_own(run):
    Path("hunt.csv").write_text("station,clue\nGym,Oak tree\nHall,Room 12\nGate,Oak tree\n")
    assert "One key opens 3 clues" in run("share --class hunt.csv --hunt --save p.gstudio --out h")
    (key,), clues = (list(pdf_pages(f"h/{name}.pdf", 203.2)) for name in ("key", "clues"))
    areas = []
    assert "Gym" not in read_pdf_text("h/key.pdf", 0)
    for number, (clue, slides) in enumerate(zip(clues, sets_of("p.gstudio"), strict=True)):
        assert f"Station {slides.title}" in read_pdf_text("h/clues.pdf", number)
        middle = np.array([73.5 + 123 * (number // 2), 58.5 + 93 * (number % 2)])
        top, left = np.rint(8 * (middle - np.array(slides.size[::-1]) / 2)).astype(int)
        rows, columns = np.indices(slides.secret().shape) * 10 + 5
        areas.append([sheet[top + rows, left + columns] > 127 for sheet in (key, clue)])
        light = (areas[-1][0] & areas[-1][1])[::2] | (areas[-1][0] & areas[-1][1])[1::2]
        assert (light == slides.secret()[::2]).all()
    for one, other in itertools.combinations(areas, 2):
        assert (one[0] == other[0]).mean() == pytest.approx(0.5, abs=0.07)


def test_all_the_clues_together_tell_nothing():
    """Whatever the clues say at a place, their blocks there fall in every way equally often."""
    seen = Counter()
    for _ in range(12):
        sets = glyphstudio.share("■\n---\n■\n---\nMM", hunt=True).sets
        ink, toner = (
            [each(s)[::2, ::2].ravel() for s in sets]
            for each in (lambda s: s.secret(), lambda s: s.toner(2))
        )
        seen.update(zip(zip(*ink, strict=True), zip(*toner, strict=True), strict=True))
    for ink in {ink for ink, _ in seen}:
        counts = [seen[ink, way] for way in itertools.product((False, True), repeat=3)]
        assert chisquare(counts).pvalue > 1e-7


def test_a_clue_that_moves_on_the_key_is_dealt_again():
    first = deal_shares(ShareParams(message="A\n---\nB\n---\nC\n---\nD", hunt=True))
    second = deal_shares(first.params.replace(message="A\n---\nC\n---\nD"), [first])
    assert {*first.codes} & {*second.codes} == {first.codes[0]}
