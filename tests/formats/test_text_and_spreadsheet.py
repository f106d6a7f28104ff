import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.formats.spreadsheet import write_rows
from engine.formats.text import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Käse = œuf’s", "año", "The café’s “open” sign.\r\n" * 40])
def test_text_reads_the_same_however_it_was_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_utf8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


def test_formulas_stay_text_and_numbers_stay_numbers():
    stream = io.StringIO()
    write_rows(stream, [["=1+1", " @SUM(A1)", "-ly", "-5", "a,\n=b", 0.5, True, None]])
    assert list(csv.reader(io.StringIO(stream.getvalue()))) == [
        ["'=1+1", "' @SUM(A1)", "'-ly", "-5", "a,\n=b", "0.5", "1", ""]
    ]
