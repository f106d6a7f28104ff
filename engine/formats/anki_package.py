"""Anki's `.apkg`: a ZIP archive that holds an SQLite database, in three generations."""

import io
import json
import sqlite3
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile
from zlib import crc32

from engine.errors import InputError
from engine.formats.anki_notes import note_entries
from engine.formats.archive import DAMAGED, Archive, unpacked
from engine.formats.entries import Entry, Found, too_many
from engine.formats.headers import layout_of
from engine.formats.markup import as_html
from engine.formats.material import MAX_ITEMS, MAX_OPTIONS
from engine.items import BLANK

# Newest first: beside a newer one, `collection.anki2` holds only a note that asks to update.
COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_MAX_QUERY_STEPS = 50_000_000
_STYLE = ".card { font: 20px sans-serif; text-align: center } ol { display: inline-block }"
# Anki matches note types by these numbers, so a second export updates the first.
_CARD_TYPE, _GAP_TYPE, _CHOICE_TYPE = 1_730_411_001, 1_730_411_002, 1_730_411_003
_CLOZE_SIGNS = str.maketrans({"{": "&#123;", "}": "&#125;"})


def read_package(archive: Archive) -> Iterator[Found]:
    name = next(name for name in COLLECTIONS if name in archive.names)
    database = archive.read(name)
    if name == COLLECTIONS[0]:
        database = _unzipped(database)
    # The database is in WAL mode, which needs a folder of its own.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "collection")
        path.write_bytes(database)
        try:
            with closing(sqlite3.connect(path)) as connection:
                names, notes = _query(connection)
        except (sqlite3.Error, ValueError, LookupError, TypeError, AttributeError) as fault:
            raise InputError(DAMAGED) from fault
    if len(notes) > MAX_ITEMS:
        raise too_many()
    layouts = {note_type: layout_of(fields) for note_type, fields in names.items()}
    for number, (note_type, fields) in enumerate(notes, 1):
        yield from note_entries(number, fields, layouts.get(note_type))


def _unzipped(frame: bytes) -> bytes:
    import zstandard

    try:
        # The frame does not state its size.
        with zstandard.ZstdDecompressor().stream_reader(frame) as stream:
            return unpacked(stream)
    except zstandard.ZstdError as fault:
        raise InputError(DAMAGED) from fault


def _query(
    connection: sqlite3.Connection,
) -> tuple[dict[int, list[str]], list[tuple[int, list[str]]]]:
    """Each note type's field names, and each note's type and fields."""
    connection.create_collation("unicase", lambda a, b: (a > b) - (a < b))
    connection.set_progress_handler(lambda: True, _MAX_QUERY_STEPS)
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    connection.execute("PRAGMA trusted_schema = OFF")
    tables = {n for (n,) in connection.execute("SELECT name FROM sqlite_master WHERE type='table'")}
    if not {"notes", "col"} <= tables:
        raise InputError(DAMAGED)
    names: dict[int, list[str]] = {}
    if "fields" in tables:
        for note_type, name in connection.execute("SELECT ntid, name FROM fields ORDER BY ord"):
            names.setdefault(note_type, []).append(str(name))
    else:
        models = json.loads(connection.execute("SELECT models FROM col").fetchone()[0])
        names = {int(n): [str(f["name"]) for f in model["flds"]] for n, model in models.items()}
    notes = connection.execute("SELECT mid, flds FROM notes ORDER BY id LIMIT ?", [MAX_ITEMS + 1])
    return names, [(note_type, fields.split("\x1f")) for note_type, fields in notes]


def write_package(entries: Sequence[Entry], title: str) -> bytes:
    import genanki

    def note_type(number: int, name: str, fields: list[str], front: str, back: str) -> Any:
        return genanki.Model(
            number,
            f"clozebot {name}",
            [{"name": field} for field in fields],
            [{"name": name, "qfmt": front, "afmt": back}],
            _STYLE,
            genanki.Model.CLOZE if number == _GAP_TYPE else genanki.Model.FRONT_BACK,
        )

    card = note_type(
        _CARD_TYPE,
        "card",
        ["Front", "Back"],
        "{{Front}}<br>{{type:Back}}",
        "{{Front}}<hr id=answer>{{type:Back}}",
    )
    gap = note_type(_GAP_TYPE, "gap", ["Text"], "{{cloze:Text}}", "{{cloze:Text}}")
    choice = note_type(
        _CHOICE_TYPE,
        "choice",
        ["Question", "Answer", "Shown", *(f"Wrong {n}" for n in range(1, MAX_OPTIONS))],
        "{{Question}}<br>{{Shown}}",
        "{{FrontSide}}<hr id=answer>{{Answer}}",
    )
    deck = genanki.Deck(2**30 + crc32(title.encode()) // 4, title or "clozebot")
    for entry in entries:
        fields = _fields(entry)
        model = choice if entry.wrong else gap if len(fields) == 1 else card
        deck.add_note(genanki.Note(model, fields, guid=genanki.guid_for(title, *fields)))
    return _packed(genanki.Package(deck))


def _packed(package: Any) -> bytes:
    """genanki's own `write_to_file` leaves a copy of the deck in the temporary folder."""
    stream = io.BytesIO()
    with closing(sqlite3.connect(":memory:")) as connection:
        now = time.time()
        package.write_to_db(connection.cursor(), now, count(int(now * 1000)))
        connection.commit()
        with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
            archive.writestr(COLLECTIONS[-1], connection.serialize())
            archive.writestr("media", "{}")
    return stream.getvalue()


def _fields(entry: Entry) -> list[str]:
    prompt, answer = _field(entry.prompt), _field(entry.answer)
    if entry.wrong:
        shown = "".join(f"<li>{_field(text)}</li>" for text in entry.options)
        unused = [""] * (MAX_OPTIONS - 1 - len(entry.wrong))
        return [prompt, answer, f'<ol type="A">{shown}</ol>', *map(_field, entry.wrong), *unused]
    if prompt.count(BLANK) != 1:
        return [prompt, answer]
    inside = [text.replace(":", "&#58;") for text in (answer, _field(entry.hint)) if text]
    return [prompt.replace(BLANK, f"{{{{c1::{'::'.join(inside)}}}}}")]


def _field(text: str) -> str:
    return as_html(text).translate(_CLOZE_SIGNS)
