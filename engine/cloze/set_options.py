"""Wrong options for a vocabulary card, from the other cards of its set. No model is needed."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from engine.cloze.limits import DISTRACTORS_PER_QUESTION, SPARES_PER_QUESTION
from engine.grading.judge import judge
from engine.grading.prompts import Prompt
from engine.grading.verdict import Verdict
from engine.items import Card, Distractor
from engine.language import LANGUAGES
from engine.language.english import function_words as closed
from engine.language.english.lexicon import CONTENT, Pos, entry, zipf
from engine.language.tables import language_of, read
from engine.language.writing import clean

FROM_THE_SET = "set"
MOST_OPTIONS = DISTRACTORS_PER_QUESTION + SPARES_PER_QUESTION

_CANDIDATES_TRIED = 40
_NOTE = r"\([^()]*\)|\[[^\[\]]*\]"
_INFINITIVE = {
    "de": r"[a-zäöüß]{2,}(?:e[rl]?n)",
    "fr": r"\w{2,}(?:er|ir|[dt]re)",
    "es": r"\w+[aei]r(?:se)?",
}


class Look(NamedTuple):
    """What a learner can tell of an answer without knowing what it means."""

    word_class: str  # A `Pos`, "sentence", "phrase", or empty if it cannot be told.
    has_lead: bool  # Whether an article or "to" comes first.

    def matches(self, other: "Look") -> bool:
        classes = {self.word_class, other.word_class}
        # A word of unknown class can pass for any other word.
        is_alike = len(classes) == 1 or (
            "" in classes and classes.isdisjoint({"sentence", "phrase"})
        )
        return is_alike and self.has_lead == other.has_lead


def options_from_set(
    card: Card, others: Sequence[Card], language: str | None
) -> tuple[Distractor, ...]:
    """Up to seven, best first; fewer than three if the set has too few answers like this one.

    Show the key `as_option`, like them.
    """
    own, chance = look(card, language), random.Random(card.prompt + card.answer)
    alike = [other for other in others if own.matches(look(other, language))]
    alike.sort(key=lambda other: unlikeness(card, other, language) + chance.random())
    return tuple(Distractor(as_option(each), FROM_THE_SET) for each in wrong(card, alike, language))


def unlikeness(card: Card, other: Card, language: str | None) -> float:
    """0 for two answers of one length and word class; about 1 if one would stand out."""
    shorter, longer = sorted((len(card.answer), len(other.answer)))
    return 2 * (1 - (shorter + 2) / (longer + 2)) + (look(card, language) != look(other, language))


def wrong(card: Card, candidates: Iterable[Card], language: str | None) -> list[Card]:
    """The first candidates whose answers are surely not this card's, nor each other's."""
    kept: list[Card] = []
    for other in islice(candidates, _CANDIDATES_TRIED):
        is_new = all(_meanings(other.answer).isdisjoint(_meanings(k.answer)) for k in kept)
        if is_new and other.answer.strip() and not _may_mean_the_same(card, other, language):
            kept.append(other)
            if len(kept) == MOST_OPTIONS:
                break
    return kept


def _may_mean_the_same(card: Card, other: Card, language: str | None) -> bool:
    if _meanings(card.prompt) & _meanings(other.prompt):
        return True
    if _meanings(card.answer) & _meanings(other.answer):
        return True
    if not _rows_with(card.prompt).isdisjoint(_rows_with(other.answer)):
        return True
    if judge(card, other.answer, language=language).verdict is not Verdict.WRONG:
        return True
    # Two prompts that are synonyms share their translations. Their language is not known.
    backwards, guessed = Card(card.answer, card.prompt), _likely_language(card.prompt, language)
    return judge(backwards, other.prompt, language=guessed).verdict is Verdict.SYNONYM


@lru_cache(maxsize=8192)
def _likely_language(prompt: str, answers: str | None) -> str | None:
    words = Prompt.read(prompt).words
    scores = {
        code: sum(language_of(code).lexicon[word].zipf for word in words)
        for code in LANGUAGES
        if code != answers
    }
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else None


@lru_cache(maxsize=8192)
def _meanings(text: str) -> frozenset[tuple[str, ...]]:
    return Prompt.read(text).phrases


def _rows_with(text: str) -> set[int]:
    return {row for meaning in _meanings(text) for row in _table_of_meanings().get(meaning, ())}


@cache
def _table_of_meanings() -> Mapping[tuple[str, ...], list[int]]:
    """The rows of the judge's table that each word stands in. A row is one meaning."""
    rows = defaultdict(list)
    for number, line in enumerate(read("meanings.txt").splitlines()):
        if not line.startswith("#"):
            for meaning in Prompt.read(line.replace("|", ",").replace("*", "")).phrases:
                rows[meaning].append(number)
    return dict(rows)


def first_meaning(text: str) -> str:
    """A card's side without its notes and alternatives."""
    return re.split(r"[,;/]", re.sub(_NOTE, " ", clean(text)))[0].strip()


def as_option(card: Card) -> str:
    """The answer without the notes and alternatives that would make it stand out."""
    if _is_a_sentence(card.answer) or card.answer.rstrip().endswith(("?", "!")):
        return card.answer
    # With a comma on both sides, it may be the phrase's own: "ja, bitte = yes, please".
    separators = r";|, -" if "," in card.prompt else r";|, "
    first = re.split(separators, re.sub(rf"(?<!\w)(?:{_NOTE})(?!\w)", " ", card.answer))[0]
    return " ".join(first.split()) or card.answer


def english_side(card: Card, language: str | None) -> str:
    """The side that is in English, without its article or "to"; empty if neither is."""
    if language != "en" and _likely_language(card.prompt, language) != "en":
        return ""
    side = first_meaning(card.answer if language == "en" else card.prompt)
    side = re.sub(r"^(?:to|an?|the) | (?:sb|sth)\b\.?", "", side, flags=re.IGNORECASE)
    return " ".join(side.lower().split())


@lru_cache(maxsize=8192)
def look(card: Card, language: str | None) -> Look:
    tables, answer = language_of(language), first_meaning(card.answer)
    words = tables.words(answer)
    first = words[0] if len(words) > 1 else None
    has_lead = first in tables.articles or first == tables.infinitive
    if len(words) > 1 and (card.answer.rstrip()[-1] in "?!" or _is_a_sentence(card.answer)):
        return Look("sentence", has_lead=False)
    if has_lead:
        return Look(Pos.NOUN if first in tables.articles else Pos.VERB, has_lead)
    word_class = _word_class(card, answer, language)
    return Look("phrase" if len(words) > 2 and word_class != Pos.VERB else word_class, has_lead)


def _is_a_sentence(answer: str) -> bool:
    return answer[:1].isupper() and answer.rstrip().endswith(".") and answer.count(" ") > 1


def _word_class(card: Card, answer: str, language: str | None) -> str:
    prompt = Prompt.read(card.prompt)
    if language == "de" and answer.istitle() and not card.prompt.istitle():
        return Pos.NOUN
    english = english_side(card, language)
    weights = {pos: known.weight for pos in CONTENT if (known := entry(english, pos))}
    verb = answer.split()[-1 if language == "de" else 0] if answer else ""
    is_infinitive = re.fullmatch(_INFINITIVE.get(language or "", ""), verb)
    may_be_a_verb = weights.get(Pos.VERB, 0) > weights.get(Pos.ADJECTIVE, 0)
    if prompt.is_verb and (is_infinitive or may_be_a_verb or prompt.words[0] == "to"):
        return Pos.VERB
    if prompt.is_noun and (Pos.NOUN in weights or not weights):
        return Pos.NOUN
    # The commonest words are grammar, which the dictionary misreads: "in" as inches.
    is_plain = zipf(english) < 6 and english not in closed.NUMBERS
    return max(weights, key=weights.__getitem__) if weights and is_plain else ""
