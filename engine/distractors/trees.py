"""A LightGBM model that takes its features by name."""

import gzip
from pathlib import Path
from typing import Self

import lightgbm
import numpy as np

from engine.distractors.features import Features, table
from engine.errors import SetupError


class Trees:
    def __init__(self, booster: lightgbm.Booster) -> None:
        self.booster = booster
        self.names = booster.feature_name()

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            return cls(lightgbm.Booster(model_str=gzip.decompress(path.read_bytes()).decode()))
        except (OSError, EOFError, ValueError, lightgbm.basic.LightGBMError) as error:
            raise SetupError(
                f"{path} is missing or damaged: write it with `clozebot train`."
            ) from error

    def save(self, path: Path) -> None:
        path.write_bytes(gzip.compress(self.booster.model_to_string().encode(), mtime=0))

    def score(self, found: Features, rows: int) -> np.ndarray:
        return np.asarray(self.booster.predict(table(found, self.names, rows), num_threads=1))

    def importance(self) -> dict[str, float]:
        """Each feature's share of the gain, largest first."""
        gains = self.booster.feature_importance("gain")
        return {self.names[at]: float(gains[at] / gains.sum()) for at in np.argsort(-gains)}
