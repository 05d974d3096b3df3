import numpy as np
import pytest

import glyphstudio
from glyphstudio.dictionaries.print_reader import read_as_print
from glyphstudio.errors import UserError

TEXT = "永和国語學ね"


def test_characters_are_read_in_either_polarity_and_a_blank_is_not():
    images = glyphstudio.render(text=TEXT + "木", size=48, margin=0.1).images.copy()
    images[1], images[-1] = 255 - images[1], 0
    labels, scores = read_as_print(images)
    assert labels.shape == scores.shape == (7, 5)
    assert "".join(labels[:, 0]) == TEXT
    assert (np.diff(scores) <= 0).all()
    assert not scores[-1].any()


def test_the_choice_can_be_narrowed():
    images = glyphstudio.render(text="未").images
    labels, scores = read_as_print(images, among=["末", "口", "no character"], count=3)
    assert labels.tolist() == [["末", "口", ""]]
    assert scores.sum() == pytest.approx(1)
    assert read_as_print(images[:0])[0].shape == (0, 5)
    with pytest.raises(UserError, match="built-in set"):
        read_as_print(images, among=["no character"])
