import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.items import Gap
from engine.language.english.articles import indefinite_article
from engine.language.english.forms import forms_of, inflect, is_uncountable, lemma, variants
from engine.language.english.lexicon import Pos, entry
from engine.language.english.tagging import tag, tag_gap


@pytest.mark.parametrize(
    ("stem", "key", "pos", "forms", "base"),
    [
        ("They ____ the plants every day.", "water", Pos.VERB, ("VB",), "water"),
        ("The ____ is too cold for a swim.", "water", Pos.NOUN, ("NN",), "water"),
        ("The ____ turn red in autumn.", "leaves", Pos.NOUN, ("NNS",), "leaf"),
        ("She usually ____ the house at eight.", "leaves", Pos.VERB, ("VBZ",), "leave"),
        ("He ____ before dawn.", "left", Pos.VERB, ("VBD",), "leave"),
        ("He has already ____ .", "left", Pos.VERB, ("VBN",), "leave"),
        ("The road is ____ than the path.", "wider", Pos.ADJECTIVE, ("JJR",), "wide"),
        ("She spoke ____ .", "softly", Pos.ADVERB, ("RB",), "softly"),
        ("We taught him to ____ the waves.", "surf", Pos.VERB, ("VB",), "surf"),
        ("I know that you are ____ and fair.", "kind", Pos.ADJECTIVE, ("JJ",), "kind"),
        ("Milk is soured by ____ .", "bacteria", Pos.NOUN, ("NNS",), "bacterium"),
        ("Flour is weighed in ____ .", "Grams", Pos.NOUN, ("NNS",), "gram"),
        ("The Moon ____ the Earth.", "orbits", Pos.VERB, ("VBZ",), "orbit"),
        ("Iron ____ when it is wet.", "rusts", Pos.VERB, ("VBZ",), "rust"),
        ("Cacti ____ water in their stems.", "store", Pos.VERB, ("VB",), "store"),
        ("What does water do in winter?", "freezes", Pos.VERB, ("VBZ",), "freeze"),
        ("What flows through a wire?", "current", Pos.NOUN, ("NN",), "current"),
    ],
)
def test_the_sentence_decides_the_part_of_speech(stem, key, pos, forms, base):
    (word,) = tag_gap(Gap(stem, key)).key
    assert (word.pos, word.forms, word.lemma) == (pos, forms, base)


def test_names_numbers_and_grammar_words_are_told_apart():
    assert [(word.text, word.pos) for word in tag("Anna didn’t pay 3.50 in Rome.")] == [
        ("Anna", Pos.NAME),
        ("did", Pos.FUNCTION),
        ("n’t", Pos.FUNCTION),
        ("pay", Pos.VERB),
        ("3.50", Pos.NUMBER),
        ("in", Pos.FUNCTION),
        ("Rome", Pos.NAME),
        (".", Pos.PUNCTUATION),
    ]


@given(st.text(max_size=80))
def test_any_text_is_tagged_without_losing_a_character(text):
    words = tag(text)
    assert all(text[word.start : word.end] == word.text for word in words)
    assert "".join(word.text for word in words) == "".join(text.split())


@pytest.mark.parametrize(
    ("base", "form", "expected"),
    [
        ("mouse", "NNS", "mice"),
        ("nucleus", "NNS", "nuclei"),
        ("sheep", "NNS", "sheep"),
        ("chloroplast", "NNS", "chloroplasts"),
        ("information", "NNS", None),
        ("police", "NN", None),
        ("write", "VBN", "written"),
        ("stop", "VBG", "stopping"),
        ("carry", "VBZ", "carries"),
        ("bad", "JJS", "worst"),
        ("beautiful", "JJR", None),
    ],
)
def test_only_forms_in_use_are_made(base, form, expected):
    assert inflect(base, form) == expected
    if expected:
        pos = Pos({"N": "n", "V": "v", "J": "a"}[form[0]])
        assert lemma(expected, pos) == base
        assert form in forms_of(expected, pos)


@pytest.mark.parametrize(
    "pair",
    [
        "colour Colors", "analysed analyzing", "e-mail email", "went go", "mice mouse",
        "haemoglobin hemoglobin", "sulphur sulfur", "children's child", "grey gray", "U.S. US",
    ],
)  # fmt: skip
def test_spellings_and_inflections_of_one_word_are_variants(pair):
    first, second = pair.split()
    assert variants(first) & variants(second)


@pytest.mark.parametrize("pair", ["four for", "rise raise", "prize price", "poet pet", "news new"])
def test_words_that_only_look_alike_are_not_variants(pair):
    first, second = pair.split()
    assert not variants(first) & variants(second)


def test_the_article_goes_by_sound():
    phrases = """
        an apple, a pear, an hour, a house, an honest man, a unit, an uninvited guest, a European,
        an umbrella, a useful tip, an usher, a one-way street, an onion, an X-ray, an MRI, a UFO,
        a NATO base, an mRNA, an 8, an 18th, a 180, an 11,000, a 100, a year
    """
    for phrase in re.split(r",\s+", phrases.strip()):
        article, rest = phrase.split(maxsplit=1)
        assert indefinite_article(rest) == article, phrase


def test_the_dictionary_knows_capitals_topics_and_objects():
    assert entry("dna", Pos.NAME).spelling == "DNA"
    assert entry("giraffe", Pos.NOUN).topic == "animal"
    assert entry("arrive", Pos.VERB).object_share < 0.1 < entry("bring", Pos.VERB).object_share
    assert entry("blorft", Pos.NOUN) is None
    assert is_uncountable("furniture")
    assert not is_uncountable("chair")
