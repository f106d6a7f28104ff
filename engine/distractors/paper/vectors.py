"""Word2Vec (CBOW). A phrase or sentence is the mean of its words."""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

from engine.cache import built_once
from engine.distractors.paper.corpus import Corpus, terms
from engine.errors import InputError
from engine.models.encoder import Floats, unit

DIMENSIONS = 100
EPOCHS = 20


def _train(corpus: Corpus, folder: Path) -> None:
    print("Learning word vectors, once for this corpus", file=sys.stderr)
    try:
        model = Word2Vec(
            corpus_file=str(corpus.terms_file),
            sg=0,
            vector_size=DIMENSIONS,
            window=10,
            min_count=2,
            alpha=0.05,
            epochs=EPOCHS,
            workers=1,  # More would make each build differ.
            seed=0,
        )
    except RuntimeError as error:  # gensim's way to say that its vocabulary is empty.
        raise InputError("No word stands twice in the corpus: name a larger one.") from error
    np.savez(folder / "vectors.npz", terms=model.wv.index_to_key, vectors=unit(model.wv.vectors))


class WordVectors:
    def __init__(self, corpus: Corpus) -> None:
        folder = built_once(f"{corpus.name}-vectors", lambda folder: _train(corpus, folder))
        with np.load(folder / "vectors.npz") as saved:
            self._rows = {term: row for row, term in enumerate(saved["terms"].tolist())}
            self._vectors: Floats = saved["vectors"]

    def embed(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each text; zeros if none of its words is known."""
        sums = np.zeros((len(texts), DIMENSIONS), np.float32)
        for at, text in enumerate(texts):
            rows = [self._rows[term] for term in terms(text) if term in self._rows]
            sums[at] = self._vectors[rows].sum(axis=0)
        return unit(sums)
