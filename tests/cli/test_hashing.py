import csv
import json
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import glyphstudio
from glyphstudio.assets import bundled_fonts
from glyphstudio.compute.hashing.disc import SAME_PICTURE
from glyphstudio.glyphs import photos
from glyphstudio.glyphs.sources import GlyphParams


@pytest.fixture
def album(tmp_path):
    """Five photographs of unlike shapes, among a broken file and litter."""
    folder = tmp_path / "album"
    folder.mkdir()
    random = np.random.default_rng(0)
    for number, size in enumerate([(300, 200), (120, 180), (1400, 1100), (96, 96), (320, 180)]):
        coarse = Image.fromarray(random.integers(0, 256, (14, 14), np.uint8))
        coarse.resize(size, Image.Resampling.BICUBIC).save(folder / f"={number}.JPG", quality=95)
    (folder / "broken.jpg").write_bytes((folder / "=0.JPG").read_bytes()[:900])
    (folder / ".DS_Store").write_bytes(b"x")
    return folder


def test_a_turned_photograph_is_found_with_its_angle(command, album):
    Image.open(album / "=2.JPG").rotate(-70, Image.Resampling.BICUBIC, True).save("turned.png")
    assert "broken.jpg" in command("hash", album, "--key", "7", "--out", "album.npz")
    said = command("match", "turned.png", "album.npz", "--key", "7", "--out", "found.npz")
    assert "nearest is =2.JPG" in said and "turned -70.0°" in said and "unaltered" not in said
    found = np.load("found.npz")
    assert (found["distances"][0] < SAME_PICTURE).tolist() == [False, False, True, False, False]
    assert found["scale"][0] == pytest.approx(0.78, abs=0.02)


@pytest.mark.parametrize(
    ("flags", "shape"),
    [([], 2012), (["--bits"], 32), (["--method", "nmf"], 64), (["--method", "nmf-restricted"], 64)],
)
def test_hash_files_and_sources_give_the_same_distances(command, flags, shape):
    command("hash", "demo", *flags, "--key", "sesame", "--out", "demo.npz")
    assert np.load("demo.npz")["hashes"].shape == (30, shape)
    assert "sesame" not in str(np.load("demo.npz")["manifest"])
    for side in "demo", "demo.npz":
        command("match", side, side, *flags, "--key", "sesame", "--out", f"from {side}.npz")
    distances = np.load("from demo.npz")["distances"]
    np.testing.assert_array_equal(distances, np.load("from demo.npz.npz")["distances"])
    assert distances.argmin(axis=1).tolist() == list(range(30))


@pytest.mark.parametrize(
    ("made", "asked", "reason"),
    [
        (["--key", "a"], ["--key", "b"], "another key"),
        (["--method", "nmf"], [], "--method nmf"),
        (["--method", "nmf", "--key3", "a"], ["--method", "nmf"], "another key"),
        (["--method", "nmf", "--blocks", "5"], ["--method", "nmf"], "--blocks 5"),
    ],
)
def test_unlike_hashes_are_refused(command, made, asked, reason):
    command("hash", "--text", "好", *made, "--out", "one.npz")
    assert reason in command("match", "demo", "one.npz", *asked, "--out", "d.npz", status=2)
    assert not Path("d.npz").exists()


@pytest.mark.parametrize(
    "rows",
    [
        np.ones((2, 63)),
        np.full((2, 64), np.nan),
        np.full((2, 64), 1e30),
        np.ones((0, 64)),
        np.ones(64),
        np.full((2, 2012), 255, np.uint8),
        np.ones((2, 2012), np.uint8),
    ],
)
def test_a_damaged_hash_file_is_refused(command, rows):
    command("hash", "--text", "好吧", "--out", "two.npz")
    np.savez("bad.npz", **{**np.load("two.npz"), "hashes": rows})
    assert "damaged" in command("match", "demo", "bad.npz", "--out", "d.npz", status=2)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["match"], "gallery"),
        (["match", "demo", "--method", "nmf"], "gallery"),
        (["robustness", "--hash-function", "math:nothing"], "Cannot import"),
        (["match", "demo", "demo", "--method", "nmf", "--reframe"], "disc"),
        (["hash", "demo", "--method", "nmf-restricted", "--radius", "50"], "71 or more"),
        (["robustness", "--attacks", "spin 4"], "rotate-loose"),
        (["robustness", "--text", "好"], "at least 2"),
    ],
)
def test_mistakes_name_their_remedy(command, words, reason):
    assert reason in command(*words, "--out", "out", status=2)
    assert not Path("out").exists()


@pytest.mark.parametrize("method", ["disc", "nmf"])
def test_a_flat_picture_is_named_and_matches_nothing(command, method):
    Image.new("L", (50, 70), 200).save("blank.png")
    said = command(
        "match", "blank.png", "blank.png", "--method", method, "--out", "d.npz", "--json"
    )
    assert json.loads(said)["nearest"] == [-1] and "Too little detail" in said
    assert np.load("d.npz")["distances"][0, 0] >= 1


def test_text_stands_for_the_side_in_whose_place_it_is(command):
    command("hash", "demo", "--out", "demo.npz")
    for sides, shape in [
        (["--text", "好吧", "demo.npz"], (2, 30)),
        (["demo.npz", "--text", "好吧"], (30, 2)),
        (["--text", "好吧", "--text", "吧好他"], (2, 3)),
    ]:
        command("match", *sides, "--out", "d.npz")
        assert np.load("d.npz")["distances"].shape == shape


def test_excluded_rows_leave_the_gallery_and_not_the_queries(command):
    command("render", "--text", "好吧他", "--out", "set.npz")
    command("match", "set.npz", "set.npz", "--exclude", 0, "--out", "d.npz")
    assert np.load("d.npz")["distances"].shape == (3, 2)
    assert np.load("d.npz")["nearest"][1:].tolist() == [0, 1]


def test_a_glyph_cut_out_by_hand_is_found_by_reframing(command):
    glyph = Image.fromarray(glyphstudio.render(text="枯").images[0])
    turned = glyph.rotate(200, Image.Resampling.BICUBIC, expand=True)
    ImageOps.invert(ImageOps.expand(turned, (20, 4, 4, 16))).save("cut.png")
    found = glyphstudio.match("cut.png", text="估枯姑咕", reframe=True)
    assert found.nearest.tolist() == [1] and found.distances[0, 1] < SAME_PICTURE
    assert found.alignment.angle[0] == pytest.approx(-160, abs=1)
    assert found.alignment.scale[0] == pytest.approx(100 / 150, abs=0.02)
    np.testing.assert_allclose(found.alignment.shift[0], [8 / 150, -6 / 150], atol=0.01)


def test_the_block_hash_counts_altered_blocks(command, album):
    edited = Image.open(album / "=0.JPG")
    edited.paste(255, (200, 20, 230, 45))
    edited.save("edited.png")
    said = command("match", "edited.png", album, "--method", "nmf", "--out", "d.npz")
    altered = np.load("d.npz")["block_changes"][0] > 2
    assert (
        "nearest is =0.JPG" in said and f"{altered.sum()} of {len(altered)} blocks altered" in said
    )
    assert altered.any() and (np.load("d.npz")["blocks"][altered, 0] < 58).all()


def test_a_table_of_features_among_pictures_is_not_taken_for_their_columns(tmp_path):
    for name in "ab":
        Image.linear_gradient("L").save(tmp_path / f"{name}.png")
    rows = [["file", *(f"f{n}" for n in range(60))], *([f"{n}.png", *["0.5"] * 60] for n in "ab")]
    (tmp_path / "features.csv").write_text("\n".join(map(",".join, rows)))
    (tmp_path / "ages.csv").write_text("file,age\na.png,7\nb.png,9")
    assert [*photos.PictureSet.of_files(GlyphParams(source=tmp_path)).carried] == ["age"]


def test_a_folder_too_large_to_hold_is_read_again(album, monkeypatch):
    held = glyphstudio.hash(album).hashes
    monkeypatch.setattr(photos, "_HELD_BYTES", 0)
    np.testing.assert_array_equal(glyphstudio.hash(album).hashes, held)
    pictures = photos.PictureSet.of_files(GlyphParams(source=album))
    shutil.rmtree(album)
    with pytest.raises(glyphstudio.UserError, match="Cannot read"):
        pictures[0]


@pytest.mark.usefixtures("few_angles")
def test_robustness_writes_tables_and_charts(command, album):
    flags = ["--attacks", "rotate-crop 30, blur 1 + jpeg 50", "--figures", "11", "--key-count", "2"]
    facts = json.loads(command("robustness", album, *flags, "--out", "study", "--json"))
    assert facts["disc_equal_error_rate"] == 0 < facts["phash_equal_error_rate"]

    def table(name):
        return list(csv.DictReader(Path("study", name).read_text("utf-8-sig").splitlines()))

    assert len(table("error-rates.csv")) == 5 * 3
    assert table("worst-pairs.csv")[0]["changed"].startswith("'=")
    assert table("figure-11.csv")[-1]["blocks"] == "Size 100, 89.09% public"
    for name in "roc", "histograms", "distance-by-angle", "figure-11":
        assert np.asarray(Image.open(f"study/{name}.png").convert("L")).std() > 10


def test_exif_orientation_does_not_change_a_hash(shared, tmp_path):
    files = sorted((shared / "ordinary/exif").glob("Landscape_[16].jpg"))
    ImageOps.exif_transpose(Image.open(files[1])).save(upright := tmp_path / "upright.bmp")
    found = glyphstudio.match(upright, files[1])
    assert found.distances[0, 0] < SAME_PICTURE and abs(found.alignment.angle[0]) < 1
    numbered = glyphstudio.match(*files)  # each shows its own number
    assert "alike, but not" in numbered.describe(0) and abs(numbered.alignment.angle[0]) < 1


@pytest.mark.usefixtures("few_angles")
def test_real_photographs_survive_the_hardest_attacks(shared):
    pictures = np.load(shared / "data/photos.npz")["images"][200:260]
    bench = glyphstudio.robustness(
        pictures, attacks="rotate-loose 45, corner-crop 10, shift 10"
    ).bench
    assert bench.under("rotate-loose 45")["disc"].rates.equal_error == 0
    assert bench.overall[0].rates.true_accepts > 0.95


def test_one_source_gives_its_groups_of_copies(command, album):
    Image.open(album / "=0.JPG").crop((70, 50, 300, 200)).rotate(90, expand=True).save(
        album / "a.png"
    )
    ImageOps.mirror(Image.open(album / "=0.JPG")).save(album / "b.png")
    shutil.copy(album / "=3.JPG", album / "c.jpg")
    said = command("match", album, "--out", "duplicates.csv")
    assert "Group 1: =0.JPG, a.png, b.png" in said and "2 groups of copies among 8" in said
    rows = csv.DictReader(Path("duplicates.csv").read_text("utf-8-sig").splitlines())
    assert [row["group"] + row["row"] for row in rows] == ["10", "15", "16", "23", "27"]
    assert glyphstudio.match(glyphstudio.hash(album)).groups == [[0, 5, 6], [3, 7]]
    assert "no copies among 2" in command("match", "--text", "好吧", "--out", "none.csv")


def test_an_edit_anywhere_alters_a_block():
    original = np.random.default_rng(0).integers(0, 60, (256, 256), np.uint8)
    edited = np.tile(original, (64, 1, 1))
    for picture, (y, x) in zip(edited, 32 * np.argwhere(np.ones((8, 8))), strict=True):
        picture[y : y + 32, x : x + 32] = 255
    found = glyphstudio.match(edited, original, method="nmf")
    assert (found.block_changes.max(axis=1) > 2).all()


@pytest.mark.usefixtures("few_angles")
def test_the_bench_takes_a_scene_and_a_function_of_the_users(album):
    def middle(picture):
        return picture[64:192:8, 64:192:8] > 127

    asked = {"attacks": "gamma 1", "scene": "framed", "rows": [0, 1]}
    facts = glyphstudio.robustness(album, **asked, hash_function=middle).facts()
    assert facts["own_equal_error_rate"] == facts["disc_equal_error_rate"] == 0
    facts = glyphstudio.robustness(
        album, **asked, hash_function=lambda p: p[0].tobytes()[:8]
    ).facts()
    assert facts["own_equal_error_rate"] == 0.5  # it sees the frame alone
    with pytest.raises(glyphstudio.UserError, match="one length"):
        glyphstudio.robustness(album, hash_function=lambda picture: picture[0])


@pytest.mark.parametrize("form", ["int.from_bytes(bits)", "bits.hex()"])
@pytest.mark.usefixtures("few_angles", "undrawn_charts")
def test_a_hash_function_in_the_working_folder_may_give_a_number_or_hex(command, monkeypatch, form):
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if folder])
    monkeypatch.delitem(sys.modules, "mine", raising=False)
    Path("mine.py").write_text(f"def of(p):\n bits = p[::9, ::9].tobytes()[:99]\n return {form}")
    words = "robustness", "--text", "好拍", "--attacks", "gamma 1", "--hash-function", "mine:of"
    assert json.loads(command(*words, "--out", "out", "--json"))["own_equal_error_rate"] == 0


def test_a_hash_file_says_that_it_holds_thumbnails(command):
    assert "thumbnail" in command("hash", "--text", "好", "--out", "whole.npz")
    assert "thumbnail" not in command("hash", "--text", "好", "--bits", "--out", "bits.npz")


def test_a_zip_of_photographs_is_hashed_as_its_folder_is(album, tmp_path, monkeypatch):
    packed = shutil.make_archive(tmp_path / "packed", "zip", album)
    wanted = glyphstudio.hash(album, method="nmf")
    monkeypatch.setattr(photos, "_HELD_BYTES", 50_000)
    found = glyphstudio.hash(packed, method="nmf")
    assert found.items == wanted.items and (found.hashes == wanted.hashes).all()


def test_duplicates_carry_the_columns_of_their_photographs(command, album):
    shutil.copy(album / "=3.JPG", album / "copy.JPG")
    Path("shelves.csv").write_text("file,label,shelf\n=3.JPG,cat,low\ncopy.JPG,dog,attic\n")
    command("match", album, "--columns", "shelves.csv", "--exclude", 0, "--out", "duplicates.csv")
    rows = csv.DictReader(Path("duplicates.csv").read_text("utf-8-sig").splitlines())
    found = [(row["row"], row["label"], row["shelf"]) for row in rows]
    assert found == [("3", "cat", "low"), ("5", "dog", "attic")]
    glyphstudio.hash(album, columns="shelves.csv", method="nmf", out="hashes.npz")
    saved = glyphstudio.Hashed.open("hashes.npz")
    assert (saved.hashes == glyphstudio.hash(album, method="nmf").hashes).all()
    assert not saved.carried


def test_a_font_is_refused_where_neither_side_draws_characters(command, album):
    font = "--font", bundled_fonts()[0], "--out", "d.npz"
    assert "--font draws characters" in command("match", album, album, *font, status=2)
    assert "--font draws characters" in command("match", album, *font, status=2)
    assert "Compared 1 picture" in command("match", album / "=3.JPG", "--text", "好", *font)


def test_letters_that_are_turns_of_each_other_are_no_copies():
    letters = glyphstudio.render(text="bdpqnu69")
    assert glyphstudio.match(letters).groups == []
    twice = np.concatenate([letters.images, letters.images[:1]])
    np.savez("letters.npz", images=twice, labels=[*letters.labels, "?"])
    assert glyphstudio.match("letters.npz").groups == [[0, 8]]


def test_a_mirror_image_and_a_watermarked_copy_are_told_as_such(command, album):
    ImageOps.mirror(Image.open(album / "=0.JPG")).save(album / "b.png")
    marked = Image.open(album / "=1.JPG").convert("L")
    ImageDraw.Draw(marked).text((10, 10), "Sample", fill=255, font_size=24)
    marked.save(album / "marked.png")
    assert "(b.png is =0.JPG mirrored)" in command("match", album, "--out", "duplicates.csv")
    rows = csv.DictReader(Path("duplicates.csv").read_text("utf-8-sig").splitlines())
    assert [row["shows"] for row in rows] == ["", "'=0.JPG mirrored"]
    assert glyphstudio.match(album).notes[-1].endswith(": =1.JPG and marked.png.")


def test_a_damaged_picture_does_not_stop_a_folder_too_large_to_hold(album, monkeypatch):
    data = (album / "=0.JPG").read_bytes()
    (album / "cut.jpg").write_bytes(data[: len(data) // 2])
    (album / "rotten.jpg").write_bytes(data[:1000] + b"\xff\xc4\x00\x09" * 40 + data[1160:])
    monkeypatch.setattr(photos, "_HELD_BYTES", 0)
    hashed = glyphstudio.hash(album)
    assert "cut.jpg" not in hashed.items and "detail" not in "".join(hashed.notes)
    assert hashed.notes[-1] == "Could not be read as an image, so never a match: rotten.jpg."
