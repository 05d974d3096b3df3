"""Error rates and speed of the hashes, beside pHash, dHash, PDQ and scikit-learn's NMF.

GLYPHSTUDIO_TEST_DATA=... python benchmarks/hashing.py [speed] [errors] [ranking] [memory]
"""

import os
import resource
import sys
import time
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pdqhash
from sklearn.decomposition import NMF

from glyphstudio.compute.hashing import disc
from glyphstudio.compute.hashing.attacks import rotation
from glyphstudio.compute.hashing.bench import ALL_ATTACKS, BenchParams, run_bench
from glyphstudio.compute.hashing.methods import TITLES, Hasher, HashSettings, hamming, hasher
from glyphstudio.compute.hashing.nmf import normalised
from glyphstudio.glyphs.sources import GlyphParams, load_glyphs

SETTINGS = HashSettings()
PHOTOS = np.load(Path(os.environ["GLYPHSTUDIO_TEST_DATA"]) / "data/photos.npz")["images"]
HANZI = load_glyphs(GlyphParams(source="gb2312")).images
SETS = {"photographs": PHOTOS, "glyphs": HANZI[4::9][:400]}


def pdq(pictures):
    return np.array([pdqhash.compute(np.dstack([picture] * 3))[0] for picture in pictures])


def every_method():
    bits = hasher("disc", SETTINGS.replace(bits=True))
    return [
        *(hasher(name, SETTINGS) for name in TITLES),
        Hasher("disc, 256 bits", bits.hash_batch, bits.distances),
        Hasher("pdq", pdq, hamming),
    ]


def nmf_hash_with(factor, pictures):
    """The paper's hash, around another rank-1 factorisation."""
    method, hashes = SETTINGS.block_hash(restricted=False), []
    size = method.block_size
    for picture in map(normalised, pictures):
        blocks = (picture[y : y + size, x : x + size].astype(float) for y, x in method.corners)
        w, f = zip(*map(factor, blocks), strict=True)
        joined = np.column_stack(w + f)[:, method.shuffle]
        hashes.append(np.concatenate(factor(joined)) @ method.weights)
    return np.array(hashes)


def by_scikit_learn(matrix):
    model = NMF(1)
    with warnings.catch_warnings(action="ignore"):
        w, f = model.fit_transform(matrix)[:, 0], model.components_[0]
    ratio = np.sqrt((np.linalg.norm(f) + 1e-30) / (np.linalg.norm(w) + 1e-30))
    return w * ratio, f / ratio


def by_svd(matrix):
    u, sigma, vt = np.linalg.svd(matrix)
    return abs(u[:, 0]) * sigma[0] ** 0.5, abs(vt[0]) * sigma[0] ** 0.5


def seconds(function, *arguments, repeats=5):
    """The least CPU time of several runs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        function(*arguments)
        times.append(time.process_time() - start)
    return min(times)


def speed():
    for title, pictures in SETS.items():
        each = {m.name: seconds(m.hash, pictures) / len(pictures) for m in every_method()}
        each["scikit-learn"] = (
            seconds(nmf_hash_with, by_scikit_learn, pictures[::10], repeats=2) / 40
        )
        exact = nmf_hash_with(by_svd, pictures)
        error = np.linalg.norm(hasher("nmf", SETTINGS).hash(pictures) - exact, axis=1)
        print(f"\nHashing one of the {title}")
        for name, taken in each.items():
            print(f"  {name:16}{taken * 1e6:10,.0f} µs")
        print(f"  disc is {each['phash'] / each['disc']:.1f}x faster than pHash")
        print(f"  nmf is {each['scikit-learn'] / each['nmf']:.0f}x faster than on scikit-learn")
        print(f"  and within {(error / np.linalg.norm(exact, axis=1)).max():.1e} of the SVD")

    gallery = hasher("disc", SETTINGS).hash(Windows(100_000))
    queries = disc.hash_pictures([rotation(30, True)(p) for p in PHOTOS[::40]], SETTINGS.key)
    times = [
        seconds(disc.compare, query[None], gallery, SETTINGS.key, repeats=3) for query in queries
    ]
    print(f"\nOne query against 100,000 hashes: median {np.median(times):.3f} s")


class Windows(Sequence):
    """Any number of different photographs, cut from the 400 as they are asked for."""

    def __init__(self, count, side=128):
        self.side = side
        self.corners = np.random.default_rng(0).integers(0, 257 - side, (count, 2)).tolist()

    def __len__(self):
        return len(self.corners)

    def __getitem__(self, row):
        top, left = self.corners[row]
        return PHOTOS[row % len(PHOTOS), top : top + self.side, left : left + self.side]


def errors():
    sets = {**SETS, "photographs 201 to 400, on which no setting was chosen": PHOTOS[200:]}
    for title, pictures in sets.items():
        standard, moved = (
            run_bench(pictures, SETTINGS, BenchParams(attacks=attacks), hashers=every_method())
            for attacks in ("standard", "corner-crop 10, shift 10")
        )
        print(f"\n{title}\n{'':16}{'Equal error rate':>33}{'True accepts at 0.1%':>26}")
        print(
            f"{'':16}{'loose 16':>11}{'crop 16':>11}{'all 18':>11}{'corner crop':>15}{'shift':>11}"
        )
        for name in standard.under(ALL_ATTACKS):
            attacks = "rotate-loose 16", "rotate-crop 16", ALL_ATTACKS
            equal = "".join(f"{standard.under(a)[name].rates.equal_error:11.3%}" for a in attacks)
            accepts = "".join(
                f"{moved.under(a)[name].rates.true_accepts:11.1%}" for a in moved.attacks[1:]
            )
            print(f"{name:16}{equal}    {accepts}")


def ranking():
    angles = np.random.default_rng(1).uniform(0, 360, len(HANZI))
    method = hasher("disc", SETTINGS)
    print(f"\nRight glyph first among {len(HANZI):,}, at a random angle")
    for mode in "loose", "crop":
        turned = [rotation(a, mode == "loose")(g) for a, g in zip(angles, HANZI, strict=True)]
        distances, found = disc.compare(method.hash(turned), method.hash(HANZI), SETTINGS.key)
        right = distances.argmin(axis=1) == np.arange(len(HANZI))
        miss = np.median(abs((found.angle - angles + 180) % 360 - 180)[right])
        print(f"  {mode:6}{right.mean():8.2%}, median error of the angle {miss:.2f}°")


def memory():
    taken = seconds(run_bench, Windows(10_000, 256), SETTINGS, BenchParams(), repeats=1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"\nThe standard bench on 10,000 photographs: {taken:.0f} s, {peak:.0f} MB at most")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["speed", "errors", "ranking"]:
        {each.__name__: each for each in (speed, errors, ranking, memory)}[part]()
