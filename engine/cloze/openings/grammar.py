"""The words of a sentence that a grammar question can ask."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.cloze.gaps import Opening
from engine.cloze.grammar import Kind, Point
from engine.cloze.grammar.english import english_point
from engine.cloze.grammar.inflected import inflected_point
from engine.cloze.openings.inflected import FREE_WORD
from engine.cloze.openings.levels import fit_as_a_form
from engine.cloze.openings.words import stands_free
from engine.cloze.order import Order
from engine.cloze.sentences import Sentence
from engine.language.english import function_words as closed
from engine.language.english.forms import readings
from engine.language.english.lexicon import Pos, zipf
from engine.language.english.tagging import TaggedGap, tag
from engine.language.morphology import morphology

# These are everywhere and soon learnt, or their options are crude.
_DULLNESS = {
    Kind.AUXILIARY: 0.3, Kind.ARTICLE: 0.5, Kind.INFINITIVE: 0.7, Kind.PRONOUN: 0.7,
    Kind.LINKER: 1.0, Kind.MODAL: 2.5,
}  # fmt: skip


def english_openings(sentences: Sequence[Sentence], at: int, order: Order) -> Iterator[Opening]:
    sentence = sentences[at].text
    words = tuple(tag(sentence))
    for place, word in enumerate(words):
        gap = TaggedGap(words[:place], (word,), words[place + 1 :])
        point = english_point(gap) if stands_free(word, sentence) and _is_grammar(gap) else None
        if point and _suits(point, order):
            opening = _opening(Opening.cut(sentences, at, (word.start, word.end)), point, order)
            fit = fit_as_a_form(zipf(word.lemma), order.level)
            # With nothing but impossible options, an article is too easy.
            is_trivial = point.kind is Kind.ARTICLE and not point.suspects
            dullness = _DULLNESS.get(point.kind, 0) + 0.8 * is_trivial + (not word.start)
            yield replace(opening, worth=fit - dullness)


def inflected_openings(sentences: Sequence[Sentence], at: int, order: Order) -> Iterator[Opening]:
    sentence = sentences[at]
    for match in FREE_WORD.finditer(sentence.text):
        if not match[0].islower() or morphology(sentence.language).is_indecent(match[0]):
            continue
        opening = Opening.cut(sentences, at, match.span())
        point = inflected_point(opening.gap)
        # At the end of a clause, "ein" and "auf" are parts of verbs.
        goes_on = re.match(r" \w", sentence.text[match.end() :])
        if point and (goes_on or point.kind is Kind.VERB) and _suits(point, order):
            yield _opening(opening, point, order)


def _suits(point: Point, order: Order) -> bool:
    # Without its "than", a comparison has only clumsy options.
    return point.suits_typing or not (order.typed or point.kind is Kind.COMPARISON)


def _opening(opening: Opening, point: Point, order: Order) -> Opening:
    if order.typed:
        rivals = point.hinted
    else:  # Where any preposition would do, the least likely ones may do too.
        rivals = () if point.kind is Kind.PREPOSITION else (*point.suspects, *point.impossible)
    return replace(opening, kind=point.kind, rivals=rivals)


def _is_grammar(gap: TaggedGap) -> bool:
    """Not the "of" of "Duke of York", nor a verb that could be read as a noun or an adjective."""
    (word,), neighbours = gap.key, (*gap.before[-1:], *gap.after[:1])
    if word.pos is not Pos.VERB:
        return not (
            word.start and all(other.text.istitle() and other.start for other in neighbours)
        )
    is_a_modifier = (
        not {"VBG", "VBN"}.isdisjoint(word.forms)
        and neighbours[0].plain in closed.DETERMINERS | closed.POSSESSIVES | closed.PREPOSITIONS
        and neighbours[-1].pos is Pos.NOUN
    )
    return bool(word.start) and readings(word.plain).get(Pos.VERB, 0) > 0.5 and not is_a_modifier
