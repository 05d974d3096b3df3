"""Every panel's copied command gives the panel's own result, from changed settings too."""

import io
import shlex

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QAction, QGuiApplication

import glyphstudio
from glyphstudio.assets import bundled_fonts
from glyphstudio.commands._command import Command
from glyphstudio.compute.recognition.classifiers import train_network
from glyphstudio.gui.panels import RAIL
from glyphstudio.project.stages import section_named

HANDS = {"text": "吱枝吧杷", "synthetic_writers": 4, "size": 32}
PRINT = {"text": "吱枝吧杷好仔", "size": 40, "margin": 0.1}
LEARNING = {"method": "paper", "rank": 4, "lambda1": 3, "parts": 2, "seed": 2}
FEW = PRINT | {"text": "吱枝吧好"}
FEW_HANDS = {"text": "LTO", "synthetic_writers": 3, "size": 32}
OWN = {"data": "glyphs"}
KEYS = {"hash-settings": {"key": "a b", "bits": True, "blocks": 4}}
MAPS = {"map-glyphs": OWN, "features": {"features": "pixels", "gradient": 1}}
EIGEN = {"eigen-glyphs": OWN, "eigen": {"components": 3}}


def scores(evaluated):
    each = [(score.method, score.confidence) for score in evaluated.scores]
    return each, len(evaluated.differences.regions.sets)


def rates(measured):
    return [score.rates.false_rejects for score in measured.bench.scores]


def curves(measured):
    return [curve.false_rejects for curve in measured.figures[0].curves]


def pixels(glyphs):
    return glyphs.images, glyphs.labels


def stacks(learned):
    return learned.reconstruction


CASES = {
    # The panel and a name for the case: its glyphs, its other settings, its stage, what to compare
    "glyphs": (PRINT | {"threshold": 90, "language": "ja"}, {}, "glyphs", pixels),
    "handwriting": (HANDS, {}, "glyphs", pixels),
    "font of the set": (
        PRINT | {"font": str(bundled_fonts()[0])},
        {"wanted": {"complete": None}, "font": {"name": "-Mine"}},
        "font",
        lambda font: font.truetype,
    ),
    "font with a blank form": (
        PRINT,
        {"blank-form": {"repeats": 2}, "form-subject": {"subject": "glyphs"}},
        "next-form",
        lambda form: form.plan,
    ),
    "atoms": (PRINT, {"dictionary": LEARNING}, "dictionary", stacks),
    "atoms with a hidden setting": (PRINT, {"dictionary": {"lambda1": 3}}, "dictionary", stacks),
    "atoms of new text": (PRINT, {"encoded-glyphs": {"text": "-仃"}}, "encoding", stacks),
    "atoms opened": (PRINT, {"dictionary": {"dictionary": "d.npz", "rank": 2}}, "encoding", stacks),
    "parts": (PRINT, {"parts": {"parts": 2}}, "parts", lambda cut: cut.parts),
    "parts learned": (PRINT, {"parts": {"dictionary": "learned"}}, "parts", lambda cut: cut.parts),
    "deck": (PRINT, {"dictionary": {"rank": 6}}, "deck", lambda deck: deck.cards),
    "deck opened": (
        HANDS,
        {"dictionary": {"dictionary": "d.npz"}},
        "deck",
        lambda deck: deck.cards,
    ),
    "message": (
        PRINT,
        {"shares": {"message": "Hi", "holders": 3, "cell": 1, "cover": ("x",), "groups": 2}},
        "shares",
        lambda shares: (shares.group(2).secret(), shares.facts()),
    ),
    "eigen": (PRINT, EIGEN, "eigen", lambda found: found.components),
    "morph on the example": (
        PRINT,
        {"eigen": {"components": 3}},
        "eigen",
        lambda found: found.mean,
    ),
    "invent": (
        FEW,
        EIGEN | {"blends": {"seed": 3, "strokes": "eroded", "new": 4}},
        "invented",
        lambda found: (found.blended, found.composed),
    ),
    "bench": (
        HANDS | {"text": "吱好", "synthetic_writers": 2},
        KEYS | {"bench": {"attacks": "noise 5", "seed": 1}},
        "bench",
        rates,
    ),
    "paper-figures": (
        FEW,
        {"paper-figure": {"number": 9, "key_count": 1}},
        "paper-figure",
        curves,
    ),
    "look-up": (HANDS, KEYS, "gallery", lambda hashed: hashed.hashes),
    "copies": (HANDS, KEYS, "copies", lambda found: (found.group, found.distance)),
    "map": (HANDS, MAPS | {"map": {"perplexity": 3}}, "placing", lambda made: made.coordinates),
    "look-alikes": (
        HANDS,
        {"samples": OWN, "look-alike-sets": {"sets": "吱吧"}},
        "controls",
        scores,
    ),
    "write": (
        FEW_HANDS,
        {"samples": OWN, "recogniser": {"method": "hog", "epochs": 2}},
        "recogniser",
        lambda trained: trained.recognise(glyphstudio.render(text="LD")).confidence,
    ),
    "write of new images": (
        FEW_HANDS,
        {"samples": OWN, "recogniser": {"copies": 1}, "new-images": {"source": "query.png"}},
        "reading",
        lambda found: found.confidence,
    ),
    "evaluate": (
        FEW_HANDS,
        {"samples": OWN, "evaluation": {"compare": ("look-alike",), "copies": 0, "folds": 2}},
        "evaluation",
        scores,
    ),
}
VIEWS = ["components", "comparison", "dial", "alterations", "compare-maps", "pages"]
"""The panels that show something made from a command's result, which have tests of their own."""


@pytest.fixture
def copied(window, settle, command, monkeypatch, few_angles, undrawn_charts):
    """Set a panel up, and give the results of the commands that it copies, which its Python
    must then give too."""
    results, run = [], Command.run
    monkeypatch.setattr(Command, "run", lambda *how: results.append(run(*how)) or results[-1])
    monkeypatch.setitem(train_network.__kwdefaults__, "least_steps", 10)
    image = glyphstudio.render(**PRINT).images[1]
    Image.fromarray(255 - image).save("query.png")

    def copy(what):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"Hi")))
        next(a for a in window.findChildren(QAction) if a.text() == f"Copy as &{what}").trigger()
        return QGuiApplication.clipboard().text()

    def go(name, glyphs, settings, stage):
        session = window.session
        if settings.get("dictionary", {}).get("dictionary"):
            glyphstudio.learn(**PRINT, out="d.npz")
        for section, values in {"glyphs": glyphs, **settings}.items():
            session.edit(section_named(section), **values)
        review = window.panel("handwriting")
        settle()
        review.grid.select([2])
        review.exclude()
        window.panel(name)
        session.start(section_named(stage))
        settle()
        results.clear()
        for line in copy("command").split(" && "):
            command(*shlex.split(line)[1:])
        by_command = list(results)
        exec(copy("Python").replace("'sweep-", "'again-"), {})
        return session.result(section_named(stage)), by_command, results[-1]

    return go


def test_every_panel_is_covered():
    names = {tab.name for feature in RAIL for tab in feature.panels}
    assert {case.split()[0] for case in CASES} | {*VIEWS} == names


@pytest.mark.parametrize("case", CASES)
def test_a_copied_command_gives_the_panels_result(copied, case):
    glyphs, settings, stage, essence = CASES[case]
    shown, by_command, by_python = copied(case.split()[0], glyphs, settings, stage)
    for result in (by_command[-1], by_python):
        np.testing.assert_equal(essence(result), essence(shown))


def test_components_copies_the_cuts_of_the_characters_in_view(copied, window):
    _, (_, cut), _ = copied("components", PRINT, {"library": {"dictionary": "learned"}}, "library")
    assert list(cut.glyphs.labels) == window.current.text.split()


def test_compare_copies_its_own_runs_and_no_others(copied, monkeypatch):
    monkeypatch.setattr("joblib.parallel.DEFAULT_BACKEND", "sequential")
    monkeypatch.setattr("glyphstudio.project.sweeping._workers", lambda _: np.errstate())
    settings = {"dictionary": {"rank": 4}, "rival": LEARNING, "comparison": {"seeds": 2}}
    shown, results, _ = copied("comparison", PRINT, settings, "comparison")
    sweeps = [result for result in results if isinstance(result, glyphstudio.Sweep)]
    errors = [[run["wrong_pixels"] for run in sweep.runs] for sweep in sweeps]
    assert errors == [[score.wrong_pixels for score in run] for run in shown.scores]


def test_the_dial_copies_a_bench_of_its_angle(copied):
    _, (measured,), _ = copied("dial", FEW, {"dial-view": {"angle": -20}}, "dial")
    assert {"rotate-loose -20", "rotate-crop -20"} <= set(measured.bench.attacks)


def test_a_dropped_picture_copies_its_match(copied):
    settings = KEYS | {"alterations": {"file": "query.png", "row": 3}}
    shown, (found,), _ = copied("alterations", PRINT, settings, "alterations")
    np.testing.assert_allclose(found.block_changes[0], shown.changes, atol=0.01)
    shown, (found,), _ = copied("look-up", PRINT, {"look-up": {"file": "query.png"}}, "look-up")
    assert found.distances.min() == pytest.approx(shown.nearest[0].distance, abs=1e-6)


def test_side_by_side_copies_the_chosen_map(copied):
    settings = MAPS | {"map-comparison": {"vary": "perplexities", "perplexities": "3 4"}}
    shown, (made,), _ = copied("compare-maps", HANDS, settings, "map-comparison")
    np.testing.assert_equal(made.coordinates, shown.maps[0].coordinates)
