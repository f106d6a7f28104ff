"""Lists and questions as teachers type them by hand."""

import pytest

from engine import Card, ClozebotError, read_items

CARDS = [Card("kettle", "Kocher"), Card("pan", "Pfanne"), Card("lid", "Deckel")]


@pytest.mark.parametrize(
    "line",
    [
        "{letter}) {0} = {1}",
        "☐ {0} – {1}",
        "{0} ({1})",
        "Q: {0}\nA: {1}",
        "Frage: {0}\nAntwort: {1}\n",
        '{{"front": "{0}", "back": "{1}"}}',
        "\x1b[32m{0}\x1b[0m = {1}",
    ],
)
def test_a_list_gives_the_same_cards_however_it_is_laid_out(line):
    lines = (line.format(c.prompt, c.answer, letter="abc"[n]) for n, c in enumerate(CARDS))
    assert read_items("\n".join(lines).encode()).items == CARDS


@pytest.mark.parametrize("key", ["*b) Lima", "b) Lima*", "b) Lima ✓", "b) Lima\nAnswer: b"])
def test_numbered_questions_are_read_with_their_marked_option(key):
    text = f"1. Peru's capital?\na) Quito\n{key}\n\n2) And its largest city?\na) Cusco\n{key}"
    assert [(q.stem, q.key, q.distractors[0].text) for q in read_items(text.encode()).items] == [
        ("Peru's capital?", "Lima", "Quito"),
        ("And its largest city?", "Lima", "Cusco"),
    ]


def test_a_question_with_two_stars_is_named_and_left_out():
    found = read_items(b"Red?\n*a) rose\n*b) ruby\n\nBlue?\n*a) sky\nb) grass")
    assert ([q.key for q in found.items], [entry.line for entry in found.skipped]) == (["sky"], [1])


def test_options_with_no_key_do_not_become_cards():
    with pytest.raises(ClozebotError):
        read_items(b"Peru's capital?\na) Quito\nb) Lima\nc) Cusco\nChile's?\na) Lima\nb) Santiago")
