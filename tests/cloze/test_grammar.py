from itertools import product

import pytest

from engine.cloze.grammar import Kind, point_of
from engine.cloze.order import Focus, Order
from engine.cloze.quiz import make_quiz
from engine.items import Gap

GRAMMAR = Order(focus=Focus.GRAMMAR)


def wrong(question):
    return {option.text for option in question.distractors + question.spares}


def considered(text, language="en"):
    before, key, after = text.replace("]", "[").split("[")
    point = point_of(Gap(f"{before}____{after}", key, language=language))
    return {*point.suspects, *point.impossible}


def test_a_beginners_story_gives_ten_questions_of_several_kinds(generator, texts):
    questions = make_quiz((texts / "picnic.txt").read_text("utf-8"), generator, GRAMMAR).questions
    assert len(questions) == 10
    assert all(question.grammar for question in questions)
    kinds = {point_of(Gap(question.stem, question.key)).kind for question in questions}
    assert Kind.VERB in kinds
    assert len(kinds) >= 4


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("She has [written] three letters.", "write, writes, wrote, writing"),
        ("Tom [plays] chess every day.", "play, playing, to play, was play, has play"),
        ("They [walked] home after the film.", "walks, walking, to walk, were walk, have walk"),
        ("You must [wash] your hands.", "washes, washed, washing, to wash"),
        ("She wants to become [an] engineer.", "a, many, these, (no article)"),
        ("Lessons start [at] nine o'clock.", "in, into, on"),
        ("My shoes [are] under the bed.", "am, be, been, is"),
        ("We gave [them] some tea.", "their, they, they're"),
        ("He went out [although] it was cold.", "despite, however, in spite of, because of"),
        ("An ox is [heavier] than a goat.", "heavy, heaviest, more heavier, most heavy"),
        ("He [has eaten] it.", "have eaten, has eat, has eating, has eats, has ate, have eat, "
         "have eating"),
    ],
)  # fmt: skip
def test_options_are_the_keys_relatives_that_the_sentence_rules_out(generator, text, allowed):
    (question,) = make_quiz(text, generator, GRAMMAR).questions
    assert len(question.distractors) == 3
    assert wrong(question) <= set(allowed.split(", "))


@pytest.mark.parametrize(
    ("text", "right_too"),
    [
        ("In 1492 Columbus [reached] the islands.", "reaches"),
        ("The oldest of the sailors [shouted] a warning.", "shout, shouts"),
        ("She [put] the cup on the shelf.", "puts"),
        ("I have [cleaned] the kitchen.", "to clean"),
        ("Have you [got] a pen?", "to get, gotten"),
        ("We watched the ship [sail] away.", "sailing"),
        ("Please bring me [a] chair.", "the"),
        ("They walked to [the] church.", "a, (no article)"),
        ("We fed [the] sheep in the field.", "many, these, (no article)"),
        ("She caught [a] fish.", "many, these, (no article)"),
        ("He handed the map [to] his friend.", "for"),
        ("She [has worked] here for years.", "has work"),
    ],
)
def test_what_would_be_right_too_is_never_considered(text, right_too):
    assert considered(text)
    assert considered(text).isdisjoint(right_too.split(", "))


def test_any_run_of_words_is_a_point_without_itself_among_the_options_or_is_none(texts):
    text = "Do the washing, won't you? I'd rather not be being told; it has to be the most so."
    words = [*text.split(), *(texts / "picnic.txt").read_text("utf-8").split()[:30]]
    points = 0
    for start, length in product(range(len(words)), (1, 2, 3)):
        key = " ".join(words[start : start + length]).strip(".,;?")
        stem = " ".join([*words[:start][-6:], "____", *words[start + length :][:6]])
        if point := point_of(Gap(stem, key)):
            points += 1
            assert key.lower() not in {*point.suspects, *point.impossible}
    assert points > 20


def test_options_keep_the_texts_british_spelling():
    assert "travelling" in considered("They [travelled] by boat.")


@pytest.mark.parametrize(
    ("text", "right_too"),
    [("Wir laufen in [den] Wald.", {"dem", "einem"}), ("Er fährt [mit] dem Zug.", {"vor", "aus"})],
)
def test_a_german_option_has_a_case_that_cannot_stand_there(text, right_too):
    assert len(considered(text, "de")) >= 3
    assert considered(text, "de").isdisjoint(right_too)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("We ate [an] orange.", "a / an"),
        ("The shop opens [on] Monday.", "in / on / at"),
        ("I lent Tim [my] bike.", "I"),
        ("Yesterday they [were] late.", "be"),
        ("She [has been reading] all day.", "read"),
    ],
)
def test_a_typed_grammar_gap_says_what_kind_of_word_it_wants(generator, text, hint):
    (question,) = make_quiz(text, generator, Order(focus=Focus.GRAMMAR, typed=True)).questions
    assert question.hint == hint


@pytest.mark.parametrize(
    ("stem", "key", "suits"),
    [
        ("Last night we ____ a film.", "watched", True),
        ("We ____ a film.", "watched", False),
        ("They want to ____ a film.", "watch", False),
    ],
)
def test_a_verb_is_typed_only_if_its_tense_is_fixed_and_its_hint_is_not_the_key(stem, key, suits):
    assert point_of(Gap(stem, key)).suits_typing is suits
