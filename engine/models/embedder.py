"""Words and sentences as vectors whose dot product is their likeness in meaning."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from engine.models.checkpoint import Checkpoint
from engine.models.encoder import Encoder, Floats, unit
from engine.models.pieces import Pieces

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

    def embed(self, texts: Sequence[str]) -> Floats:
        """One unit vector for each text."""
        if not texts:
            return np.zeros((0, DIMENSIONS), np.float32)
        tokens = [self.tokens(text) for text in texts]
        return unit(self.encoder.read(tokens, lambda _, states: states.mean(axis=0)))

    def tokens(self, text: str) -> list[int]:
        tokens: list[int] = self.encoder.tokenizer.encode(text).ids
        return [*tokens[:-1][: MOST_TOKENS - 1], tokens[-1]]


class MultilingualEmbedder(Embedder):
    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__(checkpoint)
        self._pieces = Pieces(self.encoder.folder)

    def tokens(self, text: str) -> list[int]:
        return self._pieces.encode(text, MOST_TOKENS)


@cache
def embedder() -> Embedder:
    return Embedder(MINILM)


@cache
def multilingual_embedder() -> Embedder:
    return MultilingualEmbedder(MULTILINGUAL)
