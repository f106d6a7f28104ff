"""Topic distributions from latent Dirichlet allocation: π and γ in equation 1."""

import heapq
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from gensim.corpora import Dictionary
from gensim.models import LdaModel

from engine.cache import built_once
from engine.distractors.paper.corpus import Corpus, terms
from engine.errors import InputError
from engine.models.encoder import Floats

TOPICS = 100
MOST_TERMS = 30_000
FEWEST_PASSAGES = 3
DOCUMENT_TERMS = 80
MOST_DOCUMENTS = 100_000
PASSES = 10


def _documents(corpus: Corpus) -> Iterator[str]:
    """Runs of neighbouring passages: they share a subject, and one gloss is too short for LDA."""
    document: list[str] = []
    for passage in corpus.term_lists():
        document += passage
        if len(document) >= DOCUMENT_TERMS:
            yield " ".join(document)
            document = []
    if document:
        yield " ".join(document)


def _train(corpus: Corpus, folder: Path) -> None:
    print("Learning topics, once for this corpus", file=sys.stderr)
    vocabulary = Dictionary(corpus.term_lists())
    vocabulary.filter_extremes(no_below=FEWEST_PASSAGES, no_above=1.0, keep_n=MOST_TERMS)
    if not vocabulary:
        raise InputError(
            f"No word stands in {FEWEST_PASSAGES} paragraphs of the corpus: name a larger one."
        )
    # A sample in random order: online LDA would favour the last subjects of a sorted corpus.
    draw = random.Random(0).random
    sample = heapq.nsmallest(MOST_DOCUMENTS, _documents(corpus), key=lambda _: draw())
    bags = [vocabulary.doc2bow(document.split()) for document in sample]
    model = LdaModel(bags, TOPICS, vocabulary, passes=PASSES, eval_every=None, random_state=0)
    listed = [vocabulary[number] for number in range(len(vocabulary))]
    np.savez(folder / "topics.npz", terms=listed, weights=model.expElogbeta)


class Topics:
    def __init__(self, corpus: Corpus) -> None:
        folder = built_once(f"{corpus.name}-topics", lambda folder: _train(corpus, folder))
        # gensim's own files are pickles. Inference needs only these two arrays.
        with np.load(folder / "topics.npz") as saved:
            self._vocabulary = Dictionary()
            self._vocabulary.token2id = {
                term: at for at, term in enumerate(saved["terms"].tolist())
            }
            self._model = LdaModel(num_topics=TOPICS, id2word=self._vocabulary)
            self._model.expElogbeta = saved["weights"]

    def of(self, text: str) -> Floats:
        """The text's share of each topic; even shares if none of its words is known."""
        self._model.random_state.seed(0)  # Inference starts from a random guess.
        [weights], _ = self._model.inference([self._vocabulary.doc2bow(terms(text))])
        shares: Floats = weights / weights.sum()
        return shares
