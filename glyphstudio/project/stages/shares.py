"""A secret dealt to slides, and how they are printed and looked at."""

from glyphstudio.compute.sharing.alignment import Viewing
from glyphstudio.printing.slides import SlideSheets
from glyphstudio.project.recipe import Section, Stage
from glyphstudio.sharing.dealing import deal_shares
from glyphstudio.sharing.settings import ShareParams
from glyphstudio.sharing.shares import Shares

SLIDE_SHEETS = Section("slide-sheets", SlideSheets, per_set=False)
VIEWING = Section("viewing", Viewing, per_set=False)
SHARES = Stage(
    "shares",
    ShareParams,
    Shares,
    deal_shares,
    "Dealing slides",
    per_set=False,
    made=True,
    export=lambda made, recipe, out, report: made.printed(recipe[SLIDE_SHEETS]).export(out, report),
)
