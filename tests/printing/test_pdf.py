"""PDFium forgives syntax that other viewers and printers do not, so the syntax is read here."""

import re
import zlib

import numpy as np

import glyphstudio
from glyphstudio.printing.page import Page, Shape
from glyphstudio.printing.pdf import pdf_bytes


def drawing(data):
    """The operators of every page."""
    streams = re.findall(rb"stream\r?\n(.*?)endstream", data, re.S)
    return b"\n".join(zlib.decompress(stream) for stream in streams)


def test_no_number_has_an_exponent(tmp_path):
    tiny = Shape([np.array([(1e-16, 0), (5, -3e-5), (5, 5)])])
    glyphstudio.form("thai", out=tmp_path / "form.pdf")
    for data in (pdf_bytes([Page("A4", [tiny])], "Tiny"), (tmp_path / "form.pdf").read_bytes()):
        assert b" l " in drawing(data)
        assert not re.findall(rb"\de[-+]\d", drawing(data))
