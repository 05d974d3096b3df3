"""Recognition on real handwriting, beside scikit-learn and, where it is installed, PyTorch."""

import string
from importlib.util import find_spec

import numpy as np
from PIL import Image, ImageDraw
from scipy.interpolate import CubicSpline
from threadpoolctl import threadpool_limits

import glyphstudio
from benchmarks import _ocr
from benchmarks.common import QUICK, data_file, duration, table, timed
from glyphstudio.compute.labels import numbered
from glyphstudio.compute.recognition import convnet
from glyphstudio.compute.recognition.ink import upright
from glyphstudio.compute.recognition.methods import TITLES
from glyphstudio.compute.recognition.splits import folded
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.progress import batches


def peer(images, labels, queries):
    """HOG in 4 x 4 cells and an SVM, as a user would write it: its answers and its two times."""
    from skimage.feature import hog
    from sklearn.svm import SVC

    def describe(stack):
        cell = (stack.shape[1] // 4,) * 2
        return [hog(image, pixels_per_cell=cell, cells_per_block=(2, 2)) for image in stack]

    svm, training = timed(lambda: SVC(C=10).fit(describe(images), labels))
    answers, testing = timed(lambda: svm.predict(describe(queries)))
    return answers, training, testing


def against_peer(name, result):
    """Ours and the peer, on the same rounds and the same counted glyphs."""
    labels, evaluation = np.array(result.glyphs.labels), result.evaluation
    right, times = np.zeros(len(result.tested), bool), np.zeros(2)
    for known, rows in evaluation.split.rounds:
        answers, *spent = peer(
            result.glyphs.images[known], labels[known], result.tested.images[rows]
        )
        right[rows] = answers == np.array(evaluation.truth)[rows]
        times += spent
    ours = result.table()[1][0]
    return (
        name,
        *ours[1:3],
        f"{right[evaluation.counted].mean():.1%}",
        *ours[4:],
        *map(duration, times),
    )


def default_method(letters, digits, thai):
    if not QUICK:
        yield against_peer("Urdu letters", glyphstudio.evaluate(letters[0], test=letters[1]))
    yield against_peer("Urdu digits", glyphstudio.evaluate(digits[0], test=digits[1]))
    yield against_peer("Thai, 5 folds by writer", glyphstudio.evaluate(thai))


def look_alikes(thai):
    """Means over seeds, since each deals other folds and draws other random regions."""
    from sklearn.svm import SVC

    from glyphstudio.compute.recognition.hog import whole_hog

    seeds = range(1 if QUICK else 5)
    features, labels = whole_hog(upright(thai.images)), np.array(thai.labels)
    rates = {}
    for seed in seeds:
        for score in glyphstudio.evaluate(thai, method="look-alike", seed=seed).scores:
            rates.setdefault(TITLES[score.method], []).append(score.accuracy)
        bare = glyphstudio.evaluate(thai, method="random-regions", regions=0, seed=seed)
        rates.setdefault("No regions: HOG and LPP", []).append(bare.accuracy)
        right = [
            SVC(C=10).fit(features[known], labels[known]).predict(features[rows]) == labels[rows]
            for known, rows in folded(thai, 5, seed).rounds
        ]
        rates.setdefault("HOG alone, scikit-learn's SVM", []).append(np.concatenate(right).mean())
    for title, found in rates.items():
        yield title, f"{np.mean(found):.1%}", f"{min(found):.1%} to {max(found):.1%}"


def scribbles(count, side):
    """Lines through 4 to 11 random points: half of them jagged, and half smooth."""
    random, images = np.random.default_rng(2), []
    for number in range(count):
        points = random.uniform(20, 108, (random.integers(4, 12), 2))
        if number % 2:
            points = CubicSpline(np.linspace(0, 1, len(points)), points)(np.linspace(0, 1, 100))
        image = Image.new("L", (128, 128))
        ImageDraw.Draw(image).line(points.ravel().tolist(), 255, int(random.integers(4, 9)))
        images.append(np.array(image.resize((side, side), Image.Resampling.BILINEAR)))
    return np.array(images)


def none_of_these(letters, digits, thai):
    """The foreign script is Thai for Urdu, and Urdu letters for Thai."""
    known, new = (thai.subset(rows.tolist()) for rows in folded(thai, 3, 0).rounds[0])
    cases = [
        ("Urdu digits", *digits, thai),
        ("Thai, a third of the writers", known, new, letters[1]),
    ]
    for name, known, new, foreign in cases if QUICK else [("Urdu letters", *letters, thai), *cases]:
        model = glyphstudio.train(known)
        right = np.array(model.recognise(new, always_label=True).labels) == new.labels
        lost = model.recognise(new).unknown[right]
        strangers = scribbles(500, new.images.shape[1]), foreign.images
        refused = [glyphstudio.recognize(images, model=model).unknown for images in strangers]
        yield name, *(f"{share.mean():.1%}" for share in (lost, *refused))


def from_fonts(urdu, thai):
    """Models that have seen no real hand. The scribbles are a tenth of the same call, or all.
    The rule was chosen with these data in view, so the figures are not independent of it."""
    digits = glyphstudio.render(data_file("mnist.npz")).subset([*range(9000, 10_000)])
    numerals = "۰۱۲۳۴۵۶۷۸۹"
    urdu = GlyphSet(urdu.images, [numerals[int(label)] for label in urdu.labels])
    for name, text, new in (
        ("Thai", {"source": "thai"}, thai),
        ("MNIST", {"text": string.digits}, digits),
        ("Urdu digits", {"text": numerals}, urdu),
    ):
        model, side = glyphstudio.train(**text, synthetic_writers=20), new.images.shape[1]
        right = np.array(model.recognise(new, always_label=True).labels) == new.labels
        mixed = np.concatenate([new.images, scribbles(len(new) // 10, side)])
        among = glyphstudio.recognize(mixed, model=model).unknown[len(new) :]
        alone = glyphstudio.recognize(scribbles(500, side), model=model).unknown
        yield (
            name,
            *(f"{s.mean():.1%}" for s in (model.recognise(new).unknown[right], among, alone)),
        )


def from_print():
    """Settings were chosen on every other class of the Chinese, and on half of the Joyo."""
    paths = [data_file(f"{name}.npz") for name in ("chinese-handwriting", "one-hand-kanji")]
    chinese, kanji = map(glyphstudio.render, paths)
    classes = sorted(set(chinese.labels))
    text = {"text": "".join(classes), "skip_missing": True}
    for name, new, source in ("Chinese", chinese, text), ("Kanji", kanji, {"source": "joyo"}):
        model, seconds = timed(lambda source=source: glyphstudio.train(**source))
        new = new[np.isin(new.labels, model.labels)]
        unseen = np.isin(new.labels, classes[1::2]) if name == "Chinese" else unseen_joyo(new)
        right = np.array(model.recognise(new, always_label=True).labels) == new.labels
        each = (new.images[rows] for rows in batches(len(new), 64))
        best = np.concatenate([model.recogniser.probabilities(batch).argmax(1) for batch in each])
        alone = np.array(model.labels)[best] == new.labels
        lost = model.recogniser.recognise(new.images, stray="as hands").unknown[right]
        refused = glyphstudio.recognize(scribbles(300, 64), model=model).unknown
        shares = right, right[unseen], alone[unseen], lost, refused
        rates = (f"{share.mean():.1%}" for share in shares)
        yield name, len(model.labels), ocr_rate(new, model.labels), *rates, duration(seconds)


def ocr_rate(glyphs, labels):
    """Among the same labels, with the border that suits it best."""
    if not _ocr.INSTALLED:
        return "not installed"
    rates = [(_ocr.choose(glyphs.images, labels, b) == glyphs.labels).mean() for b in (0, 4, 8)]
    return f"{max(rates):.1%}"


def unseen_joyo(glyphs):
    """Every other one, in the order in which the Han sets first list them."""
    joyo, sets = set(BUILT_IN["joyo"].characters()), ("gb2312-full", "big5", "jis", "joyo")
    listed = dict.fromkeys(c for name in sets for c in BUILT_IN[name].characters() if c in joyo)
    return np.isin(glyphs.labels, list(listed)[1::2])


def wrong_labels(thai):
    """5% of the labels become another of the set's. Settings were chosen on Thai and on every other
    class of the Chinese, so the rest are also reviewed by themselves."""
    chinese = glyphstudio.render(data_file("chinese-handwriting.npz"))
    rest = chinese[np.isin(chinese.labels, sorted(set(chinese.labels))[1::2])]
    for name, glyphs in ("Chinese", chinese), ("Its other classes", rest), ("Thai", thai):
        random, (names, classes) = np.random.default_rng(1), numbered(glyphs.labels)
        wrong = random.permutation(len(glyphs))[: len(glyphs) // 20]
        classes[wrong] = (classes[wrong] + random.integers(1, len(names), len(wrong))) % len(names)
        planted = GlyphSet(glyphs.images, np.array(names)[classes])
        found, seconds = timed(lambda planted=planted: glyphstudio.review(planted))
        is_wrong = np.isin(found.rows, wrong)
        mended = np.array(glyphs.labels)[found.rows] == found.suggested
        shares = is_wrong[: len(wrong)], mended[is_wrong]
        yield name, *(f"{share.mean():.1%}" for share in shares), duration(seconds)


def torch_epoch(ink, classes):
    """The same layers, batches and optimiser. Unlike ours, it is spared distorting the glyphs."""
    import torch
    from torch import nn

    torch.set_num_threads(1)
    layers, inputs = [], 1
    for side, stride, channels in convnet.PLAN:
        layers += [nn.Conv2d(inputs, channels, side, stride, side // 2), nn.ReLU()]
        inputs = channels
    head = [nn.Flatten(), nn.Dropout(convnet.DROPOUT), nn.Linear(16 * inputs, classes.max() + 1)]
    net = nn.Sequential(*layers, *head)
    adam = torch.optim.Adam(net.parameters(), convnet.RATE)
    glyphs, targets = torch.from_numpy(ink[:, None]), torch.from_numpy(classes)

    def epoch():
        for rows in torch.randperm(len(ink)).split(convnet.BATCH):
            adam.zero_grad()
            nn.functional.cross_entropy(net(glyphs[rows]), targets[rows]).backward()
            adam.step()

    return timed(epoch, 3)[1]


def speeds(digits, thai):
    classes, random = numbered(digits.labels)[1], np.random.default_rng(0)
    _, seconds = timed(lambda: convnet.train_convnet(digits.images, classes, 3, random))
    yield f"CNN epoch on {len(digits):,} digits", duration(seconds / 3)
    if find_spec("torch"):
        yield "The same in PyTorch", duration(torch_epoch(upright(digits.images), classes))
    model = glyphstudio.train(thai, copies=0).recogniser
    scribble = (random.random((1, 64, 64)) > 0.9) * np.uint8(255)
    for name, glyph in ("One clear glyph", thai.images[:1]), ("One doubtful glyph", scribble):
        yield name, duration(timed(lambda glyph=glyph: model.probabilities(glyph), 21)[1])


def main():
    names = [f"urdu-{kind}-{part}" for kind in ("letters", "digits") for part in ("train", "test")]
    paths = [data_file(f"{name}.npz") for name in (*names, "thai-consonants", "urdu-digits-raw")]
    if not all(paths):
        return
    *urdu, thai, raw = map(glyphstudio.render, paths)
    letters, digits = urdu[:2], urdu[2:]
    threadpool_limits(1)
    header = ["Data", "Accuracy", "95% interval", "HOG and SVM", "Training", "Testing"]
    header += ["HOG's training", "HOG's testing"]
    table("Recognition: the default method", header, default_method(letters, digits, thai))
    header = ["Data", "Right answers lost", "Scribbles refused", "Foreign letters refused"]
    table("None of these", header, none_of_these(letters, digits, thai))
    header = ["Read", "Right answers lost", "Scribbles among them refused", "Scribbles alone"]
    table("None of these, trained on synthetic writers", header, from_fonts(digits[1], thai))
    header = ["Hand", "Labels", "RapidOCR", "Read", "Classes that chose no setting"]
    header += ["Those, one at a time", "Right answers lost", "Scribbles refused", "Training"]
    table("Handwriting read from print alone", header, from_print())
    header = ["Data", "Wrong among the first 5%", "Rightly suggested", "Time"]
    table("Wrong labels", header, wrong_labels(thai))
    table("The look-alike method on Thai", ["Method", "Mean", "Range"], look_alikes(thai))
    table("Speed, on one thread", ["Task", "Time"], speeds(digits[0], thai))
    if QUICK:
        return
    paper = glyphstudio.evaluate(
        digits[0], test=digits[1], method="cnn", compare=("tsne", "pca", "autoencoder")
    )
    table("The methods of Husnain et al., on the Urdu digits", *paper.table())
    regions = glyphstudio.evaluate(letters[0], test=letters[1], method="look-alike")
    table(
        "The look-alike method on the Urdu letters, with sets found from the data", *regions.table()
    )
    facts = glyphstudio.evaluate(raw).facts()
    rates = [f"{facts[key]:.1%}" for key in ("accuracy_with_leaks", "accuracy")]
    header = ["Exact copies", "Near copies", "Accuracy with them", "Without them"]
    leaks = [[facts["exact_copies"], facts["near_copies"], *rates]]
    table("Leaks in the published split of the Urdu digits", header, leaks)


if __name__ == "__main__":
    main()
