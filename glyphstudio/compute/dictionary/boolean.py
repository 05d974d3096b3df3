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
from glyphstudio.compute.dictionary.stacks import Stacks
from glyphstudio.compute.threads import one_blas_thread
from glyphstudio.progress import Report, silent, span, tracked, with_reports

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


class _Search:
    def __init__(self, stacks: Stacks, seed: int) -> None:
        self.stacks, self.random = stacks, np.random.default_rng(seed)
        longest = max(len(stacks.real), stacks.shape[1] * stacks.shape[2])
        self.noises = self.random.logistic(size=4 * longest).astype(np.float32)
        self.gains = np.zeros(len(stacks.users))
        self.nearby: dict[int, Ints] = {}

    def noise(self, count: int, scale: float) -> Floats:
        start = int(self.random.random() * (len(self.noises) - count))
        return self.noises[start : start + count] * np.float32(scale)

    def propose(self, reach: float) -> tuple[int, Ints, Bools]:
        """A new atom and its gain: what the glyphs share that are like one near some bare ink."""
        stacks = self.stacks
        count, height, width = stacks.shape
        own = stacks.bare_ink_of(int(self.random.integers(count)))
        if not len(own):
            return 0, own, np.zeros_like(stacks.real)
        pixel = self.random.choice(own)
        apart = np.hypot(own // width - pixel // width, own % width - pixel % width)
        sharing = stacks.bare_ink_at(pixel)
        likeness = stacks.likeness(own[apart <= reach * max(height, width)]) * sharing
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
            inked = stacks.inked(users).astype(np.float32)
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

    def give_own_atom(self, ink: Bools) -> bool:
        """Make the least useful atom the worst-drawn glyph, if that saves pixels. No vote can, when
        the glyph's fault is too much ink, as when 妈 and 吗 share an atom."""
        stacks, atom = self.stacks, int(self.gains.argmin())
        pixels, users = stacks.pixels[atom], stacks.users[atom].copy()
        stacks.remove(atom)
        wrong = stacks.wrong_in_each()
        glyph = wrong.argmax()
        if wrong[glyph] <= max(stacks.user_gains(pixels)[users].sum(), 0):
            stacks.add(atom, pixels, users)
            return False
        alone = np.arange(len(users)) == glyph
        stacks.add(atom, np.flatnonzero(ink[glyph]), alone)
        former = [int(other) for other in np.flatnonzero(stacks.users[:, glyph]) if other != atom]
        for other in former:
            stacks.remove(other)
            stacks.add(other, stacks.pixels[other], stacks.users[other] & ~alone)
        for changed in [*former, atom]:
            self.vote(changed, 0, rescan=True)
        return True


def _dictionary(stacks: Stacks, errors: list[float]) -> Dictionary:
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
    stacks = Stacks(ink, rank, span(report, 0, 0.02))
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
        while sweep == sweeps + 1 and search.give_own_atom(ink):
            step(0)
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
    stacks = Stacks(ink, len(atoms), span(report, 0, 0.1))
    cards = [np.flatnonzero(atom) for atom in atoms]
    largest_first = np.argsort([-len(pixels) for pixels in cards], kind="stable")
    demands = (0.8, 0.6, 0.4, 0.2, 0.1, 0, 0, 0)
    for demand, step in with_reports(demands, span(report, 0.1, 1)):
        for atom in tracked(largest_first, step):
            pixels = cards[atom]
            stacks.remove(atom)
            stacks.add(atom, pixels, stacks.user_gains(pixels) > demand * len(pixels))
    return np.ascontiguousarray(stacks.users[:, : len(ink)].T)
