"""What the message panel says of a set of slides."""

import math
from collections.abc import Collection, Sequence

from glyphstudio.compute.sharing.alignment import Tolerance
from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.errors import counted, listed
from glyphstudio.gui.panels.shares.slide_light import toner_layers
from glyphstudio.printing.slides import Slide
from glyphstudio.sharing.shares import Shares


def slide_title(slides: SlideSet, number: int, longest: int = 40) -> str:
    """Its holder's name, if it has one."""
    name = slides.name_of(number)
    return f"{name[: longest - 1]}…" if len(name) > longest else name or f"Slide {number}"


def summary(shares: Shares) -> str:
    """One line: the toner has a place of its own in the window."""
    if shares.sheets.format == "html":
        return f"{shares.who_sees()}. Each holder gets a web page."
    return f"{shares.who_sees()}. Printing takes {shares.sheets_needed()}."


def toner_use(shares: Shares) -> str:
    pages = counted(shares.pages_of_toner, "page")
    return f"A sheet is {shares.sets[0].toner_share:.0%} toner, like {pages} of text."


def shows_secret(slide: Slide, numbers: Collection[int]) -> bool:
    """Whether these slides of its page are enough, and let any light through when lined up."""
    return slide.of.are_enough(numbers) and not toner_layers(slide.of, slide.page, numbers).all()


def enough_or_not(slide: Slide, numbers: Collection[int]) -> str:
    slides, held = slide.of, sorted(numbers)
    if not held:
        return "The table is empty. Click a slide to put it on."
    if shows_secret(slide, held):
        return f"✓ Enough to show the secret: {_named(slides, held)}."
    if slides.are_enough(held):
        spare = sorted(set(held) - set(_needed(slides, [], held)))
        return (
            "✗ Enough, but only one group can stack at a time: the others shut out the light. "
            f"Take off {_named(slides, spare)}."
        )
    others = [number for number in range(1, slides.holders + 1) if number not in held]
    # Of several ways to complete the group, one that builds on a slide that is there is shortest.
    ways = (_needed(slides, held, others[n:] + others[:n]) for n in range(min(len(others), 32)))
    shortest = min(ways, key=len)
    return f"✗ Not enough. Add {_named(slides, sorted(shortest))}, for example."


def _needed(slides: SlideSet, held: list[int], offered: list[int]) -> list[int]:
    """Some of those `offered`, with none to spare, that make those `held` enough."""
    for number in reversed(offered):
        rest = [other for other in offered if other != number]
        if slides.are_enough([*held, *rest]):
            offered = rest
    return offered


def _named(slides: SlideSet, numbers: Sequence[int]) -> str:
    """Names are isolated, so that one in Arabic or Hebrew does not turn the list round."""
    if slides.name_of(1):
        return listed([f"\u2068{slides.name_of(number)}\u2069" for number in numbers], 4, ", ")
    return f"slide{'s' * (len(numbers) > 1)} {listed([*map(str, numbers)], 8, ', ')}"


def what_it_bears(slides: SlideSet, half: Tolerance) -> str:
    """Two bands part any two windows, so no light strays until some cell is that far off. Under a
    turn or an error of scale, the first to be are at the ends of the longer side."""
    if not slides.band:
        return f"Half the contrast is left at {_errors(half)}."
    ratio = 2 * slides.band / (max(slides.size) / 2)
    clean = Tolerance(2 * slides.band, math.degrees(ratio), 100 * ratio)
    return f"No light strays up to {_errors(clean)}. Half the light is left at {half.shift:.2g} mm."


def _errors(most: Tolerance) -> str:
    return f"{most.shift:.2g} mm off, {most.turn:.2g}° of turn, or {most.scale:.2g}% of scale"
