"""The generator in use: the version learned from answers if there is one, or else the shipped."""

from functools import lru_cache

from engine.distractors.generator import Generator
from engine.versions import Model, Versions

_loaded = lru_cache(maxsize=1)(Generator.load)


def serving_generator() -> Generator:
    return _loaded(Versions(Model.RANKER).serving_folder())
