import re
from statistics import median

import pytest
from wordfreq import zipf_frequency

from engine.cloze.order import Focus, Level, Order
from engine.cloze.quiz import make_quiz
from engine.cloze.serving import spares
from engine.errors import InputError
from engine.items import Distractor


@pytest.fixture(scope="module")
def bees(texts):
    return (texts / "bees.txt").read_text("utf-8")


def wrong(question):
    return {option.text for option in question.distractors + question.spares}


def test_a_harder_level_asks_rarer_words(generator, bees):
    def frequency(level):
        quiz = make_quiz(bees, generator, Order(5, level=level, typed=True))
        return median(zipf_frequency(question.key, "en") for question in quiz.questions)

    assert frequency(Level.EASY) > frequency(Level.HARD) + 0.5


def test_a_terms_quiz_asks_the_words_of_the_subject(generator, texts):
    text = (texts / "volcano.txt").read_text("utf-8")
    keys = [q.key for q in make_quiz(text, generator, Order(6, focus=Focus.TERMS)).questions]
    assert len(keys) == 6
    assert median(zipf_frequency(key, "en") for key in keys) < 4


@pytest.mark.parametrize(
    ("focus", "hint"), [(Focus.VOCABULARY, "fo?r?g?…"), (Focus.GRAMMAR, "forget")]
)
def test_a_typed_gap_shows_the_first_letters_or_the_lemma(generator, focus, hint):
    text = "She has never [forgotten] my birthday."
    (question,) = make_quiz(text, generator, Order(focus=focus, typed=True)).questions
    assert re.fullmatch(hint, question.hint)
    assert not question.distractors
    assert question.grammar == (focus is Focus.GRAMMAR)


def test_a_typed_hint_shows_more_letters_where_another_word_starts_alike(generator):
    text = "The farmer keeps [cows] and pigs. She never [gave up] her dream."
    cows, gave_up = make_quiz(text, generator, Order(typed=True)).questions
    assert (cows.hint[:2], gave_up.hint) == ("co", "g… u…")


@pytest.mark.parametrize("typed", [False, True])
def test_a_terms_quiz_asks_defined_terms_and_asks_them_whole(generator, typed):
    text = """Condensation is the change from a gas to a liquid. Animals that hunt are called
        predators. An electric current is a flow of charge."""
    questions = make_quiz(text, generator, Order(focus=Focus.TERMS, typed=typed)).questions
    assert [q.key for q in questions] == ["Condensation", "predators", "electric current"]


def test_no_spare_would_leave_the_key_far_the_longest_or_shortest():
    options = [Distractor(text, "test") for text in ("hippopotamus", "goat", "crocodile", "hen")]
    assert [spare.text for spare in spares("cow", options)] == ["goat", "hen"]


def test_target_words_are_gapped_in_any_inflection(generator, bees):
    order = Order(typed=True, targets=("to persuade", "Glove", "carry out", "zebra", " "))
    quiz = make_quiz(bees, generator, order)
    assert [question.key for question in quiz.questions] == ["gloves", "carried out", "persuaded"]
    assert "“zebra”: not found" in quiz.notes[0]


def test_spares_are_further_options(generator):
    (question,) = make_quiz("Cows give us [milk] to drink.", generator).questions
    assert 1 <= len(question.spares) <= 4
    assert len(wrong(question) - {"milk"}) == 3 + len(question.spares)


def test_the_teacher_is_warned_of_an_open_gap_and_of_an_unclosed_bracket(generator):
    quiz = make_quiz("I like [soup]. The cat sat on the [mat.", generator, Order(typed=True))
    assert [question.key for question in quiz.questions] == ["soup"]
    assert ["“soup”" in quiz.notes[0], "“[mat”" in quiz.notes[1]] == [True, True]


def test_an_order_for_another_language_is_refused(generator, bees):
    with pytest.raises(InputError, match="English"):
        make_quiz(bees, generator, Order(language="it"))
