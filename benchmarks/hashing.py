"""Error rates and speed of the hashes, beside pHash, dHash, PDQ and scikit-learn's NMF."""

import warnings
from functools import partial

import numpy as np
import pdqhash
from sklearn.decomposition import NMF

from benchmarks.common import QUICK, data_file, duration, table, timed
from glyphstudio import render
from glyphstudio.compute.hashing import disc
from glyphstudio.compute.hashing.attacks import rotation
from glyphstudio.compute.hashing.bench import ALL_ATTACKS, BenchParams, run_bench
from glyphstudio.compute.hashing.methods import TITLES, Hasher, HashSettings, hamming, hasher
from glyphstudio.compute.hashing.nmf import normalised
from glyphstudio.compute.threads import one_blas_thread

SETTINGS = HashSettings()
COUNT = 60 if QUICK else 400


def pdq(pictures):
    return np.array([pdqhash.compute(np.dstack([picture] * 3))[0] for picture in pictures])


def every_method():
    floats, *others = (hasher(name, SETTINGS) for name in TITLES)
    bits = hasher("disc", SETTINGS.replace(bits=True))
    bits = Hasher("Disc, 256 bits", bits.hash_batch, bits.distances)
    return [floats, bits, *others, Hasher("PDQ", pdq, hamming)]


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


def hashing_speed(title, pictures):
    each = {m.name: timed(partial(m.hash, pictures), 5)[1] / len(pictures) for m in every_method()}
    few = pictures[::10]
    peer = timed(partial(nmf_hash_with, by_scikit_learn, few))[1] / len(few)
    exact = nmf_hash_with(by_svd, few)
    error = np.linalg.norm(hasher("nmf", SETTINGS).hash(few) - exact, axis=1)
    return [
        title,
        *(duration(each[name]) for name in ("disc", "phash", "PDQ")),
        f"{each['phash'] / each['disc']:.1f}x",
        duration(each["nmf"]),
        duration(peer),
        f"{peer / each['nmf']:.0f}x",
        f"{(error / np.linalg.norm(exact, axis=1)).max():.0e}",
    ]


def query_speed(photos):
    """The gallery is 100,000 different windows of the photographs."""
    corners = np.random.default_rng(0).integers(0, 129, (100_000, 2)).tolist()
    windows = [
        photos[n % len(photos), y : y + 128, x : x + 128] for n, (y, x) in enumerate(corners)
    ]
    method = hasher("disc", SETTINGS)
    gallery = method.hash(windows)
    queries = method.hash([rotation(30, loose=True)(window) for window in windows[::9091]])
    times = [timed(partial(disc.compare, q[None], gallery, SETTINGS.key))[1] for q in queries]
    yield duration(times[0]), duration(np.median(times[1:]))


def error_rates(pictures):
    standard, moved = (
        run_bench(pictures, SETTINGS, BenchParams(attacks=attacks), hashers=every_method())
        for attacks in ("standard", "corner-crop 10, shift 10")
    )
    for name in standard.under(ALL_ATTACKS):
        attacks = "rotate-loose 16", "rotate-crop 16", ALL_ATTACKS
        yield [
            TITLES.get(name, name),
            *(f"{standard.under(attack)[name].rates.equal_error:.3%}" for attack in attacks),
            *(
                f"{moved.under(attack)[name].rates.true_accepts:.1%}"
                for attack in moved.attacks[1:]
            ),
        ]


def ranking(glyphs):
    method = hasher("disc", SETTINGS)
    gallery, rows = method.hash(glyphs), np.arange(0, len(glyphs), 10 if QUICK else 1)
    angles = np.random.default_rng(1).uniform(0, 360, len(rows))
    for mode in "Loose", "Crop":
        turned = [
            rotation(a, mode == "Loose")(glyphs[n]) for a, n in zip(angles, rows, strict=True)
        ]
        distances, found = disc.compare(method.hash(turned), gallery, SETTINGS.key)
        right = distances.argmin(axis=1) == rows
        miss = np.nanmedian(abs((found.angle - angles + 180) % 360 - 180)[right])
        yield mode, f"{right.mean():.2%}", f"{miss:.2f}°"


@one_blas_thread()
def main():
    hanzi, file = render("gb2312").images, data_file("photos.npz")
    sets = {"glyphs": hanzi[4::9][:COUNT]}
    if file:
        photos = np.load(file)["images"]
        sets = {"photographs": photos[-COUNT:], **sets}
        table("One query against 100,000 disc hashes", ["First", "Later"], query_speed(photos))
    header = ["Set", "Disc", "pHash", "PDQ", "Over pHash", "NMF", "On scikit-learn", "Over it"]
    speeds = (hashing_speed(title, pictures) for title, pictures in sets.items())
    table("Hashing one picture, on one thread", [*header, "From the SVD"], speeds)
    header = ["Method", "EER, loose 16°", "EER, crop 16°", "EER, all 18"]
    header += ["Accepts, corner crop 10%", "Accepts, shift 10%"]
    for title, pictures in sets.items():
        table(f"Hash errors on {len(pictures)} {title}", header, error_rates(pictures))
    header = ["Mode", "Right glyph first", "Median error of the angle"]
    table(f"A glyph at a random angle among {len(hanzi):,}", header, ranking(hanzi))


if __name__ == "__main__":
    main()
