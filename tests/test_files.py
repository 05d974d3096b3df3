import csv
import io
import os
import subprocess
import sys
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glyphstudio import UserError
from glyphstudio.files import safe_name, write_files, writing
from glyphstudio.project.project import Project
from glyphstudio.project.storage import save_project
from glyphstudio.text_files import table_text


def test_more_files_can_be_written_together_than_can_be_open(tmp_path):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (128, limits[1]))
    try:
        write_files(tmp_path, {f"{n}.png": b"x" for n in range(150)})
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert len(list(tmp_path.iterdir())) == 150


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    (tmp_path / "kept").write_bytes(b"old")
    with pytest.raises(ZeroDivisionError), writing(tmp_path / "kept") as stream:
        stream.write(b"new" + bytes(1 // 0))
    assert {p.name: p.read_bytes() for p in tmp_path.iterdir()} == {"kept": b"old"}


def test_files_that_belong_together_are_replaced_together_or_not_at_all(tmp_path):
    (tmp_path / "a").write_bytes(b"old")
    (tmp_path / "b").mkdir()
    for contents in ({"a": b"new", "b": b"new"}, {"b": b"new", "a": b"new"}):
        with pytest.raises(UserError, match="Cannot write"):
            write_files(tmp_path, contents)
        assert (tmp_path / "a").read_bytes() == b"old"


def test_a_spreadsheet_sees_text_and_numbers_but_no_formula():
    cells = ["=1+1", "@x", "-2+3", "+", "-0.5", -3, "好,\n吧"]
    (_, row) = csv.reader(io.StringIO(table_text(["h"], [cells]).removeprefix("\ufeff")))
    assert row == ["'=1+1", "'@x", "'-2+3", "+", "-0.5", "-3", "好,\n吧"]


@given(st.text(min_size=1))
def test_any_text_makes_a_harmless_name_that_reads_back(text):
    name = safe_name(text)
    assert unquote(name) == text
    assert not set(name) & set("/\\:\0")
    assert not name.startswith(".")


SAVE = """
import os, resource, signal, sys
from glyphstudio.project.storage import save_project
from glyphstudio import UserError
from glyphstudio.project.project import Project
from glyphstudio.project.stages.glyphs import GLYPHS
project = Project()
project.compute(GLYPHS)
if sys.argv[2] == "kill":
    save_project(project, sys.argv[1], lambda done: done and os.kill(os.getpid(), signal.SIGKILL))
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
try:
    save_project(project, sys.argv[1])
except UserError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
@pytest.mark.parametrize("mishap", ["kill", "no room"])
def test_a_kill_or_a_full_disk_during_a_save_leaves_the_old_project_whole(tmp_path, mishap):
    path = tmp_path / "work.gstudio"
    save_project(Project(), path)
    old, environment = path.read_bytes(), os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    run = subprocess.run(
        [sys.executable, "-c", SAVE, path, mishap], env=environment, capture_output=True
    )
    assert path.read_bytes() == old
    if mishap == "kill":
        assert run.returncode == -9
    else:
        assert b"Cannot write" in run.stdout
        assert list(tmp_path.iterdir()) == [path]
