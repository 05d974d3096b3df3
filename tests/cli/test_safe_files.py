"""No command destroys what it was not told to, or writes other than what a name says."""

import csv
import json
import shlex
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import glyphstudio
from glyphstudio.commands._recipe import RecipeCommand
from glyphstudio.project.project import Project
from glyphstudio.project.storage import save_project


@pytest.fixture
def run(command):
    return lambda words, status=0: command(*shlex.split(words), status=status)


@pytest.fixture
def no_work(monkeypatch):
    def stop():
        monkeypatch.setattr(RecipeCommand, "compute", lambda *_: pytest.fail("work has started"))

    return stop


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "words",
    [
        "train d.npz --copies 0 --out d.npz",
        "train link.npz --copies 0 --out ./d.npz",
        "match d.npz h.npz --out h.npz",
        "embed --text abcdefgh --method pca --place d.npz --out d.npz",
        "render pngs --out 'pngs/00001 a.png'",
        "stack 'pngs/00001 a.png' --out 'pngs/00001 a.png'",
        "share --project p.gstudio --save p.gstudio --out slides",
    ],
)
def test_an_input_is_replaced_only_by_force(run, words):
    run("render --text ab --synthetic-writers 3 --out d.npz")
    run("render --text ab --out pngs")
    run("hash d.npz --out h.npz")
    run("share a --save p.gstudio --out first")
    Path("link.npz").symlink_to("d.npz")
    before = files()
    assert "also an input" in run(words, status=2)
    assert files() == before
    run(f"{words} --force")
    assert files() != before


def test_a_read_only_file_is_replaced_only_by_force(run, no_work):
    run("deck --text 好 --out deck")
    Path("deck/recipes.pdf").chmod(0o444)
    run("deck --text 吧 --out deck --force")
    no_work()
    assert "read-only" in run("deck --out deck", status=2)


def test_a_project_with_slides_is_replaced_only_by_force(run):
    save_project(Project(), "p.gstudio")
    run("share a --save p.gstudio --out first")
    before = files()
    assert "cannot be made again" in run("share b --save p.gstudio --out second", status=2)
    assert files() == before
    run("share b --save p.gstudio --out second --force")


@pytest.mark.parametrize(
    "words",
    [
        "decompose --out y.pdf",
        "eigen --out y.png",
        "hash --out y.csv",
        "learn --out y.gstudio",
        "recognize --model m.npz --out y.npz",
        "deck --out y.pdf",
        "render --out y.jpg",
        "share a --save y.txt --out y",
        "learn --out taken/y.npz",
        "evaluate --out taken",
        "learn --out .",
    ],
)
def test_a_wrong_output_is_refused_before_the_work(run, no_work, words):
    Path("taken").touch()
    no_work()
    run(words, status=2)
    assert list(Path().iterdir()) == [Path("taken")]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_only_its_owner_can_read_a_project_with_a_secret(run):
    save_project(Project(), "p.gstudio")
    Path("p.gstudio").chmod(0o644)
    run("share a --save p.gstudio --out slides")
    assert Path("p.gstudio").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("kind", ["pdf", "png", "svg"])
def test_slides_of_another_set_are_announced(run, kind):
    first = json.loads(
        run(f"share a --rule 'A and (B or C)' --format {kind} --save p.gstudio --out s --json")
    )
    assert run("share --project p.gstudio --out s").count("\n") == 1
    replaced, left = glyphstudio.share("b", format=kind, out="s").notes
    assert first["codes"][0] in replaced and f"slide-1.{kind}, slide-2.{kind}" in replaced
    assert first["codes"][0] in left and f"slide-3.{kind}" in left
    if kind != "svg":
        assert "codes differ" not in run(f"stack s/slide-1.{kind} s/slide-2.{kind} --out x.png")
        assert "codes differ" in run(f"stack s/slide-1.{kind} s/slide-3.{kind} --out x.png")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("learn --lambda1 5", "--lambda1 belongs to --method paper"),
        ("deck --dictionary d.npz --rank 5", "--rank has no effect with --dictionary"),
        ("deck thai --dictionary d.npz", "The source has no effect with --dictionary"),
        ("train --epochs 3", "--method cnn or combined"),
        ("train --regions 3", "--method look-alike"),
        ("hash --blocks 3", "--method nmf"),
        ("eigen --smoothing 3", "--new"),
    ],
)
def test_a_setting_that_would_be_ignored_is_refused(run, words, complaint):
    assert complaint in run(f"{words} --out y", status=2)


def test_a_sweep_over_methods_gives_each_the_settings_that_it_has():
    grid = {"method": ["paper", "boolean"], "lambda1": [5]}
    assert not glyphstudio.sweep("learn", grid=grid, size=16, jobs=1).failed


def test_every_table_counts_rows_as_exclude_does(run):
    run("render --text abc --synthetic-writers 6 --out d.npz")
    source = "d.npz --exclude 0 --exclude 4"
    run(f"train {source} --copies 0 --out m.npz")
    run(f"recognize {source} --model m.npz --out labels.csv")
    run(f"embed {source} --method pca --out map.csv")
    run(f"evaluate {source} --copies 0 --folds 2 --out report")
    for name in ("labels.csv", "map.csv", "report/predictions.csv"):
        lines = csv.DictReader(Path(name).read_text("utf-8-sig").splitlines())
        named = [(int(line["row"]), line["item"]) for line in lines]
        assert named == [(row, "abc"[row % 3]) for row in range(18) if row not in (0, 4)]


def test_a_cover_may_be_any_picture_that_can_be_read(tmp_path):
    for name in ("c.jfif", "c.jpg"):
        Image.linear_gradient("L").save(tmp_path / name, "JPEG")
    toner = [
        glyphstudio.share("a", scheme="disguised", cover=[tmp_path / name]).group().toner(1).mean()
        for name in ("c.jfif", "c.jpg")
    ]
    assert toner[0] == toner[1]


def test_every_result_shows_itself_on_one_line(run):
    glyphs = glyphstudio.render(text="好吧把妈", synthetic_writers=3)
    model, made = (
        glyphstudio.train(glyphs, copies=0),
        glyphstudio.share("a", out="s", save="p.gstudio"),
    )
    results = [
        *(glyphs, model, made, glyphstudio.recognize(glyphs, model=model)),
        *(call(glyphs) for call in (glyphstudio.learn, glyphstudio.decompose, glyphstudio.form)),
        *(call(glyphs) for call in (glyphstudio.eigen, glyphstudio.embed, glyphstudio.hash)),
        glyphstudio.deck(text="好"),
        glyphstudio.match(glyphs, glyphs),
        glyphstudio.robustness(glyphs, attacks="jpeg 50"),
        glyphstudio.evaluate(glyphs, copies=0, folds=2),
        glyphstudio.run("p.gstudio", out="r"),
        glyphstudio.sweep("render", jobs=1),
        stack := glyphstudio.stack("s/slide-1.pdf", dpi=20),
    ]
    for result in results:
        assert repr(result).startswith(f"<{type(result).__name__}: ")
        assert "\n" not in repr(result) and len(repr(result)) < 200
        assert getattr(glyphstudio, type(result).__name__) is type(result)
    assert isinstance(stack.mean(), np.floating)
