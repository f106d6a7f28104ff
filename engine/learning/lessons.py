"""Graded options as the rows of features that each model reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, islice

import numpy as np

from engine.distractors.candidates import candidates
from engine.distractors.clues import BATCH, gather
from engine.distractors.english import unframed
from engine.distractors.evidence import evidence
from engine.distractors.features import features, table
from engine.distractors.generator import Generator
from engine.distractors.screen.shapes import KeyShape
from engine.learning.relevance import Graded
from engine.models.encoder import Floats
from engine.progress import progress

# For each question, so many candidates that nobody saw keep a model from changing everywhere.
UNSHOWN = 12


@dataclass(frozen=True)
class Lesson:
    """A row of `values` for each label, and then for some candidates that nobody saw."""

    labels: np.ndarray
    weight: float
    values: Floats

    @property
    def is_labelled(self) -> np.ndarray:
        return np.arange(len(self.values)) < len(self.labels)


def _lesson(question: Graded, values: Floats) -> Lesson:
    return Lesson(np.array([*question.labels.values()]), question.weight, values)


def for_ranker(questions: Sequence[Graded], generator: Generator, names: list[str]) -> list[Lesson]:
    bank, taught = generator.ranker.bank, []
    each = gather([unframed(question.gap) for question in questions], bank)
    shown = progress("Describing candidates", questions, unit="questions")
    for question, clues in zip(shown, each, strict=True):
        frame, pool = KeyShape(question.gap).frame, candidates(clues)
        options = bank.lexicon.find([frame.off(option) for option in question.labels])
        unshown = np.flatnonzero(~np.isin(pool.lemma, options.lemma))
        terms = options + pool[unshown[:: max(1, len(unshown) // UNSHOWN)][:UNSHOWN]]
        taught.append(_lesson(question, table(features(clues, terms), names, len(terms))))
    return taught


def for_gate(questions: Sequence[Graded], generator: Generator, names: list[str]) -> list[Lesson]:
    """The gate and the trees of appeal read the same evidence, in any of the languages."""
    taught = []
    each = progress("Reading options", questions, unit="questions")
    for _, same_language in groupby(each, lambda question: question.gap.language):
        while batch := list(islice(same_language, BATCH)):
            shortlists = generator.shortlists([question.gap for question in batch])
            options = [
                [*q.labels, *islice((o for o, _ in its.ranked() if o not in q.labels), UNSHOWN)]
                for q, its in zip(batch, shortlists, strict=True)
            ]
            described = zip(batch, options, evidence(shortlists, options), strict=True)
            taught += [_lesson(q, table(found, names, len(rows))) for q, rows, found in described]
    return taught
