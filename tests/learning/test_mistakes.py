import pytest

from engine.grading.meaning.classifier import Classifier
from engine.items import Card, Distractor, Question
from engine.learning.mistakes import dictionary_word, for_card, offering
from engine.training.meaning_examples import labelled


@pytest.fixture(scope="module")
def judge():
    return Classifier.load()


@pytest.mark.parametrize(
    ("language", "typed", "word"),
    [
        ("en", "The  WOLF!!! 🐺", "the wolf"),
        ("en", "<b>to borrow</b>", "to borrow"),
        ("en", "Thursday", "thursday"),
        ("de", "der Wolf", "der wolf"),
        ("fr", "L’arbre", "l'arbre"),
        ("es", "el lobo.", "el lobo"),
    ],
)
def test_only_the_word_survives(language, typed, word):
    assert dictionary_word(typed, language) == word


@pytest.mark.parametrize(
    ("language", "answers"),
    [
        (
            "en",
            "the shit|f u c k|idiot|Kevin|Hitler|Jew|you smell|the the dog|asdfg|idk|42|?|a.com",
        ),
        ("de", "die Scheiße|der Idiot|fuck|Hitler|Lena|du stinkst|der Jude"),
        ("fr", "merde|la pute|fuck|Kevin"),
        ("es", "mierda|idiota|fuck"),
        ("it", "il lupo"),
        (None, "wolf"),
    ],
)
def test_free_text_names_and_abuse_never_pass(language, answers):
    assert [text for text in answers.split("|") if dictionary_word(text, language)] == []


def test_a_cards_mistakes_look_like_its_answer(judge):
    typed = ["thursday", "the week", "tuesdays"]
    assert for_card(Card("Dienstag", "Tuesday"), typed, "en", judge) == ["Thursday"]
    typed = ["das messer", "messer"]
    assert for_card(Card("spoon", "der Löffel"), typed, "de", judge) == ["das Messer"]
    assert for_card(Card("etwas", "something"), ["somebody"], "en", judge) == []


def test_no_right_answer_of_the_check_becomes_a_wrong_option(judge):
    check = list(labelled("check-grader.tsv"))[::3]
    passed = [a.right for a in check if for_card(a.card, [a.typed], a.language, judge)]
    assert passed.count(True) == 0
    assert passed.count(False) > 20


def test_mistakes_go_ahead_of_generated_options_but_leave_one():
    wrong = tuple(Distractor(text, "default-1") for text in ("milk", "silk", "jam", "tea"))
    question = offering(
        Question("Bees make ____.", "honey", wrong[:3], wrong[3:]), ["jam", "oil", "ink"]
    )
    assert [(o.text, o.origin) for o in question.distractors] == [
        ("jam", "mistake"),
        ("oil", "mistake"),
        ("milk", "default-1"),
    ]
    assert [o.text for o in question.spares] == ["ink", "silk", "tea"]
