import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.formats.word_list import MAX_CARDS, read_word_list
from engine.items import Card

PAIRS = [("der Hund", "the dog"), ("groß", "big, large"), ("das T-Shirt", "T-shirt")]


@pytest.mark.parametrize("separator", [" = ", "=", "\t", " - ", " – ", "—", "; ", ": ", " -> "])
@pytest.mark.parametrize("marker", ["", "{}. ", "{}) ", "- ", "• "])
def test_lists_as_people_type_them_give_the_same_cards(separator, marker):
    rows = [marker.format(n) + separator.join(pair) for n, pair in enumerate(PAIRS, 1)]
    word_list = read_word_list("\r\n\r\n".join(rows))
    assert word_list.cards == [Card(*pair) for pair in PAIRS]
    assert word_list.notes == []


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
    assert read_word_list(line).cards == [Card(prompt, answer)]


@pytest.mark.parametrize("heading", ["Unit 3", "Unit 3: Animals", "Unit 3 – Animals"])
def test_a_heading_is_named_and_not_made_a_card(heading):
    word_list = read_word_list(f"{heading}\nKuh = cow\nSchaf = sheep")
    assert [card.prompt for card in word_list.cards] == ["Kuh", "Schaf"]
    assert word_list.notes[0].startswith(f"Line 1 (“{heading}”) is left out")


def test_each_line_left_out_has_its_reason():
    word_list = read_word_list("Kuh = cow\na = b = c\nSchaf =\nKuh = cow\nx = " + "y" * 301)
    reasons = ["more than once", "empty", "repeats", "over 300"]
    assert all(reason in note for reason, note in zip(reasons, word_list.notes, strict=True))


def test_two_cards_with_one_prompt_accept_either_answer():
    assert read_word_list("Bank = bank\nBank = bench").cards == [Card("Bank", "bank; bench")]


def test_too_many_cards_are_refused():
    with pytest.raises(InputError, match="up to 2,000"):
        read_word_list("a = b\n" * (MAX_CARDS + 1))


@given(st.lists(st.text("ab1 =-–;:().\t", max_size=12), max_size=8))
def test_no_line_is_dropped_silently(rows):
    rows = ["Kuh = cow", *rows]
    word_list = read_word_list("\n".join(rows))
    assert len(word_list.cards) + len(word_list.notes) == sum(bool(row.strip()) for row in rows)
    assert all(card.prompt and card.answer for card in word_list.cards)
