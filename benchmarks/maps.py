"""Eigen-glyphs and maps, beside manifolds-rs, openTSNE and the blog's scikit-learn steps.

`--quick` takes smaller sets. `--scale` adds 400,000 glyphs, which takes two minutes more.
"""

import io
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.common import QUICK, data_file, duration, table, timed
from glyphstudio.compute.distortion import distort
from glyphstudio.compute.eigen import EigenParams, find_eigenglyphs
from glyphstudio.compute.embedding import kernels
from glyphstudio.compute.embedding.affinities import joint
from glyphstudio.compute.embedding.maps import MapParams, make_map
from glyphstudio.compute.embedding.quality import neighbour_recall
from glyphstudio.compute.features.mix import FeatureParams, describe_glyphs
from glyphstudio.compute.pca import principal_axes, project
from glyphstudio.compute.threads import THREADS
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.sources import GlyphParams, load_glyphs

MINCHO = Path("/usr/share/fonts/opentype/ipafont-mincho/ipam.ttf")


def shuffled(*paths):
    """Images and labels. Settings were chosen on the first 6,800 Urdu letters in this order."""
    files = [np.load(path) for path in paths]
    images, labels = (np.concatenate([file[key] for file in files]) for key in ("images", "labels"))
    order = np.random.default_rng(0).permutation(len(images))
    return images[order], labels[order]


def exact_divergence(affinity, points):
    total = kernels.repel_exactly(points[:, 0].copy(), points[:, 1].copy(), np.empty_like(points))
    pairs = affinity.tocoo()
    squares = ((points[pairs.row] - points[pairs.col]) ** 2).sum(axis=1)
    return np.sum(pairs.data * np.log(pairs.data * total * (1 + squares)), dtype=float)


def tsne(images, method):
    """From 50 principal components of the pixels to a map. One judge scores every map.

    `method` is openTSNE's faster one at this size.
    """
    import manifolds_rs
    import openTSNE

    pixels = images.reshape(len(images), -1)
    axes = principal_axes(pixels, 50)
    vectors = project(pixels, axes.mean, axes.directions) / 255

    def ours(iterations):
        return make_map(vectors, [""] * len(vectors), MapParams(iterations=iterations)).coordinates

    ours(30)

    def open_tsne(method):
        peer = openTSNE.TSNE(negative_gradient_method=method, n_jobs=THREADS, random_state=0)
        return peer.fit(vectors)

    def manifolds(iterations):
        """With the fastest of its four ways to sum the repulsion."""
        return manifolds_rs.TSNE(approx="fft_3k", n_epochs=iterations).fit_transform(vectors)

    runs = {
        f"openTSNE, `{method}`": timed(partial(open_tsne, method)),
        "manifolds-rs, `fft_3k`": timed(partial(manifolds, 1000)),
        "manifolds-rs, at 500 iterations": timed(partial(manifolds, 500)),
        "Ours": timed(partial(ours, None)),
        "Ours, at manifolds-rs's 1,000 iterations": timed(partial(ours, 1000)),
    }
    best = runs["manifolds-rs, `fft_3k`"][1]
    affinity = joint(vectors, 30)
    for name, (points, seconds) in runs.items():
        points = np.array(points, np.float32, order="C")
        divergence, recall = exact_divergence(affinity, points), neighbour_recall(points, vectors)
        speed = duration(seconds), f"{best / seconds:.1f}x"
        yield f"{len(vectors):,}", name, *speed, f"{divergence:.3f}", f"{recall:.1%}"


def accuracy(images, labels):
    for features in ("pixels", "fused", "best"):
        vectors = describe_glyphs(images, FeatureParams(features=features)).vectors
        charts = (
            make_map(vectors, labels.tolist(), MapParams(method=method))
            for method in ("tsne", "autoencoder", "pca")
        )
        yield features, *(f"{chart.accuracy:.1%}" for chart in charts)


def eigen():
    import matplotlib.pyplot as plt
    from matplotlib.font_manager import FontProperties
    from PIL import Image, ImageDraw, ImageFont
    from sklearn.decomposition import PCA

    def blog():
        rows = []
        for kanji in BUILT_IN["joyo"].characters():
            plt.figure(figsize=(1, 1), dpi=72)
            font = FontProperties(fname=MINCHO, size=70)
            plt.text(0, 0, kanji, ha="center", va="center", fontproperties=font)
            plt.xlim(-0.1, 0.1)
            plt.ylim(-0.1, 0.1)
            plt.axis("off")
            plt.savefig(file := io.BytesIO())
            plt.close()
            rows.append(np.asarray(Image.open(file).convert("F")).ravel())
        return PCA(n_components=100).fit(np.array(rows)).explained_variance_ratio_

    def pillow():
        font, rows = ImageFont.truetype(MINCHO, 70), []
        for kanji in BUILT_IN["joyo"].characters():
            image = Image.new("L", (72, 72))
            ImageDraw.Draw(image).text((36, 36), kanji, 255, font, anchor="mm")
            rows.append(np.asarray(image).ravel())
        pca = PCA(n_components=100, svd_solver="randomized", random_state=0)
        return pca.fit(np.array(rows, np.float32)).explained_variance_ratio_

    def ours():
        glyphs = load_glyphs(GlyphParams(source="joyo", font=str(MINCHO), size=72))
        return find_eigenglyphs(glyphs.images, EigenParams()).explained_variance_ratio

    plt.switch_backend("agg")
    runs = {
        "The blog": timed(blog),
        "Pillow and scikit-learn": timed(pillow, 3),
        "Ours": timed(ours, 3),
    }
    for name, (shares, seconds) in runs.items():
        yield (
            name,
            duration(seconds),
            f"{runs['The blog'][1] / seconds:.1f}x",
            f"{shares.sum():.1%}",
        )


def frames(path):
    """Real events on the real panel, each followed by a repaint."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import QEvent, QPointF, Qt
    from PySide6.QtGui import QMouseEvent
    from PySide6.QtWidgets import QApplication

    from glyphstudio.gui.window import Window
    from glyphstudio.project.stages.colouring import COLOURING
    from glyphstudio.project.stages.glyphs import GLYPHS
    from glyphstudio.project.stages.maps import MAP, MAP_GLYPHS
    from glyphstudio.project.stages.placing import PLACING

    app, window = QApplication([]), Window()
    project = window.session.project
    project.recipe = project.recipe.edit(GLYPHS, source=str(path)).edit(MAP_GLYPHS, data="glyphs")
    for stage in (MAP, COLOURING, PLACING):
        project.compute(stage)
    view = window.panel("map").view
    window.show()
    app.processEvents()
    spot, free = view.place_of(0), Qt.MouseButton.NoButton

    def hover(step):
        place, keys = spot + QPointF(step, step), Qt.KeyboardModifier.NoModifier
        app.sendEvent(view, QMouseEvent(QEvent.Type.MouseMove, place, place, free, free, keys))

    def rate(move):
        def play():
            for step in range(-30, 30):
                move(step)
                view.repaint()

        return f"{60 / timed(play)[1]:.0f}"

    for name, zoom in ("Whole map", 1), ("Zoomed in 4x", 4), ("Thumbnails", 3):
        view.zoom(zoom, spot)
        yield (
            name,
            rate(lambda step: view.pan(QPointF(3 if step < 0 else -3, 0))),
            rate(lambda step: view.zoom(1.02 if step < 0 else 1 / 1.02, spot)),
            rate(hover),
        )
    window.session.mark_saved(window.session.state)
    window.close()


def scale(letters, names):
    import resource

    def mapped(images, labels):
        return make_map(describe_glyphs(images, FeatureParams()).vectors, labels, MapParams())

    random = np.random.default_rng(0)
    for size in (40_000, 400_000):
        rows = np.arange(size) % len(letters)
        images = letters[rows]
        for batch in np.split(images, size // 500):
            batch[:] = distort(batch.astype(np.float32), random)
        _, seconds = timed(partial(mapped, images, names[rows].tolist()))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        yield f"{size:,}", duration(seconds), f"{peak:.1f} GB"


def main() -> None:
    if MINCHO.exists() and not QUICK:
        title = "The Joyo kanji in IPA Mincho at 72 px, from the font to 100 components"
        table(title, ["Steps", "Time", "Speed", "Variance held"], eigen())
    names = ("urdu-letters-train.npz", "urdu-letters-test.npz", "persian-digits.npz")
    train, test, digits = map(data_file, names)
    if not (train and test and digits):
        return
    letters, labels = shuffled(train)
    if "--scale" in sys.argv:
        title = "From distorted copies of the Urdu letters to a scored map"
        table(title, ["Glyphs", "Time", "Peak memory"], scale(letters, labels))

    title = "10-neighbour accuracy in the map, on 6,800 Urdu letters that chose no setting"
    table(
        title,
        ["Features", "t-SNE", "Autoencoder", "PCA"],
        accuracy(letters[-6800:], labels[-6800:]),
    )

    rows = [*tsne(shuffled(digits)[0][-7000:], "bh")]
    if not QUICK:
        rows += tsne(shuffled(train, test)[0][-28_000:], "fft")
    title = f"t-SNE of Persian digits (7,000) and Urdu letters (28,000), on {THREADS} threads"
    table(title, ["Points", "Method", "Time", "Speed", "KL", "Neighbour recall"], rows)

    with tempfile.TemporaryDirectory() as home:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = home
        title = "Frames a second on a map of 42,352 Persian digits, in a 1280 x 720 window"
        table(title, ["View", "Pan", "Zoom", "Hover"], frames(digits))


if __name__ == "__main__":
    main()
