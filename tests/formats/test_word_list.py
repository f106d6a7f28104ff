import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.formats.material import MAX_ITEMS
from engine.formats.reading import read_material
from engine.formats.word_list import read_word_list
from engine.items import Card
from engine.sentences import Sentence
from tests.formats.files import plain

PAIRS = [("der Hund", "the dog"), ("groß", "big, large"), ("das T-Shirt", "T-shirt")]


@pytest.mark.parametrize(
    "separator", [" = ", "=", "\t", " - ", " – ", "—", "; ", ": ", " -> ", "///"]
)
@pytest.mark.parametrize("marker", ["", "{}. ", "{}) ", "- ", "• "])
def test_lists_as_people_type_them_give_the_same_cards(separator, marker):
    rows = [marker.format(n) + separator.join(pair) for n, pair in enumerate(PAIRS, 1)]
    word_list = read_word_list("\r\n\r\n".join(rows))
    assert word_list.items == [Card(*pair) for pair in PAIRS]
    assert word_list.skipped == []


@pytest.mark.parametrize(
    ("line", "prompt", "answer"),
    [
        ("sie sind = they're (= they are)", "sie sind", "they're (= they are)"),
        ("groß = big; large", "groß", "big; large"),
        ("halb acht: 7:30", "halb acht", "7:30"),
        ("3. Mai = 3 May", "3. Mai", "3 May"),
        ("-lich = -ly", "-lich", "-ly"),
    ],
)
def test_a_cards_own_punctuation_is_kept(line, prompt, answer):
    assert read_word_list(line).items == [Card(prompt, answer)]


@pytest.mark.parametrize(
    "heading", ["Unit 3", "Unit 3: Animals", "Unit 3 – Animals", "Deutsch = Englisch"]
)
def test_a_heading_is_named_and_not_made_a_card(heading):
    word_list = read_word_list(f"{heading}\nKuh = cow\nSchaf = sheep")
    assert [card.prompt for card in word_list.items] == ["Kuh", "Schaf"]
    assert [entry.line for entry in word_list.skipped] == [1]
    assert word_list.skipped[0].reason.startswith(f"“{heading}” is left out")


def test_each_line_left_out_has_its_reason():
    word_list = read_word_list("Kuh = cow\na = b = c\nSchaf =\nKuh = cow\nx = " + "y" * 301)
    reasons = ["more than once", "empty", "duplicate of line 1", "over 300"]
    for reason, entry in zip(reasons, word_list.skipped, strict=True):
        assert reason in entry.reason
        assert isinstance(entry.reason, Sentence)


def test_two_cards_with_one_prompt_accept_either_answer():
    assert read_word_list("Bank = bank\nBank = bench").items == [Card("Bank", "bank; bench")]


def test_too_many_cards_are_refused():
    with pytest.raises(InputError, match="up to 20000"):
        read_word_list("".join(f"a{n} = b\n" for n in range(MAX_ITEMS + 1)))


def test_dates_that_count_up_are_not_taken_for_numbering():
    dates = [("1. Mai", "1 May"), ("2. Mai", "2 May"), ("3. Mai", "3 May")]
    assert plain(read_word_list("\n".join(map(" = ".join, dates)))) == dates


def test_a_list_pasted_in_several_messages_may_change_its_style():
    material = read_word_list("1. Kuh = cow\n2. Schaf = sheep\n1. Gans - goose\n2. Ente - duck")
    assert [card.prompt for card in material.items] == ["Kuh", "Schaf", "Gans", "Ente"]


def test_the_sign_that_every_line_has_splits_a_line_that_has_two():
    material = read_word_list("Kuh: cow\nlecker; schmackhaft: tasty\nGans: goose")
    assert plain(material)[1] == ("lecker; schmackhaft", "tasty")


def test_a_dash_in_one_answer_does_not_split_a_list_of_colons():
    material = read_word_list("Kuh: cow\ngehen: go - went\nGans: goose")
    assert plain(material)[1] == ("gehen", "go - went")


@pytest.mark.parametrize(
    "text",
    [
        "der Hund the dog\ndie Katze the cat",
        "Hund dog\nKatze cat\naufgeben give up\nMaus mouse",
        "die Ferien, der Urlaub the holidays\nwenn, falls if",
        "der Hund\ndie Katze\ndas Pferd",
        "groß big; large\nder Hund the dog\nklein small\ndie Maus the mouse\nalt old",
    ],
)
def test_tabs_that_became_spaces_are_not_guessed_at(text):
    with pytest.raises(InputError, match="send the list as a file"):
        read_word_list(text)


@pytest.mark.parametrize(
    "pairs",
    [[("Hund", "dog"), ("Katze", "cat")], [("доброе утро", "good morning"), ("猫", "the cat")]],
)
def test_a_space_splits_a_line_where_nothing_else_could_and_says_so(pairs):
    material = read_word_list("\n".join(map(" ".join, pairs)))
    assert plain(material) == pairs
    assert "space" in material.notes[0]


@given(st.lists(st.text("ab1 =-–;:().\t", max_size=12), max_size=8))
def test_no_line_is_dropped_silently(rows):
    rows = ["Kuh = cow", "Gans = goose", "Ente = duck"] + [
        f"{'x' * n}y{row}" for n, row in enumerate(rows)
    ]
    material = read_word_list("\n".join(rows))
    assert len(material.items) + len(material.skipped) == len(rows)
    assert all(card.prompt and card.answer for card in material.items)


def test_a_bullet_before_an_abbreviation_stars_no_option():
    material = read_material(b"* noon = Mittag\n* a.m. = vormittags\n* night = Nacht")
    assert [card.prompt for card in material.items] == ["noon", "a.m.", "night"]


def test_a_question_with_options_and_no_key_is_not_made_into_cards():
    with pytest.raises(InputError, match="Line 1 starts a multiple-choice question"):
        read_word_list("Q: What is 2+2?\nA: 3\nB: 4\nC: 5")
