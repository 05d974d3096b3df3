"""Hash pictures or glyphs, so that copies can be found."""

from glyphstudio.commands._command import Output, flags_of
from glyphstudio.commands._pictures import PictureCommand
from glyphstudio.project.stages.hashing import GALLERY, HASH_SETTINGS
from glyphstudio.project.stages.pictures import PICTURES


class Hash(PictureCommand):
    goal = GALLERY
    sections = {
        GALLERY: flags_of("Hashing", GALLERY.params),
        HASH_SETTINGS: flags_of("Hashing", HASH_SETTINGS.params),
        PICTURES: flags_of("Images", PICTURES.params),
    }
    out = Output("A hash file (.npz).", "hashes.npz", (".npz",))
