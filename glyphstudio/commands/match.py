"""Find pictures in a gallery, at any angle. With one source, list its groups of copies.

Settings that choose glyphs, such as the text or the rows, apply to the gallery alone.
"""

from typing import Any

from glyphstudio.commands._call import Call
from glyphstudio.commands._command import Command, Flag, Output, as_flag
from glyphstudio.commands._recipe import OF_CHARACTERS, Source, draws
from glyphstudio.commands.hash import Hash
from glyphstudio.compute.hashing.methods import HashParams
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath
from glyphstudio.glyphs.glyphset import Drawing
from glyphstudio.npz import array_names
from glyphstudio.progress import Report, split_report
from glyphstudio.project.project import Project
from glyphstudio.project.stages.copies import Copies, copies_among
from glyphstudio.project.stages.hashing import (
    GALLERY,
    HASH_SETTINGS,
    Hashed,
    Matches,
    match_hashes,
    with_block_changes,
)
from glyphstudio.project.stages.pictures import PICTURES

_BOTH_SIDES = {
    *HashParams.model_fields,
    *Drawing.model_fields,
    "script",
    "encoding",
    "skip_missing",
}
_IN_MEMORY = {*HashParams.model_fields, "size"}
_MOST_LISTED = 10


def _side_flag(name: str, what: str) -> Flag:
    help = f"{what}: a source or a hash file."
    return Flag(name, str | None, None, help, python=Source | Hashed, place="one")


class Match(Command):
    result = Matches
    doing = "Matching"
    extras = [
        _side_flag("queries", "The pictures to find"),
        _side_flag("gallery", "Where to look, if not for copies among the first"),
        Flag("query_text", str | None, None, "Characters to find, in place of the queries."),
        Flag(
            "reframe",
            bool,
            False,
            "Also try each query off centre and closer up, as if cut out by hand.",
        ),
        *(flag for flag in Hash.flags() if flag.name != "source"),
    ]
    out = Output(
        "An .npz of distances. With one source, a .csv or .npz of its copies.",
        "distances.npz",
        (".npz",),
    )
    out_of_one = Output("The groups of copies.", "duplicates.csv", (".csv", ".npz"))

    def prepare(self) -> None:
        given = dict(self.given)
        queries, gallery, text = (
            given.pop(name, None) for name in ("queries", "gallery", "query_text")
        )
        if text is not None and gallery is None:
            queries, gallery = None, queries
        self.reframe = given.pop("reframe", False)
        self.params = HashParams(**{k: v for k, v in given.items() if k in HashParams.model_fields})
        named = [side for side in (queries, text, gallery, given.get("text")) if side is not None]
        if len(named) == 1:
            if self.reframe or self.params.method != "disc":
                raise UserError("--reframe and the nmf methods need a gallery as well. Name one.")
            alone = self._side(
                gallery if queries is None else queries, given | {"text": text or given.get("text")}
            )
            self.sides: tuple[Hashed | Hash, ...] = (alone,)
            return
        if (queries is None) == (text is None):
            raise UserError(
                "Name a source to find copies in, or the queries and then a gallery to search."
            )
        shared = {name: value for name, value in given.items() if name in _BOTH_SIDES}
        self.sides = self._side(queries, shared | {"text": text}), self._side(gallery, given)
        if self.reframe and (isinstance(self.sides[0], Hashed) or self.params.method != "disc"):
            raise UserError("--reframe needs the disc method, and queries that are not yet hashed.")

    def _side(self, source: Any, keywords: dict[str, Any]) -> Hashed | Hash:
        name = "One side"
        if isinstance(source, str) and "hashes" in array_names(source):
            self.inputs.append(source)
            name, source = source, Hashed.open(source)
        if isinstance(source, Hashed):
            if given := [key for key in ("rows", "exclude", "text") if keywords.get(key)]:
                raise UserError(f"{name} is already hashed, so --{given[0]} cannot apply to it.")
            source.check(self.params, name)
            return source
        if not isinstance(source, str | None):  # a font is for the other side
            keywords = {k: v for k, v in keywords.items() if k not in _BOTH_SIDES - _IN_MEMORY}
        hashing = Hash(keywords | {"source": source}, self.tolerated)
        self.inputs += hashing.inputs
        return hashing

    def check(self, out: StrPath | None) -> None:
        if out is not None:
            (self.out_of_one if len(self.sides) == 1 else self.out).check(out)
        for name in filter(self.given.get, OF_CHARACTERS):
            given_it = [s for s in self.sides if isinstance(s, Hash) and name in s.given]
            if not any(draws(side.project.recipe[side.source_stage()]) for side in given_it):
                raise UserError(
                    f"{as_flag(name)} draws characters, and there are only images or hashes here. "
                    "Leave it out, or give characters to draw."
                )

    def compute(self, report: Report) -> Matches | Copies:
        if len(self.sides) == 1:
            (hashing, finding), side = split_report(report, 1, 1), self.sides[0]
            hashed = side.compute(hashing) if isinstance(side, Hash) else side
            return copies_among(self.params, hashed, finding)
        *steps, matching, comparing = split_report(report, 3, 3, 12, 1)
        asked, known = (
            side.compute(step) if isinstance(side, Hash) else side
            for side, step in zip(self.sides, steps, strict=True)
        )
        queries, gallery = (
            side.project.result(PICTURES) if isinstance(side, Hash) else None for side in self.sides
        )
        matches = match_hashes(
            self.params, asked, known, matching, queries if self.reframe else None
        )
        if self.params.method != "disc" and queries and gallery:
            return with_block_changes(self.params, matches, queries, gallery, comparing)
        return matches

    def summary(self, result: Matches | Copies, out: StrPath | None) -> str:
        count = result.facts()["groups" if isinstance(result, Copies) else "queries"]
        lines = map(result.describe, range(min(count, _MOST_LISTED)))
        return "\n".join([*lines, super().summary(result, out)])

    def facts(self, result: Matches | Copies) -> dict[str, Any]:
        if isinstance(result, Copies):
            return result.facts() | {"group": result.group}
        return result.facts() | {"nearest": result.nearest}

    @classmethod
    def call(cls, project: Project, query: str | None = None, **more: Any) -> Call:
        """The call that looks for one file among the project's pictures, or else for copies."""
        if query is None:
            recipe = project.recipe.edit(GALLERY, method="disc").edit(HASH_SETTINGS, bits=False)
            alone = Hash.call(project.snapshot(recipe), out=cls.out_of_one.example)
            return Call("match", alone.arguments, alone.options)
        gallery = Hash.call(project, **more, out=cls.out.example)
        return Call("match", (query, *gallery.arguments), gallery.options)
