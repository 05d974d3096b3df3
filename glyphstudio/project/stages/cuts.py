"""What the user has put right about components. All the glyph sets of a project share it."""

from glyphstudio.dictionaries.corrections import FixedCuts
from glyphstudio.dictionaries.given_names import GivenNames
from glyphstudio.project.stages.glyphs import settings_stage

CUTS = settings_stage("cuts", FixedCuts, per_set=False)
"""A stage that lists this among its inputs is given the `FixedCuts`, and follows them."""
NAMES = settings_stage("atom-names", GivenNames, per_set=False)
