"""Slides that someone was sent: read from any file that we write, and sorted into their sets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from glyphstudio.compute.sharing.rules import Rule
from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath, reading
from glyphstudio.printing.slide_codes import SentSlide, slides_in

SLIDE_SUFFIXES = ".html", ".pdf", ".png", ".svg", ".txt"
_MOST_BYTES = 256 * 2**20


def read_slides(path: StrPath) -> list[SentSlide]:
    with reading(path) as stream:
        content = stream.read(_MOST_BYTES)
    if slides := slides_in(content.decode("ascii", "ignore"), f"A slide in {path}"):
        return slides
    raise UserError(
        f"{path} holds no slide's code. Use the file as Glyph Studio wrote it, and not a "
        "photograph of it or a copy that another program saved."
    )


@dataclass(frozen=True, eq=False)
class SentPage(SlideSet):
    """What has come of one page of a set, as a set of one page. Missing slides are clear."""

    slides: Sequence[SentSlide] = ()

    @property
    def access(self) -> Rule:
        return self.slides[0].access

    @property
    def numbers(self) -> list[int]:
        return sorted(slide.header.number for slide in self.slides)

    def name_of(self, slide: int) -> str:
        """Frames show no names, since the sender's may need fonts that are not here."""
        return ""

    def least_group(self) -> list[int]:
        """Of those that have come, or all of them if they are too few."""
        group = self.numbers
        for number in reversed(self.numbers):
            if self.are_enough(rest := [other for other in group if other != number]):
                group = rest
        return group


def sent_pages(slides: Iterable[SentSlide]) -> dict[tuple[str, int], SentPage]:
    """By set code and page. Of a slide that came twice, the first counts."""
    found: dict[tuple[str, int], dict[int, SentSlide]] = {}
    for slide in slides:
        found.setdefault(slide.place, {}).setdefault(slide.header.number, slide)
    return {key: _page([*same.values()]) for key, same in found.items()}


def _page(slides: Sequence[SentSlide]) -> SentPage:
    from scipy.ndimage import binary_dilation

    first, header, access = slides[0], slides[0].header, slides[0].access
    toner = np.zeros((len(access.names), header.rows, -(-header.columns // 8)), np.uint8)
    for slide in slides:
        if (slide.toner.shape, slide.access) != (first.toner.shape, access):
            raise UserError(f"The slides of set {header.set} do not fit each other.")
        toner[slide.header.number - 1] = np.packbits(slide.toner, axis=-1)
    # No file holds the secret, so what is lit is guessed from where light comes through.
    light = ~np.any([slide.toner for slide in slides], axis=0)
    lit = np.packbits(binary_dilation(light, np.ones((3, 3), np.bool_)), axis=-1)
    is_threshold = access == Rule.threshold(access.needed, len(access.names))
    return SentPage(
        access.needed,
        header.cell,
        header.columns,
        toner[None],
        lit[None],
        code=header.set,
        band=header.band,
        ink_is_lit=True,
        rule="" if is_threshold else str(access),
        slides=slides,
    )
