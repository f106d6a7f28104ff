"""Fit the trees of the gate and of appeal to labelled options, and cross-validate the gate."""

from collections.abc import Sequence
from dataclasses import dataclass

import lightgbm
import numpy as np
from tqdm import tqdm

from engine.distractors.clues import BATCH
from engine.distractors.features import table
from engine.distractors.gate import MOST_RISK, Gate
from engine.distractors.generator import Generator
from engine.distractors.trees import Trees
from engine.errors import InputError
from engine.models.encoder import Floats
from engine.training.datasets import Example, listed
from engine.training.labels import APPEAL, RIGHTNESS, sentence_number
from engine.training.metrics import Estimate, estimate

ROUNDS = 300
PARAMETERS = {
    "objective": "cross_entropy",
    "learning_rate": 0.04,
    "num_leaves": 10,
    "min_data_in_leaf": 80,
    "feature_fraction": 0.5,
    "lambda_l2": 10,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}
# More of these never makes an option safer.
RISKY = ("right", "chance", "over_key", "over_frequency", "near_rivals", "rivals", "synonym")


@dataclass(frozen=True)
class Lesson:
    """One example's options, each with its features and a label from 0 (wrong) to 1 (right)."""

    example: Example
    names: list[str]
    values: Floats
    labels: np.ndarray

    def risks(self, gate: Gate) -> np.ndarray:
        return gate.risk(dict(zip(self.names, self.values.T, strict=True)), len(self.labels))


def _labels(example: Example) -> dict[str, float]:
    return {word: label for name, label in RIGHTNESS.items() for word in listed(example.row, name)}


def lessons(examples: Sequence[Example], generator: Generator) -> list[Lesson]:
    usable = sorted(filter(_labels, examples), key=lambda example: example.gap.language)
    taught = []
    for start in tqdm(range(0, len(usable), BATCH), "Reading options", unit_scale=BATCH):
        batch = usable[start : start + BATCH]
        each = generator.evidence([e.gap for e in batch], [list(_labels(e)) for e in batch])
        for example, found in zip(batch, each, strict=True):
            labels = np.array([*_labels(example).values()])
            taught.append(Lesson(example, [*found], table(found, [*found], len(labels)), labels))
    return taught


def fit(taught: Sequence[Lesson]) -> Gate:
    if not any(lesson.example.valid for lesson in taught):
        raise InputError('Too few lines have a list of "valid" words: add a file of them.')
    names = taught[0].names
    data = lightgbm.Dataset(
        np.vstack([lesson.values for lesson in taught]),
        np.concatenate([lesson.labels for lesson in taught]),
        feature_name=names,
    )
    rising = {"monotone_constraints": [int(name in RISKY) for name in names]}
    return Gate(Trees(lightgbm.train(PARAMETERS | rising, data, ROUNDS)))


def fit_appeal(taught: Sequence[Lesson]) -> Trees | None:
    """None if no line tells tempting options from "dull" ones."""
    graded = [lesson for lesson in taught if listed(lesson.example.row, "dull")]
    if not graded:
        return None
    appeals = np.array([appeal for lesson in graded for appeal in _appeals(lesson.example)])
    known = ~np.isnan(appeals)
    values = np.vstack([lesson.values for lesson in graded])
    data = lightgbm.Dataset(values[known], appeals[known], feature_name=graded[0].names)
    return Trees(lightgbm.train(PARAMETERS | {"objective": "regression"}, data, ROUNDS))


def _appeals(example: Example) -> list[float]:
    appeal = {word: value for name, value in APPEAL.items() for word in listed(example.row, name)}
    return [appeal.get(word, np.nan) for word in _labels(example)]


def cross_validate(taught: Sequence[Lesson], folds: int) -> dict[str, Estimate]:
    """How each language's options fare when judged by trees that never saw their sentence."""
    fold_of = [sentence_number(lesson.example) % folds for lesson in taught]
    gates = [
        fit([lesson for lesson, own in zip(taught, fold_of, strict=True) if own != fold])
        for fold in tqdm(range(folds), "Fitting folds")
    ]
    # A teacher's own question lists no right options, so it would flatter the figures.
    judged = [(t, f) for t, f in zip(taught, fold_of, strict=True) if "valid" in t.example.row]
    risks = np.concatenate([lesson.risks(gates[fold]) for lesson, fold in judged])
    labels = np.concatenate([lesson.labels for lesson, _ in judged])
    languages = np.array([t.example.gap.language for t, _ in judged for _ in t.labels])
    figures: dict[str, Estimate] = {}
    for language in dict.fromkeys(languages):
        own, passed = languages == language, risks <= MOST_RISK
        shares = {
            "options that are right, before the gate": labels[own] == 1,
            "options that are right, after the gate": labels[own & passed] == 1,
            "wrong options that pass": passed[own & (labels == 0)],
        }
        figures |= {f"{language}: {k}": estimate(100 * v) for k, v in shares.items() if len(v)}
    return figures
