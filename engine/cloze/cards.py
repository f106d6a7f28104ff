"""Ask vocabulary cards as multiple choice: options from the set first, then from the generator."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from engine.cloze.limits import DISTRACTORS_PER_QUESTION
from engine.cloze.set_options import (
    FROM_THE_SET,
    Look,
    as_option,
    english_side,
    first_meaning,
    look,
    unlikeness,
    wrong,
)
from engine.distractors.agreeing.stock import stock
from engine.distractors.generator import Generator
from engine.distractors.screen import Screen
from engine.distractors.thesaurus import RELATIONS, headwords, matrix, thesaurus
from engine.items import BLANK, Card, Distractor, Gap
from engine.language.english.articles import indefinite_article
from engine.language.english.lexicon import Pos, entry
from engine.language.morphology import MODULES

# Two English words whose vectors are this alike may well translate each other's prompt,
# unless WordNet has them as a contrast: Monday and Tuesday, buy and sell.
_TOO_ALIKE = 0.7
_CONTRAST = ("sibling", "antonym")
_ALSO_RIGHT = ("synonym", "broader", "two_broader", "narrower", "similar")
_MIN_SENSE_SHARE = 0.03
_NEAREST = 60
_RANKED = 40
# Other languages have no WordNet here to name a synonym, so their limit is lower.
_TOO_ALIKE_ABROAD = 0.33
_RANKED_ABROAD = 120
_CARDS_PER_STEP = 20
# A card has no sentence, so the generator is given one that shows only the word class.
_CARRIERS = {
    Pos.NOUN.value: f"It is about the {BLANK}.",
    Pos.NAME.value: f"It is about {BLANK}.",
    Pos.VERB.value: f"They want to {BLANK}.",
    Pos.ADJECTIVE.value: f"It is very {BLANK}.",
    Pos.ADVERB.value: f"They did it {BLANK}.",
}


def card_options(
    cards: Sequence[Card],
    language: str | None,
    generator: Generator,
    *,
    progress: Callable[[int, int], None] | None = None,
) -> list[tuple[Distractor, ...]]:
    """Up to seven options for each card, best first; fewer than three where no more are safe.

    Show the key `as_option`, like them. `language` is that of the answers.
    To ask the other way round, swap the cards' sides.
    """
    if not cards:
        return []
    english = [english_side(card, language) for card in cards]
    vectors = generator.embedder.embed(english) * np.array([[bool(side)] for side in english])
    by_look: defaultdict[Look, list[int]] = defaultdict(list)
    for at, card in enumerate(cards):
        by_look[look(card, language)].append(at)
    # A word of unknown class can pass for any other, but only once all else has been tried.
    unknown = {
        own: [
            at for other in by_look if other != own and own.matches(other) for at in by_look[other]
        ]
        for own in by_look
    }

    def nearest(at: int, places: Sequence[int]) -> list[Card]:
        card, group = cards[at], np.array(places, np.intp)
        likeness = vectors[group] @ vectors[at]
        # Where meaning is unknown, the cards nearby in the list are likeliest to share a topic.
        closest: list[int] = np.argsort(1e-4 * abs(group - at) - likeness)[:_NEAREST].tolist()
        ranked = sorted(
            closest, key=lambda n: 0.15 * unlikeness(card, cards[places[n]], language) - likeness[n]
        )
        safe = (
            cards[places[n]]
            for n in ranked
            if _are_distinct(english[at], english[places[n]], likeness[n])
        )
        return wrong(card, safe, language)

    options: list[tuple[Distractor, ...]] = []
    for at, card in enumerate(cards):
        own = look(card, language)
        found = nearest(at, by_look[own])
        if len(found) < DISTRACTORS_PER_QUESTION:
            more = _generated(card, language, generator) + nearest(at, unknown[own])
            found = wrong(card, found + more, language)
        options.append(
            tuple(
                Distractor(as_option(o), FROM_THE_SET if o.prompt else generator.version)
                for o in found
            )
        )
        if progress and (len(options) % _CARDS_PER_STEP == 0 or len(options) == len(cards)):
            progress(len(options), len(cards))
    return options


def _generated(card: Card, language: str | None, generator: Generator) -> list[Card]:
    """Words of the answer's class and shape, as cards without prompts."""
    if language == "en":
        return _english(card, generator)
    return _agreeing(card, language, generator) if language in MODULES else []


def _english(card: Card, generator: Generator) -> list[Card]:
    own, word = look(card, "en"), english_side(card, "en")
    if not own.word_class and entry(word, Pos.NAME):
        word, own = word.title(), own._replace(word_class=Pos.NAME)
    if own.word_class not in _CARRIERS or not headwords(word.lower()):
        return []
    carrier = _CARRIERS[own.word_class]
    if own.word_class == Pos.NOUN and card.answer.lower().startswith(("a ", "an ")):
        carrier = f"It is about one {BLANK}."  # Only countable nouns can follow.
    gap = Gap(carrier, word)
    screen = Screen(gap)
    shaped = (screen.shape(candidate.text) for candidate in generator.rank([gap], _RANKED)[0])
    words = [option for option in dict.fromkeys(shaped) if option]
    key, *vectors = generator.embedder.embed([word, *words])
    return [
        Card("", _written_like(card.answer, option, own))
        for option, vector in zip(words, vectors, strict=True)
        if _are_distinct(word.lower(), option.lower(), vector @ key)
        and (vector @ key < _TOO_ALIKE or own.word_class == Pos.NAME)
    ]


def _agreeing(card: Card, language: str, generator: Generator) -> list[Card]:
    """Words with the answer's article and form, and far in meaning from both sides of the card."""
    answer = first_meaning(card.answer)
    own = look(card, language)
    if not answer or own.word_class == "sentence" or (" " in answer and not own.has_lead):
        return []
    options = generator.rank([Gap(BLANK, answer, language=language)], _RANKED_ABROAD)[0]
    # Without their articles, which would make all of them alike.
    sides = [answer, first_meaning(card.prompt) or answer, *(option.text for option in options)]
    vectors = stock(language).vectors([re.split(r"[ '’]", side)[-1] for side in sides])
    likeness = (vectors[2:] @ vectors[:2].T).max(axis=1)
    return [
        Card("", option.text)
        for option, alike in zip(options, likeness, strict=True)
        if alike < _TOO_ALIKE_ABROAD
    ]


def _written_like(answer: str, word: str, own: Look) -> str:
    if own.has_lead:
        lead = first_meaning(answer).split()[0].lower()
        word = f"{indefinite_article(word) if lead in ('a', 'an') else lead} {word}"
    return word.capitalize() if answer[0].isupper() else word


def _are_distinct(first: str, second: str, likeness: float) -> bool:
    if _are_related(first, second, _ALSO_RIGHT):
        return False
    return likeness < _TOO_ALIKE or _are_related(first, second, _CONTRAST)


def _are_related(first: str, second: str, relations: tuple[str, ...]) -> bool:
    return bool(first and second) and not _reach(first, relations).isdisjoint(_senses(second))


@lru_cache(maxsize=8192)
def _senses(word: str) -> frozenset[int]:
    counts = {
        sense: count for head in headwords(word) for sense, count in thesaurus().senses_of(*head)
    }
    total = sum(counts.values())
    return frozenset(sense for sense, count in counts.items() if count >= _MIN_SENSE_SHARE * total)


@lru_cache(maxsize=8192)
def _reach(word: str, relations: tuple[str, ...]) -> frozenset[int]:
    senses = matrix(((0, sense, 1) for sense in _senses(word)), (1, thesaurus().counts.shape[1]))
    return frozenset(thesaurus().reach(senses)[[*map(RELATIONS.index, relations)]].indices.tolist())
