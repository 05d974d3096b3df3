"""Hash pictures or glyphs, so that copies can be found.

The default hash holds a thumbnail of each picture, which no key hides. --bits leaves it out.
"""

from glyphstudio.commands._command import Output, flags_of
from glyphstudio.commands._pictures import PictureCommand
from glyphstudio.compute.hashing.whole import is_whole
from glyphstudio.files import StrPath
from glyphstudio.project.stages.hashing import GALLERY, HASH_SETTINGS, Hashed
from glyphstudio.project.stages.pictures import PICTURES


class Hash(PictureCommand):
    goal = GALLERY
    sections = {
        GALLERY: flags_of("Hashing", GALLERY.params),
        HASH_SETTINGS: flags_of("Hashing", HASH_SETTINGS.params),
        PICTURES: flags_of("Images", PICTURES.params),
    }
    out = Output("A hash file (.npz).", "hashes.npz", (".npz",))

    def summary(self, result: Hashed, out: StrPath | None) -> str:
        care = " It holds a 48 px thumbnail of each, so keep it as private as the pictures."
        return super().summary(result, out) + care * (out is not None and is_whole(result.hashes))
