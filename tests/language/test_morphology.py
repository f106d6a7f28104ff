import pytest

from engine.distractors.agreeing.slot import readings_of, sounds_right
from engine.language.morphology import morphology


@pytest.mark.parametrize(
    ("language", "form", "lemma", "cell", "not_cell"),
    [
        ("de", "Kindern", "Kind", "p.dat", "p.nom"),
        ("de", "Staaten", "Staat", "p.nom", "m.nom"),
        ("de", "Studenten", "Student", "m.acc", "m.nom"),
        ("de", "Tür", "Tür", "f.nom", "m.nom"),
        ("de", "Museum", "Museum", "n.nom", "m.nom"),
        ("de", "ging", "gehen", "I3s", "P3s"),
        ("de", "anfängt", "anfangen", "P3s.last", "P3s"),
        ("de", "großen", "groß", "-en", "-e"),
        ("fr", "chevaux", "cheval", "mp", "ms"),
        ("fr", "finissent", "finir", "P3p", "P3s"),
        ("fr", "heureuse", "heureux", "fs", "ms"),
        ("es", "problema", "problema", "ms", "fs"),
        ("es", "dolor", "dolor", "ms", "fs"),
        ("es", "canciones", "canción", "fp", "mp"),
        ("es", "tuvo", "tener", "J3s", "P1s"),
        ("es", "prepara", "preparar", "P3s", "T3s"),
    ],
)
def test_a_form_has_its_lemma_and_cells(language, form, lemma, cell, not_cell):
    reading = morphology(language).as_written(form)[0]
    assert reading.lemma == lemma
    assert cell in reading.cells
    assert not_cell not in reading.cells


def test_an_unknown_compound_declines_like_its_last_part():
    (reading,) = readings_of("Igelfutterhäusern", "mit den ", morphology("de"))
    assert reading.cells == {"p.dat"}


@pytest.mark.parametrize(
    ("language", "before", "key", "fits", "clashes"),
    [
        ("fr", "dans l'", "arbre", "océan", "jardin"),
        ("fr", "voici l’", "homme", "ami", "voisin"),
        ("fr", "dans le ", "jardin", "salon", "océan"),
        ("fr", "dans le ", "jardin", "salon", "hôtel"),
        ("es", "padres e ", "hijos", "invitados", "amigos"),
        ("es", "perros y ", "gatos", "aves", "insectos"),
    ],
)
def test_an_option_keeps_the_word_before_it_as_it_is(language, before, key, fits, clashes):
    assert sounds_right(fits, key, before, language)
    assert not sounds_right(clashes, key, before, language)
