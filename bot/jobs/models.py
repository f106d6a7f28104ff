"""The worker's models. A version that was learned or rolled back serves from the next job on."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from bot.jobs.turns import Turns
from engine.distractors.generator import Generator
from engine.grading.meaning import MeaningJudge
from engine.learning.versions import Model, Versions

_load_generator = lru_cache(maxsize=1)(Generator.load)
generators_turns = Turns()


@contextmanager
def generator() -> Iterator[Generator]:
    """Jobs use it one at a time, and give way to one another between their steps."""
    with generators_turns:
        yield _load_generator(Versions(Model.RANKER).serving_folder())


@lru_cache(maxsize=1)
def _judge_of(_folder: Path | None) -> MeaningJudge:
    return MeaningJudge.load()


def meaning_judge() -> MeaningJudge:
    return _judge_of(Versions(Model.GRADER).serving_folder())
