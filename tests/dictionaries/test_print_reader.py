import glyphstudio
from glyphstudio.dictionaries.print_reader import look_up

TEXT = "永和国語學ね"


def test_characters_are_read_in_either_polarity_and_a_blank_is_not():
    images = glyphstudio.render(text=TEXT, size=48, margin=0.1).images.copy()
    images[1] = 255 - images[1]
    for image, character in zip(images, TEXT, strict=True):
        labels, chances = zip(*look_up(image, 5), strict=True)
        assert (labels[0], len(labels)) == (character, 5)
        assert list(chances) == sorted(chances, reverse=True)
    assert not look_up(0 * images[0], 5)
