"""Components, their decks and the Boolean search, beside scikit-learn's NMF."""

import time
import unicodedata
import warnings

import numpy as np

import glyphstudio
from benchmarks.common import QUICK, data_file, duration, table, timed
from benchmarks.paper import at_best_thresholds
from glyphstudio.compute.dictionary import boolean, components
from glyphstudio.compute.dictionary.model import wrong_pixels
from glyphstudio.dictionaries.shipped import shipped_dictionary
from glyphstudio.dictionaries.taught_parts import card_pieces
from glyphstudio.errors import UserError
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.decomposition import everyday_syllables
from glyphstudio.glyphs.draw import draw_characters

STYLES = {"Sans (bundled)": None, "Kai": "AR PL UKai CN", "Ming": "AR PL UMing CN"}
KOREAN_FONTS = ("NanumGothic", "UnBatang", "NanumMyeongjo", "UnDotum", "NanumBarunGothic")
"""Settings were chosen on the first two."""


def styles(source, size):
    for name, font in STYLES.items():
        try:
            yield name, glyphstudio.render(source, font=font, size=size)
        except UserError:
            print(f"Skipped: {font} is not installed.")


def scikit(ink, rank, steps):
    """Its wrong pixels at the best thresholds, and its time."""
    from sklearn.decomposition import NMF

    model = NMF(rank, init="nndsvda", random_state=0, max_iter=steps)
    h, seconds = timed(lambda: model.fit_transform(ink.reshape(len(ink), -1).astype(np.float32)))
    return at_best_thresholds(ink, model.components_.T, h.T), seconds


def scored(ink, learn):
    found, seconds = timed(learn)
    return f"{wrong_pixels(ink, found.reconstruction):.1%}, {duration(seconds)}", found, seconds


def demo():
    components.learn(glyphstudio.render(text="好吧").ink)  # imports SciPy
    for name, glyphs in styles("demo", 100):
        ink = glyphs.ink
        ours, found, _ = scored(ink, lambda ink=ink: components.learn(ink, rank=16))
        fixed, _, _ = scored(ink, lambda ink=ink: boolean.learn(ink, rank=16))
        wrong, seconds = scikit(ink, 16, 200)
        others = [c for c in BUILT_IN["gb2312"].characters() if c not in glyphs.labels]
        rivals = draw_characters(others, glyphs.drawing, frame=glyphs.frame, clip=True).ink
        deck = components.cards_for(ink, card_pieces(glyphs), rivals, 16)
        stacks = np.array([deck.cards[recipe].any(0) for recipe in deck.recipes])
        legible = components.legible(ink, stacks, rivals).sum()
        whole = (np.bincount(found.placements.glyph) == 1).sum()
        peer = f"{wrong:.1%}, {duration(seconds)}"
        yield name, ours, whole, f"{len(deck.cards)}, {legible} of 30", fixed, peer


def gb2312():
    for name, glyphs in styles("gb2312", 64):
        ink = glyphs.ink
        ours, _, _ = scored(ink, lambda ink=ink: components.learn(ink, rank=512))
        fixed, _, ours_seconds = scored(ink, lambda ink=ink: boolean.learn(ink, rank=256))
        if QUICK:
            yield name, ours, fixed, "", ""
            return
        wrong, seconds = scikit(ink, 256, 60)
        yield (
            name,
            ours,
            fixed,
            f"{wrong:.1%}, {duration(seconds)}",
            f"{seconds / ours_seconds:.1f}",
        )


def best_atom_f1(usage, names):
    """Over components that occur 8 times or more: the best F1 of an atom's users for theirs."""
    found, counts = np.unique(names, return_counts=True)
    truth = (names[:, :, None] == found[counts >= 8]).any(1).astype(np.float32)
    f1 = 2 * (truth.T @ usage) / (truth.sum(0)[:, None] + usage.sum(0))
    return f1.max(1).mean()


def jamo():
    """The 2,350 syllables of KS X 1001, scored against their jamo."""
    syllables = everyday_syllables()
    # A syllable with no final gets a name of its own there, which is too rare to count.
    placed = np.array([[*unicodedata.normalize("NFD", s), s][:3] for s in syllables])
    letters = np.vectorize(lambda letter: unicodedata.name(letter).replace("JONG", "CHO"))(placed)
    for font in KOREAN_FONTS:
        try:
            ink = glyphstudio.render(text=syllables, font=font, size=64).ink
        except UserError:
            print(f"Skipped: {font} is not installed.")
            continue
        started = time.process_time()
        found = components.learn(ink)
        seconds = duration(time.process_time() - started)
        scores = (f"{best_atom_f1(found.usage, names):.2f}" for names in (placed, letters))
        wrong = f"{wrong_pixels(ink, found.reconstruction):.1%}"
        yield font, len(found.atoms), *scores, wrong, seconds


def ground_truth(path):
    with np.load(path) as data:
        ink, labelled = data["images"] >= 128, np.flatnonzero(data["layout"] != "")
        truth, layout, names = (data[key][labelled] for key in ("owner", "layout", "components"))
    tuned = np.arange(len(labelled)) % 2 == 0
    enclosing = ~np.isin(layout, ["⿰", "⿱"])
    every = np.ones_like(tuned)
    groups = every, tuned, ~tuned, layout == "⿰", layout == "⿱", enclosing, enclosing & ~tuned

    def shares(owners, among=every):
        mine = truth[among]
        right = ((owners == mine) & (mine > 0)).sum((1, 2)) / (mine > 0).sum((1, 2))
        good = np.maximum(right, 1 - right) >= 0.95
        return [f"{good[group[among]].mean():.1%}" for group in groups]

    for name, rank in ("Its own", None), ("Its own, rank 512", 512):
        own = components.learn(ink, rank=rank)
        f1 = f"{best_atom_f1(own.usage[labelled], names):.3f}"
        yield name, *shares(components.decompose(ink, own, parts=2).owners[labelled]), f1
    if not QUICK:
        shipped = shipped_dictionary()
        yield "Shipped", *shares(components.decompose(ink, shipped, parts=2).owners[labelled]), ""
        some = np.arange(len(labelled)) % 9 == 0
        alone = [components.decompose(ink[[g]], shipped, parts=2).owners for g in labelled[some]]
        yield "Shipped, every ninth glyph alone", *shares(np.concatenate(alone), some), ""


def main():
    warnings.simplefilter("ignore")
    header = ["Style", "`components`", "Left whole", "Cards, legible", "`boolean`", "scikit-learn"]
    table("Wrong pixels and time on `demo`, 100 px, rank 16", header, demo())
    header = [
        "Style",
        "`components`, 512",
        "`boolean`, 256",
        "scikit-learn, 256",
        "Times `boolean`",
    ]
    table("Wrong pixels and time on GB2312 level 1, 64 px", header, gb2312())
    header = ["Font", "Atoms", "F1", "F1, initial and final as one", "Wrong pixels", "CPU time"]
    table("Best-atom F1 over the jamo of 2,350 syllables, 64 px", header, jamo())
    if path := data_file("hanzi-components.npz"):
        header = ["Dictionary", "All", "Tuning half", "Other half", "Left-right", "Top-bottom"]
        header += ["Enclosing", "Enclosing, other half", "F1"]
        table("Top-level splits of a Kai face that are 95% right", header, ground_truth(path))


if __name__ == "__main__":
    main()
