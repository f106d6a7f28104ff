import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.formats.spreadsheet import write_rows
from engine.formats.text import decode, encoding_notes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Käse = œuf’s", "año", "The café’s “open” sign.\r\n" * 40])
def test_text_reads_the_same_however_it_was_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("page", "text"),
    [
        (1250, "żółw;turtle\nksiążka;book\nłóżko;bed"),
        (1250, "řeka = river\nkůň = horse\nděvče = girl"),
        (1250, "tűz = fire\nerdő = forest"),
        (1251, "собака = dog\nкошка = cat"),
        (1251, "їжак = hedgehog\nсонце = sun"),
    ],
    ids=["pl", "cs", "hu", "ru", "uk"],
)
def test_central_european_and_cyrillic_files_are_read_with_a_note(page, text, caplog):
    content = text.encode(f"cp{page}")
    assert decode(content) == text
    assert caplog.messages == encoding_notes(content)
    assert f"Windows-{page}" in caplog.text
    assert encoding_notes(text.encode()) == []


@pytest.mark.parametrize("content", [b"abc", "Käse = cheese".encode("cp1252"), b"PK\3\4\xf5\0"])
def test_other_files_get_no_such_note(content):
    assert encoding_notes(content) == []


def test_the_whole_file_decides_its_encoding():
    text = "word = word\n" * 30_000 + "Käse = cheese"
    assert decode(text.encode()) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_utf8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


def test_formulas_stay_text_and_numbers_stay_numbers():
    stream = io.StringIO()
    write_rows(stream, [["=1+1", " @SUM(A1)", "-ly", "-5", "a,\n=b", 0.5, True, None]])
    assert list(csv.reader(io.StringIO(stream.getvalue()))) == [
        ["'=1+1", "' @SUM(A1)", "'-ly", "-5", "a,\n=b", "0.5", "1", ""]
    ]
