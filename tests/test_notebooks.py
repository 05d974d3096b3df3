import ast
import io
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import glyphstudio
from glyphstudio import GlyphSet
from glyphstudio.commands import COMMANDS, command_named
from glyphstudio.files import Written
from glyphstudio.printing.legible import for_chart, for_page
from glyphstudio.project.experiments.findings import Finding, Outcome, Verdict
from glyphstudio.project.stages.copies import Copies
from glyphstudio.project.sweeping import Sweep
from glyphstudio.results import Result, Shown, Table, Tiles

WIDTH, TALLEST = 840, 1188


def shown(result):
    picture = Image.open(io.BytesIO(result._repr_png_()))
    assert picture.width == WIDTH and picture.height <= TALLEST
    return np.array(picture)


@pytest.fixture(scope="module")
def glyphs():
    return glyphstudio.render(text="好妈打把", size=32)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_result_of_every_command_has_a_picture_of_its_own(name):
    kind = command_named(name).result
    assert issubclass(kind, Result)
    assert kind.overview is not Result.overview, f"Give {kind.__name__} an overview method."


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(
    "make",
    [
        lambda g: glyphstudio.learn(g, method="nmf", iterations=5),
        lambda g: glyphstudio.eigen(g, components=2),
        lambda g: glyphstudio.embed(g, method="pca", place_text="她"),
        lambda g: glyphstudio.form(g),
        lambda g: glyphstudio.hash(g, method="nmf"),
        lambda g: glyphstudio.match(g[:1], g, method="nmf"),
        lambda g: Copies(("a", "b"), np.zeros(2, int), np.zeros(2)),
        lambda g: Written([Path("a/好.csv")]),
        lambda g: Sweep(("rank",), [{"rank": 2, "wrong": 0.5}, {"rank": 0, "error": "No."}], 0),
        lambda g: Outcome("Title", (Finding("A claim", "1", "2", "more", Verdict.HELD),), ()),
    ],
)
def test_a_result_shows_more_than_its_description(make, glyphs):
    result = make(glyphs)
    assert (shown(result)[40:] < 128).sum() > 500


def test_a_picture_asks_only_for_what_it_shows():
    count, painted = 10**9, []
    tiles = Tiles(range(count), paint=lambda row: painted.append(row) or np.eye(8, dtype=bool))
    rows = iter(range(count))
    shown(Shown("Large", [tiles, Table(["row"], zip(rows), count)]))
    assert len(painted) == 48 and next(rows) == 12


@pytest.mark.parametrize("legible", [for_page, for_chart])
def test_a_character_that_no_font_has_is_written_as_its_code(legible):
    assert legible("好한😀ก่ <$\U0003ff00\0") == "好한😀ก่ <$U+3FF00U+0000"


@settings(max_examples=6)
@given(st.text(st.sampled_from("a<$\\{ \n\0好ก่שای\u202e\ud800"), max_size=500))
def test_any_label_can_be_shown(label):
    assert shown(GlyphSet(np.zeros((1, 8, 8), np.uint8), (label,), notes=(label,))).min() < 128


def test_a_secret_is_shown_only_on_request(tmp_path):
    one = glyphstudio.share("YES", slide="eighth", format="png", out=tmp_path)
    other = glyphstudio.share("NO", slide="eighth", format="png")
    one = replace(one, notes=("YES is split.",))
    alike = replace(other.sets[0], code=one.codes[0])
    other = replace(other, sets=(alike,), notes=("NO is split.",))
    assert np.array_equal(shown(one), shown(other)) and "YES" not in repr(one)
    assert not np.array_equal(shown(one.reveal()), shown(other.reveal()))

    stack = glyphstudio.stack(*sorted(tmp_path.glob("slide-*.png")))
    (blank := stack.copy())[:] = 0
    assert np.array_equal(shown(stack), shown(blank))
    assert not np.array_equal(shown(stack.reveal()), shown(blank.reveal()))


def test_the_example_notebook_runs_and_is_stored_without_outputs():
    pytest.importorskip("sklearn")
    notebook = json.loads((Path(__file__).parents[1] / "docs/example.ipynb").read_bytes())
    names, pictures = {}, []
    for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
        assert cell["outputs"] == []
        *steps, last = map(ast.unparse, ast.parse("".join(cell["source"])).body)
        exec("\n".join(steps), names)
        if isinstance(value := eval(last, names), Result):
            pictures.append(shown(value))
    assert len(pictures) == 5 and names["scores"].mean() > 0.6
