import csv
import io
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glyphstudio import UserError
from glyphstudio.files import safe_name, table_text, write_files, writing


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
    (_, row) = csv.reader(io.StringIO(table_text(["h"], [cells])))
    assert row == ["'=1+1", "'@x", "'-2+3", "+", "-0.5", "-3", "好,\n吧"]


@given(st.text(min_size=1))
def test_any_text_makes_a_harmless_name_that_reads_back(text):
    name = safe_name(text)
    assert unquote(name) == text
    assert not set(name) & set("/\\:\0")
    assert not name.startswith(".")
