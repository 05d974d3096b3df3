import io

import numpy as np
import pytest
from PIL import Image

from glyphstudio.printing.charts import SERIES, Lines, Scatter, Series, chart_bytes

NAMES = ["好", "$\\broken{$", "_ก <b>"]
X = np.arange(1.0, 5)
CURVES = [Series(NAMES[0], X, X, (X - 1, X + 1)), Series(NAMES[1], X, X[1:])]
CHARTS = [
    Lines(NAMES[1], "x", "y", CURVES, log_x=True),
    Scatter("Map", "", "", np.eye(3)[:, :2], NAMES),
    Lines("Three", "x", "y", CURVES),
]


@pytest.mark.filterwarnings("error")
def test_any_label_is_drawn_as_text_with_no_missing_glyph():
    assert chart_bytes(CHARTS).startswith(b"\x89PNG")


def test_charts_fill_a_grid_in_the_house_colours():
    picture = Image.open(io.BytesIO(chart_bytes(CHARTS, inches=(4, 3)))).convert("RGB")
    assert picture.width == 1600 and 1200 < picture.height < 1400  # with room for a legend
    assert set(SERIES[:3]) <= {f"#{bytes(rgb).hex()}" for _, rgb in picture.getcolors(2**20)}


@pytest.mark.filterwarnings("error")
def test_labels_beyond_the_usual_fonts_are_no_boxes():
    names = ["한글", "हिन्दी", "\U0003ff00"]
    points = np.eye(3)[:, :2]
    charts = [Scatter("", "", "", points, names), Scatter("", "", "", points, written=names)]
    assert chart_bytes(charts).startswith(b"\x89PNG")
