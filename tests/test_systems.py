"""What differs between machines: pipes, shells, printers, caches and spreadsheets."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import glyphstudio
from glyphstudio.__main__ import main
from glyphstudio.commands._call import Call, as_command
from glyphstudio.files import writing_folder
from glyphstudio.gui.widgets.paper import print_pages, printer_for
from glyphstudio.printing.page import Page
from glyphstudio.printing.pdf import pdf_pages
from glyphstudio.text_files import write_csv

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
@pytest.mark.parametrize(("fault", "status"), [("closed", 141), ("full", 2)])
def test_output_that_cannot_be_written_gives_no_traceback(fault, status):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as closed, Path("/dev/full").open("w") as full:
        words = [sys.executable, "-m", "glyphstudio", "--version"]
        ended = subprocess.run(
            words, stdout=closed if fault == "closed" else full, stderr=subprocess.PIPE
        )
    assert ended.returncode in (status, 1)
    assert len(ended.stderr.splitlines()) == (fault == "full")


def test_an_early_interrupt_ends_quietly(monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("glyphstudio.cli.App", interrupt)
    monkeypatch.setattr("sys.argv", ["glyphstudio", "render"])
    assert main() == 130


def test_a_copied_command_is_quoted_for_windows(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    call = Call("render", ("C:\\My scans",), {"text": "a&b"})
    assert as_command([call]) == 'glyphstudio render "C:\\My scans" --text a^&b'


def test_excel_gets_a_byte_order_mark_where_it_needs_one(tmp_path):
    for label, start in [("好", b"\xef\xbb\xbflabel"), ("a", b"label")]:
        write_csv(tmp_path / "t.csv", ["label"], [[label]])
        assert (tmp_path / "t.csv").read_bytes().startswith(start)


def test_a_drive_with_only_system_files_is_empty_and_nothing_is_put_beside_it(tmp_path):
    drive = tmp_path / "drive"
    (drive / "System Volume Information").mkdir(parents=True)
    (drive / ".DS_Store").touch()
    with writing_folder(drive) as draft:
        (draft / "a").touch()
        assert [*tmp_path.iterdir()] == [drive]
    assert len([*drive.iterdir()]) == 3


def test_copies_are_printed_where_the_printer_leaves_them_to_us(qapp, tmp_path):
    printer = printer_for(pages := [Page("A4"), Page("A4")])
    printer.setOutputFileName(str(tmp_path / "job.pdf"))
    printer.setCopyCount(3)
    print_pages(printer, pages)
    assert len(list(pdf_pages(tmp_path / "job.pdf", 10))) == 6


def test_a_loop_compiles_with_nowhere_to_cache():
    from glyphstudio.compute.compiled import kernel

    assert kernel(eval("lambda x: x + 1"))(1) == 2  # it has no file, so numba finds no place


def test_a_good_file_of_the_wrong_kind_is_not_called_damaged(tmp_path):
    np.savez(tmp_path / "plain.npz", a=[1])
    Image.new("L", (4, 4)).save(tmp_path / "picture.png")
    for path in (tmp_path / "plain.npz", tmp_path / "picture.png", SAMPLES / "project-2.gstudio"):
        with pytest.raises(glyphstudio.UserError, match="is not a Glyph Studio") as error:
            glyphstudio.recognize("demo", model=path)
        assert "damaged" not in str(error.value).replace(str(path), "")
