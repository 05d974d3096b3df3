"""Error rates and speed of the hashes, beside pHash, dHash, PDQ, ORB and scikit-learn's NMF."""

import math
import time
import warnings
from functools import partial
from typing import get_args

import cv2
import numpy as np
import pdqhash
from sklearn.decomposition import NMF

from benchmarks.common import QUICK, data_file, duration, table, timed
from glyphstudio import render
from glyphstudio.compute.hashing import disc, matching, whole
from glyphstudio.compute.hashing.attacks import parse_attacks, rotation
from glyphstudio.compute.hashing.bench import ALL_ATTACKS, BenchParams, run_bench
from glyphstudio.compute.hashing.methods import TITLES, Hasher, HashSettings, hamming, hasher
from glyphstudio.compute.hashing.nmf import normalised
from glyphstudio.compute.hashing.scenes import Scene, Staged
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.progress import batches, silent

SETTINGS = HashSettings()
COUNT = 60 if QUICK else 200
STRANGERS = 60 if QUICK else 450


def pdq(pictures):
    return np.array([pdqhash.compute(np.dstack([picture] * 3))[0] for picture in pictures])


def orb(pictures):
    finder = cv2.ORB_create(500)
    found = (finder.detectAndCompute(picture, None)[1] for picture in pictures)
    return [np.zeros((1, 32), np.uint8) if each is None else each for each in found]


def orb_distances(queries, gallery):
    """Minus the count of features that pass Lowe's ratio test, by brute force."""
    matcher = cv2.BFMatcher(cv2.NORM_HAMMING)

    def count(query, other):
        pairs = matcher.knnMatch(query, other, k=2)
        return sum(len(p) == 2 and p[0].distance < 0.75 * p[1].distance for p in pairs)

    return -np.array([[count(query, other) for other in gallery] for query in queries])


def against_orb(photos):
    """ORB is slow, so all get the same 50 queries. Times are of the processor."""
    cv2.setNumThreads(1)
    (attack,), ours = parse_attacks("corner-crop 30 + rotate-loose 30"), hasher("disc", SETTINGS)
    crops = [attack(photo) for photo in photos[:50]]

    def search(queries, gallery):
        return ours.distances(queries, gallery, silent)

    for name, make, compare in ("Disc", ours.hash, search), ("ORB", orb, orb_distances):
        compare(make(crops[:2]), make(photos[:2]))
        start, gallery, hashed = time.process_time(), make(photos), time.process_time()
        queries = make(crops)
        asked, distances, end = time.process_time(), compare(queries, gallery), time.process_time()
        yield [
            name,
            f"{(distances.argmin(axis=1) == np.arange(len(crops))).mean():.0%}",
            f"{np.mean([each.nbytes for each in gallery]):,.0f}",
            duration((hashed - start) / len(photos)),
            duration((end - asked) / distances.size),
            f"{(end - start):.2f} s",
        ]


def deep_crops(photos):
    methods = every_method()[:2]
    galleries = [method.hash(photos) for method in methods]
    for attack in parse_attacks("deep"):
        changed = [attack(photo) for photo in photos]
        ours, alone = (
            m.distances(m.hash(changed), g, silent) for m, g in zip(methods, galleries, strict=True)
        )
        first, first_alone = (d.argmin(axis=1) == np.arange(len(photos)) for d in (ours, alone))
        same = ours.diagonal() < disc.SAME_PICTURE
        yield str(attack), *(f"{each.mean():.1%}" for each in (first, same, first_alone))


def strangers(photos, scene):
    """Quarters of photographs give enough pairs. Each is compared with those before it."""
    quarters = [p[y : y + 128, x : x + 128] for y in (128, 0) for x in (0, 128) for p in photos]
    hashes = hasher("disc", SETTINGS).hash(Staged(quarters[:STRANGERS], scene))
    same = np.zeros(2, int)
    for rows in batches(len(hashes), 32):
        for n, each in enumerate((hashes, whole.discs_of(hashes))):
            distances = matching.compare(each[rows], each[: rows.stop], SETTINGS.key)[0]
            same[n] += np.tril(distances < disc.SAME_PICTURE, rows.start - 1).sum()
    return scene, *(f"{count:,}" for count in same)


def changed_captions(photos):
    """Ten templates with ten captions each."""
    method = hasher("disc", SETTINGS)
    sets = [list(Staged(photos[n : n + 10], "captions")) for n in range(0, COUNT, COUNT // 10)]
    attacks = "rotate-loose 16, rotate-loose 45, rotate-crop 8, corner-crop 10, blur 2"
    for attack in parse_attacks(attacks):
        sides = ((method.hash([*map(attack, each)]), method.hash(each)) for each in sets)
        same = np.array([method.distances(*both, silent) for both in sides]) < disc.SAME_PICTURE
        own = np.eye(same.shape[1], dtype=bool)
        yield str(attack), *(f"{s.sum()} of {s.size}" for s in (same[:, own], same[:, ~own]))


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
        duration(each["nmf"]),
        duration(peer),
        f"{peer / each['nmf']:.0f}x",
        f"{(error / np.linalg.norm(exact, axis=1)).max():.0e}",
    ]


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
    gallery, rows = method.hash(glyphs), np.arange(0, len(glyphs), 100 if QUICK else 10)
    angles = np.random.default_rng(1).uniform(0, 360, len(rows))
    for mode in "Loose", "Crop":
        turned = [
            rotation(a, mode == "Loose")(glyphs[n]) for a, n in zip(angles, rows, strict=True)
        ]
        distances, found = matching.compare(method.hash(turned), gallery, SETTINGS.key)
        right = distances.argmin(axis=1) == rows
        miss = np.nanmedian(abs((found.angle - angles + 180) % 360 - 180)[right])
        yield mode, f"{right.mean():.2%}", f"{miss:.2f}°"


def large_gallery(title, pictures):
    """Every tenth picture is turned at random, and looked for among all."""
    method, angles = hasher("disc", SETTINGS), np.random.default_rng(0)
    queries = [rotation(angles.uniform(0, 360), False)(each) for each in pictures[::10]]
    matching.compare(*[method.hash(queries[:600])] * 2, SETTINGS.key)
    sides, hashing = timed(lambda: (method.hash(queries), method.hash(pictures)))
    distances, searching = timed(partial(method.distances, *sides, silent))
    right = distances.argmin(axis=1) == np.arange(0, len(pictures), 10)
    return title, f"{right.mean():.1%}", duration(hashing), duration(searching)


def large_galleries(photos):
    count, places = 1_000 if QUICK else 10_000, range(0, 161, 40)
    tiles = [p[y : y + 96, x : x + 96] for p in photos for y in places for x in places]
    yield large_gallery("Overlapping tiles of the photographs", tiles[:count])
    if file := data_file("persian-digits.npz"):
        yield large_gallery("Handwritten digits", np.load(file)["images"][::4][:count])


@one_blas_thread()
def main():
    hanzi, file = render("gb2312").images, data_file("photos.npz")
    sets = {"glyphs": hanzi[4::9][:COUNT]}
    if file:
        photos = np.load(file)["images"]
        sets = {"photographs": photos[-COUNT:], **sets}
        held_out = list(sets["photographs"])
        title = f"Strangers called the same, of {math.comb(STRANGERS, 2):,} pairs in each scene"
        rows = (strangers(held_out, scene) for scene in get_args(Scene))
        table(title, ["Scene", "Disc", "Its centre alone"], rows)
        header = ["Attack", "With the same caption", "With another"]
        table("One template, attacked and called the same", header, changed_captions(held_out))
        header = ["Attack", "First", "Called the same", "First, with --bits"]
        table(f"Deep crops and mirror images among {COUNT}", header, deep_crops(held_out))
        header = ["Method", "First", "Bytes", "Hashing one", "Comparing a pair", "All"]
        table(f"50 turned corner crops among {COUNT}", header, against_orb(held_out))
        header = ["Gallery", "First", "Hashing both", "Searching"]
        table("1,000 turned pictures among 10,000", header, large_galleries(photos))
    header = ["Set", "Disc", "pHash", "PDQ", "NMF", "On scikit-learn", "Over it"]
    speeds = (hashing_speed(title, pictures) for title, pictures in sets.items())
    table(
        "Hashing one picture: disc on every core, the others on one",
        [*header, "From the SVD"],
        speeds,
    )
    header = ["Method", "EER, loose 16°", "EER, crop 16°", "EER, all 18"]
    header += ["Accepts, corner crop 10%", "Accepts, shift 10%"]
    for title, pictures in sets.items():
        table(f"Hash errors on {len(pictures)} {title}", header, error_rates(pictures))
    header = ["Mode", "Right glyph first", "Median error of the angle"]
    table(f"A glyph at a random angle among {len(hanzi):,}", header, ranking(hanzi))


if __name__ == "__main__":
    main()
