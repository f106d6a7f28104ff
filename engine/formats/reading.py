"""A file in, items out. The format is recognised from the content: many end in `.txt`."""

from collections.abc import Iterable
from itertools import islice

from engine.errors import InputError
from engine.formats import aiken, anki_notes, delimited, gift, jsonl, moodle, quizlet
from engine.formats.anki_package import COLLECTIONS, read_package
from engine.formats.archive import ZIP_START, Archive
from engine.formats.documents import (
    EMPTY,
    PDF_START,
    UNKNOWN_KIND,
    is_unread_markup,
    pdf_text,
    plain_text,
)
from engine.formats.entries import Found, collect, too_many, with_cards_joined
from engine.formats.excel import read_excel
from engine.formats.material import MAX_ITEMS, Format, Material, ProseError, check_size
from engine.formats.shapes import Shape, shape_of
from engine.formats.tables import table_entries
from engine.formats.text import numbered_lines
from engine.formats.word import DOCUMENT, word_blocks
from engine.formats.word_list import WORD_LIST, list_entries
from engine.sentences import sentence

RECOGNISED_FROM_CHARACTERS = 30_000
MAX_PDF_LIST_CHARACTERS = 2_000_000

Recognised = tuple[Iterable[Found], str]  # the entries, and the name of their format


def read_material(content: bytes, *, join_cards: bool = True) -> Material:
    """Without `join_cards`, cards that share a prompt stay apart, as the file has them."""
    check_size(len(content))
    if content.startswith(ZIP_START):
        material = collect(*_in_archive(content))
    elif content.startswith(PDF_START):
        material = collect(*_in_text(pdf_text(content, MAX_PDF_LIST_CHARACTERS)))
    else:
        material = collect(*_in_text(plain_text(content)))
    return with_cards_joined(material) if join_cards else material


def _in_archive(content: bytes) -> Recognised:
    archive = Archive(content)
    if any(name in archive.names for name in COLLECTIONS):
        return read_package(archive), Format.APKG.label
    if "xl/workbook.xml" in archive.names:
        return read_excel(content, archive), Format.XLSX.label
    if DOCUMENT not in archive.names:
        raise InputError(UNKNOWN_KIND)
    blocks = list(islice(word_blocks(archive), 10 * MAX_ITEMS + 1))
    if len(blocks) > 10 * MAX_ITEMS:
        raise too_many()
    in_tables = sum(len(text) for cells in blocks if len(cells) > 1 for text in cells)
    if in_tables > sum(len(cells[0]) for cells in blocks if len(cells) == 1):
        return table_entries(enumerate(blocks, 1)), "Word"
    return _in_text("\n".join("\t".join(cells) for cells in blocks))


def _in_text(text: str) -> Recognised:
    if not text or text.isspace():
        raise InputError(EMPTY)
    start = text.lstrip("\n")[:RECOGNISED_FROM_CHARACTERS]
    if aiken.is_aiken(start):
        return aiken.read_aiken(text), Format.AIKEN.label
    if moodle.is_moodle(start):
        return moodle.read_moodle(text), Format.MOODLE.label
    if is_unread_markup(start):
        raise InputError(UNKNOWN_KIND)
    if jsonl.is_jsonl(start):
        return jsonl.read_jsonl(text), Format.JSONL.label
    if anki_notes.has_settings(start):
        return anki_notes.read_anki_text(text), Format.APKG.label
    if not gift.starts_like_gift(start) and (delimiter := delimited.announced_delimiter(start)):
        return delimited.read_delimited(text, delimiter), Format.CSV.label
    if gift.is_gift(start):
        return gift.read_gift(text), Format.GIFT.label
    if anki_notes.holds_anki_notes(start):
        return anki_notes.read_anki_text(text), Format.APKG.label
    if separators := quizlet.quizlet_separators(start):
        return quizlet.read_quizlet(text, separators), "Quizlet"
    shape = shape_of(start)
    if shape is Shape.PROSE:
        raise ProseError(
            sentence("This is a reading text, not a list. I can make cloze questions from it.")
        )
    if shape is Shape.LIST:
        return list_entries(numbered_lines(text)), WORD_LIST
    return delimited.read_delimited(text, shape), Format.CSV.label
