import csv
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import glyphstudio

HANDS = "--text", "กถภบป", "--synthetic-writers", 8


def read(path):
    return list(csv.DictReader(Path(path).read_text("utf-8-sig").splitlines()))


def test_train_on_folders_then_recognize(command, tmp_path):
    glyphs = glyphstudio.render(text="กบจ", synthetic_writers=6)
    names = ["=cmd", "บ", "two words"] * 6
    for row, (image, name) in enumerate(zip(glyphs.images, names, strict=True)):
        (tmp_path / "scans" / name).mkdir(parents=True, exist_ok=True)
        Image.fromarray(255 - image).save(tmp_path / "scans" / name / f"{row}.png")
    assert "18 samples of 3 labels" in command("train", "scans", "--out", "model.npz")
    assert set(np.load("model.npz", allow_pickle=False)["labels"]) == set(names)
    command("recognize", "--text", "จกบ", "--model", "model.npz", "--out", "labels.csv")
    rows = read("labels.csv")
    assert [(r["item"], r["label"]) for r in rows] == [
        ("จ", "two words"),
        ("ก", "'=cmd"),
        ("บ", "บ"),
    ]
    assert all(0.5 < float(row["confidence"]) <= 1 for row in rows)


def test_evaluate_reports_the_look_alike_method_with_its_controls(command):
    words = "--method", "look-alike", "--folds", 8, "--out", "report", "--json"
    facts = json.loads(command("evaluate", *HANDS, *words))
    assert facts["split"] == "8 folds by writer"
    assert facts["accuracy"] > 0.85
    methods = [row["method"] for row in read("report/accuracy.csv")]
    assert methods == ["look-alike", "random-regions", "hog"]
    right = [row["true"] == row["look-alike"] for row in read("report/predictions.csv")]
    on_diagonal = sum(int(row[row["true"]]) for row in read("report/confusion.csv"))
    assert np.mean(right) == on_diagonal / 40 == facts["accuracy"]
    assert {row["set"] for row in read("report/regions.csv")} == {"ก ถ ภ", "บ ป"}
    assert all(Image.open(f"report/{name}.png").width > 500 for name in ("regions", "confusion"))


def test_a_declared_split_is_checked_for_leaks(command):
    glyphs = glyphstudio.render(text="กถบ", synthetic_writers=8).subset([4, *range(24)])
    split = ["test"] + ["train"] * 18 + ["test"] * 6
    np.savez("set.npz", images=glyphs.images, labels=glyphs.labels, split=split)
    printed = command("evaluate", "set.npz", "--method", "hog", "--by", "group", "--out", "report")
    assert "6 glyphs tested" in printed
    assert "Left out 1 test glyph" in printed
    (leak,) = read("report/leaks.csv")
    assert (leak["row"], leak["twin_row"], leak["kind"]) == ("0", "5", "exact")
    assert [row["true"] for row in read("report/confusion.csv")] == ["ก ถ", "บ"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("train", "--text", "ก"), "at least two labels"),
        (("train", *HANDS, "--method", "look-alike", "--sets", "กx"), "No glyph is labelled x"),
        (("evaluate", "thai"), "synthetic writers"),
        (("evaluate", *HANDS, "--folds", 1), "Folds"),
        (("evaluate", *HANDS, "--test", "nowhere.npz"), "nowhere.npz"),
        (("recognize", "thai", "--model", "nowhere.npz"), "Cannot read"),
    ],
)
def test_mistakes_are_explained_and_nothing_is_written(command, words, message):
    assert message in command(*words, "--out", "output", status=2)
    assert not Path("output").exists()


def test_a_damaged_model_is_refused(command):
    command("train", *HANDS, "--method", "hog", "--out", "model.npz")
    arrays = dict(np.load("model.npz"))
    np.savez("short.npz", **arrays | {"coefficients": arrays["coefficients"][:, :2]})
    np.savez("narrow.npz", **arrays | {"landmarks": arrays["landmarks"][:, :2]})
    command("render", "thai", "--out", "set.npz")
    for name in ("short.npz", "narrow.npz", "set.npz"):
        error = command("recognize", "thai", "--model", name, "--out", "labels.csv", status=2)
        assert "is not a Glyph Studio recogniser" in error


@pytest.mark.parametrize("method", ["gradient", "hog"])
def test_an_array_may_mix_polarities_and_papers(method):
    glyphs = glyphstudio.render(text="กขคงจฉบป", synthetic_writers=6)
    model = glyphstudio.train(glyphs, method=method, copies=0 if method == "gradient" else None)
    images = glyphs.images.copy()
    images[::3] = 255 - images[::3]
    images[1::3] = 120 - images[1::3] // 3
    assert glyphstudio.recognize(images, model=model).labels == glyphs.labels


def test_images_without_labels_train_nothing(command):
    np.savez("bare.npz", images=glyphstudio.render(text="กขค").images)
    for words in (["train"], ["evaluate"], ["evaluate", *HANDS, "--test"]):
        assert "no array called labels" in command(*words, "bare.npz", "--out", "out", status=2)
    assert not Path("out").exists()


def test_empty_boxes_are_named_since_they_lower_the_accuracy():
    glyphs = glyphstudio.render(text="กบจ", synthetic_writers=4)
    glyphs.images[:2] = 0
    for work in (glyphstudio.train, glyphstudio.evaluate):
        assert "2 blank glyphs" in work(glyphs, method="hog").notes[-1]
