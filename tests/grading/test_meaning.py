import random

import pytest

from engine.grading.judge import judge
from engine.grading.meaning import MeaningJudge
from engine.grading.meaning.classifier import Classifier
from engine.grading.verdict import Strictness, Verdict
from engine.items import Card
from engine.language import LANGUAGES
from engine.language.tables import entries
from engine.training import meaning
from engine.training.meaning_examples import examples

UNLISTED = [
    ("en", "Beute", "prey", "quarry"),
    ("fr", "Das ist sehr einfach.", "C'est très facile.", "C'est très simple."),
    ("es", "der Streit", "el altercado", "la pelea"),
    ("de", "to verify", "überprüfen", "nachprüfen"),
]


@pytest.fixture(scope="module")
def second_look():
    return MeaningJudge.load().judge


@pytest.mark.parametrize(("language", "prompt", "answer", "typed"), UNLISTED)
def test_a_synonym_that_no_table_lists_is_accepted(second_look, language, prompt, answer, typed):
    card = Card(prompt, answer)
    assert not judge(card, typed, language=language).settled
    judgement = second_look(card, typed, language=language)
    assert judgement.verdict == "synonym"
    assert answer.rstrip(".") in judgement.reason


@pytest.mark.parametrize(
    ("language", "prompt", "answer", "typed"),
    [
        ("de", "Saturday", "Samstag", "Sonntag"),
        ("en", "links", "left", "right"),
        ("en", "nicht dürfen", "mustn't", "needn't"),
        ("de", "to get up", "aufstehen", "stehen auf"),
        ("en", "Ulme", "elm", "maple"),
        ("en", "gelangweilt", "bored", "boring"),
        ("en", "Beute", "prey", "quarry, hunter"),
        ("en", "Beute", "prey", "no quarry"),
        ("en", "Beute", "prey", "qwrtz"),
        ("en", "Beute", "prey", "keine Ahnung"),
        ("es", "der Streit", "el altercado", "el pelea"),
        (
            "en",
            "Der Hund jagt das Kind.",
            "The dog chases the child.",
            "The child pursues the dog.",
        ),
        ("fr", "wissen", "savoir", "connaître"),
        ("es", "die Mappe", "la carpeta", "el mapa"),
        ("en", "Ich habe zwei Brüder.", "I have two brothers.", "I have three siblings."),
        ("fr", "die Bibliothek", "la bibliothèque", "la librairie"),
        ("fr", "Ich bin müde.", "Je suis fatigué.", "Tu es épuisé."),
        ("es", "der Löffel", "la cuchara", "el tenedor"),
        ("it", "die Katze", "il gatto", "il micio"),
    ],
)
def test_a_related_answer_stays_wrong(second_look, language, prompt, answer, typed):
    judgement = second_look(Card(prompt, answer), typed, language=language)
    assert (judgement.verdict, judgement.settled) == ("wrong", True)


def test_a_synonym_needs_its_article_too(second_look):
    card, lenient = Card("der Streit", "el altercado"), Strictness(articles=False)
    assert second_look(card, "pelea", language="es").verdict == "typo"
    assert second_look(card, "pelea", language="es", strictness=lenient).verdict == "synonym"


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("La Bagnole!", "synonym"),
        ("la bagnolle", "typo"),
        ("le bagnole", "wrong"),
        ("le bus", "wrong"),
    ],
)
def test_an_answer_that_the_teacher_accepted_is_judged_like_the_cards(second_look, typed, verdict):
    card = Card("die Kiste", "le tacot")
    assert second_look(card, typed, language="fr", accepted=["la bagnole"]).verdict == verdict


def test_an_answer_that_fits_another_card_better_is_not_accepted(second_look):
    card, rival = Card("riesig", "huge"), Card("kolossal", "mammoth")
    assert second_look(card, "colossal", language="en").verdict == "synonym"
    assert second_look(card, "colossal", language="en", others=[rival]).verdict == "wrong"


def test_a_second_look_never_lowers_a_verdict_and_always_settles(second_look):
    rng, best_first = random.Random(5), list(Verdict)
    for example in rng.sample(examples(), 150):
        at = rng.randrange(len(example.typed))
        typed = (
            example.typed[:at] + rng.choice(["", "", ",", "/ ", "'", "…", "7"]) + example.typed[at:]
        )
        first = judge(example.card, typed, language=example.language)
        second = second_look(example.card, typed, language=example.language)
        assert second.settled
        assert best_first.index(second.verdict) <= best_first.index(first.verdict)


def test_each_line_of_contrasts_has_as_many_words_in_every_language():
    for cells in entries("contrasts.txt"):
        assert len({len(cells[code]) for code in LANGUAGES}) == 1, cells


def test_a_retrained_classifier_is_saved_and_served(monkeypatch, tmp_path):
    monkeypatch.setattr(meaning, "examples", lambda: examples()[::40])
    classifier, report = meaning.train_classifier()
    classifier.save(tmp_path)
    assert "calibration error" in report
    assert Classifier.load(tmp_path).version == classifier.version != Classifier.load().version
    card = Card("Ulme", "elm")
    assert MeaningJudge(classifier).judge(card, "bicycle", language="en").verdict == "wrong"
