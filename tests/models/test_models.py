import numpy as np

from engine.items import Gap
from engine.models.embedder import embedder
from engine.models.masked import masked_model


def likeliest(gap):
    model = masked_model()
    return model.words[model.log_probabilities([gap])[0].argmax()]


def test_the_blank_is_filled_at_any_place_in_the_sentence():
    assert likeliest(Gap("____ is the capital of France.", "")) == "paris"
    assert likeliest(Gap("He took a deep ____ and jumped.", "")) == "breath"
    assert likeliest(Gap("She turned on the tap and filled the glass with", "")) == "water"


def test_the_neighbouring_sentences_count():
    stem = "The ____ was enormous."
    assert likeliest(Gap(stem, "", prev="We saw an elephant at the zoo.")) == "elephant"
    assert likeliest(Gap(stem, "", next="It was the biggest cake in the bakery.")) == "cake"
    assert likeliest(Gap(stem, "")) not in ("elephant", "cake")


def test_a_users_mask_token_is_not_the_blank():
    assert likeliest(Gap("He wrote <mask> and took a deep ____.", "")) == "breath"


def test_a_stem_longer_than_the_model_can_read_keeps_its_blank():
    padding = "It was a long day. " * 300
    assert likeliest(Gap(f"{padding}He took a deep ____ and jumped. {padding}", "")) == "breath"


def test_a_vector_does_not_depend_on_its_batch():
    texts = ["a small dog", "photosynthesis", "The river flows to the sea. " * 40, "puppy"]
    together = embedder().embed(texts)
    alone = np.vstack([embedder().embed([text]) for text in texts])
    assert np.allclose(together, alone, atol=0.01)
    assert together[0] @ together[3] > together[0] @ together[1] + 0.3
