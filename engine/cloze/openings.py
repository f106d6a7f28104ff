"""The words of a text that are fit to be gaps, and how much each is worth asking."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.cloze import inflected, paradigms
from engine.cloze.blemishes import blemish
from engine.cloze.gaps import Opening, gives_away, telling_words, word_family
from engine.cloze.grammar import grammar_kind, other_forms
from engine.cloze.order import Focus, Level, Order
from engine.cloze.sentences import Sentence
from engine.cloze.stems import ROOM
from engine.distractors.screen import figure_options
from engine.distractors.screen.decency import is_indecent
from engine.distractors.screen.touchy_words import GROUPS
from engine.items import Gap
from engine.language.english import function_words as closed
from engine.language.english.forms import readings
from engine.language.english.lexicon import CONTENT, Pos, entry, zipf
from engine.language.english.tagging import Word, tag

# The Zipf frequencies of the words that learners at each level are learning.
BANDS = {Level.EASY: (4.6, 5.6), Level.MEDIUM: (3.4, 5.0), Level.HARD: (2.5, 4.3)}

_SENTENCES_READ_PER_QUESTION = 15
_MIN_STEM_WORDS = 6
_COMFORTABLE_STEM_WORDS = {Level.EASY: 18, Level.MEDIUM: 26, Level.HARD: 32}
# Other words of these kinds fit wherever one does, so the gap would test memory of the text.
_ONLY_REMEMBERED = closed.words("""
    north south east west northern southern eastern western left right red orange yellow green blue
    purple pink brown black white grey gray spring summer autumn winter morning afternoon evening
    night second minute hour day week month year decade century percent half quarter mother father
    brother sister son daughter husband wife uncle aunt man woman boy girl
""")
_EMPTY_OF_MEANING = closed.words("""
    say go get become seem mean include thing lot plenty able according such own other same
""")
_NEVER_ASKED = _ONLY_REMEMBERED | _EMPTY_OF_MEANING | GROUPS
_EVERYDAY_ZIPF = 5.0
_TERM_ZIPF = {Level.EASY: 4.3, Level.MEDIUM: 3.8, Level.HARD: 3.4}
_NAMES_A_TERM = re.compile(r"\b(?:called|known as|termed|named) (?:an? |the )?$")
_DEFINES_A_TERM = re.compile(r" (?:is|are) (?:an?|the) | means | refers to ")
# The model seldom has a term as one word, and it is knowledge of the subject that decides it.
_CERTAINTY_OF_A_TERM = 0.3


def find_openings(sentences: Sequence[Sentence], order: Order) -> list[Opening]:
    """In text order. Of a long text, only as many sentences are read as the order needs."""
    usable = [
        at
        for at, sentence in enumerate(sentences)
        if len(sentence.text.split()) >= _MIN_STEM_WORDS
        and len(sentence.text) <= ROOM
        and sentence.is_prose
    ]
    stride = math.ceil(len(usable) / (_SENTENCES_READ_PER_QUESTION * (order.count + 2)))
    sentences_with = Counter(word for s in sentences for word in word_family(s.text, s.language))
    find = {Focus.VOCABULARY: _vocabulary, Focus.GRAMMAR: _grammar, Focus.TERMS: _terms}[
        order.focus
    ]
    if sentences[0].language != "en":
        find = _inflected_grammar if order.focus is Focus.GRAMMAR else _inflected_words

    openings = []
    for at in usable[:: stride or 1]:
        overlength = len(sentences[at].text.split()) - _COMFORTABLE_STEM_WORDS[order.level]
        flaws = blemish(sentences[at]) + 0.07 * max(overlength, 0)
        for opening in find(sentences, at, order):
            gap = opening.gap
            if gives_away(gap.stem, gap.key, gap.language):
                continue
            if gap.language == "en" and figure_options(gap) is not None:
                continue
            repeats = _repeats(gap, sentences_with)
            # A text repeats its terms; but each sentence with the key in it is lost to the quiz.
            gain = 0.6 * math.log2(1 + min(repeats, 3)) if order.focus is Focus.TERMS else 0
            loss = 8 * repeats / max(len(sentences), 20) + flaws
            openings.append(replace(opening, worth=opening.worth + gain - loss))
    return openings


def _repeats(gap: Gap, sentences_with: Counter[str]) -> int:
    words = telling_words(gap.key, gap.language)
    counts = (max(sentences_with[base] for base in word) for word in words)
    return min(counts, default=1) - 1


def _vocabulary(sentences: Sequence[Sentence], at: int, order: Order) -> Iterator[Opening]:
    sentence = sentences[at].text
    words = tag(sentence)
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if _is_teachable(word, sentence):
            worth = _fit_to_level(max(zipf(word.lemma), zipf(word.plain)), order.level) - _openness(
                before, word, after
            )
            worth -= readings(word.plain).get(word.pos, 0) < 0.25  # Often the tagger's slip.
            yield replace(Opening.cut(sentences, at, (word.start, word.end)), worth=worth)


def _openness(before: Word, word: Word, after: Word) -> float:
    """Some places take almost any word, however usual the key is there: "sing and ____"."""
    is_in_a_list = before.plain in ("and", "or") or after.plain in ("and", "or")
    is_a_modifier = word.pos in (Pos.ADJECTIVE, Pos.NOUN) and after.pos is Pos.NOUN
    # Much can be done to an object, while a verb's preposition admits few other verbs.
    has_an_object = word.pos is Pos.VERB and after.plain in closed.OPENS_AN_OBJECT
    is_a_free_adjective = word.pos is Pos.ADJECTIVE and after.plain not in closed.PREPOSITIONS
    # In "polar ____" and "tax ____", every other word is absurd rather than tempting.
    ends_a_term = word.pos is Pos.NOUN and (
        before.pos in (Pos.NOUN, Pos.NAME) or bool(entry(f"{before.plain} {word.lemma}", Pos.NOUN))
    )
    return (
        1.5 * (word.pos is Pos.ADVERB)
        + is_in_a_list
        + 1.5 * ends_a_term
        + 0.7 * has_an_object
        + 0.9 * (is_a_modifier or is_a_free_adjective)
    )


def _grammar(sentences: Sequence[Sentence], at: int, order: Order) -> Iterator[Opening]:
    sentence = sentences[at].text
    for word in tag(sentence):
        kind = grammar_kind(word)
        if kind and _stands_free(word, sentence) and not is_indecent(word.text):
            opening = replace(Opening.cut(sentences, at, (word.start, word.end)), kind=kind)
            if word.pos is Pos.VERB:
                rivals = other_forms(opening.gap, typed=order.typed)
                # The form is what is asked, so a verb can be too rare but not too common.
                worth = -max(BANDS[order.level][0] - zipf(word.lemma), 0)
                opening = replace(opening, rivals=rivals, worth=worth)
            yield opening


def _terms(sentences: Sequence[Sentence], at: int, order: Order) -> Iterator[Opening]:
    sentence = sentences[at].text
    words = tag(sentence)
    for first, word in zip([None, *words], words, strict=False):
        if word.pos is not Pos.NOUN or not _is_teachable(word, sentence, listed=False):
            continue
        start, frequency = word.start, zipf(word.lemma)
        if first and first.text.islower() and entry(f"{first.plain} {word.lemma}", Pos.NOUN):
            start, frequency = first.start, min(frequency, zipf(first.plain)) - 0.5
        if frequency < _EVERYDAY_ZIPF and readings(word.plain).get(Pos.NOUN, 1) > 0.6:
            is_defined = _NAMES_A_TERM.search(sentence[:start]) or (
                start < 5 and _DEFINES_A_TERM.match(sentence, word.end)
            )
            worth = 1.5 * bool(is_defined) - 2.5 * max(frequency - _TERM_ZIPF[order.level], 0)
            opening = Opening.cut(sentences, at, (start, word.end))
            is_special = is_defined or frequency < _TERM_ZIPF[Level.MEDIUM]
            yield replace(
                opening, worth=worth, certainty=_CERTAINTY_OF_A_TERM if is_special else 0.01
            )


def _inflected_words(sentences: Sequence[Sentence], at: int, order: Order) -> Iterator[Opening]:
    for span, reading in inflected.content_words(sentences[at]):
        if order.focus is Focus.VOCABULARY:
            is_open = reading.pos in (Pos.ADJECTIVE, Pos.ADVERB)  # Many others would make sense.
            worth = _fit_to_level(reading.zipf, order.level) - 2 * is_open
        elif reading.pos is Pos.NOUN and reading.zipf < _EVERYDAY_ZIPF:
            worth = -2.5 * max(reading.zipf - _TERM_ZIPF[order.level], 0)
        else:
            continue
        yield replace(Opening.cut(sentences, at, span), worth=worth)


def _inflected_grammar(sentences: Sequence[Sentence], at: int, order: Order) -> Iterator[Opening]:
    for span, kind in inflected.grammar_words(sentences[at]):
        opening = replace(Opening.cut(sentences, at, span), kind=kind)
        word = paradigms.grammar_word(opening.gap)
        # Typed, "the" and "a" are mostly both right, and an infinitive is its own hint.
        if order.typed and word and kind != "preposition" and word.lemma == word.text:
            continue
        rivals = paradigms.other_forms(opening.gap, typed=order.typed) if kind == "verb" else ()
        yield replace(opening, rivals=rivals)


def _is_teachable(word: Word, sentence: str, *, listed: bool = True) -> bool:
    known = entry(word.lemma, word.pos) if word.pos in CONTENT else None
    return (
        (known.topic != "quantity" if known else not listed and zipf(word.plain) > 1)
        and len(word.text) > 2
        and _stands_free(word, sentence)
        and word.plain not in closed.FUNCTION_WORDS
        and word.lemma not in _NEVER_ASKED
        and (word.pos is not Pos.ADVERB or word.plain.endswith("ly"))
        and not is_indecent(word.text)
    )


def _stands_free(word: Word, sentence: str) -> bool:
    """No name, no part of an address or a contraction, and no word that is only quoted."""
    return bool(
        re.fullmatch(r"[a-z]+", word.text)
        and re.fullmatch(r"[ —]", sentence[word.start - 1 : word.start])
        and re.match(r"[ ,;:!?—)”\"]|\.(?!\w)", sentence[word.end : word.end + 2])
    )


def _fit_to_level(frequency: float, level: Level) -> float:
    lowest, highest = BANDS[level]
    return -2.5 * max(frequency - highest, 0) - 2.0 * max(lowest - frequency, 0)
