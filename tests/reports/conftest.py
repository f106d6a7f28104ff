import random
from dataclasses import replace

import pytest

from engine.reports.gradebook import Gradebook, GradeRow
from engine.sentences import translated
from engine.statistics.figures import analyse
from tests.statistics.simulated import simulate


@pytest.fixture
def shouting():
    """A translation that shows which words went through it."""

    class Shout(str):
        def format_map(self, values):
            return f"«{super().format_map(values)}»"

    return lambda text: translated(text, Shout)


@pytest.fixture
def results():
    def make(learners, length=6, prompt="The river ____ to the sea.", name="Learner"):
        items, answers = simulate(random.Random(1), learners, length)
        rows = [
            GradeRow(name, "8a", [answer.mark for answer in answers[n::learners]])
            for n in range(learners)
        ]
        figures = analyse([replace(item, prompt=prompt) for item in items], answers)
        return figures, Gradebook([str(item.number) for item in items], rows)

    return make
