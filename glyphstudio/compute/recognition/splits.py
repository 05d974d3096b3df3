"""Which glyphs train and which are tested, so that no tested glyph leaks into training."""

from dataclasses import dataclass

import numpy as np

from glyphstudio.arrays import Bools, Ints
from glyphstudio.compute.labels import numbered
from glyphstudio.compute.recognition.copies import Copies, find_copies
from glyphstudio.errors import UserError, counted, listed
from glyphstudio.glyphs.columns import texts
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.review import first_identical
from glyphstudio.progress import Report, silent


@dataclass(frozen=True, eq=False)
class Split:
    """A plan for testing T glyphs: those of a test set, or in cross-validation, all."""

    title: str
    rounds: tuple[tuple[Ints, Ints], ...]
    """For each model, the rows that it learns from and the rows that test it."""
    twin: Ints
    """(T,): the row of a copy among the glyphs given for training, or −1."""
    exact: Bools
    """(T,): whether that copy has the very same pixels."""
    fair: Bools
    """(T,): false for a glyph that has leaked into training."""
    notes: tuple[str, ...]
    groups: tuple[str, ...] | None = None
    """(T,): what the folds were dealt by, where that is not the writer."""


def held_out(glyphs: GlyphSet, test: GlyphSet, report: Report = silent) -> Split:
    """Train on `glyphs` and test on `test`, setting aside whatever has leaked."""
    if set(test.labels).isdisjoint(glyphs.labels):
        raise UserError(
            f"No test label ({listed(numbered(test.labels)[0], 4)}) is among the training labels "
            f"({listed(numbered(glyphs.labels)[0], 4)}). Label both sets in the same way."
        )
    copies = _copies([glyphs, test], report)
    twin, exact = copies.earlier_twins(len(glyphs))
    twin, exact = twin[len(glyphs) :], exact[len(glyphs) :]
    leaked = twin >= 0
    if leaked.all():
        raise UserError("Every test glyph is a copy of a training glyph. Test on other glyphs.")
    notes = []
    if leaked.any():
        notes.append(
            f"Left out {counted(int(leaked.sum()), 'test glyph')} that leaked into training: "
            f"{exact.sum():,} with the same pixels, and {(leaked & ~exact).sum():,} nearly so."
        )
    if unseen := sorted(set(test.labels) - set(glyphs.labels)):
        notes.append(f"Never seen in training, and so counted wrong: {listed(unseen)}.")
    if shared := set(glyphs.writers or ()) & set(test.writers or ()):
        notes.append(
            f"Both sets name {counted(len(shared), 'writer')}, which may flatter a method."
        )
    rounds = ((np.arange(len(glyphs)), np.arange(len(test))),)
    return Split("a separate test set", rounds, twin, exact, ~leaked, tuple(notes))


def folded(
    glyphs: GlyphSet, count: int, seed: int, report: Report = silent, by: str | None = None
) -> Split:
    """Folds `by` a column, or by writer where there are several. Otherwise each label is dealt
    evenly.

    Copies share a fold where they can. One under another writer's name is kept out of training
    while its twin is tested.
    """
    groups = texts(glyphs.column(by)) if by else glyphs.writers or ()
    is_grouped, unit = len(set(groups)) > 1, by or "writer"
    if by and not is_grouped:
        raise UserError(f"Every glyph has the same {by}, so there can be no folds by it.")
    copies = _copies([glyphs], report)
    classes = numbered(glyphs.labels)[1]
    units = numbered(groups)[1] if is_grouped else copies.near
    fold = _deal(units, 0 * classes if is_grouped else classes, count, np.random.default_rng(seed))
    tests = [np.flatnonzero(fold == number) for number in range(fold.max() + 1)]
    rounds = [(np.flatnonzero(~np.isin(copies.near, copies.near[rows])), rows) for rows in tests]
    unseen = sum(int((~np.isin(classes[rows], classes[known])).sum()) for known, rows in rounds)
    if unseen == len(glyphs):
        raise UserError(
            f"Each label has only one sample, or copies of one, or one {unit}, so a fold cannot "
            "learn what it is tested on. Add samples, give a separate set as --test, or have "
            "a font written out by synthetic writers."
        )

    twin, exact = copies.earlier_twins(len(glyphs))
    notes = []
    if len(rounds) < count:
        there = counted(len(rounds), unit if is_grouped else "distinct glyph")
        notes.append(f"With {there} there can be only as many folds.")
    if not is_grouped:
        notes.append("Writers are unknown or all one, so accuracy on a new hand may be lower.")
    if repeats := int((twin >= 0).sum()):
        notes.append(
            f"Found {counted(repeats, 'repeat')} of other glyphs, {exact.sum():,} with the same "
            "pixels. No glyph was tested with a copy of it in training."
        )
    if unseen:
        notes.append(f"{counted(unseen, 'glyph')} had no sample in training, and counted as wrong.")
    title = f"{len(rounds)} folds by {unit if is_grouped else 'sample'}"
    fair = np.ones(len(glyphs), bool)
    return Split(title, tuple(rounds), twin, exact, fair, tuple(notes), groups if by else None)


def _copies(sets: list[GlyphSet], report: Report) -> Copies:
    """Without images, a copy is a row with the very same features."""
    if all(each.pictured for each in sets):
        labels = [label for each in sets for label in each.labels]
        return find_copies([each.images for each in sets], labels, report)
    rows = [each.features.view(np.uint8)[:, None] for each in sets if each.features is not None]
    exact = first_identical(rows, report)
    return Copies(exact, np.unique(exact, return_inverse=True)[1])


def _deal(units: Ints, classes: Ints, count: int, random: np.random.Generator) -> Ints:
    """Each glyph's fold. Units go round the folds like cards: class by class, the largest first."""
    sizes = np.bincount(units)
    class_of, fold_of = np.empty((2, len(sizes)), np.intp)
    class_of[units] = classes
    order = np.lexsort([random.random(len(sizes)), -sizes, class_of])
    fold_of[order] = np.arange(len(sizes)) % count
    return fold_of[units]
