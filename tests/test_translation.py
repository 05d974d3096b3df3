import re
import runpy
from pathlib import Path

import pytest

import glyphstudio
from glyphstudio.errors import UserError
from glyphstudio.glyphs.pdf import read_pdf_text
from glyphstudio.translation import LANGUAGES, catalogue, phrases

SCRIPT = Path(__file__).parents[1] / "packaging/update_catalogues.py"


def test_every_catalogue_has_every_phrase_with_its_slots():
    wanted = runpy.run_path(str(SCRIPT))["phrases_in_source"]()
    for language in LANGUAGES:
        translations = phrases(language).translations
        assert translations.keys() == wanted.keys()
        for english, text in translations.items():
            assert {*re.findall(r"\{\w+\}", text)} == {*re.findall(r"\{\w+\}", english)}


@pytest.mark.parametrize(
    ("system", "language"),
    [("zh_TW.UTF-8", "zh-Hant"), ("zh_CN:en", "zh-Hans"), ("ja_JP", "ja"), ("fr_FR", "en")],
)
def test_the_language_follows_the_system_unless_chosen(monkeypatch, system, language):
    monkeypatch.setenv("LANGUAGE", system)
    assert (phrases().language, phrases("th").language) == (language, "th")


def test_a_teacher_rewords_a_copy_and_it_stays_text(tmp_path):
    own, text = tmp_path / "own.po", catalogue("en").read_text("utf-8")
    reworded = text.replace('msgstr "Slide {number}"', 'msgstr "Film {number} {0.x} %s {"')
    own.write_text(reworded, "utf-8-sig", newline="\r\n")
    glyphstudio.share("a", pupil_language=own, out=tmp_path)
    assert "Film 2 {0.x} %s {" in read_pdf_text(tmp_path / "slide-2.pdf", 0)
    own.write_text("Slide = Film")
    with pytest.raises(UserError, match="not a gettext catalogue"):
        phrases(str(own))
