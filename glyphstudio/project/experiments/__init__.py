"""The experiments of the five sources, a module for each. They load no stage until one is run."""

from glyphstudio.errors import UserError
from glyphstudio.project.experiments import frolian, husnain, inkeaw, lin, xiang
from glyphstudio.project.experiments.experiment import Experiment as Experiment

EXPERIMENTS = {
    "Lin et al.: binary NMF and secret sharing": lin.EXPERIMENTS,
    "Frolian: principal components of kanji": frolian.EXPERIMENTS,
    "Xiang and Yang: hashing under rotation": xiang.EXPERIMENTS,
    "Husnain et al.: Urdu handwriting": husnain.EXPERIMENTS,
    "Inkeaw et al.: similar characters": inkeaw.EXPERIMENTS,
}
BY_NAME = {each.name: each for experiments in EXPERIMENTS.values() for each in experiments}


def experiment_named(name: str) -> Experiment:
    if name not in BY_NAME:
        raise UserError(f"There is no experiment {name!r}. Choose from {', '.join(BY_NAME)}.")
    return BY_NAME[name]
