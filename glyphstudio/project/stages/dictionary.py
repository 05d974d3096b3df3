"""A dictionary, learned or opened, and new glyphs written with it."""

from glyphstudio.compute.dictionary.methods import LearnParams
from glyphstudio.dictionaries.learned import Learned, drawn_like, encode_glyphs, learn_glyphs
from glyphstudio.glyphs.glyphset import GlyphSet
from glyphstudio.glyphs.sources import GlyphParams, holds_characters
from glyphstudio.params import File, Params, param
from glyphstudio.progress import Report
from glyphstudio.project.recipe import AnyStage, Recipe, Stage
from glyphstudio.project.stages.glyphs import GLYPHS, make_glyphs


class DictionaryParams(LearnParams):
    dictionary: File | None = param(
        None, "File", "A file that learn wrote, to use in place of learning."
    )

    def applies(self, name: str, *beside: Params) -> bool:
        return name == "dictionary" or (not self.dictionary and super().applies(name, *beside))


def _learn_or_open(params: DictionaryParams, *glyphs: GlyphSet, report: Report) -> Learned:
    if params.dictionary:
        return Learned.open(params.dictionary)
    return learn_glyphs(params, glyphs[0], report)


def is_quick(params: LearnParams, *glyphs: GlyphSet) -> bool:
    work = (params.rank or 16) * (params.iterations or 100) * (params.tries or 1)
    return all(g.images.size <= 2e6 and g.images.size * work <= 2e10 for g in glyphs)


def _glyphs_unless_opened(recipe: Recipe) -> tuple[AnyStage, ...]:
    return () if recipe[DICTIONARY].dictionary else (GLYPHS,)


DICTIONARY = Stage(
    "dictionary",
    DictionaryParams,
    Learned,
    _learn_or_open,
    "Learning atoms",
    _glyphs_unless_opened,
    quick=is_quick,
)


def glyphs_for(params: GlyphParams, known: Learned | None = None, *, report: Report) -> GlyphSet:
    """Characters are drawn as a dictionary's own were, but for what `params` change. Images stay
    as they are."""
    if known is None or not holds_characters(params):
        return make_glyphs(params, report)
    like = drawn_like(known.glyphs)
    if params.font:
        like = like.replace(face=None, axes={})
    return make_glyphs(like.replace(**GlyphParams.of(params).changed()), report, known.glyphs.frame)


class NewCharacters(GlyphParams):
    text: str | None = param("", "New characters", "Characters to write with the learned atoms.")

    @property
    def is_blank(self) -> bool:
        return self.text is not None and not self.text.strip()


def _new_or_own(params: NewCharacters, known: Learned, report: Report) -> GlyphSet:
    return known.glyphs if params.is_blank else glyphs_for(params, known, report=report)


def _encode(params: Params, glyphs: GlyphSet, known: Learned, report: Report) -> Learned:
    return known if glyphs is known.glyphs else encode_glyphs(glyphs, known, report)


ENCODED_GLYPHS = Stage(
    "encoded-glyphs",
    NewCharacters,
    GlyphSet,
    _new_or_own,
    "Drawing glyphs",
    (DICTIONARY,),
    effort=1,
    stored=False,
)
ENCODING = Stage("encoding", Params, Learned, _encode, "Encoding", (ENCODED_GLYPHS, DICTIONARY))
