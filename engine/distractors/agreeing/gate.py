"""Keep out the options that would be a second right answer, by features that any language has."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from scipy.special import expit

from engine.distractors.features import Features, table

GATE_FILE = "gate-agreeing.json"
MOST_RISK = 0.08


@dataclass(frozen=True)
class Gate:
    """A logistic regression: the few labelled examples would not carry trees."""

    weights: dict[str, float]
    intercept: float

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / GATE_FILE).read_text("utf-8")))

    def save(self, folder: Path) -> None:
        (folder / GATE_FILE).write_text(json.dumps(vars(self), indent=2) + "\n", "utf-8")

    def risk(self, found: Features, rows: int) -> np.ndarray:
        """Each option's chance of being right."""
        values = table(found, list(self.weights), rows)
        risk: np.ndarray = expit(values @ [*self.weights.values()] + self.intercept)
        return risk
