import pytest

from engine.cloze.cards import card_options
from engine.cloze.order import Focus, Order
from engine.cloze.quiz import make_quiz
from engine.cloze.sentences import split_sentences
from engine.distractors.agreeing.stock import stock
from engine.items import BLANK, Card, Gap
from engine.language.english.lexicon import Pos
from engine.language.morphology import morphology

every_language = pytest.mark.parametrize("language", ["de", "fr", "es"])


def offered(generator, language, stem, key):
    (options,) = generator.offer([Gap(stem, key, language=language)], 7)
    assert len(options) >= 3
    return [option.text for option in options]


@every_language
def test_a_text_is_detected_and_gives_ten_questions(generator, texts, language):
    quiz = make_quiz((texts / f"{language}.txt").read_text("utf-8"), generator)
    assert (quiz.language, len(quiz.questions)) == (language, 10)
    words = morphology(language)
    for question in quiz.questions:
        options = [option.text for option in (*question.distractors, *question.spares)]
        assert question.stem.count(BLANK) == 1
        assert len(set(options)) == len(options) >= 3
        assert all(words.variants(o).isdisjoint(words.variants(question.key)) for o in options)
        cells = [{(r.pos, c) for r in words.readings(o) for c in r.cells} for o in options]
        shared = set.intersection(*cells)
        own = {(r.pos, cell) for r in words.readings(question.key) for cell in r.cells}
        # The tables take this word for a plural, and the sentence overrules them.
        assert shared & ({(Pos.NOUN, "f.nom")} if question.key == "Quelle" else own)


@pytest.mark.parametrize(
    ("language", "stem", "key", "cell", "right_too"),
    [
        ("de", "Sie wirft den Brief in den ____.", "Briefkasten", "m.acc", "Kasten Papierkorb"),
        ("de", "Die Polizei hat den Dieb ____.", "gefasst", "K", "verhaftet festgenommen"),
        ("fr", "Le boulanger sort le pain du ____.", "four", "ms", "sac"),
        ("fr", "Les élèves ____ à la question.", "répondent", "P3p", "réagissent"),
        ("es", "Vivimos en una casa muy ____.", "grande", "fs", "pequeña bonita"),
        ("es", "Los bomberos apagaron el ____.", "fuego", "ms", "incendio"),
    ],
)
def test_options_agree_and_are_not_right_too(generator, language, stem, key, cell, right_too):
    for option in offered(generator, language, stem, key):
        assert any(cell in reading.cells for reading in morphology(language).as_written(option))
        assert option not in right_too.split()


def test_after_an_apostrophe_every_option_starts_with_a_vowel(generator):
    options = offered(generator, "fr", "Le pilote fait atterrir l'____ sur la piste.", "avion")
    assert all(option[0] in "aeiouéèêâîô" for option in options)


def test_every_option_gets_the_keys_article(generator):
    options = offered(generator, "de", "____ bellt und wedelt mit dem Schwanz.", "Der Hund")
    assert all(option.startswith("Der ") for option in options)


def test_gaps_in_several_languages_keep_their_order(generator):
    gaps = [
        Gap("Le boulanger sort le pain du ____.", "four", language="fr"),
        Gap("Bees make ____ from nectar.", "honey"),
        Gap("Los bomberos apagaron el ____.", "fuego", language="es"),
        Gap("Elle écrit avec un ____.", "stylo", language="fr"),
    ]
    assert generator.offer(gaps) == [generator.offer([gap])[0] for gap in gaps]


@pytest.mark.parametrize("key", ["Xqzzy", "?!", "bei Nacht und Nebel"])
def test_a_key_that_is_no_known_word_gets_no_options(generator, key):
    assert generator.offer([Gap("Wir fahren ____.", key, language="de")]) == [[]]


@pytest.mark.parametrize(
    ("language", "never"),
    [
        ("de", "töten getötet Scheiße Sex dumme Juden"),
        ("fr", "tuer merde sexuelle stupides juifs"),
        ("es", "mataron mierda sexo tontos judíos rabo huevos"),
    ],
)
def test_indecent_and_cruel_words_are_never_offered(language, never):
    for word in never.split():
        (reading, *_) = morphology(language).as_written(word)
        assert word not in {r.form for r in stock(language).with_cells(reading.pos, reading.cells)}


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("de", ["Am 3. Mai kam Dr. Roth, z.B. mit Obst.", "„Über Nacht?“", "Äpfel gab es nicht."]),
        ("fr", ["M. Roux arrive.", "« Il pleut. »", "À midi, il repart !", "Élise reste."]),
        ("es", ["La Sra. Gil llegó.", "¿Qué trae?", "¡Nada!", "Él se ríe."]),
    ],
)
def test_sentences_end_where_the_language_ends_them(language, sentences):
    assert [found.text for found in split_sentences(" ".join(sentences), language)] == sentences


@pytest.mark.parametrize(
    ("language", "text", "right_too"),
    [
        ("de", "Ich fahre jeden Tag mit [dem] Bus zur Schule.", "einem"),
        ("fr", "Les réseaux sociaux jouent [un] rôle important.", "le"),
        ("de", "Die Brücke [verbindet] die Insel mit dem Festland.", "verband"),
    ],
)
def test_a_grammar_gap_offers_wrong_forms_only(generator, language, text, right_too):
    (question,) = make_quiz(text, generator, Order(1, language, Focus.GRAMMAR)).questions
    assert question.grammar
    assert right_too not in [o.text for o in (*question.distractors, *question.spares)]


def test_a_target_is_found_in_any_form_and_typed_with_its_first_letters(generator):
    order = Order(language="de", typed=True, targets=("das Haus",))
    (question,) = make_quiz("Vor den alten Häusern stehen Bäume.", generator, order).questions
    assert question.key == "Häusern"
    assert question.hint in ("H…", "Hä…", "Häu…")


def test_a_small_set_is_filled_up_with_words_of_the_same_gender(generator):
    deck = [Card("car", "la voiture"), Card("to eat", "manger")]
    options = [option.text for option in card_options(deck, "fr", generator)[0]]
    assert len(options) >= 3
    assert all(option.startswith("la ") for option in options)
    assert "la bagnole" not in options


def test_no_gap_is_chosen_beside_a_touchy_word(generator):
    text = "Le pays a longtemps souffert sous le régime nazi pendant la guerre."
    assert make_quiz(text, generator, Order(1, "fr")).questions == []
