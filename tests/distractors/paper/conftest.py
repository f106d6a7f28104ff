"""A small world of rivers, banks and animals, from which the tests build their models."""

import json
import random

import pytest

from engine.distractors.paper.corpus import open_corpus
from engine.language.english.tagging import tag
from engine.language.wordnet import wordnet
from engine.models.embedder import embedder

SUBJECTS = (
    "river swim shore bay beach cliff island water boat survivor wave tide bank",
    "money loan insurer broker lender cash deposit interest account customer bank",
    "horse sheep goat cow pig rabbit farm grass barn graze farmer wool",
)
FACTS = (
    "Goats eat grass on the farm.",
    "The farmer sells rabbits.",
    "A broker keeps the money of a customer.",
)
KINDS = {
    "shore": {"bank": 10, "bay": 6, "beach": 3, "cliff": 1},
    "lender": {"bank": 10, "insurer": 6, "broker": 4},
    "farm animal": {"horse": 9, "sheep": 8, "goat": 7, "cow": 6, "pig": 5, "rabbit": 4},
    "thing": dict.fromkeys(["horse", "cow", "pig", "goat", "table", "cloud", "idea", "spoon"], 20),
}


@pytest.fixture(scope="module", autouse=True)
def scratch_cache(tmp_path_factory):
    """The models that all tests share are loaded first; what is built here is thrown away."""
    wordnet(), embedder(), tag("Goats eat grass.")
    folder = tmp_path_factory.getbasetemp() / "paper-cache"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CLOZEBOT_CACHE_DIR", str(folder))
        patch.delenv("CLOZEBOT_SEARXNG_URL", raising=False)
        yield folder


@pytest.fixture(scope="session")
def world(tmp_path_factory):
    """A folder with corpus.txt, isa.tsv and train.jsonl."""
    folder = tmp_path_factory.mktemp("world")
    draw = random.Random(0)
    lines = [" ".join(draw.choices(s.split(), k=80)) for s in SUBJECTS for _ in range(15)]
    (folder / "corpus.txt").write_text("\n".join([*lines, *FACTS]), encoding="utf-8")
    rows = (f"{kind}\t{word}\t{n}\n" for kind, words in KINDS.items() for word, n in words.items())
    (folder / "isa.tsv").write_text("".join(rows), encoding="utf-8")
    animals = list(KINDS["farm animal"])
    items = [
        {"stem": stem, "key": key, "distractors": [a for a in animals if a != key]}
        for key in ("horse", "cow", "pig", "goat")
        for stem in ("The ____ ran.", "We fed the ____.", "I saw a ____.", "My ____ slept.")
    ]
    (folder / "train.jsonl").write_text("\n".join(map(json.dumps, items)), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def corpus(world, scratch_cache):
    return open_corpus(world / "corpus.txt")
