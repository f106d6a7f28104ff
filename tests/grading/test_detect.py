import pytest

from engine.language.detect import detect_language


@pytest.mark.parametrize(
    ("answers", "language"),
    [
        (["giraffe", "hedgehog", "squirrel"], "en"),
        (["der Igel", "Katze", "Maus"], "de"),
        (["l'oiseau (m.)", "le chat", "cheval"], "fr"),
        (["perro", "gato", "rojo, -a"], "es"),
        (["Bees make honey from the nectar of flowers."], "en"),
        (["il cane", "la finestra", "il gatto"], None),
        (["de hond", "de kat", "het huis"], None),
        (["кошка", "собака"], None),
        (["hotel", "taxi"], None),
        (["1789", "?"], None),
        ([], None),
    ],
)
def test_a_few_answers_give_their_language_or_none(answers, language):
    assert detect_language(answers) == language
