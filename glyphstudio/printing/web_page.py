"""Slides as one web page that needs nothing else. Its parts are the files in `web/`."""

import base64
import hashlib
import json
from collections.abc import Sequence
from html import escape
from string import Template

from glyphstudio.assets import asset
from glyphstudio.printing.slide_codes import slide_code
from glyphstudio.printing.slides import Slide
from glyphstudio.translation import Phrases

_SCRIPTS = "codes.js", "poses.js", "table.js", "gestures.js", "page.js"


def web_page(slides: Sequence[Slide], say: Phrases) -> bytes:
    """One holder's slides, which may be of several sets, or a whole set as a puzzle. Names are
    only inside the codes, and the script shows them as text."""
    is_puzzle = len({slide.number for slide in slides}) > 1
    labels = _labels(say) | {
        "title": say("Slide puzzle")
        if is_puzzle
        else say("Slide {number}", number=slides[0].number)
    }
    remarks, roles = _remarks(say), []
    if role := slides[0].role:
        is_key, roles = slides[0].is_key, [say("Key"), say("Clue")]
        labels |= {"title": role, **_hunt_labels(is_key, say)}
        remarks |= _hunt_remarks(is_key, say)
    style, script = _part("page.css"), "\n".join(map(_part, _SCRIPTS))
    given = {"codes": [slide_code(slide) for slide in slides], "phrases": remarks, "roles": roles}
    return (
        Template(_part("page.html"))
        .substitute(
            {name: escape(text) for name, text in labels.items()},
            language=say.language,
            policy=f"default-src 'none'; base-uri 'none'; form-action 'none'; "
            f"style-src {_hash(style)}; script-src {_hash(script)}",
            style=style,
            script=script,
            given=json.dumps(given, ensure_ascii=False, indent=1).replace("<", r"\u003c"),
        )
        .encode()
    )


def _labels(say: Phrases) -> dict[str, str]:
    """The slots of `page.html`."""
    return {
        "no_script": say("To see the slide, open this file in an up-to-date web browser."),
        "table": say("Light table"),
        "copy": say("Copy my code"),
        "open": say("Open a file"),
        "paste": say("Paste a friend's code here"),
        "line_up": say("Line them up"),
        "scatter": say("Mix them up"),
        "previous": say("Previous page"),
        "next": say("Next page"),
        "fingers": say("Drag with one finger. Turn and pinch with two."),
        "mouse": say("Drag a slide to move it. Drag its round handle to turn and resize it."),
        "keys": say(
            "Keys: arrows move, Q and E turn, + and − resize, Space picks the next slide, and "
            "Enter lines them up."
        ),
    }


def _remarks(say: Phrases) -> dict[str, str]:
    """What `page.js` says. It fills their slots."""
    return {
        "slide": say("Slide {number}"),
        "set": say("Set {code}"),
        "page": say("Page {page} of {pages}"),
        "toggle": say("Put this slide on the table, or take it off."),
        "copied": say("Your code is copied. Send it to your group."),
        "copyByHand": say("Copy the code from the box, and send it to your group."),
        "added": say("Slide {number} was added."),
        "already": say("Slide {number} is already here."),
        "otherSet": say("That slide is of set {other}. It does not fit your set, {code}."),
        "damaged": say("That code is damaged or cut short. Ask for it again."),
        "noCode": say("There is no slide's code in that."),
        "tooFew": say("These slides are not enough. Add a friend's slide."),
        "putBack": say("The slides on the table are not enough. Put another one on."),
        "enough": say("These slides are enough. Move them until they line up."),
        "inTheWay": say("Enough slides are lined up. Line up the others too, or take them off."),
        "linedUp": say("The slides are lined up. What do you see?"),
        "noLight": say("No light comes through. Try taking a slide off."),
    }


def _hunt_labels(is_key: bool, say: Phrases) -> dict[str, str]:
    """In a treasure hunt, a page is the key or a clue, and nobody swaps slides with friends."""
    return {
        "copy": say("Copy the code"),
        "paste": say("Paste a clue's code here") if is_key else say("Paste your key's code here"),
    }


def _hunt_remarks(is_key: bool, say: Phrases) -> dict[str, str]:
    return {
        "copied": say("The code is copied."),
        "copyByHand": say("Copy the code from the box."),
        "added": say("The clue was added.") if is_key else say("The key was added."),
        "already": say("That is already here."),
        "otherSet": say("That does not fit. You need the key and a clue of the same hunt."),
        "tooFew": say("Find a station, and add its clue.")
        if is_key
        else say("Add your key to read this clue."),
    }


def _part(name: str) -> str:
    return asset("web", name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
