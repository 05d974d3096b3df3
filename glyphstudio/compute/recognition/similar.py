"""Sets of similar characters: built in, found from the data, or written by the user."""

import unicodedata
from collections.abc import Sequence

import numpy as np
import regex

from glyphstudio.arrays import Bytes, Ints
from glyphstudio.compute.embedding.groups import SHAPE_GROUPS
from glyphstudio.compute.embedding.neighbours import neighbours
from glyphstudio.compute.features.gradient import gradient_features
from glyphstudio.compute.labels import numbered, rows_by_class
from glyphstudio.errors import UserError, listed
from glyphstudio.glyphs.charsets import graphemes
from glyphstudio.progress import Report, silent, span, with_reports

Sets = tuple[tuple[str, ...], ...]

FOUND = "found"
MOST_SETS, MOST_MEMBERS = 40, 12
FOUND_SETS, FOUND_MEMBERS = 16, 5
"""The limits when sets are found from the data. Those above are for sets that the user writes."""
SAMPLES_PER_CLASS = 100


def similar_sets(
    text: str | None, images: Bytes, labels: Sequence[str], report: Report = silent
) -> Sets:
    """The sets that `text` names; with none, the built-in ones, or else found ones."""
    if text and text.strip() != FOUND:
        return parse_sets(text, labels)
    present = set(labels)
    known = (tuple(letter for letter in group if letter in present) for group in SHAPE_GROUPS)
    built_in = () if text else tuple(group for group in known if len(group) > 1)
    return built_in or _find_sets(images, labels, report)


def parse_sets(text: str, labels: Sequence[str]) -> Sets:
    """`กถภ ขฃ`, or for labels that are words, `baa, paa; seen, sheen`."""
    text, present = unicodedata.normalize("NFC", text), set(labels)
    if regex.search("[,،]", text):
        lines = regex.split(r"[;؛\n]", text)
        named = [[word.strip() for word in regex.split("[,،]", line)] for line in lines]
    else:
        named = [graphemes(word) for word in regex.split(r"[;؛\s]", text)]
    sets = tuple(tuple(dict.fromkeys(filter(None, group))) for group in named if any(group))
    members = [label for group in sets for label in group]
    if len(sets) > MOST_SETS or not all(2 <= len(group) <= MOST_MEMBERS for group in sets):
        raise UserError(
            f"Give up to {MOST_SETS} look-alike sets, each of 2 to {MOST_MEMBERS} labels: "
            "as in “กถภ ขฃ”, or “baa, paa; seen, sheen”."
        )
    if unknown := [label for label in members if label not in present]:
        raise UserError(
            f"No glyph is labelled {listed(unknown, separator=', ')}. Take it out of the "
            "look-alike sets. Labels that are words need commas: “baa, paa; seen, sheen”."
        )
    if twice := [label for label in dict.fromkeys(members) if members.count(label) > 1]:
        raise UserError(f"{listed(twice)} is in two look-alike sets. Join them, or keep it in one.")
    return sets


def sets_text(sets: Sets) -> str:
    """What `parse_sets` reads. Letters that would join up, as in Urdu, are kept apart."""
    if all(regex.fullmatch(r"(?!\p{Arabic})\X", label) for group in sets for label in group):
        return " ".join(map("".join, sets))
    return "; ".join(map(", ".join, sets))


def grouped(labels: Sequence[str], sets: Sets) -> tuple[str, ...]:
    """Each label's shape group. A label in no set is a group by itself."""
    names = {label: " ".join(group) for group in sets for label in group}
    return tuple(names.get(label, label) for label in labels)


def evenly(rows: Ints, most: int) -> Ints:
    return rows[:: -(-len(rows) // most)]


def _find_sets(images: Bytes, labels: Sequence[str], report: Report) -> Sets:
    """Join the classes whose mean gradient features are closest, while all in a set stay close."""
    names, classes = numbered(labels)
    if len(names) < 2:
        return ()
    shapes = []
    for rows, step in with_reports(rows_by_class(classes), span(report, 0, 0.9)):
        shapes.append(gradient_features(images[evenly(rows, SAMPLES_PER_CLASS)], step).mean(axis=0))
    means = np.array(shapes)
    near, squares = neighbours(means, min(FOUND_MEMBERS, len(names) - 1), span(report, 0.9, 1))
    reach = np.quantile(squares[:, 0], 0.75) * 1.001 + 1e-6
    set_of: dict[int, tuple[int, ...]] = {}
    for place in squares.argsort(axis=None, kind="stable")[: np.count_nonzero(squares <= reach)]:
        pair = int(place) // near.shape[1], int(near.flat[place])
        joined = tuple(sorted({member for one in pair for member in set_of.get(one, (one,))}))
        own = means[list(joined)]
        widest = ((own[:, None] - own) ** 2).sum(axis=2).max()
        has_room = set_of.keys() & pair or len(set(set_of.values())) < FOUND_SETS
        if has_room and len(joined) <= FOUND_MEMBERS and widest <= 1.5 * reach:
            set_of.update(dict.fromkeys(joined, joined))
    return tuple(tuple(names[code] for code in group) for group in sorted(set(set_of.values())))
