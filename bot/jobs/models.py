"""The worker's generator. A version that was learned or rolled back serves from the next job on."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.jobs.turns import Turns
from engine.distractors.generator import Generator
from engine.distractors.serving import serving_generator

generators_turns = Turns()


@contextmanager
def generator() -> Iterator[Generator]:
    """Jobs use it one at a time, and give way to one another between their steps."""
    with generators_turns:
        yield serving_generator()
