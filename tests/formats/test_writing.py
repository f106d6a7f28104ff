import csv
import io
import json
import subprocess
import sys

import openpyxl
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli import main
from engine.errors import InputError
from engine.formats.entries import entry_of, tidy
from engine.formats.gift import gift_holds
from engine.formats.material import FILE_ORIGIN, Format
from engine.formats.reading import read_material
from engine.formats.writing import write_material
from engine.items import Card, Distractor, Question

# What means something in one format or another, among any other characters.
SIGNS = [
    *"\\{}=~#:%*;,\"'<>&|[]()?.-+@ 1aßé", "::", "//", "->", "; ", "\\n", "%50%", "[html]", "<b>",
    "</b>", "&amp;", "]]>", "{{c1::", "}}", "[sound:a]", "ANSWER: A", "A. ", "T", "True", "False",
    "$CATEGORY:", "#html:", "prompt", "answer", "_x0041_", "sep=", '{"a":', "<quiz>",
]  # fmt: skip
texts = (
    st.lists(st.sampled_from(SIGNS) | st.characters(exclude_characters="_"), min_size=1, max_size=5)
    .map(lambda parts: tidy("".join(parts)))
    .filter(bool)
)
sides = texts.map(lambda text: text.strip("_")).filter(bool)
gaps = st.builds("{} ____{}".format, sides, sides | st.just(""))
cards = st.builds(Card, texts, texts)


def choice(stem, options):
    return Question(stem, options[0], tuple(Distractor(text, FILE_ORIGIN) for text in options[1:]))


choices = st.builds(choice, texts | gaps, st.lists(texts, min_size=2, max_size=8, unique=True))
ITEMS = [
    Card("=1+1", "<b>two</b>"),
    Question("She ____ here.", "lives", (), hint="live", grammar=True),
    choice("An ____ hoots.", ["owl", "hen", "elk", "ant"]),
]


def items_for(format):
    if format is Format.AIKEN:
        return choices
    hints = st.just("") if format in (Format.GIFT, Format.MOODLE) else texts | st.just("")
    typed = cards | st.builds(Question, gaps, texts, st.just(()), hint=hints)
    if format is Format.GIFT:
        typed = typed.filter(lambda item: gift_holds(entry_of(item, 1)))
    return typed | choices


@pytest.mark.parametrize("format", [f for f in Format if f is not Format.WORKSHEET])
@settings(max_examples=60)
@given(data=st.data())
def test_export_then_import_returns_the_same_items(format, data):
    items = data.draw(st.lists(items_for(format), min_size=1, max_size=4, unique=True))
    content = write_material(items, format, data.draw(texts)).content
    material = read_material(content, join_cards=False)
    assert (material.items, material.skipped) == (items, [])


def test_json_lines_lose_nothing():
    written = write_material(ITEMS, Format.JSONL, "Owls")
    assert (read_material(written.content).items, written.notes) == (ITEMS, [])


def test_what_a_format_cannot_hold_is_reported():
    assert write_material(ITEMS, Format.AIKEN, "Owls").notes == [
        "Aiken holds only multiple choice, so typed items are left out. Items: 1, 2"
    ]
    written = write_material([*ITEMS[1:], Card("go", "go -> went")], Format.GIFT, "Owls")
    assert [note.rpartition(" ")[2] for note in written.notes] == ["3", "1", "1"]
    assert b"She {=lives} (live) here." in written.content
    with pytest.raises(InputError, match="none of these items"):
        write_material(ITEMS[:1], Format.AIKEN, "Owls")


def test_the_key_is_not_always_the_first_option():
    items = [choice(f"Question {n}?", "abcd") for n in range(40)]
    lines = write_material(items, Format.AIKEN, "Owls").content.decode().splitlines()
    assert {line[-1] for line in lines if line.startswith("ANSWER")} == set("ABCD")


def test_a_spreadsheet_runs_nothing_that_a_card_holds():
    text = write_material(ITEMS, Format.CSV, "Owls").content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text)))[1][0] == "'=1+1"
    book = openpyxl.load_workbook(io.BytesIO(write_material(ITEMS, Format.XLSX, "a/b").content))
    assert (book.active["A2"].value, book.active["A2"].data_type) == ("=1+1", "s")


def test_a_worksheet_keeps_its_answers_on_the_last_sheet():
    page = write_material(ITEMS, Format.WORKSHEET, "<Owls>").content.decode()
    tasks, key = page.split('<section class="key">')
    assert "lives" not in tasks and "(live)" in tasks and "<li>lives</li>" in key
    assert "<Owls>" not in page and "<b>" not in page
    letter = key.partition(") owl")[0][-1]
    assert f"{letter}) owl" in tasks


def test_convert_writes_items_to_stdout_and_skipped_entries_to_stderr():
    gift = "Who hoots? {=owl ~hen}\n\nWhy? {}\n\nEule {=owl}"
    result = CliRunner().invoke(main, ["convert", "-", "--to", "jsonl"], input=gift)
    assert [json.loads(line) for line in result.stdout.splitlines()] == [
        {"kind": "choice", "prompt": "Who hoots?", "answer": "owl", "distractors": ["hen"]},
        {"kind": "typed", "prompt": "Eule", "answer": "owl", "distractors": []},
    ]
    assert result.stderr.startswith("Line 3: “Why?” is left out")


def test_a_failed_conversion_names_every_entry_and_writes_no_file(tmp_path):
    arguments = ["convert", "-", "--to", "xlsx", "-o", str(tmp_path / "out.xlsx")]
    result = CliRunner().invoke(main, arguments, input="Why? {}\n\nHow? {}")
    assert result.exit_code == 1
    assert "Line 1" in result.stderr and "Line 3" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_convert_loads_neither_the_bot_nor_a_model():
    command = [sys.executable, "-X", "importtime", "-m", "bot", "convert", "-", "--to", "csv"]
    result = subprocess.run(command, input=b"Eule = owl", capture_output=True, check=True)
    imported = {line.rpartition(b"|")[2].strip() for line in result.stderr.splitlines()}
    assert b"engine.formats.reading" in imported
    assert not imported & {b"torch", b"numpy", b"telegram", b"sqlalchemy"}
