"""A network that reads options in their sentence, and says which are right, tempting or nonsense.

It is a masked model, changed by a small shipped adapter that `engine.training.proofreader` fits.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from engine.items import Gap
from engine.models.checkpoint import Checkpoint
from engine.models.encoder import Encoder, Floats
from engine.models.inflected import XLM_ROBERTA
from engine.models.masked import ROBERTA
from engine.models.option_sheet import MOST_OPTIONS, PLACES, lay_out

ADAPTERS = Path(__file__).parent / "trained"
ENGLISH = replace(ROBERTA, adapter=ADAPTERS / "proofreader-english.safetensors")
MULTILINGUAL = replace(
    XLM_ROBERTA,
    languages=("de", "fr", "es"),
    adapter=ADAPTERS / "proofreader-multilingual.safetensors",
)


class Proofreader:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._encoder = Encoder(checkpoint)
        head = load_file(self._encoder.folder / "head.safetensors")
        self._weights, self._bias = head["classifier.weight"].T, head["classifier.bias"]

    def read(self, gaps: Sequence[Gap], options: Sequence[Sequence[str]]) -> list[Floats]:
        """For each gap, a row for each of its options and a column for each of `VERDICTS`."""
        sheets = [
            lay_out(gap, own[start : start + MOST_OPTIONS], self._encoder.tokenizer)
            for gap, own in zip(gaps, options, strict=True)
            for start in range(0, len(own), MOST_OPTIONS)
        ]

        def verdicts(at: int, states: Floats) -> Floats:
            means = np.stack([states[span].mean(axis=0) for span in sheets[at].options])
            found: Floats = means @ self._weights + self._bias
            return found

        # CTranslate2 takes no positions, so `adapt` made a token type of each role and place.
        types = [
            [role * PLACES + place for role, place in zip(s.roles, s.places, strict=True)]
            for s in sheets
        ]
        rows = self._encoder.read_each([sheet.tokens for sheet in sheets], verdicts, types)
        return np.split(np.concatenate(rows), np.cumsum([len(own) for own in options])[:-1])


@cache
def _loaded(checkpoint: Checkpoint) -> Proofreader:
    return Proofreader(checkpoint)


def proofreader(language: str) -> Proofreader:
    return _loaded(ENGLISH if language == "en" else MULTILINGUAL)
