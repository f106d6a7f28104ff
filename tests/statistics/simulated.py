"""Simulated learners, whose quiz can be given a second right answer."""

import math

from engine.statistics.figures import AskedItem, GivenAnswer

OPTIONS = (("key", True), ("a", False), ("b", False), ("c", False))
SECOND_RIGHT, WRONG_KEY = (0.3, 0.7), (1, 1)


def simulate(rng, learners, length, *, astray=(0, 0)):
    """Learners know an answer by a logistic model, or else guess among unequally tempting options.

    A share in the range `astray` of those who know item 0 pick its option "a".
    """
    items = [AskedItem(n, n + 1, f"Question {n + 1}", "key", OPTIONS) for n in range(length)]
    abilities = [rng.gauss(0, 1) for _ in range(learners)]
    answers = []
    for item in items:
        difficulty, slope = rng.gauss(-0.3, 1), rng.uniform(0.7, 2)
        pulls = [rng.expovariate(1) for _ in OPTIONS]
        share = rng.uniform(*astray) if item.id == 0 else 0
        for learner, ability in enumerate(abilities):
            if rng.random() < 1 / (1 + math.exp(slope * (difficulty - ability))):
                text, right = OPTIONS[rng.random() < share]
            else:
                [(text, right)] = rng.choices(OPTIONS, pulls)
            answers.append(GivenAnswer(learner, item.id, text, float(right)))
    return items, answers
