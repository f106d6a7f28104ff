"""Keep out the options that would be a second right answer.

An option can be right in two ways, and each has its own trees. It can say what the key says
("could not fund the project"), or say something else that the sentence allows just as well
("she bought a red coat").
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from engine.distractors.features import Features
from engine.distractors.trees import Trees

GATE_FILES = ("gate-means-the-same.txt.gz", "gate-fits-too.txt.gz")
MOST_RISK = 0.2


@dataclass(frozen=True)
class Gate:
    means_the_same: Trees
    fits_too: Trees

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(*(Trees.load(folder / name) for name in GATE_FILES))

    def save(self, folder: Path) -> None:
        for trees, name in zip((self.means_the_same, self.fits_too), GATE_FILES, strict=True):
            trees.save(folder / name)

    def risk(self, found: Features, rows: int) -> np.ndarray:
        """The two chances of being right, added up. Infinite where a rule settles it."""
        risk = self.means_the_same.score(found, rows) + self.fits_too.score(found, rows)
        # "Ozone" for "ozone layer", or "double covalent" for "covalent".
        fewer_words = found["spelling.key_words"] + np.minimum(found["spelling.words_over_key"], 0)
        part_of_other = found["spelling.shared_words"] >= fewer_words
        return np.where((found["wordnet.synonym"] > 0) | part_of_other, np.inf, risk)
