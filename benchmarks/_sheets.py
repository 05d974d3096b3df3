"""Forms filled in and photographed by simulation, for the benchmark and the tests."""

import io
from dataclasses import dataclass

import numpy as np
import pypdfium2
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from glyphstudio.glyphs.scanning.geometry import SQUARE, homography, project
from glyphstudio.printing.pdf import pdf_bytes

BLACK, BLUE, PENCIL, RED = (25, 25, 30), (30, 45, 150), (135, 135, 135), (220, 40, 40)


def print_form(blank, page=0, dpi=200):
    """One page of our form as a picture, and its (N, 4, 2) boxes in pixels."""
    document = pypdfium2.PdfDocument(pdf_bytes(blank.pages(which=slice(page, page + 1)), "Form"))
    picture = document[0].render(scale=dpi / 72).to_pil().convert("RGB")
    document.close()
    return picture, blank.plan[page].boxes() * dpi / 25.4


def draw_form(rows, columns, box=(130, 130), gap=(0, 0), rule=BLACK, width=3, radius=0, strip=0):
    """Someone else's form and its boxes: a ruled table, or with a `gap`, separate boxes. A `strip`
    is a low cell above each, as holds a prompt."""
    pitch = np.add(box, gap) + np.array([0, strip])
    page = Image.new("RGB", (pitch * (columns, rows) + (200, 300)).tolist(), "white")
    pen, boxes = ImageDraw.Draw(page), []
    pen.text((100, 60), "Please write in the boxes", "black", font_size=40)
    for row, column in np.ndindex(rows, columns):
        x, y = pitch * (column, row) + (100, 180 + strip)
        right, bottom = x + box[0] + width - 1, y + box[1] + width - 1
        pen.rounded_rectangle((x, y, right, bottom), radius, outline=rule, width=width)
        if strip:
            pen.rectangle((x, y - strip, right, y + width - 1), outline=rule, width=width)
            pen.text((x + 20, y - strip + 8), str(len(boxes)), "black", font_size=strip // 2)
        boxes.append(SQUARE * np.subtract(box, width) + (x + width, y + width))
    return page, np.array(boxes)


def write(page, boxes, glyphs, pen=BLACK, seed=0, share=(0.55, 0.8)):
    """A copy of a page with bright-ink `glyphs` in its boxes, each a `share` of the box in size."""
    rng, cover = np.random.default_rng(seed), Image.new("L", page.size)
    for box, glyph in zip(boxes, glyphs, strict=False):
        room = box[2] - box[0]
        side = int(room.min() * rng.uniform(*share))
        corner = box[0] + (room - side) * rng.uniform(0.3, 0.7, 2)
        ink = Image.fromarray(glyph).resize((side, side), Image.Resampling.BICUBIC)
        cover.paste(255, corner.astype(int).tolist(), ink)
    layer = Image.new("RGB", page.size, "white")
    layer.paste(pen, mask=cover)
    return ImageChops.multiply(page, layer)


@dataclass(frozen=True)
class Capture:
    angle: float = 0
    tilt: float = 0
    """How far each corner strays, as a share of the page."""
    curl: float = 0
    """How far the page bows, likewise."""
    shade: float = 0
    """The share of light lost across the page, and half of it again under a hard shadow."""
    scale: float = 1
    blur: float = 0.6
    noise: float = 2
    desk: bool = False
    quality: int = 85

    def __call__(self, page, seed=0):
        rng, size = np.random.default_rng(seed), np.array(page.size)
        cos, sin = np.cos(np.radians(self.angle)), np.sin(np.radians(self.angle))
        corners = (SQUARE + rng.uniform(-self.tilt, self.tilt, (4, 2))) * size * self.scale
        corners = corners @ np.array([(cos, sin), (-sin, cos)])
        border = 0.06 * size.max() * self.scale * self.desk
        corners += border - corners.min(axis=0)
        width, height = np.ceil(corners.max(axis=0) + border).astype(int).tolist()
        xs, ys = (np.linspace(0, side, 25).astype(int) for side in (width, height))
        mesh = project(homography(corners, SQUARE), np.stack(np.meshgrid(xs, ys), axis=2))
        mesh += self.curl * np.sin(np.pi * mesh[..., ::-1] * (1, 1.5) + rng.uniform(0, 6, 2))
        mesh *= size
        pieces = [
            (
                (xs[c], ys[r], xs[c + 1], ys[r + 1]),
                mesh[[r, r + 1, r + 1, r], [c, c, c + 1, c + 1]].ravel().tolist(),
            )
            for r, c in np.ndindex(24, 24)
        ]
        if self.scale < 0.7:
            page = page.filter(ImageFilter.BoxBlur(0.5 / self.scale - 0.5))
        back = (95, 70, 50) if self.desk else "white"
        seen = page.transform(
            (width, height), Image.Transform.MESH, pieces, Image.Resampling.BILINEAR, fillcolor=back
        )
        pixels = np.asarray(seen.filter(ImageFilter.GaussianBlur(self.blur)), np.float32)
        if self.shade:
            y, x = (np.linspace(0, 1, side, dtype=np.float32) for side in (height, width))
            edge = np.clip((x + rng.uniform(-1, 1) * (y[:, None] - 0.5) - 0.55) * 80, 0, 1)
            light = (1 - self.shade * y[:, None] ** 2) * (1 - self.shade / 2 * edge)
            pixels *= light[..., None] * np.float32([0.95, 0.9, 0.78])
        pixels += self.noise * rng.standard_normal((height, width, 1), np.float32)
        stream = io.BytesIO()
        Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(
            stream, "JPEG", quality=self.quality
        )
        return Image.open(stream)


SCANNER = Capture(angle=1.5)
PHONE = Capture(angle=172, tilt=0.06, curl=0.004, shade=0.5, blur=1, noise=4, desk=True, quality=75)


def likeness(written, read):
    """(N,): the correlation of each pair of glyphs, cropped to their ink and a little blurred."""

    def sketch(glyph):
        image = Image.fromarray(glyph)
        bounds = image.point(lambda level: level > 90).getbbox()
        small = image.crop(bounds).resize((32, 32), Image.Resampling.BILINEAR)
        values = np.asarray(small.filter(ImageFilter.GaussianBlur(1)), float).ravel()
        return values / (np.linalg.norm(values) + 1e-9)

    return np.array([sketch(a) @ sketch(b) for a, b in zip(written, read, strict=True)])
