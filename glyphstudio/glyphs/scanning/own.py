"""Finding our own form in a picture."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
import zxingcpp
from PIL import Image, ImageFilter, ImageOps

from glyphstudio.arrays import Bools, Floats
from glyphstudio.errors import UserError
from glyphstudio.glyphs.scanning.geometry import (
    SQUARE,
    area,
    fill_in,
    homography,
    project,
    sides,
    straighten,
)
from glyphstudio.glyphs.scanning.layout import CODE_SIDE, CODES, MARKS, FormPage
from glyphstudio.glyphs.scanning.photo import Photo
from glyphstudio.progress import Report

_CODE_PIXELS, _CODE_MARGIN = 330, 70


class Landmarks(NamedTuple):
    """What a page's code says, and (K, 2) landmarks on the paper and in the picture."""

    page: FormPage
    on_paper: Floats
    in_picture: Floats


def read_code(photo: Photo, report: Report) -> Landmarks | None:
    """The corner marks say where the codes are, so that they can be straightened and sharpened
    first. If a mark is hidden, the whole picture is searched."""
    if (marks := _corner_marks(photo)) is not None:
        # A phone's front camera gives a mirror image, in which the marks run the other way.
        tries = (0, marks), (3, marks), (5, marks), (0, marks[::-1])
        for (sharpen, order), turn, code in product(tries, range(4), CODES):
            report(0)
            corners = np.roll(order, turn, axis=0)
            place = project(homography(MARKS, corners), code)
            view = straighten(photo.grey, place, (_CODE_PIXELS, _CODE_PIXELS), _CODE_MARGIN)
            if sharpen:
                view = ImageOps.autocontrast(view).filter(ImageFilter.UnsharpMask(sharpen, 250, 0))
            for page, copy, quad in _codes(view):
                quad = (quad - _CODE_MARGIN) / _CODE_PIXELS
                seen = project(homography(SQUARE, place), quad)
                if np.abs(quad * CODE_SIDE + code[0] - CODES[copy]).max() < 5:
                    return Landmarks(page, np.r_[MARKS, CODES[copy]], np.r_[corners, seen])
    report(0)
    if not (found := list(_codes(photo.grey))):
        return None
    page = found[0][0]
    copies = {copy: quad for other, copy, quad in found if other == page}
    return Landmarks(page, np.concatenate(CODES[list(copies)]), np.concatenate([*copies.values()]))


def has_marks(photo: Photo) -> bool:
    return _corner_marks(photo) is not None


def place_boxes(photo: Photo, landmarks: Landmarks, report: Report) -> Floats:
    """(N, 4, 2): each box of the page in the picture."""
    model = landmarks.page.boxes()
    best: tuple[Bools, Floats] = np.zeros(len(model), bool), np.empty((0, 4, 2))
    for quads in photo.boxes(report):
        best = max(best, _match(model, quads, landmarks), key=lambda match: len(match[1]))
        if best[0].mean() > 0.75:
            break
    found, seen = best
    has_corners = len(landmarks.on_paper) > 4
    if found.mean() > 0.3:
        return fill_in(model, seen, found)
    if not has_corners:
        raise UserError("Too little of the form is in view. Keep its four corner marks in sight.")
    return project(homography(landmarks.on_paper, landmarks.in_picture), model)


def _match(model: Floats, quads: Floats, landmarks: Landmarks) -> tuple[Bools, Floats]:
    """Which boxes are among the quads, and where. The landmarks may be a single code, which tells
    little of distant boxes, so the match spreads outwards, refitting as it goes."""
    found, seen = np.zeros(len(model), bool), np.empty((0, 4, 2))
    if not len(quads):
        return found, seen
    if area(landmarks.in_picture[-4:]) < 0:  # a mirror image
        quads = quads[:, ::-1]
    turned = np.concatenate([np.roll(quads, turn, axis=1) for turn in range(4)])
    away = np.linalg.norm(model.mean(axis=1)[:, None] - landmarks.on_paper, axis=2).min(axis=1)
    for reach in away.min() + np.array([15, 35, 60, 100, 160, 400, 400]):
        to_paper = homography(
            np.r_[landmarks.in_picture, seen.reshape(-1, 2)],
            np.r_[landmarks.on_paper, model[found].reshape(-1, 2)],
        )
        on_paper = project(to_paper, turned)
        errors = np.abs(on_paper - model[:, None]).max(axis=(2, 3)) / landmarks.page.box
        nearest = errors.argmin(axis=1)
        # A stroke from rule to rule leaves a smaller patch, which is not the box.
        shrunk = (
            sides(on_paper[nearest]).min(axis=1)
            < (0.93 if len(seen) > 8 else 0.8) * landmarks.page.box
        )
        found = (away <= reach) & (errors.min(axis=1) < 0.35) & ~shrunk
        seen = turned[nearest[found]]
    return found, seen


def _corner_marks(photo: Photo) -> Floats | None:
    """The four marks that span the most, clockwise."""
    quads = []
    for four in map(np.array, combinations(photo.marks()[:9], 4)):
        x, y = (four - four.mean(axis=0)).T
        quads.append(four[np.argsort(np.arctan2(y, x))])
    best = max(quads, key=lambda quad: float(area(quad)), default=None)
    return best if best is not None and area(best) > 0.08 * np.prod(photo.grey.size) else None


def _codes(grey: Image.Image) -> Iterator[tuple[FormPage, int, Floats]]:
    only = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    for code in zxingcpp.read_barcodes(np.asarray(grey), only, try_invert=False):
        if content := FormPage.decode(code.bytes):
            at = code.position
            corners = at.top_left, at.top_right, at.bottom_right, at.bottom_left
            yield *content, np.array([(corner.x, corner.y) for corner in corners], float)
