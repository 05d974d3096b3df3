import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image

import glyphstudio
from glyphstudio.errors import UserError
from glyphstudio.printing.sent_slides import read_slides, sent_pages
from glyphstudio.printing.slide_codes import slide_code, slides_in
from glyphstudio.printing.slides import Slide, SlideSheets


@pytest.fixture(scope="module")
def pair():
    return glyphstudio.share("好")


@pytest.mark.parametrize(
    "options",
    [
        {"holders": 6, "needed": 3},
        {"scheme": "disguised"},
        {"scheme": "parts", "slide": "quarter"},
        {"tolerance": 0.1, "slide": "quarter", "holders": 4, "needed": 4},
        {"rule": "Teacher and 2 of (Ann, 陈, Ben)"},
    ],
    ids=str,
)
def test_a_code_gives_back_the_cells_and_who_is_enough(options):
    dealt = glyphstudio.share("I", **options).group()
    sent = slides_in("".join(slide_code(Slide(dealt, n)) for n in (1, 2)), "It")
    assert (sent[1].toner == dealt.toner(2)).all()
    assert sent[1].header.name == dealt.name_of(2)
    (page,) = sent_pages(sent).values()
    for group in [1], [1, 2], range(2, dealt.holders + 1), dealt.least_group():
        assert page.are_enough(group) == dealt.are_enough(group)


def test_a_code_is_about_a_bit_a_block_and_survives_a_chat(pair):
    code = slide_code(Slide(pair.group(), 1))
    assert len(code) < pair.group().toner(1).size / 4 / 6 + 150
    wrapped = code[:5] + "\n" + "\u200b \r\n> ".join(code[n : n + 60] for n in range(5, 2000, 60))
    (sent,) = slides_in(f"[9:41] Ann: mine is {wrapped} thanks!", "It")
    assert (sent.toner == pair.group().toner(1)).all()


def test_any_lost_or_changed_letter_is_noticed(pair):
    code = slide_code(Slide(pair.group(), 1))
    for at in range(20, len(code) - 3, 7):
        other = "B" if code[at] == "A" else "A"
        for damaged in code[:at], code[:at] + code[at + 1 :], code[:at] + other + code[at + 1 :]:
            try:
                (sent,) = slides_in(damaged, "It")
            except UserError as error:
                assert "damaged" in str(error)
            else:  # a letter may hold only bits that pad the stream
                assert (sent.toner == pair.group().toner(1)).all()


@pytest.mark.parametrize(
    "wrong",
    [{"number": 3}, {"rows": 4096}, {"band": 1e-9}, {"rule": []}, {"patterns": [2**70]}],
    ids=str,
)
def test_a_code_that_describes_no_slide_is_refused(pair, wrong):
    (sent,) = slides_in(slide_code(Slide(pair.group(), 1)), "It")
    stream = zlib.compress(json.dumps(sent.header._replace(**wrong)).encode() + b"\n" + bytes(999))
    with pytest.raises(UserError, match="damaged"):
        slides_in(f"GlyphStudio[{base64.b64encode(stream).decode()}]", "It")


@pytest.mark.parametrize("kind", ["pdf", "svg", "png", "html"])
def test_a_file_holds_its_own_slide_alone_and_stacks_with_a_web_page(pair, command, kind):
    pair.printed(SlideSheets(format=kind)).export("a")
    pair.printed(SlideSheets(format="html")).export("b")
    (sent,) = read_slides(f"a/slide-1.{kind}")
    assert (sent.toner == pair.group().toner(1)).all()
    command("stack", f"a/slide-1.{kind}", "b/slide-2.html", "--out", "stack.png")
    assert (np.asarray(Image.open("stack.png")) > 0).tolist() == (
        ~(pair.group().toner(1) | pair.group().toner(2))
    ).tolist()


def test_a_pdf_needs_no_repair_for_its_codes(pair, tmp_path):
    pair.export(tmp_path)
    with pypdfium2.PdfDocument(tmp_path / "slide-1.pdf") as document:
        assert pypdfium2.raw.FPDF_DocumentHasValidCrossReferenceTable(document)


def test_each_holder_of_each_group_gets_one_page_with_the_whole_message(command):
    made = glyphstudio.share("word " * 12, groups=2, slide="quarter", format="html", out="each")
    names = [f"group-{group}-slide-{number}.html" for group in (1, 2) for number in (1, 2)]
    assert sorted(path.name for path in Path("each").iterdir()) == names
    assert (pages := made.group(2).pages) > 1
    assert [(*s.place, s.header.number) for s in read_slides("each/group-2-slide-1.html")] == [
        (made.codes[1], page, 1) for page in range(1, pages + 1)
    ]
    puzzles = made.printed(SlideSheets(format="html", combined=True, base_on_paper=True))
    assert [p.name for p in puzzles.export("all")] == ["group-1-slides.html", "group-2-slides.html"]
    assert len(read_slides("all/group-1-slides.html")) == 2 * pages
    assert "differ" in glyphstudio.stack(f"each/{names[0]}", f"each/{names[3]}").notes[0]
    assert made.codes[0] in command("share", "Hi", "--format", "html", "--out", "each")
