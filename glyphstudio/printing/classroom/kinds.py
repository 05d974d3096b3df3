"""Sets that one handout explains, since they were dealt in the same way."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from glyphstudio.compute.sharing.designs import Design, choose_design
from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.translation import Phrases


@dataclass(frozen=True, eq=False)
class Kind:
    slides: SlideSet
    """The first such set."""
    design: Design | None
    """None for parts."""
    groups: list[str] = field(default_factory=list)

    @property
    def is_coin_toss(self) -> bool:
        """Whether it is plain 2 of 2, where one block is a copy of the other, or its opposite."""
        is_plain = self.design is not None and not self.design.windows.size
        return is_plain and self.slides.holders == self.slides.needed == 2

    def audience(self, say: Phrases) -> str:
        return say("For these groups: {groups}", groups=", ".join(self.groups))


def kinds_of(sets: Sequence[SlideSet], scheme: str, say: Phrases) -> list[Kind]:
    kinds: dict[object, Kind] = {}
    for number, slides in enumerate(sets, 1):
        design = None if scheme == "parts" else _design_of(slides, scheme == "disguised")
        look = slides.cell, slides.band, slides.ink_is_lit, design and design.is_even
        kind = kinds.setdefault((slides.access, look), Kind(slides, design))
        kind.groups.append(group_name(slides, number, say))
    return list(kinds.values())


def group_name(slides: SlideSet, number: int, say: Phrases) -> str:
    return slides.title or say("Group {number}", number=number)


def _design_of(slides: SlideSet, disguised: bool) -> Design:
    """A set does not record that it has the even blocks of a QR code, but any slide shows it."""
    design, toner = choose_design(slides.access, disguised), slides.toner(1)
    even = replace(design, is_even=True)
    down, across = even.layout.shape
    if not design.is_centred or toner.shape[0] % down or toner.shape[1] % across:
        return design
    tiles = toner.reshape(-1, down, toner.shape[1] // across, across).swapaxes(1, 2)
    return even if (tiles[:, :, 0][..., even.layout] == tiles).all() else design
