import io

import numpy as np
import pytest
from PIL import Image

from glyphstudio.printing.heat_map import heat_map_png


def drawn(values, rows, columns):
    png = heat_map_png(np.array(values), rows, columns, "Title", "Down", "Across")
    return np.array(Image.open(io.BytesIO(png)), int)


def test_a_cell_is_darker_for_a_larger_value():
    plain, marked = (drawn([[4, corner], [0, 4]], "ab", "ab") for corner in (0, 2))
    rows, columns = np.nonzero((marked != plain).any(axis=2))
    assert (marked <= plain).all()
    assert rows.max() < 0.55 * len(plain) and columns.min() > 0.45 * plain.shape[1]


def test_every_name_leaves_its_own_ink():
    names = ["", "ก", "ถ", "好", "한글", "$\\x{$", "\U0003ff00", "a very long name\nof a file.png"]
    assert len({drawn([[1]], [name], ["x"]).tobytes() for name in names}) == len(names)


@pytest.mark.parametrize("values", [[[0]], [[0.0, 0.003] * 11], np.eye(44, dtype=int) * 10**6])
def test_nothing_reaches_the_edge(values):
    picture = drawn(values, *([*map(str, range(count))] for count in np.shape(values)))
    assert picture[[0, -1]].min() == picture[:, [0, -1]].min() == 255
