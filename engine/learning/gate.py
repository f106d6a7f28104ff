"""Add trees to the gate, from the options that teachers marked as right too."""

from collections.abc import Sequence

import lightgbm
import numpy as np
from scipy.special import logit

from engine.distractors.trees import Trees
from engine.learning.lessons import Lesson
from engine.learning.ordering import PARAMETERS, ROUNDS, scores

# Of the candidates that nobody marked, which are held to the risk that they had.
UNMARKED_WEIGHT = 0.25


def continued(trees: Trees, taught: Sequence[Lesson]) -> Trees:
    values = np.vstack([lesson.values for lesson in taught])
    is_marked = np.concatenate([lesson.is_labelled for lesson in taught])
    before = scores(trees, values)
    labels = before.copy()
    labels[is_marked] = np.concatenate([lesson.labels for lesson in taught])
    weights = np.where(is_marked, 1, UNMARKED_WEIGHT)
    data = lightgbm.Dataset(values, labels, weight=weights, feature_name=trees.names)
    parameters = PARAMETERS | {"objective": "cross_entropy"}
    learned = Trees(lightgbm.train(parameters, data, ROUNDS, init_model=trees.booster))
    # Every marked question has a right option, and few others do. So the marks tell which options
    # are riskier, but not that all of them are.
    drift = logit(scores(learned, values)) - logit(before)
    _shift(learned.booster, -float(np.median(drift)))
    return learned


def _shift(booster: lightgbm.Booster, by: float) -> None:
    """Add to every raw score, through the leaves of the first tree."""
    for leaf in range(booster.dump_model(num_iteration=1)["tree_info"][0]["num_leaves"]):
        booster.set_leaf_output(0, leaf, booster.get_leaf_output(0, leaf) + by)
