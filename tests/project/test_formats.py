"""The files in tests/samples are as a release wrote them. They must open whole, for ever."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import glyphstudio
from glyphstudio.dictionaries.learned import Learned
from glyphstudio.project.stages.glyphs import GLYPHS
from glyphstudio.project.stages.hashing import Hashed
from glyphstudio.project.stages.recognition import Trained
from glyphstudio.project.stages.shares import SHARES
from glyphstudio.project.storage import open_project, save_project

SAMPLES = Path(__file__).parents[1] / "samples"
OPENERS = {
    "project-1.gstudio": open_project,
    "project-2.gstudio": open_project,
    "dictionary-1.npz": Learned.open,
    "hashes-1.npz": Hashed.open,
    "hashes-2.npz": Hashed.open,
    "recogniser-1.npz": Trained.open,
}
each_format = pytest.mark.parametrize("name", OPENERS)


def test_a_released_project_has_every_result_current_and_usable(tmp_path):
    project = open_project(SAMPLES / "project-1.gstudio")
    stored = json.loads(str(np.load(SAMPLES / "project-1.gstudio")["manifest"]))["content"][
        "results"
    ]
    views = {"sample-choice", "reading"}  # which held nothing of their own
    assert {entry.stage.name for entry in project.entries} == set(stored) - views
    assert {"dictionary", "deck", "shares", "eigen", "bench", "map", "recogniser"} <= set(stored)
    files = glyphstudio.run(SAMPLES / "project-1.gstudio", out=tmp_path)
    assert {"cards.pdf", "slide-1.pdf", "map.csv", "error-rates.csv"} <= {f.name for f in files}


def test_version_1_reprints_its_slides_and_keeps_them_through_an_edit(tmp_path):
    project = open_project(SAMPLES / "project-1-corrected.gstudio")
    (code, _) = project.result(SHARES).codes
    project.recipe = project.recipe.edit(SHARES, message="X\n---\nB\n---\nC")
    save_project(project, tmp_path / "p.gstudio")
    glyphstudio.share(project=tmp_path / "p.gstudio", set=code, format="png", out=tmp_path)
    glyphstudio.share(project=tmp_path / "p.gstudio", format="png", group=2, out=tmp_path)
    for name in ("group-1-slide-1.png", "group-2-slide-1.png"):
        assert np.array_equal(Image.open(tmp_path / name), Image.open(SAMPLES / name))


def test_the_corrections_of_version_1_follow_their_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    project = open_project(SAMPLES / "project-1-corrected.gstudio")
    assert project.result(GLYPHS).labels == ("Z", "c")
    assert project.result(GLYPHS).source_rows.tolist() == [1, 2]
    glyphstudio.render(text="abc", size=16, out="letters")
    Image.new("L", (16, 16)).save("letters/00000 new.png")
    project.recipe = project.recipe.edit(GLYPHS, size=20)
    assert project.compute(GLYPHS).labels == ("new", "Z", "c")


def test_a_released_dictionary_still_writes_characters():
    assert glyphstudio.encode(text="仃", dictionary=SAMPLES / "dictionary-1.npz").wrong_pixels < 0.3


@pytest.mark.parametrize("version", [1, 2])
def test_released_hashes_still_match(version):
    found = glyphstudio.match("demo", SAMPLES / f"hashes-{version}.npz", key="sample")
    assert found.nearest.tolist() == list(range(30))
    assert found.distances.diagonal().max() < 0.01


def test_a_released_recogniser_still_reads():
    found = glyphstudio.recognize(text="0123", model=SAMPLES / "recogniser-1.npz")
    assert list(found.labels) == list("0123")


def rewritten(name, path, change):
    arrays = dict(np.load(SAMPLES / name))
    manifest = json.loads(str(arrays["manifest"]))
    change(manifest, arrays)
    with path.open("wb") as stream:
        np.savez(stream, **arrays | {"manifest": json.dumps(manifest)})
    return path


@each_format
@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda manifest, arrays: manifest.update(version=9, content=None), "newer Glyph Studio"),
        (lambda manifest, arrays: manifest.update(format="other"), "is not a Glyph Studio"),
        (lambda manifest, arrays: manifest.update(content=[1]), "damaged"),
        (lambda manifest, arrays: arrays.clear(), "damaged"),
        (lambda manifest, arrays: arrays.update({k: np.zeros(1) for k in arrays}), "damaged"),
    ],
)
def test_a_newer_or_altered_file_is_refused_by_name(tmp_path, name, change, complaint):
    with pytest.raises(glyphstudio.UserError, match=complaint) as refusal:
        OPENERS[name](rewritten(name, tmp_path / name, change))
    assert name in str(refusal.value)


@each_format
@given(st.floats(0, 1, exclude_max=True), st.booleans())
def test_a_cut_or_scratched_file_opens_or_is_refused_by_name(tmp_path_factory, name, where, cut):
    data = bytearray((SAMPLES / name).read_bytes())
    at = int(where * len(data))
    data[at:] = b"" if cut else bytes([data[at] ^ 0xFF]) + data[at + 1 :]
    path = tmp_path_factory.mktemp("damaged") / name
    path.write_bytes(data)
    try:
        OPENERS[name](path)
    except glyphstudio.UserError as error:
        assert name in str(error)
    else:
        assert not cut


UNDER_A_CAP = """
import resource, sys
from tests.project.test_formats import OPENERS
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**27, used + 2**27))
for path in sys.argv[1:]:
    for opener in OPENERS.values():
        try:
            opener(path)
        except ValueError as error:
            print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory the Linux way")
def test_oversized_files_are_refused_without_being_unpacked(tmp_path):
    header = {"descr": "|u1", "fortran_order": False, "shape": (2**29,)}
    for name, megabytes in {"bomb": 512, "liar": 0}.items():
        with (
            zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive,
            archive.open("manifest.npy", "w") as member,
        ):
            np.lib.format.write_array_header_1_0(member, header)
            for _ in range(megabytes):
                member.write(bytes(2**20))
    run = subprocess.run(
        [sys.executable, "-c", UNDER_A_CAP, tmp_path / "bomb", tmp_path / "liar"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
    )
    assert (run.stdout.count("unpacks to"), run.stdout.count("damaged")) == (len(OPENERS),) * 2, (
        run.stderr
    )
