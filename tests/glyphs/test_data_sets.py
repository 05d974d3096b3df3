import gzip
import io
import shutil
import struct
import tarfile
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import glyphstudio
from glyphstudio import GlyphSet, UserError
from glyphstudio.assets import bundled_fonts
from glyphstudio.commands.render import Render
from glyphstudio.params import Params
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import Recipe
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.samples import labelled

IMAGES = glyphstudio.render(text="ABCDEF", size=16).images
FLAT, Y = IMAGES.reshape(6, -1), np.arange(6) % 3
LABELS = tuple("012012")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(pattern):
    for row, image in enumerate(IMAGES):
        path = Path(pattern.format(n=row, y=Y[row], part="train" if row < 3 else "test"))
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(255 - image).save(path)


def write(name, *rows, sign=",", encoding="utf-8"):
    Path(name).write_text("\n".join(sign.join(map(str, row)) for row in rows), encoding)


def is_the_set(glyphs):
    """The right label is on each image, in any order."""
    apart = np.abs(glyphs.images[:, None].astype(int) - IMAGES).sum(axis=(2, 3))
    rows = apart.argmin(axis=1)
    return sorted(rows) == [*range(6)] and glyphs.labels == tuple(LABELS[row] for row in rows)


@pytest.mark.parametrize("layout", ["{part}/{y}", "data/seg_{part}/{y}", "{y}/{part}"])
def test_folders_of_a_split_are_no_labels(layout):
    save(f"set/{layout}/{{n}}.png")
    glyphs = glyphstudio.render("set")
    assert is_the_set(glyphs)
    assert len(set(glyphs.split)) == 2


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar", "xztar"])
def test_archives_read_as_their_folders(kind):
    save("set/{part}/{y}/{n}.png")
    glyphs = glyphstudio.render(shutil.make_archive("packed", kind, base_dir="set"))
    assert is_the_set(glyphs)
    assert glyphs.files == glyphstudio.render("set").files


def test_an_archive_is_measured_before_it_is_unpacked():
    huge = tarfile.TarInfo("a/1.png")
    huge.size = 5 * 2**30
    Path("huge.tgz").write_bytes(gzip.compress(huge.tobuf()))
    Path("huge-idx3-ubyte").write_bytes(struct.pack(">4I", 0x803, 10**6, 100, 100))
    for name in ("huge.tgz", "huge-idx3-ubyte"):
        with pytest.raises(UserError, match="limit of 4 GB"):
            glyphstudio.render(name)


def test_names_in_an_archive_are_only_names():
    with zipfile.ZipFile("odd.zip", "w") as archive:
        for name in ("../A/1.png", "a/1.png", "__MACOSX/a/._1.png"):
            Image.fromarray(IMAGES[0]).save(png := io.BytesIO(), "PNG")
            archive.writestr(name, png.getvalue())
    assert glyphstudio.render("odd.zip").labels == ("A", "a")


@pytest.mark.parametrize(
    ("table", "header", "name", "options"),
    [
        ("images/labels.csv", ("file", "label"), "im{}.png", {}),
        ("images/x.tsv", ("Image ID", "ClassId"), "im{}", {"sign": "\t", "encoding": "utf-16"}),
        ("images/labels.csv", (), "C:\\scans\\im{}.png", {"sign": ";"}),
        ("images/gt.txt", (), "im{}.png", {"sign": " "}),
        ("labels.csv", ("path", "what"), "images/im{}.png", {"encoding": "utf-8-sig"}),
    ],
)
def test_a_table_labels_a_flat_folder(table, header, name, options):
    save("images/im{n}.png")
    write(table, header, *[(name.format(n), Y[n]) for n in reversed(range(6))], **options)
    assert is_the_set(glyphstudio.render("images"))


@pytest.mark.parametrize("table", ["{}.csv", "{}/metadata.jsonl"])
def test_each_part_of_a_split_may_have_its_table(table):
    save("set/{part}/{y}.png")
    for part in ("train", "test"):
        rows = [(f'{{"file_name": "{y}.png"', f'"text": "{part}{y}"}}') for y in range(3)]
        plain = [("id", "class"), *((y, f"{part}{y}") for y in range(3))]
        write(f"set/{table.format(part)}", *(plain if table.endswith("csv") else rows))
    assert glyphstudio.render("set").labels[2:4] == ("test2", "train0")


def test_a_table_of_files_is_a_source_with_columns_and_a_split():
    save("pics/{n}.png")
    rows = [(f"{n}.png", Y[n], "Training" if n else "Test", n or "", "007") for n in range(6)]
    write("list.csv", ("name", "class", "usage", "age", "code"), *rows)
    glyphs = glyphstudio.render("list.csv")
    assert is_the_set(glyphs)
    assert (glyphs.split[0], glyphs.column("code")[0]) == ("Test", "007")
    assert glyphstudio.render("list.csv", where="age > 2 and label = 0, 1").files == (
        "3.png",
        "4.png",
    )


def test_a_table_joins_by_label():
    save("set/{y}/{n}.png")
    write("set.csv", ("class", "char", "strokes"), (0, "一", 1), (1, "二", 2), (2, "三", 3))
    assert glyphstudio.render("set").column("strokes").tolist() == [1, 1, 2, 2, 3, 3]
    assert glyphstudio.render("set", label_column="char").labels == tuple("一一二二三三")


def test_an_ambiguous_table_names_the_cause():
    save("set/{part}/{y}.png")
    write("t.csv", ("file", "age"), ("0.png", 1), ("1.png", 2))
    with pytest.raises(UserError, match=r"0.png could be test/0.png or train/0.png"):
        glyphstudio.render("set", columns="t.csv")


def test_our_results_are_not_labels_and_never_replace_them():
    save("set/{n}.png")
    write("set/labels.csv", *[(f"{n}.png", Y[n]) for n in range(6)])
    for _ in range(2):
        assert glyphstudio.embed("set", method="pca", out="set.csv").glyphs.columns == {}
    with pytest.raises(UserError, match="also an input"):
        glyphstudio.embed("set", method="pca", out="set/labels.csv")


@pytest.mark.parametrize(
    "rows",
    [
        np.c_[Y, FLAT],
        np.c_[FLAT, Y],
        [["id", "label", *(f"pixel{n}" for n in range(256))], *np.c_[range(6), Y, FLAT]],
        np.c_[Y, FLAT].astype(float).astype(str),
        [["", *range(257)], *np.c_[range(6), Y, FLAT]],
        [[*range(256), "digit"], *np.c_[FLAT / 255, Y].round(3).astype(object)],
    ],
)
def test_rows_of_pixels(rows):
    write("pixels.csv", *[[f"{c:g}" if isinstance(c, float) else c for c in row] for row in rows])
    assert is_the_set(glyphstudio.render("pixels.csv"))


@pytest.mark.parametrize(
    "arrays",
    [
        {"x_train": IMAGES[:4], "y_train": Y[:4], "x_test": IMAGES[4:], "y_test": Y[4:, None]},
        {"arr_0": IMAGES, "arr_1": Y.astype(float)},
        {"X": FLAT / 255, "y": np.eye(3)[Y]},
        {"images": IMAGES[:, None].repeat(3, 1), "targets": Y},
        {"data": IMAGES[..., None].repeat(3, 3) / 127.5 - 1, "labels": Y.astype("S")},
        {"xtrain": IMAGES[:4], "ytrain": Y[:4], "xtest": IMAGES[4:], "ytest": Y[4:]},
        {"X": IMAGES.transpose(1, 2, 0), "y": Y[:, None]},
        {"imgs": IMAGES, "y": (Y + 1.0) % 3, "class_names": np.array(["2", "0", "1"])},
    ],
)
def test_arrays_under_any_names(arrays):
    np.savez("set.npz", **arrays)
    assert is_the_set(glyphstudio.render("set.npz"))


def test_pixels_in_a_text_file_or_with_their_labels_beside():
    np.savetxt("pixels.txt", np.c_[Y, FLAT])
    assert is_the_set(glyphstudio.render("pixels.txt"))
    Path("set").mkdir()
    write("set/X.csv", *FLAT)
    write("set/y.csv", ["label"], *Y[:, None])
    assert is_the_set(glyphstudio.render("set/X.csv"))
    assert is_the_set(glyphstudio.render("set"))


def test_a_copy_of_the_pixels_gives_no_columns():
    np.savez("set.npz", images=IMAGES, labels=Y)
    write("set.csv", *np.c_[Y, FLAT])
    assert glyphstudio.render("set.npz").columns == {}


def test_a_file_of_arrays_for_each_class():
    Path("set").mkdir()
    for y in range(3):
        np.save(f"set/{y}.npy", FLAT[y == Y])
    assert is_the_set(glyphstudio.render("set"))


@pytest.mark.parametrize("name", ["{n}", "00{n}"])
def test_a_count_of_rows_is_not_taken_for_numbered_files(name):
    save(f"set/{name}.png")
    rows = [(line, n, Y[n]) for line, n in enumerate([4, 2, 0, 5, 1, 3])]
    write("set/labels.csv", ("", "id", "label"), *rows)
    assert is_the_set(glyphs := glyphstudio.render("set"))
    assert glyphs.columns == {}


@pytest.mark.parametrize("title", [["sep=;"], ["Heights, 2024", "", ""], ["Author", "Ann"]])
def test_a_table_may_have_a_title_and_decimal_commas(title):
    save("set/{n}.png")
    rows = [(f"{n}.png", Y[n], f"{n},5", "") for n in range(6)]
    write("set.csv", title, ("file", "label", "height", ""), *rows, sign=";")
    assert is_the_set(glyphs := glyphstudio.render("set"))
    assert {name: column[1] for name, column in glyphs.columns.items()} == {"height": 1.5}


def test_units_and_totals_are_not_glyphs():
    rows = [(Y[n], n + 0.5, n * n, 3 - n) for n in range(6)]
    write("set.csv", ("label", "height", "area", "tilt"), *rows)
    plain = glyphstudio.render("set.csv")
    write(
        "set.csv",
        ("label", "height", "area", "tilt"),
        ("", "mm", "mm²", ""),
        *rows,
        ("Total", 18, 55, 3),
    )
    assert (found := glyphstudio.render("set.csv")).labels == plain.labels
    assert np.array_equal(found.features, plain.features) and found.features.shape == (6, 3)


def test_a_table_is_never_drawn_as_its_own_letters():
    write("ids.csv", ("id", "label"), (10, 0), (11, 1))
    with pytest.raises(UserError, match="unclear what it lists"):
        glyphstudio.render("ids.csv")
    write("row.csv", "好湖")
    write("twice.csv", ("char", "reading"), ("好", "hǎo"), ("好", "hào"), ("湖", "hú"))
    assert glyphstudio.render("row.csv").labels == ("好", "湖")
    assert glyphstudio.render("twice.csv").labels == ("好", "湖")


@pytest.mark.parametrize("source", ["folders", "tables", "set.npz"])
def test_a_test_part_may_come_without_labels(source):
    save("folders/{part}/{y}/{n}.png")
    for file in list(Path("folders/test").glob("*/*")):
        file.rename(f"folders/test/{file.name}")
    write("folders/sample_submission.csv", ("id", "label"), (3, 0), (4, 0), (5, 0))
    Path("tables").mkdir()
    write("tables/train.csv", *np.c_[Y, FLAT][:3])
    write("tables/test.csv", *FLAT[3:])
    np.savez("set.npz", x_train=IMAGES[:3], y_train=np.eye(3), x_test=IMAGES[3:])
    glyphs = glyphstudio.render(source, out="out")
    assert sorted(glyphs.labels) == ["", "", "", "0", "1", "2"]
    assert glyphstudio.render("out").labels == glyphs.labels
    assert labelled(Params(), glyphs).labels == LABELS[:3]


def test_a_list_keeps_its_commas_and_quotes():
    write("signs.csv", *'A,"B')
    assert glyphstudio.render("signs.csv").labels == tuple('A,"B')


def test_files_named_as_characters_keep_their_labels():
    Path("set").mkdir()
    for name, image in zip("AB", IMAGES, strict=False):
        Image.fromarray(image).save(f"set/{name}.png")
    write("set/notes.csv", ("file", "note"), ("A.png", "smudged"))
    assert glyphstudio.render("set").labels == ("A", "B")


def test_folders_of_writers_are_a_column():
    save("set/{n}/{y}/1.png")
    assert is_the_set(glyphstudio.render("set", label_column="folder 2"))


def test_a_matrix_may_be_one_image():
    np.save("one.npy", image := glyphstudio.render(text="好").images[0])
    assert np.array_equal(glyphstudio.render("one.npy").images, [image])


def test_ambiguous_arrays_name_the_cause():
    np.savez("set.npz", clean=IMAGES, noisy=IMAGES)
    with pytest.raises(UserError, match="could be clean or noisy"):
        glyphstudio.render("set.npz")


def test_labels_lie_beside_their_images():
    Path("mnist").mkdir()
    for part, rows in ("train", slice(3)), ("t10k", slice(3, 6)):
        images = struct.pack(">4I", 0x803, 3, 16, 16) + IMAGES[rows].tobytes()
        Path(f"mnist/{part}-images-idx3-ubyte.gz").write_bytes(gzip.compress(images))
        Path(f"mnist/{part}-labels-idx1-ubyte").write_bytes(
            struct.pack(">2I", 0x801, 3) + b"\0\1\2"
        )
    assert glyphstudio.render("mnist/t10k-images-idx3-ubyte.gz").labels == LABELS[3:]
    assert glyphstudio.render("mnist").split == ("train",) * 3 + ("test",) * 3
    assert is_the_set(glyphstudio.render(shutil.make_archive("mnist", "zip", "mnist")))
    np.save("X_all.npy", IMAGES)
    np.save("y_all.npy", Y)
    assert is_the_set(glyphstudio.render("X_all.npy"))


def test_a_spreadsheet_of_characters_brings_its_columns():
    rows = [("字", "strokes"), ("好", 6), ("湖", 12)]
    cell = '<t:table-cell o:value-type="string"><x:p>{}</x:p></t:table-cell>'
    body = "".join(f"<t:table-row>{''.join(map(cell.format, r))}</t:table-row>" for r in rows)
    for short, name in {"t": "table", "o": "office", "x": "text"}.items():
        body = body.replace(f"{short}:", f"{name}:")
    with zipfile.ZipFile("chars.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", f'<a><table:table table:name="S">{body}</table:table></a>')
    assert glyphstudio.render("chars.ods", where="strokes >= 10").labels == ("湖",)


def test_a_folder_by_a_column_reads_back_whole():
    glyphs = GlyphSet(IMAGES, LABELS, columns={"page": ["=a/b", "c"] * 3})
    glyphstudio.render(glyphs, out="out", folders_by="page")
    assert len(list(Path("out/c").iterdir())) == 3
    assert is_the_set(again := glyphstudio.render("out"))
    assert set(again.column("page")) == {"=a/b", "c"}


def test_own_features_make_the_map(command):
    features = np.eye(3)[Y] * 9 + np.random.default_rng(0).normal(0, 0.01, (6, 3))
    save("set/{n}.png")
    write(
        "f.csv", ("file", "a", "b", "c"), *[(f"{n}.png", *features[n]) for n in (5, 4, 3, 2, 1, 0)]
    )
    np.save("f.npy", features)
    for source, more in ("set", {"own_features": "f.csv"}), ("f.npy", {}), (features, {}):
        places = glyphstudio.embed(source, method="pca", **more).coordinates
        assert np.abs(places[:3] - places[3:]).max() < 0.2 < np.abs(places[0] - places[1]).max()
    assert "only features" in command("eigen", "f.npy", "--out", "e.npz", status=2)


def test_several_fonts_or_sets_go_on_one_map(command):
    font = next(f for f in bundled_fonts() if "CJK" in f.name)
    shutil.copy(font, "other.otf")
    command(
        "embed",
        "--text",
        "ABC",
        "--font",
        font,
        "--font",
        "other.otf",
        "--method",
        "pca",
        "--out",
        "m.npz",
    )
    assert len(set(np.load("m.npz")["font"])) == 2
    save("set/{y}/{n}.png")
    command("embed", "set", "urdu-digits", "--method", "pca", "--out", "m.svg")
    assert "urdu-digits" in Path("m.svg").read_text()
    assert "--font draws" in command("render", "set", "--font", font, "--out", "o.npz", status=2)


def test_a_font_is_not_refused_where_it_was_only_carried_along():
    save("set/{y}/{n}.png")
    font = next(f for f in bundled_fonts() if "CJK" in f.name)
    assert glyphstudio.match("set", text="AB", font=font).distances.shape == (6, 2)
    project = Project(Recipe().edit(GLYPHS, source="set", font=font))
    assert "font" not in Render.call(project).options
