import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.distractors.paper.corpus import open_corpus
from engine.distractors.paper.pipeline import Pipeline, Sources
from engine.distractors.paper.search import LocalIndex, SearXNG, SourceText
from engine.distractors.paper.triples import triples
from engine.distractors.paper.vectors import WordVectors
from engine.distractors.paper.web_score import WebScore, claims
from engine.errors import SetupError
from engine.items import Gap
from engine.language.english.tagging import tag

GRAZE = Gap("____ eat grass.", "Horses")


@pytest.fixture(scope="module")
def facts(tmp_path_factory):
    path = tmp_path_factory.mktemp("facts") / "facts.txt"
    lines = ["Goats eat grass.", "Brokers eat money.", "Rabbits sleep.", "Goats eat all day long."]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def index(facts):
    return LocalIndex(open_corpus(facts))


@pytest.fixture
def searxng():
    """A loopback server that answers as SearXNG's JSON API does, and keeps its requests."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            server.requests.append((url.path, parse_qs(url.query)))
            self.send_response(server.status)
            self.end_headers()
            self.wfile.write(server.body.encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status = [], 200
        server.body = json.dumps({"results": [{"title": "Goats eat grass", "content": None}]})
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The old farmer sells fresh eggs.", [("old farmer", "sells", "fresh eggs")]),
        ("Anna made a deal with the baker.", [("Anna", "made a deal with", "baker")]),
        ("Bees want to make honey.", [("Bees", "want to make", "honey")]),
        ("The dog slept. Cats are small.", [("Cats", "are", "small")]),
    ],
)
def test_triples_follow_reverbs_patterns(sentence, expected):
    words = tag(sentence)
    found = [tuple(" ".join(words[at].text for at in part) for part in t) for t in triples(words)]
    assert found == expected


def test_only_triples_that_hold_the_blank_are_claims():
    gap = Gap("Cows give milk, but bees make ____.", "sweet honey")
    assert claims(gap) == ["bees make ____"]


def test_the_index_finds_passages_with_the_candidate_and_the_stem_best_first(index):
    assert index.passages(GRAZE, ["goat", "Rabbits", "cows"]) == [
        ["Goats eat grass.", "Goats eat all day long."],
        [],
        [],
    ]


def test_a_sentence_that_the_index_bears_out_scores_highest(index, corpus):
    true, false, unknown = WebScore([index], WordVectors(corpus))(
        GRAZE, ["Goats", "Brokers", "Cows"]
    )
    assert true == pytest.approx(1)
    assert true > false + 0.1
    assert unknown == 0


def test_the_neighbouring_sentences_are_searched_too(corpus):
    gap = Gap(GRAZE.stem, GRAZE.key, prev="Cows eat grass.")
    scores = WebScore([SourceText()], WordVectors(corpus))(gap, ["Cows", "Pigs"])
    assert scores == pytest.approx([1, 0])


@settings(max_examples=60)
@given(st.lists(st.sampled_from(['"', "*", "NEAR(", "OR", "NOT", "text:", "^", "ʰ", "é", "\0"])))
def test_query_syntax_in_a_stem_or_candidate_stays_text(index, pieces):
    noise = " ".join(pieces)
    found = index.passages(Gap(f"____ eat grass {noise}", "Horses"), ["goats", noise])
    assert found[0][0] == "Goats eat grass."
    assert not index.has_together(noise, "grass")


def test_searxng_is_asked_for_the_filled_sentence(searxng, corpus):
    score = WebScore([SearXNG(f"{searxng.address}/")], WordVectors(corpus))
    assert score(GRAZE, ["Goats"]) == pytest.approx([1])
    SearXNG(searxng.address).passages(Gap("!!g ____ &format=csv", "a"), ["b"])
    assert searxng.requests == [
        ("/search", {"q": [query], "format": ["json"], "language": ["en"]})
        for query in ("Goats eat grass.", "g b &format=csv")
    ]


@pytest.mark.parametrize(
    ("status", "body"), [(403, ""), (200, "<html>"), (200, "[]"), (200, '{"results": [1]}')]
)
def test_a_searxng_fault_says_what_to_check(searxng, status, body):
    searxng.status, searxng.body = status, body
    with pytest.raises(SetupError, match=r"search\.formats"):
        SearXNG(searxng.address).passages(GRAZE, ["Goats"])


def test_a_searxng_address_needs_its_scheme(searxng):
    with pytest.raises(SetupError, match="in full"):
        SearXNG(searxng.address.removeprefix("http://"))


def test_the_pipeline_searches_an_added_corpus_and_searxng_only_if_given(world, facts, searxng):
    def score(search=(), address=None):
        sources = Sources(str(world / "isa.tsv"), str(world / "corpus.txt"), search)
        pool = Pipeline(sources, address).pool_of(Gap("____ eat money.", "Banks"), ["Brokers"])
        return pool.column("web_search")[0]

    assert score([str(facts)]) == pytest.approx(1)
    assert score() < 0.999
    assert not searxng.requests
    score(address=searxng.address)
    assert len(searxng.requests) == 1
