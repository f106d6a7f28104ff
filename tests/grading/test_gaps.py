import pytest

from engine.grading.gaps import judge_gap
from engine.grading.hints import hint
from engine.grading.review import likely_synonym
from engine.grading.verdict import Strictness
from engine.items import Question


@pytest.mark.parametrize(
    ("language", "stem", "key", "typed", "grammar", "verdict"),
    [
        ("en", "Bees make ____ in summer.", "honey", " Honey! ", False, "correct"),
        (
            "en",
            "Bees make ____ in summer.",
            "honey",
            "Bees make honey in summer.",
            False,
            "correct",
        ),
        ("en", "Bees make ____ in summer.", "honey", "hony", False, "typo"),
        ("en", "Bees make ____ in summer.", "honey", "money", False, "wrong"),
        ("en", "Bees make ____ in summer.", "honey", "a honey", False, "wrong"),
        ("en", "Bees make ____ in summer.", "honey", "honey or wax", False, "wrong"),
        ("en", "Bees make ____ in summer.", "honey", "make", False, "wrong"),
        ("en", "They ____ every day.", "swim", "to swim", False, "wrong"),
        ("en", "I want ____ now.", "to leave", "leave", False, "wrong"),
        ("en", "What ____ is it?", "colour; shade", "color", False, "correct"),
        ("en", "What ____ is it?", "colour; shade", "shade", False, "correct"),
        ("en", "He ____ come.", "did not", "didn't", True, "correct"),
        ("en", "It opens ____.", "(almost) daily", "daily", False, "wrong"),
        ("en", "Press ____ to add.", "+", "+", False, "correct"),
        ("en", "She ____ all night.", "studied", "studyed", False, "typo"),
        ("en", "She ____ all night.", "studied", "studyed", True, "wrong"),
        ("en", "She ____ all night.", "studied", "sutdied", True, "typo"),
        ("en", "She ____ all night.", "studied", "studies", False, "wrong"),
        ("en", "He is ____ fast.", "running", "runing", True, "wrong"),
        ("en", "It ____ the door.", "opened", "openned", True, "wrong"),
        ("de", "Er ____ gern Rad.", "fährt", "fahrt", True, "wrong"),
        ("fr", "Je traverse ____.", "le pont", "pont", False, "wrong"),
        ("fr", "Nous ____ tôt.", "commençons", "començons", True, "typo"),
    ],
)
def test_only_the_form_of_the_key_fits_a_gap(language, stem, key, typed, grammar, verdict):
    judgement = judge_gap(Question(stem, key, (), grammar=grammar), typed, language=language)
    assert (judgement.verdict, judgement.settled) == (verdict, True)


def test_a_gap_counts_german_capitals_on_request():
    question = Question("Der ____ bellt.", "Hund", ())
    strict = Strictness(capitals=True)
    assert judge_gap(question, "hund", language="de").verdict == "correct"
    assert judge_gap(question, "hund", language="de", strictness=strict).verdict == "typo"


@pytest.mark.parametrize(
    ("answer", "language", "shown"),
    [
        ("le pont", "fr", "le p…"),
        ("l'horloge, f", "fr", "l'ho…"),
        ("das Fenster", "de", "das Fe…"),
        ("to whisper sth", "en", "to wh…"),
        ("jaloux, -se", "fr", "ja…"),
        ("y", "es", "…"),
        ("el 7", "es", "…"),
        ("?", None, "…"),
        ("собака", "ru", "со…"),
    ],
)
def test_a_hint_shows_how_the_answer_begins(answer, language, shown):
    assert hint(answer, language) == shown


@pytest.mark.parametrize(
    ("answer", "synonym", "others"),
    [
        ("to whisper", "to murmur", ["to wisper", "asdfgh", "idk", "?", "No idea!"]),
        ("le pont", "la passerelle", ["la pont", "qqqq jjj", "keine Ahnung", "x" * 4096]),
    ],
)
def test_a_likely_synonym_comes_before_slips_mash_and_shrugs(answer, synonym, others):
    assert likely_synonym(answer, synonym) > 2 * max(likely_synonym(answer, o) for o in others)
