import csv
from pathlib import Path

import numpy as np
import pytest

import glyphstudio
from glyphstudio import GlyphSet, UserError

Y = np.arange(30) % 3
FEATURES = (np.eye(3)[Y] + np.random.default_rng(0).normal(0, 0.05, (30, 3))) * [1e-3, 1, 1e4]
PAGES = np.arange(30) // 10


@pytest.mark.parametrize("parts", [("train", "test"), ("Training", "val")])
def test_a_split_is_the_test_set(parts):
    split = np.repeat(parts, [24, 6])
    result = glyphstudio.evaluate(GlyphSet.from_arrays(labels=Y, features=FEATURES, split=split))
    assert (result.tested_rows.tolist(), result.accuracy) == ([*range(24, 30)], 1)


def test_folds_follow_a_column_which_the_report_carries(command):
    np.savez("set.npz", features=FEATURES, labels=Y, page=PAGES)
    assert "3 folds by page" in command("evaluate", "set.npz", "--folds-by", "page", "--out", "r")
    rows = list(csv.DictReader(Path("r/predictions.csv").read_text().splitlines()))
    assert len({(row["fold"], row["page"]) for row in rows}) == 3
    assert "no column called font" in command(
        "evaluate", "set.npz", "--folds-by", "font", "--out", "r", status=2
    )


def test_features_are_measured_beside_the_images():
    noise = np.random.default_rng(0).integers(0, 255, (30, 12, 12), np.uint8)
    glyphs = GlyphSet.from_arrays(noise, Y, features=FEATURES)
    own, images = glyphstudio.evaluate(glyphs, method="hog", folds=2).scores
    assert own.accuracy == 1 > images.accuracy
    with pytest.raises(UserError, match="only features"):
        glyphstudio.evaluate(GlyphSet.from_arrays(labels=Y, features=FEATURES), method="hog")


def test_leaks_carry_the_columns_of_both_twins(tmp_path):
    features = np.random.default_rng(0).normal(size=(24, 5))
    features[-1] = features[1]
    split = ["train"] * 20 + ["test"] * 4
    glyphs = glyphstudio.GlyphSet.from_arrays(
        labels=[0, 1] * 12, features=features, split=split, page=range(100, 124)
    )
    result = glyphstudio.evaluate(glyphs, out=tmp_path)
    (leak,) = csv.DictReader((tmp_path / "leaks.csv").read_text("utf-8-sig").splitlines())
    assert (leak["page"], leak["twin_page"]) == ("123", "101")
    assert result.to_image().height > 500  # with its confusion matrix
