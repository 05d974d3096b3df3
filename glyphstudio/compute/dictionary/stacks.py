"""Glyphs under atoms that stay in place, held as bits: a row for each pixel, a bit for each glyph.

One operation on a word then serves 64 glyphs. Counts are held the same way, as a row of words for
each binary digit.
"""

import numpy as np
from numpy import uint64 as u64

from glyphstudio.arrays import Bools, Ints
from glyphstudio.compute.compiled import kernel, set_bits
from glyphstudio.compute.pixels import Words, batch_size
from glyphstudio.progress import Report, batches

DIGITS = 8
"""Binary digits in the count of the atoms that cover one pixel of one glyph."""
LOW_BITS = u64(0x0101010101010101)
"""The lowest bit of each byte of a word."""
ROWS_TO_A_BYTE = 127
"""Rows that can each add 2 to a count held in one byte."""


class Stacks:
    """Which atoms lie on which of (N, H, W) glyphs. Users are padded to a multiple of 64."""

    def __init__(self, ink: Bools, rank: int, report: Report) -> None:
        self.shape = ink.shape
        pixels, words = ink.shape[1] * ink.shape[2], -(-len(ink) // 64)
        self._ink = np.zeros((pixels, words), u64)
        for batch in batches(len(ink), 8 * max(batch_size(ink.shape) // 8, 1), report):
            packed = np.packbits(ink[batch].reshape(-1, pixels), axis=0, bitorder="little").T
            self._ink.view(np.uint8)[:, batch.start // 8 :][:, : packed.shape[1]] = packed
        self._layers = np.zeros((DIGITS, pixels, words), u64)
        self._bare = ~np.zeros_like(self._ink)
        self._all = self._bare.copy()
        self._depth = 1
        self.real = np.arange(64 * words) < len(ink)
        self.pixels: list[Ints] = [np.zeros(0, np.intp)] * rank
        self.users = np.zeros((rank, 64 * words), np.bool_)

    def remove(self, atom: int) -> None:
        self._count(atom, adding=False)

    def add(self, atom: int, pixels: Ints, users: Bools) -> None:
        self.pixels[atom], self.users[atom] = pixels, users
        self._count(atom, adding=True)

    def _count(self, atom: int, *, adding: bool) -> None:
        pixels, users = self.pixels[atom], _pack(self.users[atom])
        self._depth = _count_layers(self._layers, self._depth, self._bare, pixels, users, adding)

    def pixel_gains(self, pixels: Ints, users: Bools) -> Ints:
        """The wrong pixels saved by inking each of `pixels` in all of the users."""
        gains = np.empty(len(pixels), np.int32)
        _sum_rows(self._ink, self._bare, pixels, _pack(users), gains)
        return gains

    def user_gains(self, pixels: Ints) -> Ints:
        """The wrong pixels saved in each glyph by inking all of `pixels`."""
        return self._column_sums(self._bare, pixels)

    def likeness(self, pixels: Ints) -> Ints:
        """In each glyph, how many more of `pixels` are ink than paper."""
        return self._column_sums(self._all, pixels)

    def inked(self, users: Bools) -> Ints:
        """How many of the users have ink at each pixel."""
        counts = np.empty(len(self._ink), np.int32)
        _sum_rows(self._ink, self._ink, np.arange(len(counts)), _pack(users), counts)
        return counts

    def bare_ink_of(self, glyph: int) -> Ints:
        """The pixels of one glyph's ink that no atom covers."""
        word, bit = divmod(glyph, 64)
        return np.flatnonzero(self._ink[:, word] & self._bare[:, word] & u64(1 << bit))

    def bare_ink_at(self, pixel: int) -> Bools:
        """The glyphs that have ink at one pixel, which no atom covers."""
        bits = (self._ink[pixel] & self._bare[pixel]).view(np.uint8)
        return np.unpackbits(bits, bitorder="little").view(np.bool_)

    def wrong(self) -> float:
        wrong = np.bitwise_count(self._ink ^ ~self._bare).sum()
        return float(wrong / np.bitwise_count(self._ink).sum())

    def wrong_in_each(self) -> Ints:
        """The wrong pixels of each glyph: its bare ink, and all its paper but what is bare."""
        everywhere = np.arange(len(self._ink))
        paper = (len(everywhere) - self.likeness(everywhere)) // 2
        return paper + self.user_gains(everywhere)

    def _column_sums(self, counted: Words, pixels: Ints) -> Ints:
        sums = np.full(len(self.real), -len(pixels), np.int32)
        _sum_columns(self._ink, counted, pixels, np.zeros((8, self._ink.shape[1]), u64), sums)
        return sums


def _pack(users: Bools) -> Words:
    return np.packbits(users, bitorder="little").view(u64)


@kernel
def _count_layers(
    layers: Words, depth: int, bare: Words, pixels: Ints, users: Words, adding: bool
) -> int:
    """Add or take 1 in the users' counts at `pixels`. Returns how many digits are now in use."""
    carry, flip = users.copy(), u64(0) if adding else ~u64(0)
    for pixel in pixels:
        for word in range(len(users)):
            carry[word], bare[pixel, word] = users[word], ~u64(0)
        for digit in range(DIGITS):
            carried = u64(0)
            for word in range(len(users)):
                before = layers[digit, pixel, word]
                after = layers[digit, pixel, word] = before ^ carry[word]
                bare[pixel, word] &= ~after
                carry[word] &= before ^ flip
                carried |= carry[word]
            if digit + 1 >= depth and not carried:
                depth = digit + 1
                break
        else:
            depth = DIGITS
    return depth


@kernel
def _sum_rows(ink: Words, counted: Words, pixels: Ints, users: Words, out: Ints) -> None:
    """For each of `pixels`, ink less paper over the users' `counted` cells."""
    for row, pixel in enumerate(pixels):
        total = np.int64(0)
        for word in range(len(users)):
            cells = counted[pixel, word] & users[word]
            total += 2 * set_bits(cells & ink[pixel, word]) - set_bits(cells)
        out[row] = total


@kernel
def _sum_columns(ink: Words, counted: Words, pixels: Ints, lanes: Words, out: Ints) -> None:
    """For each glyph, add 2 for ink at each of `pixels`, 0 for paper, and 1 if it is not counted.

    Byte b of `lanes[bit, word]` gathers the sum of glyph 64 word + 8 b + bit.
    """
    sums = lanes.view(np.uint8)
    for row, pixel in enumerate(pixels):
        for bit in range(8):
            for word in range(ink.shape[1]):
                inked, cells = ink[pixel, word], counted[pixel, word]
                twice, once = (inked & cells) >> u64(bit), (inked | ~cells) >> u64(bit)
                lanes[bit, word] += (twice & LOW_BITS) + (once & LOW_BITS)
        if (row + 1) % ROWS_TO_A_BYTE == 0 or row + 1 == len(pixels):
            for byte in range(sums.shape[1]):
                for bit in range(8):
                    out[8 * byte + bit] += sums[bit, byte]
                    sums[bit, byte] = 0
