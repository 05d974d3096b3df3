"""The script: what each step says, shows, and tells the presenter."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from glyphstudio.gui.panels.shares.lesson.exhibits import Attacked, Films, Summary
from glyphstudio.gui.panels.shares.lesson.games import (
    AnyMessage,
    Blocks,
    Cheat,
    CoinToss,
    Holders,
    Reuse,
)
from glyphstudio.gui.panels.shares.lesson.reveal import Reveal
from glyphstudio.gui.panels.shares.lesson.scene import Props, Scene
from glyphstudio.translation import phrase


@dataclass(frozen=True)
class Step:
    title: str
    words: str
    notes: str
    scene: Callable[[Props], Scene]


YOUR_TURN = Step(
    phrase("Your turn"),
    phrase("Find who has your set code, and line up the crosses. What do you read?"),
    phrase(
        "Hand out the slides now: those on the screen are only examples. A group that sees noise "
        "has mixed two sets, or has a slide turned over."
    ),
    partial(Films, example="bands"),
)
STEPS = [
    Step(
        phrase("Two slides"),
        phrase("One says 口, a mouth. The other says 支, a branch. What will they say together?"),
        phrase("Let the class guess first. Nobody needs to read Chinese: the shapes are enough."),
        partial(Films, example="character"),
    ),
    Step(
        phrase("Stacking adds ink"),
        phrase("口 + 支 = 吱, a squeak! Light passes only where every slide is clear."),
        phrase("Ask: can a second slide ever make a place lighter? No: black stays black."),
        partial(Films, example="character", stacked=True),
    ),
    Step(
        phrase("A message in pieces"),
        phrase("Two friends each keep a piece of every character. Can one of them read it alone?"),
        phrase("Take a vote on whether this is safe. Then let pupils guess from one slide."),
        partial(Films, example="parts"),
    ),
    Step(
        phrase("One slide gives it away"),
        phrase("A computer tries every character of the font against the pieces."),
        phrase("Ask: why does this work? Few characters have that piece in that place."),
        partial(Attacked, example="parts"),
    ),
    Step(
        phrase("Sealed slides"),
        phrase("The same message, shared by tossing coins. Each slide is pure noise."),
        phrase("Ask: can anyone see a letter? Would a faster computer help?"),
        partial(Films, example="sealed"),
    ),
    Step(
        phrase("Now the attack fails"),
        phrase("No computer could do better: the message is not on this slide."),
        phrase("A right guess here is luck. The next steps show why."),
        partial(Attacked, example="sealed"),
    ),
    Step(
        phrase("Yet together…"),
        phrase("The two slides show it, with no computer at all. Drag one aside, and it is gone."),
        phrase("Ask: where was the message? On neither slide, but in how the two compare."),
        partial(Films, example="sealed", stacked=True),
    ),
    Step(
        phrase("One pixel, one coin"),
        phrase(
            "A coin picks the block on slide 1. Slide 2 gets the same block for a light pixel, "
            "and the opposite block for a dark one."
        ),
        phrase(
            "Toss several times for each kind of pixel. Ask: can you tell the pixel from slide 2 "
            "alone? No: either way, it gets each block half of the time."
        ),
        CoinToss,
    ),
    Step(
        phrase("A coin for every block"),
        phrase("Matching blocks let light through. Opposite blocks make black. Find the letter!"),
        phrase("Have pupils compare the blocks row by row before you stack. The letter is T."),
        Blocks,
    ),
    Step(
        phrase("One slide fits any message"),
        phrase("Type anything. Slide 1 stays as it is, and some slide 2 makes it say your words."),
        phrase(
            "Let two or three pupils type. Ask: which message was on slide 1? None. All are "
            "equally possible, so holding it tells you nothing."
        ),
        AnyMessage,
    ),
    Step(
        phrase("Never use a slide twice"),
        phrase("Two messages were made for the same slide 1. A spy copied slide 2 on both days."),
        phrase(
            "The same coin tosses cancel out, so the stack is black wherever the two messages "
            "differ. Then try a new slide 1 for Tuesday: the spy gets nothing."
        ),
        Reuse,
    ),
    Step(
        phrase("Any 2 of 3"),
        phrase("Three pupils have a slide each. Choose whose slides to stack."),
        phrase(
            "Try every pair. Ask: what is this good for? One slide can be lost, and one can be "
            "stolen without giving anything away. The price is a dimmer picture."
        ),
        partial(Holders, rule="2 of (A, B, C)"),
    ),
    Step(
        phrase("Not without the teacher"),
        phrase("The rule is: the teacher and any one pupil. Can all the pupils get round it?"),
        phrase(
            "Stack all three pupils first. Ask: why does that not help? Their slides are copies "
            "of each other, and only the teacher has the other half."
        ),
        partial(Holders, rule="Teacher and 1 of (A, B, C)"),
    ),
    Step(
        phrase("A holder who cheats"),
        phrase("The holder of slide 2 knows that the prize is 100. Can they make it 700?"),
        phrase(
            "The cheat needs to know the message, but never sees slide 1. Ask: could you spot "
            "the forged slide? No: without the orange it is noise like any other."
        ),
        Cheat,
    ),
    Step(
        phrase("When a hand slips"),
        phrase("A black rim round each clear cell keeps stray light out. Drag a slide a little."),
        phrase("Hold Shift while you drag, or the slide snaps back. Wider rims forgive more."),
        partial(Films, example="bands", stacked=True),
    ),
    YOUR_TURN,
    Step(
        phrase("The answer"),
        phrase("What did your group read?"),
        phrase(
            "Let a group answer, then reveal its message. A remote cannot reveal it. Choosing "
            "another group, or leaving this step, hides it again."
        ),
        Reveal,
    ),
    Step(
        phrase("What we found out"),
        phrase("Which secret would you share, and with whom?"),
        phrase("Ask which step showed each point. Real keys are shared by such rules too."),
        Summary,
    ),
]
