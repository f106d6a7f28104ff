"""A transformer encoder from Hugging Face, run by CTranslate2.

A text's result does not depend on the other texts in its batch. CTranslate2 scales each token's
activations on its own, and a text is always padded to the same width: padding tips the rounding.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from itertools import groupby

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from engine.models.checkpoint import Checkpoint

Floats = NDArray[np.float32]

TOKENS_PER_BATCH = 384
WIDTH_STEP = 8
MOST_THREADS = 4


class Encoder:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.folder = checkpoint.folder()
        # A batch to each core. Threads that share a batch stall whenever the server is busy.
        self._threads = min(os.cpu_count() or 1, MOST_THREADS)
        self._network = ctranslate2.Encoder(
            str(self.folder / "encoder"),
            compute_type="int8",
            inter_threads=self._threads,
            intra_threads=1,
        )

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return _tokenizer((self.folder / "tokenizer.json").read_bytes())

    def read(self, texts: Sequence[list[int]], pick: Callable[[int, Floats], Floats]) -> Floats:
        """Stack `pick(position in texts, that text's token states)` for tokenised texts."""
        return np.stack(self.read_each(texts, pick))

    def read_each(
        self,
        texts: Sequence[list[int]],
        pick: Callable[[int, Floats], Floats],
        types: Sequence[list[int]] = (),
    ) -> list[Floats]:
        """`read` for results of any shape. `types` gives each token's type.

        Texts with types are long, and are read one by one.
        """

        def run(batch: list[int]) -> list[Floats]:
            own = [texts[at] for at in batch]
            if types:
                output = self._network.forward_batch(own, token_type_ids=[types[batch[0]]])
            else:
                padded = np.array([t + [0] * (_width(t) - len(t)) for t in own], np.int32)
                lengths = np.array([len(text) for text in own], np.int32)
                views = map(ctranslate2.StorageView.from_array, (padded, lengths))
                output = self._network.forward_batch(*views)
            states = np.asarray(output.last_hidden_state)
            return [
                pick(at, row[: len(texts[at])]).copy()
                for at, row in zip(batch, states, strict=True)
            ]

        order = sorted(range(len(texts)), key=lambda at: -len(texts[at]))
        batches = ([at] for at in order) if types else _batches(order, texts)
        with ThreadPoolExecutor(self._threads) as pool:
            rows = [row for done in pool.map(run, batches) for row in done]
        return [rows[at] for at in np.argsort(order)]


@cache
def _tokenizer(described: bytes) -> Tokenizer:
    """A proofreader has the same as its masked model, and one takes long to build."""
    tokenizer: Tokenizer = Tokenizer.from_buffer(described)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # "<mask>" in a user's text stays text.
    return tokenizer


def _width(text: list[int]) -> int:
    return -(-len(text) // WIDTH_STEP) * WIDTH_STEP


def _batches(by_length: list[int], texts: Sequence[list[int]]) -> Iterator[list[int]]:
    for width, group in groupby(by_length, lambda at: _width(texts[at])):
        alike, size = list(group), max(TOKENS_PER_BATCH // width, 1)
        yield from (alike[start : start + size] for start in range(0, len(alike), size))


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(vectors, axis=-1, keepdims=True)
    scaled: Floats = np.divide(vectors, np.maximum(lengths, 1e-9))
    return scaled
