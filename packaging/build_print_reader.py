"""Teach the bundled reader from print alone. Run it after changing the sets or the direction maps.

    python packaging/build_print_reader.py FONTS

FONTS is /usr/share/fonts with Debian's fonts-noto-cjk, fonts-lxgw-wenkai, fonts-cns11643-kai,
fonts-seto, fonts-kiloji and fonts-kouzan-mouhitsu. It needs PyTorch, which the program does not,
and about ten minutes on one core. No outline is kept, only weights and means.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from PIL import Image, ImageDraw
from scipy.interpolate import CubicSpline
from torch import nn

from glyphstudio.compute.features.directions import direction_maps
from glyphstudio.compute.features.structure import dissect
from glyphstudio.compute.recognition.classifiers import rate_share
from glyphstudio.compute.recognition.decoys import doodle
from glyphstudio.compute.recognition.embedder import STRIDES, Embedder
from glyphstudio.compute.recognition.hurried import SIDE, hurried
from glyphstudio.compute.recognition.ink import tidied
from glyphstudio.compute.recognition.printed import PrintModel, PrintReader
from glyphstudio.dictionaries.print_reader import PRINT_READER_FILE, PRINT_READER_PATH
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.draw import draw_characters
from glyphstudio.glyphs.glyphset import Drawing
from glyphstudio.progress import batches

JAPANESE = "joyo kana jis"
HAN = f"gb2312-full big5 {JAPANESE} ascii"
ALPHABETS = "thai tai-tham urdu-all urdu-digits ascii kana"
SANS, SERIF = (f"opentype/noto/Noto{style}CJK-Regular.ttc" for style in ("Sans", "Serif"))
FACES = [
    (SANS, "Noto Sans CJK SC", HAN, 2),
    (SANS, "Noto Sans CJK JP", "joyo", 1),
    (SERIF, "Noto Serif CJK JP", HAN, 2),
    (SERIF, "Noto Serif CJK SC", "gb2312", 1),
    ("truetype/lxgw-wenkai/LXGWWenKai-Regular.ttf", None, HAN, 6),
    ("truetype/cns11643/TW-Kai-98_1.ttf", None, HAN, 12),
    ("truetype/seto/setofont.ttf", None, HAN, 4),
    ("truetype/kiloji/kiloji.ttf", None, f"{JAPANESE} ascii", 4),
    ("truetype/kouzan-mouhitsu/kouzan-mouhitsu.ttf", None, JAPANESE, 6),
    ("truetype/kouzan-mouhitsu/kouzan-mouhitsu-gyosho.ttf", None, JAPANESE, 6),
    (None, None, ALPHABETS, 60),
    (None, None, None, 1),
]
"""Each face's file, name and sets, and how many hurried copies it gives of a character."""
SCRIBBLES = 4000
CHANNELS, WIDTH = (32, 96, 96, 160), 160
"""Of the convolutions and of the vector, which keep the file near 2 MB."""
EPOCHS, BATCH, RATE, DECAY, DROPOUT, SHARPNESS = 2, 384, 0.006, 0.05, 0.1, 24
"""For AdamW, the dense layer, and the softmax, whose scores are cosines times `SHARPNESS`."""
STEPS = 64
"""Centres are kept in steps of one over this, which compress to half a byte."""
LEVELS = 32
"""Direction maps are held as bytes, in steps of one over this."""


def characters_of(sets):
    return list(dict.fromkeys(c for name in sets.split() for c in BUILT_IN[name].characters()))


LABELS = np.unique(["", *characters_of(f"{HAN} {ALPHABETS}")])


def scribbles(count):
    random = np.random.default_rng(0)
    return [make(random) for _ in range(count // 2) for make in (doodle, tangle)]


def tangle(random):
    """A pen that goes to and fro between random points, jaggedly or in loops."""
    points = random.uniform(6, SIDE - 6, (random.integers(4, 16), 2))
    if random.random() < 0.6:
        points = CubicSpline(np.linspace(0, 1, len(points)), points)(np.linspace(0, 1, 120))
    image = Image.new("L", (SIDE, SIDE))
    ImageDraw.Draw(image).line(points.ravel().tolist(), 255, int(random.integers(2, 6)))
    return image


def draw(fonts, file, face, sets):
    """Images and labels. A scribble's label is empty."""
    if not sets:
        return np.array(scribbles(SCRIBBLES)), [""] * SCRIBBLES
    drawing = Drawing(font=file and str(fonts / file), face=face, size=SIDE)
    glyphs = draw_characters(characters_of(sets), drawing, skip_missing=True)
    glyphs = glyphs[glyphs.ink.any(axis=(1, 2))]
    return glyphs.images, glyphs.labels


def examples(fonts, number):
    """The direction maps and classes of one face: as printed, and then in hurried copies."""
    *face, copies = FACES[number]
    random, (images, labels) = np.random.default_rng(number), draw(fonts, *face)
    classes = np.searchsorted(LABELS, labels)
    for rows in batches(len(images), 32):
        anatomy = dissect(ink := tidied(images[rows]))
        for each in ink, *(hurried(ink, anatomy, random) for _ in range(copies)):
            maps = np.rint(LEVELS * direction_maps(each)).clip(0, 255)
            yield maps.astype(np.uint8), classes[rows]


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        layers, inputs = [], 8
        for stride, channels in zip(STRIDES, CHANNELS, strict=True):
            convolution = nn.Conv2d(inputs, channels, 3, stride, 1, bias=False)
            layers += [convolution, nn.BatchNorm2d(channels), nn.ReLU()]
            inputs = channels
        self.body = nn.Sequential(*layers).to(memory_format=torch.channels_last)
        dense = nn.Linear(16 * inputs, WIDTH, bias=False)
        self.head = nn.Sequential(nn.Dropout(DROPOUT), dense, nn.BatchNorm1d(WIDTH))
        self.centres = nn.Parameter(0.02 * torch.randn(len(LABELS), WIDTH))

    def forward(self, maps):
        planes = self.body((torch.from_numpy(maps) / LEVELS).permute(0, 3, 1, 2))
        return nn.functional.normalize(self.head(planes.permute(0, 2, 3, 1).flatten(1)))


def train(net, maps, classes):
    """By a softmax over cosines."""
    adam = torch.optim.AdamW(net.parameters(), weight_decay=DECAY, fused=True)
    each = len(maps) // BATCH
    orders = (np.random.default_rng(epoch).permutation(len(maps)) for epoch in range(EPOCHS))
    steps = np.concatenate([order[: each * BATCH].reshape(each, BATCH) for order in orders])
    for step, rows in enumerate(steps):
        adam.param_groups[0]["lr"] = RATE * rate_share(step, len(steps))
        with torch.autocast("cpu", torch.bfloat16):
            scores = SHARPNESS * net(maps[rows]) @ nn.functional.normalize(net.centres).T
        loss = nn.functional.cross_entropy(scores, torch.from_numpy(classes[rows]))
        adam.zero_grad()
        loss.backward()
        adam.step()
        if step % 100 == 0:
            print(f"Step {step:,} of {len(steps):,}: loss {loss.item():.2f}")


def folded(weights, norm):
    """(inputs + 1, outputs): a layer with its batch normalisation worked in."""
    scale = norm.weight / torch.sqrt(norm.running_var + norm.eps)
    layer = torch.vstack([weights.flatten(1).T * scale, norm.bias - scale * norm.running_mean])
    return layer.numpy().astype(np.float16)


@torch.no_grad()
def save(net):
    pairs = zip(net.body[::3], net.body[1::3], strict=True)
    layers = [folded(each.weight.permute(0, 2, 3, 1), norm) for each, norm in pairs]
    embedder = Embedder((*layers, folded(net.head[1].weight, net.head[2])))
    centres = nn.functional.normalize(net.centres).numpy()
    coarse = np.rint(STEPS * centres[1:]).astype(np.int8)
    reader = PrintReader(tuple(LABELS[1:].tolist()), PrintModel(embedder, coarse, centres[0]))
    PRINT_READER_FILE.write(PRINT_READER_PATH, reader)
    np.savez_compressed(PRINT_READER_PATH, **dict(np.load(PRINT_READER_PATH)))


def main(fonts):
    made = (batch for number in range(len(FACES)) for batch in examples(fonts, number))
    maps, classes = map(np.concatenate, zip(*made, strict=True))
    torch.manual_seed(0)
    net = Net()
    train(net, maps, classes)
    save(net)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
