"""How well the "strongest learners" flag does on simulated learners."""

import random

import click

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


@click.command(help=__doc__)
def main() -> None:
    rng = random.Random(2)
    for learners in 20, 30, 90:
        print(flag_rates(rng, learners), flush=True)


if __name__ == "__main__":
    main()
