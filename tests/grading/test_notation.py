import pytest

from engine.language.notation import read_forms
from engine.language.notation.forms import MAX_FORMS
from engine.language.tables import language_of
from engine.language.writing import clean


def forms(language, answer, prompt=""):
    found = read_forms(clean(answer), language_of(language), prompt)
    return {" ".join(form.words) for form in found}


@pytest.mark.parametrize(
    ("language", "answer", "expected"),
    [
        ("en", "(to) whisper", {"whisper", "to whisper"}),
        ("en", "harbour (BrE) [ˈhɑːbə]", {"harbour"}),
        ("en", "we've (= we have)", {"we've", "we have"}),
        ("en", "goose (pl. geese)", {"goose", "geese"}),
        ("en", "to jump on/off the boat", {"to jump on the boat", "to jump off the boat"}),
        ("en", "he/she/it sings", {"he sings", "she sings", "it sings"}),
        ("en", "a pile of / heaps of", {"a pile of", "heaps of"}),
        ("en", "to mock sth, sb", {"to mock sth"}),
        ("en", "swim, swam, swum", {"swim swam swum"}),
        ("en", "mug, cup, beaker", {"mug", "cup", "beaker"}),
        ("en", "No, not today.", {"no not today"}),
        ("fr", "jaloux, -se", {"jaloux", "jalouse"}),
        ("fr", "un(e) invité(e)", {"un invité", "une invitée"}),
        ("fr", "le bocal, -aux", {"le bocal", "les bocaux"}),
        ("fr", "l'horloge, f", {"l' horloge"}),
        ("es", "el/la abogado/-a", {"el abogado", "la abogada"}),
        ("es", "francés, -esa", {"francés", "francesa"}),
        ("es", "ese, -a, -os, -as", {"ese", "esa", "esos", "esas"}),
        ("es", "traducir (-zc-) algo / a alguien", {"traducir algo", "traducir a alguien"}),
        ("de", "der Ball, ¨-e", {"der ball", "die bälle"}),
        ("de", "Fenster, das", {"das fenster"}),
        ("de", "ein|kaufen", {"einkaufen"}),
        ("it", "giallo, -a", {"giallo", "gialla"}),
    ],
)
def test_notation_stands_for_exactly_these_forms(language, answer, expected):
    assert forms(language, answer) == expected


def test_the_prompt_shows_how_far_a_slash_reaches():
    assert "golf" not in forms("en", "play chess/golf", prompt="Schach/Golf spielen")
    assert "freezer" in forms("en", "ice box/freezer", prompt="Gefrierschrank")


def test_many_brackets_stay_within_the_limit_and_keep_the_barest_and_fullest_forms():
    words = [f"w{n}" for n in range(30)]
    found = forms("en", "go " + " ".join(f"({word})" for word in words))
    assert len(found) <= MAX_FORMS
    assert {"go", " ".join(["go", *words])} <= found
