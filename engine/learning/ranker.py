"""Add trees to the ranker, so that it orders options as learners fall for them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import lightgbm
import numpy as np
from scipy.optimize import minimize_scalar

from engine.distractors.candidates import candidates
from engine.distractors.clues import gather
from engine.distractors.features import features, table
from engine.distractors.options import unframed
from engine.distractors.ranker import Ranker
from engine.distractors.screen.shapes import KeyShape
from engine.distractors.trees import Trees
from engine.learning.relevance import Graded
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
# Picks say nothing of candidates that were never shown. So that those do not drift to the top, a
# sample of them is pulled towards the scores that they had.
UNSHOWN, PULL = 12, 0.005
SHARPNESS = (0.1, 1.0)


@dataclass(frozen=True)
class Lesson:
    """A row of features for each graded option, and then for some candidates that nobody saw."""

    graded: Graded
    values: Floats

    @property
    def relevance(self) -> np.ndarray:
        return np.array([*self.graded.relevance.values()])


def lessons(questions: Sequence[Graded], ranker: Ranker) -> Iterator[Lesson]:
    names, lexicon = ranker.trees.names, ranker.bank.lexicon
    each = gather([unframed(question.gap) for question in questions], ranker.bank)
    for question, clues in zip(questions, each, strict=True):
        frame = KeyShape(question.gap).frame
        options = lexicon.find([frame.off(option) for option in question.relevance])
        pool = candidates(clues)
        unshown = np.flatnonzero(~np.isin(pool.lemma, options.lemma))
        terms = options + pool[unshown[:: max(1, len(unshown) // UNSHOWN)][:UNSHOWN]]
        yield Lesson(question, table(features(clues, terms), names, len(terms)))


def continued(trees: Trees, taught: Sequence[Lesson]) -> Trees:
    """ListNet's loss: the cross-entropy of the softmax of each question's scores and relevance."""
    values = np.vstack([lesson.values for lesson in taught])
    is_graded = np.concatenate([np.arange(len(t.values)) < len(t.relevance) for t in taught])
    sizes = [len(lesson.relevance) for lesson in taught]
    question = np.repeat(np.arange(len(taught)), sizes)
    relevance = np.concatenate([lesson.relevance for lesson in taught])
    weight = np.repeat([lesson.graded.weight for lesson in taught], sizes)
    before = scores(trees, values)

    def shares(now: np.ndarray, sharpness: float) -> np.ndarray:
        odds = np.exp(sharpness * now[is_graded])
        found: np.ndarray = odds / np.bincount(question, odds)[question]
        return found

    # The ranker is surer of its order than learners are. Unless that is allowed for, the new trees
    # learn nothing but to undo the old ones.
    sharpness = minimize_scalar(
        lambda value: -(weight * relevance) @ np.log(shares(before, value)), bounds=SHARPNESS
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
    """For each pair of options that differ in relevance: 1 if in order, 0 if not, ½ if tied."""
    relevance = lesson.relevance
    found = scores(trees, lesson.values[: len(relevance)])
    lead = np.subtract.outer(found, found)[np.subtract.outer(relevance, relevance) > 0]
    in_order: np.ndarray = (np.sign(lead) + 1) / 2
    return in_order
