"""The words of an English sentence that are worth learning, and that their place decides."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from engine.cloze.gaps import Opening
from engine.cloze.openings.levels import fit_as_a_word
from engine.cloze.openings.words import is_teachable
from engine.cloze.order import Order
from engine.cloze.sentences import Sentence
from engine.language.english import function_words as closed
from engine.language.english.forms import readings
from engine.language.english.lexicon import CONTENT, Pos, entry, zipf
from engine.language.english.tagging import Word, tag

_EDGE = Word("", 0, 0, Pos.PUNCTUATION, (), "")


def openings(sentences: Sequence[Sentence], at: int, order: Order) -> Iterator[Opening]:
    sentence = sentences[at].text
    words = [_EDGE, *tag(sentence)]
    for place, (before, word, after) in enumerate(
        zip(words, words[1:], words[2:], strict=False), 1
    ):
        # Of a sentence's first words, only a command's verb is decided by what follows.
        if is_teachable(word, sentence) and (word.start or word.forms == ("VB",)):
            worth = fit_as_a_word(max(zipf(word.lemma), zipf(word.plain)), order.level)
            worth -= _openness(before, word, after) + 2.0 * _is_in_a_fixed_phrase(words, place)
            worth -= readings(word.plain).get(word.pos, 0) < 0.25  # Often the tagger's slip.
            yield replace(Opening.cut(sentences, at, (word.start, word.end)), worth=worth)


def _openness(before: Word, word: Word, after: Word) -> float:
    """Some places take almost any word, however usual the key is there: "sing and ____"."""
    is_in_a_list = before.plain in ("and", "or") or after.plain in ("and", "or")
    is_a_modifier = word.pos in (Pos.ADJECTIVE, Pos.NOUN) and after.pos is Pos.NOUN
    # Much can be done to an object, while a verb's preposition admits few other verbs.
    has_an_object = word.pos is Pos.VERB and after.plain in closed.OPENS_AN_OBJECT
    is_a_free_adjective = word.pos is Pos.ADJECTIVE and after.plain not in closed.PREPOSITIONS
    ends_a_compound = word.pos is Pos.NOUN and before.pos in (Pos.NOUN, Pos.NAME)
    return (
        1.5 * (word.pos is Pos.ADVERB)
        + is_in_a_list
        + 1.5 * ends_a_compound
        + 0.7 * has_an_object
        + 0.9 * (is_a_modifier or is_a_free_adjective)
    )


def _is_in_a_fixed_phrase(words: Sequence[Word], place: int) -> bool:
    """In "polar ____", "____ and chips" and "by ____", other words are absurd, not tempting."""
    for start, end in ((-1, 1), (0, 2), (-2, 1), (-1, 2), (0, 3)):
        first, *middle, last = words[max(place + start, 0) : place + end]
        spellings = product(
            (first.plain, first.lemma), *([word.plain] for word in middle), (last.plain, last.lemma)
        )
        # A verb with its particle, as in "look for", has rivals enough.
        classes = CONTENT if words[place].pos is not Pos.VERB else (Pos.NOUN,)
        if any(entry(" ".join(spelling), pos) for spelling in spellings for pos in classes):
            return True
    return False
