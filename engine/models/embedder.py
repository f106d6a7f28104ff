"""Words and sentences as vectors whose dot product is their likeness in meaning."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from engine.models.encoder import Checkpoint, Encoder, Floats, unit

MINILM = Checkpoint(
    "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
)
MULTILINGUAL = Checkpoint(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
)
DIMENSIONS = 384
MOST_TOKENS = 128


class Embedder:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.encoder = Encoder(checkpoint)
        self.encoder.tokenizer.enable_truncation(MOST_TOKENS)

    def embed(self, texts: Sequence[str]) -> Floats:
        """One unit vector for each text."""
        if not texts:
            return np.zeros((0, DIMENSIONS), np.float32)
        tokens = [self.encoder.tokenizer.encode(text).ids for text in texts]
        return unit(self.encoder.read(tokens, lambda _, states: states.mean(axis=0)))


@cache
def embedder() -> Embedder:
    return Embedder(MINILM)


@cache
def multilingual_embedder() -> Embedder:
    return Embedder(MULTILINGUAL)
