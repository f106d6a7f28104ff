"""Files read and written by each format's best-known library, with no checks.

A row is a prompt, its answer, and any wrong options.
"""

import io
import sys


def read_csv(content):
    import pandas

    return pandas.read_csv(io.BytesIO(content), dtype=str).to_numpy().tolist()


def write_csv(rows):
    import pandas

    return pandas.DataFrame(rows, columns=["prompt", "answer"]).to_csv(index=False).encode()


def read_xlsx(content):
    import openpyxl

    return list(openpyxl.load_workbook(io.BytesIO(content), read_only=True).active.values)[1:]


def write_xlsx(rows):
    import openpyxl

    book, stream = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [("prompt", "answer"), *rows]:
        sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def read_apkg(content):
    import sqlite3
    from contextlib import closing
    from tempfile import TemporaryDirectory
    from zipfile import ZipFile

    with TemporaryDirectory() as folder, ZipFile(io.BytesIO(content)) as archive:
        file = archive.extract("collection.anki2", folder)
        with closing(sqlite3.connect(file)) as database:
            return [note.split("\x1f") for (note,) in database.execute("SELECT flds FROM notes")]


def write_apkg(rows):
    import html

    import genanki

    deck, stream = genanki.Deck(2**30, "Words"), io.BytesIO()
    for row in rows:
        deck.add_note(genanki.Note(genanki.BASIC_MODEL, [*map(html.escape, row)]))
    genanki.Package(deck).write_to_file(stream)
    return stream.getvalue()


def read_moodle(content):
    from defusedxml.ElementTree import fromstring

    def row(question):
        options = sorted(question.iter("answer"), key=lambda each: -float(each.get("fraction")))
        return [question.findtext("questiontext/text"), *(o.findtext("text") for o in options)]

    return [*map(row, fromstring(content).iterfind("question[@type='multichoice']"))]


def write_moodle(rows):
    from xml.etree.ElementTree import Element, SubElement, tostring

    def add(parent, tag, text, **attributes):
        SubElement(SubElement(parent, tag, attributes), "text").text = text

    quiz = Element("quiz")
    for prompt, *options in rows:
        question = SubElement(quiz, "question", type="multichoice")
        add(question, "name", prompt[:40])
        add(question, "questiontext", prompt, format="plain_text")
        SubElement(question, "single").text = "true"
        for place, option in enumerate(options):
            add(question, "answer", option, fraction="0" if place else "100")
    return tostring(quiz, "utf-8", xml_declaration=True)


def read_docx(content):
    import docx

    (table,) = docx.Document(io.BytesIO(content)).tables
    return [[cell.text for cell in row.cells] for row in table.rows]


def read_pdf(content):
    from pypdf import PdfReader

    pages = PdfReader(io.BytesIO(content)).pages
    return [line.split(" = ") for page in pages for line in page.extract_text().splitlines()]


def read_jsonl(content):
    import json

    lines = map(json.loads, content.splitlines())
    return [(line["prompt"], line["answer"], *line["distractors"]) for line in lines]


def write_jsonl(rows):
    import json

    lines = ({"prompt": p, "answer": answer, "distractors": wrong} for p, answer, *wrong in rows)
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines).encode()


def convert_script(file, source, target):
    """`source` and `target` name a reader and a writer above."""
    with open(file, "rb") as stream:  # noqa: PTH123
        rows = globals()[f"read_{source}"](stream.read())
    sys.stdout.buffer.write(globals()[f"write_{target}"](rows))


def help_script(*arguments):
    import click

    click.Command("empty").main(arguments)
