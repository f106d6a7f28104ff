from statistics import median

import pytest
from wordfreq import zipf_frequency

from engine.cloze.order import Focus, Level, Order
from engine.cloze.quiz import make_quiz
from engine.errors import InputError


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


def test_a_grammar_quiz_mixes_verb_forms_with_grammar_words(generator, bees):
    questions = make_quiz(bees, generator, Order(focus=Focus.GRAMMAR)).questions
    assert len(questions) == 10
    assert all(question.grammar for question in questions)
    verbs = [
        question for question in questions if any(o.startswith("to ") for o in wrong(question))
    ]
    assert 0 < len(verbs) < 8


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("She has [written] three letters.", "write, writes, wrote, writing, to write"),
        ("My brother [plays] the piano every day.", "play, playing, to play"),
        ("They [walked] home after the film.", "walks, walking, to walk"),
        ("You must [wash] your hands.", "washes, washed, washing, to wash"),
        ("She wants to become [an] engineer.", "a, the, (no article)"),
        ("Lessons start [at] nine o'clock.", "for, in, into, of, on, to, with"),
    ],
)
def test_grammar_options_come_from_the_keys_paradigm_and_no_other_tense(generator, text, allowed):
    (question,) = make_quiz(text, generator, Order(focus=Focus.GRAMMAR)).questions
    assert len(question.distractors) == 3
    assert wrong(question) <= set(allowed.split(", "))


def test_a_grammar_gap_that_allows_both_articles_is_left_out(generator):
    quiz = make_quiz("Please bring me [a] chair.", generator, Order(focus=Focus.GRAMMAR))
    assert quiz.questions == []


def test_a_terms_quiz_asks_the_words_of_the_subject(generator, texts):
    text = (texts / "volcano.txt").read_text("utf-8")
    keys = [q.key for q in make_quiz(text, generator, Order(6, focus=Focus.TERMS)).questions]
    assert len(keys) == 6
    assert median(zipf_frequency(key, "en") for key in keys) < 4


@pytest.mark.parametrize(
    ("focus", "hints", "grammar"),
    [(Focus.VOCABULARY, ["w…", ""], [False, True]), (Focus.GRAMMAR, ["write", ""], [True, True])],
)
def test_a_typed_gap_shows_the_first_letter_or_the_lemma(generator, focus, hints, grammar):
    text = "She has [written] three letters. He is good [at] chess."
    questions = make_quiz(text, generator, Order(focus=focus, typed=True)).questions
    assert [question.hint for question in questions] == hints
    assert [question.grammar for question in questions] == grammar
    assert not any(question.distractors for question in questions)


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
