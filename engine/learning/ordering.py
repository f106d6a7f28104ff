"""Add trees to a model that scores options, so that it orders them as learners fall for them."""

from collections.abc import Sequence

import lightgbm
import numpy as np
from scipy.optimize import minimize_scalar

from engine.distractors.trees import Trees
from engine.learning.lessons import Lesson
from engine.models.encoder import Floats

ROUNDS = 100
PARAMETERS = {
    "learning_rate": 0.05,
    "num_leaves": 7,
    "min_data_in_leaf": 20,
    "feature_fraction": 0.3,
    "lambda_l2": 5,
    "max_bin": 63,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}
# Picks say nothing of the candidates that were never shown. So that those do not drift to the top,
# every row is pulled towards the score that it had.
PULL = 0.005
SHARPNESS = np.array([0.16, 1.6])  # For scores with a spread of 1


def continued(trees: Trees, taught: Sequence[Lesson]) -> Trees:
    """ListNet's loss: the cross-entropy of the softmax of each question's scores and relevance."""
    values = np.vstack([lesson.values for lesson in taught])
    is_graded = np.concatenate([lesson.is_labelled for lesson in taught])
    sizes = [len(lesson.labels) for lesson in taught]
    question = np.repeat(np.arange(len(taught)), sizes)
    relevance = np.concatenate([lesson.labels for lesson in taught])
    weight = np.repeat([lesson.weight for lesson in taught], sizes)
    before = scores(trees, values)

    def shares(now: np.ndarray, sharpness: float) -> np.ndarray:
        odds = np.exp(sharpness * now[is_graded])
        found: np.ndarray = odds / np.bincount(question, odds)[question]
        return found

    # The model is surer of its order than learners are. Unless that is allowed for, the new trees
    # learn nothing but to undo the old ones.
    sharpness = minimize_scalar(
        lambda value: -(weight * relevance) @ np.log(shares(before, value)),
        bounds=SHARPNESS / before.std(),
    ).x

    def slopes(now: np.ndarray, _data: lightgbm.Dataset) -> tuple[np.ndarray, np.ndarray]:
        share = shares(now, sharpness)
        first, second = PULL * (now - before), np.full(len(now), PULL)
        first[is_graded] += weight * (share - relevance) / sharpness
        second[is_graded] += weight * share * (1 - share)
        return first, second

    data = lightgbm.Dataset(values, np.zeros(len(values)), feature_name=trees.names)
    parameters = PARAMETERS | {"objective": slopes}
    return Trees(lightgbm.train(parameters, data, ROUNDS, init_model=trees.booster))


def scores(trees: Trees, values: Floats) -> np.ndarray:
    return np.asarray(trees.booster.predict(values, num_threads=1))


def agreement(trees: Trees, lesson: Lesson) -> np.ndarray:
    """For each pair of options that differ in their labels: 1 if in order, 0 if not, ½ if tied."""
    relevance = lesson.labels
    found = scores(trees, lesson.values[: len(relevance)])
    lead = np.subtract.outer(found, found)[np.subtract.outer(relevance, relevance) > 0]
    in_order: np.ndarray = (np.sign(lead) + 1) / 2
    return in_order
