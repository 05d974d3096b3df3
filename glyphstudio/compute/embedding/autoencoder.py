"""An autoencoder whose two-number code is the map."""

from collections.abc import Iterator

import numpy as np

from glyphstudio.arrays import Floats
from glyphstudio.compute.network import Adam, Layers, backward, forward, random_layers

HIDDEN_WIDTHS = (128, 64)
BATCH_SIZE = 128
PEAK_RATE = 0.004


def train(vectors: Floats, steps: int, seed: int) -> Iterator[Layers]:
    """The encoder after each step towards the least squared error in rebuilding (N, D) `vectors`.

    The widths are D, 128, 64, 2 and back. The paper gives none.
    """
    random = np.random.default_rng(seed)
    widths = (vectors.shape[1], *HIDDEN_WIDTHS, 2)
    encoder, decoder = random_layers(widths, random), random_layers(widths[::-1], random)
    # The mix has a total variance of 1, and He's start expects that of each input.
    gain = vectors.shape[1] ** 0.5
    encoder[0] *= gain
    decoder[-1] /= gain
    adam = Adam([*encoder, *decoder])
    for done in range(steps):
        batch = vectors[random.integers(len(vectors), size=BATCH_SIZE)]
        inward = forward(encoder, batch)
        outward = forward(decoder, inward[-1])
        of_decoder, error = backward(decoder, outward, (outward[-1] - batch) / BATCH_SIZE)
        of_encoder, _ = backward(encoder, inward, error)
        adam.step([*of_encoder, *of_decoder], PEAK_RATE * min((done + 1) / 50, 1 - done / steps))
        yield encoder


def encode(encoder: Layers, vectors: Floats) -> Floats:
    chunks = np.array_split(vectors, 1 + len(vectors) // 10_000)
    return np.concatenate([forward(encoder, chunk)[-1] for chunk in chunks])
