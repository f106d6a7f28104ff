"""MuLVE's model: a BERT checkpoint that `clozebot train grader` has fine-tuned."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from engine.errors import SetupError
from engine.extras import require
from engine.grading.key import Key
from engine.grading.normalise import normalised
from engine.items import Card
from engine.language.writing import clean

MANIFEST = "grader.json"
MOST_TOKENS = 96
ANSWERS_AT_ONCE = 64

Answer = tuple[Card, str]


@dataclass(frozen=True)
class Manifest:
    """`threshold` is the probability from which the bot accepts. Evaluation uses one half."""

    version: str
    languages: list[str]
    normalise: bool
    threshold: float


def encoded(tokenizer: Any, answers: Sequence[Answer], *, normalise: bool) -> Any:
    """The card as the first segment, and the learner's answer as the second."""
    tidy = normalised if normalise else clean
    return tokenizer(
        [f"{tidy(card.prompt)} = {tidy(card.answer)}" for card, _ in answers],
        [tidy(typed) for _, typed in answers],
        truncation=True,
        max_length=MOST_TOKENS,
        padding=True,
        return_tensors="pt",
    )


def predict(
    network: Any, tokenizer: Any, answers: Sequence[Answer], *, normalise: bool
) -> list[float]:
    """For each answer, the probability that it is right."""
    import torch

    found: list[float] = []
    with torch.inference_mode():
        for start in range(0, len(answers), ANSWERS_AT_ONCE):
            inputs = encoded(
                tokenizer, answers[start : start + ANSWERS_AT_ONCE], normalise=normalise
            )
            found += (
                network.eval()(**inputs.to(network.device)).logits.softmax(dim=1)[:, 1].tolist()
            )
    return found


def _unusable(folder: Path) -> SetupError:
    return SetupError(
        f"{folder} holds no usable grader: name one that `clozebot train grader` wrote."
    )


@lru_cache(maxsize=1)
def _network(folder: Path, _version: str) -> tuple[Any, Any]:
    from safetensors import SafetensorError
    from transformers import AutoModelForSequenceClassification, AutoTokenizer, logging

    logging.disable_progress_bar()
    try:
        network = AutoModelForSequenceClassification.from_pretrained(folder)
        return network, AutoTokenizer.from_pretrained(folder)
    except (OSError, ValueError, SafetensorError) as error:
        raise _unusable(folder) from error


class FineTuned:
    def __init__(self, folder: Path) -> None:
        require("train", "A fine-tuned grader")
        self._folder = folder
        try:
            self.manifest = Manifest(**json.loads((folder / MANIFEST).read_text("utf-8")))
        except (OSError, ValueError, TypeError) as error:
            raise _unusable(folder) from error
        self.version = self.manifest.version

    def warm_up(self) -> None:
        self.probabilities([(Card("", "a"), "b")])

    def probabilities(self, answers: Sequence[Answer]) -> list[float]:
        return predict(
            *_network(self._folder, self.version), answers, normalise=self.manifest.normalise
        )

    def accepts(
        self, key: Key, typed: str, others: Sequence[Card], accepted: Sequence[str]
    ) -> bool:
        known = key.language.code in self.manifest.languages
        return known and self.probabilities([(key.card, typed)])[0] >= self.manifest.threshold
