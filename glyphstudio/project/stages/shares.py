"""A secret dealt to slides, and how they are printed and looked at."""

from glyphstudio.compute.sharing.alignment import Viewing
from glyphstudio.glyphs.charsets import graphemes
from glyphstudio.printing.slides import SlideSheets
from glyphstudio.project.recipe import Recipe, Section, Stage
from glyphstudio.project.stages.cuts import CUTS
from glyphstudio.sharing.dealing import deal_shares
from glyphstudio.sharing.settings import ShareParams
from glyphstudio.sharing.shares import Shares


def _with_corrected_cuts(recipe: Recipe) -> ShareParams:
    """Only those of the message's characters, so that no other correction deals slides afresh."""
    params, fixed = recipe[SHARES], recipe[CUTS]
    if not fixed.cuts or (params.scheme, params.pieces) != ("parts", "cut"):
        return params
    text = params.message + "".join(group.message for group in params.class_list)
    endings = tuple(f"{character!r})" for character in set(graphemes(text)))
    cuts = [cut for cut in fixed.cuts if cut.glyph.endswith(endings)]
    return params.replace(corrected=fixed.replace(cuts=cuts))


SLIDE_SHEETS = Section("slide-sheets", SlideSheets, per_set=False)
VIEWING = Section("viewing", Viewing, per_set=False)
SHARES: Stage[ShareParams, Shares] = Stage(
    "shares",
    ShareParams,
    Shares,
    deal_shares,
    "Dealing slides",
    per_set=False,
    made=True,
    derived=_with_corrected_cuts,
    export=lambda made, recipe, out, report: made.printed(recipe[SLIDE_SHEETS]).export(out, report),
)
