"""Fit and calibrate the judge of meaning."""

import zlib
from collections.abc import Iterable

import lightgbm
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from engine.distractors.trees import Trees
from engine.grading.key import key_for
from engine.grading.meaning.classifier import Calibration, Classifier
from engine.grading.meaning.pairs import pairs
from engine.grading.meaning.signals import signals
from engine.grading.meaning.vectors import space
from engine.grading.verdict import Strictness
from engine.language.tables import language_of
from engine.progress import progress
from engine.training.meaning_examples import Example, examples

FOLDS = 5
ROUNDS = 250
FALSE_ACCEPTS = 0.015  # Of hard negatives, before the table of contrasts has turned any away
SETTINGS = {
    "objective": "binary",
    "num_leaves": 12,
    "learning_rate": 0.06,
    "min_data_in_leaf": 30,
    "feature_fraction": 0.5,
    "max_bin": 63,
    "num_threads": 1,
    "deterministic": True,
    "verbose": -1,
}


def described(given: Iterable[Example]) -> tuple[list[Example], list[dict[str, float]]]:
    """The examples that the trees would be asked about, and the signals of each."""
    kept, paired = [], []
    for example in given:
        language = language_of(example.language)
        key = key_for(example.card, language, Strictness())
        if pair := next(pairs(key, language.words(example.typed), by_table=False), None):
            kept.append(example)
            paired.append(pair)
    if paired:
        space().embed([text for pair in paired for text in pair.texts])
    return kept, [signals(p) for p in progress("Comparing", paired, unit="answers")]


def train_classifier() -> tuple[Classifier, str]:
    """The classifier, and a report of how it did on examples that each fold had not seen."""
    kept, rows = described(examples())
    table = np.array([list(row.values()) for row in rows])
    right = np.array([example.right for example in kept])
    folds = np.array([zlib.crc32(example.group.encode()) % FOLDS for example in kept])

    def fit(chosen: np.ndarray) -> lightgbm.Booster:
        data = lightgbm.Dataset(table[chosen], right[chosen], feature_name=list(rows[0]))
        return lightgbm.train(SETTINGS, data, ROUNDS)

    odds = np.empty(len(rows))
    for fold in range(FOLDS):
        unseen = folds == fold
        odds[unseen] = fit(~unseen).predict(table[unseen], raw_score=True, num_threads=1)
    slope, intercept = _platt(odds, right)
    chance = expit(slope * odds + intercept)
    threshold = float(np.quantile(chance[~right], 1 - FALSE_ACCEPTS))
    classifier = Classifier(Trees(fit(folds >= 0)), Calibration(slope, intercept, threshold))
    return classifier, _report(chance, right, threshold)


def _platt(odds: np.ndarray, right: np.ndarray) -> tuple[float, float]:
    def loss(line: np.ndarray) -> float:
        return float(np.logaddexp(0, np.where(right, -1, 1) * (line[0] * odds + line[1])).mean())

    slope, intercept = minimize(loss, [1.0, 0.0]).x
    return float(slope), float(intercept)


def _report(chance: np.ndarray, right: np.ndarray, threshold: float) -> str:
    tenths = np.minimum(chance * 10, 9).astype(int)
    error = np.abs(np.bincount(tenths, chance - right)).sum() / len(right)
    passed = chance >= threshold
    return (
        f"From probability {threshold:.2f}, out of fold: {passed[right].mean():.1%} of "
        f"{right.sum()} right answers and {passed[~right].mean():.1%} of {(~right).sum()} wrong "
        f"ones are accepted. Expected calibration error: {error:.1%}."
    )
