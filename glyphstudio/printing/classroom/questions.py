"""The handout's questions, each beside the answer that the key gives."""

from math import comb

from glyphstudio.compute.sharing.slides import SlideSet
from glyphstudio.printing.classroom.example import Example, stack_name, stacked
from glyphstudio.printing.classroom.kinds import Kind
from glyphstudio.translation import Phrases

Question = tuple[str, str]
"""What is asked, and its answer."""


def questions(kind: Kind, say: Phrases) -> list[Question]:
    if kind.design is None:
        return _about_pieces(say)
    asked = [_slipping(kind.slides, say), _counting(Example(kind.design), say), _forging(kind, say)]
    if kind.is_coin_toss:
        asked.append(_reusing(say))
    if kind.slides.holders > 2:
        asked.append(_who_is_enough(kind.slides, say))
    if kind.design.windows.size:
        asked.append(_covers(say))
    return asked


def _about_pieces(say: Phrases) -> list[Question]:
    return [
        (
            say("What could you guess from one slide? What gave it away?"),
            say("A piece gives its character away when few others have that piece in that place."),
        ),
        (
            say("Can adding a slide ever make a place lighter? Why, or why not?"),
            say("No. A place that is black on any slide is black in the stack."),
        ),
        (
            say("All the holders but one stack their slides. Is the message still a secret?"),
            say("Hardly. Every slide adds pieces, so guessing gets easier with each one."),
        ),
    ]


def _slipping(slides: SlideSet, say: Phrases) -> Question:
    question = say("Move the top slide sideways. How far can it go before the message fades? Why?")
    if slides.band:
        return question, say(
            "About {distance} mm, the width of two black rims. Beyond that, light leaks into the "
            "dark pixels, because clear cells start to lie on their neighbours.",
            distance=f"{2 * slides.band:.2g}",
        )
    return question, say(
        "It fades at once, and is gone at about {distance} mm, the width of a cell. Each cell "
        "then lies on its neighbour, and no longer on the one that it was made to match.",
        distance=f"{slides.cell:.2g}",
    )


def _counting(example: Example, say: Phrases) -> Question:
    block = stacked(example.pixel(lit=True), example.enough[0])
    return (
        say(
            "Find {stack} in the table. How many cells of a light pixel are clear? Why is it never "
            "all of them?",
            stack=stack_name(example.enough[0]),
        ),
        say(
            "{clear} of {cells}. Each slide needs black cells even in a light pixel, or it would "
            "give the pixel away, and stacking never takes black away.",
            clear=int((~block).sum()),
            cells=block.size,
        ),
    )


def _forging(kind: Kind, say: Phrases) -> Question:
    question = say(
        "You have too few slides. Could you draw the rest so that the stack says anything you like?"
    )
    if kind.is_coin_toss:
        return question, say(
            "Yes. Copy each block where you want light, and draw its opposite where you want "
            "dark. Every message is possible, which is why one slide tells nothing."
        )
    return question, say(
        "Yes. Your blocks fit both a light pixel and a dark one, so you can finish either pattern. "
        "Every message is possible, which is why too few slides tell nothing."
    )


def _reusing(say: Phrases) -> Question:
    return (
        say("Slide 1 is used again for a new message. What do its two partners show together?"),
        say(
            "They are dark wherever the two messages differ, so both can often be read. That is "
            "why a new message needs new slides."
        ),
    )


def _who_is_enough(slides: SlideSet, say: Phrases) -> Question:
    if slides.rule:
        return _who_is_needed(slides, say)
    if slides.needed < slides.holders:
        return (
            say(
                "In how many ways can you pick {needed} of the {holders} slides? What happens if "
                "one slide is lost?",
                needed=slides.needed,
                holders=slides.holders,
            ),
            say(
                "In {ways} ways, and each shows the message. If one slide is lost, the others are "
                "still enough.",
                ways=comb(slides.holders, slides.needed),
            ),
        )
    return (
        say("All the holders but one stack their slides. Is the message still a secret?"),
        say("Yes. They know no more than one holder does: the last slide decides every pixel."),
    )


def _who_is_needed(slides: SlideSet, say: Phrases) -> Question:
    rule = slides.access
    question = say("Name some holders who are just enough. Is there anyone who is always needed?")
    enough = ", ".join(rule.least_group())
    if needed := [name for name in rule.names if not rule.allows(set(rule.names) - {name})]:
        return question, say(
            "For example: {enough}. Always needed: {names}.", enough=enough, names=", ".join(needed)
        )
    return question, say("For example: {enough}. Nobody is always needed.", enough=enough)


def _covers(say: Phrases) -> Question:
    return (
        say("Where do the cover pictures go when enough slides are stacked?"),
        say(
            "Each spare cell is hidden by a black cell on another slide. The covers have nothing "
            "to do with the message."
        ),
    )
