import numpy as np
import pytest
from fontTools import subset
from fontTools.ttLib import TTCollection, TTFont

from glyphstudio import UserError, render
from glyphstudio.assets import bundled_fonts
from glyphstudio.glyphs.charsets import BUILT_IN
from glyphstudio.glyphs.coverage import coverage
from glyphstudio.glyphs.fonts import bundled_faces
from glyphstudio.glyphs.sources import GlyphParams

THAI = "Noto Sans Thai Looped"


@pytest.mark.parametrize("name", [name for name in BUILT_IN if name != "hangul"])
def test_bundled_fonts_draw_every_built_in_set_unclipped(name):
    tight, roomy = (render(name, size=40, margin=margin) for margin in (0.02, 0.2))
    assert set(tight.fonts) <= {face.name for face in bundled_faces()}
    assert len(tight) == len(BUILT_IN[name].characters())
    areas = [g.images.sum(axis=(1, 2)) * g.frame.side**2 for g in (tight, roomy)]
    assert areas[1].min() > 0
    np.testing.assert_allclose(*areas, rtol=0.03, atol=1000)


def test_chinese_characters_sit_the_same_in_any_company():
    assert (render(text="一好").images[1] == render("demo").images[9]).all()


def test_joyo_has_japanese_forms_and_the_kanji_outside_the_bmp():
    joyo = render("joyo", size=48)
    assert {"塡", "𠮟"} <= set(joyo.labels)
    drawn = joyo.images[joyo.labels.index("直")]
    assert (drawn == render(text="直", language="ja", size=48).images[0]).all()
    assert (drawn != render(text="直", size=48).images[0]).mean() > 0.05


def test_missing_characters_are_named_and_never_drawn_as_boxes():
    with pytest.raises(UserError, match="lacks 2 characters: 好 吱"):
        render(text="ก好吱", font=THAI)
    kept = render(text="ก好吱", font=THAI, skip_missing=True)
    assert kept.labels == ("ก",)
    assert "好 吱" in kept.notes[0]
    assert coverage(GlyphParams(text="ก好吱", font=THAI)).missing == ["好", "吱"]


def test_an_unknown_font_gets_a_suggestion():
    with pytest.raises(UserError, match="Did you mean Noto Sans Thai Looped"):
        render("thai", font="Noto Sans Thai Loped")


def test_a_threshold_makes_glyphs_black_and_white():
    light, heavy = (render(text="好", threshold=level).images for level in (240, 20))
    assert set(np.unique(light)) == {0, 255}
    assert light.sum() < heavy.sum()


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    """Like the real Noto collection, with Japanese first."""
    folder = tmp_path_factory.mktemp("fonts")
    subset.main([str(bundled_fonts()[0]), "--text=直好国", f"--output-file={folder / 'small.otf'}"])
    fonts = TTCollection()
    for region in ("JP", "SC"):
        fonts.fonts.append(TTFont(folder / "small.otf"))
        for record in fonts.fonts[-1]["name"].names:
            record.string = f"Sample {region}" if record.nameID in (1, 4) else record.string
    fonts.save(folder / "sample.ttc")
    return folder / "sample.ttc"


def test_a_collection_s_face_is_chosen_by_name_and_recorded(collection):
    chinese, japanese = (render(text="直", font=collection, face=face) for face in (None, "jp"))
    assert (chinese.drawing.face, japanese.drawing.face) == ("Sample SC", "Sample JP")
    assert (chinese.images == render(text="直").images).all()
    assert (chinese.images != japanese.images).any()
    assert render(text="直", font=collection, face=0).drawing.face == "Sample JP"
    with pytest.raises(UserError, match="0 Sample JP; 1 Sample SC"):
        render(text="直", font=collection, face="KR")


def test_every_ordinary_font_is_drawn_or_refused_by_name(shared):
    refused = set()
    for path in shared.glob("ordinary/fonts/*/*"):
        try:
            images = render(text="ABC", font=path).images
        except UserError as error:
            assert path.name in str(error)
            refused.add(path.name)
        else:
            assert all(image.any() for image in images), path
            assert len({image.tobytes() for image in images}) == 3, path
    bitmaps = {"CBDTTestFont.ttf", "EBDTTestFont.ttf", "chromacheck-sbix.woff", "ter-x20b.pcf"}
    assert refused == bitmaps | {"LICENSE.txt"}


def test_axes_are_listed_applied_and_checked(shared):
    font = shared / "ordinary/fonts/MutatorSans/MutatorSans.ttf"
    assert [a.tag for a in coverage(GlyphParams(text="A", font=str(font))).axes] == ["wdth", "wght"]
    thin, bold = (render(text="A", font=font, axes={"wght": w}).ink.sum() for w in (0, 900))
    assert bold > 2 * thin
    with pytest.raises(UserError, match="runs from 0 to 1000"):
        render(text="A", font=font, axes={"wght": 2000})
