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
        pool = candidates(clues)
        scores = self.trees.score(features(clues, pool), len(pool))
        ranked = pool.texts[best_inflections(scores, pool.lemma)]
        return [self.bank.spelling.get(text, text) for text in ranked]


def best_inflections(scores: np.ndarray, lemmas: np.ndarray) -> np.ndarray:
    order = np.argsort(-scores, kind="stable")
    return order[np.sort(np.unique(lemmas[order], return_index=True)[1])]
