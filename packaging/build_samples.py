"""Write a small file of each format into tests/samples, named by its version.

Run it when a format's version rises. A sample that exists is never replaced: it stands for the
files that users hold.
"""

from pathlib import Path

import glyphstudio
from glyphstudio.dictionaries.learned import DICTIONARY_FILE
from glyphstudio.project.project import Project
from glyphstudio.project.recipe import Recipe, Stage
from glyphstudio.project.stages import every_section
from glyphstudio.project.stages.hashing import HASH_FILE
from glyphstudio.project.stages.recognition import MODEL_FILE
from glyphstudio.project.stages.shares import SHARES
from glyphstudio.project.storage import PROJECT_FILE, save_project

SAMPLES = Path(__file__).parents[1] / "tests" / "samples"
SMALL = {
    "glyphs": {"text": "吱枝吧杷", "synthetic_writers": 5, "size": 32},
    "eigen-glyphs": {"data": "glyphs"},
    "eigen": {"components": 4},
    "blends": {"new": 2},
    "new-images": {"text": "吱", "size": 32},
    "map-glyphs": {"data": "glyphs"},
    "features": {"features": "structure"},
    "map-comparison": {"vary": "perplexities", "perplexities": "3"},
    "bench": {"attacks": "jpeg 50"},
    "paper-figure": {"key_count": 2},
    "samples": {"data": "glyphs"},
    "look-alike-sets": {"sets": "吱吧"},
    "recogniser": {"copies": 0},
    "evaluation": {"copies": 0, "folds": 2},
    "controls": {"folds": 2},
}


def project(path: Path) -> None:
    """With a result of every stage, but for the panels' own large examples."""
    sections = {
        section: SMALL.get(name, {})
        for name, section in every_section().items()
        if "example" not in name and name != "test-set"
    }
    made = Project(
        Recipe({section: section.params(**values) for section, values in sections.items()})
    )
    for section in sections:
        if isinstance(section, Stage) and section.stored:
            made.compute(section)
    made.keep(SHARES, made.compute(SHARES), "Printed")
    save_project(made, path)


WRITERS = {
    f"project-{PROJECT_FILE.version}.gstudio": project,
    f"dictionary-{DICTIONARY_FILE.version}.npz": lambda path: glyphstudio.learn(size=40, out=path),
    f"hashes-{HASH_FILE.version}.npz": lambda path: glyphstudio.hash(
        "demo", key="sample", out=path
    ),
    f"recogniser-{MODEL_FILE.version}.npz": lambda path: glyphstudio.train(
        text="0123", synthetic_writers=8, copies=2, out=path
    ),
}

if __name__ == "__main__":
    for name, write in WRITERS.items():
        if not (SAMPLES / name).exists():
            write(SAMPLES / name)
