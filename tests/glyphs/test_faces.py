"""Which face is chosen, among small fonts that the tests build."""

import sys

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from glyphstudio import UserError, render
from glyphstudio.glyphs import fonts
from glyphstudio.glyphs.glyphset import Drawing
from glyphstudio.glyphs.typeset import Typesetter

RARE = "\U00020000"


def bar(width):
    pen = TTGlyphPen(None)
    if width:
        pen.moveTo((100, 0))
        for point in (100, 700), (100 + width, 700), (100 + width, 0):
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def built(family, characters="I", glyph="narrow", weight=400, variants=None, **names):
    glyphs = {".notdef": bar(0), "empty": bar(0), "narrow": bar(50), "wide": bar(300)}
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(dict.fromkeys(map(ord, characters), glyph), uvs=variants)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 100)))
    font.setupHorizontalHeader()
    font.setupNameTable({"familyName": family, "fullName": family, "styleName": "Regular"} | names)
    font.setupOS2(usWeightClass=weight)
    font.setupPost()
    return font


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Make these the only installed fonts."""

    def only(*made):
        for number, font in enumerate(made):
            font.save(tmp_path / f"{number}.ttf")

    monkeypatch.setattr(fonts, "_font_folders", lambda: [tmp_path])
    fonts.installed_faces.cache_clear()
    yield only
    fonts.installed_faces.cache_clear()


def message_fonts(text, **drawing):
    (paragraph,) = Typesetter(Drawing(**drawing), "the message").paragraphs(text)
    return {letter.run.font.face.name for letter in paragraph.line(0, len(paragraph)).letters}


@pytest.mark.parametrize("named", [{}, {"Thin": 100, "Regular": 400, "Bold": 700}])
def test_a_variable_font_is_regular_and_its_instances_are_faces(tmp_path, named):
    font = built("Flex Thin", weight=100, typographicFamily="Flex", typographicSubfamily="Thin")
    instances = [{"stylename": style, "location": {"wght": w}} for style, w in named.items()]
    font.setupFvar([("wght", 100, 100, 900, "Weight")], instances)
    widen = [(0, 0), (0, 0), (400, 0), (400, 0), *[(0, 0)] * 4]
    font.setupGvar({"narrow": [TupleVariation({"wght": (0, 1, 1)}, widen)]})
    font.save(path := tmp_path / "flex.ttf")
    for face, name, weight in (None, "Regular", 400), ("Bold", "Bold", 700), ("Thin", "Thin", 100):
        drawn = render(text="I", font=path, face=face)
        assert drawn.drawing.face == f"Flex {name}"
        assert (drawn.images == render(text="I", font=path, axes={"wght": weight}).images).all()
        assert drawn.ink.any(axis=1).sum() == pytest.approx(96 * weight / 2 / 700, abs=1.5)


def test_the_regular_weight_stands_in_though_every_weight_calls_itself_regular(install):
    install(
        built("Noto Sans Black", RARE, weight=900, typographicFamily="Noto Sans"),
        built("Noto Sans", RARE, fullName="Noto Sans Regular"),
    )
    assert message_fonts(RARE) == {"Noto Sans Regular"}
    assert render(text=RARE, font="Noto Sans").fonts == ("Noto Sans Regular",)
    assert render(text=RARE, font="Noto Sans Black").fonts == ("Noto Sans Black",)


@pytest.mark.parametrize(("language", "region"), [(None, "SC"), ("ja", "JP"), ("zh-Hant", "TC")])
def test_a_rare_character_has_the_forms_of_the_language(install, language, region):
    install(*(built(f"Noto Sans CJK {each}", RARE) for each in ("HK", "JP", "SC", "TC")))
    assert render(text=RARE, language=language).fonts == (f"Noto Sans CJK {region}",)
    assert message_fonts(RARE, language=language) == {f"Noto Sans CJK {region}"}


def test_a_last_resort_font_is_never_used(install):
    flagged = built("Boxes", RARE)
    flagged.updateHead(flags=1 << 14)
    install(built(".LastResort", RARE), flagged)
    with pytest.raises(UserError, match="No bundled or installed font has"):
        message_fonts(RARE)


def test_a_variant_comes_from_a_font_that_has_it_or_is_missing(install):
    install(built("A", RARE), built("B", RARE, variants=[(ord(RARE), 0xE0100, "wide")]))
    drawn = render(text=f"{RARE}{RARE}\U000e0100")
    assert drawn.fonts == ("A", "B")
    assert drawn.ink[1].sum() > 4 * drawn.ink[0].sum()
    with pytest.raises(UserError, match=r"variant U\+20000 U\+E0101"):
        render(text=f"{RARE}\U000e0101")


def test_an_ordinary_form_never_stands_in_for_an_old_one_or_for_a_joined_emoji(install):
    install(built("Plain", "神👩💻 "))
    assert render(text="神\ufa19👩\u200d💻", font="Plain", skip_missing=True).labels == ("神",)


def test_a_font_is_found_by_its_name_in_any_language(install):
    install(built({"en": "IPAMincho", "ja": "IPA明朝"}))
    assert render(text="I", font="IPA明朝").fonts == ("IPAMincho",)


def test_a_project_may_name_the_looped_thai_as_it_was_once_called():
    drawn = render(text="ก", font="Noto Looped Thai", face="Noto Looped Thai Regular")
    assert drawn.fonts == render(text="ก").fonts


def test_fonts_that_macos_downloads_are_looked_for(tmp_path, monkeypatch):
    (folder := tmp_path / "AssetsV2/com_apple_MobileAsset_Font7").mkdir(parents=True)
    monkeypatch.setattr(fonts, "_MAC_LIBRARY", tmp_path)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert folder in fonts._font_folders()


@pytest.mark.parametrize(("number", "encoding"), [(2, "shift_jis"), (3, "gbk"), (4, "big5")])
def test_a_font_that_maps_only_a_national_code_is_drawn(tmp_path, number, encoding):
    font, table = built("Old"), CmapSubtable.newSubtable(2)
    table.platformID, table.platEncID, table.language = 3, number, 0
    table.cmap = {ord("A"): "narrow", int.from_bytes("一".encode(encoding)): "wide"}
    font.font["cmap"].tables = [table]
    font.save(tmp_path / "old.ttf")
    narrow, wide = render(text="A一", font=tmp_path / "old.ttf").ink
    assert wide.sum() > 4 * narrow.sum() > 0


def test_an_empty_glyph_is_drawn_from_its_colour_layers_or_named_as_empty(tmp_path):
    font = built("Layers", glyph="empty")
    font.save(tmp_path / "empty.ttf")
    with pytest.raises(UserError, match="I has no outline"):
        render(text="I", font=tmp_path / "empty.ttf")
    font.setupCOLR({"empty": [("wide", 0), ("narrow", 1)]})
    font.setupCPAL([[(0.5, 0.5, 0.5, 1), (0, 0, 0, 1)]])
    font.save(tmp_path / "layers.ttf")
    (image,) = render(text="I", font=tmp_path / "layers.ttf").images
    assert image[50, [10, 32, 60]] == pytest.approx([0, 255, 127], abs=2)


@pytest.mark.parametrize(("face", "name"), [("Bold", "Bar Slim Bold"), ("Regular", "Bar Slim")])
def test_a_width_that_is_named_as_its_regular_face_has_its_other_faces(install, face, name):
    bold = built("Bar Slim", weight=700, fullName="Bar Slim Bold", typographicFamily="Bar")
    install(built("Bar"), built("Bar Slim", typographicFamily="Bar"), bold)
    assert fonts.choose_face("Bar Slim", face).name == name
