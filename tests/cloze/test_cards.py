import subprocess
import sys

import pytest

from engine.cloze.cards import card_options
from engine.cloze.set_options import as_option, options_from_set
from engine.items import Card

NOUNS = "der Hund = the dog|die Gabel = the fork|das Boot = the boat|der Mond = the moon"
VERBS = "essen = to eat|singen = to sing|schlafen = to sleep|kaufen = to buy"
ADJECTIVES = "kalt = cold|müde = tired|teuer = expensive|leer = empty"


def cards(*lists):
    return [Card(*line.split(" = ")) for listed in lists for line in listed.split("|")]


def texts(options):
    return {option.text for option in options}


@pytest.fixture(params=["with the models", "without"])
def options_for(request, generator):
    def without(deck, language):
        return [options_from_set(card, deck, language) for card in deck]

    if request.param == "without":
        return without
    return lambda deck, language: card_options(deck, language, generator)


@pytest.mark.parametrize("backwards", [False, True])
def test_options_are_the_sets_other_answers_of_the_same_word_class(options_for, backwards):
    deck = cards(NOUNS, VERBS, ADJECTIVES)
    if backwards:
        deck = [Card(card.answer, card.prompt) for card in deck]
    for at, options in enumerate(options_for(deck, "de" if backwards else "en")):
        same_class = deck[at // 4 * 4 :][:4]
        assert texts(options) == {card.answer for card in same_class} - {deck[at].answer}
        assert {option.origin for option in options} == {"set"}


@pytest.mark.parametrize(
    ("pair", "language"),
    [
        ("die Straße = the road|die Straße = the lane", "en"),
        ("anfangen = to start|beginnen = to begin", "en"),
        ("der Lärm, der Krach = le bruit|der Krach = le vacarme", "fr"),
        ("das Auto = the car|der Wagen = the car", "en"),
        ("laufen = to run|spazieren = to walk", "en"),
        ("Haus = talo|Haus, Gebäude = rakennus", None),
    ],
)
def test_another_right_translation_is_never_an_option(options_for, pair, language):
    deck = cards(pair, NOUNS, VERBS)
    assert deck[1].answer not in texts(options_for(deck, language)[0])


def test_a_near_synonym_or_a_broader_word_is_kept_out(generator):
    deck = cards("der Pudel = the poodle|der Kahn = the barge", NOUNS)
    poodle, barge, *_ = card_options(deck, "en", generator)
    assert "the dog" not in texts(poodle)
    assert "the boat" not in texts(barge)
    assert "the moon" in texts(poodle) & texts(barge)


def test_close_words_that_contrast_are_the_best_options(generator):
    days = cards("Montag = Monday|Dienstag = Tuesday|Freitag = Friday|Mittwoch = Wednesday")
    monday = card_options(days + cards("Ostern = Easter|Rom = Rome"), "en", generator)[0]
    assert texts(monday[:3]) == {"Tuesday", "Friday", "Wednesday"}


def test_the_generator_makes_up_for_a_small_english_set(generator):
    steps = []
    deck = cards("der Apfel = an apple|schwimmen = to swim")
    apple, swim = card_options(deck, "en", generator, progress=lambda *step: steps.append(step))
    assert len(apple) >= 3 <= len(swim)
    assert all(
        text.startswith("an " if text.split()[1][0] in "aeio" else "a") for text in texts(apple)
    )
    assert all(text.startswith("to ") for text in texts(swim))
    assert {option.origin for option in apple + swim} == {generator.version}
    assert steps[-1] == (2, 2)


@pytest.mark.parametrize(
    ("card", "shown"),
    [
        ("la mochila = the rucksack; the school bag", "the rucksack"),
        ("la goma = the rubber (BE), eraser (AE)", "the rubber"),
        ("dog = der Hund, -e", "der Hund"),
        ("ja, bitte = yes, please", "yes, please"),
        ("Nein danke! = No, thank you!", "No, thank you!"),
        ("tausend = 1,000", "1,000"),
    ],
)
def test_notes_and_alternatives_do_not_make_an_answer_stand_out(card, shown):
    assert as_option(*cards(card)) == shown


def test_a_word_of_unknown_class_is_the_last_resort(generator):
    deck = cards("le chien = dog|lundi = Monday|trois = three|manger = eat")
    assert texts(card_options(deck, "en", generator)[0][:3]).isdisjoint({"Monday", "three", "eat"})


def test_a_small_set_in_an_unknown_language_is_not_padded(generator):
    deck = cards("the dog = koira|the moon = kuu|to eat = syödä")
    assert [texts(options) for options in card_options(deck, None, generator)] == [
        {"kuu"},
        {"koira"},
        set(),
    ]
    assert card_options([], "fr", generator) == []


def test_options_from_the_set_load_no_model():
    heavy = {"nltk", "ctranslate2", "lightgbm", "torch"}
    script = f"import sys, engine.cloze.set_options; sys.exit(bool({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
