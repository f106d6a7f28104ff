"""The worker's models. A version that was learned or rolled back serves from the next job on."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from engine.distractors.generator import Generator
from engine.grading.meaning import MeaningJudge
from engine.learning.versions import Model, Versions

_load_generator = lru_cache(maxsize=1)(Generator.load)
_generators_turn = threading.Lock()


@contextmanager
def generator() -> Iterator[Generator]:
    """Several lanes use it, one at a time."""
    with _generators_turn:
        yield _load_generator(Versions(Model.RANKER).serving_folder())


@lru_cache(maxsize=1)
def _judge_of(_folder: Path | None) -> MeaningJudge:
    return MeaningJudge.load()


def meaning_judge() -> MeaningJudge:
    return _judge_of(Versions(Model.GRADER).serving_folder())
