import pytest

from engine.cloze.blemishes import blemish
from engine.cloze.order import Order
from engine.cloze.quiz import make_quiz
from engine.cloze.sentences import Sentence


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "The ferry was late again He had to wait for an hour."),
        ("en", "We admired the tower because of it's height."),
        ("en", "They recieved the parcel on on Monday,and opened it acordinggly."),
        ("en", "The guard was stabbed outside the station."),
        ("de", "Der Täter hatte zwei Menschen erstochen."),
        ("fr", "Il a été poignardé devant la gare."),
        ("es", "El hombre fue asesinado en su casa."),
    ],
)
def test_a_faulty_or_upsetting_sentence_counts_against_its_gaps(language, text):
    assert blemish(Sentence(text, language=language)) >= 2


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "She said, “We leave at 9 a.m., so it's time for bed.”"),
        ("en", "Chlorophyll lets the leaf absorb sunlight."),
        ("de", "Die Gemeinde baut den gleichen Deich."),
        ("fr", "L'école est située près de la gare."),
        ("es", "Los vecinos plantaron árboles en la plaza."),
    ],
)
def test_a_clean_sentence_does_not(language, text):
    assert blemish(Sentence(text, language=language)) == 0


def test_the_quiz_asks_the_clean_sentence(generator):
    text = (
        "The gunman paid close attention to the man that he had stabbed. "
        "The children paid close attention to the story that she was telling."
    )
    (question,) = make_quiz(text, generator, Order(1)).questions
    assert "children" in question.stem
