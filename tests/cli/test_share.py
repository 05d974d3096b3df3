import io
import itertools
import json
import shlex
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
import zxingcpp
from PIL import Image
from scipy.ndimage import gaussian_filter
from scipy.stats import chi2_contingency

import glyphstudio
from glyphstudio.compute.sharing.alignment import Meter, Pose
from glyphstudio.glyphs.lettering import draw_page
from glyphstudio.printing.page import BOTTOM, LEFT, RIGHT, TOP
from glyphstudio.printing.pdf import pdf_pages
from glyphstudio.project.stages.shares import SHARES
from glyphstudio.project.storage import open_project
from glyphstudio.sharing.schemes import plan_for

MESSAGES = ["图书馆见", "Meet at noon", "พบกันที่นี่", "پاکستان"]
PER_MM = 8


def rendered(path):
    """Light through the first page, by PDFium."""
    return next(pdf_pages(path, 25.4 * PER_MM)) / np.float32(255)


def area_of(light, slides):
    width, height = slides.size
    x, y = round((105 - width / 2) * PER_MM), round((135 - height / 2) * PER_MM)
    return light[y : y + round(height * PER_MM), x : x + round(width * PER_MM)]


def contrast(light, slides):
    lit = slides.secret() == slides.ink_is_lit
    area = Image.fromarray(area_of(light, slides)).resize(lit.shape[::-1], Image.Resampling.BOX)
    return np.asarray(area)[lit].mean() - np.asarray(area)[~lit].mean()


def stacked(folder, slides, shift=0):
    """With the last slide `shift` millimetres off."""
    *still, moved = (rendered(f"{folder}/slide-{n}.pdf") for n in slides)
    return np.prod([*still, np.roll(moved, round(shift * PER_MM), 1)], axis=0)


def toner_of(path):
    with Image.open(path) as picture:
        assert picture.mode == "1"
        return ~np.asarray(picture)


def names(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def type_in(monkeypatch, data):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))


@pytest.mark.parametrize(
    ("needed", "holders", "clear"), [(2, 2, 1 / 2), (2, 4, 1 / 4), (3, 3, 1 / 4)]
)
def test_printed_slides_stack_to_light_letters_on_solid_black(tmp_path, needed, holders, clear):
    slides = glyphstudio.share("好", needed=needed, holders=holders, out=tmp_path).group()
    assert names(tmp_path) == [f"slide-{n}.pdf" for n in range(1, holders + 1)]
    chosen = range(holders - needed + 1, holders + 1)
    assert contrast(stacked(tmp_path, chosen), slides) == pytest.approx(0.36 * clear, rel=0.2)
    assert abs(contrast(stacked(tmp_path, chosen[1:]), slides)) < 0.01
    assert area_of(stacked(tmp_path, chosen, 0.5), slides)[:20].max() < 0.1


def test_the_textbook_look_is_dark_letters_on_grey(tmp_path):
    slides = glyphstudio.share("好", look="textbook", out=tmp_path).group()
    assert (slides.cell, slides.band, slides.ink_is_lit) == (1.5, 0, False)
    assert contrast(stacked(tmp_path, [1, 2]), slides) == pytest.approx(1 / 2, abs=0.03)


def test_a_rule_gives_each_holder_a_named_slide_and_only_those_it_allows_the_secret(command):
    rule = 'Teacher and 2 of (Ann, "<b>&amp", Chen)'
    command("share", "好", "--rule", rule, "--save", "p.gstudio", "--out", "s")
    slides = open_project("p.gstudio").result(SHARES).group()
    for number, name in enumerate(["Teacher", "Ann", "<b>&amp", "Chen"], 1):
        with pypdfium2.PdfDocument(Path(f"s/slide-{number}.pdf").read_bytes()) as document:
            assert f"Slide {number} {name}" in document[0].get_textpage().get_text_range()
    for group in [(1, 2, 3), (1, 3, 4), (1, 2, 3, 4), (2, 3, 4), (1, 4)]:
        assert (contrast(stacked("s", group), slides) > 0.03) == slides.are_enough(group)
    command("share", "--project", "p.gstudio", "--format", "svg", "--out", "svg")
    assert "<b>&amp" in "".join(ET.parse("svg/slide-3.svg").getroot().itertext())


def test_a_qr_code_fits_a_small_slide_or_the_error_says_that_none_would():
    assert glyphstudio.share(qr="https://example.org/clue", slide="quarter").group().pages == 1
    with pytest.raises(glyphstudio.UserError, match="No QR code fits"):
        glyphstudio.share(qr="hi", slide="quarter", holders=4)


def test_a_word_that_had_to_shrink_gets_a_note():
    assert "set small" in glyphstudio.share("Tomorrow", holders=3, slide="quarter").notes[0]
    assert "split" not in "".join(
        glyphstudio.share("Привет", look="textbook", slide="quarter").notes
    )


@pytest.mark.parametrize("holders", [2, 3])
def test_a_qr_code_scans_from_slides_that_are_a_little_off(tmp_path, monkeypatch, holders):
    monkeypatch.setattr("os.urandom", np.random.default_rng(0).bytes)
    link = "https://example.org/Ünï?x=1234"
    glyphstudio.share(qr=link, holders=holders, out=tmp_path)
    seen = gaussian_filter(stacked(tmp_path, [1, 2], 0.5)[::2, ::2], PER_MM)
    view = (255 * seen / seen[200:900, 100:700].max()).clip(0, 255).astype(np.uint8)
    assert [code.text for code in zxingcpp.read_barcodes(view[::4, ::4].copy())] == [link]


def test_a_note_and_an_error_name_their_group(command):
    notes = glyphstudio.share(f"Hi\n---\n{'W' * 60}\n---\nYo").notes
    assert [note[:24] for note in notes] == ["Group 2: A word is too l"]
    assert "Group 2: " in command("share", "a\n---\nb\U0010fffd", "--out", "x", status=2)


@pytest.mark.parametrize("message", ["Hello", "图书馆见", "你好\nHello", "สวัสดี", "پاکستان"])
def test_a_word_in_three_of_four_fills_one_page_and_the_attack_follows(message):
    made = glyphstudio.share(message, needed=3, holders=4, groups=3)
    ink = made.group().secret()
    assert made.group().pages == 1
    assert np.ptp(np.argwhere(ink) / ink.shape, axis=0).max() > 0.7
    assert np.mean([made.attack([1, 2, 3], group=group).success for group in (1, 2, 3)]) > 0.25


def test_two_of_two_bears_half_a_millimetre_as_the_light_table_says(tmp_path):
    slides = glyphstudio.share("Meet me at noon", out=tmp_path).group()
    first, second = (rendered(tmp_path / f"slide-{n}.pdf") for n in (1, 2))
    meter = Meter(slides)
    for x, y in [(0, 0), (4, 0), (0, 4), (-2, 3)]:
        left = contrast(first * np.roll(second, (y, x), (0, 1)), slides)
        poses = {1: Pose(), 2: Pose(x / PER_MM, y / PER_MM)}
        assert meter.contrast(poses) == pytest.approx(left, abs=0.02)
        assert left > 0.05
    assert meter.contrast({1: Pose(), 2: Pose(scale=-6)}) < 0.02


def test_a_slide_is_vector_seamless_and_true_to_size_on_both_papers(tmp_path):
    slides = glyphstudio.share("好", out=tmp_path, save=tmp_path / "p.gstudio").group()
    glyphstudio.share(project=tmp_path / "p.gstudio", paper="Letter", out=tmp_path / "letter")
    data = (tmp_path / "slide-1.pdf").read_bytes()
    assert b"/PrintScaling /None" in data
    assert b"/Subtype /Image" not in data
    a4, letter = rendered(tmp_path / "slide-1.pdf"), rendered(tmp_path / "letter/slide-1.pdf")
    for light in (a4, letter):
        assert ((area_of(light, slides)[5::10, 5::10] < 0.5) == slides.toner(1)).all()
        rows, columns = np.nonzero(light < 0.5)
        assert LEFT <= columns.min() / PER_MM < columns.max() / PER_MM <= RIGHT
        assert TOP <= rows.min() / PER_MM < rows.max() / PER_MM <= BOTTOM + 0.5
    assert area_of(a4, slides)[::10].max() < 0.05  # the bands, and the joins between cells
    with pypdfium2.PdfDocument(data) as document:
        words = document[0].get_textpage().get_text_range()
    assert all(text in words for text in (slides.code, "Slide 1", "100 mm long"))


def test_svg_and_png_hold_the_same_cells(command):
    command("share", "好", "--format", "png", "--save", "p.gstudio", "--out", "png")
    command("share", "--project", "p.gstudio", "--format", "svg", "--out", "svg")
    slides = open_project("p.gstudio").result(SHARES).group()
    assert (toner_of("png/slide-2.png") == slides.toner(2)).all()
    drawing, cells = ET.parse("svg/slide-2.svg").getroot(), np.zeros(slides.secret().shape, int)
    assert drawing.get("width") == "210mm"
    _, *windows = drawing.find(".//{*}path").get("d").split("M")[1:]
    for window in windows:
        x, y = map(int, window.removesuffix("h0.6v0.6h-0.6z").split())
        cells[y, x] += 1
    assert (cells == ~slides.toner(2)).all()
    command("stack", "png/slide-1.png", "png/slide-2.png", "--out", "stack.png")
    assert not np.asarray(Image.open("stack.png"))[~slides.secret()].any()


@pytest.mark.parametrize(
    ("needed", "holders", "scheme"),
    [(2, 2, "sealed"), (2, 4, "sealed"), (2, 5, "sealed"), (3, 4, "sealed"), (2, 3, "disguised")],
)
def test_exported_slides_show_no_trace_of_the_secret(tmp_path, needed, holders, scheme):
    """Windows of 2 x 2 cells, also across blocks, fall alike whichever message was dealt."""
    counts = []
    for message in ("国", "."):
        made = glyphstudio.share(
            message,
            needed=needed,
            holders=holders,
            scheme=scheme,
            groups=4,
            format="png",
            out=tmp_path,
        )
        if message == "国":
            ink = made.group().secret()
        toner = np.array(
            [
                [toner_of(tmp_path / f"group-{g}-slide-{n}.png") for g in range(1, 5)]
                for n in range(1, needed)
            ]
        )
        # Windows this far apart share no block, so they are independent.
        for x, y in [(0, 0), (1, 3), (1, 2)]:
            window = [toner[..., y + j : 144 : 12, x + i :: 4] for i in (0, 1) for j in (0, 1)]
            codes = np.packbits(np.concatenate(window), axis=0)[0][:, ink[y:144:12, x::4]]
            counts.append(np.bincount(codes.ravel(), minlength=256))
    for table in np.array(counts).reshape(2, 3, 256).transpose(1, 0, 2):
        assert chi2_contingency(table[:, table.any(axis=0)]).pvalue > 1e-7


def test_nothing_printed_depends_on_the_message(tmp_path):
    def frame(message):
        slides = glyphstudio.share(message, out=tmp_path).group()
        light = rendered(tmp_path / "slide-1.pdf")
        light[20 * PER_MM : 250 * PER_MM, 14 * PER_MM : 196 * PER_MM] = 0  # the cells
        light[: 18 * PER_MM, 25 * PER_MM : 185 * PER_MM] = 0  # the set code
        return slides.size, (light < 0.5).tobytes()

    assert frame(".") == frame("明天见 پاکستان")


def test_no_seed_repeats_slides_and_an_edit_redraws_them_all():
    def dealt(message):
        np.random.seed(0)  # noqa: NPY002
        return glyphstudio.share(message, holders=3, groups=2).sets

    sets = [*dealt("noon"), *dealt("noon"), *dealt("moon")]
    assert len({slides.code for slides in sets}) == 6
    for one, other in itertools.combinations(sets, 2):
        for slide in (1, 2, 3):
            assert (one.toner(slide) == other.toner(slide)).mean() == pytest.approx(5 / 9, abs=0.04)


def test_the_secret_stays_out_of_files_names_and_output(command, monkeypatch, caplog):
    type_in(monkeypatch, "swordfish\r\n".encode("utf-16"))
    said = command("share", "--out", "out", "--handout", "--attack", "1", "--save", "p.gstudio")
    made = open_project("p.gstudio").result(SHARES)
    assert made.params.message.strip() == "swordfish"
    assert names("out") == ["handout.pdf", "slide-1.pdf", "slide-2.pdf"]
    for path in Path("out").iterdir():
        with pypdfium2.PdfDocument(path.read_bytes()) as document:
            said += str(document.get_metadata_dict()) + document[0].get_textpage().get_text_range()
    said += command("share", "swordfish", "\U000e0100\U0010fffd", "--out", "x", status=2)
    said += command("share", "--image", "swordfish.png", "--out", "x", status=2)
    said += command("share", "swordfish" * 300, "--out", "x", status=2)
    assert "swordfish" not in said + caplog.text + repr(made)
    assert not open_project("p.gstudio").without_secrets().entries


def test_a_hyphen_reads_standard_input_and_an_old_answer_key_is_pointed_out(command, monkeypatch):
    command("share", "old", "--answer-key", "--out", "out")
    type_in(monkeypatch, "\ufeff你好\r\n".encode())
    assert "answer-key.pdf" in command(
        "share", "-", "--format", "svg", "--save", "p.gstudio", "--out", "out"
    )
    assert open_project("p.gstudio").result(SHARES).params.message.strip() == "你好"
    assert "Stacked 1 slide" in command("stack", "out/slide-1.svg", "--out", "x.png")


def test_a_saved_project_prints_a_lost_slide_again_in_its_place(command):
    command(
        *shlex.split("share 好 --groups 3 --slide quarter --answer-key --save p.gstudio --out all")
    )
    command(*shlex.split("share --project p.gstudio --only 2 --group 2 --out again"))
    assert names("again") == ["group-2-slide-2.pdf"]
    first, again = rendered("all/slide-2.pdf"), rendered("again/group-2-slide-2.pdf")
    assert (first[:1072, 848:] == again[:1072, 848:]).all()
    assert again[:2000, :832].min() == 1
    command("run", "p.gstudio", "--out", "run")
    assert (rendered("run/shares/slide-2.pdf") == first).all()


def test_a_class_set_counts_its_films_and_gives_each_group_its_message(command):
    options = "--groups 6 --holders 3 --slide quarter --base-on-paper --json --out"
    facts = json.loads(
        command("share", "A\n---\nB", *options.split(), "class", "--save", "p.gstudio")
    )
    assert (facts["films"], facts["papers"], len(set(facts["codes"]))) == (4, 2, 6)
    a, b, again = (s.secret() for s in open_project("p.gstudio").result(SHARES).sets[:3])
    assert (a == again).all()
    assert (a != b).any()
    extras = "--combined --answer-key --handout --calibration --json --out job"
    assert json.loads(command("share", "--project", "p.gstudio", *extras.split()))["films"] == 3
    pages = {name: len(list(pdf_pages(f"job/{name}", 20))) for name in names("job")}
    assert pages == {
        "answer-key.pdf": 1,
        "calibration.pdf": 1,
        "handout.pdf": 1,
        "slide-1.pdf": 2,
        "slides.pdf": 3,
    }


def test_pictures_as_the_secret_and_as_a_cover(command):
    disc = np.hypot(*np.ogrid[-92:92, -72:72]) < 50
    Image.fromarray(~disc).save("disc.PNG")
    command(*shlex.split("share --image disc.PNG --format png --out plain"))
    assert (toner_of("plain/slide-1.png") | toner_of("plain/slide-2.png"))[disc].mean() > 0.98
    command(
        *shlex.split(
            "share 好 --scheme disguised --cover Hi --cover disc.PNG --format png --out worn"
        )
    )
    toner = toner_of("worn/slide-2.png")
    assert toner[disc].mean() - toner[~disc].mean() == pytest.approx(1 / 4, abs=0.02)


@pytest.mark.parametrize(
    ("message", "holders"),
    [("一", 2), ("一", 5), ("吱", 2), ("想 i ที่ پاکستان", 3), ("好吧" * 40, 4)],
)
def test_parts_stack_exactly_and_are_dealt_fairly(message, holders):
    made = glyphstudio.share(message, scheme="parts", holders=holders)
    plan, totals = plan_for(made.params), 0
    for page, letters in enumerate(plan.lettering(message).pages, 1):
        toner = np.array([made.group().toner(n + 1, page) for n in range(holders)])
        assert (toner.sum(axis=0) == draw_page(letters, plan.shape)).all()
        totals += toner.sum(axis=(1, 2))
        for letter in letters[:12]:
            assert toner[:, draw_page([letter], plan.shape)].mean(axis=1).max() < 0.85
    assert np.ptp(totals) <= 0.15 * totals.mean()


def test_parts_follow_components():
    slides = glyphstudio.share("好", scheme="parts").group()
    left, right = sorted(np.nonzero(slides.toner(n))[1].mean() / slides.columns for n in (1, 2))
    assert left < 0.33 < 0.62 < right


def test_the_papers_way_prints_a_saved_dictionarys_atoms(tmp_path):
    glyphstudio.learn("demo", size=48, out=tmp_path / "d.npz")
    made = glyphstudio.share("吱吧", scheme="parts", pieces="atoms", dictionary=tmp_path / "d.npz")
    atoms, exact = made.group().secret(), glyphstudio.share("吱吧", scheme="parts").group().secret()
    assert 0 < (atoms != exact).sum() / exact.sum() < 0.3
    assert all(0.2 < made.group().toner(n).sum() / atoms.sum() < 0.8 for n in (1, 2))
    assert "wrong pixels" in made.notes[0]


@pytest.mark.parametrize("message", MESSAGES)
def test_the_attack_reads_parts_but_not_too_few_sealed_slides(message):
    assert glyphstudio.share(message, scheme="parts").attack([1]).success > 0.5
    sealed = glyphstudio.share(message, groups=3)
    assert np.mean([sealed.attack([1], group=group).success for group in (1, 2, 3)]) < 0.3
    assert sealed.attack([1, 2]).success > 0.25


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("' '", "There is no message"),
        ("\u200b", "blank"),
        ("a --needed 3", "only 2 holders"),
        ("a --holders 31", "Holders should be less"),
        ("a --holders 6 --needed 5", "nearest that works is 5 of 5"),
        ("a --scheme parts --holders 3 --needed 2", "Parts need every slide"),
        ("a --cover b", "belongs to --scheme disguised"),
        ("a --scheme disguised --cover b --cover c --cover d", "3 covers for 2 slides"),
        ("a --image b.png", "not both"),
        ("a --only 3", "no slide 3"),
        ("a --attack 3", "no slide 3"),
        ("国 --cell 10", "would not fit"),
        ("a --rule 'A and (B'", "position 9"),
        ("a --rule 'A and B' --holders 3", "leave out --holders"),
        ("--qr a --holders 9", "too faint to scan"),
        (f"--qr {'x' * 400}", "too long for a QR code"),
        ("'a\n---\nb' --groups 1", "2 messages"),
        (f"{'好' * 30} --holders 30 --groups 60", "over the limit"),
        ("باد --scheme parts --pieces atoms", "letters that join"),
        ("a --project p.gstudio", "already dealt"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(command, tmp_path, words, complaint):
    said = command("share", *shlex.split(words), "--out", "out", "--save", "p.gstudio", status=2)
    assert complaint in said
    assert said.count("\n") == 1
    assert not list(tmp_path.iterdir())
