"""How light passes through stacked film and toner."""

from glyphstudio.params import Params, param

DISPLAY_GAMMA = 2.2
"""A screen shows light L as the level L^(1 / gamma). Levels multiply just as light does."""


class Optics(Params):
    transmittance: float = param(
        0.9,
        "Clear film passes",
        "The share of light that one blank sheet lets through.",
        advanced=True,
        slider=True,
        ge=0.5,
        le=1,
    )
    opacity: float = param(
        0.98,
        "Toner blocks",
        "The share of light that printed toner stops. An assumption: printers differ.",
        advanced=True,
        slider=True,
        ge=0.3,
        le=1,
    )
