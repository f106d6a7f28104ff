"""Where the web-search score finds its text: a full-text index, or a SearXNG server."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from http.client import HTTPException
from pathlib import Path
from typing import Protocol
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import urlopen

from engine.cache import built_once
from engine.distractors.paper.corpus import Corpus, terms
from engine.errors import SetupError
from engine.items import Gap

PASSAGES_PER_CANDIDATE = 2
MOST_MATCHES = 2000
MOST_STEM_TERMS = 40
NEAR = 2
SEARXNG_RESULTS = 10
SEARXNG_SECONDS = 20
LONGEST_REPLY = 5_000_000
LONGEST_SNIPPET = 1000


class Search(Protocol):
    def passages(self, gap: Gap, candidates: Sequence[str]) -> list[list[str]]:
        """For each candidate, text that a search for the filled sentence finds."""


def _mentions(passage_terms: str, candidate_terms: str) -> bool:
    return f" {candidate_terms} " in f" {passage_terms} "


def _any_of(phrases: Iterable[str]) -> str:
    # Terms hold only letters and digits, so between quotes none is read as query syntax.
    return " OR ".join(f'"{phrase}"' for phrase in phrases if phrase)


def _build_index(corpus: Corpus, folder: Path) -> None:
    with closing(sqlite3.connect(folder / "search.sqlite")) as database, database:
        database.execute("CREATE VIRTUAL TABLE passages USING fts5 (terms, text UNINDEXED)")
        rows = zip(map(" ".join, corpus.term_lists()), corpus.passages(), strict=True)
        database.executemany("INSERT INTO passages VALUES (?, ?)", rows)
        database.execute("INSERT INTO passages (passages) VALUES ('optimize')")


class LocalIndex:
    """Passages that hold the candidate and a word of the stem, best by BM25."""

    def __init__(self, corpus: Corpus) -> None:
        folder = built_once(f"{corpus.name}-search", lambda folder: _build_index(corpus, folder))
        self._path = folder / "search.sqlite"

    def _matches(self, query: str, most: int) -> list[tuple[str, str]]:
        with closing(sqlite3.connect(self._path)) as database:
            return database.execute(
                "SELECT terms, text FROM passages WHERE terms MATCH ? ORDER BY rank LIMIT ?",
                (query, most),
            ).fetchall()

    def has_together(self, first: str, second: str) -> bool:
        """Whether a passage has the two phrases with at most NEAR terms between them."""
        one, other = (" ".join(terms(text)) for text in (first, second))
        return bool(one and other and self._matches(f'NEAR("{one}" "{other}", {NEAR})', 1))

    def passages(self, gap: Gap, candidates: Sequence[str]) -> list[list[str]]:
        phrases = [" ".join(terms(candidate)) for candidate in candidates]
        stem = list(dict.fromkeys(terms(gap.stem)))[:MOST_STEM_TERMS]
        query = f"({_any_of(phrases)}) AND ({_any_of(stem)})"
        matches = self._matches(query, MOST_MATCHES) if stem and any(phrases) else []
        return [
            [text for found, text in matches if _mentions(found, phrase)][:PASSAGES_PER_CANDIDATE]
            for phrase in phrases
        ]


class SourceText:
    """The sentences before and after the stem, where they hold the candidate."""

    def passages(self, gap: Gap, candidates: Sequence[str]) -> list[list[str]]:
        around = [(" ".join(terms(text)), text) for text in (gap.prev, gap.next) if text]
        return [
            [text for found, text in around if _mentions(found, " ".join(terms(candidate)))]
            for candidate in candidates
        ]


class SearXNG:
    """Titles and snippets from the operator's server. This sends the sentence off the machine."""

    def __init__(self, address: str) -> None:
        if not address.startswith(("http://", "https://")):
            raise SetupError("Write the SearXNG address in full, like http://localhost:8888.")
        self._endpoint = address.rstrip("/").removesuffix("/search") + "/search"

    def passages(self, gap: Gap, candidates: Sequence[str]) -> list[list[str]]:
        return [self._search(gap.filled(candidate)) for candidate in candidates]

    def _search(self, sentence: str) -> list[str]:
        # To SearXNG, a word that starts with !, : or < picks an engine, a language or a time-out.
        text = " ".join(word.lstrip("!:<") for word in sentence.split())
        url = f"{self._endpoint}?{urlencode({'q': text, 'format': 'json', 'language': 'en'})}"
        try:
            with urlopen(url, timeout=SEARXNG_SECONDS) as reply:
                results = json.loads(reply.read(LONGEST_REPLY))["results"][:SEARXNG_RESULTS]
            found = [result.get(field) for result in results for field in ("title", "content")]
        except (
            OSError,
            HTTPException,
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
        ) as error:
            if isinstance(error, HTTPError):
                error.close()
            raise SetupError(
                f"SearXNG gave no results ({error}): check its address, and that its "
                "settings.yml lists json under search.formats."
            ) from error
        return [text[:LONGEST_SNIPPET] for text in found if isinstance(text, str) and text]
