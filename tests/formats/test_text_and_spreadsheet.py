import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import InputError
from engine.formats.spreadsheet import write_rows
from engine.formats.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Käse = œuf’s", "año", "The café’s “open” sign.\r\n" * 40])
def test_text_reads_the_same_however_it_was_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("card", ["año;year", "été", "la niña = the girl", "très;very", "à", "5 €"])
def test_one_western_word_is_not_taken_for_another_code_page(card):
    assert decode(card.encode("cp1252")) == card


@pytest.mark.parametrize(
    ("page", "text"),
    [
        (1251, "собака = dog\nкошка = cat"),
        (1251, "їжак = hedgehog\nсонце = sun"),
        (1253, "σκύλος = dog\nθάλασσα = sea\nποτάμι = river"),
    ],
    ids=["ru", "uk", "el"],
)
def test_other_alphabets_are_read_from_their_windows_code_page(page, text):
    assert decode(text.encode(f"cp{page}")) == text


@given(st.binary(max_size=40))
def test_any_bytes_give_text_or_a_reason(content):
    with suppress(InputError):
        assert "\0" not in decode(content)


def test_the_whole_file_decides_its_encoding():
    text = "word = word\n" * 30_000 + "Käse = cheese"
    assert decode(text.encode()) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\x1b\ufeff")))
def test_utf8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


def test_formulas_stay_text_and_numbers_stay_numbers():
    stream = io.StringIO()
    write_rows(stream, [["=1+1", " @SUM(A1)", "-ly", "-5", "a,\n=b", 0.5, True, None]])
    assert list(csv.reader(io.StringIO(stream.getvalue()))) == [
        ["'=1+1", "' @SUM(A1)", "'-ly", "-5", "a,\n=b", "0.5", "1", ""]
    ]
