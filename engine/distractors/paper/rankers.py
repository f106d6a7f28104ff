"""The learned selectors: the paper's three rankers, and Liang et al.'s two cascades.

Each is fitted to a plain dictionary that is saved as JSON, so that no model is a pickle.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, Self

import lightgbm
import numpy as np
from scipy.special import expit
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from engine.distractors.paper.features import GROUPS, NAMES, Pool
from engine.models.encoder import Floats

State = dict[str, Any]

STUMPS = 100
TREES = 150
SECOND_STAGE = 20
_BOOSTED = {
    "learning_rate": 0.05, "num_leaves": 15, "feature_fraction": 0.7, "min_data_in_leaf": 20,
    "num_threads": 1, "deterministic": True, "force_row_wise": True, "seed": 0, "verbose": -1,
}  # fmt: skip
_FOREST = {"boosting": "rf", "num_leaves": 63, "bagging_fraction": 0.63, "bagging_freq": 1}


@dataclass(frozen=True)
class Lists:
    """The training items' candidates end to end: `sizes` says how many belong to each item."""

    features: Floats
    is_gold: np.ndarray
    sizes: list[int]

    @classmethod
    def of(cls, lessons: Sequence[tuple[Pool, int]]) -> Self:
        """From pools, each with the number of gold options that lead it."""
        return cls(
            np.concatenate([pool.features for pool, _ in lessons]),
            np.concatenate([np.arange(len(pool.options)) < gold for pool, gold in lessons]),
            [len(pool.options) for pool, _ in lessons],
        )

    def without(self, groups: Sequence[str]) -> Self:
        """With those groups of features held at 0, so that no ranker can use them."""
        dropped = {name for group in groups for name in GROUPS[group]}
        return replace(self, features=self.features * [name not in dropped for name in NAMES])

    def rows(self) -> list[np.ndarray]:
        return np.split(np.arange(len(self.is_gold)), np.cumsum(self.sizes)[:-1])


class Ranker(Protocol):
    def scores(self, features: Floats) -> np.ndarray:
        """For the candidates of one item; higher is better."""

    def importance(self) -> np.ndarray:
        """Each feature's total decrease in impurity."""


def _pointwise(lists: Lists) -> State:
    model = AdaBoostClassifier(n_estimators=STUMPS, random_state=0)
    model.fit(lists.features, lists.is_gold)
    stumps = []
    for stump, weight in zip(model.estimators_, model.estimator_weights_, strict=False):
        tree = stump.tree_
        votes = weight * tree.value[1:, 0].argmax(axis=1)
        if len(votes):  # A stump that found no split gives every candidate the same vote.
            stumps.append([int(tree.feature[0]), tree.threshold[0], *votes])
    return {"stumps": stumps, "importance": model.feature_importances_.tolist()}


class Stumps:
    def __init__(self, state: State) -> None:
        columns, self._thresholds, self._low, self._high = np.reshape(state["stumps"], (-1, 4)).T
        self._columns = columns.astype(int)
        self._importance = np.array(state["importance"])

    def scores(self, features: Floats) -> np.ndarray:
        above = features[:, self._columns] > self._thresholds
        return np.asarray(above @ (self._high - self._low))

    def importance(self) -> np.ndarray:
        return self._importance


def _trees(lists: Lists, **parameters: Any) -> State:
    data = lightgbm.Dataset(lists.features, lists.is_gold, group=lists.sizes)
    return {"trees": lightgbm.train(_BOOSTED | parameters, data, TREES).model_to_string()}


def _pairwise(lists: Lists) -> State:
    """LambdaMART's trees on RankNet's loss: every misordered pair weighs the same."""
    gold = lists.is_gold
    pairs = [
        (g, other) for rows in lists.rows() for g in rows[gold[rows]] for other in rows[~gold[rows]]
    ]
    better, worse = np.array(pairs).T

    def objective(scores: np.ndarray, _: lightgbm.Dataset) -> tuple[np.ndarray, np.ndarray]:
        def total(rows: np.ndarray, values: np.ndarray) -> np.ndarray:
            return np.bincount(rows, values, minlength=len(scores))

        wrong = expit(scores[worse] - scores[better])
        curvature = wrong * (1 - wrong)
        return (
            total(worse, wrong) - total(better, wrong),
            total(worse, curvature) + total(better, curvature),
        )

    return _trees(lists, objective=objective)


def _listwise(lists: Lists) -> State:
    """LambdaMART: a pair weighs as much as swapping it would change the list's NDCG."""
    return _trees(lists, objective="lambdarank")


def _forest(lists: Lists) -> State:
    return _trees(lists, objective="regression", **_FOREST)


class Boosted:
    def __init__(self, state: State) -> None:
        self._booster = lightgbm.Booster(model_str=state["trees"])

    def scores(self, features: Floats) -> np.ndarray:
        return np.asarray(self._booster.predict(features, num_threads=1))

    def importance(self) -> np.ndarray:
        return self._booster.feature_importance("gain")


def _shortlist(scores: np.ndarray) -> np.ndarray:
    return np.argsort(-scores, kind="stable")[:SECOND_STAGE]


def _cascade(lists: Lists, second_stage: Callable[[Lists], State]) -> State:
    # Liang et al. have neither contextual embeddings nor a check of reliability.
    features = lists.without(["contextual", "web"]).features
    scaler = StandardScaler().fit(features)
    linear = LogisticRegression(max_iter=1000).fit(scaler.transform(features), lists.is_gold)
    weights = linear.coef_[0] / scaler.scale_
    kept = [rows[_shortlist(features[rows] @ weights)] for rows in lists.rows()]
    rows = np.concatenate(kept)
    shortlists = Lists(features[rows], lists.is_gold[rows], [len(item) for item in kept])
    return second_stage(shortlists) | {"weights": weights.tolist()}


class Cascade(Boosted):
    """Logistic regression draws up a shortlist, which trees put in order."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._weights = np.array(state["weights"])

    def scores(self, features: Floats) -> np.ndarray:
        scores = np.full(len(features), -np.inf)
        kept = _shortlist(features @ self._weights)
        scores[kept] = super().scores(features[kept])
        return scores


# Each name's way to fit a state, and to rank with it.
LEARNED: dict[str, tuple[Callable[[Lists], State], Callable[[State], Ranker]]] = {
    "pointwise": (_pointwise, Stumps),
    "pairwise": (_pairwise, Boosted),
    "listwise": (_listwise, Boosted),
    "lr+rf": (lambda lists: _cascade(lists, _forest), Cascade),
    "lr+lm": (lambda lists: _cascade(lists, _listwise), Cascade),
}
