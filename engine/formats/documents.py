"""The reading text in a plain, Markdown, Word or PDF file."""

import re
from collections.abc import Iterable

from engine.cloze.limits import MAX_TEXT_CHARACTERS
from engine.errors import InputError
from engine.formats.archive import OLD_OFFICE, OLD_OFFICE_START, ZIP_START, Archive
from engine.formats.markup import is_markdown, markdown_text
from engine.formats.material import check_size
from engine.formats.text import decode
from engine.sentences import sentence

PDF_START = b"%PDF-"
EMPTY = sentence("This file holds no text.")
UNKNOWN_KIND = sentence(
    "I can't read this kind of file. Save a list as .xlsx or .csv, and a text as .docx or .txt."
)
_UNREAD_MARKUP = re.compile(r"(?i)\s*(?:\{\\rtf|<\?xml|<!doctype html|<html)")


def read_document(content: bytes) -> str:
    """Paragraphs and headings, with empty lines between them. A text's own line breaks stay."""
    check_size(len(content))
    if content.startswith(PDF_START):
        return pdf_text(content, MAX_TEXT_CHARACTERS)
    if content.startswith(ZIP_START):
        from engine.formats.word import DOCUMENT, word_blocks

        archive = Archive(content)
        if DOCUMENT not in archive.names:
            raise InputError(UNKNOWN_KIND)
        texts = (f"{text}\n\n" for block in word_blocks(archive) for text in block if text)
        text = _joined(texts, MAX_TEXT_CHARACTERS)
    else:
        text = _joined([plain_text(content)], MAX_TEXT_CHARACTERS)
        if is_unread_markup(text):
            raise InputError(UNKNOWN_KIND)
        text = markdown_text(text) if is_markdown(text) else text
    if not text:
        raise InputError(EMPTY)
    return text


def plain_text(content: bytes) -> str:
    if content.startswith(OLD_OFFICE_START):
        raise InputError(OLD_OFFICE)
    return decode(content).replace("\r\n", "\n").replace("\r", "\n")


def is_unread_markup(text: str) -> bool:
    return bool(_UNREAD_MARKUP.match(text))


def pdf_text(content: bytes, limit: int) -> str:
    from engine.formats.pdf import pdf_pages

    text = _joined(pdf_pages(content), limit)
    if not any(map(str.isalpha, text)):
        raise InputError(
            sentence(
                "This PDF holds no text: it may be a scan. Send the original document, or paste "
                "the text."
            )
        )
    return text


def _joined(parts: Iterable[str], limit: int) -> str:
    """Stops reading as soon as the limit is passed."""
    kept, length = [], 0
    for part in parts:
        kept.append(part)
        length += len(part.strip())
        if length > limit:
            raise InputError(
                sentence("This text has over {limit} characters. Send a part.", limit=limit)
            )
    return "".join(kept).strip()
