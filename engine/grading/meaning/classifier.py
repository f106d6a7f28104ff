"""The shipped judge of meaning: trees over the signals, calibrated to a probability."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

from rapidfuzz.distance import Indel
from scipy.special import expit

from engine.distractors.trees import Trees
from engine.grading.key import Key, key_for
from engine.grading.meaning.listings import in_contrast, share_a_meaning, translates
from engine.grading.meaning.pairs import Pair, pairs, prompts_of, whole_pairs
from engine.grading.meaning.signals import signals
from engine.grading.meaning.vectors import space
from engine.grading.normalise import answer_key
from engine.grading.synonyms import parted
from engine.items import Card
from engine.language.tables import language_of
from engine.language.writing import fold, unaccented
from engine.versions import Model, Versions

SHIPPED = Path(__file__).with_name("trained")
TREES, CALIBRATION = "trees.txt.gz", "calibration.json"
MOST_REFERENCES = 2  # Of the answers that the teacher accepted
MOST_RIVALS = 100
RIVAL_LEAD = 0.05
LOOK_ALIKE = 0.6
LISTED = 0.3  # The probability that suffices where the table of meanings agrees
SURELY_WRONG = 0.1


@dataclass(frozen=True)
class Calibration:
    """Platt's curve from the trees' log-odds to a probability, and the least that is accepted."""

    slope: float
    intercept: float
    threshold: float


class Classifier:
    def __init__(self, trees: Trees, calibration: Calibration) -> None:
        self.trees, self.calibration = trees, calibration
        learnt = f"{trees.booster.model_to_string()}{calibration}".encode()
        self.version = f"meaning-{hashlib.sha256(learnt).hexdigest()[:8]}"

    @classmethod
    def load(cls, folder: Path = SHIPPED) -> Self:
        calibration = Calibration(**json.loads((folder / CALIBRATION).read_text("utf-8")))
        return cls(Trees.load(folder / TREES), calibration)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.trees.save(folder / TREES)
        (folder / CALIBRATION).write_text(json.dumps(vars(self.calibration)) + "\n", "utf-8")

    def warm_up(self) -> None:
        self.probability(Pair("en", ("Bach",), "brook", "stream", "brook", "stream", 0))

    def probability(self, pair: Pair) -> float:
        found = signals(pair)
        row = [found[name] for name in self.trees.names]
        (odds,) = self.trees.booster.predict([row], raw_score=True, num_threads=1)
        return float(expit(self.calibration.slope * odds + self.calibration.intercept))

    def accepts(
        self, key: Key, typed: str, others: Sequence[Card], accepted: Sequence[str]
    ) -> bool:
        if key.language.code is None:
            return False
        words = key.language.words(answer_key(typed))
        own = list(pairs(key, words))
        # What the card itself rules out, no accepted answer lets in.
        references = [Card(key.card.prompt, answer) for answer in accepted[:MOST_REFERENCES] if own]
        keys = (key_for(card, key.language, key.strictness) for card in references)
        found = (*own, *(pair for other in keys for pair in pairs(other, words)))
        return any(self._is_right(pair) and not _is_rivals(pair, others) for pair in found)

    def rules_out(self, key: Key, typed: str) -> bool:
        """Whether the answer is so surely wrong that it may be offered as a wrong option."""
        language, lemma = key.language, key.language.lexicon.lemma
        _, bare = parted(language.words(answer_key(typed)), language)
        wanted = [parted(form.words, language)[1] for form in key.forms]
        if not (bare and wanted and all(wanted)):  # Nothing but a placeholder, such as “sth”.
            return False
        if {*map(lemma, bare)} & {lemma(word) for form in wanted for word in form}:
            return False
        return any(in_contrast(form, bare, language) for form in wanted) or all(
            not _is_listed(pair) and self.probability(pair) < SURELY_WRONG
            for pair in whole_pairs(key, bare)
        )

    def _is_right(self, pair: Pair) -> bool:
        if _is_listed(pair):
            return self.probability(pair) >= LISTED
        return (
            not _may_be_false_friend(pair) and self.probability(pair) >= self.calibration.threshold
        )


_loaded = lru_cache(maxsize=1)(Classifier.load)


def serving_classifier() -> Classifier:
    """The version learned from teachers' decisions, if there is one, or else the shipped."""
    return _loaded(Versions(Model.GRADER).serving_folder() or SHIPPED)


def _may_be_false_friend(pair: Pair) -> bool:
    """A look-alike of the prompt fools the embeddings too: gimnasio for Gymnasium."""

    def likeness(text: str) -> float:
        plain = (unaccented(fold(prompt)) for prompt in pair.prompts)
        return max(
            (Indel.normalized_similarity(p, unaccented(fold(text))) for p in plain), default=0
        )

    return likeness(pair.typed) >= max(LOOK_ALIKE, likeness(pair.wanted))


def _is_listed(pair: Pair) -> bool:
    """Whether the table gives the answer for the prompt, or its one new word for the card's."""
    language = language_of(pair.language)
    typed, wanted, given = map(language.words, (pair.typed, pair.wanted_part, pair.typed_part))
    if pair.shared_words and share_a_meaning(wanted, given, language):
        return True
    return any(translates(prompt, typed, language) for prompt in pair.prompts)


def _is_rivals(pair: Pair, others: Sequence[Card]) -> bool:
    """Whether the answer translates the prompt of another card clearly better than its own."""
    theirs = {text for card in others[:MOST_RIVALS] for text in prompts_of(card.prompt)[:1]}
    if not pair.prompts or not theirs:
        return False
    (typed,) = space().embed([pair.typed])
    own = (space().embed(pair.prompts) @ typed).max()
    return bool((space().embed(list(theirs)) @ typed).max() > own + RIVAL_LEAD)
