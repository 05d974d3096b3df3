"""Image files and arrays as people really have them."""

import base64
import io
import os
import sys

import numpy as np
import pytest
from PIL import Image, ImageOps

from glyphstudio import UserError, render
from glyphstudio.glyphs.images import read_colour, read_pages

INK = render(text="好").images[0]
ON_WHITE = Image.fromarray(255 - INK)
HEIC = base64.b64decode(
    "AAAAHGZ0eXBoZWljAAAAAG1pZjFoZWljbWlhZgAAAaFtZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAA"
    "AAAAAAAAADRpbG9jAAAAAERAAAIAAQAAAAABxQABAAAAAAAAABkAAgAAAAAB3gABAAAAAAAAACQAAAA4aWluZgAAAAAA"
    "AgAAABVpbmZlAgAAAAABAABodmMxAAAAABVpbmZlAgAAAQACAABFeGlmAAAAAA5waXRtAAAAAAABAAAA4GlwcnAAAADA"
    "aXBjbwAAAHhodmNDAQNwAAAAkAAAAAAAHvAA/P34+AAADwNgAAEAGEABDAH//wNwAAADAJAAAAMAAAMAHroCQGEAAQAr"
    "QgEBA3AAAAMAkAAAAwAAAwAeoDCBBZbqSSmubgIaDAgAAAMAyAAAAwAIQGIAAQAHRAHBcrAiQAAAABNjb2xybmNseAAB"
    "AA0ABoAAAAAUaXNwZQAAAAAAAABgAAAAQAAAABBwaXhpAAAAAAMICAgAAAAJaXJvdAMAAAAYaXBtYQAAAAAAAAABAAEF"
    "gQIDBIUAAAAaaXJlZgAAAAAAAAAOY2RzYwACAAEAAQAAAEVtZGF0AAAAFSgBrxmA9wHgTtP0UYxf//7S4uYsnAAAAAZF"
    "eGlmAABNTQAqAAAACAABARIAAwAAAAEABgAAAAAAAA=="
)
"""64 x 96 and white, with a black square of 32 at the top left; stored on its side, as phones do.
It is spelt out because our library only decodes."""


def on_transparent(level):
    return Image.fromarray(np.dstack([np.full_like(INK, level), INK]), "LA").convert("RGBA")


def turned():
    image = ON_WHITE.transpose(Image.Transpose.ROTATE_90)
    image.getexif()[0x0112] = 6
    return image


@pytest.mark.parametrize(
    ("name", "image"),
    {
        "dark.png": ON_WHITE,
        "light.png": Image.fromarray(INK),
        "black-on-nothing.png": on_transparent(0),
        "white-on-nothing.png": on_transparent(255),
        "deep.png": Image.fromarray((255 - INK).astype(np.uint16) * 257),
        "cmyk.tif": ON_WHITE.convert("CMYK"),
        "lab.tif": ON_WHITE.convert("RGB").convert("LAB"),
        "palette.gif": ON_WHITE.convert("P"),
        "PHOTO.JPG": turned(),
        "pencil.bmp": Image.fromarray((215 - INK * 0.25).astype(np.uint8)),
        "large.png": ON_WHITE.resize((700, 700), Image.Resampling.BICUBIC),
    }.items(),
)
def test_the_same_glyph_comes_from_any_picture_of_it(tmp_path, name, image):
    image.save(tmp_path / name, exif=image.getexif())
    glyph = render(tmp_path / name)
    assert (glyph.ink[0] != (INK >= 128)).mean() < 0.01
    assert glyph.images[0, :3].max() < 40


def test_a_heic_is_read_upright(tmp_path):
    (path := tmp_path / "IMG_1.HEIC").write_bytes(HEIC)
    expected = np.full((96, 64), 255)
    expected[:32, :32] = 0
    assert np.abs(first_page(path) - expected).mean() < 3
    assert read_colour(path, 0, 10).size == (64, 96)
    assert render(path).ink[0, :30, :30].all()
    path.write_bytes(HEIC[:-30])
    with pytest.raises(UserError, match="not a whole"):
        render(path)


def test_a_picture_is_known_by_its_contents_and_not_its_name(tmp_path):
    ON_WHITE.save(tmp_path / "IMG_1.HEIC", "JPEG")
    assert (render(tmp_path / "IMG_1.HEIC").ink[0] != (INK >= 128)).mean() < 0.01


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_jpeg_needs_all_of_its_picture_but_no_end_marker(tmp_path, options):
    ON_WHITE.convert("RGB").save(stream := io.BytesIO(), "JPEG", **options)
    data, path = stream.getvalue(), tmp_path / "photo.jpg"
    for bearable in (data[:-2], data[:-1], data[:-2] + bytes(100), data + b"a maker's trailer"):
        path.write_bytes(bearable)
        assert (first_page(path) == np.asarray(Image.open(stream).convert("L"))).all()
    path.write_bytes(data[: len(data) * 2 // 3])
    with pytest.raises(UserError, match="cut short"):
        first_page(path)


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names")
def test_folders_whose_names_are_not_text_stay_apart(tmp_path):
    for character in "啊阿":
        (folder := tmp_path / os.fsdecode(character.encode("gbk"))).mkdir()
        ON_WHITE.save(folder / "1.png")
    assert render(tmp_path).labels == (r"\xb0\xa1", r"\xb0\xa2")


def test_a_folder_is_sorted_and_labelled_and_lists_what_it_skipped(tmp_path):
    for name, size in {"b/1.png": 100, "a/2.JPG": 64, "a/1.png": 200}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        ON_WHITE.resize((size, size)).save(tmp_path / name)
    for litter in (".DS_Store", "a/._1.png", "Thumbs.db", "b/broken.png"):
        (tmp_path / litter).write_bytes(b"\x89PNG\r\n\x1a\n")
    glyphs = render(tmp_path)
    assert glyphs.files == ("a/1.png", "a/2.JPG", "b/1.png")
    assert glyphs.labels == ("a", "a", "b")
    assert (glyphs.ink != (INK >= 128)).mean() < 0.02
    assert glyphs.notes == ("Skipped 1 file that could not be read as images: b/broken.png.",)


def test_each_page_of_a_tiff_is_a_glyph(tmp_path):
    ON_WHITE.save(tmp_path / "two.tif", save_all=True, append_images=[ImageOps.mirror(ON_WHITE)])
    images = render(tmp_path / "two.tif").images
    assert (images == [INK, INK[:, ::-1]]).all()


def test_a_flat_picture_is_blank_paper(tmp_path):
    Image.new("L", (50, 50), 200).save(tmp_path / "flat.png")
    assert not render(tmp_path / "flat.png").images.any()


@pytest.mark.parametrize("name", ["set.npz", "folder"])
def test_an_export_reads_back_as_the_same_set(tmp_path, name):
    drawn = render(text="好/.%aA:", out=tmp_path / name)
    again = render(tmp_path / name)
    assert again.labels == drawn.labels
    assert (again.images == drawn.images).all()


def test_pngs_are_not_mixed_into_a_folder_that_is_in_use(tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    with pytest.raises(UserError, match="not empty"):
        render(out=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]


def test_a_contact_sheet_holds_all_the_ink(tmp_path):
    glyphs = render(out=tmp_path / "sheet.png")
    assert (255 - np.asarray(Image.open(tmp_path / "sheet.png"))).sum() == glyphs.images.sum()


@pytest.mark.parametrize(
    "images",
    [
        *(INK >= 128, INK / 255, 255 - INK, INK * np.uint16(257)),
        *(INK / 255 * 1.0000001, INK * 1.0000001, INK / 255 - 1e-7, INK / 255 * 1.2 - 0.1),
        *(INK / 255 * 16, INK * np.uint16(16)),
    ],
)
def test_arrays_of_any_range_or_polarity_are_read(tmp_path, images):
    np.savez(tmp_path / "set.npz", images=images[None], labels=[7], writers=[b"w"])
    glyphs = render(tmp_path / "set.npz")
    assert (glyphs.ink[0] == (INK >= 128)).all()
    assert (glyphs.labels, glyphs.writers) == (("7",), ("w",))


@pytest.mark.parametrize(
    ("arrays", "complaint"),
    [
        ({"y": INK[0]}, "no array called images"),
        ({"images": INK[0]}, "N x H x W"),
        ({"images": INK[None] * np.nan}, "Scale them"),
        ({"images": INK[None], "labels": [1, 2]}, "2 labels"),
        ({"images": INK[None], "labels": np.array([{}])}, "Python objects"),
    ],
)
def test_a_wrong_npz_says_what_is_wrong(tmp_path, arrays, complaint):
    np.savez(tmp_path / "set.npz", **arrays)
    with pytest.raises(UserError, match=complaint):
        render(tmp_path / "set.npz")


def first_page(path):
    return next(read_pages(path)).astype(float)


def test_every_ordinary_image_is_read_and_anything_else_refused_by_name(shared):
    for folder in ("exif", "images", "png"):
        for path in (shared / "ordinary" / folder).iterdir():
            if path.name.endswith(("LICENSE", "README")):
                with pytest.raises(UserError, match=path.name):
                    first_page(path)
            else:
                assert len(render(path, size=32)) >= 1


@pytest.mark.parametrize(
    "names",
    [
        [f"exif/Landscape_{n}.jpg" for n in (1, 3, 6, 7)],
        [f"images/hopper{end}" for end in (".png", ".bmp", ".gif", ".jpg", ".webp", "_16bit.pgm")],
        ["images/pil_sample_rgb.jpg", "images/pil_sample_cmyk.jpg"],
        ["images/16bit.cropped.tif", "images/16bit.MM.cropped.tif"],
        ["png/basn0g16.png", "png/basi0g16.png"],
        ["png/tbwn0g16.png", "png/tbwn3p08.png", "png/tbrn2c08.png"],
    ],
)
def test_ordinary_variants_of_one_picture_agree(shared, names):
    first, *others = (first_page(shared / "ordinary" / name) for name in names)
    assert first.std() > 5
    for other in others:
        assert np.abs(other - first).mean() < 8
