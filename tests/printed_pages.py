"""A small page of print, with the true boxes of its characters."""

import numpy as np
from PIL import Image

import glyphstudio

LINES = ["天地玄黃宇宙洪荒", "明月盈天辰宿列張", "寒來暑往秋收天地", "閏餘成歲明"]
SIZE, PITCH, LEADING = 36, 40, 56


def print_page(lines=LINES, *, in_columns=True):
    drawn = glyphstudio.render(text="".join(lines), size=SIZE)
    sides = len(lines) * LEADING + 64, max(map(len, lines)) * PITCH + 80
    page, boxes = Image.new("L", sides if in_columns else sides[::-1], 255), []
    for number, line in enumerate(lines):
        across = 42 + LEADING * (len(lines) - 1 - number if in_columns else number)
        for place, character in enumerate(line):
            corner = (across, 42 + place * PITCH)[:: 1 if in_columns else -1]
            glyph = drawn.images[drawn.labels.index(character)]
            page.paste(Image.fromarray(255 - glyph), corner)
            boxes.append(np.add(Image.fromarray(glyph).getbbox(), corner * 2))
    return page, np.array(boxes)
