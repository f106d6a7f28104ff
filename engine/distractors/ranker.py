"""Candidates in the order that a teacher would choose them."""

from pathlib import Path

import numpy as np

from engine.distractors.bank import Bank, Questions
from engine.distractors.candidates import candidates
from engine.distractors.clues import Clues
from engine.distractors.features import features
from engine.distractors.trees import Trees

BANK_FILE, RANKER_FILE = "bank.npz", "ranker.txt.gz"


class Ranker:
    def __init__(self, folder: Path) -> None:
        self.trees = Trees.load(folder / RANKER_FILE)
        self.bank = Bank(Questions.load(folder / BANK_FILE))

    def rank(self, clues: Clues) -> list[str]:
        """The candidates, best first, with one inflection of each word."""
        return [text for text, _ in self.scored(clues)]

    def scored(self, clues: Clues) -> list[tuple[str, float]]:
        """The same with their scores. A higher one is likelier a teacher's, across gaps too."""
        pool = candidates(clues)
        scores = self.trees.score(features(clues, pool), len(pool))
        order = best_inflections(scores, pool.lemma)
        spelled = (self.bank.spelling.get(text, text) for text in pool.texts[order])
        return list(zip(spelled, scores[order].tolist(), strict=True))


def best_inflections(scores: np.ndarray, lemmas: np.ndarray) -> np.ndarray:
    order = np.argsort(-scores, kind="stable")
    return order[np.sort(np.unique(lemmas[order], return_index=True)[1])]
