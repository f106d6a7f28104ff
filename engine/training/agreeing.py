"""Fit the gate of German, French and Spanish to options that are labelled right or wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from engine.distractors.agreeing.candidates import gather
from engine.distractors.agreeing.gate import MOST_RISK, Gate
from engine.distractors.agreeing.stock import stock
from engine.distractors.features import table
from engine.errors import InputError
from engine.language.morphology import MODULES
from engine.models.encoder import Floats
from engine.training.datasets import Example, listed
from engine.training.metrics import Estimate, estimate

WORTH = {"distractors": 0.0, "doubtful": 0.5, "valid": 1.0}
SHRINKAGE = 1.0


@dataclass(frozen=True)
class Lessons:
    """A row for each labelled option. `language` says whose it is."""

    names: list[str]
    values: Floats
    labels: np.ndarray
    language: np.ndarray


def lessons(examples: Sequence[Example]) -> Lessons:
    """A labelled word teaches nothing unless it is among the gap's candidates."""
    names: list[str] = []
    values, labels, languages = [], [], []
    usable = sorted((e for e in examples if e.gap.language in MODULES), key=_language)
    for language, group in groupby(usable, _language):
        for example in group:
            (found,) = gather([example.gap], stock(language))
            worth = {word: WORTH[name] for name in WORTH for word in listed(example.row, name)}
            if found:
                names = list(found.features)
                rows = table(found.features, names, len(found.words))
                for word, row in zip(found.words, rows, strict=True):
                    if word.form in worth:
                        values.append(row)
                        labels.append(worth[word.form])
                        languages.append(language)
    if len(set(languages)) < 2 or len(set(labels)) < 2:
        raise InputError(
            'Give lines with "valid" words and "distractors" in at least two of the languages '
            f"{', '.join(MODULES)}."
        )
    return Lessons(names, np.array(values), np.array(labels), np.array(languages))


def _language(example: Example) -> str:
    return example.gap.language


def fit(names: list[str], values: Floats, labels: np.ndarray) -> Gate:
    centre, spread = values.mean(axis=0), values.std(axis=0) + 1e-6
    scaled = np.column_stack([(values - centre) / spread, np.ones(len(values))])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores, shrunk = scaled @ weights, SHRINKAGE * np.append(weights[:-1], 0)
        value = np.sum(np.logaddexp(0, scores) - labels * scores) + shrunk @ weights / 2
        return value, scaled.T @ (expit(scores) - labels) + shrunk

    *weights, intercept = minimize(loss, np.zeros(scaled.shape[1]), jac=True).x
    plain = np.array(weights) / spread
    rounded = {name: round(float(weight), 4) for name, weight in zip(names, plain, strict=True)}
    return Gate(rounded, round(float(intercept - plain @ centre), 4))


def cross_validate(taught: Lessons) -> dict[str, Estimate]:
    """How each language's options fare under a gate fitted to the other languages."""
    passed = np.zeros(len(taught.labels), bool)
    for language in set(taught.language):
        own = taught.language == language
        gate = fit(taught.names, taught.values[~own], taught.labels[~own])
        found = dict(zip(taught.names, taught.values[own].T, strict=True))
        passed[own] = gate.risk(found, own.sum()) <= MOST_RISK
    right = taught.labels == 1
    return {
        "Labelled options that are right, before the gate": estimate(100 * right),
        "Labelled options that are right, after the gate": estimate(100 * right[passed]),
        "Labelled wrong options that pass": estimate(100 * passed[taught.labels == 0]),
    }
