import inspect
import json
import os
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import glyphstudio
from glyphstudio.commands import COMMANDS, command_named
from glyphstudio.commands._call import as_command, as_python
from glyphstudio.commands._command import as_flag
from glyphstudio.commands.learn import Learn
from glyphstudio.glyphs.sources import GlyphParams
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import Recipe
from glyphstudio.project.stages.dictionary import DICTIONARY
from glyphstudio.project.stages.glyphs import GLYPHS


def test_render_writes_the_promised_arrays(command):
    facts = json.loads(
        command("render", "--text", "好吧 好", "--size", 64, "--out", "s.npz", "--json")
    )
    arrays = np.load("s.npz")
    assert (arrays["images"].shape, arrays["images"].dtype) == ((2, 64, 64), np.uint8)
    assert arrays["labels"].tolist() == ["好", "吧"]
    assert facts["glyphs"] == 2


@pytest.mark.parametrize("method", ["components", "boolean", "paper", "nmf"])
def test_a_learned_dictionary_encodes_and_decomposes_new_characters(command, method):
    said = command(
        "learn", "demo", "--method", method, "--rank", 16, "--size", 64, "--out", "d.npz"
    )
    learned = np.load("d.npz")
    shapes = {"atoms": (16, 64, 64), "usage": (30, 16), "reconstruction": (30, 64, 64)}
    assert {name: learned[name].shape for name in shapes} == shapes
    assert all(learned[name].dtype == bool for name in shapes)
    assert "16 atoms stack into 30 glyphs" in said

    command("encode", "--text", "吧仃", "--dictionary", "d.npz", "--out", "e.npz")
    assert (np.load("e.npz")["usage"][0] == learned["usage"][5]).all()
    command("decompose", "--text", "她想", "--dictionary", "d.npz", "--out", "p.npz")
    assert ((np.load("p.npz")["parts"] > 0) == glyphstudio.render(text="她想", size=64).ink).all()


def test_decompose_answers_with_the_bundled_dictionary(command):
    assert "好  2 parts: 1 + 2" in command("decompose", "--text", "好")
    command("decompose", "--text", "好想", "--parts", 2, "--out", "p.npz")
    good, think = np.load("p.npz")["parts"]
    assert set(np.unique(good[:, :35])) == set(np.unique(think[:50])) == {0, 1}
    assert set(np.unique(good[:, 60:])) == set(np.unique(think[72:])) == {0, 2}


def test_a_deck_is_printed_and_stacked(command):
    assert "16 cards spell 30 characters" in command("deck", "--out", "deck")
    assert "Stacked 1 slide" in command("stack", "deck/cards.pdf", "--dpi", 50, "--out", "s.png")
    assert "no page 9" in command(
        "stack", "deck/cards.pdf", "--page", 9, "--out", "t.png", status=2
    )


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("render nowhere", "no file, folder or built-in set called nowhere"),
        ("render demo --text 好", "not both"),
        ("render --text ' '", "no characters"),
        ("render --size 5000", "Size should be less than or equal to 1024"),
        ("render jis --size 1024", "over the limit of 4 GB"),
        ("learn --rank 0", "Atoms should be"),
        ("learn --rank many", "--rank"),
        ("learn --method magic", "components"),
        ("learn --colour red", "--colour"),
        ("encode --dictionary absent.npz", "Cannot read absent.npz"),
        ("deck --card-size 500", "Card size"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(command, tmp_path, words, complaint):
    said = command(*shlex.split(words), "--out", "out.npz", status=2)
    assert complaint in said
    assert said.count("\n") == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", COMMANDS)
def test_each_flag_shows_in_the_help_and_in_the_function_with_its_default(command, name):
    function, said = getattr(glyphstudio, name), command(name, "--help")
    parameters = inspect.signature(function).parameters
    for flag in command_named(name).flags():
        assert f"{flag.name}: {flag.help}" in function.__doc__
        if flag.place == "named":
            assert as_flag(flag.name) in said
            assert parameters[flag.name].default in (flag.default, inspect.Parameter.empty)
    kind = inspect.signature(function).return_annotation
    assert getattr(glyphstudio, kind.__name__) is kind


def test_the_stub_for_editors_is_up_to_date():
    built = runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "build_stub.py"))
    assert built["STUB"].read_text(encoding="utf-8") == built["stub"](), "run build_stub.py"


def test_a_copied_command_and_its_python_give_the_same_result(command):
    glyphs = GlyphParams(text="-好'吧$x", size=40, rows=(1, 3), skip_missing=True)
    recipe = Recipe({GLYPHS: glyphs}).edit(DICTIONARY, method="paper", rank=2, parts=2)
    calls = [Learn.call(Project(recipe), out="d.npz")]
    command(*shlex.split(as_command(calls))[1:])
    atoms, names = np.load("d.npz")["atoms"], {}
    exec(as_python(calls), names)
    assert names["result"].glyphs.labels == ("好", "吧")
    assert (names["result"].atoms == atoms).all()


def python(code, **environment):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)} | environment
    return subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True
    )


def test_importing_loads_nothing_and_commands_load_no_qt(tmp_path):
    run = python(
        "import sys, glyphstudio; assert 'numpy' not in sys.modules;"
        f"glyphstudio.deck(out={str(tmp_path)!r}); assert 'PySide6' not in sys.modules"
    )
    assert run.returncode == 0, run.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_the_program_says_what_to_do():
    run = python(
        "import sys; from glyphstudio.__main__ import main; sys.exit(main())",
        QT_QPA_PLATFORM="xcb",
        DISPLAY="",
    )
    assert run.returncode == 2
    assert "libxcb-cursor0" in run.stderr
    assert "glyphstudio deck" in run.stderr


def test_closing_the_window_during_a_job_exits_cleanly():
    run = python("""
import sys
from PySide6.QtCore import QTimer
from glyphstudio.gui import window
from glyphstudio.__main__ import main
from glyphstudio.project.stages.dictionary import DICTIONARY

class Busy(window.Window):
    def show(self):
        super().show()
        self.session.edit(DICTIONARY, method="paper", iterations=100_000, tries=1000)
        self.session.mark_saved(self.session.state)
        self.session.start(DICTIONARY)
        QTimer.singleShot(700, lambda: print(len(self.session.worker.jobs) > 0, self.close()))

window.Window = Busy
sys.exit(main())
""")
    assert (run.returncode, run.stdout) == (0, "True True\n"), run.stderr
