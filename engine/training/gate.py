"""Fit the trees of the gate and of appeal to labelled options, and cross-validate the gate."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, islice

import lightgbm
import numpy as np

from engine.distractors.clues import BATCH
from engine.distractors.evidence import evidence
from engine.distractors.features import table
from engine.distractors.gate import MOST_RISK, Gate
from engine.distractors.generator import Generator
from engine.distractors.options import Chooser, Standard
from engine.distractors.trees import Trees
from engine.errors import InputError
from engine.models.encoder import Floats
from engine.progress import progress
from engine.training.datasets import Example, listed
from engine.training.evaluation import evaluate
from engine.training.labels import APPEAL, rightness, sentence_number
from engine.training.metrics import OFFERED, Estimate, estimate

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


def lessons(examples: Sequence[Example], generator: Generator) -> list[Lesson]:
    taught = []
    in_order = sorted(examples, key=lambda example: example.gap.language)
    each = progress("Reading options", in_order, unit="questions")
    for _, same_language in groupby(each, lambda example: example.gap.language):
        while batch := list(islice(same_language, BATCH)):
            shortlists = generator.shortlists([example.gap for example in batch])
            usable = [
                (example, shortlist, labels)
                for example, shortlist in zip(batch, shortlists, strict=True)
                if (labels := rightness(example, shortlist.shape))
            ]
            described = evidence(
                [its for _, its, _ in usable], [[*labels] for *_, labels in usable]
            )
            for (example, _, labels), found in zip(usable, described, strict=True):
                values = table(found, [*found], len(labels))
                taught.append(Lesson(example, [*found], values, np.array([*labels.values()])))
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
    return [appeal.get(word, np.nan) for word in rightness(example, str)]


def cross_validate(
    taught: Sequence[Lesson], generator: Generator, appeal: Trees, folds: int
) -> dict[str, Estimate]:
    """How options fare when judged by a gate that never saw their sentence."""
    judged: list[tuple[Lesson, np.ndarray]] = []
    voted: list[Example] = []
    served: list[list[str]] = []
    for fold in progress("Fitting", range(folds), unit="folds"):
        own = [t for t in taught if sentence_number(t.example) % folds == fold]
        gate = fit([t for t in taught if sentence_number(t.example) % folds != fold])
        for lesson in own:
            if "votes" in lesson.example.row:
                shortlist = generator.shortlists([lesson.example.gap])
                (found,) = Chooser(gate, appeal).choose(
                    shortlist, OFFERED, Standard(), enough=OFFERED
                )
                voted.append(lesson.example)
                served.append([option.text for option in found])
            elif "valid" in lesson.example.row:  # A teacher's own question lists no right options.
                judged.append((lesson, lesson.risks(gate) <= MOST_RISK))

    figures = {f"Voted items: {name}": figure for name, figure in evaluate(voted, served).items()}
    for language in sorted({lesson.example.gap.language for lesson, _ in judged}):
        its = [(t.labels, passed) for t, passed in judged if t.example.gap.language == language]
        labels, passed = map(np.concatenate, zip(*its, strict=True))
        shares = {
            "options that are right, before the gate": labels == 1,
            "options that are right, after the gate": labels[passed] == 1,
            "wrong options that pass": passed[labels == 0],
        }
        figures |= {f"{language}: {k}": estimate(100 * v) for k, v in shares.items() if len(v)}
    return figures
