"""A file in Probase's layout (concept TAB instance TAB count) as a knowledge base on disk."""

import gzip
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from engine.cache import built_once
from engine.distractors.paper.corpus import fingerprint
from engine.distractors.paper.knowledge import Concept, shares
from engine.errors import InputError, SetupError
from engine.language.english.forms import lemma
from engine.language.english.lexicon import Pos
from engine.progress import progress

CONCEPTS = 20
INSTANCES = 200
DESCRIBING_INSTANCES = 20
LONGEST_LINE = 10_000
COUNT_DIGITS = 12

# Loading first and indexing after lets SQLite sort in files, in a fixed amount of memory.
LOAD = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA temp_store = FILE;
PRAGMA cache_size = -65536;
CREATE TABLE isa (concept TEXT, instance TEXT, count INTEGER);
"""
INDEX = """
CREATE INDEX concepts_of ON isa (instance, count DESC, concept);
CREATE INDEX instances_of ON isa (concept, count DESC, instance);
CREATE TABLE totals (concept TEXT PRIMARY KEY, total REAL) WITHOUT ROWID;
INSERT INTO totals SELECT concept, TOTAL(count) FROM isa GROUP BY concept;
"""
CONCEPTS_OF = "SELECT concept, count FROM isa WHERE instance = ? ORDER BY count DESC, concept"
INSTANCES_OF = "SELECT instance, count FROM isa WHERE concept = ? ORDER BY count DESC, instance"


def _rows(source: Path) -> Iterator[tuple[str, str, int]]:
    """The file's rows in lower case. It may be larger than memory, so it is read as a stream."""
    opener = gzip.open if source.suffix == ".gz" else open
    rows = 0
    with opener(source, "rt", encoding="utf-8-sig") as file:
        for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), ""), start=1):
            fields = [field.strip() for field in line.lower().rstrip().split("\t")]
            count = fields[-1]
            if len(fields) == 3 and count.isdecimal():
                if len(count) > COUNT_DIGITS:
                    raise InputError(f"Line {number} of {source}: the count is too large.")
                if all(fields) and int(count):  # Mined files have some rows with a blank name.
                    rows += 1
                    yield fields[0], fields[1], int(count)
            elif any(fields) and (rows or (len(fields) > 1 and count[-1].isdecimal())):
                # Anything else above the first row is a title or a header.
                raise InputError(
                    f"Line {number} of {source} is not a concept, an instance and a whole "
                    "number with tabs between them: correct it or remove it."
                )
    if not rows:
        raise InputError(
            f"{source} has no rows: give each a concept, an instance and a count, with tabs "
            "between them."
        )


def _fill(index: Path, source: Path) -> None:
    try:
        with closing(sqlite3.connect(index)) as database, database:
            database.executescript(LOAD)
            rows = progress(f"Importing {source.name}", _rows(source), unit="rows")
            database.executemany("INSERT INTO isa VALUES (?, ?, ?)", rows)
            database.executescript(INDEX)
    except BaseException:
        index.unlink(missing_ok=True)  # It may be gigabytes, and a mended file gets another name.
        raise


def _build(source: Path, folder: Path) -> None:
    try:
        _fill(folder / "isa.sqlite", source)
    except UnicodeDecodeError as error:
        raise InputError(f"{source} is not UTF-8 text: save it as UTF-8 and try again.") from error
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"Cannot read {source} ({error}): check the file.") from error
    except sqlite3.OperationalError as error:
        raise SetupError(
            f"Cannot index {source} ({error}): free five times its unpacked size on the disk."
        ) from error


class Probase:
    """Imports `source` into the cache on first use, and again when the file changes."""

    def __init__(self, source: Path) -> None:
        name = f"paper-isa-{fingerprint([source])}"
        self.index = built_once(name, lambda folder: _build(source, folder)) / "isa.sqlite"

    def _top(self, query: str, name: str, limit: int) -> Counter[str]:
        counts: Counter[str] = Counter()
        with self._open() as database:
            for other, count in database.execute(f"{query} LIMIT ?", (name, limit)):
                counts[other] += count  # A pair may be listed twice, or in two cases.
        return counts

    def _open(self) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(self.index))

    def priors(self, key: str, pos: Pos) -> dict[str, float]:
        counts: Counter[str] = Counter()
        for form in sorted({key.lower(), lemma(key.lower(), pos)}):
            counts += self._top(CONCEPTS_OF, form, CONCEPTS)
        return shares(dict(counts.most_common(CONCEPTS)))

    def concept(self, name: str) -> Concept:
        counts = self._top(INSTANCES_OF, name, INSTANCES)
        with self._open() as database:
            [total] = database.execute(
                "SELECT total FROM totals WHERE concept = ?", (name,)
            ).fetchone()
        typicality = {instance: count / total for instance, count in counts.items()}
        return Concept(" ".join([name, *list(counts)[:DESCRIBING_INSTANCES]]), typicality)
