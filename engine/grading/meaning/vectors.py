"""Words of four languages in one space, with each language's everyday words as landmarks."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.cache import built_once
from engine.language import LANGUAGES
from engine.language.lexicon import lexicon
from engine.models.embedder import MULTILINGUAL, multilingual_embedder
from engine.models.encoder import Floats, unit
from engine.progress import progress

LANDMARKS = {"en": 7000, "de": 5000, "fr": 4000, "es": 4000}
NEAREST = 10
REMEMBERED = 12_000
_NO_GERMAN_NOUN = (
    "en",
    "ern",
    "eln",
    "ig",
    "lich",
    "isch",
    "bar",
    "sam",
    "los",
    "haft",
    "iv",
    "nd",
)


class Place(NamedTuple):
    """A text's vector, and by language its nearest landmarks and their likeness, best first."""

    vector: Floats
    nearest: dict[str, np.ndarray]
    likeness: dict[str, Floats]


class Space:
    def __init__(self) -> None:
        self._embedder = multilingual_embedder()
        folder = built_once(f"landmarks-{MULTILINGUAL.revision[:8]}-1", self._build)
        self.words = {c: (folder / f"{c}.txt").read_text("utf-8").split("\n") for c in LANGUAGES}
        raw = {code: np.load(folder / f"{code}.npy").astype(np.float32) for code in LANGUAGES}
        # Single words all point much the same way. What is left tells them apart better.
        self._centre = np.concatenate(list(raw.values())).mean(axis=0)
        self.landmarks = {code: unit(vectors - self._centre) for code, vectors in raw.items()}
        self._vectors: dict[str, Floats] = {}
        self.place = lru_cache(maxsize=4096)(self._place)

    def embed(self, texts: Sequence[str]) -> Floats:
        """Unit vectors. They are remembered, and are several times quicker to get in one call."""
        known = self._vectors if len(self._vectors) < REMEMBERED else {}
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            known.update(zip(new, unit(self._embedder.embed(new) - self._centre), strict=True))
        self._vectors = known
        return np.stack([known[text] for text in texts])

    def _place(self, text: str) -> Place:
        place = Place(self.embed([text])[0], {}, {})
        for code, landmarks in self.landmarks.items():
            likeness = landmarks @ place.vector
            best = np.argpartition(-likeness, NEAREST)[:NEAREST]
            place.nearest[code] = best[np.argsort(-likeness[best])]
            place.likeness[code] = likeness[place.nearest[code]]
        return place

    def _build(self, folder: Path) -> None:
        for code in progress("Placing everyday words", LANGUAGES, unit="languages"):
            words = _everyday_words(code)
            (folder / f"{code}.txt").write_text("\n".join(words), "utf-8")
            np.save(folder / f"{code}.npy", self._embedder.embed(words).astype(np.float16))


def _everyday_words(code: str) -> list[str]:
    from wordfreq import iter_wordlist

    known = lexicon(code)
    lemmas = (w for w in iter_wordlist(code) if w[2:] and known[w].vouched and known.lemma(w) == w)
    return [
        word.capitalize() if code == "de" and not word.endswith(_NO_GERMAN_NOUN) else word
        for word in islice(lemmas, LANDMARKS[code])
    ]


@cache
def space() -> Space:
    return Space()
