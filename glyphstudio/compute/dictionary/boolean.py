"""Atoms that stay in place, chosen to leave the fewest wrong pixels when they are stacked.

It minimises |X xor (U ∘ A)|, where ∘ is the Boolean matrix product, one atom at a time. With that
atom removed, only the cells that no other atom covers matter. On those, its users vote on each
pixel, and then its pixels vote on each user. Noise in the votes, cooled to nothing, and replacing
the least useful atoms carry the search past poor optima.
"""

from functools import partial

import numpy as np

from glyphstudio.arrays import Bools, Floats, Ints
from glyphstudio.compute.dictionary.model import Dictionary, stack_atoms
from glyphstudio.compute.pixels import Words, area, batch_size
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.progress import Report, batches, silent, span, tracked, with_reports

COOLING_VOTES, SWEEP_RANGE = 4000, (50, 200)
"""Cooling takes this many votes, within these bounds on the sweeps through all atoms."""
LAST_TEMPERATURE, COLD_SWEEPS = 0.2, 4
"""The noise falls from 1 to this share of its first size. Then come sweeps with no noise."""
PIXEL_NOISE, USER_NOISE = 0.15, 0.4
"""At the start: times (voters) ^ 0.9 for a pixel, and times √voters for a user."""
REPLACED_SHARE = 0.06
"""The share of atoms replaced in every third sweep."""
SEED_REACHES = (0.12, 0.3)
"""How far round a pixel a new atom's seed reaches, as shares of the cell."""
RESCAN_EVERY = 10
"""Sweeps between searches of the whole cell for pixels that an atom might take."""


def _pack(rows: Bools) -> Words:
    return np.packbits(rows, axis=-1).view(np.uint64)


class _Stacks:
    """Glyphs under atoms, with a row for each pixel and a column (or a bit) for each glyph."""

    def __init__(self, ink: Bools, rank: int, report: Report) -> None:
        self.shape = ink.shape
        columns = -(-len(ink) // 64) * 64
        self.sign = np.full((ink.shape[1] * ink.shape[2], columns), -1, np.int8)
        for batch in batches(len(ink), batch_size(ink.shape), report):
            self.sign[:, batch] += 2 * ink[batch].reshape(-1, len(self.sign)).T.astype(np.int8)
        self.ink = _pack(self.sign > 0)
        self.layers = np.zeros(self.sign.shape, np.uint8)
        self.bare = ~np.zeros_like(self.ink)
        self.real = np.arange(columns) < len(ink)
        self.pixels: list[Ints] = [np.zeros(0, np.intp)] * rank
        self.users = np.zeros((rank, columns), np.bool_)

    def remove(self, atom: int) -> None:
        pixels = self.pixels[atom]
        self.layers[pixels] = layers = self.layers[pixels] - self.users[atom].view(np.uint8)
        self.bare[pixels] = _pack(layers == 0)

    def add(self, atom: int, pixels: Ints, users: Bools) -> None:
        self.pixels[atom], self.users[atom] = pixels, users
        self.layers[pixels] += users.view(np.uint8)
        self.bare[pixels] &= ~_pack(users)

    def pixel_gains(self, pixels: Ints, users: Bools) -> Floats:
        """The wrong pixels saved by inking each of `pixels` in all of the users."""
        bare = self.bare[pixels] & _pack(users)
        return 2 * area(bare & self.ink[pixels]) - area(bare)

    def user_gains(self, pixels: Ints) -> Ints:
        """The wrong pixels saved in each glyph by inking all of `pixels`."""
        gains = self.sign[pixels] * (self.layers[pixels] == 0).view(np.int8)
        return gains.sum(0, dtype=np.min_scalar_type(-len(pixels) - 1))

    def inked(self, users: Bools) -> Floats:
        """How many of the users have ink at each pixel."""
        return area(self.ink & _pack(users))

    def wrong(self) -> float:
        return float(area(self.ink ^ ~self.bare).sum() / area(self.ink).sum())


class _Search:
    def __init__(self, stacks: _Stacks, seed: int) -> None:
        self.stacks, self.random = stacks, np.random.default_rng(seed)
        self.noises = self.random.logistic(size=4 * max(stacks.sign.shape)).astype(np.float32)
        self.gains = np.zeros(len(stacks.users))
        self.nearby: dict[int, Ints] = {}

    def noise(self, count: int, scale: float) -> Floats:
        start = int(self.random.random() * (len(self.noises) - count))
        return self.noises[start : start + count] * np.float32(scale)

    def propose(self, reach: float) -> tuple[int, Ints, Bools]:
        """A new atom and its gain: what the glyphs share that are like one near some bare ink."""
        stacks = self.stacks
        count, height, width = stacks.shape
        glyph = self.random.integers(count)
        word, bit = divmod(glyph, 64)
        bare = (stacks.ink[:, word] & stacks.bare[:, word]) & _pack(np.arange(64) == bit)
        own = np.flatnonzero(bare)
        if not len(own):
            return 0, own, np.zeros_like(stacks.real)
        pixel = self.random.choice(own)
        apart = np.hypot(own // width - pixel // width, own % width - pixel % width)
        sharing = (stacks.sign[pixel] > 0) & (stacks.layers[pixel] == 0)
        likeness = stacks.sign[own[apart <= reach * max(height, width)]].sum(0) * sharing
        count_alike = max(int(sharing.sum() * 0.025 / reach), 1)
        users = likeness >= np.sort(likeness)[-count_alike]
        common = np.flatnonzero(2 * stacks.inked(users) >= users.sum())
        for _ in range(2):
            pixels = common[stacks.pixel_gains(common, users) > 0.1 * users.sum()]
            gains = stacks.user_gains(pixels)
            users = gains > 0
        return int(gains[users].sum()), pixels, users

    def replace(self, atom: int) -> None:
        self.stacks.remove(atom)
        _, pixels, users = max(map(self.propose, SEED_REACHES), key=lambda proposal: proposal[0])
        self.stacks.add(atom, pixels, users)
        self.nearby.pop(atom, None)

    def vote(self, atom: int, temperature: float, rescan: bool) -> None:
        stacks, users = self.stacks, self.stacks.users[atom]
        stacks.remove(atom)
        if rescan or atom not in self.nearby:
            inked = stacks.inked(users)
            inked[stacks.pixels[atom]] = np.inf
            room = min(int(1.7 * len(stacks.pixels[atom])) + 30, len(inked))
            self.nearby[atom] = np.argpartition(-inked, room - 1)[:room]
        nearby = self.nearby[atom]
        noise = self.noise(len(nearby), PIXEL_NOISE * np.count_nonzero(users) ** 0.9)
        # While it is hot a tie goes to ink, or an atom with few users could never grow.
        pixels = nearby[stacks.pixel_gains(nearby, users) > temperature * (noise - 1)]
        gains = stacks.user_gains(pixels)
        users = gains > self.noise(len(users), temperature * USER_NOISE * len(pixels) ** 0.5)
        users &= stacks.real
        self.gains[atom] = (gains * users).sum()
        stacks.add(atom, pixels, users)


def _dictionary(stacks: _Stacks, errors: list[float]) -> Dictionary:
    count, *cell = stacks.shape
    order = np.argsort(-stacks.users.sum(1), kind="stable")
    atoms = np.zeros((len(order), *cell), np.bool_)
    for card, atom in zip(atoms, order, strict=True):
        card.ravel()[stacks.pixels[atom]] = True
    usage = np.ascontiguousarray(stacks.users[order, :count].T)
    return Dictionary(atoms, usage, stack_atoms(atoms, usage), {"Wrong pixels": np.array(errors)})


@one_blas_thread()
def learn(ink: Bools, *, rank: int, seed: int = 0, report: Report = silent) -> Dictionary:
    """`rank` atoms for (N, H, W) glyphs, most used first. Any that nothing needs are blank."""
    stacks = _Stacks(ink, rank, span(report, 0, 0.02))
    search = _Search(stacks, seed)
    for atom in tracked(range(rank), span(report, 0.02, 0.15)):
        search.replace(atom)
    errors = [stacks.wrong()]
    sweeps = int(np.clip(COOLING_VOTES // rank, *SWEEP_RANGE))
    temperatures = [*np.linspace(1, LAST_TEMPERATURE, sweeps), *[0] * COLD_SWEEPS]
    for sweep, step in with_reports(range(len(temperatures)), span(report, 0.15, 1)):
        if sweep % 3 == 2 and sweep < 0.8 * sweeps:
            for atom in np.argsort(search.gains)[: round(REPLACED_SHARE * rank + 0.5)]:
                step(0)
                search.replace(atom)
        for atom in tracked(range(rank), step):
            search.vote(atom, temperatures[sweep], (sweep + atom) % RESCAN_EVERY == 0)
        errors.append(stacks.wrong())
        step(1, partial(_dictionary, stacks, errors))
    return _dictionary(stacks, errors)


def encode(ink: Bools, atoms: Bools, report: Report = silent) -> Bools:
    """(N, R): which of (R, H, W) atoms to stack for each of (N, H, W) glyphs.

    Atoms that lie almost wholly on a glyph's ink go first. In the end, adding or removing any one
    atom saves next to nothing. Each glyph's answer is its own, whatever others come with it.
    """
    stacks = _Stacks(ink, len(atoms), span(report, 0, 0.1))
    cards = [np.flatnonzero(atom) for atom in atoms]
    largest_first = np.argsort([-len(pixels) for pixels in cards], kind="stable")
    demands = (0.8, 0.6, 0.4, 0.2, 0.1, 0, 0, 0)
    for demand, step in with_reports(demands, span(report, 0.1, 1)):
        for atom in tracked(largest_first, step):
            pixels = cards[atom]
            stacks.remove(atom)
            stacks.add(atom, pixels, stacks.user_gains(pixels) > demand * len(pixels))
    return np.ascontiguousarray(stacks.users[:, : len(ink)].T)
