"""Shares: how much an independent reader gets from slides that are a little out of line.

The exported PDFs are rasterised, moved, multiplied, blurred and stretched. RapidOCR reads the text,
zxing-cpp the QR codes, and photographs are scored by SSIM. Each takes its best of four blurs.
"""

import tempfile
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import zxingcpp
from PIL import Image
from scipy import ndimage

import glyphstudio
from benchmarks.common import QUICK, data_file, table
from glyphstudio.printing.pdf import pdf_pages

PER_MM = 8
BLURS = 0.75, 1.25, 1.75, 2.25
MIDDLE = 135, 105
"""Of a whole sheet's slide, in millimetres down and across."""
DEALS = 1 if QUICK else 3
ENGLISH = (
    "Take the second path past the garden shed and count twelve steps towards the river. Under a "
    "flat stone you will find a tin with three coins in it. Give one to your teacher, hide one in "
    "the music room, and keep the last for Friday, when the whole class meets at 9 by the gate."
)
CHINESE = (
    "下课以后先去食堂门口集合然后沿着小路一直走到河边的大树下面那里有一个红色的盒子里面放着三张卡片"
    "请把第一张交给班长第二张放在音乐教室的钢琴上最后一张自己保管明天早上带回学校"
)


class Hand(NamedTuple):
    """How slides are held. The errors are the second slide's; a third has half of its shift."""

    shift: tuple[float, float] = (0.5, 0.25)
    turn: float = 0
    scale: float = 0
    toner: float = 0.02
    crossings: int = 1


HANDS = {
    "Lined up": Hand((0, 0)),
    "0.5 mm off": Hand(),
    "Off, toner passes 10%": Hand(toner=0.1),
    "Off, on white paper": Hand(crossings=2),
    "Turned 0.2°": Hand((0, 0), turn=0.2),
    "Scaled 0.3%": Hand((0, 0), scale=0.003),
}


class Printed:
    """The first slides that are enough, each as the share areas of its pages."""

    def __init__(self, *message, **options):
        with tempfile.TemporaryDirectory() as folder:
            self.slides = glyphstudio.share(*message, out=folder, **options).group()
            paths = [Path(folder, f"slide-{n}.pdf") for n in self.slides.least_group()]
            self.films = [list(pdf_pages(path, 25.4 * PER_MM)) for path in paths]

    def stack(self, page, hand):
        light = 1
        middle = np.array(MIDDLE) * PER_MM
        half = np.rint((np.array(self.slides.size[::-1]) / 2) * PER_MM).astype(int)
        for number, pages in enumerate(self.films):
            across, down = np.multiply(hand.shift, [(0, 0), (1, 1), (0.5, -0.5)][number % 3])
            turn, size = np.radians(hand.turn) * (number == 1), 1 + hand.scale * (number == 1)
            matrix = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]]) / size
            offset = middle - matrix @ half - np.array([down, across]) * PER_MM
            clear = ndimage.affine_transform(pages[page], matrix, offset, 2 * half, "f4", order=1)
            light = light * (hand.toner + (0.9 - hand.toner) * clear / 255) ** hand.crossings
        return light


def views(light, reduced=2):
    """As the eye would see it from four distances, with its contrast stretched."""
    small = np.asarray(Image.fromarray(light).reduce(reduced))
    for blur in BLURS:
        seen = ndimage.gaussian_filter(small, blur * PER_MM / reduced)
        low, high = np.percentile(seen, [1, 99.5])
        yield np.uint8(255 * np.clip((seen - low) / (high - low), 0, 1))


@cache
def reader():
    from rapidocr_onnxruntime import RapidOCR

    return RapidOCR()


def letters(text):
    return "".join(filter(str.isalnum, text)).lower()


def matched(view, truth, ink_is_lit):
    page = np.pad(255 - view if ink_is_lit else view, 20, constant_values=255)
    read = letters("".join(line[1] for line in reader()(page, use_cls=False)[0] or ()))
    return sum(
        block.size for block in SequenceMatcher(None, read, truth, False).get_matching_blocks()
    )


def reading(message, hands, **options):
    """The characters to a full sheet, and the share that is read in each of some hands."""
    from glyphstudio.sharing.schemes import plan_for
    from glyphstudio.sharing.settings import ShareParams

    pages = plan_for(ShareParams(**options)).lettering(message).pages
    truths = [letters("".join(letter.text for letter in page)) for page in pages]
    truths = truths[: max(min(len(truths) - 1, 4), 1)]  # the last is not full
    deals = [Printed(message, **options) for _ in range(DEALS)]
    shares = []
    for hand in hands:
        got = sum(
            max(matched(v, truth, deal.slides.ink_is_lit) for v in views(deal.stack(page, hand)))
            for deal in deals
            for page, truth in enumerate(truths)
        )
        shares.append(f"{got / DEALS / sum(map(len, truths)):.0%}")
    return [round(np.mean([len(truth) for truth in truths])), *shares]


def texts():
    for title, message, options in [
        ("2 of 2, English", ENGLISH, {}),
        ("2 of 2, Chinese", CHINESE, {}),
        ("2 of 3, English", ENGLISH, {"holders": 3}),
        ("2 of 4, English", ENGLISH, {"holders": 4}),
        ("3 of 4, English", ENGLISH, {"holders": 4, "needed": 3}),
    ]:
        yield [title, *reading(message, HANDS.values(), **options)]


def other_texts():
    for title, message, options in [
        ("2 of 3, Chinese", CHINESE, {"holders": 3}),
        ("2 of 4, Chinese", CHINESE, {"holders": 4}),
        ("3 of 3", ENGLISH, {"holders": 3, "needed": 3}),
        ("2 of 30", ENGLISH, {"holders": 30}),
        ("Teacher and 2 of 3", ENGLISH, {"rule": "T and 2 of (A, B, C)"}),
        ("2 of 2, disguised", ENGLISH, {"scheme": "disguised"}),
        ("2 of 2, textbook look", ENGLISH, {"look": "textbook"}),
    ]:
        yield [title, *reading(message, list(HANDS.values())[:2], **options)]


def likeness(photos):
    from skimage.metrics import structural_similarity

    scores = []
    for photo in photos:
        with tempfile.TemporaryDirectory() as folder:
            Image.fromarray(photo).save(path := Path(folder, "photo.png"))
            printed = Printed(image=path)
        scores.append([])
        for hand in HANDS.values():
            light = printed.stack(0, hand)
            spare = (len(light) - light.shape[1]) // 2
            seen = (Image.fromarray(view) for view in views(light[spare:-spare]))
            scores[-1].append(
                max(structural_similarity(np.array(v.resize(photo.shape)), photo) for v in seen)
            )
    return [f"{score:.2f}" for score in np.mean(scores, axis=0)]


def codes(hands):
    links = [f"https://example.org/clue/{number:05}" for number in range(4 * DEALS)]
    deals = {link: Printed(qr=link) for link in links}
    for title, hand in hands.items():
        read = [
            [
                [code.text for code in zxingcpp.read_barcodes(view)] == [link]
                for view in views(deal.stack(0, hand), reduced=1)
            ]
            for link, deal in deals.items()
        ]
        yield [title, *(f"{share:.0%}" for share in np.mean(read, axis=0))]


def main():
    table("Text that is read", ["Slides", "To a sheet", *HANDS], texts())
    table("Other schemes", ["Slides", "To a sheet", *list(HANDS)[:2]], other_texts())
    if path := data_file("photos.npz"):
        photos = np.load(path)["images"][-8 * DEALS :]
        table("Photographs", ["", *HANDS], [["SSIM", *likeness(photos)]])
    hands = HANDS | {"0.75 mm off": Hand((0.75, 0.375))}
    table("QR codes of 30 characters", ["Slides", *(f"{b} mm blur" for b in BLURS)], codes(hands))


if __name__ == "__main__":
    main()
