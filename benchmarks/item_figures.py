"""How well the "strongest learners" flag does on simulated learners, and how long reports take.

Run from the checkout: python -m benchmarks.item_figures
"""

import random
import timeit
from functools import partial

from engine.reports.chart import reteach_chart
from engine.reports.gradebook import Gradebook, GradeRow, gradebook_csv, gradebook_xlsx
from engine.reports.page import report_page
from engine.statistics.figures import ItemFigures, analyse
from engine.statistics.flags import Flag
from tests.statistics.simulated import SECOND_RIGHT, WRONG_KEY, simulate

QUIZZES = 1000
LENGTH = 10


def flagged(item: ItemFigures) -> list[str]:
    return [response.text for response in item.responses if response.flag is Flag.STRONGEST]


def flag_rates(rng: random.Random, learners: int) -> str:
    def quizzes(astray: tuple[float, float]) -> list[list[ItemFigures]]:
        return [
            analyse(*simulate(rng, learners, LENGTH, astray=astray)).items for _ in range(QUIZZES)
        ]

    alarms = [sum(len(flagged(item)) for item in quiz) for quiz in quizzes((0, 0))]
    second, wrong_key = (
        sum("a" in flagged(quiz[0]) for quiz in quizzes(astray)) / QUIZZES
        for astray in (SECOND_RIGHT, WRONG_KEY)
    )
    return (
        f"{learners} learners: false alarms on {sum(alarms) / (QUIZZES * LENGTH * 3):.1%} of wrong "
        f"options and in {sum(map(bool, alarms)) / QUIZZES:.0%} of quizzes; finds {second:.0%} of "
        f"second right answers and {wrong_key:.0%} of wrong keys"
    )


def timings(rng: random.Random, learners: int, length: int) -> str:
    items, answers = simulate(rng, learners, length)
    figures = analyse(items, answers)
    rows = [
        GradeRow(f"Learner {n}", "8a", [answer.mark for answer in answers[n::learners]])
        for n in range(learners)
    ]
    book = Gradebook([str(item.number) for item in items], rows)
    jobs = {
        "analyse": partial(analyse, items, answers),
        "chart": partial(reteach_chart, "Set", figures, str),
        "page": partial(report_page, "Set", figures, book, str, "en"),
        "xlsx": partial(gradebook_xlsx, book, str),
        "csv": partial(gradebook_csv, book, str),
    }
    return f"{learners} learners × {length} items: " + ", ".join(
        f"{name} {min(timeit.repeat(job, number=1, repeat=5)) * 1000:.0f} ms"
        for name, job in jobs.items()
    )


if __name__ == "__main__":
    rng = random.Random(2)
    for shape in (30, 20), (500, 20), (5, 2000), (500, 200):
        print(timings(rng, *shape), flush=True)
    for learners in 20, 30, 90:
        print(flag_rates(rng, learners), flush=True)
