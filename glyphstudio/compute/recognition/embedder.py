"""A small convolutional network that turns a glyph into a unit vector, alike for one character in
any face or hand. It is trained beforehand, on print, by packaging/build_print_reader.py."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from glyphstudio.arrays import Floats
from glyphstudio.compute.features.directions import direction_maps
from glyphstudio.compute.features.gradient import unit_rows
from glyphstudio.compute.parallel import on_threads
from glyphstudio.compute.pixels import Images, batch_size
from glyphstudio.compute.recognition.ink import tidied
from glyphstudio.progress import Report, silent

STRIDES = 1, 2, 1, 2
"""Of the 3 x 3 convolutions, which take a direction map from 16 x 16 to 4 x 4."""


@dataclass(frozen=True, eq=False)
class Embedder:
    layers: tuple[Floats, ...]
    """The convolutions and then one dense layer, in half precision. Each is (inputs + 1, outputs),
    with the biases last."""

    def of_images(self, images: Images, report: Report = silent) -> Floats:
        """(N, D) for (N, H, W) images of any size. A blank gets zeros."""
        size = batch_size(images.shape)
        each = on_threads(lambda rows: self.of_ink(tidied(images[rows])), len(images), size, report)
        return np.concatenate(each)

    def of_ink(self, ink: Floats) -> Floats:
        return self.of_maps(direction_maps(ink)) * (ink.max(axis=(1, 2)) > 0)[:, None]

    def of_maps(self, maps: Floats) -> Floats:
        *filters, dense = self._layers
        for layer, stride in zip(filters, STRIDES, strict=True):
            padded = np.pad(maps, ((0, 0), (1, 1), (1, 1), (0, 0)))
            windows = sliding_window_view(padded, (3, 3), (1, 2))[:, ::stride, ::stride]
            sums = np.moveaxis(windows, 3, -1).reshape(-1, len(layer) - 1) @ layer[:-1]
            sums += layer[-1]
            maps = sums.clip(0, out=sums).reshape(*windows.shape[:3], -1)
        return unit_rows(maps.reshape(len(maps), -1) @ dense[:-1] + dense[-1])

    @cached_property
    def _layers(self) -> list[Floats]:
        return [layer.astype(np.float32) for layer in self.layers]
