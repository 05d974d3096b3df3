from typing import Literal, Unpack

from glyphstudio.api.options import GlyphOptions, Source, glyphs_from, sort_options
from glyphstudio.compute.embedding.maps import MapMethod, MapParams
from glyphstudio.compute.features.mix import KEPT, FeatureName, FeatureParams
from glyphstudio.errors import UserError
from glyphstudio.files import StrPath
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.progress import Report, silent, span
from glyphstudio.project.stages.maps import describe, map_glyphs
from glyphstudio.project.stages.placing import Embedding, PlaceParams, map_suffix


class EmbedOptions(GlyphOptions, total=False):
    """Keywords for a map: see `FeatureParams`, `MapParams` and `PlaceParams`."""

    features: FeatureName
    pixels: float
    structure: float
    gradient: float
    components: float
    method: MapMethod
    perplexity: float | None
    schedule: Literal["fast", "paper"]
    iterations: int | None
    learning_rate: float | None
    exaggeration: float | None
    seed: int
    place: StrPath | None
    place_text: str


def embed(
    source: Source = None,
    *,
    out: StrPath | None = None,
    report: Report = silent,
    **options: Unpack[EmbedOptions],
) -> Embedding:
    """Map the glyphs in two dimensions, similar ones side by side. `out` is an .npz or a CSV."""
    drawing, mixing, mapping, placing = sort_options(
        options, GlyphParams, FeatureParams, MapParams, PlaceParams
    )
    mix, params, later = FeatureParams(**mixing), MapParams(**mapping), PlaceParams(**placing)
    if mix.features != "custom" and (weights := sorted(mixing.keys() & KEPT)):
        raise UserError(f"--{weights[0]} is a weight in a mix. Add --features custom.")
    if out is not None:
        map_suffix(out)
    glyphs = glyphs_from(source, drawing, span(report, 0, 0.04))
    newcomers = later.glyphs_like(glyphs, span(report, 0.04, 0.05))
    described = describe(mix, glyphs, span(report, 0.05, 0.3))
    mapped = map_glyphs(params, described, span(report, 0.3, 0.95))
    embedding = Embedding(**vars(mapped)).place(newcomers, span(report, 0.95, 0.99))
    if out is not None:
        embedding.save(out, span(report, 0.99, 1))
    return embedding
