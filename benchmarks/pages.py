"""How well pages are cut into characters, and how well those are grouped and read.

A box is right if it overlaps a true one by half of their union.
"""

import argparse
import io
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage
from scipy.optimize import linear_sum_assignment

import glyphstudio
from benchmarks.common import QUICK, data_file
from glyphstudio.dictionaries.grouping import group_glyphs
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.paging.book import Book, read_page
from glyphstudio.glyphs.paging.edits import overlaps
from glyphstudio.glyphs.paging.finder import find_characters
from glyphstudio.glyphs.paging.ink import dark_on_light

CONDITIONS = "clean", "scan", "photograph"


def matched(found, true):
    """The rows of the found and of the true boxes that pair up."""
    good = overlaps(found, true) >= 0.5
    ours, theirs = linear_sum_assignment(good, maximize=True)
    return ours[good[ours, theirs]], theirs[good[ours, theirs]]


def score(name, pages):
    totals, seconds = [], []
    for grey, true in pages:
        start = time.process_time()
        found = find_characters(dark_on_light(grey)).boxes
        seconds.append(time.process_time() - start)
        _, theirs = matched(found, true)
        totals.append((len(theirs), len(found), len(true), (np.diff(theirs) > 0).sum() + 1))
    right, found, true, ordered = np.sum(totals, axis=0)
    order = "" if "woodblock" in name else f", in order {ordered / max(right, 1):.3f}"
    print(
        f"{name}: {len(totals)} pages, F1 {2 * right / (found + true):.3f}, precision "
        f"{right / max(found, 1):.3f}, recall {right / true:.3f}{order}, {np.mean(seconds):.2f} s"
    )


def woodblock(folder, tuning):
    """Every other page of each book is for tuning, and so are two sparse pages of contents."""
    files = sorted(Path(folder).glob("*.jpg"))
    for book in sorted({file.stem[:-4] for file in files}):
        for number, file in enumerate(f for f in files if f.stem.startswith(book)):
            if tuning != (number % 2 == 0 or file.stem[-6:] in ("01-010", "01-016")):
                continue
            true = np.loadtxt(file.with_suffix(".csv"), delimiter=",", skiprows=1, ndmin=2)
            yield np.asarray(Image.open(file).convert("L")), true


def printed(glyphs: GlyphSet, in_columns, condition, random, *, by_hand=False):
    """A page of these glyphs, as often as words are in a text; its boxes; and its labels."""
    size = int(random.integers(26, 60))
    pitch, leading = size * random.uniform(0.98, 1.2), size * random.uniform(1.35, 1.9)
    count, length = int(random.integers(8, 16)), int(random.integers(14, 26))
    extent = int(count * leading + 4 * size), int(length * pitch + 4 * size)
    shape = extent[::-1] if in_columns else extent
    ink, owner, labels = np.zeros(shape, np.uint8), np.zeros(shape, np.int32), []
    chances = 1 / np.arange(5, len(glyphs) + 5)
    for line in range(count):
        along, last = 2.0 * size, random.integers(2, length) if random.random() < 0.25 else length
        for row in random.choice(len(glyphs), last, p=chances / chances.sum()):
            side = int(size * (random.uniform(0.85, 1.08) if by_hand else 1))
            across = 2 * size + (count - 1 - line if in_columns else line) * leading
            across += (size - side) / 2 + by_hand * random.normal(0, 0.05 * size)
            y, x = map(int, (along, across) if in_columns else (across, along))
            if y + side > shape[0] - size or x + side > shape[1] - size:
                break
            glyph = np.asarray(Image.fromarray(glyphs.images[row]).resize((side, side)))
            place = np.s_[y : y + side, x : x + side]
            labels.append(glyphs.labels[row])
            ink[place] = np.maximum(ink[place], glyph)
            owner[place][glyph > 60] = len(labels)
            along += pitch * side / size + by_hand * random.uniform(0, 0.15 * size)
    page = Image.fromarray(255 - ink)
    if random.random() < 0.4:
        frame = size, size, page.width - size, page.height - size
        ImageDraw.Draw(page).rectangle(frame, outline=0, width=size // 10)
    page, owner = spoilt(page, Image.fromarray(owner), condition, random)
    spans = ndimage.find_objects(np.asarray(owner))
    boxes = [(s[1].start, s[0].start, s[1].stop, s[0].stop) for s in spans if s]
    return np.asarray(page), np.array(boxes), [a for a, s in zip(labels, spans, strict=False) if s]


def spoilt(page, owner, condition, random):
    """A scan is turned by up to 4 degrees. A photograph is also tilted, shaded and on a table."""
    if condition == "clean":
        return page, owner
    page = page.point(lambda level: 50 + level * 0.7)
    is_photo = condition == "photograph"
    if is_photo:
        corners = np.array([(0, 0), (0, 1), (1, 1), (1, 0)]) * 1.16 - 0.08
        quad = ((corners + random.uniform(-0.04, 0.04, (4, 2))) * page.size).ravel().tolist()
        page = page.transform(page.size, Image.Transform.QUAD, quad, 2, fillcolor=70)
        owner = owner.transform(owner.size, Image.Transform.QUAD, quad)
    turn = random.uniform(-4, 4)
    page = page.rotate(turn, 2, True, fillcolor=70 if is_photo else 228)
    levels = np.asarray(page.filter(ImageFilter.GaussianBlur(0.7)), float)
    if is_photo:
        levels = levels * ndimage.zoom(random.uniform(0.55, 1, (3, 3)), np.divide(levels.shape, 3))
    noisy = (levels + random.normal(0, 5, levels.shape)).clip(0, 255).astype(np.uint8)
    Image.fromarray(noisy).save(stream := io.BytesIO(), "JPEG", quality=70)
    return Image.open(stream), owner.rotate(turn, expand=True)


def faces(fonts, hand, random) -> Iterator[tuple[str, GlyphSet, bool]]:
    for font in fonts:
        name = Path(font).stem if font else "Bundled"
        is_korean = name.startswith(("Un", "Nanum"))
        hangul = [chr(0xAC00 + n) for n in range(0, 11172, 28)] + [*"한국말은는을들것있없정신문학"]
        pool = hangul if is_korean else BUILT_IN["gb2312"].characters()[:3755]
        text = "".join(random.permutation(pool)[:600])
        glyphs = glyphstudio.render(text=text, font=font, size=64, skip_missing=True)
        yield name, glyphs, False
    if hand:
        glyphs = glyphstudio.render(hand)
        yield Path(hand).stem, glyphs[random.permutation(len(glyphs))[:600]], True


def score_groups(name, glyphs, random, by_hand):
    """Purity is the share of a glyph's group that is its character, and wholeness the share of its
    character that is in its group."""
    images, labels = [], []
    for way, condition in product([True, False], CONDITIONS):
        grey, true, own = printed(glyphs, way, condition, random, by_hand=by_hand)
        found = Book((read_page(grey, "", "0"),)).glyphs({})
        ours, theirs = matched(found.columns["boxes"], true)
        images += list(found.images[ours])
        labels += [own[row] for row in theirs]
    start = time.process_time()
    groups = group_glyphs(np.array(images))
    seconds = time.process_time() - start
    together, same = (np.equal.outer(each, each) for each in (groups.numbers, np.array(labels)))
    purity, wholeness = (((together & same).sum(1) / x.sum(1)).mean() for x in (together, same))
    offers = [(a, groups.suggestions[n]) for a, n in zip(labels, groups.numbers, strict=True)]
    first, any_of = (np.mean([a in offer[:k] for a, offer in offers]) for k in (1, 5))
    print(
        f"{name}: {len(labels)} glyphs, purity {purity:.3f}, wholeness {wholeness:.3f}, "
        f"first suggestion {first:.3f}, one of five {any_of:.3f}, {seconds:.1f} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fonts", nargs="+", default=[None], help="Default: the bundled one.")
    parser.add_argument("--tuning", action="store_true", help="The pages that chose settings.")
    arguments, _ = parser.parse_known_args()
    if folder := data_file("woodblock"):
        score("woodblock", woodblock(folder, arguments.tuning))
    random = np.random.default_rng(int(not arguments.tuning))
    hand = data_file("chinese-handwriting.npz" if arguments.tuning else "one-hand-kanji.npz")
    for name, glyphs, by_hand in faces(arguments.fonts, hand, random):
        for condition in CONDITIONS:
            ways = [True, False] * (1 if QUICK else 2)
            pages = (printed(glyphs, way, condition, random, by_hand=by_hand) for way in ways)
            score(f"{name}, {condition}", (page[:2] for page in pages))
        score_groups(name, glyphs, random, by_hand)


if __name__ == "__main__":
    main()
