"""The text of a PDF, with its paragraphs found from where the lines stand."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from engine.errors import InputError
from engine.formats.archive import DAMAGED
from engine.sentences import sentence

MAX_PAGES = 500
# PDFium puts one of these for a hyphen at the end of a line, and leaves out the line break.
_LINE = re.compile(r"\S[^\r\n\x02\ufffe]*[\x02\ufffe]?")
_BROKEN_WORD = str.maketrans("\x02\ufffe", "--")
_PAGE_NUMBER = re.compile(r"(?i)(?:page |seite |- )?[0-9]{1,3}(?: ?(?:of|von|/) ?[0-9]+| -)?")
_ENDS_A_SENTENCE = re.compile(r"[.!?:][\"'”’)\]]*$")


class _Line(NamedTuple):
    text: str
    left: float
    bottom: float
    height: float


def pdf_pages(content: bytes) -> Iterator[str]:
    """Each page's text, ending in an empty line unless its last sentence runs on."""
    try:
        with closing(pypdfium2.PdfDocument(content)) as document:
            if len(document) > MAX_PAGES:
                raise InputError(
                    sentence("This PDF has over {limit} pages. Send a part.", limit=MAX_PAGES)
                )
            for page in document:
                with closing(page), closing(page.get_textpage()) as text:
                    yield _joined(list(_lines(text)))
    except pypdfium2.PdfiumError as fault:
        if fault.err_code == raw.FPDF_ERR_PASSWORD:
            raise InputError(
                sentence("This PDF has a password. Save it without one and try again.")
            ) from fault
        raise InputError(DAMAGED) from fault


def _lines(page: pypdfium2.PdfTextPage) -> Iterator[_Line]:
    for found in _LINE.finditer(page.get_text_range()):
        place = max(0, raw.FPDFText_GetCharIndexFromTextIndex(page, found.start()))
        left, bottom, _, top = page.get_charbox(place, loose=True)
        yield _Line(found[0].translate(_BROKEN_WORD).strip(), left, bottom, top - bottom)


def _joined(lines: list[_Line]) -> str:
    ends = (0, len(lines) - 1)
    lines = [s for n, s in enumerate(lines) if not (n in ends and _PAGE_NUMBER.fullmatch(s.text))]
    if not lines:
        return ""
    steps = [step for a, b in pairwise(lines) if (step := a.bottom - b.bottom) > 0]
    usual = median_low(sorted(steps)[: len(steps) // 2 + 1] or [0])
    text = lines[0].text
    for above, line in pairwise(lines):
        text += ("\n\n" if _starts_a_paragraph(above, line, usual) else "\n") + line.text
    return text + ("\n\n" if _ENDS_A_SENTENCE.search(text[-10:]) else "\n")


def _starts_a_paragraph(above: _Line, line: _Line, usual_step: float) -> bool:
    if above.bottom - line.bottom > 1.25 * usual_step:
        return True
    if abs(above.height - line.height) > 0.15 * line.height:  # One of them is a heading.
        return True
    is_indented = line.left - above.left > line.height / 2
    return is_indented and bool(_ENDS_A_SENTENCE.search(above.text[-10:]))
