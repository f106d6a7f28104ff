"""Add trees to the gate, from the options that teachers marked as right too."""

from collections.abc import Sequence

import lightgbm
import numpy as np

from engine.distractors.trees import Trees
from engine.learning.lessons import Lesson
from engine.learning.ordering import PARAMETERS, scores

ROUNDS = 60
# A third of the options in a marked question are right, and far fewer elsewhere. So the candidates
# that nobody marked, which keep the risk that they had, must outweigh them.
MARK_WEIGHT, UNMARKED_WEIGHT = 1.0, 3.0


def continued(trees: Trees, taught: Sequence[Lesson]) -> Trees:
    values = np.vstack([lesson.values for lesson in taught])
    is_marked = np.concatenate([lesson.is_labelled for lesson in taught])
    labels = scores(trees, values)
    labels[is_marked] = np.concatenate([lesson.labels for lesson in taught])
    weights = np.where(is_marked, MARK_WEIGHT, UNMARKED_WEIGHT)
    data = lightgbm.Dataset(values, labels, weight=weights, feature_name=trees.names)
    parameters = PARAMETERS | {"objective": "cross_entropy"}
    return Trees(lightgbm.train(parameters, data, ROUNDS, init_model=trees.booster))
