import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.grading.judge import judge
from engine.grading.normalise import answer_key
from engine.grading.verdict import Strictness, Verdict
from engine.items import Card


def cases(table):
    rows = [[cell.strip() for cell in line.split(" | ")] for line in table.strip().splitlines()]
    return pytest.mark.parametrize(("language", "prompt", "answer", "typed"), rows)


def judged(language, prompt, answer, typed, **options):
    return judge(Card(prompt, answer), typed, language=language, **options)


@cases("""
    en | Ziege | <b>goat</b> [sound:goat.mp3] | GOAT! 🐐
    en | Er hat Glück | He's got luck. | he has got luck
    en | Es regnet nicht. | It isn´t raining. | it's not raining
    en | Hafen | harbour | harbor
    en | klettern | climb | to climb
    en | etw. aufgeben | to give up sth | give something up
    en | eng | narrow; tight | tight or narrow
    en | schwimmen | swim, swam, swum | swim - swam - swum
    en | einundvierzig | 41 | forty-one
    fr | der Ochse | le bœuf | le boeuf
    fr | die Uhr | horloge (f.) | une horloge
    fr | jdm. etw. anbieten | offrir qc à qn | offrir
    fr | eifersüchtig | jaloux, jalouse | jaloux, -se
    es | sie singen | cantan | ellos cantan
    es | ich tanze | yo bailo | bailo
    de | foot | der Fuß | DER FUSS
    de | to hope for | auf etw. hoffen | hoffen auf
    en | die Ziege | goat | i think goat lol
    en | die Ziege | goat | Ziege = goat
    fr | die Ziege | la chèvre | 3. la chèvre
    fr | die Ziege | la chèvre | la chèvre, glaub ich
    en | eng | narrow; tight | tight & narrow
    es | ich wohne in … | vivo en … | vivo en Köln
    en | so … wie | as … as | as tall as
    en | sein Bestes geben | to do one's best | do my best
    en | Großbritannien | Great Britain (GB) | GB
    de | to think of | denken an + Akk. | an jemanden denken
    de | pear | die Birne | Birne (f)
    ru | Katze | кошка | Кошка.
""")
def test_another_way_to_write_the_answer_is_correct(language, prompt, answer, typed):
    assert judged(language, prompt, answer, typed).verdict is Verdict.CORRECT


@cases("""
    en | Wohnung | flat | apartment
    en | um Viertel vor neun | at 8:45 | at quarter to nine
    fr | das Auto | la voiture | l'auto
    es | der Saft | el zumo | el jugo
    de | carrot | Karotte | die Möhre
""")
def test_a_listed_synonym_is_right_and_shows_the_cards_word(language, prompt, answer, typed):
    judgement = judged(language, prompt, answer, typed)
    assert judgement.verdict is Verdict.SYNONYM
    assert answer in judgement.reason


@cases("""
    en | flach | flat | apartment
    en | Geschichte | story | storey
    en | Münze | coin | coin/corn
    en | ausrauben | to rob sb | sb
    en | schwimmen | swim, swam, swum | swim
    en | Gans | goose, geese | geese
    en | Er hat ein Boot. | He has a boat. | he's a boat
    en | gerecht | fair | unfair
    en | sechzig | sixty | sixten
    en | Musik | music | Musik
    en | wenige | a few | few
    fr | das Auto | la voiture | le voiture
    fr | die Uhr | l'horloge (f.) | l'horloge (m.)
    fr | die Mauer | le mur | le mûr
    es | Anwalt/Anwältin | el/la abogado/-a | la abogado
    es | ich tanze | bailo | tú bailo
    es | er tanzte | bailó | bailo
    de | window | (das) Fenster | der Fenster
    de | measurements | die Maße | die Masse
    en | die Ziege | goat | sheep = goat
    en | die Ziege | goat | maybe goat or sheep
    en | die Ziege | goat | i think not goat
    en | vielleicht | perhaps | lol
    en | ich bin … | I am … | I am not
    en | Aufzug | lift (UK) | UK
    en | jeden Tag | every day | everyday
    en | Tagebuch | diary | dairy
    de | pear | die Birne | Birne (m)
    it | Mädchen | ragazza | ragazzo
    xx | Pi | 3.14 | 314
""")
def test_a_near_miss_that_changes_the_meaning_is_wrong(language, prompt, answer, typed):
    assert judged(language, prompt, answer, typed).verdict is Verdict.WRONG


@pytest.mark.parametrize(
    ("language", "answer", "typed", "verdict", "reason"),
    [
        ("en", "to receive", "recieve", "typo", "Check the spelling at the brackets: rec[ei]ve."),
        ("en", "I don't", "I dont", "typo", "Check the spelling at the brackets: don[']t."),
        ("de", "die Brücke", "die brucke", "typo", "Check the accent at the brackets: Br[ü]cke."),
        ("it", "città", "citta", "typo", "Check the accent at the brackets: citt[à]."),
        ("en", "post office", "postoffice", "typo", "Check the spaces between the words."),
        ("fr", "tout de suite", "toutdesuite", "typo", "Check the spaces between the words."),
        ("de", "zweiunddreißig", "zwei und dreißig", "typo", "Check the spaces between the words."),
        ("es", "ciudad", "cuidad", "typo", "Check the spelling at the brackets: c[iu]dad."),
        ("fr", "le pont", "pont", "typo", "The article is missing."),
        ("fr", "le pont", "la pont", "wrong", "Check the article and the gender."),
        ("en", "bridge", "fridge", "wrong", "“fridge” is a different word."),
        ("es", "cantamos", "cantan", "wrong", "“cantan” is the wrong form."),
        ("en", "post office", "post", "wrong", "Part of the answer is missing."),
        ("en", "We can stay.", "we can not stay", "wrong", "That says the opposite."),
        ("es", "un gato negro", "un negro gato", "wrong", "The words are in the wrong order."),
        ("en", "nine", "9", "wrong", "Write the number in words."),
        ("en", "bridge", "bridge " * 600, "wrong", "That is much longer than the answer."),
        ("en", "bridge", "?", "wrong", "There is no word in that answer."),
    ],
)
def test_the_reason_names_the_fault(language, answer, typed, verdict, reason):
    judgement = judged(language, "", answer, typed)
    assert (judgement.verdict, judgement.reason, judgement.settled) == (verdict, reason, True)


def test_an_answer_that_the_rules_cannot_explain_is_wrong_but_unsettled():
    judgement = judged("en", "Brücke", "bridge", "viaduct")
    assert (judgement.verdict, judgement.settled) == (Verdict.WRONG, False)


def test_another_cards_answer_is_explained_even_if_it_looks_like_a_typo():
    card, other = Card("Handschuh", "guanto"), Card("wie viel", "guento")
    assert judge(card, "guento", language="it").verdict is Verdict.TYPO
    assert judge(card, "guento", language="it", others=[card, other]).reason == (
        "That means “wie viel”."
    )


def test_the_answer_of_another_card_with_the_same_prompt_is_a_synonym():
    cards = [Card("die Bank", "bank"), Card("die Bank", "bench")]
    assert judge(cards[0], "bench", language="en", others=cards).verdict is Verdict.SYNONYM


def test_a_teacher_can_waive_articles_and_count_capitals():
    strictness = Strictness(articles=False, capitals=True)
    verdicts = [
        judged("de", "bridge", "die Brücke", typed, strictness=strictness).verdict
        for typed in ("Brücke", "die brücke", "der Brücke")
    ]
    assert verdicts == ["correct", "typo", "wrong"]


def test_the_answer_key_drops_case_and_outer_punctuation_but_keeps_accents():
    assert answer_key(" ¿DO\u0301NDE  está? ") == "dónde está"


PIECES = [
    *"()[],;/=+-.!?' ",
    " ",
    " ",
    "to",
    "la",
    "der",
    "sb",
    "-a",
    "f",
    "go",
    "went",
    "é",
    "7:30",
]
notation = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
languages = st.sampled_from(["en", "de", "fr", "es", None])


@given(notation.filter(str.strip), notation, languages)
def test_any_card_accepts_its_own_answer(answer, prompt, language):
    assert judged(language, prompt, answer, answer).verdict is Verdict.CORRECT


@given(notation, notation | st.text(max_size=20), languages)
def test_answers_with_one_key_get_one_judgement(answer, typed, language):
    louder = f" {typed} !"
    if answer_key(louder) == answer_key(typed):
        assert judged(language, "", answer, louder) == judged(language, "", answer, typed)
    assert judged(language, "", answer, f"{typed} zyzzyx qwerty").verdict is Verdict.WRONG


def test_judging_loads_no_model_and_no_dictionary_source():
    code = (
        "import sys; from engine.grading.judge import warm_up; warm_up('en');"
        "print({'torch', 'nltk', 'simplemma', 'wordfreq'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def rows(path):
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()[1:]]


def test_every_real_card_accepts_its_own_answer(shared):
    cards = rows(shared / "data/grading/cards.tsv")
    assert {judged(*card, card[2]).verdict for card in cards} == {Verdict.CORRECT}


def test_learners_misspellings_are_typos_and_never_accepted(shared):
    pairs = rows(shared / "data/grading/misspellings-en.tsv")
    verdicts = [judged("en", "", *pair).verdict for pair in pairs]
    assert verdicts.count(Verdict.TYPO) >= 0.9 * len(pairs)
    assert set(verdicts) == {Verdict.TYPO, Verdict.WRONG}


@pytest.mark.parametrize(
    ("language", "answer", "typed", "verdict"),
    [
        ("en", "on 22nd June", "on the twenty-second of June", "correct"),
        ("en", "on 22nd June", "on June 22nd", "correct"),
        ("en", "on 22nd June", "on the twenty-third of June", "wrong"),
        ("en", "luggage", "luggages", "wrong"),
        ("fr", "à 9h", "à neuf heures", "synonym"),
        ("de", "das Dach, die Dächer", "das Dach, Dächer", "correct"),
        ("de", "das Dach, die Dächer", "Dach, Dächer", "typo"),
    ],
)
def test_dates_hours_and_plurals(language, answer, typed, verdict):
    assert judge(Card("", answer), typed, language=language).verdict == verdict
