"""The web pages in a real browser, opened as files."""

import base64
import cmath
import io
import shutil
import textwrap
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from scipy.ndimage import binary_dilation

import glyphstudio
from glyphstudio.printing.slide_codes import slide_code
from glyphstudio.printing.slides import Slide, SlideSheets
from glyphstudio.printing.web_page import web_page
from glyphstudio.translation import ENGLISH

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {
    "viewport": {"width": 360, "height": 640},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
BLUE, ORANGE = (0x00, 0x67, 0xA5), (0xB8, 0x4A, 0x00)
"""The frames of slides 1 and 2."""


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def visit(browser):
    """Open a file. No page may ask for anything else, or have an error, as a refusal by its
    policy is."""
    opened, requests, errors = [], [], []

    def open_page(path, device=LAPTOP):
        page = browser.new_context(**device, reduced_motion="reduce").new_page()
        page.add_init_script("Math.random = () => 0.05")  # where slides fall on the table
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        opened.append(path.as_uri())
        page.goto(path.as_uri())
        expect(page.locator("#status")).not_to_be_empty()
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert (requests, errors) == (opened, [])


@pytest.fixture(scope="module")
def pair():
    return glyphstudio.share("好")


def export(shares, folder, **sheets):
    return shares.printed(
        SlideSheets(**{"format": "html", "pupil_language": "en"} | sheets)
    ).export(folder)


def says(page, where, words):
    expect(page.locator(where)).to_contain_text(words)


def picture(page):
    """(H, W, 3): the table, in the device's pixels."""
    url = page.evaluate(
        "new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))"
        ".then(() => document.querySelector('canvas').toDataURL())"
    )
    drawn = Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2])))
    return np.asarray(Image.alpha_composite(Image.new("RGBA", drawn.size, "white"), drawn))[..., :3]


def assert_shows(page, dealt, numbers, number=1):
    """Every cell of the stack is right, and its dark parts are wholly black."""
    says(page, "#status", "lined up")
    seen = picture(page)
    rows, columns = np.nonzero((seen == 0).all(axis=2))
    area = seen[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1, 0]
    light = ~np.any([dealt.toner(n, number) for n in numbers], axis=0)
    middles = np.asarray(Image.fromarray(area).resize(light.shape[::-1], Image.Resampling.NEAREST))
    assert np.array_equal(middles > 127, light)
    near_light = np.asarray(
        Image.fromarray(binary_dilation(light, np.ones((3, 3)))).resize(area.shape[::-1])
    )
    assert not area[~near_light].any()


def corners(page, colour):
    """The top left and top right corners of a slide that is turned a little, as x + iy."""
    seen, box = picture(page), page.locator("canvas").bounding_box()
    y, x = np.nonzero((seen == colour).all(axis=2))
    points = (x + 1j * y) * box["width"] / seen.shape[1] + complex(box["x"], box["y"])
    return points[(x + y).argmin()], points[(x - y).argmax()]


def test_two_pages_show_the_message_once_a_code_is_pasted_across(visit, pair, tmp_path):
    pages = [
        visit(path, device)
        for path, device in zip(export(pair, tmp_path), (LAPTOP, PHONE), strict=True)
    ]
    for sender, receiver in pages, pages[::-1]:
        says(receiver, "#status", "not enough")
        sender.get_by_role("button", name="Copy my code").click()
        says(sender, "#notice", "is copied")
        receiver.get_by_role("textbox").press("Control+V")
        says(receiver, "#notice", "was added")
        says(receiver, "#status", "are enough")
        receiver.get_by_role("button", name="Line them up").click()
        assert_shows(receiver, pair.group(), [1, 2])


def test_two_fingers_drag_turn_and_pinch_a_slide_into_place(visit, pair, tmp_path):
    first, second = export(pair, tmp_path)
    page = visit(first, PHONE)
    page.set_input_files("#files", second)
    says(page, "#status", "are enough")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    touch = page.context.new_cdp_session(page)

    def swipe(*tracks):
        for kind, share in ("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1):
            points = [start + share * (end - start) for start, end in tracks]
            fingers = [{"id": n, "x": p.real, "y": p.imag} for n, p in enumerate(points)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def holds(colour):
        left, right = corners(page, colour)
        return [left + (right - left) * place for place in (0.2 + 0.6j, 0.8 + 0.6j)]

    target, (a, b) = holds(BLUE), holds(ORANGE)
    swipe((a, a), (b, a + 0.75 * (b - a)))
    c, d = holds(ORANGE)
    assert abs(d - c) / abs(b - a) == pytest.approx(0.75, abs=0.05)
    swipe((c, target[0]))
    says(page, "#status", "Move them")
    swipe(*((start, end + 4) for start, end in zip(holds(ORANGE), target, strict=True)))
    assert_shows(page, pair.group(), [1, 2])


def test_the_mouse_and_the_keys_move_a_slide_until_it_snaps(visit, pair, tmp_path):
    page = visit(export(pair, tmp_path, combined=True)[0])
    page.locator("canvas").press("Enter")
    assert_shows(page, pair.group(), [1, 2])
    box, mouse = page.locator("canvas").bounding_box(), page.mouse
    middle = complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def drag(start, end):
        mouse.move(start.real, start.imag)
        mouse.down()
        mouse.move(end.real, end.imag, steps=2)
        mouse.up()

    drag(middle, middle + 96)
    says(page, "#status", "Move them")
    left, right = corners(page, ORANGE)
    to_handle = middle + 96 - left - 20j
    drag(middle + 96 + to_handle, middle + 96 + to_handle * cmath.rect(1, np.radians(16)))
    left, right = corners(page, ORANGE)
    assert np.degrees(cmath.phase(right - left)) == pytest.approx(16, abs=2)
    for key in ["Shift+ArrowLeft"] * 4 + ["Shift+Q"] * 2:
        page.keyboard.press(key)
    assert_shows(page, pair.group(), [1, 2])


def test_the_page_says_what_is_wrong_with_a_slide_and_who_is_enough(visit, pair, tmp_path):
    made = glyphstudio.share("好", rule="Teacher and 2 of (Ann, Ben, Chen)")
    dealt, page = made.group(), visit(export(made, tmp_path)[1], PHONE)
    codes = {number: slide_code(Slide(dealt, number)) for number in (2, 3, 4)}
    for text, words in [
        ("hello", "no slide's code"),
        (codes[3][:-40], "damaged"),
        (codes[2], "Slide 2 is already here"),
        (codes[3][:300] + codes[3][300:400].swapcase() + codes[3][400:], "damaged"),
        (slide_code(Slide(pair.group(), 1)), f"of set {pair.codes[0]}"),
        ("Ben: " + " \n> ".join(textwrap.wrap(codes[3], 50)) + " ok?", "Slide 3 was added"),
    ]:
        page.get_by_role("textbox").fill(text)
        says(page, "#notice", words)
    page.set_input_files("#files", export(made, tmp_path, format="png")[3])
    says(page, "#notice", "Slide 4 was added")
    says(page, "#status", "not enough")
    page.set_input_files("#files", export(made, tmp_path, format="pdf")[0])
    says(page, "#status", "are enough")
    page.get_by_role("button", name="Chen").tap()
    page.get_by_role("button", name="Line them up").tap()
    assert_shows(page, dealt, [1, 2, 3])
    page.get_by_role("button", name="Chen").tap()
    says(page, "#status", "or take them off")
    page.get_by_role("button", name="Teacher").tap()
    says(page, "#status", "Put another one on")


def test_a_code_that_a_chat_has_split_is_pasted_piece_by_piece(visit, pair, tmp_path):
    page, code = visit(export(pair, tmp_path)[0]), slide_code(Slide(pair.group(), 2))
    page.get_by_role("textbox").focus()
    for piece, words in (code[:700], "cut short"), (code[700:], "Slide 2 was added"):
        page.keyboard.insert_text(piece)
        says(page, "#notice", words)


def test_a_long_message_turns_its_pages_with_the_slides_in_place(visit, tmp_path):
    made = glyphstudio.share("word " * 12, slide="quarter")
    page = visit(export(made, tmp_path, combined=True)[0])
    page.get_by_role("button", name="Line them up").click()
    page.get_by_role("button", name="Next page").click()
    says(page, "#page", f"Page 2 of {made.group().pages}")
    assert_shows(page, made.group(), [1, 2], 2)


def test_a_key_to_several_sets_turns_to_the_part_that_a_slide_fits(visit, tmp_path):
    sets = glyphstudio.share("好", groups=3, slide="quarter").sets
    (key := tmp_path / "key.html").write_bytes(web_page([Slide(s, 1) for s in sets], ENGLISH))
    page = visit(key)
    page.get_by_role("textbox").fill(slide_code(Slide(sets[2], 2)))
    page.get_by_role("button", name="Line them up").click()
    assert_shows(page, sets[2], [1, 2])
    page.get_by_role("button", name="Previous page").click()
    says(page, "header", sets[1].code)
    says(page, "#status", "not enough")


def test_the_pages_of_a_hunt_speak_of_its_key_and_clues(visit, tmp_path):
    hunt = glyphstudio.share("A\n---\nB", hunt=True)
    key, _, clue = export(hunt, tmp_path)
    page = visit(clue)
    says(page, "header", "Clue")
    says(page, "#status", "Add your key")
    page.locator("#files").set_input_files(key)
    says(page, "#notice", "The key was added.")
    page.get_by_role("button", name="Line them up").click()
    assert_shows(page, hunt.group(2), [1, 2])
    says(visit(key), "#status", "Find a station")


def test_names_and_translations_stay_text(visit, pair, tmp_path):
    name, words = "</script><b>陈 $x {number}", "</script><b>'第{number}张"
    named = replace(pair, sets=(replace(pair.group(), names=(name, name), title="<i>A&B"),))
    catalogue = tmp_path / "own.po"
    catalogue.write_text(
        f'msgid ""\nmsgstr "Language: zh_Hans\\n"\n\nmsgid "Slide {{number}}"\nmsgstr "{words}"\n',
        encoding="utf-8",
    )
    first, second = export(named, tmp_path, pupil_language=str(catalogue))
    page = visit(first)
    page.set_input_files("#files", second)
    labels = [f"{words.format(number=number)} {name}" for number in (1, 2)]
    expect(page.locator("#slides button")).to_have_text(labels)
    says(page, "header", "<i>A&B")
    assert page.title() == labels[0]
    assert page.locator("b, i").count() == 0
    assert page.get_attribute("html", "lang") == "zh-Hans"
    assert "default-src 'none'" in page.get_attribute("meta[http-equiv]", "content")


def test_a_page_is_the_same_whatever_the_secret_and_the_other_slides_are(pair, tmp_path):
    dealt = pair.group()
    toner = dealt.toner_bits.copy()
    toner[:, 1] = 0
    other = replace(dealt, toner_bits=toner, secret_bits=~dealt.secret_bits)
    ours, theirs = export(pair, tmp_path / "a"), export(replace(pair, sets=(other,)), tmp_path)
    assert ours[0].read_bytes() == theirs[0].read_bytes()
