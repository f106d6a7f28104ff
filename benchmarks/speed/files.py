"""Reading and writing each main format, in the library and with `clozebot convert`."""

from functools import cache, partial
from itertools import count

from benchmarks.speed import inputs
from benchmarks.speed.rows import Row, Through, as_command, as_script, in_library
from benchmarks.usual import files as usual
from engine import Card, read_items, write_items
from tests.formats.files import pdf, saved, word_document

ITEMS, LINES_A_PAGE = 200, 50
QUESTION_BANKS = ("moodle", "gift", "aiken")
# Each format's name in the table, and the libraries that usually read and write it.
READ = {
    "csv": ("CSV", "pandas"),
    "xlsx": ("`.xlsx`", "openpyxl"),
    "apkg": ("Anki `.apkg`", "zipfile, sqlite3"),
    "moodle": ("Moodle XML", "defusedxml"),
    "gift": ("GIFT", None),
    "aiken": ("Aiken", None),
    "docx": ("Word", "python-docx"),
    "pdf": ("PDF", "pypdf"),
}
WRITTEN = {
    "csv": ("CSV", "pandas"),
    "xlsx": ("`.xlsx`", "openpyxl"),
    "apkg": ("Anki `.apkg`", "genanki"),
    "moodle": ("Moodle XML", "ElementTree"),
    "gift": ("GIFT", None),
    "worksheet": ("a worksheet", None),
}


@cache
def items(format, size):
    return inputs.questions(size) if format in QUESTION_BANKS else inputs.cards(size)


def _plain(format, size):
    return [
        (item.prompt, item.answer)
        if isinstance(item, Card)
        else (item.stem, item.key, *(wrong.text for wrong in item.distractors))
        for item in items(format, size)
    ]


def _pdf(lines):
    from pypdfium2 import PdfDocument

    pages = (lines[at : at + LINES_A_PAGE] for at in range(0, len(lines), LINES_A_PAGE))
    bare = pdf(*([(50, y, 11, line) for y, line in zip(count(800, -15), page)] for page in pages))
    return saved(PdfDocument(bare))  # Saving adds the index that pypdf needs.


@cache
def content(format, size):
    if format == "docx":
        return word_document([], _plain(format, size))
    if format == "pdf":
        return _pdf([" = ".join(row) for row in _plain(format, size)])
    return write_items(items(format, size), format).content


def items_in(written):
    return len(read_items(written).items)


def _row(verb, format, label, through, ours, usual_way, library):
    unit = "questions" if format in QUESTION_BANKS else "cards"
    usual_side = (usual_way, library) if library else ()
    return Row(f"{verb} {label}", through, ITEMS, unit, ours, *usual_side)


def _reading(folder, format, label, library):
    def file(size):
        path = folder / "words"
        path.write_bytes(content(format, size))
        return path

    row, given = partial(_row, "Read", format, label), partial(content, format)
    yield row(
        Through.LIBRARY,
        in_library(lambda: read_items, given, lambda material: len(material.items)),
        in_library(lambda: getattr(usual, f"read_{format}"), given),
        library,
    )
    yield row(
        Through.COMMAND,
        as_command(lambda size: ("convert", file(size), "--to", "jsonl"), items_in),
        as_script(usual.convert_script, lambda size: (file(size), format, "jsonl"), items_in),
        library,
    )


def _writing(folder, format, label, library):
    def file(size):
        path = folder / "words"
        path.write_bytes(write_items(items(format, size), "jsonl").content)
        return path

    def write(items):
        return write_items(items, format).content

    def amount(written):
        return written.count(b"<li") // 2 if format == "worksheet" else items_in(written)

    row = partial(_row, "Write", format, label)
    yield row(
        Through.LIBRARY,
        in_library(lambda: write, partial(items, format), amount),
        in_library(lambda: getattr(usual, f"write_{format}"), partial(_plain, format), amount),
        library,
    )
    yield row(
        Through.COMMAND,
        as_command(lambda size: ("convert", file(size), "--to", format), amount),
        as_script(usual.convert_script, lambda size: (file(size), "jsonl", format), amount),
        library,
    )


def rows(folder):
    for format, names in READ.items():
        yield from _reading(folder, format, *names)
    for format, names in WRITTEN.items():
        yield from _writing(folder, format, *names)
