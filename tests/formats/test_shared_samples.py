"""Real files from other programs, and the parses that another GIFT parser gives."""

import json
import re

import pytest

from engine.errors import InputError
from engine.formats.gift_syntax import Kind, blocks, parse
from engine.formats.material import AllSkippedError, ProseError
from engine.formats.reading import read_material
from tests.formats.files import plain

# How many entries of each file become items, and how many are named as skipped.
COUNTS = {
    "aiken/moodle-aiken_errors.txt": (2, 3),
    "aiken/moodle-questions.aiken.txt": (2, 0),
    "anki-apkg/anki2-diffmodels2-1.apkg": (1, 0),
    "anki-apkg/anki2-media.apkg": (0, 1),
    "anki-apkg/anki2-update1.apkg": (1, 0),
    "anki-apkg/anki21-legacy.apkg": (24, 0),
    "anki-apkg/anki21b-zstd.apkg": (24, 0),
    "anki-txt/anki-text-2fields.txt": (5, 4),
    "anki-txt/cards-plain.txt": (24, 1),
    "anki-txt/czech-art-images.txt": (0, 29),
    "anki-txt/czech-literature.txt": (20, 0),
    "csv/german-semicolon-latin1.csv": (40, 0),
    "csv/jlpt-n5-first100.csv": (100, 0),
    "gift/moodle-examples.txt": (26, 24),
    "gift/moodle-questions.gift.txt": (8, 4),
    "kahoot/template-excel.xlsx": (0, 1),
    "moodle-xml/multianswer.xml": (5, 0),
    "moodle-xml/multichoice.xml": (1, 0),
    "quizlet/idioms-custom-separator.txt": (40, 0),
    "wordlist/spanish-dutch.txt": (88, 1),
}


def read_sample(shared, name):
    return read_material((shared / "files" / name).read_bytes(), join_cards=False)


@pytest.mark.parametrize("name", COUNTS)
def test_each_entry_of_a_sample_is_read_or_named(shared, name):
    try:
        material = read_sample(shared, name)
        counts = len(material.items), len(material.skipped)
    except AllSkippedError as fault:
        counts = 0, len(fault.skipped)
    assert counts == COUNTS[name]


def test_kahoots_empty_template_holds_nothing(shared):
    with pytest.raises(InputError, match="no cards or questions"):
        read_sample(shared, "kahoot/template-empty-float-cells.xlsx")


def test_one_deck_gives_the_same_items_in_each_of_ankis_exports(shared):
    names = ["apkg/anki21-legacy.apkg", "apkg/anki21b-zstd.apkg", "txt/notes-all-columns.txt"]
    expected = read_sample(shared, "anki-txt/notes-plain.txt")
    assert all(read_sample(shared, f"anki-{name}").items == expected.items for name in names)
    assert plain(read_sample(shared, "csv/jlpt-n5-first100.csv"))[:20] == plain(expected)[:20]


def test_reading_texts_are_not_taken_for_lists(shared):
    texts = list((shared / "data" / "texts").rglob("*.txt"))
    assert len(texts) >= 10
    for path in texts:
        with pytest.raises(ProseError):
            read_material(path.read_bytes())


def words(text):
    """The other parser pads its blank with spaces, and keeps stray marks after a question."""
    text = text["text"] if isinstance(text, dict) else text or ""
    return " ".join(re.sub(r"_{4,}", " _ ", text).replace("? _ .", "?").split()).removesuffix(
        " _ ."
    )


def test_gift_agrees_with_the_expected_parses(shared):
    paths = list((shared / "files" / "gift" / "pegjs").glob("*.gift"))
    assert len(paths) == 39
    for path in paths:
        parsed = [parse(block) for _, block in blocks(path.read_text("utf-8"))]
        expected = json.loads(path.with_suffix(".json").read_text("utf-8"))
        for ours, theirs in zip(parsed, expected, strict=True):
            assert (ours.kind, ours.title) == (theirs["type"], theirs["title"] or ""), path
            if ours.kind is not Kind.CATEGORY:
                assert_same_question(ours, theirs)


def assert_same_question(ours, theirs):
    assert words(ours.stem.source) == words(theirs["stem"])
    assert ours.stem.format == theirs["stem"]["format"]
    assert ours.is_true == theirs.get("isTrue", False)
    assert [(words(left.source), right.source) for left, right in ours.pairs] == [
        (words(pair["subquestion"]), pair["subanswer"]) for pair in theirs.get("matchPairs", [])
    ]
    choices = theirs.get("choices", [])
    if isinstance(choices, dict):  # A single number.
        choices = [{"text": choices, "weight": None, "isCorrect": True, "feedback": None}]
    for choice, expected in zip(ours.choices, choices, strict=True):
        weight = expected["weight"]
        assert choice.mark == (100 * expected["isCorrect"] if weight is None else weight)
        assert words(choice.feedback) == words(expected["feedback"])
        if ours.kind is Kind.NUMERICAL:
            numbers = {value for name, value in expected["text"].items() if name != "type"}
            assert set(map(float, re.split(r":|\.\.", choice.text.source))) == numbers
        else:
            assert words(choice.text.source) == words(expected["text"])
