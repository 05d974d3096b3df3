import csv
import json

import numpy as np
import pytest
from PIL import Image

import glyphstudio
from glyphstudio.compute.eigen import Batch
from glyphstudio.glyphs.existing import real_characters
from glyphstudio.glyphs.ids import parse
from glyphstudio.project.stages.invention import compose_characters

HANDWRITTEN = ["urdu-digits", "--synthetic-writers", 12]


def test_eigen_writes_what_rebuilds_the_glyphs(command):
    facts = json.loads(command("eigen", "demo", "--components", 29, "--out", "e.npz", "--json"))
    saved = np.load("e.npz")
    rebuilt = saved["mean"] + np.tensordot(saved["weights"], saved["components"], 1)
    np.testing.assert_allclose(rebuilt, glyphstudio.render("demo").images, atol=0.2)
    assert facts["explained_variance"] == pytest.approx(saved["explained_variance_ratio"].sum())


def test_composed_characters_are_new(command):
    """The demo's components make these real characters too."""
    real = glyphstudio.render(text="妓仃仕", size=64).ink
    command("eigen", "demo", "--size", 64, "--new", 6, "--out", "e.npz")
    new = np.load("e.npz")["composed"][:, None]
    assert len(new) == 6
    assert ((new & real).sum(axis=(2, 3)) / (new | real).sum(axis=(2, 3))).max() < 0.6


def test_the_parts_of_real_characters_do_not_bring_them_back():
    glyphs = glyphstudio.render(text="社祝部郎計粉", size=64)
    made = compose_characters(Batch(new=8), glyphs)
    assert made.ids and not {"⿰礻阝", "⿰言分"} & set(made.ids)
    assert not any(real_characters(parse(ids)) for ids in made.ids)


@pytest.mark.parametrize("method", ["tsne", "pca", "autoencoder"])
def test_embed_writes_a_row_for_each_glyph(command, method):
    options = ["--method", method, "--out", "map.npz", "--json"]
    options += ["--iterations", 200] * (method != "pca")
    facts = json.loads(command("embed", *HANDWRITTEN, *options))
    saved = np.load("map.npz")
    assert saved["coordinates"].shape == (120, 2)
    assert "".join(saved["labels"][:10]) == "۰۱۲۳۴۵۶۷۸۹"
    assert facts["neighbour_accuracy"] > 0.5
    assert facts["perplexity"] == (30 if method == "tsne" else None)
    assert facts["iterations"] == (0 if method == "pca" else 200)


def test_csv_of_a_folder_keeps_order_and_text(command, tmp_path):
    for name, image in zip("bdca", glyphstudio.render(text="一二三四").images, strict=True):
        (tmp_path / "set" / f"={name}").mkdir(parents=True)
        Image.fromarray(image).save(tmp_path / "set" / f"={name}" / "1.png")
    said = command("embed", "set", "--place-text", "二", "--out", "map.csv")
    assert "Perplexity lowered" in said
    rows = list(csv.DictReader((tmp_path / "map.csv").read_text("utf-8-sig").splitlines()))
    assert [row["label"] for row in rows] == ["'=a", "'=b", "'=c", "'=d", "二"]
    places = np.array([[row["x"], row["y"]] for row in rows], float)
    assert np.linalg.norm(places[:4] - places[4], axis=1).argmin() == 3


def test_component_usage_gathers_characters_that_share_a_part():
    made = glyphstudio.embed("demo", features="components", place_text="妓")
    near = made.described.neighbours(made.placed.vectors[0], 8)
    assert {made.glyphs.labels[row] for row in near} == set("好姑妹吱枝技伎肢")


@pytest.mark.parametrize("shape", [(1, 1), (2, 90), (70, 9)])
def test_images_of_odd_shapes(shape):
    images = np.random.default_rng(0).integers(0, 256, (12, *shape), np.uint8)
    mix = {"features": "custom", "gradient": 0.5}
    assert np.isfinite(glyphstudio.embed(images, **mix).coordinates).all()
    assert glyphstudio.eigen(images, components=3).components.shape[1:] == shape


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["embed", "copies.npz"], "glyphs that differ"),
        (["embed", "blank.npz"], "blank"),
        (["eigen", "copies.npz"], "glyphs that differ"),
        (["embed", "--text", "好吧"], "3 to 2,000,000 glyphs"),
        (["embed", "demo", "--perplexity", 0], "Perplexity"),
        (["embed", "demo", "--gradient", 0.5], "--features custom"),
        (["embed", "demo", "--place", "nowhere"], "nowhere"),
    ],
)
def test_mistakes_get_a_message_and_write_nothing(command, tmp_path, words, message):
    np.savez("copies.npz", images=glyphstudio.render(text="好").images[[0] * 40])
    np.savez("blank.npz", images=np.zeros((40, 28, 28), np.uint8))
    assert message in command(*words, "--out", "out.npz", status=2)
    assert not (tmp_path / "out.npz").exists()


def test_results_export_without_a_window(tmp_path):
    made = glyphstudio.embed("urdu-digits", synthetic_writers=5), glyphstudio.eigen("demo")
    paths = [path for result in made for path in result.export(tmp_path)]
    assert [path.name for path in paths] == [
        *("map.csv", "map.png", "eigen.npz", "variance.csv", "variance.png")
    ]
    assert len(paths[0].read_text("utf-8").splitlines()) == 51
    assert np.ptp(Image.open(paths[1]).convert("L")) > 200
