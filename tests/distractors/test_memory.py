"""What saves memory changes no result."""

import json
import random

import numpy as np
import pytest
from wordfreq import top_n_list

from engine.models.embedder import MOST_TOKENS, MULTILINGUAL, multilingual_embedder
from engine.models.encoder import Encoder, unit
from engine.models.packed import Packed
from engine.models.pieces import LONGEST_PIECE


@pytest.mark.parametrize(("kind", "error"), [(np.int16, 1e-5), (np.int8, 3e-3)])
def test_packed_vectors_give_the_same_products(kind, error):
    vectors = unit(np.random.default_rng(0).normal(size=(1300, 384)).astype(np.float32))
    vectors[7] = 0
    packed = Packed.of(vectors, kind)
    assert np.allclose(packed.products(vectors[:9]), vectors[:9] @ vectors.T, 0, error)
    assert np.allclose(packed.products(vectors[:9], 600), vectors[:9] @ vectors[:600].T, 0, error)
    assert np.allclose(packed[[7, 1299]], vectors[[7, 1299]], 0, error)


def test_the_tokenizer_on_disk_cuts_texts_as_the_models_own_does():
    usual = Encoder(MULTILINGUAL).tokenizer
    usual.enable_truncation(MOST_TOKENS)
    assert max(len(p) for p, _ in json.loads(usual.to_str())["model"]["vocab"]) <= LONGEST_PIECE
    words = [word for code in ("en", "de", "fr", "es", "ru") for word in top_n_list(code, 8000)]
    words += [
        "",
        "<mask>",
        "</s>",
        "ﬁn",
        "𓀀𓀁",
        "a𓀀b",
        "漢字",
        "🙂",
        "e\u0301",
        "\t",
        "\0",
        "▁",
    ] * 300
    chance = random.Random(0)
    for length in [1, 2, 5] * 1000 + [200] * 5:
        text = chance.choice([" ", "", "-", ", "]).join(chance.choices(words, k=length))
        text = chance.choice([text, text.title(), text.upper()])
        assert multilingual_embedder().tokens(text) == usual.encode(text).ids, text
