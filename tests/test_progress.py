import pytest

from glyphstudio.dictionaries.composing.lenders import Lenders
from glyphstudio.glyphs.glyphset import Typeface
from glyphstudio.progress import Cancelled, cached_table, tracked


def stop(fraction, preview=None):
    raise Cancelled


def test_a_table_is_built_once_and_is_not_kept_half_built():
    @cached_table
    def squares(count, *, report):
        return [number**2 for number in tracked(range(count), report)]

    with pytest.raises(Cancelled):
        squares(3, report=stop)
    fractions = []
    built = squares(3, report=lambda fraction, preview: fractions.append(fraction))
    assert (built, fractions) == ([0, 1, 4], [0, 0, 0])
    assert squares(3, report=stop) is built
    assert squares(2) == [0, 1]


def test_sorting_a_font_by_its_parts_can_be_stopped():
    with pytest.raises(Cancelled):
        Lenders(Typeface(), stop)
