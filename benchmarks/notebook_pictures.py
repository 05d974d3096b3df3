"""The CPU time and the bytes of a result's picture, as the result grows."""

import time

import numpy as np

from glyphstudio import GlyphSet
from glyphstudio.compute.embedding.maps import GlyphMap, MapParams
from glyphstudio.compute.features.mix import FeatureParams
from glyphstudio.project.stages.maps import Mapped, describe
from glyphstudio.results import Result


def results(count: int) -> dict[str, Result]:
    random = np.random.default_rng(0)
    points = random.normal(size=(count, 2))
    images = random.integers(0, 256, (count, 16, 16), np.uint8)
    glyphs = GlyphSet.from_arrays(images, np.arange(count) % 10, features=points)
    chart = GlyphMap(points, "Random", accuracy=0.1, recall=1)
    return {"set": glyphs, "map": Mapped(describe(FeatureParams(), glyphs), chart, MapParams())}


if __name__ == "__main__":
    print("The first of each kind includes its imports.")
    for count in (100, 3000, 30_000, 300_000):
        for name, result in results(count).items():
            started = time.process_time()
            size = len(result._repr_png_())
            print(f"{name} of {count:,}: {time.process_time() - started:.2f} s, {size // 1000} kB")
