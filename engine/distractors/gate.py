"""Keep out the options that would be a second right answer.

An option is right if it says what the key says ("could not fund the project"), or something else
that the sentence allows just as well ("she bought a red coat").
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from engine.distractors.features import Features
from engine.distractors.trees import Trees

GATE_FILE = "gate.txt.gz"
MOST_RISK = 0.2


@dataclass(frozen=True)
class Gate:
    trees: Trees

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(Trees.load(folder / GATE_FILE))

    def save(self, folder: Path) -> None:
        self.trees.save(folder / GATE_FILE)

    def risk(self, found: Features, rows: int) -> np.ndarray:
        """Each option's chance of being right, from its `evidence`. Infinite if a rule says so."""
        is_settled = (found["synonym"] > 0) | (found["part_of_other"] > 0)
        return np.where(is_settled, np.inf, self.trees.score(found, rows))
